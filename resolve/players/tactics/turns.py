"""The program's Metatoy turns."""

from collections.abc import Hashable
from typing import NamedTuple

from card_data.model.mechanics import Action, KiUse
from resolve.engine.core.commands import Act, Move, Turn
from resolve.engine.core.ki import reviver
from resolve.engine.core.state import Fighter, Rules, State
from resolve.engine.metatoy.hand import barrier, move_barrier, needs_close
from resolve.players.tactics import spending
from resolve.players.tactics.actions import Strike, chance, escape_chance, numbers, strike, threat
from resolve.players.tactics.sizing import ROUNDS_AHEAD, average, best_help, cleared, enemy, given, names, untimed

_STATS = ("might", "agility", "intellect", "willpower", "hd", "def", "melee", "ranged", "reach", "armour", "shield")
_DOUBT = 0.85  # what a gain that comes later is worth, beside damage now
_FRAIL = 4  # a target with this much health or less is finished off, not held or cursed
_FAR = 12  # in moves: any greater distance is played as this one
_MOST_PLANS = 20_000
_NO_STRIKE = Strike(0, 0)


class Plan(NamedTuple):
    """An action and its worth. With `closes`, the free move goes toward the target first."""

    worth: float
    card: Action | None
    closes: bool = False
    strike: Strike = _NO_STRIKE


class Matchup:
    """A fighter's choices against one enemy. `holder` is whoever pins the fighter."""

    def __init__(self, rules: Rules, me: Fighter, foe: Fighter, apart: int, holder: Fighter | None) -> None:
        self.rules, self.me, self.foe, self.apart, self.holder = rules, me, foe, apart, holder
        self.hand = [card for card in rules.metatoy.cards if not barrier(rules, me, card)]

    def prospects(self, me: Fighter) -> float:
        """The damage that a fighter in this one's place would do in a round, less what they would take."""
        return threat(self.rules, me, self.foe) - threat(self.rules, self.foe, me)

    def _foes_prospects(self, foe: Fighter) -> float:
        return threat(self.rules, foe, self.me) - threat(self.rules, self.me, foe)

    def best(self, may_move: bool, aimed: bool, holds: bool) -> Plan:
        """The best plan. The fighter may have `aimed` at the foe, or be the one who `holds` them."""
        attacks = [plan for card in self.hand if (plan := self._attack(card, may_move, aimed, holds))]
        plans = [*attacks, *self._escapes()]
        if not aimed:
            plans += self._aims(attacks)
        best = max(plans, key=lambda plan: (plan.worth, bool(plan.card and needs_close(plan.card))), default=None)
        return best if best and best.worth > 0 else self._approach(may_move)

    def _attack(self, card: Action, may_move: bool, aimed: bool, holds: bool) -> Plan | None:
        rules, me, foe = self.rules, self.me, self.foe
        if not card.is_attack or (card.kind == "squeeze" and not holds) or (card.kind == "grapple" and holds):
            return None
        closes = may_move and self.apart > (0 if needs_close(card) else rules.metatoy.moves(me.stats["reach"]))
        if needs_close(card) and self.apart > closes:
            return None
        blow = strike(rules, me, foe, card, self.apart - closes, int(aimed and card.range == "reach"))
        later = 0.0
        if foe.health > _FRAIL or not threat(rules, me, foe):
            later -= given(rules, foe, card, card.inflicts, self._foes_prospects)
            later -= cleared(rules, foe, card, self._foes_prospects)
            if card.kind == "grapple" and foe.grappled_by is None and me.victim is None:
                turns = 1 / max(escape_chance(rules, foe, me), 1 / ROUNDS_AHEAD)
                later += threat(rules, foe, me) * turns
        worth = blow.chance * (blow.damage + _DOUBT * later) + given(rules, me, card, card.gains, self.prospects)
        return Plan(worth, card, closes, blow)

    def _escapes(self) -> list[Plan]:
        if self.holder is None:
            return []
        worth = escape_chance(self.rules, self.me, self.holder) * threat(self.rules, self.me, self.foe) * ROUNDS_AHEAD
        return [Plan(max(worth, 0.01), card) for card in self.hand if card.kind == "escape"]

    def _aims(self, attacks: list[Plan]) -> list[Plan]:
        """Aiming pays when one shot with Advantage is worth more than two without."""
        aim = next((card for card in self.hand if card.kind == "aim"), None)
        plans = []
        for _, card, closes, _ in attacks:
            if aim and card and card.kind == "attack" and card.range == "reach":
                aimed = strike(self.rules, self.me, self.foe, card, self.apart - closes, 1)
                plans.append(Plan(aimed.expected / 2, aim, closes))
        return plans

    def _approach(self, may_move: bool) -> Plan:
        """With no attack to make: run at an enemy who shoots or is far, and meet any other on guard."""
        closes = may_move and self.apart > 0
        hurries = closes and self.apart > 1 and (self.apart > 2 or threat(self.rules, self.foe, self.me, _FAR) > 0)
        kinds = ("move", "defend") if hurries else ("defend",)
        return Plan(0, next((card for kind in kinds for card in self.hand if card.kind == kind), None), closes)


def _look(me: Fighter) -> Hashable:
    """All of a fighter that their plan, or their enemy's, depends on."""
    return *map(me.stats.get, _STATS), me.stats.get("knows"), me.grappled_by is None, me.victim is None, names(me)


