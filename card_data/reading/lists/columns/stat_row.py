"""Chooses the columns of the stat row, where there are more short ones than it holds."""

from card_data.model.lists import DETAIL, STAT, Column
from card_data.reading.lists.choices import find_column
from card_data.reading.lists.columns.matching import Plan
from card_data.reading.lists.vocabulary import matched, vocabulary

MOST_STATS = 6


def limit_stats(plan: Plan) -> None:
    """The stat row takes the most telling columns. The rest start the text."""
    asked = [find_column(name, plan.columns.values()) for name in plan.setting.rows.stats or ()]

    def order(column: Column) -> tuple[int, int]:
        return (0, asked.index(column)) if column in asked else (_standing(plan, column), column.position)

    for column in sorted((c for c in plan.columns.values() if c.role == STAT), key=order)[MOST_STATS:]:
        plan.give(column, DETAIL, column.reason)


def _standing(plan: Plan, column: Column) -> int:
    contents = plan.contents(column)
    if vocabulary().is_in("main", column.header):
        return 1
    if vocabulary().has_word("main", column.header) and contents.are_numbers:
        return 1
    if vocabulary().is_in("minor", column.header):
        return 4
    is_mark = contents.are_ticks or contents.share(lambda value: matched(value) == matched(column.header)) == 1
    return 3 if is_mark else 2
