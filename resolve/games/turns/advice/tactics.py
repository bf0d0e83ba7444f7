"""The program's turns."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar, cast

from card_data.model.systems.turns.actions import Action
from resolve.analysis import spending
from resolve.analysis.sizing import enemy, given, help_worth, is_needed, names, untimed
from resolve.engine.commands import Spend
from resolve.engine.dice import Dice, SeededDice
from resolve.engine.effects import may_help
from resolve.engine.ki import reviver
from resolve.engine.scene import Scene
from resolve.engine.state import Fighter, State
from resolve.games.turns.advice.matchup import DOUBT, FAR, FRAIL, Matchup, Plan, for_each_action, hand_of
from resolve.games.turns.advice.prospects import card_chance, threat
from resolve.games.turns.moves import Act, Step, Turn
from resolve.games.turns.rules.amounts import Values
from resolve.games.turns.rules.hand import may_step
from resolve.games.turns.state import LastTurn, book_of, last_turn, open_turn

_MOST_KEPT = 20_000
_ONE_MORE = LastTurn(0, (), left=1)  # stands for the action that Ki buys
T = TypeVar("T")


def _look(me: Fighter) -> Hashable:
    """All of a fighter that their plan, or their enemy's, depends on."""
    return *me.stats.items(), me.spent, me.items, me.grappled_by is None, me.victim is None, names(me)


def _plain(me: Fighter, guard: int = 0, is_frail: bool = False) -> Fighter:
    """A fighter as a remembered choice sees them."""
    most = me.stats.get("max_health", 2 * FRAIL)
    health = min(FRAIL, most) if is_frail else max(most, FRAIL + 1)
    return untimed(me)._replace(health=health, max_health=most, own=me.own._replace(guard=guard, granted=0))


