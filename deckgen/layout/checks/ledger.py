"""Accounts for all that each card was given, from its finished faces. What did not reach one is named in a problem."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from card_data.common.errors import Problem, Remedy, Switch, excerpt
from card_data.model.builtin import HOME
from card_data.model.cards import Look
from card_data.model.games import mechanic_keys
from card_data.model.kit import Entry, Kit
from card_data.model.lists import ANSWER, BACK_NOTE, DETAIL, FIELD, PARAGRAPH, PART, QUESTION, STAT, Column
from card_data.model.places import KeyPath
from card_data.model.types import field_key
from card_data.reading.lists.cards.elements import from_elements
from card_data.wording.fields import names_in
from deckgen.drawing.face import Account, Face
from deckgen.layout.checks.findings import Finding
from deckgen.layout.checks.placeholders import unfilled
from deckgen.layout.checks.tally import Tally

_WORDED_KEYS = ("text", "flavor", "type", "cost")
_WORDED_ROLES = (*_WORDED_KEYS, "name", "code", QUESTION, ANSWER, STAT, DETAIL, PARAGRAPH, PART, BACK_NOTE)
_CHOOSE = Remedy(
    "A TOML deck can choose the stats, with stats = [...] under [deck], or print any field in a text.",
    "Name it in Stats, or put its name between braces in the Text.",
)


class _Value(NamedTuple):
    """One thing that a card was given. `label` is what its author calls it, and `name` what a template does."""

    label: str
    name: str
    text: str
    keys: KeyPath
    is_outranked: bool = False  # a field whose name means a rule

    @property
    def names(self) -> tuple[str, str]:
        return "" if self.is_outranked else self.name, f"fields.{self.name}"

    @property
    def is_field(self) -> bool:
        return "fields" in self.keys


class _Loss(NamedTuple):
    """`word` is the first that is missing, if the rest of the value is printed."""

    entry: Entry | None
    template: str
    word: str
    is_piece: bool


class Ledger:
    """A value counts as lost only if no copy of its card shows it."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._losses: dict[int, dict[_Value, _Loss]] = {}
        self._unprinted: dict[int, Finding] = {}
        self._asked: set[str] = set()
        self._shown_fields: set[str] = set()

    def record(self, entry: Entry, fronts: Sequence[Face], backs: Sequence[Face]) -> None:
        """A face that is repeated counts once."""
        fronts, back = list(dict.fromkeys(fronts)), backs[0]
        accounts = [face.account for face in (*fronts, *dict.fromkeys(backs)) if face.account]
        if not fronts[0].account:
            return  # its template is faulty, and that is told
        for account in accounts:
            self._asked |= account.asked
        if entry.mechanics or entry.draw:
            self._check_rules(entry, [face.account for face in fronts if face.account])
        if cells := self._kit.cells_of(entry):
            cells = [(column, cell) for column, cell in cells if not (entry.is_art_lost and column.role == "art")]
            values = [value for column, cell in cells if (value := _of_cell(column, cell))]
        else:
            values = [*_of_look(entry.card, ())]
            values += _of_look(entry.card.back, ("back",)) if entry.card.back and back.account else ()
        self._settle(id(entry), entry, entry.card, values, accounts)
        usual = self._kit.deck.back
        if usual and back.account and not entry.card.back and back.shape == self._kit.deck.shape:
            self._settle(id(usual), None, usual, [*_of_look(usual, ("deck", "back"))], [back.account])

    def _check_rules(self, entry: Entry, faces: list[Account]) -> None:
        from card_data.wording.rule_keys import unprinted_rules

        asked = frozenset[str]().union(*(face.asked for face in faces))
        if keys := unprinted_rules(self._kit, entry, " ".join(face.words for face in faces), asked):
            message = f'The template "{faces[0].template}" has no room for the rules that this card is played by'
            fix = Remedy(
                'Give it a box with text = "{text}", or use template = "play".',
                "In Design, add a text box whose Text is {text}.",
            )
            problem = self._kit.problem(("template",), "unshown", f"{message}: {', '.join(keys)}.", fix, entry)
            self._unprinted[id(entry)] = Finding(problem, message, owner=id(entry))

    def _settle(self, key: int, entry: Entry | None, look: Look, values: list[_Value], faces: list[Account]) -> None:
        earlier = self._losses.get(key)
        if earlier == {}:
            return
        tally, losses = Tally(" ".join(face.words for face in faces)), {}
        for value in sorted(values, key=lambda value: -len(value.text)):
            is_pictured = any(not face.pictured.isdisjoint(value.names) for face in faces)
            if entry and entry.mechanics and value.is_field and value.name in mechanic_keys(self._kit.system):
                value = value._replace(is_outranked=True)
            word = "" if is_pictured or value.name in ("art", "icon") else tally.lacks(value.text)
            if is_pictured or _is_shown(value, word, look, faces):
                if value.is_field:
                    self._shown_fields.add(value.name)
            elif earlier is None or value in earlier:
                face = faces[-1 if "back" in value.keys else 0]
                is_piece = (getattr(look, "shape", None) or self._kit.deck.shape) != "rectangle"
                is_worded = _is_worded(value, look, [face] if value.name == "name" else faces)
                losses[value] = _Loss(entry, face.template, word if is_worded else "", is_piece)
        self._losses[key] = losses

    def findings(self, entry: Entry | None = None) -> Iterator[Finding]:
        """Card by card, or of one. A field that no card shows is left to `unused`."""
        yield from filter(None, [self._unprinted.get(id(entry))] if entry else self._unprinted.values())
        for losses in [self._losses.get(id(entry), {})] if entry else self._losses.values():
            for value, loss in losses.items():
                if self._is_told(value, loss) and not self._is_unused(value, loss):
                    yield self._finding(value, loss)

    def _is_unused(self, value: _Value, loss: _Loss) -> bool:
        return value.is_field and not (value.name in self._shown_fields or value.is_outranked or loss.word)

    def _is_told(self, value: _Value, loss: _Loss) -> bool:
        """A kit's groups keep wording in their fields, of which each card uses a part."""
        if not (value.is_field and self._kit.system):
            return True
        place = self._kit.place(value.keys, loss.entry)
        return place.keys[0] == "card" and place.source.path.parent != HOME

    def _finding(self, value: _Value, loss: _Loss) -> Finding:
        cause = f'The template "{loss.template}" does not show "{value.label}".'
        message = cause
        fix: str = Remedy(
            'Add a box for it to the template, or try template = "classic".',
            "Add a box for it in Design, or choose another look there.",
        )
        if loss.is_piece:
            fix = "Remove it, or add a box for it to the template."
        elif loss.template == "picture":
            fix = Remedy(
                'Its picture fills the card. To print both, set art_fit = "contain", or template = "classic".',
                "Its picture fills the card.",
                Switch("Print both", "card", "art_fit", "contain"),
            )
        if loss.word:
            cause = f'Some of "{value.label}" is not printed'
            message, fix = f'{cause}: "{excerpt(loss.word)}" is missing from the card.', "Write it in another way."
        elif value.is_outranked:
            cause = message = f'The field "{value.label}" is no rule, so it is neither printed nor played.'
            fix = f"To play by it, move it out of fields. To print it, write {{fields.{value.label}}}."
        elif value.is_field:
            cause = message = f'This card does not show its "{value.label}", though others show theirs.'
            fix = f"Put {{{value.label}}} in its text, or give it a template with stats."
        on = "On the back: " if "back" in value.keys else ""
        problem = self._kit.problem(value.keys, "unshown", on + message, fix, loss.entry, warning=True)
        return Finding(problem, on + cause, owner=id(loss.entry))

    def unused(self) -> list[Problem]:
        """The columns and fields that no card shows, and the placeholders that none fills, told once for the deck."""
        kit, first = self._kit, dict[str, tuple[_Value, _Loss]]()
        for losses in self._losses.values():
            for value, loss in losses.items():
                if self._is_unused(value, loss) and self._is_told(value, loss):
                    first.setdefault(value.label, (value, loss))
        problems = unfilled(kit)
        file = str(kit.lists[-1].file) if kit.lists else None
        if columns := [column for column in kit.columns if f"fields.{field_key(column)}" in self._asked]:
            message, fix = f"Columns printed as stats: {', '.join(columns)}.", "To hide one, start its header with _."
            problems.append(Problem("columns", message, fix, file, severity="warning"))
        if columns := [column for column in kit.columns if column in first]:
            message = f"Unused columns: {', '.join(columns)}."
            problems.append(Problem("unused-column", message, _CHOOSE, file, severity="warning"))
        if fields := [label for label in first if label not in kit.columns]:
            message = f"No card shows these fields: {', '.join(fields)}."
            fix = "List them in stats, or use them in a text."
            value, loss = first[fields[0]]
            problems.append(kit.problem(value.keys, "unshown", message, fix, loss.entry, warning=True))
        return problems


