"""Gives columns the roles that the user asked for, and then those that their headers name."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from card_data.common.errors import InputError, Problem, excerpt
from card_data.model.builtin import LOOKS
from card_data.model.cards import Card
from card_data.model.design.icon_packs import tidy_name
from card_data.model.lists import (
    ANSWER,
    BACK_NOTE,
    DETAIL,
    FIELD,
    PARAGRAPH,
    PART,
    QUESTION,
    STAT,
    UNUSED,
    Column,
    ColumnReason,
)
from card_data.model.spelling import plain_key
from card_data.model.types import field_key
from card_data.reading.lists.choices import (
    JOINTS,
    Setting,
    asked_roles,
    find_column,
    find_columns,
    map_name,
    mentioned_in,
)
from card_data.reading.lists.colors import are_colors
from card_data.reading.lists.contents import Contents, as_count, is_number
from card_data.reading.lists.icons import built_in_icons, icons_in, is_icon
from card_data.reading.lists.tables.cutting import Table
from card_data.reading.lists.vocabulary import LIKELY, Meaning, is_set_aside, matched, vocabulary
from card_data.reading.toml.layers import builtin

LABELLED = (STAT, DETAIL, PARAGRAPH, BACK_NOTE)  # the roles of the columns that print under their headers
_MOST_COPIES = 100  # in a column that is only likely to be the count
_CODE = 4  # letters: a Name such as 1A gives way to a Title
_LONGEST_COST, _LONGEST_CODE, _USUAL_TYPE, _USUAL_NAME = 30, 24, 60, 60


class Plan:
    """The roles of one table's columns, while they are being settled. One with no role yet is `free`."""

    def __init__(self, table: Table, setting: Setting) -> None:
        self.table, self.setting = table, setting
        self.columns = {at: table.column(at) for at in table.contents}
        self.barred: set[str] = set()  # roles that the user wants no column to have
        self.color_by: int | None = None
        self.misnamed: dict[str, str] = {}  # columns that are not what their headers say, each with its note
        self.unfound: set[int] = set()  # columns of pictures that are all there is to print, and are not there
        self.groups: list[tuple[int, ...]] = []
        self.parts: list[tuple[int, ...]] = []
        self.pairs: list[tuple[int, int]] = []
        found = (find_column(name, self.columns.values()) for name in setting.rows.keep)
        self.kept = {column.position for column in found if column}
        self.mentioned = setting.mentioned | mentioned_in(cell for row in table.rows for cell in row.cells)

    @cached_property
    def names(self) -> dict[int, str]:
        """What `--map` calls each column."""
        return {at: map_name(column, self.columns.values()) for at, column in self.columns.items()}

    @cached_property
    def own_icons(self) -> frozenset[str]:
        return icons_in(self.table.sheet.path.parent / "icons")

    def has_icon(self, name: str) -> bool:
        """Which names a deck's own table gives, only layout can tell."""
        return self.setting.has_icons or is_icon(name) or tidy_name(name).removeprefix("icons/") in self.own_icons

    def is_shown(self, column: Column) -> bool:
        """Whether `show` names it."""
        return self.names[column.position].casefold() in (self.setting.shown or ())

    def contents(self, column: Column) -> Contents:
        return self.table.contents[column.position]

    def free(self) -> list[Column]:
        return [column for column in self.columns.values() if not column.role]

    def public(self) -> list[Column]:
        """The free columns that are not headed as a designer's or a program's own."""
        return [column for column in self.free() if not vocabulary().is_private(column.header)]

    def wordy(self) -> list[Column]:
        """Those that could be what a card says."""
        return [
            column
            for column in self.public()
            if self.contents(column).are_words
            and column.position not in self.kept
            and (column.header or not self.table.header or self.contents(column).filled > 0.5)
        ]

    def having(self, *roles: str) -> Column | None:
        return next((column for column in self.columns.values() if column.role in roles), None)

    def lacks(self, role: str) -> bool:
        return role not in self.barred and not self.having(role)

    def give(self, column: Column, role: str, reason: ColumnReason = "guess") -> None:
        self.columns[column.position] = self.columns[column.position]._replace(role=role, reason=reason)

    def make_field(self, column: Column) -> None:
        self.columns[column.position] = column._replace(role=FIELD, reason="header", field=column.header)

    def group(self, columns: list[Column], reason: ColumnReason = "guess") -> None:
        """They print together, as one paragraph."""
        self.groups.append(tuple(column.position for column in columns))
        for column in columns:
            self.give(column, PARAGRAPH, reason)

    def is_mentioned(self, column: Column) -> bool:
        return field_key(column.header) in self.mentioned

    def refusal(self, message: str, fix: str) -> InputError:
        line = self.table.header.line if self.table.header else None
        return InputError(Problem("header", message, fix, str(self.table.sheet.path), line))


