"""A test (OG2 to OG4), with the table's own dice or the program's."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from card_data.model.formula import Formula
from card_data.model.systems.conditions import EDGES, Test
from card_data.model.systems.turns.actions import Action
from card_data.model.systems.turns.book import TurnBook
from card_data.model.systems.turns.settings import MARGIN
from resolve.engine import conditions, ki
from resolve.engine.dice import Reading
from resolve.engine.events import DiceLabel, Phrase, Phrases, Sum, Term, signed
from resolve.engine.scene import Scene
from resolve.engine.state import Fighter, Rules
from resolve.games.turns.moves import SAVE, VERSUS, WITH
from resolve.games.turns.rules.amounts import (
    Amount,
    Cast,
    SaveValues,
    Values,
    amount_of,
    stats_of,
    total_of,
    worked_out,
)
from resolve.games.turns.rules.chances import pool_size
from resolve.games.turns.rules.cup import Cup, Why
from resolve.games.turns.state import book_of

# Why a roll has Advantage (1) or Disadvantage (-1).
Edge = tuple[int, Phrase]


class Attempt(NamedTuple):
    """A test that is about to be made. `ki` are the kinds of waiting Ki that go into it (KI6)."""

    seat: int
    why: Why
    roll: Formula
    values: Values
    needs: int
    bonuses: Sequence[Term] = ()
    edges: Sequence[Edge] = ()
    card: Action | None = None
    ki: tuple[str, ...] = ()


class Roll(NamedTuple):
    """`verdict` notes a critical or a fumble."""

    success: bool
    critical: bool
    total: int
    margin: int
    working: Sum
    verdict: Phrase


class _Pool(NamedTuple):
    """Names a pool's successes in a sum."""

    size: int
    working: Sum
    faces: tuple[int, ...]

    def __str__(self) -> str:
        dice = f"{self.size} {'die' if self.size == 1 else 'dice'} ({self.working})"
        return f"{dice} rolled ({', '.join(map(str, self.faces))}), successes" if self.faces else f"{dice}, successes"


def defence_of(rules: Rules, fighter: Fighter) -> int | None:
    """The number that most attacks at a fighter must meet now, if the game has one."""
    book = book_of(rules)
    if (stat := book.defence) is None:
        return None
    guard = 0 if book.rules.counts else -fighter.own.guard if book.rules.low_is_good else fighter.own.guard
    return stats_of(book, fighter).number(Formula(((1, stat),))) + int(guard)


def best_roll(card: Action, values: Values, asked: str | None = None) -> Formula:
    """The one of a card's rolls that was asked for, or else the best."""
    if len(card.roll) < 2:
        return card.roll[0] if card.roll else Formula()
    if asked:
        return next(each for each in card.roll if each.lone_stat == asked)
    return (min if values.book.rules.low_is_good else max)(card.roll, key=values.usual)


def own_edges(rules: Rules, fighter: Fighter, roll: Formula, card: Action | None) -> Iterator[Edge]:
    """From a fighter's gear, which hinders once at most, and from their conditions."""
    book = book_of(rules)
    for burden in book.rules.burdens:
        if any(name.removeprefix("target.") in burden.rolls for name in roll.names):
            stats = stats_of(book, fighter)
            if stats.number(burden.stat) >= stats.number(burden.starts):
                yield -1, Phrase(burden.name)
                break
    for each in conditions.covering(rules, fighter, card) if fighter.conditions else ():
        if each.rolls:
            yield EDGES[each.rolls], Phrase(each.words, house=True)


def edges_at(rules: Rules, target: Fighter, card: Action) -> Iterator[Edge]:
    """From the conditions of an attack's target."""
    for each in conditions.covering(rules, target, card):
        if each.attacks_at:
            yield EDGES[each.attacks_at], Phrase(f"{target.name} {each.words}", house=True)


