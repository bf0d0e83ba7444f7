"""A kit laid out and checked: every card that will be printed, with its faces, and every problem."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import InputError, Problem, excerpt, raise_errors, suggest
from card_data.common.folders import folders_for
from card_data.model.builtin import KITS
from card_data.model.kit import Entry, Kit
from card_data.reading.loader import load_system, read_kit
from deckgen.art.raster import ArtError
from deckgen.drawing.face import Face
from deckgen.layout.cards import CardLayout
from deckgen.layout.fields import unused_fields
from deckgen.layout.fighters import Seat, Seating, read_seats
from deckgen.layout.studio import Studio
from deckgen.pdf.images import Images, pictures, with_bleed
from deckgen.pipeline.options import Options, Press, read_press, refusal, words

Source = str | Path
# Told what is being done, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]
DEFAULT_PLAYERS = 2


class Copy(NamedTuple):
    """One card of the printed deck. `player` is 0 for a card that is nobody's."""

    entry: Entry
    player: int
    front: Face
    back: Face


@dataclass
class Proof:
    """`files` are those that the kit read. `sheet_paper` is set if the sheets need other paper than the cards."""

    kit: Kit
    copies: list[Copy]
    sheets: list[tuple[str, list[Face]]]
    problems: list[Problem]
    files: set[Path]
    layout: CardLayout
    images: Images
    sheet_paper: str = ""


def quiet(task: str, done: int, total: int) -> None:
    """The progress of a build that shows none."""


def proofs(
    sources: Sequence[Source], options: Options, press: Press, progress: Progress = quiet, images: Images | None = None
) -> list[Proof]:
    """Lay out each source, or the built-in kits. Raises `InputError` with every problem of every source.

    A draft goes on past faults in its cards.
    """
    problems: list[Problem] = []
    kits = []
    for source in dict.fromkeys(sources or KITS):
        try:
            kits.append(read_kit(source, options.allow))
        except InputError as error:
            problems += error.problems
    seating = Seating()
    if options.roster is not None and not any(kit.faults for kit in kits):
        seating = read_seats(Path(options.roster), kits)
        kits = _with_rosters_rules(kits, seating, Path(options.roster), options)
    if not problems:
        _check_choices(kits, options)
    made = []
    for kit in kits:
        seats = seating.seats if kit.system in (None, "ki", seating.system) else ()
        if kit.system == "ki":
            seats = tuple(seat for seat in seats if seat.is_player or seat.values["fighter.ki"] != "0")
        players = options.players or sum(seat.is_player for seat in seating.seats) or DEFAULT_PLAYERS
        try:
            made.append(_prove(kit, options, press, seats, players, progress, images or Images()))
        except InputError as error:
            problems += [*kit.faults, *error.problems]
    if options.players and made and not any(entry.card.per_player for kit in kits for entry in kit.entries):
        fix = "Add per_player = true to a card or a group."
        made[0].problems.append(Problem("option", "--players changes nothing here.", fix, severity="warning"))
    found = [*problems, *(problem for proof in made for problem in proof.problems)]
    if problems or not options.draft or any(problem.kind == "limit" for problem in found):
        raise_errors(found)
    return made


def _with_rosters_rules(kits: list[Kit], seating: Seating, roster: Path, options: Options) -> list[Kit]:
    """A built-in kit gives way to the one that the roster plays by, which may read only the roster's folder."""
    folders = folders_for(roster, options.allow)
    named = [path for path in seating.kits if path not in [kit.path for kit in kits]]
    for path in named:
        try:
            folders.find(str(path.absolute()), roster)
        except ValueError as error:
            raise InputError(Problem("file", str(error), file=str(roster))) from None
    return [load_system(kit.system, named, folders) if kit.builtin and kit.system else kit for kit in kits]


def _labels(entry: Entry) -> set[str]:
    return {entry.card.code.casefold(), entry.card.group.casefold(), entry.home, entry.card.name.casefold()}


def _check_choices(kits: list[Kit], options: Options) -> None:
    if not options.only and not options.skip:
        return
    cards = [entry.card for kit in kits for entry in kit.entries]
    known = dict.fromkeys(
        getattr(card, key) for key in ("group", "code", "name") for card in cards if getattr(card, key)
    )
    folded = {label.casefold() for label in known}
    for flag, given in (("--only", options.only), ("--skip", options.skip)):
        for word in words(given):
            if word.casefold() not in folded:
                raise refusal(f'{flag}: no card has the code, group or name "{excerpt(word)}".', suggest(word, known))


def _order(entries: list[Entry], seats: tuple[Seat, ...], players: int) -> Iterator[tuple[Entry, int, Seat | None]]:
    """Each player's whole set in turn, so that a set stays together on its sheets; then the rest."""
    own = [entry for entry in entries if entry.card.per_player or (entry.card.per_fighter and seats)]
    for number in range(1, max(players, len(seats)) + 1):
        seat = seats[number - 1] if number <= len(seats) else None
        for entry in own:
            named = seat if entry.card.per_fighter else None
            if named or (entry.card.per_player and number <= players):
                yield entry, number if number <= players else 0, named
    yield from ((e, 0, None) for e in entries if not (e.card.per_player or (e.card.per_fighter and seats)))


