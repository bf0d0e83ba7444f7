"""Reads a box's `fill`: a colour, which may be see-through, or a gradient as CSS writes it."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from card_data.common.errors import Mistake, excerpt
from card_data.model.units import RGB
from deckgen.drawing.colors import BLACK, read_color, tint
from deckgen.drawing.geometry import Matrix, Rect
from deckgen.drawing.paints import Gradient, Stop

_MOST_STOPS = 64
_NUMBER = r"[-+]?(?:[0-9]{1,5}(?:\.[0-9]*)?|\.[0-9]+)"
_TURNS = {"deg": 1.0, "turn": 360.0, "rad": 180 / math.pi, "grad": 0.9}
_SIDES = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}
_REACHES = ("closest-side", "farthest-side", "closest-corner", "farthest-corner")
_EXAMPLE = 'Write it like "linear-gradient(to bottom, white, teal 80%)" or "radial-gradient(gold, transparent)".'


class Ink(NamedTuple):
    color: RGB
    opacity: float = 1.0


class Blend(NamedTuple):
    """A gradient that has not met its box yet. `how` holds the words before its colours."""

    radial: bool
    how: tuple[str, ...]
    stops: tuple[Stop, ...]

    def across(self, rect: Rect) -> Gradient:
        return Gradient(self.radial, (_radial if self.radial else _linear)(self.how, rect), self.stops)

    @property
    def mean(self) -> RGB:
        """The one colour that stands for it."""
        weights = [stop.opacity or 1e-6 for stop in self.stops]
        channels = zip(*(stop.color for stop in self.stops), strict=True)
        red, green, blue = (
            round(sum(c * w for c, w in zip(each, weights, strict=True)) / sum(weights)) for each in channels
        )
        return red, green, blue


@lru_cache(maxsize=4096)
def read_fill(text: str) -> Ink | Blend | None:
    """None for no fill. Raises `Mistake`."""
    text = text.strip().lower().rstrip(";")
    if "gradient" not in text:
        return read_ink(text)
    match = re.fullmatch(r"(linear|radial)-gradient *\((.*)\)", text, re.DOTALL)
    if not match:
        raise Mistake(f'"{excerpt(text)}" is not a gradient that can be drawn.', _EXAMPLE)
    radial, parts = match[1] == "radial", [part.strip() for part in re.split(r",(?![^(]*\))", match[2])]
    how: tuple[str, ...] = ()
    if re.match(rf"(to|at|circle|ellipse|closest|farthest)\b|{_NUMBER} *(deg|turn|g?rad)$|0$", parts[0]):
        how, parts = tuple(parts[0].replace("centre", "center").split()), parts[1:]
    blend = Blend(radial, how, _stops(parts, text))
    blend.across(Rect(0, 0, 1, 1))  # to refuse words that mean nothing
    return blend


def read_ink(text: str) -> Ink | None:
    """A colour, perhaps with an opacity: `#00000080`, `rgba(0, 0, 0, 0.5)`, `teal dark / 50%` or `transparent`."""
    text = text.strip().lower()
    if text == "transparent":
        return Ink(BLACK, 0)
    if match := re.fullmatch(r"(#[0-9a-f]{6})([0-9a-f]{2})|(#[0-9a-f]{3})([0-9a-f])", text):
        return Ink(read_color(match[1] or match[3]) or BLACK, int(match[2] or match[4] * 2, 16) / 255)
    if match := re.fullmatch(rf"rgba?\( *(\d+)[, ]+(\d+)[, ]+(\d+) *(?:[,/] *({_NUMBER}%?))? *\)", text):
        text = f"rgb({match[1]}, {match[2]}, {match[3]}) / {match[4] or 1}"
    elif match := re.fullmatch(rf"hsla?\(([^()/]+?%[^()/]+?%) *(?:[,/] *({_NUMBER}%?))? *\)", text):
        text = f"hsl({match[1]}) / {match[2] or 1}"
    opacity = 1.0
    if match := re.fullmatch(rf"(.*\S) */ *({_NUMBER})(%?)", text):
        text, opacity = match[1], min(1.0, max(0.0, float(match[2]) / (100 if match[3] else 1)))
    if match := re.fullmatch(rf"tint\((.+), *({_NUMBER})% *\)", text):
        color = read_color(match[1])
        return color and Ink(tint(color, min(1.0, max(0.0, float(match[2]) / 100))), opacity)
    color = read_color(text)
    return color and Ink(color, opacity)


def _stops(parts: list[str], whole: str) -> tuple[Stop, ...]:
    """From 0 to 1. A stop with no place is spread evenly between its neighbours."""
    inks: list[Ink] = []
    places: list[float | None] = []
    for part in parts:
        match = re.fullmatch(rf"(.*?(?:/ *{_NUMBER}%?)?)((?: +(?:{_NUMBER}%|0)){{0,2}})", part, re.DOTALL)
        if not match or not (ink := read_ink(match[1])):
            raise Mistake(f'"{excerpt(whole)}" has a stop with no colour.', _EXAMPLE)
        given: list[float | None] = [float(place.rstrip("%")) / 100 for place in match[2].split()]
        places += given or [None]
        inks += [ink] * (len(given) or 1)
    if not 2 <= len(inks) <= _MOST_STOPS:
        raise Mistake(f"A gradient takes from 2 to the limit of {_MOST_STOPS} colours.", _EXAMPLE)
    known = {0: 0.0, len(places) - 1: 1.0} | {n: place for n, place in enumerate(places) if place is not None}
    stops, reached = [], -math.inf
    for index, ink in enumerate(inks):
        before, after = max(n for n in known if n <= index), min(n for n in known if n >= index)
        place = known[before] + (known[after] - known[before]) * (index - before) / (after - before or 1)
        reached = max(reached, place)
        # Fading to nothing keeps the neighbour's hue, as in CSS, rather than passing through grey.
        hues = [inks[n].color for n in (index - 1, index + 1) if 0 <= n < len(inks)] if not ink.opacity else [ink.color]
        stops += [Stop(reached, hue, ink.opacity) for hue in dict.fromkeys(hues)]
    if stops[0].at > 0:
        stops.insert(0, stops[0]._replace(at=0.0))
    if stops[-1].at < 1:
        stops.append(stops[-1]._replace(at=1.0))
    return tuple(stops)


def _linear(how: tuple[str, ...], rect: Rect) -> Matrix:
    if match := re.fullmatch(rf"({_NUMBER})(deg|turn|g?rad)?", "".join(how)):
        angle = math.radians(float(match[1]) * _TURNS[match[2] or "deg"])
        across, down = math.sin(angle), -math.cos(angle)
    else:
        sides = how[1:] if how else ("bottom",)
        if (how and how[0] != "to") or not sides or not set(sides) <= _SIDES.keys():
            raise Mistake(f'"{excerpt(" ".join(how))}" is not a direction.', 'Write such as "to top right" or "45deg".')
        # Towards a corner, the middle of the gradient joins the other two corners.
        across = sum(_SIDES[side][0] for side in sides) * rect.height
        down = sum(_SIDES[side][1] for side in sides) * rect.width
        if not (across or down):
            raise Mistake(f'"{excerpt(" ".join(how))}" goes both ways.', 'Write such as "to top right".')
        across, down = across / math.hypot(across, down), down / math.hypot(across, down)
    length, (x, y) = abs(rect.width * across) + abs(rect.height * down), rect.middle
    across, down = across * length, down * length
    return across, down, -down, across, x - across / 2, y - down / 2


def _radial(how: tuple[str, ...], rect: Rect) -> Matrix:
    words, place = (how[: how.index("at")], how[how.index("at") + 1 :]) if "at" in how else (how, ())
    if not set(words) <= {"circle", "ellipse", *_REACHES}:
        raise Mistake(
            f'"{excerpt(" ".join(how))}" is not the shape of a gradient.', 'Write such as "circle at 50% 30%".'
        )
    across, down = _centre(place)
    reach = next((word for word in words if word in _REACHES), "farthest-corner")
    pick = min if reach.startswith("closest") else max
    wide, tall = pick(abs(across), abs(1 - across)) * rect.width, pick(abs(down), abs(1 - down)) * rect.height
    if "circle" in words:
        wide = tall = math.hypot(wide, tall) if reach.endswith("corner") else pick(wide, tall)
    elif reach.endswith("corner"):
        wide, tall = wide * math.sqrt(2), tall * math.sqrt(2)
    return max(wide, 0.01), 0, 0, max(tall, 0.01), rect.x + across * rect.width, rect.y + down * rect.height


def _centre(words: tuple[str, ...]) -> tuple[float, float]:
    shares = [0.5, 0.5]
    for index, word in enumerate(words):
        if word in _SIDES:
            axis = 0 if _SIDES[word][0] else 1
            shares[axis] = (1 + _SIDES[word][axis]) / 2
        elif index < 2 and re.fullmatch(rf"{_NUMBER}%|0", word):
            shares[index] = float(word.rstrip("%")) / 100
        elif word != "center":
            raise Mistake(f'"{excerpt(" ".join(words))}" is not a place.', 'Write such as "at 50% 30%" or "at top".')
    return shares[0], shares[1]
