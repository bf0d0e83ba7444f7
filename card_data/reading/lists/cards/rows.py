"""Makes a card of each row, by the roles that its table's columns were given."""

import re

from card_data.common import limits
from card_data.common.errors import excerpt
from card_data.model.lists import ANSWER, BACK_NOTE, DETAIL, FIELD, PARAGRAPH, PART, QUESTION, UNUSED, Column
from card_data.model.places import Table
from card_data.model.types import field_key
from card_data.reading.lists.cards.artwork import Artwork
from card_data.reading.lists.cards.cells import BROKEN, Cells
from card_data.reading.lists.cards.composing import LONGEST_TITLE, Composer
from card_data.reading.lists.cards.legend import Legend
from card_data.reading.lists.cards.pictures import Pictures
from card_data.reading.lists.cards.tags import unpacked
from card_data.reading.lists.choices import JOINTS
from card_data.reading.lists.colors import named_color
from card_data.reading.lists.columns.matching import LABELLED, Plan, is_template
from card_data.reading.lists.contents import as_count, is_picture, written_count
from card_data.reading.lists.icons import stand_in
from card_data.reading.lists.notes import Notes
from card_data.reading.lists.sources.sheet import UNKNOWN_IMAGE, Row, Unreadable
from card_data.reading.lists.vocabulary import vocabulary
from card_data.wording import markup

_PROSE = ("text", DETAIL, PARAGRAPH, BACK_NOTE)
_SAYING = ("name", "text", "flavor", QUESTION, PARAGRAPH)
_PLACED_TOGETHER = (QUESTION, ANSWER, *LABELLED, FIELD, UNUSED)


