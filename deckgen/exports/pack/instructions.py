"""The first page of a pack: how to print the files that it holds, and who made them."""

from collections.abc import Sequence
from pathlib import Path

import tomli

from card_data.common.errors import Problem
from card_data.model.design.sheets import Block, Sheet
from card_data.model.units import MM
from card_data.wording.markup import escape
from deckgen.drawing.face import Page
from deckgen.exports.about import filled
from deckgen.exports.pack.printables import Printable
from deckgen.layout.sheets.pages import lay_out_sheets
from deckgen.pipeline.paper.advice import kind_of
from deckgen.pipeline.proof import Proof, sides_in

_EITHER_PAPER = (210 * MM, 279.4 * MM)  # A4's width and Letter's height


def instruction_pages(made: Sequence[Proof], files: Sequence[Printable], problems: list[Problem]) -> list[Page]:
    holds = {word for file in files for word in (file.ink, *file.words)}
    holds |= {kind_of(copy) for proof in made for copy in proof.copies}
    if "duplex" in holds and "fronts" not in holds:
        holds.add("odd-pages")
    table = tomli.loads(Path(__file__).with_name("instructions.toml").read_text("utf-8"))
    for block in table["block"]:
        kept = [words for needs, *words in block.pop("lines") if needs in holds or not needs]
        if "header" in block:
            block["rows"] = kept
        else:
            block["text"] = "\n".join(f"- {line}" for (line,) in kept)
    sheet = Sheet.model_validate(table)
    blocks = (*sheet.block, Block.model_construct(heading="Credits", text=_credits(made), span=True))
    whole = ("deck", "credits"), sheet.model_copy(update={"block": blocks})
    (laid_out,) = lay_out_sheets(made[0].layout.assets, [whole], _EITHER_PAPER, 0, sides_in(made[0]))
    problems += [problem for problem in laid_out.problems if problem.severity == "error"]
    return [Page(face.width, face.height, [face], "" if n else sheet.title) for n, face in enumerate(laid_out.pages)]


def _credits(made: Sequence[Proof]) -> str:
    paragraphs = []
    for kit in (proof.kit for proof in made):
        deck = kit.deck
        facts = [deck.version and f"Version {deck.version}.", deck.author and f"By {deck.author}."]
        facts.append(deck.license and f"Licence: {deck.license}.")
        paragraphs.append(
            f"**{escape(deck.name)}.** {escape(' '.join(filter(None, facts)))} {filled(kit, deck.credits)}"
        )
    icons = dict.fromkeys(line for proof in made for line in proof.layout.assets.icons.credits())
    return "\n\n".join([*paragraphs, *map(escape, icons)])
