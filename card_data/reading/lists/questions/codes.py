"""Finds what may be a list's own codes, such as $G in a text, a suit that is a number, or an inner key."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from card_data.common.errors import Tick, excerpt
from card_data.model.lists import ANSWER, DETAIL, PARAGRAPH, QUESTION, STAT, Column
from card_data.reading.lists.cards.legend import OWN_MARKERS
from card_data.reading.lists.columns.matching import Plan
from card_data.reading.lists.reader import CardList
from card_data.reading.lists.sources.nesting import Nested
from card_data.reading.lists.vocabulary import spaced, vocabulary
from card_data.wording.markup import unstyled

_WORDED = ("name", "text", "flavor", "type", "cost", QUESTION, STAT, DETAIL, PARAGRAPH)
_MARKED = re.compile(
    r"[$\\#¤§@^~](?:[a-z]{1,12}|[A-Z][a-z]{1,12}|[A-Z]{1,4})|(?<![\w/:])[/:](?:[a-z]|[A-Z]{1,2})(?![a-z])"
    rf"|\{{(?!{OWN_MARKERS})"
    r"[\w:/+ -]{1,16}\}|\[[^\W\d][\w/+-]{0,15}\]|<[^\W\d]\w{0,15}>"
)
_SPELT_OUT = re.compile(r"[\[{<][^\W\d_]{3,}[]}>]")
_KEY = re.compile(r"(?!.* (in|as)\b)[\w -]{1,40}")
_LETTERS = re.compile("(?![IVX]+$)(?:[A-Za-z]{1,2}|[A-Z]{3})")
_TRIED, _MOST_KINDS, _MOST_OFFERED, _FEWEST_TIMES = 200, 13, 30, 3


def codes_in(plans: list[Plan], listed: CardList) -> tuple[list[Tick], list[str]]:
    """Those to offer, and those of them that no player could read. What a flash card says is meant as it stands."""
    plans = [plan for plan in plans if not plan.having(ANSWER) and not plan.setting.rows.legend]
    columns = [(plan, c) for plan in plans for c in plan.columns.values() if c.role in _WORDED]
    text = "\n".join(value for plan, column in columns for value in _some(plan.contents(column).values))
    times = Counter(_MARKED.findall(text))
    printed = repr(listed.data["card"]) if times else ""
    ranked = sorted(
        (code for code, n in times.most_common() if n > 1), key=lambda code: bool(_SPELT_OUT.fullmatch(code))
    )
    marked = [code for code in ranked[:_MOST_OFFERED] if repr(code)[1:-1] in printed]
    samples = {code: _around(code, text) for code in marked}
    inner = dict(islice((each for plan, column in columns for each in _inner_keys(plan, column)), _MOST_OFFERED))
    for plan, column in columns:
        if len(samples) + len(values := list(_coded(plan, column))) <= _MOST_OFFERED:
            samples |= dict(values)
    ticks = [
        Tick("code", code, sample, f"legend={code} as {_itself(code)}", True)
        for code, sample in (inner | samples).items()
    ]
    return ticks, [*inner, *(c for c in marked if times[c] >= _FEWEST_TIMES and not _SPELT_OUT.fullmatch(c))]


def _itself(code: str) -> str:
    word, joint, _ = code.partition(" in ")
    return spaced(word) if joint else code


def _some(values: list[str]) -> list[str]:
    return [value[:1000] for value in values[:: len(values) // _TRIED + 1]]


def _around(code: str, text: str) -> str:
    before, _, after = text.partition(code)
    before, after = before[-60:].rpartition("\n")[2], after[:60].partition("\n")[0]
    return excerpt(unstyled(" ".join(before.split(" ")[-3:]) + code + after))


def _inner_keys(plan: Plan, column: Column) -> Iterator[tuple[str, str]]:
    cells = [cell for cell in plan.contents(column).values[:_TRIED] if isinstance(cell, Nested)]
    firsts = {key: cell for cell in reversed(cells) for key in cell.keys if _KEY.fullmatch(key)}
    for key, cell in firsts.items():
        yield f"{key} in {plan.names[column.position]}", _around(spaced(key), cell)


def names_kinds(column: Column) -> bool:
    """Whether its header is such as Suit or Colour, under which a player expects words."""
    words = vocabulary()
    return words.has_word("kinds", column.header) or not words.hints(column.header).isdisjoint(
        ("type", "color", "group")
    )


def _coded(plan: Plan, column: Column) -> Iterator[tuple[str, str]]:
    """The few values of a column of kinds that has letters or numbers for them, each with a card that has it."""
    contents, title = plan.contents(column), plan.having("name", QUESTION)
    if len(contents.kinds) > _MOST_KINDS or contents.distinct > 0.5:
        return
    if contents.share(_LETTERS.fullmatch) >= 0.5 or (names_kinds(column) and contents.share(str.isdecimal) == 1):
        rows = {row.cell(column.position): row for row in reversed(plan.table.rows)}
        for value in sorted(filter(str.isalnum, contents.kinds), key=lambda value: (len(value), value)):
            sample = excerpt(unstyled(rows[value].cell(title.position))) if title and title != column else ""
            yield f"{value} in {plan.names[column.position]}", sample