class CardMaker:
    def __init__(
        self, plan: Plan, pictures: Pictures, notes: Notes, colors: dict[str, str], legend: Legend | None
    ) -> None:
        self._plan, self._pictures, self._notes = plan, pictures, notes
        self._guesses, self._colors = plan.setting.rows.guess, colors
        self._columns = [column for column in plan.columns.values() if column.role != UNUSED or column.field]
        self.cells, self._artwork = Cells(plan, self._columns, pictures, notes, legend), Artwork(plan, pictures, notes)
        self._composer = Composer(plan, notes)
        self._packed = [
            c for c in self._columns if self._guesses and c.role in _PROSE and vocabulary().meaning(c.header) != "text"
        ]
        self._with_errors = [column for column in self._columns if plan.contents(column).has_errors]
        group = plan.having("group")
        self._prints_group = bool(group and (plan.is_shown(group) or group.position in plan.kept))
        self._title = plan.having("name") or plan.having(QUESTION)

    def card(self, row: Row) -> Table | None:
        """None for a row that has an error."""
        name = excerpt(markup.unstyled(row.cell(self._title.position)), LONGEST_TITLE) if self._title else ""
        self.cells.start_row()
        row = self._closed_up(row, name)
        if not self._is_whole(row, name):
            return None
        values = {column: self.cells.value(row, column) for column in self._columns if column.role != PART}
        values.update(self._joined(row, positions) for positions in self._plan.parts)
        values.update((column, unpacked(values[column])) for column in self._packed)
        card: Table = {c.role: value for c, value in values.items() if value and c.role not in _PLACED_TOGETHER}
        card |= self.cells.inset
        if fields := {column.field: value for column, value in values.items() if column.field}:
            card["fields"] = fields
        if "count" in card and not self._read_count(card, row.line, name):
            return None
        if not self._artwork.add(card, row, name, any(v for c, v in values.items() if c.role in _SAYING)):
            return None
        self.cells.unprinted.update(c.position for c in self._columns if c.role == "art" and "art" not in card)
        if "icon" in card and self._guesses and self._plan.setting.is_lenient:
            self._settle_icon(card, row.line, name)
        if "template" in card and self._plan.setting.is_direct and not is_template(card["template"]):
            self._notes.add("no template", row.line, name, excerpt(card.pop("template")))
        self._add_color(card, row, name)
        said = {column: value for column, value in values.items() if value}
        for column in self._composer.saying_nothing(said):
            card.pop(column.role, None)
            self._notes.unprinted(said.pop(column), column.label)
            self.cells.unprinted.add(column.position)
        if self._prints_group and "group" in card:
            card["type"] = JOINTS["type"].join(filter(None, (card.get("type"), markup.escape(card["group"]))))
        self.cells.unprinted |= self._composer.add_words(card, said, row.line)
        if self._guesses and len(card.get("text", "")) > limits.TEXT_CHARS >= max(map(len, row.cells)):
            self._notes.add("long row", row.line, name)
            return None
        if not card.get("name") and not card.get("art") and not (self._plan.setting.mechanics and "code" in card):
            self._notes.add("no name", row.line)
            return None
        return card

    def _joined(self, row: Row, positions: tuple[int, ...]) -> tuple[Column, str]:
        first = self._plan.columns[positions[0]]
        parts = (self.cells.value(row, self._plan.columns[at]._replace(role=first.role)) for at in positions)
        return first, JOINTS[first.role].join(filter(None, parts))

    def _closed_up(self, row: Row, name: str) -> Row:
        """Cells past the header's last go on from it, if that is a text. The row may have slipped, so it is a flaw."""
        plan, header = self._plan, self._plan.table.header
        if not header or plan.table.sheet.separator in ("", "\t") or len(row.cells) <= header.typed:
            return row
        last, rest = plan.columns.get(header.typed - 1), row.cells[header.typed - 1 :]
        if not (last and last.role in BROKEN and self._guesses and plan.setting.is_lenient):
            return row
        self._notes.add("closed up", row.line, name, excerpt(next(filter(None, rest[1:]))))
        text = f"{plan.table.sheet.separator} ".join(filter(None, rest))
        return row._replace(cells=[*row.cells[: last.position], text])

    def _is_whole(self, row: Row, name: str) -> bool:
        header, sheet = self._plan.table.header, self._plan.table.sheet
        if header and sheet.separator not in ("", "\t") and len(row.cells) > header.typed:
            self._notes.add("more cells", row.line, name, excerpt(next(filter(None, row.cells[header.typed :]))))
            return False
        for column in self._with_errors:
            if isinstance(cell := row.cell(column.position), Unreadable) and self._is_printed(column):
                is_spare = column.reason == "guess" and column.role in (*LABELLED, "type")
                cause = "unknown image" if cell == UNKNOWN_IMAGE else "unreadable detail" if is_spare else "unreadable"
                self._notes.add(cause, row.line, name, column.label)
                self.cells.unprinted.add(column.position)
                if cause == "unreadable" or not name:
                    return False
        if row.line in sheet.cut_rows:
            self._notes.add("cut row", row.line, name, excerpt(sheet.cut_rows[row.line]))
        if row.line in sheet.rejoined_rows:
            self._notes.add("rejoined", row.line, name)
        if row.line in sheet.filtered_rows:
            self._notes.add("filtered row", row.line)
        return True

    def _is_printed(self, column: Column) -> bool:
        if column.role != FIELD or field_key(column.field) in self._plan.mentioned:
            return True
        could_be_stat = not column.field.startswith(("_", "@")) and not vocabulary().is_private(column.field)
        contents = self._plan.contents(column)
        return could_be_stat and "stats" not in self._plan.setting.given and (contents.are_stats or not contents.values)

    def _read_count(self, card: Table, line: int, name: str) -> bool:
        written, count = written_count(card["count"]), as_count(card["count"])
        if re.fullmatch(r"[0-9]+[.,]000", written):
            self._notes.add("doubtful count", line, name, written)
        elif count is None or not count.is_integer():
            self._notes.add("bad count", line, name, excerpt(written))
        elif count > limits.CARDS:
            self._notes.add("large count", line, name, written)
        else:
            card["count"] = int(count)
            return True
        return False

    def _settle_icon(self, card: Table, line: int, name: str) -> None:
        written = card["icon"]
        if is_picture(written) and (found := self._pictures.find(written)):
            card["icon"] = found
        elif "{" in written or (self._plan.has_icon(written) and not is_picture(written)):
            return
        elif icon := stand_in(written):
            card["icon"] = icon
            self._notes.stood_in("icon", written, icon)
        else:
            self._notes.add("no icon", line, name, excerpt(card.pop("icon")))
            self.cells.unprinted.update(column.position for column in self._columns if column.role == "icon")

    def _add_color(self, card: Table, row: Row, name: str) -> None:
        if "color" in card:
            if color := named_color(card["color"]):
                card["color"] = color
            elif self._guesses:
                self._notes.add("no color", row.line, name, excerpt(card.pop("color")))
        elif (at := self._plan.color_by) is not None:
            meaning = self.cells.reworded.get(at, row.cell(at))
            if color := (meaning != row.cell(at) and named_color(meaning)) or self._colors.get(row.cell(at), ""):
                card["color"] = color
