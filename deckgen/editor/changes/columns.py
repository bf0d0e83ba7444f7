"""What each column of a list became, and the keys of `[rows]` that say otherwise."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from card_data.common.errors import Mistake, counted, excerpt
from card_data.model.lists import ANSWER, BACK_NOTE, DETAIL, FIELD, PARAGRAPH, QUESTION, STAT, UNUSED, Column, Reading
from card_data.model.places import Table
from card_data.model.rows import Rows
from card_data.model.spelling import plain_key
from card_data.model.types import field_key
from card_data.reading.lists.cards.legend import cell_codes
from card_data.reading.lists.choices import deck_mentions, find_column, find_columns, name_of
from card_data.reading.lists.sources.opening import open_list
from card_data.reading.looks import look_fields, templates_named
from deckgen.editor.changes.draft import Draft, spelt_out
from deckgen.editor.changes.fields import Field, Section, check
from deckgen.editor.version import Version
from deckgen.editor.wording import label_of
from deckgen.layout.templates.own_stats import is_stat

_ROLES = {
    "name": "The name",
    "text": "The text",
    "type": "The line under the name",
    "cost": "The cost, in the corner",
    STAT: "A stat",
    PARAGRAPH: "A paragraph of the text",
    "flavor": "Flavour, in italics",
    "art": "The picture",
    "icon": "The icon",
    "color": "The colour",
    "count": "The number of copies",
    "group": "The group",
    "code": "The code",
    "back": "The back",
    QUESTION: "A question, large on the front",
    ANSWER: "An answer, on the back",
    UNUSED: "Not printed",
}
_OTHERS = {FIELD: "A field for the template", BACK_NOTE: "A note on the back"}
_REASONS = {
    "header": "Going by its header.",
    "guess": "Guessed from its cells.",
    "private": "Taken for your own notes.",
    "empty": "It is empty.",
    "no header": "It has no header.",
    "beside": "It stands apart from the table.",
    "hidden": "It is hidden in the workbook.",
    "unsuited": "What it holds does not suit a card.",
    "not chosen": "It is not among those chosen.",
    "setting": "Taken for a program's setting.",
    "not read": "Its pictures are of a kind that is not read.",
    "no files": "Its pictures are not in the folder.",
}
_NOT_HEADERS = ("file", "sheet", "each", "pictures", "labels", "legend", "separator")
_LISTS = {"stats": (STAT, DETAIL), "paragraphs": (PARAGRAPH,), "skip": (UNUSED,)}


def columns_form(version: Version) -> list[Section]:
    tables = [reading for reading in version.kit.lists if reading.columns]
    sections = []
    for number, reading in enumerate(tables):
        fields = [_role_field(number, reading, column) for column in reading.columns]
        left = Counter(row.reason for row in reading.left_out)
        note = f"{counted(len(reading.card_lines), 'row')} became cards."
        if left:
            told = (f"{counted(count, 'row')} ({reason})" for reason, count in left.items())
            note += f" Left out: {', '.join(told)}."
        sections.append(Section(reading.sheet or reading.file.name, fields, number == 0, note))
    labels = {column.label: _label_field(reading, column) for reading in tables for column in reading.columns}
    naming = Section(
        "Labels", list(labels.values()), False, "Each stands for its column's header. The list is not changed."
    )
    return [*sections, naming, Section("The whole list", _list_fields(tables))] if tables else []


def _label_field(reading: Reading, column: Column) -> Field:
    def write(draft: Draft, words: str | None) -> None:
        _relabel(draft, reading, column, " ".join((words or "").split()))

    own = column.as_written()
    return Field(
        f"label.{column.position}.{own.header}",
        f"Label for {own.label}",
        "text",
        column.header * (own != column),
        write,
    )


def _relabel(draft: Draft, reading: Reading, column: Column, label: str) -> None:
    """What the deck says of the column goes by the file's own name for it, which no label changes."""
    own = name_of(column.as_written(), map(Column.as_written, reading.columns))
    labels = Rows.model_validate(rows_of(draft)).labels
    labels = {name: words for name, words in labels.items() if find_column(name, reading.columns) != column}
    if column.written is not None and _name(reading, column) == column.header:
        _follow_header(draft, reading, column, own)
    put_rows("labels", draft, labels | ({own: label} if label else {}) or None)


def _follow_header(draft: Draft, reading: Reading, column: Column, new: str) -> None:
    for key, value in rows_of(draft).items():
        if key not in _NOT_HEADERS and (changed := _with_header(value, column.header, new)) != value:
            put_rows(key, draft, changed)
    _follow_in_legend(draft, reading, column, new)


def _follow_in_legend(draft: Draft, reading: Reading, column: Column, new: str | None) -> None:
    """The codes of a column take its `new` name, or go with it."""
    legend = legend_of(draft)
    if own := {code: cell for code, cell, each in cell_codes(legend, reading.columns) if each == column}:
        renamed = {f"{cell} in {new}": legend[code] for code, cell in own.items() if new}
        put_rows("legend", draft, {code: words for code, words in legend.items() if code not in own} | renamed or None)


