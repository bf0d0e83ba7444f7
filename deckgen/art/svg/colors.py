"""The colours of CSS, old and new, as sRGB."""

import re
from functools import lru_cache

from PIL import ImageColor

CURRENT = "currentColor"
_FUNCTION = re.compile(r"([a-z-]+)\((.*)\)", re.DOTALL)
_PLAIN = re.compile(r"#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})|rgb\((?: *[0-9]{1,3} *,){2} *[0-9]{1,3} *\)")
_SHARE = re.compile(r"(?:([0-9.]+)% +)?(.*?)(?: +([0-9.]+)%)?", re.DOTALL)
_LONGEST = 300


@lru_cache(maxsize=4096)
def read_color(written: str) -> str | None:
    """The colour as `#rrggbb`, `#rrggbbaa` or `currentColor`, or None if it is not one.

    A colour outside sRGB is clipped to it, as a browser does on an ordinary screen.
    """
    # Inkscape and Scribus follow an sRGB colour with the same in a printer's inks.
    text = re.split(r"\s(?:icc-color|device-cmyk)\(", written[:_LONGEST].strip().lower())[0].strip()
    if text == "currentcolor":
        return CURRENT
    if text == "transparent":
        return "#00000000"
    if _PLAIN.fullmatch(text) or text in ImageColor.colormap:
        return _hex(*ImageColor.getrgb(text))
    if function := _FUNCTION.fullmatch(text):
        try:
            return _function(function[1], function[2])
        except (ValueError, LookupError, ArithmeticError):
            return None
    return None


def _hex(*channels: float) -> str:
    digits = "".join(f"{round(min(255, max(0, channel))):02x}" for channel in channels)
    return f"#{digits[:6]}" if digits[6:] == "ff" else f"#{digits}"


def _function(name: str, inside: str) -> str | None:
    if name == "light-dark":
        return read_color(_arguments(inside)[0])
    if name == "device-cmyk":
        parts = re.split(r"[\s,/]+", inside.strip())[:4]
        *inks, black = (float(part[:-1]) / 100 if part.endswith("%") else float(part) for part in parts)
        return _hex(*(255 * (1 - ink) * (1 - black) for ink in inks)) if len(inks) == 3 else None
    from coloraide import Color

    if name == "color-mix":
        space, *mixed = _arguments(inside)
        (first, share), (second, other) = map(_with_share, mixed)
        if share is None:
            share = 50 if other is None else 100 - other
        if other is None:
            other = 100 - share
        color = Color(first).mix(second, other / (share + other), space=space.removeprefix("in").strip())
    else:
        color = Color(f"{name}({inside})")
    color = color.convert("srgb")
    return _hex(*(255 * channel for channel in (*color.coords(nans=False), color.alpha(nans=False))))


def _with_share(part: str) -> tuple[str, float | None]:
    found = _SHARE.fullmatch(part)
    assert found, "the pattern matches any text"
    share = found[1] or found[3]
    return read_color(found[2]) or "", float(share) if share else None


def _arguments(inside: str) -> list[str]:
    """Split at the commas that lie outside any brackets."""
    parts, depth, start = [], 0, 0
    for index, character in enumerate(inside):
        if character == "(":
            depth += 1
        elif character == ")":
            depth -= 1
        elif character == "," and not depth:
            parts.append(inside[start:index].strip())
            start = index + 1
    return [*parts, inside[start:].strip()]