class TurnTaker:
    """Works out a plan for each kind of moment when it first meets it."""

    def __init__(self) -> None:
        self._plans: dict[Hashable, Plan] = {}
        self._savings: dict[Hashable, float] = {}
        self._helps: list[Action] | None = None

    def turn(self, state: State, seat: int) -> Turn:
        """The turn of the fighter who is up."""
        me, target = state.fighters[seat], self._target(state, seat)
        may_move = me.grappled_by is None and not (me.conditions and move_barrier(state.rules, me))
        plan = self._plan(state, seat, target, may_move, me.aim == target)
        act = self._help(state, seat, target, plan.worth) or self._defend(state, seat, plan)
        if act:
            return Turn(act._replace(ki=spending.guard(state, seat)) if me.ki else act)
        move, card = Move(target) if plan.closes else None, plan.card
        if card is None:
            return Turn(None, move)
        uses: tuple[KiUse, ...] = ()
        if me.ki and card.is_attack:
            foe = state.fighters[target]
            uses = spending.for_attack(state, seat, plan.strike.chance, foe.health + foe.pfb - plan.strike.damage)
        elif me.ki:
            uses = spending.guard(state, seat)
        return Turn(Act(card, None if card.kind in ("escape", "defend") else target, ki=uses), move)

    def extra_action(self, state: State) -> Turn | None:
        """One more attack for the fighter who has just acted, if they can spare the Ki and no player is waiting."""
        last = state.last
        if last is None or last.card is None or last.extra_action or last.auto or last.passed or last.lapsed:
            return None
        me, use = state.fighters[last.seat], spending.use_of(state.rules, "action")
        if use is None or not 0 < use.cost <= min(me.ki, state.rules.ki.rules.limit) or me.down or state.over:
            return None
        target = self._target(state, last.seat)
        plan, foe = self._plan(state, last.seat, target, may_move=False, aimed=False), state.fighters[target]
        spare = spending.to_spare(state.rules, me, finishing=foe.health + foe.pfb <= plan.strike.damage)
        if plan.card is None or not plan.card.is_attack or use.cost > spare or reviver(state) is not None:
            return None
        return Turn(Act(plan.card, target), extends=use)

    def _target(self, state: State, seat: int) -> int:
        me = state.fighters[seat]
        if me.victim is not None and state.fighters[me.victim].team != me.team:
            return me.victim
        return enemy(state, state.fighters, seat, 0 if me.aim is None or me.aim != me.target else _FAR)

    def _plan(self, state: State, seat: int, target: int, may_move: bool, aimed: bool) -> Plan:
        me, foe, apart = state.fighters[seat], state.fighters[target], min(state.apart(seat, target), _FAR)
        holder, holds = None if me.grappled_by is None else state.fighters[me.grappled_by], me.victim == target
        key = (
            _look(me),
            _look(foe),
            holder and _look(holder),
            apart,
            foe.guard,
            foe.health > _FRAIL,
            may_move,
            aimed,
            holds,
        )
        if (plan := self._plans.get(key)) is None:
            if len(self._plans) > _MOST_PLANS:
                self._plans.clear()
                self._savings.clear()
            plan = Matchup(state.rules, untimed(me), untimed(foe)._replace(guard=foe.guard), apart, holder).best(
                may_move, aimed, holds
            )
            self._plans[key] = plan
        return plan

    def _help(self, state: State, seat: int, target: int, to_beat: float) -> Act | None:
        rules, me = state.rules, state.fighters[seat]
        if self._helps is None:
            self._helps = [card for card in rules.metatoy.cards if card.kind == "help"]
        best = None
        for card in self._helps:
            if barrier(rules, me, card):
                continue
            prospects = Matchup(rules, me, state.fighters[target], 0, None).prospects
            worth, helped = best_help(state, seat, card, average(card.heal, numbers(rules, me)), prospects)
            worth *= 1 if card.needs is None else chance(rules, me, card, card.needs)
            worth = _DOUBT * (worth + given(rules, me, card, card.gains, prospects))
            if worth > to_beat:
                best, to_beat = Act(card, helped), worth
        return best

    def _defend(self, state: State, seat: int, plan: Plan) -> Act | None:
        """Defending pays when it spares a fighter more than they could do, while an ally fights on."""
        me = state.fighters[seat]
        after_me = [n for n, foe in enumerate(state.fighters) if foe.target == seat and not foe.down]
        if len(after_me) < 2 or plan.worth <= 0 or me.grappled_by is not None:
            return None
        cards = (card for card in state.rules.metatoy.cards if card.kind == "defend")
        card = next((card for card in cards if not barrier(state.rules, me, card)), None)
        if card is None or _DOUBT * sum(self._saving(state, seat, foe, card) for foe in after_me) <= plan.worth:
            return None
        allies = (ally for ally in state.fighters if ally.team == me.team and not ally.down and ally is not me)
        return Act(card) if any(not ally.guard for ally in allies) else None

    def _saving(self, state: State, seat: int, attacker: int, card: Action) -> float:
        me, foe, apart = state.fighters[seat], state.fighters[attacker], min(state.apart(seat, attacker), _FAR)
        if foe.grappled_by is not None or foe.team == me.team:
            return 0
        key = (_look(me), _look(foe), apart)
        if key not in self._savings:
            open_to, on_guard = (threat(state.rules, foe, me._replace(guard=n), apart) for n in (0, card.bonus))
            self._savings[key] = open_to - on_guard
        return self._savings[key]
