"""Gradients as a PDF's shading dictionaries."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from deckgen.drawing.colors import tint
from deckgen.drawing.paints import Gradient, Stop
from deckgen.pdf.cmyk import color_to_cmyk

_INK_STEPS = 8  # inks do not mix as light does, so a CMYK gradient is given more stops
_LEAST_GAP = 1e-4


def color_shading(gradient: Gradient, cmyk: bool) -> dict[str, object]:
    """Its colours, in the gradient's own space."""
    if cmyk:
        return _shading(gradient.radial, _finer(gradient.stops), "/DeviceCMYK", lambda stop: color_to_cmyk(stop.color))
    if all(max(stop.color) == min(stop.color) for stop in gradient.stops):
        return _shading(gradient.radial, gradient.stops, "/DeviceGray", lambda stop: [stop.color[0] / 255])
    return _shading(gradient.radial, gradient.stops, "/DeviceRGB", lambda stop: [part / 255 for part in stop.color])


def opacity_shading(gradient: Gradient) -> dict[str, object]:
    """Its opacity as greys, for a mask."""
    return _shading(gradient.radial, gradient.stops, "/DeviceGray", lambda stop: [stop.opacity])


def _finer(stops: Sequence[Stop]) -> list[Stop]:
    finer = [stops[0]]
    for before, after in pairwise(stops):
        shares = [step / _INK_STEPS for step in range(1, _INK_STEPS + 1)] if after.at > before.at else [1.0]
        finer += [Stop(before.at + (after.at - before.at) * s, tint(after.color, s, before.color)) for s in shares]
    return finer


def _shading(
    radial: bool, stops: Sequence[Stop], space: str, values: Callable[[Stop], Sequence[float]]
) -> dict[str, object]:
    spans = [(before, after) for before, after in pairwise(stops) if after.at - before.at > _LEAST_GAP]
    first, last = spans[0][0].at, spans[-1][1].at
    blends = [
        {"FunctionType": 2, "Domain": [0, 1], "N": 1, "C0": _rounded(values(a)), "C1": _rounded(values(b))}
        for a, b in spans
    ]
    function = {
        "FunctionType": 3,
        "Domain": _rounded([first, last]),
        "Functions": blends,
        "Bounds": _rounded([after.at for _, after in spans[:-1]]),
        "Encode": [0, 1] * len(spans),
    }
    start = max(0.0, first) if radial else first
    return {
        "ShadingType": 3 if radial else 2,
        "ColorSpace": space,
        "Coords": _rounded([0, 0, start, 0, 0, last] if radial else [start, 0, last, 0]),
        "Domain": _rounded([start, last]),
        "Function": function,
        "Extend": ["true", "true"],
    }


def _rounded(values: Sequence[float]) -> list[float]:
    return [round(value, 5) for value in values]
