"""When the program spends Ki. PFb and getting back up are worth whole hits, so they come before any attack."""

from collections.abc import Sequence
from functools import lru_cache

from card_data.model.mechanics import KiUse
from resolve.engine import game_of
from resolve.engine.commands import Spend
from resolve.engine.state import Fighter, Rules, State

_HITS_TO_COME = 4
_WORTH_A_POINT = 4  # of damage that fresh PFb must stop, beyond what is left of the old


@lru_cache(maxsize=256)
def _stops(pfb: int, wear: int) -> int:
    return sum(max(0, pfb - hit * wear) for hit in range(_HITS_TO_COME))


def _is_targeted(state: State, seat: int) -> bool:
    team = state.fighters[seat].team
    return any(not other.down and other.team != team and other.target in (None, seat) for other in state.fighters)


def guard(state: State, seat: int) -> tuple[KiUse, ...]:
    """PFb, for a fighter who has little of it left and whom some enemy is after."""
    me, use = state.fighters[seat], state.rules.cheapest_ki.get("shield")
    if use is None or use.cost > me.ki or (use.when != "any time" and use.cost > state.rules.ki.rules.limit):
        return ()
    wear = state.rules.ki.rules.pfb_wear
    gain = _stops(me.stats["pfb"], wear) - _stops(me.pfb, wear)
    return (use,) if gain >= _WORTH_A_POINT * max(use.cost, 1) and _is_targeted(state, seat) else ()


def to_spare(rules: Rules, me: Fighter, finishing: bool) -> int:
    """The Ki that may go on an attack. A point is kept for getting up and, but for a `finishing` blow, one for PFb."""
    kept = [rules.cheapest_ki.get("revive")]
    if not finishing and _stops(me.stats["pfb"], rules.ki.rules.pfb_wear) >= _WORTH_A_POINT:
        kept.append(rules.cheapest_ki.get("shield"))
    return me.ki - sum(use.cost for use in kept if use)


def for_attack(state: State, seat: int, chance: float, short: float) -> tuple[KiUse, ...]:
    """The Ki for an attack with some `chance`, whose usual damage falls `short` of downing its target by so much."""
    rules, uses = state.rules, guard(state, seat)
    me = state.fighters[seat]._replace(ki=state.fighters[seat].ki - sum(use.cost for use in uses))
    room = rules.ki.rules.limit - sum(use.cost for use in uses if use.when != "any time")
    damage, bonus = rules.cheapest_ki.get("damage"), rules.cheapest_ki.get("bonus")
    if damage and 0 < short <= damage.amount and damage.cost <= min(me.ki, room):  # it costs nothing on a miss
        uses, room, short = (*uses, damage), room - damage.cost, 0
        me = me._replace(ki=me.ki - damage.cost)
    if bonus and bonus.amount > 0 and chance < 0.8 and bonus.cost <= min(to_spare(rules, me, short <= 0), room):
        uses = (*uses, bonus)
    return uses


def revival(state: State, seats: Sequence[int]) -> Spend | None:
    """The first of these fighters who has just gone down and can pay to get up, does."""
    for seat in seats:
        me = state.fighters[seat]
        if not me.down or not me.ki or me.gone or not game_of(state).may_revive(me):
            continue
        use = state.rules.cheapest_ki.get("revive")
        if use and 0 < use.cost <= me.ki and (use.when == "any time" or use.cost <= state.rules.ki.rules.limit):
            return Spend(seat, (use,))
    return None
