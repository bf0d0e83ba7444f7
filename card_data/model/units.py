"""Lengths, sizes and colours as people write them. Lengths become points."""

import colorsys
import re
from functools import lru_cache
from typing import NamedTuple

from card_data.common.errors import Mistake, excerpt, suggest

MM = 72 / 25.4
RGB = tuple[int, int, int]

_UNITS = {"mm": MM, "cm": 10 * MM, "in": 72.0, '"': 72.0, "pt": 1.0}
_NUMBER = r"([-+]?(?:[0-9]{1,5}(?:[.,][0-9]*)?|\.[0-9]+))"
_DECIMAL = r"([0-9]{1,3}(?:\.[0-9]+)?)"
_UNIT = r'(mm|cm|inch(?:es)?|in|"|pt)'
CARD_SIZES = {
    "poker": "63.5x88.9mm",
    "bridge": "57.15x88.9mm",
    "tarot": "69.85x120.65mm",
    "mini": "44.45x63.5mm",
    "square": "63.5x63.5mm",
    "euro": "59x92mm",
}
PAPERS = {
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "a6": "105x148mm",
    "letter": "8.5x11in",
    "legal": "8.5x14in",
    "tabloid": "11x17in",
}


class Length(NamedTuple):
    """So many points, plus a share of the space around."""

    points: float
    share: float = 0.0

    def of(self, whole: float) -> float:
        return self.points + self.share * whole


def _points(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * _UNITS[unit[:2]]


def parse_length(value: object, unit: str = "mm") -> Length:
    """Read `3`, `3mm`, `0.125in`, `9pt` or `50%`. A bare number is in `unit`."""
    if isinstance(value, Length):
        return value
    if part := re.fullmatch(r"([0-9]{1,2})/([1-9][0-9]?) *(in|inch|\")", str(value).strip().lower()):
        return Length(72 * int(part[1]) / int(part[2]))
    match = re.fullmatch(rf"{_NUMBER}\s*(?:{_UNIT}|(%))?", str(value).strip().lower().replace("−", "-"))
    if not match:
        raise Mistake(f'"{excerpt(value)}" is not a length.', "Write it like 3mm, 0.125in or 9pt.")
    if match[3]:
        return Length(0.0, _points(match[1], "pt") / 100)
    return Length(_points(match[1], match[2] or unit))


def parse_points(value: object, unit: str = "mm") -> float:
    """A length that is neither negative nor a percentage."""
    length = parse_length(value, unit)
    if length.share or length.points < 0:
        raise Mistake(f'"{excerpt(value)}" cannot be negative or a percentage.', f"Write it like 3{unit}.")
    return length.points


def parse_size(value: object, names: dict[str, str]) -> tuple[float, float]:
    """Read one of `names`, a width and height such as `63x88mm`, or one length for both."""
    text = ("x".join(map(str, value)) if isinstance(value, list) else str(value)).strip().lower()
    if re.fullmatch(rf"{_NUMBER}\s*{_UNIT}?", text):
        text = f"{text}x{text}"
    match = re.fullmatch(rf"{_NUMBER}\s*{_UNIT}?\s*(?:[x×*]|by)\s*{_NUMBER}\s*{_UNIT}?", names.get(text, text))
    if not match:
        raise Mistake(f'"{excerpt(value)}" is not a size.', f"{suggest(text, names)} Or measure it, as in 63x88mm.")
    unit = match[4] or match[2] or "mm"
    size = _points(match[1], match[2] or unit), _points(match[3], unit)
    if min(size) < 10 * MM - 1e-6 or max(size) > 1500 * MM:
        raise Mistake(f'"{excerpt(value)}" is outside the limit of 10 to 1500 mm a side.', "Check its unit.")
    return size


@lru_cache(maxsize=4096)
def parse_color(text: str) -> RGB:
    """Read `#b8322a`, `#b32`, `rgb(184, 50, 42)`, `hsl(3, 63%, 44%)` or a CSS colour name."""
    word = text.strip().lower()
    # The stock templates use these two, and the reader of other names is slow to load.
    word = {"white": "#ffffff", "black": "#000000"}.get(word, word)
    if match := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", word):
        red, green, blue = bytes.fromhex(match[1] or "".join(digit * 2 for digit in match[2]))
        return red, green, blue
    if match := re.fullmatch(r"rgb\( *([0-9]{1,3})[, ]+([0-9]{1,3})[, ]+([0-9]{1,3}) *\)", word):
        red, green, blue = (min(255, int(part)) for part in match.groups())
        return red, green, blue
    if match := re.fullmatch(rf"hsl\( *{_DECIMAL}(?:deg)?[, ]+{_DECIMAL}%[, ]+{_DECIMAL}% *\)", word):
        hue, saturation, lightness = map(float, match.groups())
        shares = colorsys.hls_to_rgb(hue / 360 % 1, min(1, lightness / 100), min(1, saturation / 100))
        red, green, blue = (round(share * 255) for share in shares)
        return red, green, blue
    from svgelements import Color

    name = word.replace(" ", "")
    if name.isalpha() and name.isascii():
        named = Color(name)
        # The reader answers black for a name that it does not know.
        if named.value is not None and named.alpha and (name == "black" or named.red or named.green or named.blue):
            return named.red, named.green, named.blue
    raise Mistake(f'"{excerpt(text)}" is not a colour.', 'Write it like "#b8322a", or use a name such as "teal".')
