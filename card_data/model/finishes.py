"""The values of a box's effects, as designers write them: angles, shadows, letter spacing, focal points, corners."""

import re
from difflib import get_close_matches
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, PlainValidator, WithJsonSchema

from card_data.common.errors import Mistake, excerpt
from card_data.model.types import Words
from card_data.model.units import MM, Length, parse_length

_NUMBER = r"[-+−]?(?:[0-9]{1,5}(?:[.,][0-9]*)?|\.[0-9]+)"
_LENGTH = re.compile(rf"{_NUMBER}(?:mm|cm|in|pt|px)?")
_SIDES = {"left": (0, 0.0), "right": (0, 1.0), "top": (1, 0.0), "bottom": (1, 1.0)}
_MOST_SHADOW = 20 * MM
_MOST_CORNERS = 100
_USUAL_KINDS = (
    "contrast",
    "overlap",
    "safe-area",
    "type-too-small",
    "low-resolution",
    "cropped",
    "unshown",
    "left-out",
)
Point = tuple[float, float]


class Shadow(NamedTuple):
    """Points right and down, how far its edge fades, and its colour as it was written."""

    x: float = 0.4 * MM
    y: float = 0.4 * MM
    blur: float = 0.0
    color: str = "black / 50%"


def _float(text: str) -> float:
    return float(text.replace(",", ".").replace("−", "-"))


def _angle(value: Any) -> float:
    match = re.fullmatch(rf"({_NUMBER}) *(?:°|deg|degrees)?", str(value).strip().lower())
    if not match:
        raise Mistake(f'"{excerpt(value)}" is not an angle.', "Write degrees clockwise, such as 90 or -15.")
    degrees = _float(match[1]) % 360
    return int(degrees) if degrees.is_integer() else degrees


def _opacity(value: Any) -> float:
    if match := re.fullmatch(rf"({_NUMBER}) *(%?)", str(value).strip()):
        share = _float(match[1]) / (100 if match[2] else 1)
        if 0 <= share <= 1:
            return share
    raise Mistake(f'"{excerpt(value)}" is not an opacity.', 'Write 0 to 1, such as 0.6 or "60%".')


def _shadow(value: Any) -> Shadow | None:
    if isinstance(value, Shadow):
        return value
    if value is True:
        return Shadow()
    if value is False or str(value).strip().lower() in ("", "none"):
        return None
    if isinstance(value, dict) and value.keys() <= {"x", "y", "offset", "blur", "color"}:
        offset = value.get("offset", [value.get("x", 0), value.get("y", 0)] if value.keys() & {"x", "y"} else 0.4)
        pair = offset if isinstance(offset, list) else str(offset).split()
        value = [*(pair * 2)[:2], value.get("blur", 0), value.get("color", "")]
    words = " ".join(map(str, value)).split() if isinstance(value, list) else str(value).split()
    lengths, color = _lengths_and_color(words)
    if lengths[3:] == [0]:  # CSS's spread, which drawing programs write even when there is none
        lengths = lengths[:3]
    if isinstance(value, dict) or len(lengths) > 3:
        fix = 'Write how far right and down, any blur, and a colour: "0.4 0.4 black".'
        raise Mistake(f'"{excerpt(value)}" is not a shadow.', fix)
    x, y, *blur = (lengths * 2 if len(lengths) == 1 else lengths) or Shadow()[:2]
    if max(abs(x), abs(y), *blur) > _MOST_SHADOW or min([0, *blur]) < 0:
        raise Mistake(f"A shadow runs up to the limit of {_MOST_SHADOW / MM:g} mm.", "Lengths are in millimetres.")
    return Shadow(x, y, sum(blur), color or Shadow().color)


def _lengths_and_color(words: list[str]) -> tuple[list[float], str]:
    """As in CSS, the lengths may come before the colour or after it."""
    is_length = [bool(_LENGTH.fullmatch(word.lower())) for word in words]
    leading = [*is_length, False].index(False)
    trailing = [*reversed(is_length), False].index(False)
    if leading:
        lengths, color = words[:leading], words[leading:]
    else:
        lengths, color = words[len(words) - trailing :], words[: len(words) - trailing]
    return [_shadow_length(word.lower()) for word in lengths], " ".join(color)