def legend_of(draft: Draft) -> dict[str, str]:
    return Rows.model_validate(rows_of(draft)).legend


def _role_field(number: int, reading: Reading, column: Column) -> Field:
    role = _plain_role(column)
    choices = list(_ROLES.items())
    if role not in _ROLES:
        choices.insert(0, (role, _OTHERS.get(role) or label_of(role)))

    def write(draft: Draft, words: str | None) -> None:
        if words in _ROLES:
            give_role(draft, reading, column, words)

    key = f"{number}.{column.position}.{column.header}"
    return Field(key, column.label, "role", role, write, _REASONS.get(column.reason, ""), choices)


def _list_fields(tables: list[Reading]) -> list[Field]:
    first = tables[0]
    coloring = next((_name(first, each) for each in first.columns if each.position == first.color_by), "")
    choices = [("", "No column"), *((_name(first, each), each.label) for each in first.columns)]
    fields = [Field("color_by", "Colour the cards by", "role", coloring, partial(put_rows, "color_by"), "", choices)]
    if not first.is_keyed:
        words = "The row that holds the headers, or 0 for none."
        fields.append(Field("header", "Header row", "number", str(first.header_line or 0), _put_header, words))
    if first.sheet and len(names := [sheet.name for sheet in open_list(first.file, []).sheets]) > 1:
        chosen = "all" if len({each.sheet for each in tables}) > 1 else first.sheet
        choices = [*((name, name) for name in names), ("all", "Every sheet, each as a group")]
        fields.append(Field("sheet", "Sheet", "role", chosen, _put_sheet, "", choices))
    return fields


def _rows_file(draft: Draft) -> Path:
    """The TOML that has the `[rows]`."""
    if draft.version.deck_file is None:
        return draft.deck_path()
    return next(layer.path for layer in reversed(draft.kit.layers) if "rows" in layer.data)


def rows_of(draft: Draft) -> Table:
    """The `[rows]` as it stands in the draft."""
    return {
        plain_key(key): value for key, value in spelt_out("rows", draft.toml(_rows_file(draft)).get(("rows",))).items()
    }


def put_rows(key: str, draft: Draft, value: Any) -> None:
    draft.put(("rows", key), value, _rows_file(draft))


def _put_header(draft: Draft, words: str | None) -> None:
    check(Rows, {"header": words or 0}, ("header",))
    read_afresh(draft, {"header": int(float(words)) if words else None})


def _put_sheet(draft: Draft, words: str | None) -> None:
    read_afresh(draft, {"header": None, "sheet": words})


def read_afresh(draft: Draft, keys: Table) -> None:
    """Other headers come into play, and are guessed. A column that is still there keeps the role that it had."""
    before = draft.kit.lists
    roles = ("columns", QUESTION, ANSWER, "color_by", "together", "show", "keep", "labels", *_LISTS)
    for key, value in (dict.fromkeys(roles) | {"guess": True} | keys).items():
        put_rows(key, draft, value)
    draft.read()
    hold_roles(draft, before, only_asked=True)


def hold_roles(draft: Draft, before: Sequence[Reading], only_asked: bool = False) -> None:
    """Roles are guessed from the cells, so one changed cell could change every card. Give them back, by header."""
    roles: dict[tuple[str, str], str] = {}
    for reading in before:
        for column in reading.columns:
            is_settled = column.reason == "asked" or not (only_asked or column.reason in ("empty", "no files"))
            if is_settled and _plain_role(column) in _ROLES and (column.header or not only_asked):
                roles |= {(reading.sheet, column.label): _plain_role(column), ("", column.label): _plain_role(column)}
    for reading in draft.kit.lists:
        for column in reading.columns:
            role = roles.get((reading.sheet, column.label)) or roles.get(("", column.label))
            if role and role != _plain_role(column):
                _name_role(draft, reading, column, role)
    colorings = [
        [c.label for each in lists for c in each.columns if c.position == each.color_by][:1]
        for lists in (before, draft.kit.lists)
    ]
    is_there = not colorings[0] or any(c.label == colorings[0][0] for each in draft.kit.lists for c in each.columns)
    if colorings[0] != colorings[1] and is_there and (colorings[0] or not only_asked):
        put_rows("color_by", draft, "".join(colorings[0]))


def _plain_role(column: Column) -> str:
    return STAT if column.role == DETAIL else column.role


def free_for_look(draft: Draft, look: str) -> None:
    """A look has boxes of its own for some columns, which must then not be kept in the stat row."""
    if draft.kit.lists and (rows := rows_of(draft)).get("guess") and isinstance(stats := rows.get("stats"), list):
        put_rows("stats", draft, [name for name in stats if field_key(str(name)) not in look_fields([look])])


def _name(reading: Reading, column: Column) -> str:
    return name_of(column, reading.columns)


