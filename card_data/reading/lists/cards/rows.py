"""Makes a card of each row, by the roles that its table's columns were given."""

import re
from functools import cached_property, partial

from card_data.common import limits
from card_data.common.errors import excerpt
from card_data.model.lists import ANSWER, BACK_NOTE, DETAIL, FIELD, PARAGRAPH, PART, QUESTION, STAT, UNUSED, Column
from card_data.model.places import Table
from card_data.model.types import field_key
from card_data.reading.lists.cards.composing import LONGEST_TITLE, Composer
from card_data.reading.lists.cards.html import from_html, unwrapped, with_pictures
from card_data.reading.lists.cards.legend import Legend
from card_data.reading.lists.cards.pictures import Pictures
from card_data.reading.lists.cards.tags import bars_as_breaks, filled_in, from_array, is_array, unpacked, without_tags
from card_data.reading.lists.choices import JOINTS
from card_data.reading.lists.colors import named_color
from card_data.reading.lists.columns.matching import LABELLED, Plan, is_template
from card_data.reading.lists.columns.namesakes import key_of, keys_of, namesakes
from card_data.reading.lists.contents import as_count, fits_stat, is_address, is_picture, standing, written_count
from card_data.reading.lists.icons import stand_in
from card_data.reading.lists.notes import Notes
from card_data.reading.lists.sources.nesting import Nested
from card_data.reading.lists.sources.sheet import UNKNOWN_IMAGE, Date, Picture, Row, Unreadable
from card_data.reading.lists.vocabulary import KEY, vocabulary
from card_data.wording import markup

_WORDS = ("text", "flavor", "type", "summary", QUESTION, ANSWER, *LABELLED, FIELD)
_UNWORDED = ("art", "back", "count")
_PROSE = ("text", DETAIL, PARAGRAPH, BACK_NOTE)
_BROKEN = ("text", "flavor", QUESTION, ANSWER, PARAGRAPH, BACK_NOTE)
_SAYING = ("name", "text", "flavor", QUESTION, PARAGRAPH)
_PLACED_TOGETHER = (QUESTION, ANSWER, *LABELLED, FIELD, UNUSED)
_IS_AS_TYPED = re.compile(r"[1-9][0-9]?[/-][1-9][0-9]?").fullmatch  # a date that still shows as 1/4
_IS_KEYWORD = re.compile(r"[A-Za-z]{2,}(_[A-Za-z]+)+").fullmatch
_STAR = re.compile(r"(?<!\\)\*(?! )|(?<=[^\\\n])\*")  # but no bullet
_EMPHASIS = re.compile(r"(?<![^\s(])(\*{1,3})\w[^*]*\1(?![^\s).,;:!?])")  # round whole words
_BETWEEN = re.compile(r" ?[,;|\n] ?(?=\S)")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f]")
_IS_PLAIN = re.compile(r"[^<&{|%~_:`*¶$\[\\\n\ufdd0-\ufdd2]*").fullmatch