def _of_look(look: Look, start: KeyPath) -> Iterator[_Value]:
    for key in (*_WORDED_KEYS, "art"):
        if text := getattr(look, key):
            yield _Value(key, key, text, (*start, key))
    if look.stats and (typed := " ".join(stat.value for stat in look.stats if "{" not in stat.value)):
        yield _Value("stats", "stats", typed, (*start, "stats"))
    for key, text in look.fields.items():
        if text and not key.startswith("_"):
            yield _Value(key, field_key(key), text, (*start, "fields", key))


def _of_cell(column: Column, cell: str) -> _Value | None:
    """None for a cell that is no content, such as a count, or whose column the list's report names as left out."""
    if column.role == FIELD and not column.field.startswith("_"):
        return _Value(column.field, field_key(column.field), cell, ("fields", column.field))
    if column.role in (*_WORDED_ROLES, "art", "icon"):
        return _Value(column.label, column.role, from_elements(cell), (column.role,))
    return None


def _is_shown(value: _Value, word: str, look: Look, faces: Sequence[Account]) -> bool:
    """A field may also do its work unworded, in a condition or as a colour."""
    if value.name in ("art", "icon"):
        return False
    is_asked = any(not face.asked.isdisjoint(value.names) for face in faces)
    if value.is_field:
        return is_asked and not (word and _is_worded(value, look, faces))
    return not word and (is_asked or value.name not in _WORDED_KEYS)


def _is_worded(value: _Value, look: Look, faces: Sequence[Account]) -> bool:
    """Whether some box that shows was meant to print it."""
    if any(not face.worded.isdisjoint(value.names) or f"fields.{value.name}" in face.asked for face in faces):
        return True
    if value.name in (QUESTION, DETAIL, PARAGRAPH):
        return any("text" in face.worded for face in faces)
    lines = look.text.split("\n")
    return any(set(value.names) & set(names_in(line)) for line in lines if "{if " not in line and "{boxes:" not in line)
