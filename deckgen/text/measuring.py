"""Finds a font for every character of a text, and measures it."""

import re
import unicodedata
from itertools import accumulate
from typing import NamedTuple

from card_data.common.errors import Mistake
from card_data.wording import markup
from deckgen.drawing.faults import Fault, fault_of
from deckgen.text.fonts import UNSUPPORTED, Cut
from deckgen.text.typesetter import Icon, Typesetter

ICON_WIDTH = 1.05
_ICON = "\ufffc"
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")
_SPACES = re.compile("[\t\u2000-\u200a\u2028\u2029]")
_STAND_INS = {"\u2010": "-", "\u2011": "-", "\u202f": "\xa0", "\u3000": " "}
# Symbols that the built-in font lacks, and the icon that stands in for each.
_DRAWN = {"♠": "spade", "♥": "heart", "❤": "heart", "♦": "diamond", "♣": "club", "★": "star", "⚔": "sword"}
_DRAWN |= {"✓": "check", "✔": "check", "✗": "cross", "✘": "cross", "⚡": "bolt", "☠": "skull"}


class Style(NamedTuple):
    fonts: tuple[str, ...] = ()
    weight: str = "regular"
    italic: bool = False
    caps: bool = False
    align: str = "left"
    line_height: float = 1.2


class Measured(NamedTuple):
    """A typed line. `edges` is where each character starts, in ems; `parts` where each font or icon ends."""

    text: str
    edges: list[float]
    parts: list[tuple[int, Cut | Icon]]
    bullet: "Measured | None" = None
    gap: bool = False


def measure(setter: Typesetter, text: str, style: Style, faults: list[Fault]) -> list[Measured]:
    """Each line of some markup. A character that no font has is a fault, and is drawn as a question mark."""
    if markup.is_plain(text) and not style.caps:
        first = setter.cuts(style.fonts, style.weight, style.italic)[0]
        try:
            return [Measured(text, [0.0, *accumulate(map(first.font.widths.__getitem__, text))], [(len(text), first)])]
        except KeyError:
            pass  # another font must help
    lines = []
    for spans, bullet, gap in markup.parse(text):
        mark = _line(setter, faults, [(bullet, markup.BOLD)], style, None, False) if bullet else None
        lines.append(_line(setter, faults, spans, style, mark, gap))
    return lines


def _line(
    setter: Typesetter, faults: list[Fault], spans: list[markup.Span], style: Style, bullet: Measured | None, gap: bool
) -> Measured:
    text = ""
    widths: list[float] = []
    parts: list[tuple[int, Cut | Icon]] = []
    for words, marks in spans:
        if marks & markup.ICON:
            text += _icon(setter, faults, words, len(text), widths, parts)
            continue
        weight = "bold" if marks & markup.BOLD and style.weight != "black" else style.weight
        cuts = setter.cuts(style.fonts, weight, style.italic != bool(marks & markup.ITALIC))
        if style.caps:
            words = words.upper()
        try:
            found = list(map(cuts[0].font.widths.__getitem__, words))
        except KeyError:
            text += _fall_back(setter, faults, words, cuts, len(text), widths, parts)
        else:
            text += words
            widths = widths + found if widths else found
            parts.append((len(text), cuts[0]))
    return Measured(text, list(accumulate(widths, initial=0.0)), parts, bullet, gap)


def _icon(
    setter: Typesetter,
    faults: list[Fault],
    name: str,
    start: int,
    widths: list[float],
    parts: list[tuple[int, Cut | Icon]],
) -> str:
    try:
        parts.append((start + 1, setter.icon(name)))
    except Mistake as error:
        faults.append(fault_of(error))
        return ""
    widths.append(ICON_WIDTH)
    return _ICON


def _fall_back(
    setter: Typesetter,
    faults: list[Fault],
    words: str,
    cuts: tuple[Cut, ...],
    start: int,
    widths: list[float],
    parts: list[tuple[int, Cut | Icon]],
) -> str:
    kept: list[str] = []
    missing: list[str] = []
    for typed in unicodedata.normalize("NFC", _SPACES.sub(" ", _INVISIBLE.sub("", words))):
        # A space stays in the font of the word before it, so that text copied from the PDF keeps it.
        last = parts[-1][1] if typed == " " and kept else None
        tried = (last, *cuts) if isinstance(last, Cut) else cuts
        for character in (typed, _STAND_INS.get(typed)):
            if cut := next((cut for cut in tried if character in cut.font.widths), None):
                break
        if not (cut and character):
            if typed in _DRAWN:
                kept += _icon(setter, faults, _DRAWN[typed], start + len(kept), widths, parts)
                continue
            missing.append(typed)
            cut, character = cuts[-1], "?"
        kept.append(character)
        widths.append(cut.font.widths[character])
        if parts and parts[-1][1] is cut:
            parts.pop()
        parts.append((start + len(kept), cut))
    if missing:
        _report(faults, list(dict.fromkeys(missing)))
    return "".join(kept)


def _report(faults: list[Fault], missing: list[str]) -> None:
    if unsupported := next(filter(UNSUPPORTED.match, missing), None):
        script = unicodedata.name(unsupported, "this").split()[0].title()
        message = f"{script} text cannot be printed properly: its letters must be joined or reordered."
        faults.append(Fault("unsupported-script", message, "Put that text in a picture, and use it as art."))
        return
    named = ", ".join(f"{c if c.isprintable() else ''} (U+{ord(c):04X})".strip() for c in missing[:8])
    fix = 'Remove it, or name a font that has it: font = "MyFont.ttf" under a TOML deck\'s [deck].'
    if missing[0] < " ":
        fix = "A backslash in double quotes makes such characters: use 'single quotes' round the text."
    faults.append(
        Fault("missing-glyph", f"No font has {named}{', and more' * (len(missing) > 8)}.", fix, subjects=tuple(missing))
    )
