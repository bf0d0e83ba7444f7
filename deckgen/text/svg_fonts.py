"""Lends the deck's fonts to a renderer that sets its own text, as the one for SVG does."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from deckgen.text.fonts.font import Font
from deckgen.text.scripts import properties
from deckgen.text.typesetter import Typesetter

_GENERIC = {"serif", "sans-serif", "sans", "monospace", "cursive", "fantasy", "system-ui"}


class LentFont(NamedTuple):
    """A small, static font file with only the characters that were asked for, and the family that it says it is."""

    family: str
    data: bytes


class Loan(NamedTuple):
    """`runs` cut the text wherever its font changes.

    No font has the `missing` characters, and none of the `unknown` families was found.
    """

    runs: tuple[tuple[str, LentFont], ...]
    missing: tuple[str, ...]
    unknown: tuple[str, ...]


def lend_fonts(
    setter: Typesetter, text: str, families: Sequence[str] = (), bold: bool = False, italic: bool = False
) -> Loan:
    """The fonts that serve plain text: the first of `families` that exists, then the deck's, then the fallbacks."""
    named = [family for family in families if family.lower() not in _GENERIC]
    found = next(((family,) for family in named if setter.has_family(family)), ())
    chain = setter.chain(found, "bold" if bold else "regular", italic, setter.language, False, 0.0)
    runs: list[tuple[str, Font]] = []
    missing = []
    for cluster in properties.clusters(unicodedata.normalize("NFC", text)):
        is_blank = all(c.isspace() or properties.is_control(c) or properties.is_selector(c) for c in cluster)
        choice = None if is_blank else chain.own_for(cluster) or chain.fallback_for(cluster)
        if not choice and not is_blank:
            missing.append(cluster[0])
        font = choice.font if choice else runs[-1][1] if runs else chain.plain_font
        if runs and runs[-1][1] is font:
            cluster = runs.pop()[0] + cluster
        runs.append((cluster, font))
    served = defaultdict[Font, str](str)
    for words, font in runs:
        served[font] += words
    files = {font: LentFont(*font.as_file(characters)) for font, characters in served.items()}
    lent = tuple((words, files[font]) for words, font in runs)
    return Loan(lent, tuple(dict.fromkeys(missing)), () if found else tuple(named))
