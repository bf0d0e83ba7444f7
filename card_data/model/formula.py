"""Formulas over stats, whole numbers and dice, such as `STR+1` or `max(1, 2d6 - target.armour) / 2`."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import Mistake, excerpt, suggest
from card_data.model.spelling import plain_key

TARGET = "target."
FUNCTIONS = ("min", "max")
NAME = r"(?![0-9]*d[0-9]+\b)[^\W\d]\w*"
_TOKEN = re.compile(rf"\s*([0-9]*d[0-9]+\b|[0-9]+(?![\w.])|(?:target\.)?{NAME}|[-+*/(),])\s*")
_SIGNS = str.maketrans("−–—×÷", "---*/")
_OWNED = rf"\b(?:(their|target(?:['’]s)?)|your|my)\s+({NAME})"  # as a card prints it, or a player says it
_NOTHING = ("", "none", "-")
_A_SUM = "Join stats, whole numbers and dice with + and -, such as STR+1 or 1d6-1."
_ANY = "Join stats, whole numbers and dice with + - * /, brackets, min and max, such as 1d8 + level / 2."


class FormulaError(Mistake):
    """The text is not a formula."""

    kind = "formula"


class Operation(NamedTuple):
    """`*` or `/` of two formulas, or the `min` or `max` of several."""

    name: str
    operands: tuple["Formula", ...]

    def of(self, values: Sequence[int]) -> int:
        """Division rounds down, and by 0 gives 0. No result passes the limit of a number."""
        if self.name in FUNCTIONS:
            return min(values) if self.name == "min" else max(values)
        left, right = values
        return within_limit(left * right if self.name == "*" else left // right if right else 0)


# A stat's name, dice as (count, sides), or an operation.
Atom = str | tuple[int, int] | Operation

# Finds the stat that a label stands for.
Labelled = Callable[[str], str | None]


def within_limit(number: int) -> int:
    """The nearest number that the rules can hold."""
    return max(-limits.NUMBER, min(number, limits.NUMBER))


@dataclass(frozen=True)
class Formula:
    """A sum of `terms`, each with its sign, and a `constant`, which `leads` if it was written first. False if 0."""

    terms: tuple[tuple[int, Atom], ...] = ()
    constant: int = 0
    leads: bool = field(default=False, compare=False)

    @cached_property
    def stats(self) -> tuple[tuple[int, str], ...]:
        """The terms that are stats."""
        return tuple((sign, atom) for sign, atom in self.terms if isinstance(atom, str))

    @cached_property
    def dice(self) -> tuple[tuple[int, int], ...]:
        """The dice that are simply added."""
        return tuple(atom for sign, atom in self.terms if sign > 0 and not isinstance(atom, str | Operation))

    @property
    def is_sum(self) -> bool:
        """Whether it is only `stats`, `dice` and a `constant`."""
        return len(self.terms) == len(self.stats) + len(self.dice)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Every stat that it uses, however deep."""
        found = [name for _, name in self.stats] + [name for inner in self._inner() for name in inner.names]
        return tuple(dict.fromkeys(found))

    @cached_property
    def dice_count(self) -> int:
        """How many dice it rolls, however deep."""
        own = sum(atom[0] for _, atom in self.terms if not isinstance(atom, str | Operation))
        return own + sum(inner.dice_count for inner in self._inner())

    @property
    def lone_stat(self) -> str | None:
        """The stat that it is, if it is nothing more."""
        is_alone = len(self.terms) == len(self.stats) == 1 and not self.constant
        return self.stats[0][1] if is_alone and self.stats[0][0] > 0 else None

    def _inner(self) -> Iterable["Formula"]:
        return (inner for _, atom in self.terms if isinstance(atom, Operation) for inner in atom.operands)

    def fixed(self, stats: Mapping[str, int]) -> int:
        """The value of a sum, without its dice."""
        return self.constant + sum(sign * stats[name] for sign, name in self.stats)

    def filled(self, value_of: Callable[[str], "int | Formula"]) -> "int | Formula":
        """With each stat's value put in: a number, or a formula of dice alone. Raises `FormulaError`."""
        terms: list[tuple[int, Atom]] = []
        constant = self.constant
        for sign, atom in self.terms:
            value: int | Formula
            if isinstance(atom, str):
                value = value_of(atom)
            elif isinstance(atom, Operation):
                parts = [inner.filled(value_of) for inner in atom.operands]
                numbers = [part for part in parts if isinstance(part, int)]
                value = atom.of(numbers) if len(numbers) == len(parts) else _applied(atom.name, map(as_formula, parts))
            else:
                value = Formula(((1, atom),))
            if isinstance(value, int):
                constant += sign * value
            else:
                terms += [(sign * inner, each) for inner, each in value.terms]
                constant += sign * value.constant
        if not terms:
            return within_limit(constant)
        whole = Formula(tuple(terms), within_limit(constant))
        if whole.dice_count > limits.DICE:
            raise FormulaError(f'"{excerpt(self)}" comes to more than the limit of {limits.DICE} dice.', "Use fewer.")
        return whole

    def total(self, roll: Callable[[int, int], int]) -> int:
        """What a formula with no stats comes to, where `roll` gives the sum of some dice of some sides."""
        value = self.constant
        for sign, atom in self.terms:
            assert not isinstance(atom, str)
            if isinstance(atom, Operation):
                value += sign * atom.of([each.total(roll) for each in atom.operands])
            else:
                value += sign * roll(*atom)
        return value

    def show(self, names: Mapping[str, str] | None = None) -> str:
        """The formula as it is printed, such as `STR − 1`. `names` gives the spelling of each stat."""
        terms = [(sign, _shown(atom, names or {})) for sign, atom in self.terms]
        if self.constant or not terms:
            terms.insert(0 if self.leads else len(terms), (-1 if self.constant < 0 else 1, str(abs(self.constant))))
        head = ("−" if terms[0][0] < 0 else "") + terms[0][1]
        return head + "".join(f" {'−' if sign < 0 else '+'} {text}" for sign, text in terms[1:])

    def __str__(self) -> str:
        return self.show().translate(_SIGNS).replace(" ", "")

    def __bool__(self) -> bool:
        return bool(self.terms or self.constant)