class TurnTaker:
    """Works out a plan for each kind of moment when it first meets it."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}

    def _once(self, key: Hashable, make: Callable[[], T]) -> T:
        if (found := self._known.get(key, self)) is self:
            if len(self._known) > _MOST_KEPT:
                self._known.clear()
            found = self._known[key] = make()
        return cast(T, found)

    def choose(self, state: State, seats: Sequence[int], dice: Dice) -> list[Turn]:
        """See `Player`."""
        return [Turn() if state.coming and state.is_unopposed(seat) else self._turn(state, seat) for seat in seats]

    def follow_up(self, state: State, seats: Sequence[int]) -> Spend | Turn | None:
        """See `Player`."""
        last = last_turn(state)
        return spending.revival(state, seats) or (self._one_more(state, last) if last and last.seat in seats else None)

    def _hand(self, state: State, me: Fighter, turn: LastTurn | None) -> list[Action]:
        key = ("hand", _look(me), turn and (turn.left, turn.free), me.own.granted)
        return self._once(key, lambda: hand_of(state.rules, me, turn))

    def _turn(self, state: State, seat: int) -> Turn:
        me, target, turn = state.fighters[seat], self._target(state, seat), open_turn(state, seat)
        hand, may_move = self._hand(state, me, turn), may_step(state, seat)
        if turn and me.own.aim is not None:
            hand = [card for card in hand if card.kind != "aim"]
        plan = self._plan(state, seat, target, hand, may_move, (turn.aim if turn else me.own.aim) == target)
        targets: tuple[int, ...] = (target,)
        if wide := [card for card in hand if card.targets != 1 and card.is_attack]:
            sweeps = [self._sweep(state, seat, target, card, closes) for card in wide for closes in {False, may_move}]
            plan, targets = max([(plan, targets), *sweeps], key=lambda each: (each[0].worth, not each[0].closes))
        act = self._help(state, seat, target, hand, plan.worth) or self._defend(state, seat, hand, plan)
        if act:
            return Turn(act._replace(ki=spending.guard(state, seat)) if me.ki else act)
        step, card = Step(target) if plan.closes else None, plan.card
        if card is None:
            return Turn(None, step)
        act = Act(card, () if card.kind in ("escape", "defend") else targets)
        if me.ki and card.is_attack:
            foe, sure = state.fighters[target], 1 - state.rules.book.is_rolled(card)
            uses = spending.for_attack(
                state, seat, sure or plan.strike.chance, foe.health + foe.pfb - plan.strike.damage
            )
            return Turn(act._replace(ki=uses), step)
        return Turn(act._replace(ki=spending.guard(state, seat)) if me.ki else act, step)

    def _one_more(self, state: State, last: LastTurn) -> Turn | None:
        """One more attack for the fighter who has just acted, if they can spare the Ki and no player is waiting."""
        if last.card is None or last.left or last.extra_action or last.auto or last.passed or last.lapsed:
            return None
        me, use = state.fighters[last.seat], state.rules.cheapest_ki.get("action")
        if (
            use is None
            or not 0 < use.cost <= min(me.ki, state.rules.ki.rules.limit)
            or me.down
            or state.is_unopposed(last.seat)
        ):
            return None
        if use.cost > spending.to_spare(state.rules, me, finishing=True):
            return None
        target = self._target(state, last.seat)
        hand = [card for card in self._hand(state, me, _ONE_MORE) if card.takes]
        plan, foe = self._plan(state, last.seat, target, hand, may_move=False, aimed=False), state.fighters[target]
        spare = spending.to_spare(state.rules, me, finishing=foe.health + foe.pfb <= plan.strike.damage)
        if plan.card is None or not plan.card.is_attack or use.cost > spare or reviver(state) is not None:
            return None
        return Turn(Act(plan.card, (target,)), extends=use)

    def _target(self, state: State, seat: int) -> int:
        me = state.fighters[seat]
        if me.victim is not None and state.fighters[me.victim].team != me.team:
            return me.victim
        return enemy(state, state.fighters, seat, 0 if me.own.aim is None or me.own.aim != me.target else FAR)

    def _matchup(self, state: State, seat: int, target: int, apart: int) -> tuple[Hashable, Callable[[], Matchup]]:
        me, foe, apart = state.fighters[seat], state.fighters[target], min(apart, FAR)
        holder, is_frail = None if me.grappled_by is None else state.fighters[me.grappled_by], foe.health <= FRAIL
        guards = me.own.guard if open_turn(state, seat) else 0

        def make() -> Matchup:
            pair = _plain(me, guards), _plain(foe, foe.own.guard, is_frail)
            return Matchup(state.rules, *pair, apart, holder and _plain(holder))

        return (_look(me), _look(foe), holder and _look(holder), apart, guards, foe.own.guard, is_frail), make

    def _plan(self, state: State, seat: int, target: int, hand: list[Action], may_move: bool, aimed: bool) -> Plan:
        key, make = self._matchup(state, seat, target, state.apart(seat, target))
        holds = state.fighters[seat].victim == target
        codes = tuple(card.code for card in hand)
        return self._once((key, codes, may_move, aimed, holds), lambda: make().best(hand, may_move, aimed, holds))

    def _attack(self, state: State, seat: int, target: int, card: Action, apart: int) -> Plan | None:
        key, make = self._matchup(state, seat, target, apart)
        return self._once((key, card.code), lambda: make().attack(card))

    def _sweep(self, state: State, seat: int, target: int, card: Action, closes: bool) -> tuple[Plan, tuple[int, ...]]:
        """A card at as many enemies as it is worth anything against, perhaps after a move toward `target`."""
        scene, found = Scene(state, SeededDice(0)), []
        if closes:
            scene.set_range(seat, target, max(0, state.apart(seat, target) - 1))
        for other in (each for each in state.standing if state.fighters[each].team != state.fighters[seat].team):
            plan = self._attack(state, seat, other, card, scene.apart(seat, other))
            found += [(plan, other)] if plan and plan.worth > 0 else []
        best = sorted(found, key=lambda each: -each[0].worth)[: card.most_targets]
        whole = Plan(sum(plan.worth for plan, _ in best) or -1, card, closes)
        return whole._replace(strike=best[0][0].strike) if best else whole, tuple(other for _, other in best)

    def _help(self, state: State, seat: int, target: int, hand: list[Action], to_beat: float) -> Act | None:
        hand = [
            card
            for card in hand
            if card.kind == "help" and (to_beat < 0 or card.grants or is_needed(state, seat, card))
        ]
        if not hand:
            return None
        rules, me, foe, best = state.rules, state.fighters[seat], _plain(state.fighters[target]), None

        def prospects(ally: Fighter) -> float:
            pair = Matchup(rules, _plain(me), foe, 0)
            return self._once(("prospects", _look(ally), _look(foe)), lambda: pair.prospects(_plain(ally)))

        for card in hand:
            worths = []
            for other in may_help(state, seat, card):
                ally = state.fighters[other]
                heals = Values(book_of(rules), me, ally).usual(card.heal) if card.heal else 0
                worth = help_worth(state, other, card, heals, prospects)
                if (
                    card.grants
                    and not ally.down
                    and not ally.own.granted
                    and (other != seat or card.grants > card.takes)
                ):
                    worth += card.grants * threat(rules, ally, foe, state.apart(other, target))
                worths.append((worth and worth * card_chance(rules, me, ally, card), other == seat, other))
            chosen = sorted(worths, reverse=True)[: card.most_targets]
            chosen = [each for each in chosen if each[0] > 0] or chosen[:1]
            worth = sum(each[0] for each in chosen) + given(rules, me, card, card.gains, prospects)
            if (worth := for_each_action(card, DOUBT * worth)) > to_beat:
                best, to_beat = Act(card, tuple(other for _, _, other in chosen)), worth
        return best

    def _defend(self, state: State, seat: int, hand: list[Action], plan: Plan) -> Act | None:
        """Defending pays when it spares a fighter more than they could do, while an ally fights on."""
        me, card = state.fighters[seat], next((card for card in hand if card.kind == "defend"), None)
        after_me = [n for n, foe in enumerate(state.fighters) if foe.target == seat and not foe.down]
        is_guarding = me.own.guard and open_turn(state, seat)
        if card is None or is_guarding or plan.worth <= 0 or me.grappled_by is not None:
            return None
        if not card.takes:
            return Act(card) if after_me else None
        if len(after_me) < 2 or DOUBT * sum(self._saving(state, seat, foe, card) for foe in after_me) <= plan.worth:
            return None
        allies = (ally for ally in state.fighters if ally.team == me.team and not ally.down and ally is not me)
        return Act(card) if any(not ally.own.guard for ally in allies) else None

    def _saving(self, state: State, seat: int, attacker: int, card: Action) -> float:
        me, foe, apart = state.fighters[seat], state.fighters[attacker], min(state.apart(seat, attacker), FAR)
        if foe.grappled_by is not None or foe.team == me.team:
            return 0

        def saving() -> float:
            open_to, on_guard = (threat(state.rules, _plain(foe), _plain(me, n), apart) for n in (0, card.bonus))
            return open_to - on_guard

        return self._once(("saving", _look(me), _look(foe), apart, card.bonus), saving)
