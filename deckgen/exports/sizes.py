"""A deck's pieces sorted by size and shape, for whatever takes one size at a time."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from card_data.common.errors import Problem, excerpt, first_few
from card_data.model.units import CARD_SIZES, MM, parse_size
from deckgen.impose.pieces import Blank
from deckgen.pipeline.copies import Copy
from deckgen.pipeline.paper.advice import kind_of, pieces_counted

_NAMED = 3


class Lot(NamedTuple):
    """Pieces of one size and shape, upright or on their side. `kind` is `card`, `token`, `standee` or `mat`."""

    kind: str
    blank: Blank
    copies: list[Copy]

    @property
    def name(self) -> str:
        """Such as `poker`, `63x88mm` or `25mm-circle`: fit for a file's name."""
        width, height, shape = self.blank
        if shape == "rectangle":
            for name in CARD_SIZES:
                if all(abs(a - b) < 0.1 for a, b in zip((width, height), parse_size(name, CARD_SIZES), strict=True)):
                    return name
        size = f"{round(width / MM, 2):g}"
        if round(height / width, 4) != (1.1547 if shape == "hexagon" else 1):
            size += f"x{round(height / MM, 2):g}"
        return f"{size}mm" if shape == "rectangle" else f"{size}mm-{shape}"


def lots_of(copies: Sequence[Copy]) -> list[Lot]:
    """Cards first, and of those the most numerous."""
    sorted_out: dict[Blank, list[Copy]] = defaultdict(list)
    for copy in copies:
        sorted_out[Blank(copy.front.width, copy.front.height, copy.front.shape).upright].append(copy)
    lots = [Lot(kind_of(own[0]), blank, own) for blank, own in sorted_out.items()]
    return sorted(lots, key=lambda lot: (lot.kind != "card", -len(lot.copies)))


def designs(copies: Sequence[Copy]) -> list[Copy]:
    """One copy of each card, whoever it belongs to."""
    first: dict[tuple[int, int], Copy] = {}
    for copy in copies:
        first.setdefault((id(copy.entry), copy.part), copy)
    return list(first.values())


def left_out(copies: Sequence[Copy], reason: str, fix: str) -> Problem:
    """A warning that names the pieces. `reason` goes on from "Such pieces"."""
    names = [f'"{excerpt(name)}"' for name in dict.fromkeys(copy.label for copy in copies)]
    message = f"Left out: {pieces_counted(copies)} ({first_few(names, _NAMED)}). Such pieces {reason}."
    return Problem("left-out", message, fix, severity="warning")
