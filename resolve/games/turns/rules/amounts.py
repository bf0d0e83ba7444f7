"""A formula as it stands between two fighters (OG1): its working, and its dice."""

from typing import NamedTuple

from card_data.model.formula import TARGET, Atom, Formula, FormulaError, Operation
from card_data.model.systems.stats import Stats, Value
from card_data.model.systems.turns.book import TurnBook
from card_data.model.systems.turns.settings import MARGIN
from resolve.engine.events import DiceLabel, Term
from resolve.engine.state import Fighter
from resolve.errors import Illegal
from resolve.games.turns.rules.cup import Cup, Dice, Why


def stats_of(book: TurnBook, fighter: Fighter) -> Stats:
    return Stats(fighter.stats, book.rules.numbers, None if "max_health" in fighter.stats else fighter.max_health)


class Values:
    """What each name in a card's formula stands for. There, `health` is what a fighter has left."""

    __slots__ = ("book", "margin", "me", "target")

    def __init__(self, book: TurnBook, me: Fighter, target: Fighter | None = None, margin: int = 0) -> None:
        self.book, self.me, self.target, self.margin = book, me, target or me, margin

    def _whose(self, name: str) -> tuple[Fighter, str]:
        return (self.target, name[len(TARGET) :]) if name.startswith(TARGET) else (self.me, name)

    def _hit_dice(self, fighter: Fighter, stat: str) -> int | None:
        return (
            self.book.hit_dice_bonus(fighter.stats) if "hd" in fighter.stats and stat in self.book.attributes else None
        )

    def __call__(self, name: str) -> Value:
        fighter, stat = self._whose(name)
        if stat == "health":
            return fighter.health
        if (bonus := self._hit_dice(fighter, stat)) is not None:
            return bonus
        value = fighter.stats.get(stat)
        if type(value) is int:
            return value
        return self.margin if stat == MARGIN else stats_of(self.book, fighter)(stat)

    def term(self, name: str, value: int, house: bool) -> Term:
        """A stat in some working. One of the kit's own numbers is shown bare."""
        fighter, stat = self._whose(name)
        rules = self.book.rules
        if stat in rules.numbers:
            return "", value, stat in rules.house
        if self._hit_dice(fighter, stat) is not None:
            return _Label(self.book, "hd"), value, house or "hd_divisor" in rules.house
        return _Label(self.book, stat), value, house

    def filled(self, formula: Formula) -> Value:
        try:
            return formula.filled(self)
        except FormulaError as error:
            raise Illegal(f"For {self.me.name}, {error.message}", error.fix) from None

    def usual(self, formula: Formula) -> float:
        """What a formula comes to on average."""
        value = self.filled(formula)
        return value if isinstance(value, int) else average(value)


class SaveValues(Values):
    """In the roll of a save, a stat with no `target.` is not the roller's, and so is told with its owner's name."""

    __slots__ = ()

    def term(self, name: str, value: int, house: bool) -> Term:
        term = super().term(name, value, house)
        is_anothers = term[0] and self._whose(name)[0].name != self.target.name
        return (f"{self.me.name}'s {term[0]}", *term[1:]) if is_anothers else term


class _Label(NamedTuple):
    """A stat's name or a formula, put into words only if it is read."""

    book: TurnBook
    of: str | Formula

    def __str__(self) -> str:
        names = self.book.spellings()
        if isinstance(self.of, str):
            return names.get(self.of, self.of.replace("_", " "))
        text = self.of.show(names)
        return text if text.startswith("(the ") and text.count("(") == 1 and text.endswith(")") else f"({text})"


def average(dice: Formula) -> float:
    """That of a formula with no stats. An operation is taken of its operands' averages."""
    value: float = dice.constant
    for sign, atom in dice.terms:
        assert not isinstance(atom, str)
        if isinstance(atom, Operation):
            value += sign * atom.of([round(average(each)) for each in atom.operands])
        else:
            value += sign * atom[0] * (atom[1] + 1) / 2
    return value


class Amount(NamedTuple):
    """The `terms` that are known, and the `dice` that are still to be rolled."""

    terms: list[Term]
    dice: Formula


def amount_of(formula: Formula, values: Values, house: bool = False) -> Amount:
    """A stat that has dice, such as a weapon, gives them after the formula's own."""
    terms: list[Term] = []
    own: list[tuple[int, Atom]] = []
    brought: list[tuple[int, Atom]] = []
    constant = formula.constant
    for sign, atom in formula.terms:
        part = Formula(((1, atom),)) if isinstance(atom, Operation) else None
        if part is None and not isinstance(atom, str):
            own.append((sign, atom))
            continue
        value = values.filled(part) if part else values(str(atom))
        if isinstance(value, Formula):
            brought += [(sign * inner, each) for inner, each in value.terms]
            constant += sign * value.constant
        elif part:
            terms.append((_Label(values.book, part), sign * value, house))
        else:
            terms.append(values.term(str(atom), sign * value, house))
    if constant or not (terms or own or brought):
        terms.append(("", constant, house and not (own or brought)))
    return Amount(terms, Formula((*own, *brought)) if own or brought else _NO_DICE)


_NO_DICE = Formula()


class Cast:
    """The dice of one amount, rolled once however many fighters it is for, and each `times` over."""

    def __init__(self, cup: Cup, why: Why, times: int = 1) -> None:
        self.cup, self.why, self.times = cup, why, times
        self._rolled: dict[object, tuple[int, tuple[int, ...]]] = {}

    def _take(self, dice: Dice, place: int, more: int) -> tuple[int, DiceLabel]:
        total, faces = 0, tuple[int, ...]()
        for why, times in ((self.why, self.times), (self.why._replace(purpose="critical"), more)):
            if times:
                key = (why.purpose, place, tuple(dice))
                if key not in self._rolled:
                    self._rolled[key] = self.cup.take([(count * times, sides) for count, sides in dice], why)
                total, faces = total + self._rolled[key][0], faces + self._rolled[key][1]
        return total, DiceLabel([(count * (self.times + more), sides) for count, sides in dice], faces)

    def terms(self, amount: Amount, house: bool = False, more: int = 0) -> list[Term]:
        """The whole working, with its dice rolled `more` times besides. Those that are simply added are one number."""
        if not amount.dice:
            return list(amount.terms)
        terms: list[Term] = []
        if added := amount.dice.dice:
            total, label = self._take(added, 0, more)
            terms.append((label, total, house))
        places = iter(range(1, amount.dice.dice_count + 1))
        for sign, atom in amount.dice.terms:
            if sign < 0 or isinstance(atom, Operation):
                part, shown = Formula(((1, atom),)), list[int]()

                def die(count: int, sides: int, shown: list[int] = shown) -> int:
                    shown.append(self._take([(count, sides)], next(places), more)[0])
                    return shown[-1]

                value = part.total(die)
                terms.append((f"({part.show()}, on {' and '.join(map(str, shown))})", sign * value, house))
        return terms + amount.terms


def total_of(terms: list[Term]) -> int:
    return sum(value for _, value, _ in terms)


def worked_out(cup: Cup, formula: Formula, values: Values, why: Why) -> list[Term]:
    """A formula's whole working."""
    amount = amount_of(formula, values)
    return Cast(cup, why).terms(amount) if amount.dice else amount.terms
