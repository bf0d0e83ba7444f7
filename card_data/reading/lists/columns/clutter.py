"""Finds the columns that mean nothing on paper: a program's keys and settings, repeats, and other languages."""

import re
from collections import Counter

from card_data.model.lists import ANSWER, QUESTION, UNUSED, Column
from card_data.reading.lists.columns.matching import Plan
from card_data.reading.lists.contents import Contents, is_tick
from card_data.reading.lists.vocabulary import KEY, matched, vocabulary, words_of

_COMPARED_ROWS = 50
_SERIAL = re.compile(r"([A-Za-z][A-Za-z0-9_-]*?)[0-9]+")
_TIMESTAMP = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9]{2}:[0-9]{2}\S*")
_DATA = re.compile(r"""\[?\s*\{\s*(["']\w+["']\s*:|\w+:\s*["']).*|\[\]|\{\}""", re.DOTALL)
_KEYWORD = re.compile(r"[a-z0-9]+(_[a-z0-9]+)+(, [a-z0-9_]+)*|[A-Z0-9]+(_[A-Z0-9]+)+")
_HEX_COLOR = re.compile(r"#([0-9a-fA-F]{6}|[0-9a-fA-F]{8})")


def is_machine(plan: Plan, column: Column) -> bool:
    """Addresses, files, times of saving and long keys."""
    contents = plan.contents(column)
    if contents.are_numbers:
        return False
    is_key = contents.usual_length > 18 or contents.share(lambda value: "_" in value) > 0.5
    if contents.are_identifiers and is_key and (contents.distinct > 0.8 or not column.header or contents.longest > 18):
        return True
    is_coded = contents.share(lambda value: _TIMESTAMP.fullmatch(value) or _HEX_COLOR.fullmatch(value)) > 0.8
    return is_coded or contents.are_addresses or contents.are_pictures or contents.are_files


def are_note_types(contents: Contents) -> bool:
    """Such as Basic, which says how a program shows a flash card."""
    return contents.share(lambda value: vocabulary().is_in("note_types", value)) == 1


def is_bookkeeping(plan: Plan, column: Column) -> bool:
    """Whether a column serves its designer or a program, and no player."""
    words, contents = vocabulary(), plan.contents(column)
    is_color = words.meaning(column.header.rstrip("0123456789_ ")) == "color"
    is_color = is_color and not contents.share(lambda value: "{{" in value or "_" in value)
    is_note = bool(plan.having(ANSWER)) and words.is_in("notes", column.header)
    # A Number that recurs is a card's value, and no row's number.
    is_value = words.is_in("numbers", column.header) and contents.distinct < 0.8
    if words.is_private(column.header) and not (is_color or is_note or is_value):
        return True
    return column.header == KEY or is_machine(plan, column) or _numbers_rows(plan, column)


def is_setting(plan: Plan, column: Column) -> bool:
    """Such as Updated or Active, which are a game's own words where they hold anything else."""
    words, contents = vocabulary(), plan.contents(column)
    if words.has_word("layout", column.header) and (not contents.are_words or contents.share(is_tick) > 0.8):
        return True
    if contents.share(_KEYWORD.fullmatch) == 1 and len(contents.kinds) == 1 < len(contents.values):
        return True
    if has_coordinates(plan) and words.has_word("coordinates", column.header) and contents.are_numbers:
        return True
    if not words.has_word("settings", column.header):
        return False
    if contents.are_ticks or contents.share(lambda value: value in ("0", "1")) == 1:
        return len(contents.kinds) == 1 and len(contents.values) > 1
    return contents.share(lambda value: words.is_in("language_codes", value) or re.search(r"\d[-./]\d", value)) > 0.8


def are_records(contents: Contents) -> bool:
    return contents.share(_DATA.fullmatch) > 0.5


def has_coordinates(plan: Plan) -> bool:
    return {"x", "y"} <= {matched(column.header) for column in plan.columns.values()}


def _numbers_rows(plan: Plan, column: Column) -> bool:
    values = plan.contents(column).values[:_COMPARED_ROWS]
    if len(values) <= 3:
        return False
    if not column.header or vocabulary().has_word("ordering", column.header):
        return values in ([str(n + start) for n in range(len(values))] for start in (0, 1))
    is_first = column.position == min(plan.columns) and not vocabulary().has_word("main", column.header)
    is_serial = len(set(values)) == len(values) and all(map(_SERIAL.fullmatch, values))
    return is_first and is_serial and matched(column.header).endswith(("id", "key", "code", "ref"))


def is_repeat(plan: Plan, column: Column) -> bool:
    """A column that says again what another does: fire-bolt for the name, or Correct Index for Correct Answer."""
    rows, own, answer = plan.table.rows[:_COMPARED_ROWS], words_of(column.header), plan.having(ANSWER)
    if answer and own and all(vocabulary().has_word("right", each.header) for each in (answer, column)):
        return plan.contents(column).longest == 1
    for other in plan.columns.values():
        is_variant = len(own) > 1 and own[:-1] == words_of(other.header) and vocabulary().is_in("variants", own[-1])
        if is_variant and other.role != UNUSED:
            return True
        if other.role in ("name", "text", QUESTION, "type") and len(rows) > 2:
            same = sum(matched(row.cell(column.position)) == matched(row.cell(other.position)) != "" for row in rows)
            if same > 0.8 * len(rows):
                return True
    return False


def _in_language(header: str) -> tuple[str, str]:
    """A header without the language that it starts or ends with, and that language."""
    words = list(words_of(header))
    for at in (-1, 0) if len(words) > 1 else ():
        if vocabulary().is_in("languages", words[at]) or vocabulary().is_in("language_codes", words[at]):
            language = words.pop(at)
            return "".join(words), language
    return "".join(words), ""


def leave_out_translations(plan: Plan) -> None:
    """A list that has its columns in several languages prints in that of its name, or else in the first."""
    parts = {at: _in_language(column.header) for at, column in plan.columns.items() if column.header}
    times = Counter(base for base, _ in set(parts.values()))
    twins = {at: part for at, part in parts.items() if times[part[0]] > 1}
    text = plan.having("text")
    if len({base for base, _ in twins.values()}) < 2 and not (text and text.position in twins and plan.having("name")):
        return
    titles = [column.position for column in (plan.having("name"), text) if column and column.position in twins]
    kept = twins[titles[0] if titles else min(twins)][1]
    for at, (base, language) in twins.items():
        column = plan.columns[at]
        if language == kept or (base, kept) not in twins.values() or column.reason == "asked":
            continue
        own = plan.columns[next(other for other, part in twins.items() if part == (base, kept))]
        if column.role not in ("", UNUSED) and not own.role:
            plan.give(own, column.role, column.reason)
        elif column.role or plan.is_mentioned(column):
            continue
        plan.give(column, UNUSED, "translation")
