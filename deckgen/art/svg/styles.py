"""Settles an SVG's CSS, so that each element says in plain attributes how it is painted.

Both ways of drawing read the result, and so agree. resvg alone would paint a colour that it does not know black.
"""

import re
from collections import ChainMap
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from card_data.common.errors import excerpt
from deckgen.art.errors import ArtError
from deckgen.art.svg.colors import CURRENT, read_color

_COLORS = {"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"}
_PAINT_WORDS = {"none", "inherit", "context-fill", "context-stroke"}
# resvg reads these only from a `style` attribute.
STYLE_ONLY = {"mix-blend-mode", "isolation", "font-kerning", "marker", "font-variation-settings"}
_PROPERTY = re.compile(
    r"(?:fill|stroke|stop|flood|clip|mask|marker|font|text|color|transform)(?:-[a-z]+)*|[a-z]+-(?:spacing|baseline)"
    r"|opacity|display|visibility|overflow|filter|paint-order|vector-effect|mix-blend-mode|isolation|lighting-color"
    r"|direction|writing-mode|baseline-shift|unicode-bidi|shape-rendering|image-rendering|background-color"
)
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_REFERENCE = re.compile(r"""url\(\s*["']?([^"')]*)["']?\s*\)(.*)""", re.DOTALL)
_FONT = re.compile(
    r"(?P<words>(?:[\w-]+ ){0,4}?)(?P<size>[0-9.]+(?:[a-z]+|%)|(?:x+-)?(?:small|medium|large))"
    r"(?: ?/ ?\S+)? (?P<family>.+)"
)
_MOST_SUBSTITUTIONS, _LONGEST_VALUE = 20, 1000
_Declarations = Sequence[tuple[str, str, bool]]


def reference(value: str) -> tuple[str, str] | None:
    """The id in `url(#id)`, and whatever follows it."""
    found = _REFERENCE.fullmatch(" ".join(value.split()))
    return (found[1].strip().removeprefix("#"), found[2].strip()) if found else None


def settle_styles(root: Element) -> None:
    """Raises `ArtError` for a colour that cannot be read and has no fallback."""
    sheets = ["".join(style.itertext()) for style in root.iter("style") if style.get("type", "") in ("", "text/css")]
    ruled: Mapping[Element, _Declarations] = {}
    if sheets:
        from deckgen.art.svg.css import matched

        ruled = matched(root, sheets)
    _settle(root, ruled, ChainMap())


def _settle(element: Element, ruled: Mapping[Element, _Declarations], variables: ChainMap[str, str]) -> None:
    said = [(name, value.strip(), False) for name, value in element.items() if _PROPERTY.fullmatch(name)]
    for name, _, _ in said:
        del element.attrib[name]
    said += ruled.get(element, ())
    if style := element.attrib.pop("style", ""):
        from deckgen.art.svg.css import declarations

        said += declarations(style)
    said.sort(key=lambda declaration: declaration[2])
    if own := {name: value for name, value, _ in said if name.startswith("--")}:
        variables = variables.new_child(own)
    unread = {}
    for name, written, _ in said:
        if not _PROPERTY.fullmatch(name):
            continue
        value = _substituted(written, variables)
        if name in _COLORS and value:
            value = _paint(name, value)
            if not value and "(" in written and not _VARIABLE.search(written):
                unread[name] = written
        elif name == "transform" and value:
            value = _transform(value)
        if name == "font":
            element.attrib.update(_font(value))
        elif value:
            element.set(name, value)
    for name, written in unread.items():
        if name not in element.attrib:
            raise ArtError(f'Its colour "{excerpt(written)}" is not known.', "Save it with sRGB colours, or as PNG.")
    element.attrib = {name: value for name, value in element.items() if value != "inherit"}
    element[:] = [child for child in element if child.tag != "style"]
    for child in element:
        _settle(child, ruled, variables)


def _substituted(value: str, variables: Mapping[str, str]) -> str:
    """The value with its `var()`s filled in. Empty if one has no value."""
    for _ in range(_MOST_SUBSTITUTIONS):
        if "var(" not in value:
            return value
        found = _VARIABLE.search(value) if len(value) <= _LONGEST_VALUE else None
        if not found or not (filling := variables.get(found[1], found[2])):
            break
        value = value[: found.start()] + filling.strip() + value[found.end() :]
    return ""


def _paint(name: str, value: str) -> str:
    """Empty if it cannot be read, so that an earlier value stands."""
    if value.lower() in _PAINT_WORDS:
        return value.lower()
    if linked := reference(value):
        return f"url(#{linked[0]}) {read_color(linked[1]) or ''}".strip()
    color = read_color(value) or ""
    return "inherit" if name == "color" and color == CURRENT else color


def _font(value: str) -> dict[str, str]:
    """What the `font` shorthand says."""
    found = _FONT.fullmatch(" ".join(value[:_LONGEST_VALUE].split()))
    if not found:
        return {}
    words = found["words"].split()
    return {
        "font-style": next((word for word in words if word in ("italic", "oblique")), "normal"),
        "font-variant": "small-caps" if "small-caps" in words else "normal",
        "font-weight": next((word for word in words if word.startswith("bold") or word.isdigit()), "normal"),
        "font-size": found["size"],
        "font-family": found["family"],
    }


def _transform(value: str) -> str:
    """CSS writes units that an attribute does not take."""
    if value == "none":
        return "scale(1)"
    value = re.sub(r"([0-9.]{1,20})turn", lambda found: str(float(found[1]) * 360), value)
    value = re.sub(r"(?<=[0-9.])(?:px|deg)", "", value)
    for short, long in (("translateX", r"translate(\1)"), ("translateY", r"translate(0 \1)")):
        value = re.sub(rf"{short}\(([^()]*)\)", long, value)
    for short, long in (("scaleX", r"scale(\1 1)"), ("scaleY", r"scale(1 \1)")):
        value = re.sub(rf"{short}\(([^()]*)\)", long, value)
    return value
