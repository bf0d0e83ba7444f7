"""Gives the words that a cell stands for, as a card's markup."""

import re
from functools import cached_property, partial

from card_data.model.lists import ANSWER, BACK_NOTE, DETAIL, FIELD, PARAGRAPH, QUESTION, STAT, UNUSED, Column
from card_data.reading.lists.cards.html import from_html, has_pictures, unwrapped, with_pictures
from card_data.reading.lists.cards.legend import Legend
from card_data.reading.lists.cards.pictures import Pictures
from card_data.reading.lists.cards.tags import bars_as_breaks, filled_in, from_array, is_array, without_tags
from card_data.reading.lists.columns.matching import LABELLED, Plan
from card_data.reading.lists.contents import fits_stat, is_address, is_picture, standing
from card_data.reading.lists.notes import Notes
from card_data.reading.lists.sources.nesting import Nested
from card_data.reading.lists.sources.sheet import Date, Picture, Row, Unreadable
from card_data.reading.lists.vocabulary import KEY, vocabulary
from card_data.wording import markup

_WORDS = ("text", "flavor", "type", "summary", QUESTION, ANSWER, *LABELLED, FIELD)
_UNWORDED = ("art", "back", "count")
BROKEN = ("text", "flavor", QUESTION, ANSWER, PARAGRAPH, BACK_NOTE)
_IS_AS_TYPED = re.compile(r"[1-9][0-9]?[/-][1-9][0-9]?").fullmatch  # a date that still shows as 1/4
_IS_KEYWORD = re.compile(r"[A-Za-z]{2,}(_[A-Za-z]+)+").fullmatch
_STAR = re.compile(r"(?<!\\)\*(?! )|(?<=[^\\\n])\*")  # but no bullet
_EMPHASIS = re.compile(r"(?<![^\s(])(\*{1,3})\w[^*]*\1(?![^\s).,;:!?])")  # round whole words
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f]")
_IS_PLAIN = re.compile(r"[^<&{|%~_:`*¶$\[\\\n\ufdd0-\ufdd2]*").fullmatch


