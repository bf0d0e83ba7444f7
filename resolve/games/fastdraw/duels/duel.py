"""A FastDraw duel as a table: what each pair of cards leads to from each stance, apart from health."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from card_data.common import limits
from resolve.analysis.advice import Progress
from resolve.analysis.outcomes import outcomes
from resolve.engine import game_of
from resolve.engine.events import Event
from resolve.engine.state import State
from resolve.errors import Illegal
from resolve.games.fastdraw.deals import Comparison, Deals, classes, comparisons, dealt, with_bonuses
from resolve.games.fastdraw.duels.stances import Footing, Scope, Stance, in_stance, without_passing
from resolve.games.fastdraw.moves import Round, Throw
from resolve.games.fastdraw.state import book_of
from resolve.games.fastdraw.tactics.styles import Cards

BySeat = tuple[int, int]
Hands = tuple[Cards, Cards]


class Result(NamedTuple):
    """One way for a round to end, with the health that each seat loses to cards (`damage`) and conditions (`harm`).

    `shot` is the part of `damage` taken from shots, and `first` is who fired first.
    """

    stance: int
    damage: BySeat
    shot: BySeat
    first: int
    harm: BySeat


Spread = tuple[tuple[Result, float], ...]  # every way for one round to end, each with its chance


class Duel(NamedTuple):
    """`cells[stance][a][b]` is the number of the spread when the two throw `options[stance][0][a]` and `…[1][b]`.

    Many cells have the same spread.
    """

    cards: Cards
    scope: Scope
    health: BySeat
    stances: dict[Stance, int]
    options: list[tuple[list[Throw], list[Throw]]]
    spreads: dict[Spread, int]
    cells: list[list[list[int]]]


class _Ending(NamedTuple):
    """A result that holds whatever was in the banks. `banked` is what the round adds to them."""

    chance: float
    footing: Footing
    banked: BySeat
    losses: tuple[BySeat, BySeat, int, BySeat]


def check_size(pair: State) -> None:
    """Refuse a duel that is too large to solve."""
    for fighter in pair.fighters:
        if fighter.max_health > limits.DUEL_HEALTH:
            raise Illegal(
                f"{fighter.name}'s health is past the solver's limit of {limits.DUEL_HEALTH}.", "Lower it, or simulate."
            )
        if 0 < fighter.stats["move"] * limits.DUEL_MOVES < pair.apart(0, 1):
            raise Illegal(
                f"The distance is past the solver's limit of {limits.DUEL_MOVES} Moves.", "Start closer, or simulate."
            )


def _options(state: State, seat: int, cards: Cards) -> list[Throw]:
    me, foe = state.fighters[seat], state.fighters[1 - seat]
    gain = me.stats["str"] - me.stats["react"] - max(0, foe.stats["str"] - foe.stats["react"])
    on_strength = me.victim is not None and gain > 0
    allowed = {choice.card.code for choice in game_of(state).legal(state, seat)}
    legal = [card for card in cards if card.code in allowed]
    if not legal:
        raise Illegal(f"These cards can leave {me.name} with nothing to throw.", "Add Defend to them.")
    idle = {"run": not state.apart(0, 1), "ready": me.own.drawn}
    useful = [card for card in legal if not idle.get(card.kind) or card.test > 0 or card.gains or card.has_effects]
    return [
        Throw(seat, card, 0, stat="str" if on_strength and card.grip != "none" else None) for card in useful or legal
    ]


def _losses(pair: State, throws: Sequence[Throw], events: Sequence[Event]) -> tuple[BySeat, BySeat, int, BySeat]:
    damage, shot, first, harm = [0, 0], [0, 0], -1, [0, 0]
    for event in events:
        if event.type != "damage":
            continue
        seat, amount = int(event.target != pair.fighters[0].name), event.amount or 0
        if event.actor is None:
            harm[seat] += amount
            continue
        damage[seat] = amount
        if throws[1 - seat].card.shot:
            shot[seat] = amount
            first = 1 - seat if first < 0 else first
    return (damage[0], damage[1]), (shot[0], shot[1]), first, (harm[0], harm[1])


class _Clash:
    """One pair of throws from one footing. A bank only shifts the odds, so all banks share the engine's answers."""

    def __init__(
        self, unbanked: State, throws: tuple[Throw, Throw], compared: tuple[Comparison, ...], scope: Scope
    ) -> None:
        self.unbanked, self.throws, self._compared, self.scope = unbanked, throws, compared, scope
        self.spends = [throw.card.kind == "attack" for throw in throws]
        self.spreads: dict[tuple[BySeat, tuple[bool, bool]], int] = {}  # by the banks and the drawn guns
        self._played: dict[tuple[bool, ...], list[_Ending]] = {}
        self._endings: dict[BySeat, list[_Ending]] = {}

    def endings(self, spent: BySeat) -> list[_Ending]:
        """The ways in which it can end, when the two add so much from their banks."""
        if spent not in self._endings:
            found = classes(book_of(self.unbanked.rules).draws, (0, 0), with_bonuses(self._compared, spent))
            self._endings[spent] = [
                _Ending(share * chance, footing, banked, losses)
                for deals, share in ((deals, float(deals.chance)) for deals in found)
                for chance, footing, banked, losses in self._play(deals, spent, len(found))
            ]
        return self._endings[spent]

    def _play(self, deals: Deals, spent: BySeat, siblings: int) -> list[_Ending]:
        if deals.verdicts not in self._played:
            state = (
                in_stance(self.unbanked, Stance(spent, self.scope.footing(self.unbanked)))
                if any(spent)
                else self.unbanked
            )
            played = outcomes(state, Round(dealt(self.throws, deals.draws)), siblings)
            self._played[deals.verdicts] = [self._ending(state, *outcome) for outcome in played]
        return self._played[deals.verdicts]

    def _ending(self, state: State, chance: Fraction, after: State, events: Sequence[Event]) -> _Ending:
        a, b = (max(0, after.fighters[seat].own.bank - state.fighters[seat].own.bank) for seat in (0, 1))
        return _Ending(float(chance), self.scope.footing(after), (a, b), _losses(state, self.throws, events))


