"""`pack`: one zip that holds every way to print a deck at home."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

import tomli

from card_data.common.errors import InputError, Problem, counted, raise_errors, refusal
from card_data.model.sheets import Block, Sheet
from card_data.model.units import MM
from card_data.wording.markup import escape
from deckgen.drawing.colors import GREY, WHITE, read_color
from deckgen.drawing.face import Page
from deckgen.drawing.geometry import Rect
from deckgen.exports.contact import COVER, distinct_fronts, fan
from deckgen.exports.cover import cover_face
from deckgen.exports.pixels import pngs, safe_name
from deckgen.exports.tuckbox import box_pdf
from deckgen.impose.press import Press
from deckgen.layout.sheets.pages import lay_out_sheet
from deckgen.pdf.images import Images
from deckgen.pdf.writer import Properties, write_pdf
from deckgen.pipeline.batch import Batch, Result, check_stems
from deckgen.pipeline.building import cards_pdf, plan_printing, sheets_pdf
from deckgen.pipeline.options import Options, read_press
from deckgen.pipeline.progress import Progress, quiet
from deckgen.pipeline.proof import Proof, proofs
from deckgen.pipeline.sources import Source
from deckgen.text.fitting import set_text
from deckgen.text.measuring import Style

_INKS = {"full": "colour", "low": "low-ink"}
_EITHER_PAPER = (210 * MM, 279.4 * MM)  # A4's width and Letter's height


def pack(
    *sources: Source, output: str | Path = "output", options: Options | None = None, progress: Progress = quiet
) -> Result:
    """Write one print-and-play zip of the sources, or of the built-in kits. Raises `InputError`.

    Of the options, only `players`, `skip` and `allow` apply: a pack is for other people's printers.
    """
    given, images = options or Options(), Images()
    options = Options(paper="A4", players=given.players, skip=given.skip, allow=given.allow)
    batch = Batch(Path(output), proofs(sources, options, read_press(options), progress, images))
    check_stems(batch.made)
    if not any(proof.copies for proof in batch.made):
        raise refusal("There are no cards to pack.", "Check each count, and --skip.")
    files = {"Read-me-first.pdf": _instructions(batch.made), "cover.png": _cover(batch.made)}
    names = [safe_name(proof.kit.stem, "deck") for proof in batch.made]
    if len({name.casefold() for name in names}) < len(names):
        names = [f"{number}-{name}" for number, name in enumerate(names, 1)]
    for paper in ("A4", "Letter"):
        for ink, ink_name in _INKS.items():
            edition = replace(options, paper=paper, ink=ink)
            press = read_press(edition)
            made = batch.made if edition == options else proofs(sources, edition, press, progress, images)
            for name, proof in zip(names, made, strict=True):
                for part, data in _printables(proof, press, batch.problems):
                    files[f"{name}/{paper}/{name}-{paper}-{ink_name}-{part}.pdf"] = data
    stem = f"{batch.made[0].kit.stem}-" if len(batch.made) == 1 else ""
    batch.add(f"{stem}print-and-play.zip", _zipped(files), f"{counted(len(files), 'file')}, ready to upload.")
    return batch.write()


def _printables(proof: Proof, press: Press, problems: list[Problem]) -> Iterator[tuple[str, bytes]]:
    sets = {"": proof.copies, "one-player-": [copy for copy in proof.copies if copy.player == 1]}
    for start, copies in sets.items():
        for layout in ("duplex", "fronts", "fold") if copies else ():
            try:
                yield start + layout, cards_pdf(plan_printing(proof, copies, press._replace(layout=layout)))
            except InputError as error:
                if layout != "fold":
                    raise
                problems.append(
                    Problem("pack", f"The pack has no fold files. {error.problems[0].message}", severity="warning")
                )
    if proof.sheets:
        yield "sheets", sheets_pdf(proof)
    try:
        if proof.copies:
            yield "box", box_pdf(proof, press)[0]
    except InputError as error:
        problems.append(Problem("pack", f"The pack has no box. {error.problems[0].message}", severity="warning"))


def _instructions(made: Sequence[Proof]) -> bytes:
    sheet = Sheet.model_validate(tomli.loads(Path(__file__).with_name("instructions.toml").read_text("utf-8")))
    credits = []
    for deck in (proof.kit.deck for proof in made):
        facts = [deck.version and f"Version {deck.version}.", deck.author and f"By {deck.author}."]
        facts.append(deck.license and f"Licence: {deck.license}.")
        credits.append(f"**{escape(deck.name)}.** {escape(' '.join(filter(None, facts)))} {deck.credits}")
    blocks = (*sheet.block, Block.model_construct(heading="Credits", text="\n\n".join(credits), span=True))
    whole = sheet.model_copy(update={"block": blocks})
    _, faces, problems = lay_out_sheet(made[0].layout.assets, whole, ("deck", "credits"), _EITHER_PAPER, 0)
    raise_errors(problems)
    return write_pdf([Page(face.width, face.height, [face]) for face in faces], Properties(sheet.title))


def _cover(made: Sequence[Proof]) -> bytes:
    decks = [proof for proof in made if proof.copies]
    fronts = [distinct_fronts(proof)[:4] for proof in decks]
    hand = [face for turn in zip_longest(*fronts) for face in turn if face][:4]
    kit = decks[0].kit
    setter = decks[0].layout.assets.typesetter
    names, room = escape(" · ".join(proof.kit.name for proof in made)), Rect(60, 50, COVER[0] - 120, 170)
    title = set_text(
        setter, names, Style(weight="black", align="center", line_height=1), room, 110, 20, WHITE, "middle"
    )
    page = fan(
        [cover_face(decks[0]), *hand[::-1]],
        read_color(f"{kit.deck.color} dark") or GREY,
        [] if title.faults else title.items,
    )
    return pngs([page], 72, decks[0].images)[0]


def _zipped(files: dict[str, bytes]) -> bytes:
    """With fixed dates and attributes, so that the same files give the same zip on any system."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(files, key=lambda name: ("/" in name, name)):
            member = zipfile.ZipInfo(name, (2000, 1, 1, 0, 0, 0))
            member.create_system, member.external_attr = 3, 0o644 << 16
            archive.writestr(member, files[name], zipfile.ZIP_DEFLATED)
    return data.getvalue()
