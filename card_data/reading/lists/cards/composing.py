"""Puts a row's words together: its stat row, its text with any labelled paragraphs, and a flash card's two sides."""

import re

from card_data.common.errors import excerpt
from card_data.model.builtin import LOOKS
from card_data.model.lists import ANSWER, BACK_NOTE, DETAIL, PARAGRAPH, QUESTION, STAT, Column
from card_data.model.places import Table
from card_data.model.types import field_key
from card_data.reading.lists.choices import mentioned_in
from card_data.reading.lists.columns.groups import means
from card_data.reading.lists.columns.matching import Plan
from card_data.reading.lists.columns.quizzes import Choices, is_line, series
from card_data.reading.lists.contents import fits_stat, is_number, is_picture, length, longest_word
from card_data.reading.lists.notes import Notes
from card_data.reading.lists.vocabulary import spaced, vocabulary
from card_data.wording import markup

LONGEST_TITLE = 60
_LONGEST_PHRASE = 220  # more than this reads better from the left than centred
_LONGEST_NAME = 140  # more than this fits no title, and starts the text
_USUAL_WORD = 14
_LONGEST_COST_WORD = 16
_NOTHING = ("0", "-", "–", "—", "~", "n/a", "none", "null")
_NULLS = ("null", "NULL", "nil", "nan", "NaN", "none", "undefined")  # as programs write an empty cell
_PROSE = ("text", "flavor", "type", DETAIL, PARAGRAPH, BACK_NOTE)
_DOT = "\u00a0· "  # it never starts a row
_USUAL_LEAD = 60  # a column of longer paragraphs follows the text, wherever it stands
# A word that no card is wide enough for, and where a row may end in it.
_LONG_WORD = re.compile(r"\{[^{}=]{0,80}\}|(?P<long>(?:\{(?![^{}=]{0,80}\})|[!-z|}~]){40,})")
_UNLISTED = re.compile(r"^-(?= )|(?:(?<=^[0-9])|(?<=^[0-9]{2}))[.)](?= )")  # in a stat, what would start a list
_MINUS = re.compile(r"- [0-9][^\n]*\Z")  # one line makes no list
_NAME = re.compile(r"(?<!\\)\{name\}", re.IGNORECASE)
_LONGEST_BLANK = 36
_LONG_BLANK = re.compile(f"_{{{_LONGEST_BLANK},}}")
_JOINT = re.compile(r"[:;,_!&=/](?=[A-Za-z0-9\[])|[])>](?=[(<\[])")
_ANYWHERE = re.compile(r"[!-~]{21,}?[^\\*\u200b](?=[!-)+-~]{4})")


