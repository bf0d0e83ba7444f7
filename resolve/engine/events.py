"""What happened. An event is put into words only when its `text` is read, so simulation pays nothing for them."""

from collections.abc import Mapping
from typing import NamedTuple

from card_data.model.formula import Formula

# A term of a sum is (label, value, is a house rule). These two labels act on the sum so far.
TIMES = "×"
AT_LEAST = "raised to"
Term = tuple[object, int, bool]


def signed(number: int) -> str:
    """A number with a real minus sign."""
    return str(number).replace("-", "−")


class Sum(tuple[Term, ...]):
    """Arithmetic to show, such as `REACT 3 + draw 7 − test 2†`."""

    __slots__ = ()

    def __str__(self) -> str:
        text = ""
        for label, value, house in self:
            mark = "†" if house else ""
            if label == TIMES:
                text = f"({text}) × {value}{mark} for the critical"
            elif label == AT_LEAST:
                text = f"({text}, raised to {value}{mark})"
            elif text:
                text += f" {'−' if value < 0 else '+'} " + f"{label} {abs(value)}{mark}".lstrip()
            else:
                text = f"{label} {signed(value)}{mark}".lstrip()
        return text or "0"


def stat_terms(formula: Formula, stats: Mapping[str, int], labels: Mapping[str, str], house: bool) -> list[Term]:
    """The stats and the constant of a formula, as terms."""
    terms: list[Term] = [(labels[name], sign * stats[name], False) for sign, name in formula.stats]
    if formula.constant:
        terms.append(("", formula.constant, house))
    elif house and terms:
        terms[-1] = (terms[-1][0], terms[-1][1], True)
    return terms


class Event(NamedTuple):
    """`rule` is the id of the rule applied, and `house` says that it is a house rule, which the text marks †."""

    type: str
    rule: str
    actor: str | None
    target: str | None
    amount: int | None
    house: bool
    wording: str
    details: tuple[object, ...]

    @property
    def text(self) -> str:
        """The event in plain words, with its arithmetic."""
        amount = signed(self.amount or 0)
        text = self.wording.format(*self.details, actor=self.actor, target=self.target, amount=amount)
        return text + " †" * self.house
