"""Puts what the user says that a list's codes stand for in their place."""

import re
from collections.abc import Iterable, Mapping
from functools import partial

from card_data.model.lists import Column
from card_data.reading.lists.choices import find_column
from card_data.reading.lists.sources.nesting import Nested
from card_data.reading.lists.sources.sheet import Budget
from card_data.reading.lists.vocabulary import spaced


class Legend:
    """`used` collects the codes found. `1 in Suit` is a whole cell or an inner key, and any other a part."""

    def __init__(self, meanings: Mapping[str, str], columns: Iterable[Column], budget: Budget, used: set[str]) -> None:
        self._meanings, self._budget, self._used = meanings, budget, used
        self._cells: dict[tuple[int, str], str] = {}
        columns = list(columns)
        for code in meanings:
            cell, joint, name = code.partition(" in ")
            if joint and (column := find_column(name, columns)):
                self._cells[column.position, cell] = code
        parts = sorted((code for code in meanings if code.strip()), key=len, reverse=True)
        self._code = re.compile("|".join(map(_pattern, parts)) or "(?!)")

    def read(self, cell: str, column: Column) -> str:
        if isinstance(cell, Nested):
            cell = cell.labelled(partial(self._label, column))
        elif code := self._cells.get((column.position, cell)):
            self._used.add(code)
            return self._meanings[code]
        if not self._code.search(cell):
            return cell
        pieces, at = [""], 0
        for match in self._code.finditer(cell):
            self._used.add(match[0])
            self._budget.spend_characters(len(meaning := self._meanings[match[0]]))
            if meaning != match[0]:
                pieces += filter(None, (cell[at : match.start()], meaning))
                at = match.end()
        return _joined([*pieces, cell[at:]])

    def _label(self, column: Column, key: str) -> str:
        if code := self._cells.get((column.position, key)):
            self._used.add(code)
            return self._meanings[code]
        return spaced(key)


def _pattern(code: str) -> str:
    """$G is no part of $Gold, but /r may start /rFire."""
    before = r"(?<![A-Za-z0-9])" if code[0].isdecimal() else "(?<![A-Za-z])" if code[0].isalpha() else ""
    last = code[-1]
    after = "(?![0-9])" if last.isdecimal() else "(?![a-z])" if last.islower() else "(?![A-Za-z])" * last.isupper()
    return before + re.escape(code) + after


def _joined(pieces: list[str]) -> str:
    """2$G is 2 gold, and a code that stands for nothing leaves one space."""
    text = [""]
    for piece in filter(None, pieces):
        last = text[-1][-1:]
        is_touching = all(each.isascii() and each.isalnum() for each in (last, piece[0]))
        text.append(f" {piece}" if is_touching else piece.removeprefix(" ") or piece if last == " " else piece)
    return "".join(text).strip()
