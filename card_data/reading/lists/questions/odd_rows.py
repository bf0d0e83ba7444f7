"""Finds the columns that may tell the cards from other rows, such as subtotals or drafts."""

from collections.abc import Iterator

from card_data.common.errors import Tick, counted, excerpt
from card_data.model.lists import QUESTION, UNSEEN, UNUSED, Column
from card_data.reading.lists.cards.sifting import is_off
from card_data.reading.lists.columns.matching import Plan
from card_data.reading.lists.sources.sheet import Row
from card_data.reading.lists.vocabulary import vocabulary
from card_data.wording.markup import unstyled

_MOST_ODD = 0.35  # of the rows


def needed_columns(plan: Plan) -> Iterator[Tick]:
    title = plan.having("name", QUESTION, "art")
    if plan.setting.rows.needs is not None or title is None:
        return
    columns = [column for column in plan.columns.values() if column != title and column.role not in UNSEEN]
    switches = [c for c in columns if vocabulary().has_word("switches", c.header) and len(plan.contents(c).kinds) < 3]
    for column in dict.fromkeys([*switches, *_lacked_by_bare_rows(plan, columns)]):
        if 0 < len(rows := _lacking(plan, column)) < len(plan.table.rows):
            sample = f"not {counted(len(rows), 'row')}, such as {excerpt(unstyled(rows[0].cell(title.position)))}"
            label = f"Only the rows that have {excerpt(column.label)}"
            yield Tick("extra", label, sample, f"needs={plan.names[column.position]}", False)


def _lacking(plan: Plan, column: Column) -> list[Row]:
    return [row for row in plan.table.rows if is_off(row.cell(column.position))]


def _lacked_by_bare_rows(plan: Plan, columns: list[Column]) -> list[Column]:
    """The type or the text, if the few rows that lack it have next to no other words, where the rest have some."""
    usual, wordy = plan.having("type") or plan.having("text"), [c for c in columns if plan.contents(c).are_words]
    if not usual or not 1 - _MOST_ODD <= plan.contents(usual).filled < 1 or plan.table.sheet.is_keyed:
        return []
    rows, others = _lacking(plan, usual), [column for column in wordy if column != usual and column.role != UNUSED]
    words = sum(any(map(str.isalpha, row.cell(column.position))) for row in rows for column in others)
    expected = len(rows) * sum(plan.contents(column).filled for column in others)
    return [usual] if expected >= len(rows) / 2 and words < expected / 3 else []
