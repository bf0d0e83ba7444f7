"""Columns that repeat: Cost1, Action1, Cost2, Action2, or several questions with their answers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, groupby, pairwise, takewhile

from card_data.model.lists import ANSWER, PARAGRAPH, QUESTION, Column
from card_data.reading.lists.columns.clutter import is_bookkeeping
from card_data.reading.lists.columns.matching import Plan
from card_data.reading.lists.vocabulary import matched, vocabulary, words_of

_NUMBERED = re.compile(r"(\D*)([0-9]{1,2})(\D*)")


def _numbered(column: Column) -> tuple[str, str]:
    """Its header without the number in it, and that number."""
    found = _NUMBERED.fullmatch(column.header)
    return (matched(found[1] + found[3]), found[2]) if found else (matched(column.header), "")


def means(column: Column, side: str) -> bool:
    """Whether its header is no more than a word for a question or an answer, and perhaps a number."""
    return any(key == side for key, _ in vocabulary().meanings(_numbered(column)[0]))


def find_pairs(plan: Plan) -> None:
    """Each answer has its question's number, or follows it and is named after it."""
    if not plan.lacks(QUESTION) or not plan.lacks(ANSWER):
        return
    free = [
        column for column in plan.free() if not is_bookkeeping(plan, column) and not plan.contents(column).are_ticks
    ]
    pairs = []
    for question, answer in pairwise(free):
        own, words = words_of(question.header), words_of(answer.header)
        rest = "".join(word for word in words if word not in own)
        is_named_after = len(words) > len(own) > 0 and set(own) < set(words) and vocabulary().is_in("answers", rest)
        if is_named_after or (means(question, QUESTION) and means(answer, ANSWER)):
            pairs.append((question.position, answer.position))
    if len(pairs) < 2:
        questions, answers = (
            {number: c.position for c in free if (number := _numbered(c)[1]) and means(c, side)}
            for side in (QUESTION, ANSWER)
        )
        pairs = (
            [(questions[number], answers[number]) for number in questions] if questions.keys() == answers.keys() else []
        )
    if len(pairs) > 1 and len({at for pair in pairs for at in pair}) == 2 * len(pairs):
        plan.pairs = pairs
        for pair in pairs:
            for position, role in zip(pair, (QUESTION, ANSWER), strict=True):
                plan.give(plan.columns[position], role, "header")


def find_groups(plan: Plan) -> None:
    """Two or more headers that come again with another number. Figures alone are left to be stats."""
    if plan.setting.rows.together is not None or PARAGRAPH in plan.barred or plan.having(ANSWER):
        return
    _find_repeats(plan)
    if plan.having("name"):
        _find_named_runs(plan)
    free = [c for c in plan.free() if _numbered(c)[1] and not is_bookkeeping(plan, c) and not plan.is_mentioned(c)]
    times = Counter(stem for stem, _ in set(map(_numbered, free)))
    by_number = defaultdict(list)
    for column in free:
        by_number[_numbered(column)[1]].append(column)
    repeated = [column for column in free if times[_numbered(column)[0]] > 1]
    if sum(count > 1 for count in times.values()) < 2 or not any(plan.contents(c).are_words for c in repeated):
        return
    numbers = [_numbered(column)[1] for column in repeated]
    is_side_by_side = sum(one != other for one, other in pairwise(numbers)) < len(set(numbers))
    if not is_side_by_side and not all(_go_together(plan, columns) for columns in by_number.values()):
        return
    for columns in by_number.values():
        if any(column in repeated for column in columns):
            plan.group(columns)


def _find_repeats(plan: Plan) -> None:
    """Cost, Effect, Cost, Effect: the same headers again, with no number."""
    columns = list(plan.columns.values())
    headers = [matched(column.header) for column in columns]
    for start in (at for at, header in enumerate(headers) if header and header in headers[at + 2 :]):
        size = headers.index(headers[start], start + 2) - start
        places = range(start, len(columns), size)
        runs = [columns[at : at + size] for at in _while_alike(headers, places)]
        if len(runs) > 1 and all(c.reason != "asked" and c.role not in ("name", "art") for run in runs for c in run):
            for run in runs:
                plan.group(run)
            return


def _find_named_runs(plan: Plan) -> None:
    """Day name, Day text, Night name, Night text: the same headers again, after another word."""
    free = [c for c in plan.free() if not is_bookkeeping(plan, c) and not plan.is_mentioned(c)]
    runs = defaultdict(list)
    for _, columns in groupby(free, key=lambda column: words_of(column.header)[:1]):
        run = list(columns)
        runs[tuple(words_of(column.header)[1:] for column in run)].append(run)
    for ends, alike in runs.items():
        if len(ends) > 1 < len(alike) and all(ends) and not all(plan.contents(c).are_stats for c in chain(*alike)):
            for run in alike:
                plan.group(run)


def _while_alike(headers: list[str], starts: range) -> Iterator[int]:
    first = headers[starts.start : starts.start + starts.step]
    return takewhile(lambda at: headers[at : at + starts.step] == first, starts)


def _go_together(plan: Plan, columns: list[Column]) -> bool:
    """Whether a row has all of them or none. Gain1, Gain2, Lose1, Lose2 may be two lists, and no groups."""
    rows = plan.table.rows
    return 10 * sum(len({bool(row.cell(column.position)) for column in columns}) > 1 for row in rows) <= len(rows)
