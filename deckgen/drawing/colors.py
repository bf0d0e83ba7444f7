"""Colour arithmetic: tints, contrast, and the colours that templates write."""

import re
from collections.abc import Sequence
from functools import lru_cache

from card_data.model.units import RGB, parse_color

WHITE: RGB = (255, 255, 255)
BLACK: RGB = (0, 0, 0)
GREY: RGB = (88, 92, 102)
LEAST_CONTRAST = 3.0


def tint(color: RGB, strength: float, base: RGB = WHITE) -> RGB:
    """The colour at a strength from 0, which is `base`, to 1."""
    red, green, blue = (round(under + (over - under) * strength) for over, under in zip(color, base, strict=True))
    return red, green, blue


def _luminance(color: RGB) -> float:
    red, green, blue = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in color)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


@lru_cache(maxsize=4096)
def contrast(one: RGB, other: RGB) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    low, high = sorted((_luminance(one), _luminance(other)))
    return (high + 0.05) / (low + 0.05)


def shows_on_white(color: RGB) -> bool:
    """One that does not was chosen for a dark ground."""
    return contrast(color, WHITE) > 2


def dark(color: RGB) -> RGB:
    """The colour, darkened if need be until it reads well on white."""
    shades = (tint(color, strength / 20, BLACK) for strength in range(20, -1, -1))
    return next(shade for shade in shades if contrast(shade, WHITE) >= 4.5)


def mean_of(colors: Sequence[RGB]) -> RGB:
    red, green, blue = (round(sum(channel) / len(colors)) for channel in zip(*colors, strict=True))
    return red, green, blue


def readable_on(ground: RGB) -> RGB:
    return WHITE if contrast(WHITE, ground) >= 3.5 else BLACK


@lru_cache(maxsize=4096)
def read_color(text: str) -> RGB | None:
    """A colour that may end in `dark`, or in a strength over white (`teal 15%`) or another colour (`teal 40% black`).

    None for none. Raises `Mistake`.
    """
    word = text.strip().lower()
    if word in ("", "none"):
        return None
    if match := re.fullmatch(r"(.{1,80}\S) +(?:(100|[0-9]{1,2}) *%(?: +([^%]+))?|dark)", word):
        color = read_color(match[1]) or WHITE
        return (
            tint(color, int(match[2]) / 100, parse_color(match[3]) if match[3] else WHITE) if match[2] else dark(color)
        )
    return parse_color(text)