def tabulate(pair: State, hands: Hands, progress: Progress) -> Duel:
    """Run the engine on every pair of cards from every stance that the duel can reach. The first is its own."""
    check_size(pair)
    health = (pair.fighters[0].max_health, pair.fighters[1].max_health)
    cards = tuple(card for card in book_of(pair.rules).cards if card in hands[0] or card in hands[1])
    scope = Scope.of(pair, cards)
    queue = [scope.stance(pair)]
    duel = Duel(cards, scope, health, {queue[0]: 0}, [], {}, [])
    known: dict[tuple[Footing, str, str], _Clash] = {}
    alike: dict[tuple[Footing, str, str, tuple[Comparison, ...]], _Clash] = {}

    @cache
    def unbanked(footing: Footing) -> State:
        return in_stance(pair, Stance((0, 0), footing))

    lasting = cache(partial(without_passing, pair.rules))

    def clash_of(footing: Footing, x: Throw, y: Throw) -> _Clash:
        """Footings share a clash if they differ in a gun that it leaves alone, or a condition that leaves no trace."""
        drawn = (footing.drawn[0] and x.card.has_gun, footing.drawn[1] and y.card.has_gun)
        key = (Footing(footing.grips, drawn, footing.conditions, footing.apart), x.card.code, y.card.code)
        if key not in known:
            state = unbanked(key[0])
            compared = comparisons(state, (x, y))
            known[key] = alike.setdefault((lasting(key[0]), *key[1:], compared), _Clash(state, (x, y), compared, scope))
        return known[key]

    @cache
    def choices(footing: Footing) -> tuple[tuple[list[Throw], list[Throw]], list[list[_Clash]]]:
        mine, theirs = (_options(unbanked(footing), seat, hands[seat]) for seat in (0, 1))
        return (mine, theirs), [[clash_of(footing, x, y) for y in theirs] for x in mine]

    for done, stance in enumerate(queue):  # the queue grows as it is read
        if len(queue) * max(health[0] * health[1], 400) > limits.DUEL_STATES:
            fix = "Use fewer cards, less health or a shorter distance."
            raise Illegal(f"The duel is past the solver's limit of {limits.DUEL_STATES:,} states.", fix)
        progress("Playing every round", done / max(len(queue), 45))
        options, clashes = choices(stance.footing)
        duel.options.append(options)
        duel.cells.append([[_spread(duel, queue, stance, clash) for clash in row] for row in clashes])
    return duel


def _spread(duel: Duel, queue: list[Stance], stance: Stance, clash: _Clash) -> int:
    """The number of a clash's spread. A stance that is new joins the duel and the queue."""
    key = (stance.banks, stance.footing.drawn)
    if key in clash.spreads:
        return clash.spreads[key]
    ((a, b), (gun_a, gun_b)), most = key, duel.scope.bank
    spent = (a * clash.spends[0], b * clash.spends[1])
    a, b = a - spent[0], b - spent[1]
    chances = defaultdict[Result, float](float)
    for chance, (grips, drawn, conditions, apart), banked, losses in clash.endings(spent):
        banks, drawn = (min(a + banked[0], most), min(b + banked[1], most)), (gun_a or drawn[0], gun_b or drawn[1])
        number = duel.stances.get((banks, (grips, drawn, conditions, apart)))  # type: ignore[call-overload]
        if number is None:
            queue.append(Stance(banks, Footing(grips, drawn, conditions, apart)))
            number = duel.stances[queue[-1]] = len(queue) - 1
        chances[Result(number, *losses)] += chance
    clash.spreads[key] = duel.spreads.setdefault(tuple(chances.items()), len(duel.spreads))
    return clash.spreads[key]