class Composer:
    def __init__(self, plan: Plan, notes: Notes) -> None:
        self._plan, self._notes = plan, notes
        start = _shared_start([column.header for column in plan.columns.values()])
        bands = plan.table.bands if plan.setting.rows.guess else {}
        labels = {at: f"{bands.get(at, '')} {_label(column.header[start:])}" for at, column in plan.columns.items()}
        self._labels = {at: markup.escape(label.strip()) for at, label in labels.items()}
        self._lines = {column for column in plan.columns.values() if column.role == PARAGRAPH and is_line(plan, column)}
        self._has_stats = plan.having(STAT, DETAIL) is not None or plan.setting.rows.guess
        self._choices = Choices(plan) if plan.having(ANSWER) else None
        asked = plan.having(QUESTION)
        self._groups = {at: group for group in plan.groups for at in group}
        self._is_clue = asked is not None and not plan.pairs and len(series(plan, asked)) > 2
        # In a line of details, a value that says nothing is left out if its column often has it.
        self._sparse = {
            column
            for column in plan.columns.values()
            if column.role == DETAIL
            and plan.setting.rows.guess
            and column.header
            and plan.contents(column).filled * plan.contents(column).share(lambda v: v.lower() in _NOTHING) >= 0.5
        }
        # So is one in a repeated group of keywords, where it fills the places that a card does not use.
        grouped = (plan.columns[at] for at in self._groups if plan.setting.rows.guess)
        self._sparse.update(column for column in grouped if plan.contents(column).are_kinds)
        # So is the None that a program wrote for each card with no text.
        texts = (c for c in plan.columns.values() if c.role in ("text", "flavor") and plan.setting.rows.guess)
        self._sparse.update(c for c in texts if plan.contents(c).share("None".__eq__) > 0.3)
        self._prose = {c for c in plan.columns.values() if c.role in _PROSE and plan.setting.rows.guess}
        looks = {name.strip().lower() for name in plan.setting.templates}.intersection(LOOKS)
        self._looks = looks if "template" in plan.setting.given else set()
        self._asked = 0
        title = plan.having("name")
        self._is_figure = bool(
            title
            and title.reason == "guess"
            and plan.contents(title).distinct < 0.5
            and plan.contents(title).are_numbers
        )

    def saying_nothing(self, values: dict[Column, str]) -> list[Column]:
        return [
            column
            for column, value in values.items()
            if (column in self._sparse and value.lower() in _NOTHING) or (value in _NULLS and column in self._prose)
        ]

    def _paired(self, values: dict[Column, str]) -> dict[Column, str]:
        """Several questions become one, a line each, and their answers likewise under the same labels."""
        pairs = [(self._plan.columns[question], self._plan.columns[answer]) for question, answer in self._plan.pairs]
        pairs = [pair for pair in pairs if pair[0] in values or pair[1] in values]
        if len(pairs) < 2:
            return values
        labels = [
            str(n) if means(c, QUESTION) or not c.header else self._labels[c.position]
            for n, (c, _) in enumerate(pairs, 1)
        ]
        joined = {column: value for column, value in values.items() if column.role not in (QUESTION, ANSWER)}
        for side in (0, 1):
            lines = (
                f"{_bold(f'{label}:')} {values.get(pair[side], '')}" for label, pair in zip(labels, pairs, strict=True)
            )
            joined[pairs[0][side]] = "\n\n".join(lines)
        return joined

    def _group(self, positions: tuple[int, ...], values: dict[Column, str]) -> str:
        """Short values share a line. Pay1Kind needs no label after Pay1."""
        text, last = "", None
        values = {c: value.replace("\n", " ") if self._is_short(c, value) else value for c, value in values.items()}
        for column in (self._plan.columns[at] for at in positions):
            if column not in values:
                continue
            is_short = last and all(self._is_short(each, values[each]) for each in (last, column))
            if last and is_short and last.header and column.header.startswith(last.header):
                text += f" {values[column]}"
            else:
                text += (_DOT if is_short else "\n" if last else "") + self._labelled(column, values[column])
            last = column
        return text

    def _is_short(self, column: Column, value: str) -> bool:
        return length(value) <= 3 * _USUAL_WORD and self._plan.contents(column).usual_length <= 1.5 * _USUAL_WORD

    def add_words(self, card: Table, values: dict[Column, str], line: int) -> set[int]:
        """`values` holds the row's cells that are not empty, as markup. Gives the columns that print in other words."""
        if self._plan.mentioned:
            in_text = mentioned_in((card.get("text", ""), card.get("type", "")))
            values = {c: value for c, value in values.items() if not (c.field and field_key(c.field) in in_text)}
        if self._plan.pairs:
            values = self._paired(values)
        stats = [c for c, value in values.items() if c.role == STAT and fits_stat(value)]
        if self._has_stats and (stats or "stats" not in self._plan.setting.given):
            card["stats"] = [
                {"label": self._labels[c.position], "value": _UNLISTED.sub(r"\\\g<0>", values[c])} for c in stats
            ]
        sides = {column.role: value for column, value in values.items()}
        answer = sides.get(ANSWER, "")
        offered, choices, answer = self._choices.arrange(values, answer) if self._choices else ([], [], answer)
        reworded = {c.position for c in values if c.role == ANSWER and choices}
        for column in offered[len(choices) :] if len(offered) > 1 else ():
            self._notes.unprinted(values[column], column.label)
            reworded.add(column.position)
        paragraphs = self._paragraphs({c: value for c, value in values.items() if c not in stats and c not in offered})
        paragraphs[:0] = choices + self._long_cost(card)
        if len(card.get("name", "")) > _LONGEST_NAME and self._plan.setting.rows.guess and QUESTION not in sides:
            paragraphs.insert(0, markup.escape(card["name"]))
            card["name"] = excerpt(markup.unstyled(card["name"]), LONGEST_TITLE)
        notes = "\n".join(self._labelled(c, value) for c, value in values.items() if c.role == BACK_NOTE)
        if answer or notes:
            card["back"] = self._answer(card, answer, notes)
        if self._is_clue and QUESTION in sides:
            first = next(self._labelled(c, value) for c, value in values.items() if c.role == QUESTION)
            self._ask(card, "\n".join([first, *paragraphs]), "", "phrase-long")
        elif QUESTION in sides:
            self._ask(card, sides[QUESTION], "\n".join(paragraphs))
        elif paragraphs:
            card["text"] = "\n\n".join(paragraphs)
        if self._is_figure and is_number(card.get("name", "")) and (title := self._plan.having("name")):
            card["name"] = f"{spaced(title.header)} {card['name']}".strip()
        is_untitled = "name" not in card and "art" not in card
        if is_untitled and self._plan.setting.rows.guess and not self._plan.setting.mechanics:
            self._notes.add("untitled", line)
            if stats and "text" not in card and "flavor" not in card:
                card["name"] = markup.plain(card.pop("type", "")) or "…"
            else:
                self._ask(card, card.get("text") or card.pop("flavor", "") or "…", "")
        for face in (card, card.get("back")) if self._plan.setting.rows.guess else ():
            if isinstance(face, dict) and "text" in face:
                face["text"] = _breakable(face["text"])
        return reworded

    def _long_cost(self, card: Table) -> list[str]:
        """A cost that no badge could hold starts the text."""
        cost = card.get("cost", "")
        if len(cost) <= _LONGEST_COST_WORD or "{" in cost or longest_word(cost) <= _LONGEST_COST_WORD:
            return []
        column = self._plan.having("cost")
        if not column or not self._plan.setting.rows.guess:
            return []
        return [self._labelled(column, markup.escape(card.pop("cost")))]

    def _paragraphs(self, values: dict[Column, str]) -> list[str]:
        details = [c for c, value in values.items() if c.role == DETAIL and fits_stat(value)]
        columns = [c for c in values if c.role in (STAT, DETAIL, PARAGRAPH, "text") and c not in details]
        if len(columns) > 1 and (text := self._plan.having("text")):
            long = [c for c in columns if c.role == PARAGRAPH and self._plan.contents(c).usual_length > _USUAL_LEAD]
            columns.sort(key=lambda c: max(c.position, text.position + 0.5) if c in long and c.header else c.position)
        paragraphs: list[str] = []
        for at, column in enumerate(columns):
            if group := self._groups.get(column.position):
                if not any(earlier.position in group for earlier in columns[:at]):
                    paragraphs.append(self._group(group, values))
            elif column in self._lines and at and columns[at - 1] in self._lines:
                paragraphs[-1] += f"\n{values[column]}"
            elif column.role == "text" or column in self._lines:
                paragraphs.append(f"\\{values[column]}" if _MINUS.match(values[column]) else values[column])
            else:
                paragraphs.append(self._labelled(column, values[column]))
        if details:
            paragraphs.insert(0, _DOT.join(self._labelled(c, values[c]) for c in details))
        return paragraphs

    def _labelled(self, column: Column, value: str) -> str:
        label = self._labels[column.position]
        if not label:
            return value
        if _is_same(value, label) or (value == "yes" and self._plan.contents(column).are_ticks):
            return _bold(label)
        if value.casefold().startswith((f"{label.casefold()}.", f"{label.casefold()}:")):
            return _bold(value[: len(label) + 1]) + value[len(label) + 1 :]
        starts_list = "\n" in value and (value.startswith("|") or any(ln.bullet for ln in markup.parse(value[:10])[:1]))
        return _bold(label if label.endswith((":", "?", ".")) else f"{label}:") + ("\n" if starts_list else " ") + value

    def _ask(self, card: Table, question: str, more: str, template: str = "") -> None:
        """Outside a look its name is not printed, and serves messages and `--only`."""
        if "name" in card:
            card.setdefault("type", markup.escape(card["name"]))
        elif self._looks:
            self._ask_in_look(card, question, more)
            return
        else:
            question = _NAME.sub(r"\\\g<0>", question)  # a player's, since the card has none
            card["name"] = excerpt(markup.plain(question), LONGEST_TITLE) or "?"
        card["text"] = f"{question}\n\n{more}" if more else question
        if "template" not in self._plan.setting.given:
            template = template or ("phrase-long" if more else self._template("phrase", QUESTION, question))
            card.setdefault("template", template)

    def _ask_in_look(self, card: Table, question: str, more: str) -> None:
        """A look prints the name: the prompt if there is room for it, and else its kind or its number."""
        self._asked += 1
        is_one_line = "\n" not in question and "{" not in question and length(question) <= _LONGEST_PHRASE
        is_struck = any(style & markup.STRIKE for _, style in markup.runs(question))
        has_room = self._looks == {"party"} or self._template("phrase", QUESTION, question) == "phrase-short"
        if has_room and is_one_line and not is_struck:
            card["name"], card["text"] = markup.plain(question) or "?", more
        else:
            card["name"] = markup.plain(card.pop("type", "")) or str(self._asked)
            card["text"] = f"{question}\n\n{more}" if more else question

    def _answer(self, card: Table, answer: str, notes: str) -> Table:
        back = {"color": card["color"]} if "color" in card else {}
        if isinstance(card.get("back"), str) and is_picture(card["back"]):
            back["art"] = card["back"]
        template = self._template("answer", ANSWER, answer)
        if template == "answer-long" or length(notes) + 30 * notes.count("\n") > 2 * _LONGEST_PHRASE:
            return back | {"template": "answer-long", "text": f"{answer}\n\n{notes}".strip()}
        return back | {"template": template, "text": answer, "flavor": notes}

    def _template(self, name: str, role: str, text: str) -> str:
        """A list of single words has larger type than one of sentences."""
        column = self._plan.having(role)
        is_several = self._plan.pairs and "\n\n" in text
        if is_several or length(text) > _LONGEST_PHRASE or any(line.bullet for line in markup.parse(text)):
            return f"{name}-long"
        is_short = (
            column and self._plan.contents(column).usual_length <= _USUAL_WORD and length(text) <= 3 * _USUAL_WORD
        )
        return f"{name}-short" if is_short else name


