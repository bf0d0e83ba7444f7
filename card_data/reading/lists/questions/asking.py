"""Reads a list by the answers that are known, and words what is still in doubt as questions.

Each choice is tried before it is offered, so its label says what it really gives, and none leads to an error.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from card_data.common.errors import Checklist, Choice, InputError, Problem, Question, Summary, counted
from card_data.common.folders import Folders
from card_data.reading.lists.choices import Setting, keys_said, with_answers, with_flags
from card_data.reading.lists.columns.matching import Plan
from card_data.reading.lists.questions.answers import answers_path, columns_of, recall
from card_data.reading.lists.questions.checklist import checklist, sheets_in_doubt
from card_data.reading.lists.questions.doubts import Doubt, column_doubts, doubts, longest, unlabelled
from card_data.reading.lists.reader import CardList, read_opened
from card_data.reading.lists.report import in_one_line
from card_data.reading.lists.sources.opening import open_list

MOST_QUESTIONS = 3


def read_list(path: Path, setting: Setting, folders: Folders, problems: list[Problem]) -> CardList:
    """Faults in single rows go to `problems`; one in the whole file raises `InputError`."""
    asker = _Asker(path, setting, folders, problems)
    notes = asker.recall() if setting.is_direct else []
    questions = asker.questions()
    listed = asker.read(asker.answers)[0]
    listed.readings[:] = [reading._replace(answers=asker.answers) for reading in listed.readings]
    told = [*listed.problems, *notes]
    problems += [*(in_one_line(told) if setting.is_direct else told), *questions]
    return listed


class _Asker:
    """`answers` are the values for `--map` that are in force, besides the user's own."""

    def __init__(self, path: Path, setting: Setting, folders: Folders, problems: list[Problem]) -> None:
        self._path, self._setting, self._folders = path, setting, folders
        self._opened = open_list(path, problems)
        self._readings: dict[tuple[str, ...], tuple[CardList, list[Plan]]] = {}
        self.answers: tuple[str, ...] = ()

    def read(self, answers: tuple[str, ...]) -> tuple[CardList, list[Plan]]:
        if answers not in self._readings:
            rows = with_answers(self._setting.rows, answers) if answers else self._setting.rows
            setting = replace(self._setting, rows=rows)
            self._readings[answers] = read_opened(self._path, self._opened, setting, self._folders)
        return self._readings[answers]

    def _try(self, *answers: str) -> CardList | None:
        """None if they give no cards, or an error."""
        with suppress(InputError):
            listed = self.read(answers)[0]
            if listed.copies and all(problem.severity != "error" for problem in listed.problems):
                return listed
        return None

    def _unused(self, message: str) -> list[Problem]:
        fix = "Build it with --ask to answer afresh."
        return [Problem("answers", message, fix, str(self._path), severity="warning")]

    def recall(self) -> list[Problem]:
        """Put in force the remembered answers that `--map` and `--sheet` do not overrule."""
        try:
            earlier = recall(self._path)
            apt = [each.map for each in earlier.answers if each.sheet == self._setting.rows.sheet] if earlier else []
            said = {value: keys_said(with_flags({}, [value], ())) for value in apt}
        except (ValueError, InputError):
            return self._unused(f"Your answers in {answers_path(self._path)} cannot be read, and are not used.")
        if earlier is None:
            return []
        if earlier.columns != columns_of(self._opened):
            return self._unused("Its columns have changed, so your earlier answers are not used.")
        own = keys_said(self._setting.rows.model_dump(exclude_unset=True)) - {"skip", "keep", "legend"}
        if self._setting.rows.keep:
            own.add("skip")
        for value, keys in said.items():
            with suppress(InputError):  # it gives a column one role, and --map another
                if own.isdisjoint(keys) and self.read((*self.answers, value)):
                    self.answers += (value,)
        if not self.answers:
            return []
        message, fix = f"As you answered: {'; '.join(self.answers)}.", "build --ask asks again."
        return [Summary("answers", message, fix, str(self._path), severity="warning")]

    def _plans(self, answer: str) -> list[Plan]:
        with suppress(InputError):
            return [plan for plan in self.read((*self.answers, answer))[1] if plan.table.rows]
        return []

    def _doubts(self) -> Iterator[Doubt]:
        """The sheets decide what else there is to ask, and so do the columns' labels."""
        plans = [plan for plan in self.read(self.answers)[1] if plan.table.rows and plan.setting.rows.guess]
        if not plans or self._setting.mechanics:
            return
        sheets = sheets_in_doubt(self._opened, plans)
        main = longest(plans)
        if not sheets:
            yield from doubts(plans)
            yield from () if unlabelled(main) else column_doubts(main)
        every = self._plans(",".join(sheets.values())) if sheets else []
        yield from checklist(plans, sheets, every, self.read(self.answers)[0])
        yield from doubts(plans) if sheets else ()
        yield from column_doubts(main) if sheets or unlabelled(main) else ()

    def questions(self) -> list[Question]:
        room = MOST_QUESTIONS - len(self.answers)
        asked: dict[str, tuple[Doubt, str]] = {}
        while len(asked) < room:
            doubt = next((d for d in self._doubts() if d.question not in asked), None)
            if doubt is None:
                break
            assumed = "" if doubt.is_read_so else doubt.choices[0][1]
            if assumed and self._try(*self.answers, assumed):
                self.answers += (assumed,)
            asked[doubt.question] = doubt, assumed
        return [question for doubt, assumed in asked.values() if (question := self._worded(doubt, assumed))]

    def _worded(self, doubt: Doubt, assumed: str) -> Question | None:
        if assumed and assumed not in self.answers:
            return None
        others, choices = [answer for answer in self.answers if answer != assumed], list[Choice]()
        now, given = self.read(self.answers)[0], []
        for words, value in doubt.choices:
            listed = self._try(*others, value) if choices else now
            if listed and listed.data not in given:
                given.append(listed.data)
                choices.append(Choice(f"{words}: {counted(listed.copies, 'card')}", value))
        if len(choices) < 2:
            return None
        offered = [f"{each.label} (--map {_quoted(each.map)})." for each in choices]
        fix = f"Assumed: {offered[0]} Or: {' Or: '.join(offered[1:])} {doubt.hint}".strip()
        if not self._setting.is_direct:
            fix += " [rows] can say the same."
        if not doubt.ticks:
            return Question("question", doubt.question, fix, str(self._path), None, None, "warning", tuple(choices))
        fix += " At a terminal, build lets you tick and label each." * self._setting.is_direct
        return Checklist(
            "question", doubt.question, fix, str(self._path), None, None, "warning", tuple(choices), doubt.ticks
        )


def _quoted(value: str) -> str:
    """Between double quotes, a shell would take $G for its own. A header matches without its apostrophe."""
    return "'{}'".format(value.replace("'", "")) if "$" in value else f'"{value}"'
