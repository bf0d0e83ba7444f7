"""Where cards go on a sheet, and where their backs must go to land behind them."""

from typing import NamedTuple

from card_data.common.errors import refusal
from card_data.model.units import MM
from deckgen.drawing.geometry import Rect
from deckgen.impose.press import Press

_FOLD_GAP = 2 * MM
_SLACK = 1e-6  # nine poker cards fill Letter's printable height exactly


class Grid(NamedTuple):
    """`slots` are the fronts' trim rectangles, in reading order. `fold` is `vertical`, `horizontal` or empty."""

    page: tuple[float, float]
    slots: tuple[Rect, ...]
    fold: str = ""

    @property
    def landscape(self) -> bool:
        return self.page[0] > self.page[1]


def plan_grid(card: tuple[float, float], press: Press) -> Grid:
    """The centred grid that fits the most cards, on upright paper if that is no worse. Raises `InputError`."""
    pages = (press.paper, press.paper[::-1])
    if press.layout == "fold":
        folds = ("horizontal", "vertical")
        grids = [_grid(card, page, press, fold, gap) for gap in (_FOLD_GAP, 0.0) for page in pages for fold in folds]
    else:
        grids = [_grid(card, page, press) for page in pages]
    best = max(grids, key=lambda grid: len(grid.slots))
    if not best.slots:
        what = f"A {card[0] / MM:.4g} × {card[1] / MM:.4g} mm card"
        if press.layout == "fold":
            what += " beside its back"
        if press.bleed:
            what += f", with {press.bleed / MM:.3g} mm of bleed,"
        message = f"{what} does not fit on {press.paper_name} paper inside a {press.margin / MM:.3g} mm margin."
        raise refusal(message, "Use larger paper, or a smaller --margin or --bleed. Cards are never shrunk.")
    return best


def _grid(card: tuple[float, float], page: tuple[float, float], press: Press, fold: str = "", gap: float = 0) -> Grid:
    def starts(size: float, whole: float, folded: bool) -> list[float]:
        pitch = size + 2 * press.bleed
        room = whole / 2 - press.margin - gap if folded else whole - 2 * press.margin
        count = max(0, int(room / pitch + _SLACK))
        first = whole / 2 - gap - count * pitch if folded else (whole - count * pitch) / 2
        return [first + press.bleed + index * pitch for index in range(count)]

    across, down = starts(card[0], page[0], fold == "vertical"), starts(card[1], page[1], fold == "horizontal")
    return Grid(page, tuple(Rect(x, y, *card) for y in down for x in across), fold)


def behind(slot: Rect, grid: Grid, press: Press) -> tuple[Rect, int]:
    """Where a slot's back goes, and how far it is turned."""
    if grid.fold:
        sideways, (right, down) = grid.fold == "vertical", (0.0, 0.0)
    else:
        sideways, (right, down) = (press.flip == "long") != grid.landscape, press.offset
    if sideways:
        return slot._replace(x=grid.page[0] - slot.right + right, y=slot.y + down), 0
    return slot._replace(x=slot.x + right, y=grid.page[1] - slot.bottom + down), 180
