"""What happened. An event is put into words only when its `text` is read, so simulation pays nothing for them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from card_data.model.formula import Formula

# A term of a sum is (label, value, is a house rule). These labels act on the sum so far.
HALVED = "÷"
AT_LEAST = "raised to"
Term = tuple[object, int, bool]
DEAD = "dead"  # the `condition` of a fall that kills


class Times(NamedTuple):
    """The label of a term that multiplies the sum so far."""

    why: str


def signed(number: int) -> str:
    """A number with a real minus sign."""
    return str(number).replace("-", "−")


class Sum(tuple[Term, ...]):
    """Arithmetic to show, such as `REACT 3 + draw 7 − test 2†`."""

    __slots__ = ()

    @property
    def house(self) -> bool:
        return any(house for _, _, house in self)

    def __str__(self) -> str:
        text = ""
        for label, value, house in self:
            mark = "†" if house else ""
            if isinstance(label, Times):
                text = f"({text}) × {value}{mark} {label.why}"
            elif label == HALVED:
                text = f"({text}) ÷ {value} for the save"
            elif label == AT_LEAST:
                text = f"({text}, raised to {value}{mark})"
            elif text:
                text += f" {'−' if value < 0 else '+'} " + f"{label} {abs(value)}{mark}".lstrip()
            else:
                text = f"{label} {signed(value)}{mark}".lstrip()
        return text or "0"


class Phrase(NamedTuple):
    """Some words of an event that may state a house rule."""

    words: str
    house: bool = False

    def __str__(self) -> str:
        return f"{self.words}†" if self.house else self.words


class Phrases(tuple[Phrase, ...]):
    """A list of them, with commas between."""

    __slots__ = ()

    @property
    def house(self) -> bool:
        return any(phrase.house for phrase in self)

    def __str__(self) -> str:
        return ", ".join(map(str, self))


class Cited(NamedTuple):
    """Some words of an event that come from another rule than its own."""

    words: str
    rule: str

    def __str__(self) -> str:
        return f"{self.words} ({self.rule})"


def dice_name(dice: Sequence[tuple[int, int]]) -> str:
    """Such as `2d6`."""
    return "+".join(f"{count}d{sides}" for count, sides in dice)


class DiceLabel(NamedTuple):
    """Names some dice in a sum: the table's own, or the faces that the program rolled."""

    dice: Sequence[tuple[int, int]]
    faces: tuple[int, ...]

    def __str__(self) -> str:
        if self.faces:
            return f"rolled ({', '.join(map(str, self.faces))})" if len(self.faces) > 1 else "rolled"
        return "dice" if sum(count for count, _ in self.dice) > 1 else "die"


def stat_terms(formula: Formula, stats: Mapping[str, int], labels: Mapping[str, str], house: bool) -> list[Term]:
    """The stats and the constant of a formula, as terms."""
    terms: list[Term] = [(labels[name], sign * stats[name], False) for sign, name in formula.stats]
    if formula.constant:
        terms.append(("", formula.constant, house))
    elif house and terms:
        terms[-1] = (terms[-1][0], terms[-1][1], True)
    return terms


def _unmarked(detail: object) -> object:
    return detail if isinstance(detail, str) else str(detail).replace("†", "")


class Voice(NamedTuple):
    """How a game's events are worded. A game of one's own has no house rules to mark, and may rename `{health}`."""

    marks: bool = True
    health: str = "health"


class Event(NamedTuple):
    """`rule` is the id of the rule applied, and `house_rule` says that the whole event follows a house rule."""

    type: str
    rule: str
    actor: str | None
    target: str | None
    amount: int | None
    house_rule: bool
    wording: str
    details: tuple[object, ...]
    condition: str | None = None  # the one that it is about
    voice: Voice = Voice()

    @property
    def house(self) -> bool:
        """Whether the text is marked †: for the whole event, or for a part of its working."""
        parts = (detail for detail in self.details if isinstance(detail, Sum | Phrase | Phrases))
        return self.voice.marks and (self.house_rule or any(part.house for part in parts))

    @property
    def text(self) -> str:
        """The event in plain words, with its arithmetic."""
        amount, (marks, health) = signed(self.amount or 0), self.voice
        details = self.details if marks else map(_unmarked, self.details)
        text = self.wording.format(*details, actor=self.actor, target=self.target, amount=amount, health=health)
        return f"{text} †" if self.house_rule and marks else text

    def without_rule_ids(self) -> "Event":
        """The event for a reader who has no list of the rules."""
        return self._replace(details=tuple(part.words if isinstance(part, Cited) else part for part in self.details))
