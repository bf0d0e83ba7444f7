"""Fills `{name}` in a text from a card, its mechanics and its kit, so that no number is typed twice."""

import operator
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from card_data.common import limits
from card_data.common.errors import suggest
from card_data.model.cards import Card, Look, Stat
from card_data.model.kit import Entry, Kit
from card_data.model.types import field_key
from card_data.wording import keywords
from card_data.wording.markup import DAGGER, ITALIC, escape, escape_but_icons, styled, tick_boxes

_FIELD = re.compile(r"\\[\\{]|(?<!\{)\{(boxes: *)?(\w[\w. ()/#%&'?+-]{0,60})\}(?!\})")
_EMPHASISED = re.compile(r"(?<![\w*\\])(\*{1,3})\{(\w[\w. ]{0,60})\}\1(?![\w*])")
_IF = re.compile(r"\s*\{if ([^{}]+)\}")
_MARKED_UP = frozenset({"text", "flavor", "type", "summary"})
_AS_TYPED = frozenset({"name", "code", "cost", "group"})
_RAW = frozenset({"color", "art", "icon"})
_OF_THE_LOOK = _MARKED_UP | _AS_TYPED | _RAW
_BY_HEADER = _AS_TYPED | {"type", "count"}
# These are set by the build, and are empty when they do not apply.
_OF_THE_BUILD = re.compile(
    r"player|low_ink|landscape|never|(fighter|roster|condition)\.\w+|card\.(number|shape)|deck\.total"
)
_OF_A_CARD = re.compile(r"name|code|cost|type|text|flavor|summary|group|player|card\.(number|shape)")
_COMPARED = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt}
_SIGN = re.compile(r"(<=|>=|!=|<|>|=)")
# They move when other cards do, and are no reason to print this one again.
_DRIFTING = ("card.number", "deck.total", "deck.version")
_EMPTY: Mapping[str, str] = {}


class ExpansionError(ValueError):
    """Fields that refer to each other never end, or grow too long."""


@lru_cache(maxsize=1024)
def names_in(text: str) -> tuple[str, ...]:
    """The fields that a text prints."""
    return tuple(field_key(match[2]) for match in _FIELD.finditer(_IF.sub("", text)) if match[2])


def names_tested(text: str) -> list[str]:
    """The fields that a text's `{if …}` lines depend on."""
    return [name for condition in _IF.findall(text) for clauses in alternatives(condition) for _, name, _ in clauses]


Clause = tuple[bool, str, str | None]


def clause_of(words: str) -> Clause:
    """Whether it must hold, its field, and any test of the value, which starts with its sign."""
    name, *test = _SIGN.split(words.strip().removeprefix("not ").replace("≤", "<=").replace("≥", ">="), maxsplit=1)
    return not words.strip().startswith("not "), field_key(name), test[0] + test[1].strip(" '\"") if test else None


@lru_cache(maxsize=1024)
def alternatives(condition: str) -> tuple[tuple[Clause, ...], ...]:
    """A condition split at `or`, then at `and`."""
    return tuple(tuple(map(clause_of, part.split(" and "))) for part in condition.lower().split(" or "))


def number_in(value: str) -> float | None:
    found = re.fullmatch(r"[-+]?[0-9]{1,15}([.,][0-9]{1,2})?", value.strip("† ").replace("−", "-"))
    return float(found[0].replace(",", ".")) if found else None


def is_met(value: str, test: str) -> bool:
    """What is no number is neither more nor less than any."""
    if test[0] in "=!":
        return (value == test.removeprefix("!")[1:]) == (test[0] == "=")
    _, sign, other = _SIGN.split(test, maxsplit=1)
    one, two = number_in(value), number_in(other)
    return one is not None and two is not None and bool(_COMPARED[sign](one, two))


def tidy_daggers(text: str) -> str:
    """One dagger after a word, however many of its parts are house rules: 3d8† and not 3†d8†."""
    return re.sub(r"†+(\w*)†*", r"\1†", text)


