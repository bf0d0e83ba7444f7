"""Finds a table's header by its shape: a header's cells are unlike those below them, and may be known words."""

import re
from typing import NamedTuple

from card_data.reading.lists.contents import (
    Contents,
    contents_of,
    is_address,
    is_number,
    is_picture,
    is_sentence,
    length,
)
from card_data.reading.lists.sources.sheet import Date, Row
from card_data.reading.lists.vocabulary import is_set_aside, matched, vocabulary
from card_data.wording.markup import BOLD

_DETAIL = re.compile(r"#|//|[^:]{1,30}: ")  # a line such as "Exported: today"
_SEARCHED_ROWS = 30
BELOW = 40  # rows that a header is compared with
_LONGEST_TITLE = 3  # rows, where they are as wide as the table and touch it


class Evidence(NamedTuple):
    """For one row. A `score` of 1 or more speaks for a header. `known` is the share of its cells that are known."""

    score: float
    width: int
    known: float
    keys: frozenset[str]
    has_name: bool  # the very word, or a column that the user named

    @property
    def is_strong(self) -> bool:
        return len(self.keys) > 1 and self.known >= 0.6 and self.score >= 3


def width(row: Row) -> int:
    return sum(map(bool, row.cells))


def could_be_header(cell: str) -> bool:
    if is_number(cell) or is_picture(cell) or is_address(cell) or isinstance(cell, Date) or length(cell) > 60:
        return False
    return not (is_sentence(cell) and len(cell.split()) > 2)


def renames_columns(row: Row, header: list[str]) -> bool:
    """Two of its cells are the header's own, and where the header has a word for the name, it has one too."""
    pairs = list(zip(row.cells, header, strict=False))
    same = sum(cell == heading != "" for cell, heading in pairs)
    return same > 1 and any({vocabulary().meaning(word) for word in pair} == {"name"} for pair in pairs)


def weigh(row: Row, below: list[Row], asked: frozenset[str]) -> Evidence:
    """`asked` holds the headers that the user named, as they match."""
    words = vocabulary()
    below = [other for other in below if other.cells != row.cells and not renames_columns(other, row.cells)]
    score, known, keys, has_name = 0.0, 0, set(), False
    for column, cell in enumerate(row.cells):
        if not cell:
            continue
        contents = contents_of(below, column)
        if matched(cell) in asked or matched(cell) == "name":
            worth, has_name = 2.0, True
        else:
            worth = _as_word(cell, contents)
        if worth:
            known += 1
            keys.add(words.meaning(cell) or matched(cell))
        score += worth + _by_shape(cell, contents, is_known=bool(worth))
    if _is_bold(row) and below and not any(map(_is_bold, below[:3])):
        score += 1.5
    if row.cells[0].endswith(":") and not row.cells[-1].endswith(":"):
        score = 0  # such as "Name:" and the author's
    return Evidence(score, width(row), known / width(row), frozenset(keys), has_name)


def _is_bold(row: Row) -> bool:
    return all((row.styles or {}).get(column, 0) & BOLD for column, cell in enumerate(row.cells) if cell)


def _as_word(cell: str, contents: Contents) -> float:
    """Cards hold words such as Item and Attack too. Then their like stand below them."""
    words = vocabulary()
    if is_set_aside(cell) and not is_sentence(cell) and not cell.startswith(("___", "_ ")):  # that is a gap to fill in
        return 1
    if not could_be_header(cell) or not words.is_header(cell) or cell in contents.values:
        return 0
    if meaning := words.meaning(cell):
        is_own_word = matched(cell) == matched(meaning)
        return 0 if not is_own_word and contents.share(lambda value: words.meaning(value) == meaning) >= 0.5 else 2
    return 0 if contents.share(lambda value: words.is_header(value) and not words.meaning(value)) >= 0.5 else 1


def _by_shape(cell: str, contents: Contents, is_known: bool) -> float:
    if not could_be_header(cell):
        return -2
    if not contents.values:
        return 0
    if cell in contents.values:  # a column of marks may repeat its header, as Bard does
        return 0 if contents.filled < 1 and contents.kinds == [cell] else -1.5
    if not contents.are_words:
        return 0 if contents.share(lambda value: value.upper() == cell.upper()) else 1.5
    if is_sentence(cell) and contents.share(is_sentence) and not is_known:
        return -1
    is_alone_in_length = not contents.share(lambda value: length(value) <= 1.5 * length(cell))
    if is_alone_in_length and (contents.are_sentences or contents.usual_length > max(25, 3 * length(cell))):
        return 1
    if len(contents.values) > 5 and contents.distinct <= 0.4:
        return 0.5  # the only one of its kind in a column of few kinds
    return 0.5 if cell[0].islower() and contents.share(lambda value: value[:1].isupper()) > 0.9 else 0


def find_header(rows: list[Row], asked: frozenset[str]) -> int | None:
    """The index of the first table's header, if it has one."""
    widths = sorted(map(width, rows[:100]))
    is_one_column = widths[len(widths) // 2] == 1 if widths else True
    best: tuple[int, Evidence] | None = None
    widest_above = 0
    for index, row in enumerate(rows[:_SEARCHED_ROWS]):
        if best and (best[1].is_strong or best[1].has_name) and index > best[0] + _LONGEST_TITLE:
            break
        found = weigh(row, rows[index + 1 : index + 1 + BELOW], asked)
        is_title = found.width == 1 and not is_one_column and not found.has_name
        is_candidate = found.score >= 1 and not is_title and (found.width > 1 or found.keys or _is_bold(row))
        if is_candidate and _are_cards(rows[:index], found.width):
            break
        if is_candidate and best is None and _starts_table(index, row, found, widest_above):
            best = index, found
        if is_candidate and best and best[0] < index and _outdoes(found, best[1], index - best[0], row):
            best = index, found
        if not (found.width == 1 and _DETAIL.match(row.cells[0])):
            widest_above = max(widest_above, found.width)
    return best[0] if best else None


def _are_cards(above: list[Row], columns: int) -> bool:
    """Many rows as wide as the table are no title, though a few labelled lines may be as wide as a narrow one."""
    wide = [row for row in above if width(row) >= max(2, columns - 1) and not row.cells[0].endswith(":")]
    return len(wide) > (_LONGEST_TITLE if columns > 3 else 2 * _LONGEST_TITLE)


def _starts_table(index: int, row: Row, found: Evidence, widest_above: int) -> bool:
    """Whether the rows above this one can be a title, and are not cards."""
    if found.width > widest_above:
        return index <= _LONGEST_TITLE or found.score >= 2
    if found.is_strong:
        return row.after_gap or index <= _LONGEST_TITLE or len(found.keys) > 2
    return row.after_gap and index <= _LONGEST_TITLE and found.score >= 2 and found.known > 0.5


def _outdoes(found: Evidence, earlier: Evidence, distance: int, row: Row) -> bool:
    """Whether the earlier row, which could be a header, is a title above this one."""
    if found.score <= earlier.score and not (found.has_name and found.is_strong and not earlier.has_name):
        return False
    if earlier.is_strong or (earlier.has_name and earlier.width > 1):
        return distance == 1 and found.is_strong and found.width > earlier.width
    if found.is_strong and (row.after_gap or distance <= _LONGEST_TITLE):
        return distance <= _LONGEST_TITLE or not earlier.keys or found.width > earlier.width
    return found.width > earlier.width and distance <= _LONGEST_TITLE
