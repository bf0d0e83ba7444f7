"""A kit laid out and checked: every card that will be printed, with its faces, and every problem."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from card_data.common import limits
from card_data.common.errors import InputError, Problem, raise_errors
from card_data.model.games import system_named
from card_data.model.kit import Entry, Kit
from deckgen.art.errors import ArtError
from deckgen.drawing.face import Face, pictures
from deckgen.impose.press import Press
from deckgen.layout.assets import Assets
from deckgen.layout.cards.faces import CardLayout
from deckgen.layout.checks.findings import Finding, summed_up
from deckgen.layout.checks.ledger import Ledger
from deckgen.layout.fighters.seats import Seat, Seating
from deckgen.pdf.images import Images, with_bleed
from deckgen.pdf.writer import Writer
from deckgen.pipeline.choosing import Choice, printing_order, read_choice
from deckgen.pipeline.copies import Copier, Copy
from deckgen.pipeline.fronts import all_fronts, is_large
from deckgen.pipeline.options import Options, read_press
from deckgen.pipeline.progress import Progress, quiet
from deckgen.pipeline.salvage import salvaged
from deckgen.pipeline.sources import Source, read_sources

if TYPE_CHECKING:
    from deckgen.layout.sheets.pages import SheetPages
    from deckgen.layout.sheets.strips import SidesOf

DEFAULT_PLAYERS = 2


class Asked(NamedTuple):
    """What is asked of every kit of one command."""

    choice: Choice = Choice()
    players: int = DEFAULT_PLAYERS
    low_ink: bool = False
    draft: bool = False
    with_sheets: bool = True
    for_one_pdf: bool = False


@dataclass
class Proof:
    """`files` are those that the kit read. `sheet_paper` is set if the sheets need other paper than the cards.

    If there is a `writer`, it has taken the words of the fronts, and no other can draw them.
    """

    kit: Kit
    layout: CardLayout
    images: Images
    asked: Asked
    copies: list[Copy] = field(default_factory=list)
    sheets: "list[SheetPages]" = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    files: set[Path] = field(default_factory=set)
    sheet_paper: str = ""
    writer: Writer | None = None


def proofs(
    sources: Sequence[Source],
    options: Options,
    press: Press,
    progress: Progress = quiet,
    images: Images | None = None,
    for_one_pdf: bool = False,
) -> list[Proof]:
    """Lay out each source, or the built-in kits. Raises `InputError` with every problem of every source.

    A draft goes on past faults in its cards. With `for_one_pdf`, the fronts go nowhere but into one `cards_pdf`.
    """
    problems: list[Problem] = []
    made = []
    kits, seating = read_sources(sources, options, problems)
    choice = Choice() if problems else read_choice(kits, options.only, options.skip)
    players = options.players or sum(seat.is_player for seat in seating.seats) or DEFAULT_PLAYERS
    with_sheets = not options.only
    asked = Asked(choice, players, options.ink.lower() == "low", options.draft, with_sheets, for_one_pdf)
    for kit in kits:
        if kit.system and not kit.book:  # its cards' words come from rules that could not be read
            problems += [*kit.faults, *kit.warnings]
            continue
        try:
            made.append(_prove(kit, _seats(kit, seating), asked, press, progress, images or Images()))
        except InputError as error:
            problems += [*kit.faults, *error.problems]
    if options.players and made and not any(entry.card.per_player for kit in kits for entry in kit.entries):
        fix = "Add per_player = true to a card or a group."
        made[0].problems.append(Problem("option", "--players changes nothing here.", fix, severity="warning"))
    found = [*problems, *(problem for proof in made for problem in proof.problems)]
    if problems or not options.draft or any(problem.kind == "limit" for problem in found):
        raise_errors(found)
    return made


def in_low_ink(proof: Proof, press: Press, progress: Progress) -> Proof:
    """The same pieces and sheets. Its problems are not raised."""
    asked = proof.asked._replace(low_ink=True)
    return _prove(proof.kit, proof.layout.assets.seats, asked, press, progress, proof.images)


def unquieted(kit: Kit, problems: Iterable[Problem]) -> list[Problem]:
    """Without the kinds of warning that the deck accepts."""
    return [problem for problem in problems if problem.severity == "error" or problem.kind not in kit.deck.quiet]


def _seats(kit: Kit, seating: Seating) -> tuple[Seat, ...]:
    """The fighters that a kit prints for. Ki trackers are for players, and anyone else who has a pool."""
    if kit.system and not system_named(kit.system).fights:
        return tuple(seat for seat in seating.seats if seat.is_player or seat.values["fighter.ki"] != "0")
    return seating.seats if kit.system in (None, seating.system) else ()


def _prove(kit: Kit, seats: tuple[Seat, ...], asked: Asked, press: Press, progress: Progress, images: Images) -> Proof:
    entries = asked.choice.entries(kit)
    order = printing_order(kit, entries, seats, asked.players)
    _check_total(kit, entries, sum(turn.entry.card.count for turn in order))
    problems = [*kit.faults, *kit.warnings]
    assets = Assets(kit, asked.low_ink, seats, problems)
    layout = CardLayout(assets, asked.draft)
    has_sheets = bool(assets.design.sheets) and asked.with_sheets
    is_one_pdf = asked.for_one_pdf and not has_sheets
    proof, ledger = Proof(kit, layout, images, asked), Ledger(kit)
    has_backs = not asked.for_one_pdf or press.layout != "fronts"
    copier = Copier(layout, has_backs or has_sheets)
    if is_one_pdf and is_large(order):
        proof.writer = Writer(images, press.bleed)
    lettering = proof.writer.lettering if proof.writer else None
    with images.ahead(press.bleed) as start, closing(all_fronts(layout, order, lettering)) as laid_out:
        for done, (turn, fronts) in enumerate(laid_out, 1):
            copies = copier.with_backs(turn.entry, turn.player, fronts)
            ledger.record(turn.entry, fronts, [copy.back for copy in copies])
            copies = copies if has_backs else copies[: len(fronts)]  # the rest only continue the back
            proof.copies += copies * turn.entry.card.count
            _check_total(kit, entries, len(proof.copies))
            if assets.has_pictures:
                start(pictures(face for copy in copies for face in (copy.front, copy.back)))
            progress(f"Laying out {kit.stem}", done, len(order))
        if has_sheets:
            proof.sheets, proof.sheet_paper = lay_out_sheets_of(proof, press)
        findings = [*layout.findings, *ledger.findings()]
        if assets.has_pictures:
            findings += _damaged_pictures(proof, press.bleed, progress)
    if not asked.draft and (rest := salvaged(kit, findings)):
        return _prove(rest, seats, asked, press, progress, images)
    problems += [*layout.problems, *assets.typesetter.problems, *summed_up(findings)]
    problems += [problem for sheet in proof.sheets for problem in sheet.problems]
    problems += ledger.unused()
    if kit.system and system_named(kit.system).secret_backs:
        problems += _telltale_backs(proof)
    proof.files = assets.files | {layer.path for layer in kit.layers}
    proof.files |= {place.source.path for entry in entries for place in entry.places}
    if kit.translation:
        proof.files.add(kit.translation.path)
    proof.problems = _tidied(unquieted(kit, problems))
    return proof


def _check_total(kit: Kit, entries: list[Entry], total: int) -> None:
    if total > limits.CARDS:
        most = max(entries, key=lambda entry: entry.card.count)
        message = f"The deck has {total:,} cards, which is past the limit of {limits.CARDS:,}."
        raise InputError(kit.problem(("count",), "limit", message, "Lower the counts.", most))


def sides_in(proof: Proof) -> "SidesOf":
    """Gives each card's faces as they are printed. One that this build leaves out is laid out when it is asked for."""
    known, copier = {id(copy.entry): copy for copy in reversed(proof.copies)}, Copier(proof.layout)

    def sides(entry: Entry) -> tuple[Face, Face]:
        if id(entry) not in known:
            known[id(entry)] = copier.copies(entry, 0, {})[0]
        return known[id(entry)].front, known[id(entry)].back

    return sides