def _primed(scene: Scene, attempt: Attempt, book: TurnBook, size: int) -> list[Term]:
    """A `resist` use adds its share of the dice's highest sum, or of a pool, and at least 1."""
    highest = size if book.rules.counts else book.rules.dice * book.rules.sides
    uses = ki.take_primed(scene, attempt.seat, attempt.ki)
    amounts = [max(1, (highest * use.amount + 50) // 100) if use.kind == "resist" else use.amount for use in uses]
    return [("Ki", sum(amounts), True)] if amounts else []


def roll(cup: Cup, attempt: Attempt) -> Roll:
    """Make a test."""
    scene, book, needs = cup.scene, attempt.values.book, attempt.needs
    rules, me = book.rules, scene.fighters[attempt.seat]
    edges = [*attempt.edges, *own_edges(scene.rules, me, attempt.roll, attempt.card)]
    advantage, way = _weigh(scene, attempt.seat, edges) if edges else 0, -1 if rules.low_is_good else 1
    added = amount_of(attempt.roll, attempt.values) if attempt.roll else Amount([], attempt.roll)
    dice: Sequence[tuple[int, int]] = [(rules.dice, rules.sides)] if rules.dice else []
    if not dice and not rules.counts and added.dice.is_sum:  # the game has no dice but its fighters' own
        dice, added = added.dice.dice, Amount(added.terms, Formula())
    terms = Cast(cup, Why("bonus", attempt.seat, WITH)).terms(added) if added.dice else added.terms
    bonuses = [*attempt.bonuses, *(conditions.test_terms(scene.rules, me, attempt.card) if me.conditions else ())]
    if me.primed:
        bonuses += _primed(scene, attempt, book, pool_size(rules, total_of(terms)))
    terms = [*terms, *((label, way * value, house) for label, value, house in bonuses)]
    plus = 0 if rules.counts else total_of(terms)
    counts_margin = attempt.card is not None and MARGIN in (*attempt.card.damage.names, *attempt.card.heal.names)

    def result(natural: int) -> Hashable:
        passes = rules.passes(natural, natural + plus, needs)
        return passes and (rules.is_critical(natural), counts_margin and natural)

    if rules.counts:
        size = pool_size(rules, total_of(terms))
        natural, faces = cup.take([(size, rules.sides)], attempt.why, Reading(advantage, rules.counts, result))
        base: list[Term] = [("", rules.dice, False)] if rules.dice or not terms else []
        working = Sum([(_Pool(size, Sum(base + terms), faces), natural, False)])
    elif dice:
        natural, faces = cup.take(dice, attempt.why, Reading(advantage * way, 0, result if len(dice) == 1 else None))
        working = Sum(((DiceLabel(dice, faces), natural, False), *terms))
    else:
        natural, working = 0, Sum(terms)
    total, critical = natural + plus, rules.is_critical(natural)
    success = rules.passes(natural, total, needs)
    verdict = ", a critical" if critical else ", a fumble" if rules.is_fumble(natural) else ""
    if overrules := success != rules.meets(total, needs):
        verdict += " that always succeeds" if success else " that always fails"
    return Roll(success, critical, total, max(0, rules.margin(total, needs)), working, Phrase(verdict, overrules))


def save(cup: Cup, seat: int, test: Test, values: Values) -> tuple[Roll, object]:
    """A fighter's save, and the working of what it was against."""
    giver = next(place for place, each in enumerate(cup.scene.fighters) if each.name == values.me.name)
    against = worked_out(cup, test.needs, values, Why("difficulty", giver, VERSUS))
    values = SaveValues(values.book, values.me, values.target, values.margin)
    attempt = Attempt(seat, Why("save", seat, SAVE), test.roll, values, total_of(against), ki=("resist",))
    return roll(cup, attempt), shown(against)


def shown(needs: list[Term]) -> object:
    """The working of a number that a test needs."""
    return Sum(needs) if len(needs) == 1 else _Worked(needs)


class _Worked(Sum):
    """A sum with what it comes to."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{super().__str__()} = {signed(total_of(list(self)))}"


def _weigh(scene: Scene, seat: int, edges: Sequence[Edge]) -> int:
    book = book_of(scene.rules)
    advantage = max(-1, min(1, sum(size for size, _ in edges)))
    reasons = Phrases(Phrase(f"{'+' if size > 0 else ''}{signed(size)} {why.words}", why.house) for size, why in edges)
    dropped = "lowest" if (advantage > 0) != book.rules.low_is_good else "highest"
    wording = (
        "{actor} has Disadvantage ({0}): one more die, and the {1} is dropped",
        "{actor}'s Advantage and Disadvantage cancel ({0})",
        "{actor} has Advantage ({0}): one more die, and the {1} is dropped",
    )[advantage + 1]
    scene.say("advantage", book.cites.advantage, seat, None, wording, reasons, dropped, amount=advantage)
    return advantage
