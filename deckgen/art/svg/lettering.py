"""Gives the text inside an SVG the fonts that a card's text would get."""

import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from card_data.common import limits
from card_data.common.errors import excerpt
from deckgen.art.errors import ArtError
from deckgen.art.svg.document import markup_of
from deckgen.drawing.faults import Fault
from deckgen.drawing.pictures import Raster
from deckgen.text.missing import describe_missing
from deckgen.text.scripts import properties
from deckgen.text.svg_fonts import LentFont, lend_fonts
from deckgen.text.typesetter import Typesetter

_OUTLINES = "Turn the SVG's text into outlines."
_BOLD = re.compile("bold|bolder|[6-9][0-9][0-9]|1000")
_SPANS = ("text", "tspan", "textPath", "a")
_MOST_STYLES = 50
_FAMILY_NAMES = (1, 4, 6, 16)


class _Style(NamedTuple):
    families: tuple[str, ...] = ()
    bold: bool = False
    italic: bool = False


def with_fonts(raster: Raster, setter: Typesetter) -> Raster:
    """The picture with a font chosen for each of its characters. Raises `ArtError` if some would print wrongly.

    resvg's own search for a font drops text without a word, so it is left nothing to search for.
    """
    if not raster.scalable or b"<text" not in raster.data:
        return raster
    root = ElementTree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", raster.data, count=1))
    holders = list(_holders(root, _Style(), False))
    texts: dict[_Style, list[str]] = defaultdict(list)
    for element, style in holders:
        texts[style] += _own_texts(element)
    if len(texts) > _MOST_STYLES or sum(len(text) for each in texts.values() for text in each) > limits.TEXT_CHARS:
        message = f"Its text is past the limit of {limits.TEXT_CHARS:,} characters, or {_MOST_STYLES} fonts."
        raise ArtError(message, _OUTLINES)
    loans = {style: lend_fonts(setter, " " + " ".join(each), *style) for style, each in texts.items()}
    if missing := list(dict.fromkeys(character for loan in loans.values() for character in loan.missing)):
        raise ArtError(*describe_missing(missing))
    # Two cuts of one typeface have the same family, so each is given a name of its own.
    lent = dict.fromkeys(font for loan in loans.values() for _, font in loan.runs)
    names = {font: f"lent{number}" for number, font in enumerate(lent)}
    families = {
        style: {cluster: names[font] for words, font in loan.runs for cluster in properties.clusters(words)}
        for style, loan in loans.items()
    }
    for element, style in holders:
        _set_in(element, families[style], names[loans[style].runs[0][1]])
    for line in root.iter("text"):
        _check_scripts(line, set(names.values()))
    characters = {character for loan in loans.values() for words, _ in loan.runs for character in words}
    unknown = dict.fromkeys(loan.unknown[0] for loan in loans.values() if loan.unknown)
    return replace(
        raster,
        data=markup_of(root),
        fonts=tuple(_prepared(font, name, characters) for font, name in names.items()),
        faults=tuple(_replaced(raster.label, family) for family in unknown),
    )


def _replaced(label: str, family: str) -> Fault:
    message = f'"{label}" has text in "{excerpt(family)}", which was not found, so the deck\'s font is used.'
    fix = "Put that font's file in the deck's folder, or turn the SVG's text into outlines."
    return Fault("svg-font", message, fix, warning=True)


def _own_texts(element: Element) -> list[str]:
    return [text for text in (element.text, *(child.tail for child in element)) if text]


def _holders(element: Element, style: _Style, in_text: bool) -> Iterator[tuple[Element, _Style]]:
    """Each element that has words of its own."""
    if element.get("display") == "none":
        return
    if written := element.get("font-family"):
        style = style._replace(families=tuple(filter(None, (name.strip(" '\"") for name in written.split(",")))))
    if written := element.get("font-weight"):
        style = style._replace(bold=bool(_BOLD.fullmatch(written)))
    if written := element.get("font-style"):
        style = style._replace(italic=written.startswith(("italic", "oblique")))
    in_text = in_text or element.tag == "text"
    if in_text and element.tag in _SPANS and _own_texts(element):
        yield element, style
    for child in element:
        yield from _holders(child, style, in_text)


def _set_in(element: Element, families: dict[str, str], plain: str) -> None:
    """Wrap each run of the element's own words in a span that names its font."""
    clusters = properties.clusters(unicodedata.normalize("NFC", "".join(_own_texts(element))))
    # An emoji font's space is as wide as an emoji.
    letters = (cluster for cluster in clusters if not cluster.isspace() and not properties.is_emoji(cluster))
    usual = families.get(next(letters, ""), plain)

    def font_of(cluster: str) -> str:
        return usual if cluster.isspace() else families.get(cluster, usual)

    def spans(text: str | None) -> Iterator[Element]:
        for name, run in groupby(properties.clusters(unicodedata.normalize("NFC", text or "")), font_of):
            span = Element("tspan", {"font-family": name})
            span.text = "".join(run)
            yield span

    children = list(spans(element.text))
    for child in element:
        children += [child, *spans(child.tail)]
        child.tail = None
    element.text, element[:] = None, children


def _check_scripts(line: Element, lent: set[str]) -> None:
    """resvg loses marks and joins in Arabic and the Indian scripts when they share a line with another font."""
    spans = [span for span in line.iter("tspan") if span.get("font-family") in lent and (span.text or "").strip()]
    words = " ".join(span.text or "" for span in spans)
    if len({span.get("font-family") for span in spans}) > 1 and any(map(properties.is_tall, words)):
        raise ArtError(f'Its text "{excerpt(words)}" needs several fonts, and would be garbled.', _OUTLINES)


def _prepared(font: LentFont, name: str, characters: set[str]) -> bytes:
    """The font under a name of its own, with a blank for each of the characters that it lacks.

    resvg shapes a whole line in each span's font, and puts another font in its place if any character is missing.
    """
    from fontTools.ttLib import TTFont, newTable
    from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

    opened, file = TTFont(io.BytesIO(font.data), recalcBBoxes=False, recalcTimestamp=False), io.BytesIO()
    own = opened.getBestCmap() or {}
    blank = own.get(ord(" "), opened.getGlyphOrder()[-1])
    unicode = CmapSubtable.newSubtable(12)
    unicode.platformID, unicode.platEncID, unicode.language = 3, 10, 0
    unicode.cmap = dict.fromkeys(map(ord, characters), blank) | own
    opened["cmap"].tables = [unicode]
    opened["name"] = newTable("name")
    for kind in _FAMILY_NAMES:
        opened["name"].setName(name, kind, 3, 1, 0x409)
    opened.save(file)
    return file.getvalue()