def lay_out_sheets_of(proof: Proof, press: Press) -> "tuple[list[SheetPages], str]":
    """Cards may go on small stock. Sheets that cannot be laid out on it go on A4, whose name is then returned too."""
    from deckgen.layout.sheets.pages import lay_out_sheets

    assets, sides = proof.layout.assets, sides_in(proof)

    def on(paper: Press) -> "list[SheetPages]":
        placed = [(("sheet", number), sheet) for number, sheet in enumerate(assets.design.sheets)]
        return lay_out_sheets(assets, placed, paper.paper, paper.margin, sides)

    sheets, usual = on(press), read_press(Options())
    cramped = press.paper[0] - 2 * press.margin < usual.paper[0] - 4 * usual.margin
    if cramped and any(problem.kind in ("overflow", "limit") for sheet in sheets for problem in sheet.problems):
        return on(usual), usual.paper_name
    return sheets, ""


def _damaged_pictures(proof: Proof, bleed: float, progress: Progress) -> Iterator[Finding]:
    """Wait for every picture to be decoded: a damaged one must stop a check as it would a build."""
    owners: dict[Face, Entry | None] = {page: None for sheet in proof.sheets for page in sheet.pages}
    for copy in proof.copies:
        owners.setdefault(copy.front, copy.entry)
        owners.setdefault(copy.back, copy.entry)
    placed = [(picture, entry) for face, entry in owners.items() for picture in pictures(face.items)]
    for done, (picture, entry) in enumerate(placed, 1):
        if isinstance(fault := proof.images.stream(with_bleed(picture, bleed)[0]), ArtError):
            message = f'"{picture.crop.raster.label}": {fault.message}'
            yield Finding(proof.kit.problem(("art",), "art", message, fault.fix, entry), owner=id(entry and entry.card))
        progress("Reading pictures", done, len(placed))


def _telltale_backs(proof: Proof) -> Iterator[Problem]:
    """Maneuvers are chosen in secret and draws are blind, so no back may stand out from its kind."""
    for kind, key in (("maneuvers", "mechanics"), ("draws", "draw")):
        copies = [copy for copy in proof.copies if getattr(copy.entry, key)]
        usual = Counter(copy.back.content() for copy in copies).most_common(1)
        for copy in copies:
            if copy.back.content() != usual[0][0]:
                message = f"Its back differs from the other {kind}', and gives it away."
                yield proof.kit.problem(
                    ("back",), "back", message, "Set the back for the whole group.", copy.entry, True
                )


def _tidied(problems: list[Problem]) -> list[Problem]:
    """In the order of the file, and a warning that many cards share only once."""
    kept: dict[object, Problem] = {}
    for problem in problems:
        shared = problem.severity == "warning" and (problem.file, problem.line, problem.message)
        kept.setdefault(shared or problem, problem)
    return sorted(kept.values(), key=lambda problem: (problem.file or "", problem.line or 0))
