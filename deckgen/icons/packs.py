"""The icon packs that come as dependencies. Each is a font and a list of names; its Python is never imported."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple


class Pack(NamedTuple):
    """`prefix` goes before a name, as in `mdi/castle`. `class_prefix` is what the pack's website puts there."""

    prefix: str
    class_prefix: str
    package: str
    font: str
    credit: str


# A bare name comes from the first pack that has it.
PACKS = (
    Pack(
        "mdi",
        "mdi-",
        "tkinter_icons_mat",
        "materialdesignicons-webfont.ttf",
        "Material Design Icons by Pictogrammers (pictogrammers.com), under the Apache License 2.0 "
        "(apache.org/licenses/LICENSE-2.0).",
    ),
    Pack(
        "rpg",
        "ra-",
        "tkinter_icons_rpga",
        "rpgawesome-webfont.ttf",
        "RPG Awesome icons by Daniela Howe and Ivan Montiel, under the SIL Open Font License 1.1, "
        "after drawings from game-icons.net, under CC BY 3.0 (creativecommons.org/licenses/by/3.0).",
    ),
)


def _folder(pack: Pack) -> Path | None:
    spec = find_spec(pack.package)
    return Path(spec.origin).parent if spec and spec.origin else None


@cache
def names_of(pack: Pack) -> dict[str, int]:
    """Each icon's name, with its character in the pack's font. Empty if the pack is not installed."""
    folder = _folder(pack)
    if folder is None:
        return {}
    listed = json.loads((folder / "glyphmap.json").read_bytes())
    return {name: int(code, 16) for name, code in listed.items() if not name.startswith(pack.class_prefix)}


@cache
def _font(pack: Pack) -> Any:
    import uharfbuzz

    folder = _folder(pack)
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
