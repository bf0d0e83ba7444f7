"""Numbered columns, above all a quiz's choices: which hold them, and how they and the right one are printed."""

import re
import zlib
from string import ascii_uppercase

from card_data.model.lists import ANSWER, PARAGRAPH, Column
from card_data.reading.lists.columns.matching import Plan
from card_data.reading.lists.vocabulary import matched, vocabulary, words_of

_NUMBERED = re.compile(r"(.*?)[\s_.#-]*([0-9]{1,2}|(?<![^\W_])[A-Fa-f]|(?<=[a-z])[A-F])")


def stem(header: str) -> str | None:
    """What is left of Clue 2 or optionB without its number. None if it has none."""
    found = _NUMBERED.fullmatch(header)
    return matched(found[1]) if found else None


def series(plan: Plan, column: Column) -> list[Column]:
    """The columns that are numbered along with this one."""
    own = stem(column.header)
    return [] if own is None else [other for other in plan.columns.values() if stem(other.header) == own]


def is_line(plan: Plan, column: Column) -> bool:
    """One of the numbered columns that hold a text line by line."""
    return vocabulary().is_in("lines", stem(column.header) or "") and len(series(plan, column)) > 1


def is_wrong_answer(plan: Plan, column: Column) -> bool:
    """One column of numbers is a learner's score, unless the answers are numbers too."""
    answer = plan.having(ANSWER)
    if not answer or not vocabulary().has_word("wrong", column.header):
        return False
    return not plan.contents(column).are_numbers or plan.contents(answer).are_numbers or bool(series(plan, column))


def holds_choices(plan: Plan, column: Column, answer: Column) -> bool:
    """Whether its cells have several lines, of which one is the answer."""
    cells = [(row.cell(column.position).split("\n"), row.cell(answer.position)) for row in plan.table.rows[:50]]
    return sum(len(lines) > 1 and right in lines for lines, right in cells) > 0.7 * len(cells)


def is_choice(plan: Plan, column: Column) -> bool:
    """Whether a column belongs on the front, as one of the choices or a hint."""
    words, answer = vocabulary(), plan.having(ANSWER)
    if answer and holds_choices(plan, column, answer):
        return True
    if any(words.is_in("choices", word.rstrip("0123456789")) for word in words_of(column.header)[:1]):
        return len(column.header) > 1 or sum(each.role != ANSWER for each in series(plan, column)) > 1
    if answer and answer.header != column.header and matched(column.header) == "answers":
        return True
    is_answer = any(key == ANSWER for key, _ in words.meanings(stem(column.header) or ""))
    is_answer = is_answer and not words.is_in("senses", stem(column.header) or "")
    is_named = is_answer or words.is_in("choices", stem(column.header) or "")
    return is_named and len(series(plan, column)) > 1


class Choices:
    """Those of one table of flash cards."""

    def __init__(self, plan: Plan) -> None:
        answer = plan.having(ANSWER)
        fronts = [column for column in plan.columns.values() if answer and column.role == PARAGRAPH]
        self._wrong = [column for column in fronts if is_wrong_answer(plan, column)]
        offered = [c for c in fronts if is_choice(plan, c) and not vocabulary().has_word("hints", c.header)]
        self._offered = offered if len(offered) == 1 else [c for c in offered if len(series(plan, c)) > 1]
        self._answers = set(plan.contents(answer).kinds) if answer else set()

    def arrange(self, values: dict[Column, str], answer: str) -> tuple[list[Column], list[str], str]:
        """The columns that are choices, their lines for the front, and the answer for the back."""
        columns = [column for column in self._wrong or self._offered if column in values]
        choices = [values[column] for column in columns]
        if len(columns) == 1:
            choices = choices[0].split("\n")
        if self._wrong and choices and answer:
            # The order must not give the answer away, and must be the same in every build.
            choices = sorted(dict.fromkeys([answer, *choices]), key=lambda choice: zlib.crc32(choice.encode()))
        is_series = not self._wrong and len(columns) > 1
        places = [self._offered.index(column) for column in columns] if is_series else list(range(len(choices)))
        while len(choices) > 2 and choices[-1] in ("N/A", "n/a", "-") and choices[-1] != answer:
            del choices[-1], places[-1]
        if len(choices) < 2 or places[-1] >= len(ascii_uppercase):
            return [], [], answer
        right = self._right(dict(zip(places, choices, strict=True)), answer)
        has_marks = all(re.match(r"\(?[A-Za-z1-9][.):] ", choice) for choice in choices)
        is_counted = right is None and answer.isdecimal()
        lines = {
            place: choice if has_marks else f"**{place + 1 if is_counted else ascii_uppercase[place]}:** {choice}"
            for place, choice in zip(places, choices, strict=True)
        }
        return columns, list(lines.values()), answer if right is None else lines[right]

    def _right(self, choices: dict[int, str], answer: str) -> int | None:
        """An answer may be a choice's words, its letter, its header, or its number from 0 or from 1."""
        same = [place for place, choice in choices.items() if choice.casefold() == answer.casefold()]
        are_numbers = all(each.isdecimal() and len(each) == 1 for each in self._answers)
        are_letters = all(len(each) == 1 and each.upper() in ascii_uppercase[:8] for each in self._answers)
        place = None
        if self._wrong or (same and not are_numbers and not are_letters):
            place = same[0] if same else None
        elif are_letters and answer:
            place = ascii_uppercase.find(answer.upper())
        elif are_numbers and answer.isdecimal() and not same:
            if "0" in self._answers:
                place = int(answer)
            elif len(self._offered) > 1 and self._offered[0].header.endswith("1"):
                place = int(answer) - 1
        else:
            place = next((at for at, c in enumerate(self._offered) if matched(c.header) == matched(answer)), None)
        return place if place in choices else None
