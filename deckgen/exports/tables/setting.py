"""Where each pile lies at the start, on any virtual table."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from card_data.common import limits
from card_data.common.errors import Remedy, refusal
from card_data.model.kit import Kit
from card_data.model.units import MM
from deckgen.drawing.face import Face
from deckgen.pipeline.copies import Copy
from deckgen.pipeline.paper.advice import kind_of
from deckgen.pipeline.piles import piles_of

_GAP, _LABEL = 8, 10  # mm, as all lengths here
_LEAST_ROOM = 22  # for a pile's name
_SHAPE = 2.0  # of the table, across over down


class Pile(NamedTuple):
    """`kind` is `card`, `token`, `standee` or `mat`."""

    name: str
    kind: str
    copies: Sequence[Copy]
    x: float = 0
    y: float = 0

    @property
    def size(self) -> tuple[float, float]:
        return max(copy.front.width for copy in self.copies) / MM, max(copy.front.height for copy in self.copies) / MM


class Setting(NamedTuple):
    piles: list[Pile]
    width: float
    height: float


def piles_in(kit: Kit, copies: Sequence[Copy]) -> list[Pile]:
    """Each player's own cards are piles apart."""
    names = {id(entry): name for name, entries in piles_of(kit).items() for entry in entries}
    found: dict[tuple[str, int, str], list[Copy]] = {}
    for copy in copies:
        found.setdefault((names[id(copy.entry)], copy.player, kind_of(copy)), []).append(copy)
    return [Pile(f"{name} {player}" if player else name, kind, own) for (name, player, kind), own in found.items()]


def check_pieces(count: int) -> None:
    if count > limits.TABLE_PIECES:
        message = f"The game has {count:,} pieces, which is past a table's limit of {limits.TABLE_PIECES:,}."
        raise refusal(message, Remedy("Leave some out, with --skip.", "Lower the copies of some."))


def setting_of(kit: Kit, copies: Sequence[Copy]) -> Setting:
    """Mats on the left, and the piles in rows beside them, over free room to play in. Raises `InputError`."""
    check_pieces(len(copies))
    piles = sorted(piles_in(kit, copies), key=lambda pile: pile.kind != "card")
    placed, foot, left = list[Pile](), float(_GAP), float(_GAP)
    for mat in (pile for pile in piles if pile.kind == "mat"):
        placed.append(mat._replace(x=_GAP, y=foot))
        foot, left = foot + mat.size[1] + _GAP, max(left, mat.size[0] + 2 * _GAP)
    rest = [
        (pile, max(pile.size[0], _LEAST_ROOM) + _GAP, pile.size[1] + _LABEL) for pile in piles if pile.kind != "mat"
    ]
    widest, tallest = max((each[1] for each in rest), default=0.0), max((each[2] for each in rest), default=0.0)
    across = max(math.sqrt(_SHAPE * sum(wide * tall for _, wide, tall in rest)), widest * (3 if placed else 6))
    x, y, row = 0.0, float(_GAP), 0.0
    for pile, wide, tall in rest:
        if x + wide > across:
            x, y, row = 0.0, y + row + _GAP, 0.0
        placed.append(pile._replace(x=left + x, y=y))
        x, row = x + wide, max(row, tall)
    return Setting(placed, left + across, max(foot, y + row + tallest + _GAP))


def words_on(copy: Copy, face: Face) -> str:
    """For someone who cannot see it, and for a search."""
    words = " ".join(face.account.words.split()) if face.account else ""
    return words if face is copy.back or copy.label.casefold() in words.casefold() else f"{copy.label} {words}".strip()


def setting_json(setting: Setting, picture: Callable[[Face], str]) -> dict[str, Any]:
    """As `tabletop.js` takes it."""

    def piece(copy: Copy, count: int) -> dict[str, Any]:
        sides = {"front": picture(copy.front), "back": picture(copy.back if copy.back.items else copy.front)}
        size = {"width": copy.front.width / MM, "height": copy.front.height / MM, "shape": copy.front.shape}
        return {"name": copy.label, "words": words_on(copy, copy.front), "count": count} | sides | size

    def pile(each: Pile) -> dict[str, Any]:
        runs = (list(run) for _, run in groupby(each.copies, lambda copy: (id(copy.front), id(copy.back))))
        pieces = [piece(run[0], len(run)) for run in runs]
        return {"name": each.name, "kind": each.kind, "x": each.x, "y": each.y, "pieces": pieces}

    return {"width": setting.width, "height": setting.height, "piles": list(map(pile, setting.piles))}