class CardMaker:
    """`unprinted` holds the positions of the last row's cells that a note names, or that print in other words.

    `reworded` holds those of its cells that are to print otherwise than they were typed.
    """

    def __init__(
        self, plan: Plan, pictures: Pictures, notes: Notes, colors: dict[str, str], legend: Legend | None
    ) -> None:
        self._plan, self._pictures, self._notes = plan, pictures, notes
        self._guesses, self._colors = plan.setting.rows.guess, colors
        self._columns = [column for column in plan.columns.values() if column.role != UNUSED or column.field]
        self.unprinted: set[int] = set()
        self.reworded: dict[int, str] = {}
        self._legend, self._inset = legend, dict[str, str]()
        self._composer = Composer(plan, notes)
        self._usual = {column.position: self._usual_style(column) for column in self._columns}
        self._ticks = vocabulary().ticks | {"true", "false", "True", "False"}
        self._packed = [
            c for c in self._columns if self._guesses and c.role in _PROSE and vocabulary().meaning(c.header) != "text"
        ]
        self._with_errors = [column for column in self._columns if plan.contents(column).has_errors]
        self._pictured = [c for c in self._columns if c.role in LABELLED and plan.contents(c).are_pictures]
        self._starred = [c for c in self._columns if self._guesses and c.role in _WORDS and plan.contents(c).has_stars]
        self._quoted = [c for c in self._columns if self._guesses and plan.contents(c).are_quoted]
        self._arrays = [c for c in self._columns if self._guesses and plan.contents(c).share(is_array) > 0.5]
        # On a flash card, a bar or an array is a part of what is learnt, unless many cells have one.
        self._is_learnt = plan.having(ANSWER) is not None
        self._barred = [c for c in self._columns if self._guesses and c.role in _BROKEN]
        if self._is_learnt:
            self._barred = [c for c in self._barred if plan.contents(c).share(lambda value: "|" in value) >= 0.2]
        art = plan.having("art")  # it may be no more than a key, after which some pictures happen to be named
        self._is_keyed = bool(art and art.reason == "guess" and not plan.contents(art).are_pictures)
        self._title = plan.having("name") or plan.having(QUESTION)
        self._namesakes = namesakes(plan, pictures.album) if plan.setting.rows.pictures else ()

    @cached_property
    def _named(self) -> dict[str, str]:
        """The picture of each card that has one named after it."""
        album, keys = self._pictures.album, keys_of(self._plan, self._namesakes) if self._namesakes else []
        found, exact = album.paired(keys), album.exact(keys)
        found |= album.misspelt(keys, found)
        for key in (key for key in reversed(found) if key not in exact):
            self._notes.stood_in("picture", excerpt(key), found[key])
        return {key: self._pictures.in_start(file) for key, file in found.items()}

    def _usual_style(self, column: Column) -> int:
        """Bold or italics that most of a column has are its formatting, and no emphasis."""
        styles = [row.styles.get(column.position, 0) for row in self._plan.table.rows if row.styles]
        filled = len(self._plan.contents(column).values)
        usual = sum(bit for bit in (markup.BOLD, markup.ITALIC) if 2 * sum(bool(s & bit) for s in styles) > filled)
        return usual | markup.ITALIC if column.role == "flavor" else usual

    def card(self, row: Row) -> Table | None:
        """None for a row that has an error."""
        name = excerpt(markup.unstyled(row.cell(self._title.position)), LONGEST_TITLE) if self._title else ""
        self.unprinted, self.reworded, self._inset = set(), {}, {}
        row = self._closed_up(row, name)
        if not self._is_whole(row, name):
            return None
        values = {column: self._value(row, column) for column in self._columns if column.role != PART}
        values.update(self._joined(row, positions) for positions in self._plan.parts)
        values.update((column, unpacked(values[column])) for column in self._packed)
        card: Table = {c.role: value for c, value in values.items() if value and c.role not in _PLACED_TOGETHER}
        card |= self._inset
        if fields := {column.field: value for column, value in values.items() if column.field}:
            card["fields"] = fields
        if "count" in card and not self._read_count(card, row.line, name):
            return None
        if not self._add_pictures(card, row, name, any(v for c, v in values.items() if c.role in _SAYING)):
            return None
        if "icon" in card and self._guesses and self._plan.setting.is_lenient:
            self._settle_icon(card, row.line, name)
        if "template" in card and self._plan.setting.is_direct and not is_template(card["template"]):
            self._notes.add("no template", row.line, name, excerpt(card.pop("template")))
        self._add_color(card, row, name)
        said = {column: value for column, value in values.items() if value}
        for column in self._composer.saying_nothing(said):
            card.pop(column.role, None)
            self._notes.unprinted(said.pop(column), column.label)
            self.unprinted.add(column.position)
        self.unprinted |= self._composer.add_words(card, said, row.line)
        if self._guesses and len(card.get("text", "")) > limits.TEXT_CHARS >= max(map(len, row.cells)):
            self._notes.add("long row", row.line, name)
            return None
        if not card.get("name") and not card.get("art") and not (self._plan.setting.mechanics and "code" in card):
            self._notes.add("no name", row.line)
            return None
        return card

    def _joined(self, row: Row, positions: tuple[int, ...]) -> tuple[Column, str]:
        first = self._plan.columns[positions[0]]
        parts = (self._value(row, self._plan.columns[at]._replace(role=first.role)) for at in positions)
        return first, JOINTS[first.role].join(filter(None, parts))

    def _closed_up(self, row: Row, name: str) -> Row:
        """Cells past the header's last go on from it, if that is a text. The row may have slipped, so it is a flaw."""
        plan, header = self._plan, self._plan.table.header
        if not header or plan.table.sheet.separator in ("", "\t") or len(row.cells) <= header.typed:
            return row
        last, rest = plan.columns.get(header.typed - 1), row.cells[header.typed - 1 :]
        if not (last and last.role in _BROKEN and self._guesses and plan.setting.is_lenient):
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
                self.unprinted.add(column.position)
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

    def _value(self, row: Row, column: Column) -> str:
        cell = row.cell(column.position)
        if not cell and column.role == "count":  # a format such as #,### shows a 0 as nothing
            return self._plan.table.sheet.unshown.get((row.line, column.position), "")
        if isinstance(cell, Nested) and not self._legend:
            cell = str(cell)
        if self._guesses and type(cell) is str and not cell.isprintable() and _CONTROL.search(cell):
            self._notes.add("control", row.line)
            cell = _CONTROL.sub("", cell).strip()
        if column in self._quoted:
            cell = cell[1:].removesuffix("'")
        if self._legend and column.role not in _UNWORDED and not isinstance(cell, Picture | Unreadable):
            cell = self.reworded[column.position] = self._legend.read(cell, column)
        if self._guesses and column.role in _WORDS and ("<img" in cell or "![" in cell):
            cell = self.reworded[column.position] = with_pictures(cell, partial(self._picture_in_text, column, cell))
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

    def _picture_in_text(self, column: Column, cell: str, path: str, is_alone: bool) -> str | None:
        """One on a line of its own is the art of its side, and any other an icon. A missing icon leaves its name."""
        key = "back" if column.role in (ANSWER, BACK_NOTE) else "art"
        has_place = is_alone and column.role in _BROKEN and self._plan.lacks(key) and key not in self._inset
        if has_place and (self._pictures.find(path) or from_html(with_pictures(cell, lambda *_: ""))):
            self._inset[key] = path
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

    def _add_pictures(self, card: Table, row: Row, name: str, has_words: bool) -> bool:
        """False if the card is nothing but a picture that is missing."""
        placed = {card.get("art"), card.get("back"), *card.get("fields", {}).values()}
        for cell in row.cells[self._plan.table.columns.start : self._plan.table.columns.stop]:
            if isinstance(cell, Picture) and cell not in placed and not self._is_declined(cell, row):
                if "art" in card or "art" in self._plan.barred:
                    self._notes.add("spare picture", row.line)
                else:
                    card["art"] = cell
        self._part_pictures(card, row.line)
        for key in ("art", "back"):
            if not (cell := card.get(key, "")) or (key == "back" and not is_picture(cell) and not is_address(cell)):
                continue
            found = self._pictures.find(cell if isinstance(cell, Picture) else standing(cell))
            if found is None and is_address(cell) and key == "art" and self._namesakes:
                found = self._named.get(key_of(row, self._namesakes))
            if found is None and is_address(cell):
                self._notes.add("not fetched", row.line)
                del card[key]
                if key == "art" and not name:
                    card["name"] = cell.rpartition("/")[2][:LONGEST_TITLE] or "?"
            elif found is None and self._plan.setting.is_lenient and "{" not in cell:
                fault, is_lost = self._pictures.fault(standing(cell)), key == "art" and not has_words
                if key == "art" and self._is_keyed:
                    self._notes.add("only a key" if is_lost else "unpictured", row.line, name, excerpt(cell))
                else:
                    cause = "only a picture" if is_lost else "no picture"
                    self._notes.add(cause, row.line, name, fault.message, fault.fix)
                if is_lost:
                    return False
                del card[key]
            else:
                card[key] = found or str(cell)
                if not is_address(cell) and not _is_where_said(card[key], cell, self._plan.setting.rows.pictures):
                    self._notes.add("found nearby", row.line, name, card[key])
        if "art" not in card and self._plan.setting.rows.pictures and self._plan.lacks("art"):
            if self._namesakes and (named := self._named.get(key_of(row, self._namesakes))):
                card["art"] = named
            elif "back" not in card:
                self._notes.add("no namesake", row.line, name, self._plan.setting.rows.pictures)
        self.unprinted.update(c.position for c in self._columns if c.role == "art" and "art" not in card)
        return True

    def _part_pictures(self, card: Table, line: int) -> None:
        """Of several in a cell, the first is the art. The second is the back, if its name says so."""
        first, *rest = _BETWEEN.split(card.get("art", ""))
        if rest and self._pictures.find(first) and not self._pictures.find(card["art"]):
            card["art"] = first
            if "back" in rest[0].lower() and "back" not in card and (back := self._pictures.find(rest[0])):
                card["back"], rest = back, rest[1:]
            if rest:
                self._notes.add("spare picture", line)

    def _is_declined(self, picture: Picture, row: Row) -> bool:
        """Whether it stands only in columns of pictures that the user left out, and none was kept."""
        own = [column for column in self._plan.columns.values() if row.cell(column.position) == picture]
        is_off = (
            c.role == UNUSED and c.reason in ("asked", "not chosen") and self._plan.contents(c).are_pictures
            for c in own
        )
        return bool(own) and all(is_off) and not self._plan.having("art")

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
            self.unprinted.update(column.position for column in self._columns if column.role == "icon")

    def _add_color(self, card: Table, row: Row, name: str) -> None:
        if "color" in card:
            if color := named_color(card["color"]):
                card["color"] = color
            elif self._guesses:
                self._notes.add("no color", row.line, name, excerpt(card.pop("color")))
        elif self._plan.color_by is not None and (color := self._colors.get(row.cell(self._plan.color_by), "")):
            card["color"] = color


def _is_where_said(found: str, cell: str, start: str) -> bool:
    path = cell.replace("\\", "/").casefold()
    return found.replace("\\", "/").casefold() in (path, f"{start.casefold()}/{path.lstrip('/')}")