def _is_printed_as(draft: Draft, column: Column, roles: Iterable[str]) -> bool:
    """A column that is left to the deck is in the stat row too, unless a template has a place for it."""
    if column.role != FIELD or STAT not in roles or draft.kit.deck.stats is not None:
        return column.role in roles
    key, own = field_key(column.field), [{key: table for key, table in draft.kit.tables.items() if key != "sheet"}]
    values = [value for entry in draft.kit.entries if (value := entry.card.fields.get(column.field))]
    return is_stat(key, values or ["1"]) and key not in {*deck_mentions(own), *look_fields(templates_named(own))}


def give_role(draft: Draft, reading: Reading, column: Column, role: str) -> None:
    """A column that had the role to itself is printed still, in a lesser place."""
    for other in reading.columns if role not in (STAT, PARAGRAPH, UNUSED) else ():
        if other.role == role and other.position != column.position:
            is_long = role in ("text", "flavor", QUESTION, ANSWER)
            _name_role(
                draft, reading, other, PARAGRAPH if is_long else STAT if role in ("name", "type", "cost") else UNUSED
            )
    _name_role(draft, reading, column, role)


def _name_role(draft: Draft, reading: Reading, column: Column, role: str | None) -> None:
    """Take the column out of every role that the deck gives it, and give it this one, if any."""
    path, said, name = _rows_file(draft), Rows.model_validate(rows_of(draft)), _name(reading, column)

    def is_it(header: str | None) -> bool:
        found = find_column(header or "", [*reading.columns, column])
        return bool(found and found.position == column.position)

    for key, header in said.columns.items():
        if is_it(header) and plain_key(key) != role:
            draft.put(("rows", "columns", key), None, path)
    for key in (QUESTION, ANSWER):
        named = [each for names in getattr(said, key) or () for each in find_columns(names, reading.columns)]
        if any(each.position == column.position for each in named) and key != role:
            put_rows(key, draft, [_name(reading, each) for each in named if each.position != column.position] or None)
    for key, roles in _LISTS.items():
        listed = getattr(said, key)
        if role in roles:
            if listed is None:  # naming one would leave out those that were guessed
                columns = ((table, each) for table in draft.kit.lists for each in table.columns)
                listed = dict.fromkeys(
                    _name(table, each) for table, each in columns if _is_printed_as(draft, each, roles)
                )
            put_rows(key, draft, [*(header for header in listed if not is_it(header)), name])
        elif any(map(is_it, listed or ())):
            put_rows(key, draft, [header for header in listed if not is_it(header)])
    if role in (QUESTION, ANSWER):
        put_rows(role, draft, name)
    elif role and role not in (STAT, PARAGRAPH, UNUSED):
        draft.put(("rows", "columns", role), name, path)
    if role is None and is_it(said.color_by):
        put_rows("color_by", draft, "")


def _lines(reading: Reading) -> set[int]:
    return {*reading.card_lines, *(row.line for row in reading.left_out if row.reason in ("no copies", "error"))}


def add_column(draft: Draft, reading: Reading, header: str, role: str) -> Column:
    """Once, however often a change asks for it. A list with no header knows it by its letter."""
    if (key := (reading.file, reading.header_line, header)) not in draft.new_columns:
        position = draft.csv(reading).add_column(reading.header_line, _lines(reading), header)
        column = draft.new_columns[key] = Column(position, header if reading.header_line else "", "", "asked")
        rows = rows_of(draft)
        if role != STAT or rows.get("guess") or "stats" in rows:
            _name_role(draft, reading, column, role)
    return draft.new_columns[key]


def rename_column(draft: Draft, reading: Reading, column: Column, header: str) -> None:
    """It keeps its role."""
    if reading.header_line is None or column.written is not None:
        _relabel(draft, reading, column, header)
    else:
        draft.csv(reading).put(reading.header_line, column.position, header)
        _follow_header(draft, reading, column, header)
    renamed = reading._replace(columns=tuple(c._replace(header=header) if c == column else c for c in reading.columns))
    draft.read()
    hold_roles(draft, [renamed])


def _with_header(value: Any, old: str, new: str) -> Any:
    if isinstance(value, dict):
        return {key: _with_header(each, old, new) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_header(each, old, new) for each in value]
    if isinstance(value, str) and old:
        parts = [value] if value.casefold() == old.casefold() else value.split("+")
        return "+".join(new if part.casefold() == old.casefold() else part for part in parts)
    return value


def remove_column(draft: Draft, reading: Reading, column: Column) -> None:
    if column.role in ("name", QUESTION):
        raise Mistake(f"The cards are known by {excerpt(column.label)}.", "Give that role to another column first.")
    if reading.header_line is None:
        raise Mistake("The list has no row of headers.", "Make an editable copy, which has one.")
    draft.csv(reading).drop_column(reading.header_line, _lines(reading), column.position)
    if draft.version.deck_file:
        _name_role(draft, reading, column, None)
        _follow_in_legend(draft, reading, column, None)
        if column.written is not None:
            _relabel(draft, reading, column, "")
        for key, listed in rows_of(draft).items():
            if key in ("show", "keep", "together") and isinstance(listed, list):
                parts = (
                    [part for part in str(each).split("+") if part != column.as_written().label] for each in listed
                )
                put_rows(key, draft, ["+".join(each) for each in parts if each])