def match_columns(table: Table, setting: Setting, unused: Iterable[Column]) -> Plan:
    plan = Plan(table, setting)
    plan.columns |= {column.position: column for column in unused}
    _follow_user(plan)
    _follow_parts(plan)
    _follow_groups(plan)
    for column in plan.free():
        if column.position in table.beside - plan.kept:
            plan.give(column, UNUSED, "beside")
    _follow_headers(plan)
    return plan


def _follow_user(plan: Plan) -> None:
    rows = plan.setting.rows
    keys = {*Card.model_fields, *plan.setting.mechanics} - {"pile", "reminders"}  # such columns are printed
    own_fields = {plain_key(key) for key in rows.columns} - keys
    sides: dict[str, list[int]] = {QUESTION: [], ANSWER: []}
    for index, (role, name) in enumerate(asked_roles(rows)):
        column = find_column(name, plan.columns.values())
        if role in sides and name.strip():
            for each in find_columns(name, plan.columns.values()):
                _give_asked(plan, each, role)
                sides[role].append(each.position)
        elif not name.strip():
            plan.barred.add(role)
        elif column and index < len(rows.columns) and role in own_fields:
            plan.columns[column.position] = column._replace(role=FIELD, reason="asked", field=role)
        elif column:
            _give_asked(plan, column, role)
    if len(sides[QUESTION]) == len(sides[ANSWER]) > 1:
        plan.pairs = list(zip(sides[QUESTION], sides[ANSWER], strict=True))
    else:
        for side, role in ((QUESTION, PARAGRAPH), (ANSWER, BACK_NOTE)):
            for position in list(dict.fromkeys(sides[side]))[1:]:
                plan.give(plan.columns[position], role, "asked")
    plan.barred |= {role for role, said in ((STAT, rows.stats), (PARAGRAPH, rows.paragraphs)) if said is not None}
    if rows.color_by is not None:
        plan.barred.add("color_by")
        if column := find_column(rows.color_by, plan.columns.values()):
            plan.color_by = column.position
            plan.barred.add("color")


def _give_asked(plan: Plan, column: Column, role: str) -> None:
    if column.role not in ("", role, FIELD) and role != UNUSED:
        message = f'The column "{excerpt(column.label)}" cannot be both {column.role} and {role}.'
        raise plan.refusal(message, "Give it one role.")
    plan.give(column, role, "asked")


def _follow_parts(plan: Plan) -> None:
    """A column that was given another role is no part any more."""
    for role, names in asked_roles(plan.setting.rows):
        if role in JOINTS and plan.lacks(role):
            columns = [each for each in dict.fromkeys(find_columns(names, plan.columns.values(), "+")) if not each.role]
            for column in columns:
                plan.give(column, role if column == columns[0] else PART, "asked")
            if len(columns) > 1:
                plan.parts.append(tuple(column.position for column in columns))


def _follow_groups(plan: Plan) -> None:
    """A column that was given another role leaves its group."""
    for names in plan.setting.rows.together or ():
        columns = [each for each in find_columns(names, plan.columns.values(), "+") if each.role in ("", PARAGRAPH)]
        if columns:
            plan.group(columns, "asked")


def _meanings(plan: Plan, column: Column) -> list[Meaning]:
    for key in plan.setting.mechanics:
        if matched(column.header) == matched(key) and not is_set_aside(column.header):
            # A Special column of nothing but phrases is no switch. It is then a field, and is reported as unplayed.
            is_prose = key in plan.setting.switches and plan.contents(column).share(lambda value: " " in value) == 1
            return [] if is_prose else [Meaning(key, 0)]
    # A deck that prints a column by name, or sets a key itself, knows better than a likely word does.
    return [
        meaning
        for meaning in vocabulary().meanings(column.header)
        if meaning.key not in (QUESTION, ANSWER)
        and (meaning.is_sure or not (plan.is_mentioned(column) or meaning.key in plan.setting.given))
    ]


