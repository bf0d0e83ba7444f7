"""A translator's lines, looked up by the phrases that a kit prints."""

import re
from pathlib import Path

from card_data.common.errors import Mistake, Problem, excerpt
from deckgen.translations.phrases import check_numbers, check_translation, key_of
from deckgen.translations.worksheet import Row, Worksheet

_ONLY = re.compile(r"(?is)only\b:?\s*(.+)")
_LOST = re.compile(r"(?<![\w?!])\?\?|[A-Za-z]\?[a-z]|\ufffd")  # what a code page leaves of letters that it lacks
_STAND_INS = str.maketrans({"−": "-", "‐": "-"})


def only_at(row: Row) -> str:
    """The one place that a row is for, or nothing if it is for wherever its source is printed."""
    found = _ONLY.fullmatch(row.where)
    return key_of(found[1]).casefold() if found else ""


class Glossary:
    """`asked` collects each phrase with the places that print it, and `problems` the faults of the rows in use."""

    def __init__(self, sheet: Worksheet, path: Path) -> None:
        self._path, self._code_page = str(path), sheet.code_page
        self._rows: dict[tuple[str, str], list[Row]] = {}
        for row in sheet.rows:
            self._rows.setdefault((key_of(row.source), only_at(row)), []).append(row)
        self._has_exceptions = any(place for _, place in self._rows)
        self._checked: dict[tuple[str, str], str | None] = {}
        self.asked: dict[str, dict[str, None]] = {}
        self.untranslated: dict[str, None] = {}
        self.problems: list[Problem] = []

    def rows_for(self, phrase: str, place: str = "") -> list[Row]:
        """The rows with this source, those that have a translation first."""
        keys = [key_of(phrase)]
        if self._code_page:  # saving lost the characters that the code page lacks
            for spelling in (phrase, phrase.translate(_STAND_INS)):
                keys.append(key_of(spelling.encode(self._code_page, "replace").decode(self._code_page)))
        rows = next((self._rows[key, place] for key in keys if (key, place) in self._rows), [])
        return sorted(rows, key=lambda row: not row.translation)

    def say(self, phrase: str, where: str) -> str | None:
        """The translation, or None if there is none that can be printed."""
        self.asked.setdefault(phrase, {})[where] = None
        place = key_of(where).casefold() if self._has_exceptions else ""
        if place and not any(row.translation for row in self.rows_for(phrase, place)):
            place = ""
        if (phrase, place) not in self._checked:
            self._checked[phrase, place] = self._translation(phrase, self.rows_for(phrase, place))
        return self._checked[phrase, place]

    def _translation(self, phrase: str, rows: list[Row]) -> str | None:
        if not rows or not rows[0].translation:
            self.untranslated[phrase] = None
            return None
        row = rows[0]
        if rival := next((other for other in rows if other.translation not in ("", row.translation)), None):
            message = f'"{excerpt(phrase)}" has another translation on line {row.line}.'
            fix = 'Remove one. To keep both, make its "where" the word only and the place: only Torch: name.'
            self.problems.append(Problem("translation", message, fix, self._path, rival.line))
            return None
        try:
            if _LOST.search(row.translation) and not _LOST.search(row.source):
                message = f'Saving the file turned letters into question marks: "{excerpt(row.translation)}".'
                raise Mistake(message, "Type them again, and save it as CSV UTF-8.")
            check_translation(phrase, row.translation)
            if not row.is_meant:
                check_numbers(phrase, row.translation)
        except Mistake as error:
            self.problems.append(Problem("translation", error.message, error.fix, self._path, row.line))
            return None
        return row.translation
