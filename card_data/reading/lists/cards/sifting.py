"""Takes out the rows of a table that are no cards: totals, rows that are only numbered, and notes below."""

import re

from card_data.model.lists import ANSWER, BACK_NOTE, DETAIL, PARAGRAPH, PART, QUESTION, STAT, RowReason
from card_data.reading.lists.choices import find_column
from card_data.reading.lists.columns.matching import Plan
from card_data.reading.lists.contents import as_count, is_number
from card_data.reading.lists.sources.sheet import Row, Unreadable
from card_data.reading.lists.tables.headers import width
from card_data.reading.lists.vocabulary import vocabulary

_SAYING = ("text", "flavor", ANSWER, PARAGRAPH, PART, BACK_NOTE)
_LONGEST_LABEL = 20
_COMMENT = re.compile(r"#+ |//|[-=]{2,} ?\w.*[-=]{2}$")  # a heading between the cards


def sift_rows(plan: Plan) -> bool:
    """Whether any row was left out."""
    table, columns = plan.table, plan.columns.values()
    titles = [column.position for column in columns if column.role in ("name", QUESTION, "art")]
    saying = [column.position for column in columns if column.role in _SAYING]
    code = plan.having("code") if plan.setting.mechanics else None  # enough to change a kit's card
    rows, own = table.rows, [column for column in table.columns if column not in table.beside]
    last_card = max((at for at, row in enumerate(rows) if any(map(row.cell, titles))), default=-1)
    last_said = max((at for at, row in enumerate(rows) if any(map(row.cell, saying))), default=len(rows))
    kept: list[Row] = []
    valued = valued_columns(plan) if plan.setting.rows.nameless else []
    needed, is_below = find_column(plan.setting.rows.needs or "", columns), False
    for index, row in enumerate(rows):
        is_below = is_below or (index > last_card >= 0 and row.after_gap)
        is_below = is_below or (index > last_said and row.after_gap and row.cells[0].endswith(":"))  # a legend
        is_titled = any(map(row.cell, titles)) or bool(code and row.cell(code.position))
        reason: RowReason | None = None
        if needed and is_off(row.cell(needed.position)):
            reason = "lacking"
        elif kept and not table.sheet.is_keyed and _is_total(row, own, titles, kept, index == len(rows) - 1):
            reason = "total"
        elif not is_titled and not any(says_something(row.cell(column)) for column in (*saying, *valued)):
            reason = "filler"
        elif not table.sheet.is_keyed and width(row) == 1 < len(own) and _COMMENT.match(row.cells[0]):
            reason = "title"
        elif is_below or (index == len(rows) - 1 and _is_footnote(row, kept)):
            reason = "note"
        if reason:
            table.leave_out([row], reason)
        else:
            kept.append(row)
    table.rows = kept
    return len(kept) < len(rows)


def valued_columns(plan: Plan) -> list[int]:
    """Those that can make a card of a row that has no name and no text."""
    return [
        column.position for column in plan.columns.values() if column.role in (STAT, DETAIL, "type", "cost", "count")
    ]


def says_something(cell: str) -> bool:
    """A formula that was filled down past the last card gives 0 or an error."""
    return bool(cell) and not isinstance(cell, Unreadable) and cell not in ("0", "-")


def is_off(cell: str) -> bool:
    return not says_something(cell) or cell.upper() in vocabulary().false or vocabulary().is_in("noes", cell)


def _is_total(row: Row, columns: list[int], titles: list[int], above: list[Row], is_last: bool) -> bool:
    """A word for a total and nothing but numbers, of which one is larger than any above it."""
    first = next((cell for column in columns if (cell := row.cell(column)) and not is_number(cell)), "")
    if len(first) > _LONGEST_LABEL or (first and not vocabulary().is_in("totals", first)):
        return False
    others = [column for column in columns if row.cell(column) and row.cell(column) != first]
    if not all(is_number(row.cell(column)) or isinstance(row.cell(column), Unreadable) for column in others):
        return False
    if not any(map(row.cell, titles)):
        return bool(first) or (is_last and any(_tops(row, column, above, exactly=True) for column in others))
    if not first:
        return False
    # A card may be called Total. Then it has as much to say as the others, and its numbers are like theirs.
    says_less = is_last and all(width(other) > len(others) + 1 or other.cells[len(row.cells) :] for other in above)
    return says_less or any(_tops(row, column, above) for column in others)


def _tops(row: Row, column: int, above: list[Row], exactly: bool = False) -> bool:
    total = as_count(row.cell(column))
    if total is None:
        return not exactly
    values = [as_count(other.cell(column)) or 0 for other in above[-1000:]]
    return total == sum(values) or (total > max(values) and not exactly)


def _is_footnote(row: Row, above: list[Row]) -> bool:
    """A lone sentence that stands apart, under rows that all have more."""
    if not (row.after_gap and above and width(row) == 1 and len(row.cells[-1].split()) > 3):
        return False
    return all(width(other) > 1 for other in above) and not all(other.after_gap for other in above)
