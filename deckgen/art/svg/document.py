"""Reads an SVG's XML, keeps what can be seen of it, and refuses one that is too large or reaches outside itself."""

import re
from base64 import b64decode
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from card_data.common import limits
from deckgen.art.errors import ArtError, not_a_picture
from deckgen.art.files import read_raster

_SVG = "http://www.w3.org/2000/svg"
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_XML = "{http://www.w3.org/XML/1998/namespace}"
_UNSEEN = {
    "metadata",
    "title",
    "desc",
    "script",
    "foreignObject",
    "animate",
    "animateTransform",
    "animateMotion",
    "set",
}
_MOST_FILTERS, _MOST_OCTAVES = 200, 10
_MOST_TAGS = 15 * limits.SVG_ELEMENTS  # with closing tags, titles and metadata
_MOST_DEPTH = 5 * limits.NESTING


def read_tree(data: bytes) -> Element:
    """The SVG's own elements and attributes, without namespaces. Raises `ArtError`."""
    if len(data) > limits.SVG_BYTES:
        raise ArtError(f"It is past the limit of {limits.SVG_BYTES // 2**20} MiB for an SVG.", "Save it as PNG.")
    # Illustrator names its namespaces with entities. One that refers to another could grow without end.
    for entity in re.findall(rb"<!ENTITY[^>]{0,300}>?", data.replace(b"\0", b"")):
        if not re.fullmatch(rb'<!ENTITY\s+\w+\s+"[^"&%<]{0,100}"\s*>', entity):
            raise ArtError("It defines XML entities.", "Save it again as plain SVG.")
    if data.count(b"<") > _MOST_TAGS:
        raise _too_many()
    try:
        root = ElementTree.fromstring(data.lstrip(b" \t\r\n"))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise ArtError(f"It is not whole SVG ({error}).", "Save it again.") from None
    if root.tag not in ("svg", f"{{{_SVG}}}svg"):
        raise not_a_picture()
    _keep_svg(root, 0)
    _check_filters(root)
    _check_references(root)
    return root


def markup_of(root: Element) -> bytes:
    """A tree that `read_tree` gave, as SVG."""
    root.set("xmlns", _SVG)
    return ElementTree.tostring(root, encoding="unicode").encode()


def by_id(root: Element) -> dict[str, Element]:
    """Of two elements with one id, the first counts."""
    named: dict[str, Element] = {}
    for element in root.iter():
        if name := element.get("id"):
            named.setdefault(name, element)
    return named


def _too_many() -> ArtError:
    return ArtError(f"It is past the limit of {limits.SVG_ELEMENTS:,} shapes, or nests too deep.", "Save it as PNG.")


def _keep_svg(element: Element, depth: int) -> None:
    """Drop metadata, and all that an editor wrote for its own use."""
    if depth > _MOST_DEPTH:
        raise _too_many()
    element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
    if _XLINK_HREF in element.attrib:
        element.attrib.setdefault("href", element.attrib[_XLINK_HREF])
    element.attrib = {key: value for key, value in element.items() if not key.startswith("{") or key.startswith(_XML)}
    kept: list[Element] = []
    texts = [[element.text or ""]]  # before the first that is kept, and after each
    for child in element:
        tag = child.tag.removeprefix(f"{{{_SVG}}}")
        if not tag.startswith("{") and tag not in _UNSEEN:
            _keep_svg(child, depth + 1)
            kept.append(child)
            texts.append([])
        texts[-1].append(child.tail or "")
    element.text = "".join(texts[0]) or None
    for child, tail in zip(kept, texts[1:], strict=True):
        child.tail = "".join(tail) or None
    element[:] = kept


def _check_filters(root: Element) -> None:
    filters = [element for element in root.iter() if element.tag.startswith("fe")]
    octaves = (re.fullmatch(r"\s*([0-9]{1,2})\s*", element.get("numOctaves", "1")) for element in filters)
    if len(filters) > _MOST_FILTERS or not all(found and int(found[1]) <= _MOST_OCTAVES for found in octaves):
        message = f"It is past the limit of {_MOST_FILTERS} filter steps, or {_MOST_OCTAVES} octaves."
        raise ArtError(message, "Save it as PNG.")


def _check_references(root: Element) -> None:
    """Count the shapes as they are drawn, with each `use` written out."""
    named = by_id(root)
    waiting, drawn = [(root, 0)], 0
    while waiting:
        element, depth = waiting.pop()
        drawn += 1
        if drawn > limits.SVG_ELEMENTS or depth > _MOST_DEPTH:
            raise _too_many()
        waiting += [(child, depth + 1) for child in element]
        target = element.get("href")
        if target is None or element.tag == "a":
            continue
        if not target.startswith("#") or element.tag in ("image", "feImage"):
            _check_embedded(target)
        elif target[1:] in named:
            waiting.append((named[target[1:]], depth + 1))


def _check_embedded(target: str) -> None:
    # Qk starts a BMP, which the renderer would leave blank.
    embedded = re.match(r"data:image/(?:png|jpe?g|webp|gif);base64,(?!Qk)", target)
    if not embedded:
        raise ArtError("It links to a file or address outside itself.", "Embed the picture, or save it as PNG.")
    try:
        data = b64decode(target[embedded.end() :] + "==")
    except ValueError:
        raise ArtError("A picture inside it is damaged.", "Save it again.") from None
    read_raster(data, "")
