"""Formulas: sums of stats, whole numbers and dice, such as `STR+1` or `1d6-1`."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache

from card_data.common import limits
from card_data.common.errors import Mistake, excerpt, suggest

_TERM = re.compile(r"\s*([+-]?)\s*(?:([0-9]*)d([0-9]+)|([0-9]+)|([a-z_]+))\s*")
_DASHES = str.maketrans("−–—", "---")
_NOTHING = ("", "none", "-")


class FormulaError(Mistake):
    """The text is not a formula."""

    kind = "formula"


@dataclass(frozen=True, slots=True)
class Formula:
    """`stats` holds (sign, name) pairs, and `dice` (count, sides) pairs. False when it is plain 0."""

    stats: tuple[tuple[int, str], ...] = ()
    dice: tuple[tuple[int, int], ...] = ()
    constant: int = 0

    def fixed(self, stats: Mapping[str, int]) -> int:
        """The value without the dice."""
        return self.constant + sum(sign * stats[name] for sign, name in self.stats)

    def show(self, names: Mapping[str, str] | None = None) -> str:
        """The formula as it is printed, such as `STR − 1`. `names` gives the spelling of each stat."""
        terms = [(sign, (names or {}).get(name, name)) for sign, name in self.stats]
        terms += [(1, f"{count}d{sides}") for count, sides in self.dice]
        if self.constant or not terms:
            terms.append((-1 if self.constant < 0 else 1, str(abs(self.constant))))
        head = ("−" if terms[0][0] < 0 else "") + terms[0][1]
        return head + "".join(f" {'−' if sign < 0 else '+'} {text}" for sign, text in terms[1:])

    def __str__(self) -> str:
        return self.show().replace("−", "-").replace(" ", "")

    def __bool__(self) -> bool:
        return bool(self.stats or self.dice or self.constant)


def parse_formula(text: str, stats: Collection[str] | None = None) -> Formula:
    """Read a formula. `stats` lists the names that it may use; None allows any. `none` reads as 0."""
    formula = _parse(text)
    for _, name in formula.stats:
        if stats is not None and name not in stats:
            fix = suggest(name, stats) if stats else "Use dice and whole numbers, such as 1d6+1."
            raise FormulaError(f'"{name}" in "{excerpt(text)}" is not a stat.', f"{fix}")
    return formula


@lru_cache(maxsize=1024)
def _parse(text: str) -> Formula:
    if len(text) > limits.FORMULA_CHARS:
        raise FormulaError(f"The formula is past the limit of {limits.FORMULA_CHARS} characters.", "Shorten it.")
    source = text.lower().translate(_DASHES).strip()
    if source in _NOTHING:
        return Formula()
    stats: list[tuple[int, str]] = []
    dice: list[tuple[int, int]] = []
    constant = at = 0
    while at < len(source):
        term = _TERM.match(source, at)
        if not term or (at and not term[1]):
            raise FormulaError(
                f'"{excerpt(text)}" is not a formula (see "{excerpt(source[at:], 12)}").',
                "Join stats, whole numbers and dice with + and -, such as STR+1 or 1d6-1.",
            )
        at, sign = term.end(), -1 if term[1] == "-" else 1
        if term[3]:
            if sign < 0:
                raise FormulaError(f'"{excerpt(text)}" subtracts dice.', "Dice can only be added.")
            dice.append((int(term[2] or 1), int(term[3])))
        elif term[4]:
            constant += sign * int(term[4])
        else:
            stats.append((sign, term[5]))
    if any(count < 1 or sides < 1 for count, sides in dice):
        raise FormulaError(f'"{excerpt(text)}" has an impossible die.', "Write at least 1d1.")
    if sum(count for count, _ in dice) > limits.DICE or any(sides > limits.DIE_SIDES for _, sides in dice):
        raise FormulaError(
            f'"{excerpt(text)}" is past the limit of {limits.DICE} dice of {limits.DIE_SIDES} sides.', "Use fewer."
        )
    if abs(constant) > limits.NUMBER:
        raise FormulaError(f'"{excerpt(text)}" is past the limit of {limits.NUMBER:,}.', "Use a smaller number.")
    return Formula(tuple(stats), tuple(dice), constant)