def _follow_headers(plan: Plan) -> None:
    found = [(meaning, column) for column in plan.free() for meaning in _meanings(plan, column)]
    counts = [column.header for (key, rank), column in found if key == "count" and rank < LIKELY]
    if len(counts) > 1 and plan.lacks("count") and not plan.setting.rows.guess:
        fix = f'Rename one, or choose with --map "count={counts[0]}".'
        raise plan.refusal(f'Both "{counts[0]}" and "{counts[1]}" could be the number of copies.', fix)

    def order(pair: tuple[Meaning, Column]) -> tuple[bool, int, int]:
        (key, rank), column = pair
        contents = plan.contents(column)
        # "Card" may head a number, and "Item" a kind of card.
        is_poor = key == "name" and rank > 0 and (contents.are_numbers or contents.are_kinds or contents.are_pictures)
        is_poor |= key == "name" and plan.setting.rows.guess and contents.are_identifiers and contents.longest <= _CODE
        is_poor |= key == "name" and plan.setting.rows.guess and contents.filled < 0.6
        return is_poor or not contents.values, rank, column.position

    for (key, rank), column in sorted(found, key=order):
        if plan.lacks(key) and not plan.columns[column.position].role and _suits(plan, column, key, rank):
            plan.give(column, key, "header")
    if code := plan.having("code"):
        plan.setting.codes.update(value.upper() for value in plan.contents(code).values)


def _suits(plan: Plan, column: Column, key: str, rank: int) -> bool:
    """A TOML deck is taken at its sure words. In a list alone, a header may mean something else by them."""
    contents, is_sure = plan.contents(column), rank < LIKELY
    if key == "color":
        return not contents.values or are_colors(contents)
    if key == "count" and is_sure and plan.setting.rows.guess and contents.values:
        if contents.share(lambda value: is_number(value) or as_count(value) is not None) < 0.5:
            plan.misnamed[column.label] = "not counts"
        return column.label not in plan.misnamed
    if is_sure and (not plan.setting.rows.guess or key in ("text", "flavor", "group")):
        return True
    if not contents.values:
        return is_sure
    if key == "name":
        is_figures = contents.are_pictures or (contents.are_numbers and len(plan.columns) > 1 and rank > 0)
        return not is_figures and contents.usual_length <= _USUAL_NAME
    if key == "count":
        return contents.are_counts(_MOST_COPIES)
    if key == "art":
        return contents.are_pictures or contents.are_addresses or (is_sure and contents.usual_length <= _USUAL_NAME)
    if key == "back":
        return contents.are_pictures or contents.are_addresses or contents.are_kinds or is_sure
    if key == "cost":
        return contents.longest <= _LONGEST_COST or contents.share(lambda value: "{icon:" in value) > 0
    if key == "code":
        codes = {value.upper() for value in contents.values} - plan.setting.codes
        return len(codes) == len(contents.values) and contents.longest <= _LONGEST_CODE
    if key == "template":
        return not plan.setting.is_direct or contents.share(is_template) >= 0.5
    if key == "icon":
        if not plan.setting.is_direct or contents.share(lambda value: value in built_in_icons()) >= 0.5:
            return True
        # Another program's list may name icons too, and a few of its names will be in a pack by chance.
        return not contents.are_pictures and contents.share(plan.has_icon) >= 0.75
    if key == "type":
        return contents.usual_length <= _USUAL_TYPE
    return is_sure or contents.are_words


def is_template(value: str) -> bool:
    """Whether a list that has no deck can print it."""
    return value.lower() in LOOKS or value.lower() in builtin("templates").data["template"]


def leave_to_deck(plan: Plan) -> None:
    """The other columns become fields, for a TOML deck to print as it will."""
    names = Counter(field_key(column.header) for column in plan.columns.values() if column.header[:1] not in "@")
    for column in plan.free():
        if not column.header:
            plan.give(column, UNUSED, "no header")
        elif names[field_key(column.header)] > 1:
            message = f'{names[field_key(column.header)]} columns are headed "{excerpt(column.header)}".'
            raise plan.refusal(message, "Rename or remove all but one.")
        else:
            plan.make_field(column)