class Cells:
    """Its three collections are of one row.

    `unprinted` holds the positions of the cells that a note names, or that print in other words. `reworded` holds what
    some are to print as, and `inset` the art that they hold for the front or the back.
    """

    def __init__(
        self, plan: Plan, columns: list[Column], pictures: Pictures, notes: Notes, legend: Legend | None
    ) -> None:
        self._plan, self._pictures, self._notes, self._legend = plan, pictures, notes, legend
        self._guesses = plan.setting.rows.guess
        self._usual = {column.position: self._usual_style(column) for column in columns}
        self._ticks = vocabulary().ticks | {"true", "false", "True", "False"}
        self._pictured = [c for c in columns if c.role in LABELLED and plan.contents(c).are_pictures]
        self._starred = [c for c in columns if self._guesses and c.role in _WORDS and plan.contents(c).has_stars]
        # On a flash card's sides, quotes and arrays are a part of what is learnt. So are bars, unless many have one.
        self._is_learnt = plan.having(ANSWER) is not None
        cleaned = [c for c in columns if self._guesses and not (self._is_learnt and c.role in (QUESTION, ANSWER))]
        self._quoted = [c for c in cleaned if plan.contents(c).are_quoted]
        self._arrays = [c for c in cleaned if plan.contents(c).share(is_array) > 0.5]
        self._barred = [c for c in columns if self._guesses and c.role in BROKEN]
        if self._is_learnt:
            self._barred = [c for c in self._barred if plan.contents(c).share(lambda value: "|" in value) >= 0.2]
        self.start_row()

    def start_row(self) -> None:
        self.unprinted, self.reworded, self.inset = set[int](), dict[int, str](), dict[str, str]()

    def _usual_style(self, column: Column) -> int:
        """Bold or italics that most of a column has are its formatting, and no emphasis."""
        styles = [row.styles.get(column.position, 0) for row in self._plan.table.rows if row.styles]
        filled = len(self._plan.contents(column).values)
        usual = sum(bit for bit in (markup.BOLD, markup.ITALIC) if 2 * sum(bool(s & bit) for s in styles) > filled)
        return usual | markup.ITALIC if column.role == "flavor" else usual

    def value(self, row: Row, column: Column) -> str:
        cell = row.cell(column.position)
        if not cell and column.role == "count":  # a format such as #,### shows a 0 as nothing
            return self._plan.table.sheet.unshown.get((row.line, column.position), "")
        if isinstance(cell, Nested) and not self._legend:
            cell = str(cell)
        if self._guesses and type(cell) is str and not cell.isprintable() and _CONTROL.search(cell):
            self._notes.add("control", row.line)
            cell = _CONTROL.sub("", cell).strip()
        if column in self._quoted:
            self._notes.add("tags", row.line)
            cell = cell[1:].removesuffix("'")
        if self._legend and column.role not in _UNWORDED and not isinstance(cell, Picture | Unreadable):
            cell = self.reworded[column.position] = self._legend.read(cell, column)
        if self._guesses and column.role in _WORDS and ("<" in cell or "![" in cell) and has_pictures(cell):
            has_words = bool(from_html(with_pictures(cell, lambda *_: "")))
            cell = self.reworded[column.position] = with_pictures(
                cell, partial(self._picture_in_text, column, has_words)
            )
        if "_" in cell and self._is_keyword(cell, column):
            cell = cell.replace("_", " ")
        if column in self._pictured and type(cell) is str and is_picture(cell):
            return self._small_picture(cell, column, row.line)
        if type(cell) is str and not row.styles and _IS_PLAIN(cell) and cell not in self._ticks:
            return cell  # as most are
        if not cell or isinstance(cell, Unreadable):
            return ""
        if column.role in _UNWORDED:
            return cell
        if isinstance(cell, Picture):
            return str(cell) if column.role == FIELD else ""
        if column.role not in (*_WORDS, "name", "cost", UNUSED):
            return standing(cell)
        if len(cell) == 2 and cell[0] == "\\" and self._guesses:  # it is about that escape, and would print as nothing
            return str(cell) if column.role == "name" else markup.escape(cell)
        if isinstance(cell, Date) and not _IS_AS_TYPED(cell):
            self._notes.add("date", row.line, value=cell)
        if column.role in (STAT, DETAIL, FIELD, PARAGRAPH, UNUSED) and (tick := self._tick(cell, column)) is not None:
            if not tick and column.role not in (FIELD, UNUSED):
                self._notes.unprinted(cell, column.label)
            return tick
        text = str(cell) if is_picture(cell) else from_html(cell, column.role not in ("name", "cost"))
        if text != cell:
            self._notes.add("html", row.line)
        if self._guesses and is_array(text) and (column in self._arrays or (from_array(text) and not self._is_learnt)):
            self._notes.add("tags", row.line)
            text = from_array(text)
        if self._guesses and (untagged := without_tags(text, column.role in _WORDS)) != text:
            self._notes.add("sound" if "[sound:" in text else "tags", row.line)
            text = untagged
        if column in self._barred and (broken := bars_as_breaks(text)) != text:
            self._notes.add("bars", row.line)
            text = broken
        if column.role in ("text", PARAGRAPH) and self._guesses:
            text = unwrapped(text)
        if column in self._starred and not _EMPHASIS.search(text):
            text = _STAR.sub(r"\\*", text)
        if "{{" in text and self._guesses:
            typed, text = text, filled_in(text, partial(self._named_cell, row), column.role in _WORDS)
            if text != typed:
                self._notes.add("tags", row.line)
        if "{{" in text and "}}" in text:
            self._notes.add("placeholder", row.line)
        style = (row.styles or {}).get(column.position, 0) & ~self._usual[column.position]
        if column.role in ("name", "cost"):
            runs = [(words, own & markup.STRIKE | style & markup.STRIKE) for words, own in markup.runs(text)]
            if runs and all(own for _, own in runs) and column.role == "name":
                self._notes.add("struck", row.line)
            return markup.styled(runs)
        return markup.styled([(text, style)]) if style else str(text)

    def _picture_in_text(self, column: Column, has_words: bool, path: str, is_alone: bool) -> str | None:
        """One on a line of its own is the art of its side, and any other an icon. A missing icon leaves its name."""
        key = "back" if column.role in (ANSWER, BACK_NOTE) else "art"
        has_place = is_alone and column.role in BROKEN and self._plan.lacks(key) and key not in self.inset
        if has_place and (has_words or self._pictures.find(path)):
            self.inset[key] = path
            return ""
        icon = self._pictures.as_icon(path)
        return icon and f"{{icon:{icon}}}"

    def _small_picture(self, cell: str, column: Column, line: int) -> str:
        self.unprinted.add(column.position)
        if icon := self._pictures.as_icon(cell):
            return f"{{icon:{icon}}}"
        if is_address(cell):
            self._notes.add("not fetched", line)
        else:
            fault = self._pictures.fault(cell)
            self._notes.add("no picture", line, "", fault.message, fault.fix)
        return ""

    def _is_keyword(self, cell: str, column: Column) -> bool:
        """A program's `fire_bolt`, which a player reads with a space."""
        if column.header == KEY:
            return column.role == "name"
        is_label = self._guesses and column.role in ("type", STAT, DETAIL, BACK_NOTE)
        return is_label and bool(_IS_KEYWORD(cell))

    def _named_cell(self, row: Row, header: str, line: str) -> str:
        """Only a short one, so that a text cannot grow without end."""
        column = next((each for each in self._plan.columns.values() if each.header == header), None)
        named = self._by_line.get(int(line)) if line else row
        return cell if column and named and fits_stat(cell := named.cell(column.position)) else ""

    @cached_property
    def _by_line(self) -> dict[int, Row]:
        return {row.line: row for row in self._plan.table.rows}

    def _tick(self, cell: str, column: Column) -> str | None:
        """A word of another language may be just a word, unless its column holds nothing else."""
        if cell not in self._ticks or (not cell.isupper() and column.role not in (DETAIL, PARAGRAPH)):
            return None
        if cell not in ("TRUE", "FALSE") and not self._plan.contents(column).are_ticks:
            return None
        return "yes" if cell.upper() in vocabulary().true else ""
