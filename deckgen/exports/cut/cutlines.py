"""The lines that a machine cuts on one sheet, as SVG and as DXF. Both are in millimetres, at true size."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from card_data.model.units import MM
from deckgen.drawing import paths
from deckgen.drawing.cutouts import cut_outline
from deckgen.drawing.paths import Path
from deckgen.impose.plan import Sheet
from deckgen.impose.standee import fold_lines

_Point = tuple[float, float]
# A corner of a polyline, and the bulge of the arc that leaves it: the tangent of a quarter of its angle.
_Vertex = tuple[float, float, float]
_VERBS = {"move": "M", "line": "L", "curve": "C", "close": "Z"}
_ROUND = 0.02  # millimetres by which a curve may differ from an arc, and still be cut as one
_STEPS = 24
_RED, _BLUE = 1, 5


class CutLines(NamedTuple):
    """In points from the paper's top left. `folds` are to be scored."""

    page: tuple[float, float]
    cuts: tuple[Path, ...]
    folds: tuple[Path, ...]


def cut_lines(sheet: Sheet) -> CutLines:
    cuts, folds = [], []
    for piece, slot in zip(sheet.pieces, sheet.pattern.slots, strict=True):
        cuts.append(cut_outline(piece.front.shape, slot))
        if piece.front.shape == "standee":
            folds += [paths.lines([fold]) for fold in fold_lines(slot, piece.front.height)]
    return CutLines(sheet.pattern.grid.page, tuple(cuts), tuple(folds))


def _number(value: float) -> str:
    return f"{round(value, 4) + 0.0:.4f}".rstrip("0").rstrip(".")


def as_svg(lines: CutLines) -> bytes:
    """The drawing is the size of the paper, and holds nothing that is not to be cut or scored."""
    width, height = (_number(side / MM) for side in lines.page)
    size = f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}"'
    rows = ['<?xml version="1.0" encoding="UTF-8"?>', f'<svg xmlns="http://www.w3.org/2000/svg" {size}>']
    for name, color, outlines in (("cut", "#ff0000", lines.cuts), ("score", "#0000ff", lines.folds)):
        if outlines:
            rows.append(f'<g id="{name}" fill="none" stroke="{color}" stroke-width="0.1">')
            rows += [f'<path d="{_path_data(path)}"/>' for path in outlines]
            rows.append("</g>")
    return "\n".join([*rows, "</svg>", ""]).encode()


def _path_data(path: Path) -> str:
    return " ".join(" ".join([_VERBS[verb], *(_number(value / MM) for value in points)]) for verb, points in path)


def as_dxf(lines: CutLines) -> bytes:
    """Release 12, which every cutter's program reads. Its origin is the paper's bottom left."""
    width, height = (side / MM for side in lines.page)
    tags: list[tuple[int, str | float]] = [(0, "SECTION"), (2, "HEADER"), (9, "$ACADVER"), (1, "AC1009")]
    tags += [(9, "$INSUNITS"), (70, 4), (9, "$MEASUREMENT"), (70, 1)]
    tags += [(9, "$LIMMIN"), (10, 0), (20, 0), (9, "$LIMMAX"), (10, width), (20, height), (0, "ENDSEC")]
    tags += [(0, "SECTION"), (2, "TABLES"), (0, "TABLE"), (2, "LAYER"), (70, 2)]
    for layer, color in (("CUT", _RED), ("SCORE", _BLUE)):
        tags += [(0, "LAYER"), (2, layer), (70, 0), (62, color), (6, "CONTINUOUS")]
    tags += [(0, "ENDTAB"), (0, "ENDSEC"), (0, "SECTION"), (2, "ENTITIES")]
    for path in lines.cuts:
        tags += [(0, "POLYLINE"), (8, "CUT"), (66, 1), (10, 0), (20, 0), (30, 0), (70, 1)]
        for x, y, bulge in _vertices(path, height):
            tags += [(0, "VERTEX"), (8, "CUT"), (10, x), (20, y), (30, 0), (42, bulge)]
        tags += [(0, "SEQEND"), (8, "CUT")]
    for path in lines.folds:
        (x1, y1, _), (x2, y2, _) = _vertices(path, height)
        tags += [(0, "LINE"), (8, "SCORE"), (10, x1), (20, y1), (30, 0), (11, x2), (21, y2), (31, 0)]
    tags += [(0, "ENDSEC"), (0, "EOF")]
    written = ((code, value if isinstance(value, str) else _number(value)) for code, value in tags)
    return "".join(f"{code:3}\r\n{value}\r\n" for code, value in written).encode("ascii")


def _vertices(path: Path, height: float) -> list[_Vertex]:
    """In millimetres, with y running up. A closed path does not repeat its start."""
    vertices: list[_Vertex] = []
    for verb, values in path:
        points = [(x / MM, height - y / MM) for x, y in zip(values[::2], values[1::2], strict=True)]
        if verb == "curve":
            vertices += _curve([vertices.pop()[:2], *points])
        if points:
            vertices.append((*points[-1], 0.0))
    if len(vertices) > 2 and math.dist(vertices[0][:2], vertices[-1][:2]) < 1e-6:
        vertices.pop()
    return vertices


def _curve(controls: list[_Point]) -> Iterator[_Vertex]:
    """One arc if the curve is part of a circle, and else short straight lines. Its end is left to what follows."""
    (x1, y1), (x2, y2), middle = controls[0], controls[-1], _along(controls, 0.5)
    chord = math.hypot(x2 - x1, y2 - y1)
    normal = (y2 - y1) / chord, (x1 - x2) / chord
    rise = (middle[0] - x1) * normal[0] + (middle[1] - y1) * normal[1]
    radius = (chord**2 / 4 + rise**2) / (2 * rise)
    centre = (x1 + x2) / 2 + (rise - radius) * normal[0], (y1 + y2) / 2 + (rise - radius) * normal[1]
    if all(abs(math.dist(_along(controls, t), centre) - abs(radius)) < _ROUND for t in (0.25, 0.5, 0.75)):
        yield x1, y1, 2 * rise / chord
    else:
        yield from ((*_along(controls, step / _STEPS), 0.0) for step in range(_STEPS))


def _along(controls: list[_Point], t: float) -> _Point:
    weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
    x, y = (sum(weight * point[axis] for weight, point in zip(weights, controls, strict=True)) for axis in (0, 1))
    return x, y