def _breakable(text: str) -> str:
    """With no blank or word that is too long for any card."""
    if max(map(len, text.split()), default=0) <= _LONGEST_BLANK:
        return text
    text = _LONG_BLANK.sub("_" * _LONGEST_BLANK, text)
    return _LONG_WORD.sub(lambda word: _jointed(word[0]) if word["long"] else word[0], text)


def _jointed(word: str) -> str:
    return _ANYWHERE.sub("\\g<0>\u200b", _JOINT.sub("\\g<0>\u200b", word))


def _label(header: str) -> str:
    """Of nested keys such as `moves.Bite.description`, the one that names a thing is enough."""
    *above, last = header.split(".")
    is_named = above and above[-1][:1].isupper() and vocabulary().meaning(last) == "text" and " " not in last
    return spaced(above[-1] if is_named else header)


def _shared_start(headers: list[str]) -> int:
    """The length of a word such as `item-` that every header starts with."""
    words = {word and word[0] for word in map(re.compile(r"[A-Za-z]+[-_.](?=[A-Za-z])").match, headers)}
    return len(words.pop() or "") if len(words) == 1 and len(headers) > 3 else 0


def _is_same(value: str, label: str) -> bool:
    """A symbol is a difference, though headers match without theirs."""
    return value.casefold().replace(" ", "") == label.casefold().replace(" ", "")


def _bold(label: str) -> str:
    return markup.styled([(label[0].upper() + label[1:], markup.BOLD)])