class Scope:
    """The values that one face, row or sheet can use. Each is markup, and empty if it is not set.

    `unknown` collects the names that were asked for and do not exist; they print as typed.
    `doubted` collects the conditions that test a field that no card has, and `misplaced` a card's fields that were put
    where there is no card. A `preface` goes before the text. `keywords` are those that have been printed.
    """

    def __init__(
        self,
        kit: Kit,
        entry: Entry | None = None,
        look: Look | None = None,
        given: Mapping[str, str] = _EMPTY,
        defaults: Mapping[str, str] = _EMPTY,
        preface: str = "",
    ) -> None:
        self.kit, self.entry, self.look = kit, entry, look or (entry.card if entry else None)
        self.values: dict[str, str | None] = dict(given)
        self.unknown: list[str] = []
        self.doubted: list[str] = []
        self.misplaced: list[str] = []
        self.keywords: dict[str, None] = {}
        self._given, self._is_reminding, self._has_drifted = given, False, False
        self._defaults, self._preface, self._depth = defaults, preface, 0
        self._others: dict[str, Scope] = {}
        self._fields: dict[str, str] | None = None

    def steadied(self) -> "Scope | None":
        """One in which the card's number and the deck's size and version are fixed. None if it has used none."""
        if not self._has_drifted:
            return None
        given = {**self._given, **dict.fromkeys(_DRIFTING, "1")}
        return Scope(self.kit, self.entry, self.look, given, self._defaults, self._preface)

    def get(self, name: str) -> str | None:
        """A field's value, or None if there is no such field."""
        if name in _DRIFTING:
            self._has_drifted = True
        if name in self.values:
            return self.values[name]
        self._depth += 1
        try:
            if self._depth > limits.NESTING:
                raise ExpansionError(f"{{{name}}} refers to itself, or nests past the limit of {limits.NESTING}.")
            value = self._find(name)
            if not value and name in self._defaults:
                value = self.fill(self._defaults[name])
        finally:
            self._depth -= 1
        if value and DAGGER in value:
            value = self._marked(value)
        self.values[name] = value
        return value

    def holds(self, condition: str) -> bool:
        """Whether a condition such as `cost`, `not art` or `kind = attack and damage` is met."""
        for clauses in alternatives(condition):
            for wanted, name, expected in clauses:
                if (value := self.get(name)) is None and name not in self.kit.field_names:
                    self.doubted.append(condition)
                value = value or ""
                if expected and expected[0] in "<>" and number_in(other := expected.lstrip("<>=")) is None:
                    if is_unknown(self.kit, field_key(other)) and self.get(field_key(other)) is None:
                        self.doubted.append(condition)
                    expected = expected.removesuffix(other) + (self.get(field_key(other)) or "")
                if (bool(value) if expected is None else is_met(value.rstrip(DAGGER).lower(), expected)) != wanted:
                    break
            else:
                return True
        return False

    def fill(self, text: str, missing: str | None = None) -> str:
        """Put in the fields, and drop each line whose leading `{if …}` is not met."""
        if "{" not in text:
            return text
        if "{if " in text:
            lines = ((line, _IF.match(line)) for line in text.split("\n"))
            text = "\n".join(line[m.end() :] if m else line for line, m in lines if not m or self.holds(m[1])).strip()
        if "*{" in text:  # the stars round an empty field would print
            text = _EMPHASISED.sub(lambda match: match[0] if self._is_set(match[2], missing) else "", text)
        room = limits.TEXT_CHARS * 2

        def put(match: re.Match[str]) -> str:
            nonlocal room
            if not match[2]:
                return match[0]
            if self.kit.keywords and (use := self._use_of(match[2])):
                value: str | None = self._keyword(use)
            else:
                value = match[2] if match[1] and match[2].isdigit() else self.get(field_key(match[2]))
            if value is None and missing is None:
                self.unknown.append(match[2])
                return match[0]
            if not value and not self.look and _OF_A_CARD.fullmatch(name := field_key(match[2])):
                self.misplaced.append(name)
            value = tick_boxes(value or "") if match[1] else value or missing or ""
            if (room := room - len(value)) < 0:
                raise ExpansionError(
                    f"With its fields, the text is past the limit of {limits.TEXT_CHARS:,} characters."
                )
            return value

        return _FIELD.sub(put, text)

    def _use_of(self, written: str) -> keywords.Use | None:
        """A field of the same name comes first."""
        return None if self._field(field_key(written)) else keywords.use_of(self.kit.keywords, written)

    def _keyword(self, use: keywords.Use) -> str:
        """One on a sheet, or inside another's reminder, has no reminder."""
        keyword, own = self.kit.keywords[use.key], getattr(self.look, "reminders", None)
        words = keywords.named(keyword, use.number)
        if self._is_reminding:
            return words
        self.keywords[use.key] = None
        if not (self.look and keyword.text and (self.kit.deck.reminders if own is None else own)):
            return words
        self._is_reminding = True
        try:
            # The space is italic too: PDF viewers leave one that is a run by itself out of copied text.
            reminder = styled([(f"({self.fill(keywords.reminder(keyword, use.number))})", ITALIC)])
            return words + reminder.replace("(", " (", 1)
        finally:
            self._is_reminding = False

    def _is_set(self, name: str, missing: str | None) -> bool:
        value = self.get(field_key(name))
        return bool(value or missing) or (value is None and missing is None)

    def stats(self, stats: Iterable[Stat]) -> list[tuple[str, str]]:
        """The labels and values of those stats that have a value."""
        filled = ((self.fill(stat.label, ""), self.fill(stat.value, "").strip()) for stat in stats)
        return [(label, self._marked(value)) for label, value in filled if value]

    def _marked(self, value: str) -> str:
        if self.entry and self.entry.card.source == "book":
            return value.replace(DAGGER, "")
        return tidy_daggers(value) if self.kit.system else value

    def _find(self, name: str) -> str | None:
        look = self.look
        if name in _OF_THE_LOOK:
            value: str = getattr(look, name, "")
            if name == "text" and self.kit.system and "{" in value:
                value = _FIELD.sub(self._own, value)
            if name == "text" and self._preface:
                return "\n\n".join(filter(None, (self.fill(self._preface, "").strip(), self.fill(value))))
            if value and name == "cost":
                return self._cost(value)
            if value:
                return escape(value) if name in _AS_TYPED else value if name in _RAW else self.fill(value)
            return self.kit.deck.color if name == "color" else self._field(name) or ""
        if self.kit.system and (found := self._of_system(self.kit.system, name)) is not None:
            return found
        if (found := self._field(name.removeprefix("fields."))) is not None:
            return found
        if name == "count" and self.entry:
            return str(self.entry.card.count)
        if name == "deck.total" and not self.look:
            cards = (entry.card for entry in self.kit.entries)
            return str(sum(card.count for card in cards if self.kit.format_of(card) == self.kit.usual_format))
        head, _, rest = name.partition(".")
        if head == "deck" and rest in ("name", "author", "version", "license", "credits", "color"):
            value = getattr(self.kit.deck, rest)
            return value if rest in ("color", "credits") else escape(value)
        if rest and (other := self.kit.by_code.get(head.upper())):
            # Each card has one scope among those that refer to each other, so that no value is worked out twice.
            scope = self._others.setdefault(head, Scope(self.kit, other))
            depth, scope._depth, scope._others = scope._depth, self._depth, self._others
            value_there = scope.get(rest)
            scope._depth = depth
            return value_there
        if self.kit.keywords and (use := keywords.use_of(self.kit.keywords, name)):
            return self._keyword(use)
        if name == "house":
            return DAGGER if self._is_house() else ""
        if _OF_THE_BUILD.fullmatch(name):
            return ""
        return self.get(role) if (role := self._role_headed(name)) else None

    def _role_headed(self, name: str) -> str | None:
        """A column still goes by its header when it is the cost or the like, as it did when it was a stat."""
        roles = {
            column.role for reading in self.kit.lists for column in reading.columns if field_key(column.header) == name
        }
        return roles.pop() if len(roles) == 1 and roles <= _BY_HEADER - {name} else None

    def _own(self, match: re.Match[str]) -> str:
        """In a card's own text, the name of a rule that the card lacks means its field of that name."""
        name = field_key(match[2] or "")
        is_field = name and not match[1] and name not in _OF_THE_LOOK and self._field(name) and not self.get(name)
        return f"{{fields.{name}}}" if is_field else match[0]

    def _cost(self, typed: str) -> str:
        """As typed, but for its icons and the fields that exist: in some games a cost is written {2}{G}."""
        parts = re.split(r"\{(\w[\w ]{0,60})\}", typed)
        values = ((self._field(field_key(name)), name) for name in parts[1::2])
        filled = [escape(f"{{{name}}}") if value is None else value for value, name in values]
        if all(self._field(field_key(name)) is None for name in parts[1::2]):
            return escape_but_icons(typed)
        between = [
            " " * part.startswith(" ") + escape_but_icons(part) + " " * part.endswith(" ") for part in parts[::2]
        ]
        return "".join(before + value for before, value in zip(between, [*filled, ""], strict=True))

    def _field(self, name: str) -> str | None:
        if self._fields is None:
            written = (self.kit.deck.fields, self.look.fields if self.look else _EMPTY)
            self._fields = {field_key(key): value for fields in written for key, value in fields.items()}
        value = self._fields.get(name)
        return value and self.fill(value).strip()

    def _is_house(self) -> bool:
        if not self.kit.system or not isinstance(self.look, Card) or self.look.source == "book":
            return False
        shown = [self.get("text"), self.get("effect"), *(value for _, value in self.stats(self.look.stats or ()))]
        played = self.entry and self.entry.mechanics
        return bool(played and played.house) or any(DAGGER in (text or "") for text in shown)

    def _of_system(self, system: str, name: str) -> str | None:
        from card_data.wording import mechanics

        if not (self.entry and self.entry.mechanics) and self._field(name):
            return None  # only on a card that is played does a rule's name always mean the rule
        return mechanics.value_of(self.kit, self.entry, name)


def is_unknown(kit: Kit, name: str) -> bool:
    """Whether no card of the kit has a value by this name."""
    return name != "count" and name.removeprefix("fields.") not in kit.field_names and Scope(kit).get(name) is None


def no_such_field(kit: Kit, name: str) -> tuple[str, str]:
    """The message and the fix for such a name."""
    bare = name.removeprefix("fields.")
    return f'No card has a field "{bare}".', suggest(bare, [*kit.field_names.values(), *sorted(_OF_THE_LOOK)])