def as_formula(value: int | Formula) -> Formula:
    """A stat's value, which may be a plain number."""
    return value if isinstance(value, Formula) else Formula(constant=value)


def _applied(name: str, operands: Iterable[Formula]) -> Formula:
    return Formula(((1, Operation(name, tuple(operands))),))


def _shown(atom: Atom, names: Mapping[str, str]) -> str:
    if isinstance(atom, str):
        return names.get(atom, atom)
    if not isinstance(atom, Operation):
        return f"{atom[0]}d{atom[1]}"
    if atom.name in FUNCTIONS:
        *others, last = (each.show(names) for each in atom.operands)
        if not (names and others):
            return f"{atom.name}({', '.join((*others, last))})"
        which = ("low" if atom.name == "min" else "high") + ("er" if len(others) == 1 else "est")
        return f"(the {which} of {', '.join(others)} and {last})"
    left, right = (each.show(names) if _is_one_word(each) else f"({each.show(names)})" for each in atom.operands)
    return f"{left} {'×' if atom.name == '*' else '÷'} {right}"


def _is_one_word(formula: Formula) -> bool:
    if not formula.terms:
        return formula.constant >= 0
    (sign, atom), *others = formula.terms
    is_product = isinstance(atom, Operation) and atom.name not in FUNCTIONS
    return sign > 0 and not (others or formula.constant or is_product)


def parse_formula(text: str, stats: Collection[str] | None = None, only_sums: bool = True) -> Formula:
    """Read a formula. `stats` lists the names that it may use; None allows any. `none` reads as 0."""
    formula = _parse(text, only_sums)
    if stats is not None:
        check_names(formula, stats)
    return formula


def check_names(formula: Formula, stats: Collection[str], labelled: Labelled | None = None) -> None:
    """Raises `FormulaError` if it uses any other name."""
    for name in (name for name in formula.names if name not in stats):
        (whose, dot, word), where = name.rpartition("."), f'"{name}" in "{excerpt(formula)}"'
        if labelled and (stat := labelled(word)) and (meant := whose + dot + stat) in stats:
            raise FormulaError(f"{where} is only how a stat is printed.", f'A formula takes its name: write "{meant}".')
        fix = suggest(name, dict.fromkeys(stats)) if stats else "Use dice and whole numbers, such as 1d6+1."
        raise FormulaError(f"{where} is not a stat.", fix)


