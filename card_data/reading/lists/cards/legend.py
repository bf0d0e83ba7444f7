"""Puts what the user says that a list's codes stand for in their place."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from card_data.model.lists import Column
from card_data.reading.lists.choices import find_column
from card_data.reading.lists.sources.nesting import Nested
from card_data.reading.lists.sources.sheet import Budget
from card_data.reading.lists.vocabulary import spaced

OWN_MARKERS = "icon:|color:|/color|boxes:|if "  # how a card's own start, which hold no code
_MARKER = rf"\{{(?:{OWN_MARKERS})[^{{}}]{{0,80}}\}}"


def cell_codes(codes: Iterable[str], columns: Sequence[Column]) -> Iterator[tuple[str, str, Column]]:
    """Those such as `1 in Suit`, each with its `1` and its column."""
    for code in codes:
        cell, joint, name = code.partition(" in ")
        if joint and (column := find_column(name, columns)):
            yield code, cell, column


class Legend:
    """`used` collects the codes found. `1 in Suit` is a whole cell or an inner key, and any other a part."""

    def __init__(self, meanings: Mapping[str, str], columns: Iterable[Column], budget: Budget, used: set[str]) -> None:
        self._meanings, self._budget, self._used = meanings, budget, used
        self._cells = {(column.position, cell): code for code, cell, column in cell_codes(meanings, list(columns))}
        parts = sorted(filter(str.strip, meanings), key=len, reverse=True)
        self._code = re.compile("|".join([*map(re.escape, parts), _MARKER]))

    def read(self, cell: str, column: Column) -> str:
        if isinstance(cell, Nested):
            cell = self.labelled(cell, column)
        elif code := self._cells.get((column.position, cell)):
            self._used.add(code)
            return self._meanings[code]
        pieces, at = list[str](), 0
        for match in self._code.finditer(cell):
            if match[0] in self._meanings and _stands_alone(match):
                self._used.add(match[0])
                self._budget.spend_characters(len(meaning := self._meanings[match[0]]))
                if meaning != match[0]:
                    pieces += (cell[at : match.start()], meaning)
                    at = match.end()
        return _joined([*pieces, cell[at:]]) if pieces else cell

    def labelled(self, cell: Nested, column: Column) -> str:
        return cell.labelled(partial(self._label, column))

    def _label(self, column: Column, key: str) -> str:
        if code := self._cells.get((column.position, key)):
            self._used.add(code)
            return self._meanings[code]
        return spaced(key)


def _is_letter(sign: str) -> bool:
    """Of a script that has capitals, and so spaces between its words."""
    return sign.islower() or sign.isupper()


def _stands_alone(match: re.Match[str]) -> bool:
    """$G is no part of $Gold, nor 1 of 12. But G may follow a number, and /r may start /rFire."""
    first, last = match[0][0], match[0][-1]
    before, after = match.string[max(0, match.start() - 1) : match.start()], match.string[match.end() : match.end() + 1]
    if (before.isdecimal() and first.isdecimal()) or (last.isdecimal() and after.isdecimal()):
        return False
    if _is_letter(before) and (_is_letter(first) or first.isdecimal()):
        return False
    return not ((_is_letter(last) and after.islower()) or (last.isupper() and after.isupper()))


def _joined(pieces: list[str]) -> str:
    """2$G is 2 gold, and a code that stands for nothing leaves one space."""
    text = [""]
    for piece in filter(None, pieces):
        last = text[-1][-1:]
        is_touching = all(each.isdecimal() or _is_letter(each) for each in (last, piece[0]))
        text.append(f" {piece}" if is_touching else piece.removeprefix(" ") or piece if last == " " else piece)
    return "".join(text).strip()
