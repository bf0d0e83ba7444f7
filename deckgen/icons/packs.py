"""Draws the icons of the packs."""

from functools import cache
from typing import Any

from card_data.model.design.icon_packs import Pack, folder_of, names_of


@cache
def _font(pack: Pack) -> Any:
    import uharfbuzz

    folder = folder_of(pack)
    assert folder is not None
    return uharfbuzz.Font(uharfbuzz.Face((folder / "fonts" / pack.font).read_bytes()))


def svg_of(pack: Pack, name: str) -> bytes:
    """One of `names_of(pack)` as a black SVG, in a square that it nearly fills, as a built-in icon does."""
    font, pen = _font(pack), _PathPen()
    font.draw_glyph_with_pen(font.get_nominal_glyph(names_of(pack)[name]), pen)
    # The bounds that these fonts state for a glyph take in its origin, so they are measured here.
    across, down = zip(*pen.points or [(0.0, 0.0)], strict=True)
    # An icon that is meant to be small, such as a dot, is enlarged no more than the usual margin allows.
    side = max(max(across) - min(across), max(down) - min(down), font.face.upem * 0.75) * 1.04
    left, top = (min(across) + max(across) - side) / 2, (min(down) + max(down) - side) / 2
    square = f"{left:g} {top:g} {side:g} {side:g}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{square}"><path d="{"".join(pen.steps)}"/></svg>'.encode()


class _PathPen:
    """Writes a glyph's outline as SVG path data. A font's y runs up, and an SVG's down."""

    def __init__(self) -> None:
        self.steps: list[str] = []
        self.points: list[tuple[float, float]] = []

    def _add(self, letter: str, *points: tuple[float, float]) -> None:
        self.points += [(x, -y) for x, y in points[-1:]]
        self.steps.append(letter + " ".join(f"{x:g},{-y:g}" for x, y in points))

    def moveTo(self, point: tuple[float, float]) -> None:
        self._add("M", point)

    def lineTo(self, point: tuple[float, float]) -> None:
        self._add("L", point)

    def qCurveTo(self, *points: tuple[float, float]) -> None:
        self._add("Q", *points)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._add("C", *points)

    def closePath(self) -> None:
        self._add("Z")