def _prove(
    kit: Kit, options: Options, press: Press, seats: tuple[Seat, ...], players: int, progress: Progress, images: Images
) -> Proof:
    only, skip = ({word.casefold() for word in words(given)} for given in (options.only, options.skip))
    entries = [entry for entry in kit.entries if entry.card.count]
    if only or skip:
        entries = [e for e in entries if (not only or only & _labels(e)) and not skip & _labels(e)]
    order = list(_order(entries, seats, players))
    if (total := sum(entry.card.count for entry, _, _ in order)) > limits.CARDS:
        most = max(entries, key=lambda entry: entry.card.count)
        message = f"The deck has {total:,} cards, which is past the limit of {limits.CARDS:,}."
        raise InputError(kit.problem(("count",), "limit", message, "Lower the counts.", most))
    problems = [*kit.faults, *kit.warnings]
    studio = Studio(kit, options.ink.lower() == "low", seats, problems)
    layout = CardLayout(studio, options.draft)
    proof = Proof(kit, [], [], problems, studio.files, layout, images)
    with images.ahead(press.bleed) as start:
        for done, (entry, player, seat) in enumerate(order):
            values = ({"player": str(player)} if player else {}) | (seat.values if seat else {})
            copy = Copy(entry, player, layout.front(entry, values), layout.back(entry, entry.card.back))
            proof.copies += [copy] * entry.card.count
            if studio.files:
                start(pictures([copy.front, copy.back]))
            progress(f"Laying out {kit.stem}", done + 1, len(order))
        if studio.design.sheets and not only and options.changed_since is None:
            _lay_out_sheets(proof, press)
        if studio.files:
            _check_pictures(proof, press.bleed, progress)
    if not (only or skip):
        problems += unused_fields(kit, layout.used)
    if kit.system == "fastdraw":
        _check_secrets(proof)
    proof.files |= {layer.path for layer in kit.layers} | {place.source.path for e in entries for place in e.places}
    proof.problems = _tidied(problems)
    return proof


def _lay_out_sheets(proof: Proof, press: Press) -> None:
    """Cards may go on small stock. Sheets that cannot be laid out on it go on A4."""
    from deckgen.layout.sheets import lay_out_sheet

    studio, before = proof.layout.studio, len(proof.problems)
    usual = read_press(Options())
    for paper in (press, usual):
        proof.sheets = [
            lay_out_sheet(studio, sheet, ("sheet", index), paper.paper, paper.margin)
            for index, sheet in enumerate(studio.design.sheets)
        ]
        cramped = paper.paper[0] - 2 * paper.margin < usual.paper[0] - 4 * usual.margin
        if not cramped or all(problem.kind not in ("overflow", "limit") for problem in proof.problems[before:]):
            return
        proof.problems[before:] = [p for p in proof.problems[before:] if p.kind in ("font", "template")]
        proof.sheet_paper = usual.paper_name


def _check_pictures(proof: Proof, bleed: float, progress: Progress) -> None:
    """Wait for every picture to be decoded: a damaged one must stop a check as it would a build."""
    owners: dict[Face, Entry | None] = {page: None for _, pages in proof.sheets for page in pages}
    for copy in proof.copies:
        owners.setdefault(copy.front, copy.entry)
        owners.setdefault(copy.back, copy.entry)
    placed = [(picture, entry) for face, entry in owners.items() for picture in pictures(face.items)]
    for done, (picture, entry) in enumerate(placed, 1):
        if isinstance(fault := proof.images.stream(with_bleed(picture, bleed)[0]), ArtError):
            message = f'"{picture.crop.raster.label}": {fault}'
            proof.problems.append(proof.kit.problem(("art",), "art", message, "", entry))
        progress("Reading pictures", done, len(placed))


def _check_secrets(proof: Proof) -> None:
    """Maneuvers are chosen in secret and draws are blind, so no back may stand out from its kind."""
    for kind, key in (("maneuvers", "mechanics"), ("draws", "draw")):
        copies = [copy for copy in proof.copies if getattr(copy.entry, key)]
        usual = Counter(copy.back.content() for copy in copies).most_common(1)
        for copy in (copy for copy in copies if copy.back.content() != usual[0][0]):
            message, fix = (
                f"Its back differs from the other {kind}', and gives it away.",
                "Set the back for the whole group.",
            )
            proof.problems.append(proof.kit.problem(("back",), "back", message, fix, copy.entry, warning=True))


def _tidied(problems: list[Problem]) -> list[Problem]:
    """In the order of the file, and a warning that many cards share only once."""
    kept: dict[object, Problem] = {}
    for problem in problems:
        shared = problem.severity == "warning" and (problem.file, problem.line, problem.message)
        kept.setdefault(shared or problem, problem)
    tidy = [_with_fix(problem) for problem in kept.values()]
    return sorted(tidy, key=lambda problem: (problem.file or "", problem.line or 0))


def _with_fix(problem: Problem) -> Problem:
    """Errors that come as one text end in their fix."""
    cause, stop, fix = problem.message.rpartition(". ")
    if problem.fix or not stop:
        return problem
    return Problem(problem.kind, cause + ".", fix, problem.file, problem.line, problem.card, problem.severity)