class _Parser:
    def __init__(self, text: str, source: str, only_sums: bool) -> None:
        self.text, self.source, self.only_sums, self.at = text, source, only_sums, 0

    def fault(self) -> FormulaError:
        where = f'see "{excerpt(self.source[self.at :], 12)}"' if self.at < len(self.source) else "it ends too soon"
        fix = _A_SUM if self.only_sums else _ANY
        if not self.only_sums and (owned := re.search(_OWNED, self.source)):
            fix = f'For that stat, write "{TARGET * bool(owned[1])}{owned[2]}".'
        return FormulaError(f'"{excerpt(self.text)}" is not a formula ({where}).', fix)

    def take(self, *wanted: str) -> str:
        """The next token, if it is one of those wanted; with none named, any but a mark."""
        token = _TOKEN.match(self.source, self.at)
        if not token or (token[1] not in wanted if wanted else token[1] in "+-*/(),"):
            return ""
        if self.only_sums and token[1] in "*/(":
            raise self.fault()
        self.at = token.end()
        return token[1]

    def sum(self, depth: int) -> Formula:
        terms: list[tuple[int, Atom]] = []
        constant, leads, mark = 0, False, self.take("+", "-") or "+"
        while mark:
            sign, part = -1 if mark == "-" else 1, self.product(depth)
            leads = leads or (not terms and (part.leads or not part.terms))
            terms += [(sign * inner, atom) for inner, atom in part.terms]
            constant += sign * part.constant
            mark = self.take("+", "-")
        return Formula(tuple(terms), constant, leads)

    def product(self, depth: int) -> Formula:
        value = self.factor(depth)
        while mark := self.take("*", "/"):
            other = self.factor(depth)
            if mark == "/" and not other:
                raise FormulaError(f'"{excerpt(self.text)}" divides by 0.', "Use another number.")
            value = _applied(mark, (value, other))
        return value

    def factor(self, depth: int) -> Formula:
        if depth > limits.NESTING:
            raise FormulaError(f"Its brackets nest past the limit of {limits.NESTING}.", "Use fewer.")
        word = self.take()
        if word in ("", *FUNCTIONS):
            if not self.take("("):
                raise self.fault()
            operands = [self.sum(depth + 1)]
            while word and self.take(","):
                operands.append(self.sum(depth + 1))
            if not self.take(")"):
                raise self.fault()
            return _applied(word, operands) if word else operands[0]
        if word.isdecimal():
            return Formula(constant=self.number(int(word)))
        if dice := re.fullmatch("([0-9]*)d([0-9]+)", word):
            return Formula(((1, self.dice(int(dice[1] or 1), int(dice[2]))),))
        whose, dot, name = word.rpartition(".")
        return Formula(((1, whose + dot + plain_key(name)),))

    def number(self, value: int) -> int:
        if abs(value) > limits.NUMBER:
            message = f'"{excerpt(self.text)}" is past the limit of {limits.NUMBER:,}.'
            raise FormulaError(message, "Use a smaller number.")
        return value

    def dice(self, count: int, sides: int) -> tuple[int, int]:
        if count < 1 or sides < 1:
            raise FormulaError(f'"{excerpt(self.text)}" has an impossible die.', "Write at least 1d1.")
        if count > limits.DICE or sides > limits.DIE_SIDES:
            message = f'"{excerpt(self.text)}" is past the limit of {limits.DICE} dice of {limits.DIE_SIDES} sides.'
            raise FormulaError(message, "Use fewer.")
        return count, sides


@lru_cache(maxsize=1024)
def _parse(text: str, only_sums: bool) -> Formula:
    if len(text) > limits.FORMULA_CHARS:
        raise FormulaError(f"The formula is past the limit of {limits.FORMULA_CHARS} characters.", "Shorten it.")
    source = text.lower().translate(_SIGNS).strip()
    if source in _NOTHING:
        return Formula()
    parser = _Parser(text, source, only_sums)
    formula = parser.sum(0)
    if parser.at < len(source):
        raise parser.fault()
    if only_sums and not formula.is_sum:
        raise FormulaError(f'"{excerpt(text)}" subtracts dice.', "Dice can only be added.")
    parser.dice(max(formula.dice_count, 1), 1)
    parser.number(formula.constant)
    if len(str(formula)) > limits.FORMULA_CHARS:  # which is how a journal keeps it
        raise FormulaError(f"The formula is past the limit of {limits.FORMULA_CHARS} characters.", "Shorten it.")
    return formula
