"""What a column holds, judged by its values: numbers, names, sentences, pictures."""

import re
import unicodedata
from collections.abc import Callable
from functools import cached_property
from statistics import median

from card_data.common.files import PICTURE_ENDINGS
from card_data.reading.lists.sources.sheet import Number, Picture, Row, Unreadable
from card_data.reading.lists.vocabulary import vocabulary
from card_data.wording.markup import STRIKE, plain, runs, unstyled

_SAMPLE = 500
_USUAL_STAT, _LONGEST_STAT, _LONGEST_WORD = 48, 80, 18
_NUMBER = re.compile(r"[-+−$€£]? ?[0-9][0-9.,/ ]*[%€]?")
_FIGURES = re.compile("[-+0-9,;/ ]+")
_COUNT = re.compile(r"[0-9]{1,9}([.,][0-9]{1,9})?([eE][-+]?[0-9]{1,2})?")
_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
_QUOTED = re.compile(r"'\w+'|:\w{3,}")
_WIDE = re.compile("[\u2e80-\ud7ff\uff00-\uffef]")
_FILE = re.compile(r"\[sound:.*\]|\w+://\S+|.*\.(mp3|ogg|wav|m4a|mp4|eps|psd|tga|pdf|json|html|tscn|tres)", re.I)
# A file's name, a program's key or a serial number: fire_bolt, BT1-004, 3f9a….
_IDENTIFIER = re.compile(r"[\w.-]*[0-9_][\w.-]*|[\w./\\-]+\.[a-z0-9]{3,4}|[a-z]+(-[a-z]+)+", re.ASCII)


def is_number(value: str) -> bool:
    return isinstance(value, Number) or bool(_NUMBER.fullmatch(value))


def is_address(value: str) -> bool:
    return bool(_ADDRESS.fullmatch(value))


def is_picture(value: str) -> bool:
    """A picture in the workbook, or the name or address of one."""
    name = re.split(r"[?#]", value)[0] if is_address(value) else value
    return isinstance(value, Picture) or name.lower().endswith(PICTURE_ENDINGS) or is_unread_picture(value)


def is_unread_picture(value: str) -> bool:
    """The name of a picture of a kind that cannot be printed."""
    return value.lower().endswith((".eps", ".psd", ".tga", ".tif", ".tiff")) and not is_address(value)


def is_tick(value: str) -> bool:
    return value.upper() in vocabulary().ticks


def is_sentence(value: str) -> bool:
    return value.rstrip("\"”'»)").endswith((".", "!", "?", "。", "！", "？", "…"))


def length(value: str) -> int:
    """The room that a text takes, in Latin letters."""
    return len(value) if value.isascii() else len(value) + len(_WIDE.findall(value))


def longest_word(value: str) -> int:
    return max(map(len, _WIDE.sub(" ", value).split()), default=0)


def fits_stat(value: str) -> bool:
    if len(value) <= _LONGEST_WORD:
        return "\n" not in value
    return length(value) <= _LONGEST_STAT and "\n" not in value and longest_word(value) <= _LONGEST_WORD


def standing(value: str) -> str:
    """A value without the parts that were struck out, and without emphasis."""
    if value.isascii():
        return value
    return "".join(text for text, style in runs(value) if not style & STRIKE).strip()


def written_count(value: str) -> str:
    """A number of copies, without the × that it may come with."""
    written = value.exact if isinstance(value, Number) else standing(value)
    return unicodedata.normalize("NFKC", written).strip("xX× ")


def as_count(value: str) -> float | None:
    written = written_count(value)
    return float(written.replace(",", ".")) if _COUNT.fullmatch(written) else None


class Contents:
    """One column's cells. A long column is judged by an even sample of them."""

    def __init__(self, cells: list[str]) -> None:
        self.has_errors = Unreadable in set(map(type, cells))
        self.values = list(filter(None, cells))
        if self.has_errors:
            self.values = [cell for cell in self.values if not isinstance(cell, Unreadable)]
        self.filled = len(self.values) / max(1, len(cells))
        sample = self.values[:: len(self.values) // _SAMPLE + 1]
        self._sample = [value if value.isascii() or type(value) is not str else unstyled(value) for value in sample]

    def share(self, test: Callable[[str], object]) -> float:
        return sum(map(bool, map(test, self._sample))) / max(1, len(self._sample))

    @cached_property
    def kinds(self) -> list[str]:
        """Its different values, in their order."""
        return list(dict.fromkeys(self.values))

    @property
    def distinct(self) -> float:
        return len(self.kinds) / max(1, len(self.values))

    @cached_property
    def usual_length(self) -> float:
        return median(map(length, self._sample)) if self._sample else 0

    @cached_property
    def longest(self) -> int:
        return length(max(self.values, key=len, default=""))

    @cached_property
    def bulk(self) -> float:
        """The length of its text on an average card."""
        return self.filled * sum(map(length, self._sample)) / max(1, len(self._sample))

    @cached_property
    def are_numbers(self) -> bool:
        return self.share(is_number) >= 0.8

    def are_counts(self, most: int) -> bool:
        """Whether all are whole numbers, no more than that, and not all 0."""
        counts = list(map(as_count, self.kinds))
        return any(counts) and all(n is not None and n.is_integer() and n <= most for n in counts)

    @cached_property
    def are_pictures(self) -> bool:
        return self.share(is_picture) > 0.5

    @cached_property
    def are_addresses(self) -> bool:
        return self.share(is_address) > 0.5

    @cached_property
    def are_files(self) -> bool:
        return self.share(_FILE.fullmatch) > 0.5

    @cached_property
    def has_stars(self) -> bool:
        """Whether they are signs of its own, since no fewer of its cells have a lone one than have pairs."""
        lone = ["*" in plain(value) for value in self._sample if "*" in value]
        return 2 * sum(lone) >= len(lone) > 0

    @cached_property
    def are_quoted(self) -> bool:
        """Whether each is a program's `'Ace'` or `:ace`."""
        return len(self.values) > 2 and all(map(_QUOTED.fullmatch, self.values))

    @cached_property
    def are_ticks(self) -> bool:
        return self.share(is_tick) == 1

    @cached_property
    def are_identifiers(self) -> bool:
        return self.share(_IDENTIFIER.fullmatch) >= 0.7

    @cached_property
    def are_sentences(self) -> bool:
        return self.share(is_sentence) >= 0.6

    @cached_property
    def are_words(self) -> bool:
        if not self.values or self.are_numbers or self.are_ticks or self.share(_FIGURES.fullmatch) == 1:
            return False
        return not (self.are_pictures or self.are_addresses or self.are_files)

    @cached_property
    def are_stats(self) -> bool:
        return self.share(lambda value: length(value) <= _USUAL_STAT and fits_stat(value)) >= 0.75

    @cached_property
    def are_kinds(self) -> bool:
        """A few short values that each come several times."""
        return self.are_words and self.distinct <= 0.5 and self.usual_length <= 30


def contents_of(rows: list[Row], column: int) -> Contents:
    return Contents([row.cell(column) for row in rows])
