"""Follows a header that has a telling word among others, such as "Main text", if its column bears that out."""

from card_data.model.lists import QUESTION, Column
from card_data.reading.lists.columns.matching import Plan
from card_data.reading.lists.vocabulary import vocabulary

_MOST_COPIES = 30
_USUAL_TEXT = 20


def follow_loose_headers(plan: Plan) -> None:
    free = [column for column in plan.free() if not plan.is_mentioned(column) and plan.contents(column).values]
    found = {"count": [column for column in free if _is_count(plan, column)]}
    if not plan.having(QUESTION):
        prose = [column for column in free if _is_prose(plan, column)]
        found["flavor"] = [column for column in prose if "flavor" in vocabulary().hints(column.header)]
        found["text"] = [c for c in prose if "text" in vocabulary().hints(c.header) and c not in found["flavor"]]
    for key, columns in found.items():
        # Where there are several, each needs its header.
        is_alone = len(columns) == 1 and (key != "text" or plan.contents(columns[0]).filled >= 0.8)
        if is_alone and plan.lacks(key) and key not in plan.setting.given:
            plan.give(columns[0], key)


def _is_prose(plan: Plan, column: Column) -> bool:
    contents = plan.contents(column)
    if not contents.are_words or contents.are_identifiers or vocabulary().has_word("notes", column.header):
        return False
    return contents.are_sentences or (contents.usual_length > _USUAL_TEXT and not contents.are_stats)


def _is_count(plan: Plan, column: Column) -> bool:
    return vocabulary().is_count(column.header) and plan.contents(column).are_counts(_MOST_COPIES)