def _shadow_length(word: str) -> float:
    """Shadows are copied from CSS, whose pixel is 1/96 inch. No other length takes one: art has 300 to the inch."""
    return _float(word.removesuffix("px")) * 0.75 if word.endswith("px") else parse_length(word).points


def _tracking(value: Any) -> Length:
    """Points, or a share of the type size."""
    if match := re.fullmatch(rf"({_NUMBER}) *em", str(value).strip().lower()):
        spacing = Length(0.0, _float(match[1]))
    else:
        spacing = parse_length(value, "pt")
    if not (-3 <= spacing.points <= 15 and -0.2 <= spacing.share <= 2):
        raise Mistake(f'"{excerpt(value)}" is too much letter spacing.', 'Write points, or such as "0.1em" or "10%".')
    return spacing


def _focus(value: Any) -> Point:
    """Shares of a picture's width and height. Numbers up to 1 are shares already, and others per cent."""
    text = " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    words = re.findall(r"[^\s,;-]+|-[0-9]", text.lower().replace("centre", "center").replace("middle", "center"))
    numbers = [float(word.rstrip("%")) for word in words if re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?%?", word)]
    if len(numbers) == len(words) == 2 and max(numbers) <= 100:
        whole = 100 if "%" in text or max(numbers) > 1 else 1
        return numbers[0] / whole, numbers[1] / whole
    if 1 <= len(words) <= 2 and all(word in _SIDES or word == "center" for word in words):
        given = dict(_SIDES[word] for word in words if word in _SIDES)
        return given.get(0, 0.5), given.get(1, 0.5)
    raise Mistake(f'"{excerpt(text)}" is not a focal point.', 'Write across, then down: "30% 20%", or "top left".')


def _corners(value: Any) -> int | tuple[Point, ...]:
    if re.fullmatch(r"[0-9]{1,3}", str(value).strip()) and 3 <= int(value) <= _MOST_CORNERS:
        return int(value)
    text = (
        ", ".join(" ".join(map(str, pair)) for pair in value if isinstance(pair, list))
        if type(value) is list
        else value
    )
    pairs = [
        re.fullmatch(r"\s*(-?[0-9]{1,3}(?:\.[0-9]+)?)%? +(-?[0-9]{1,3}(?:\.[0-9]+)?)%?\s*", p)
        for p in str(text).split(",")
    ]
    if 3 <= len(pairs) <= _MOST_CORNERS and all(pairs):
        return tuple((float(pair[1]) / 100, float(pair[2]) / 100) for pair in pairs if pair)
    fix = f'Write 3 to {_MOST_CORNERS}, or each corner in per cent of the box: "0 0, 100 0, 50 100".'
    raise Mistake(f'"{excerpt(value)}" is not a number of points, or a list of them.', fix)


def _kinds(kinds: tuple[str, ...]) -> tuple[str, ...]:
    words = tuple(re.sub(r"[\s_]+", "-", kind.strip().lower()) for kind in kinds)
    for word in words:
        # Any other word may be a rarer kind, or one of a later release.
        if word not in _USUAL_KINDS and (match := get_close_matches(word[:80], _USUAL_KINDS, 1, 0.85)):
            raise Mistake(f'"{excerpt(word)}" is not a kind of warning.', f'Did you mean "{match[0]}"?')
    return words


def _named_kinds(value: Any) -> Any:
    if isinstance(value, bool) or str(value).strip().lower() == "all":
        raise Mistake("It takes the kinds of warning to accept.", 'Name them, as in ["safe-area", "contrast"].')
    return value


def _any_of(*types: str) -> WithJsonSchema:
    return WithJsonSchema({"type": list(types)})


Angle = Annotated[float, PlainValidator(_angle), _any_of("number", "string")]
Opacity = Annotated[float, PlainValidator(_opacity), _any_of("number", "string")]
CastShadow = Annotated[
    Shadow | None, PlainValidator(_shadow), _any_of("string", "number", "boolean", "array", "object")
]
Tracking = Annotated[Length, PlainValidator(_tracking), _any_of("number", "string")]
Focus = Annotated[Point, PlainValidator(_focus), _any_of("string", "array")]
Corners = Annotated[int | tuple[Point, ...], PlainValidator(_corners), _any_of("integer", "string", "array")]
WarningKinds = Annotated[Words, AfterValidator(_kinds), BeforeValidator(_named_kinds)]
