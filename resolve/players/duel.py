"""A FastDraw duel as a table: what each pair of cards leads to from each stance, apart from health."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from card_data.common import limits
from card_data.model.mechanics import Maneuver
from card_data.model.types import fold
from resolve.engine import game_of
from resolve.engine.core.commands import Throw
from resolve.engine.core.events import Event
from resolve.engine.core.ground import face_to_face
from resolve.engine.core.state import Rules, State
from resolve.errors import Illegal
from resolve.players.outcomes import round_outcomes

# Reports progress: what is being done, and the share of it that is finished.
Progress = Callable[[str, float], None]
BANKED_DEFENDS = 2
_PLENTY = 10**12


class Stance(NamedTuple):
    """All that carries from one round of a duel to the next, but for health. Pairs are by seat."""

    banks: tuple[int, ...]
    grips: tuple[int, ...]
    drawn: tuple[bool, ...]
    apart: int


class Result(NamedTuple):
    """One way for a round to end. `shot` is the part of `damage` taken from shots, and `first` who fired first."""

    stance: int
    damage: tuple[int, int]
    shot: tuple[int, int]
    first: int
    harm: tuple[int, int] = (0, 0)


class Duel(NamedTuple):
    """`results[stance][a, b]` gives the chances when the two throw `options[stance][0][a]` and `…[1][b]`."""

    cards: tuple[Maneuver, ...]
    health: tuple[int, int]
    stances: dict[Stance, int]
    options: list[tuple[list[Throw], list[Throw]]]
    results: list[dict[tuple[int, int], dict[Result, float]]]


def usual_cards(rules: Rules) -> tuple[Maneuver, ...]:
    """Defend and the unarmed style, by whatever name: the style of the game's own attacks that need no weapon."""
    cards = rules.fastdraw.cards
    unarmed = [card for card in cards if card.kind == "attack" and not _needs_a_weapon(card)]
    styles = {fold(card.style) for card in unarmed if "name" not in card.house}
    styles -= {fold(style) for style in rules.fastdraw.rules.barred_styles}
    styles = styles or {fold(card.style) for card in unarmed}
    return tuple(card for card in cards if card is rules.defend or fold(card.style) in styles)


def _needs_a_weapon(card: Maneuver) -> bool:
    return card.shot or any(stat in ("weapon", "gun") for _, stat in card.damage.stats)


def pair_of(state: State) -> State | None:
    """The two who stand, alone in seats 0 and 1 and without Ki; None if this is not a FastDraw duel."""
    seats = state.standing
    if not state.rules.system.has_draws or len(seats) != 2 or state.over:
        return None
    first, second = (
        f._replace(ki=0, pfb=0, target=1 - n, victim=_other(f.victim, n), grappled_by=_other(f.grappled_by, n))
        for n, f in enumerate(state.fighters[seat] for seat in seats)
    )
    return face_to_face(state.rules, first, second, state.apart(*seats))


def _other(seat: int | None, mine: int) -> int | None:
    return None if seat is None else 1 - mine


def stance_of(pair: State, cards: Sequence[Maneuver]) -> Stance:
    """A pair's stance, with the bank capped, and without the guns unless one of the cards can use them."""
    cap, guns = BANKED_DEFENDS * pair.rules.fastdraw.rules.bank, any(card.shot for card in cards)
    a, b = pair.fighters
    banks = (min(a.bank, cap), min(b.bank, cap))
    return Stance(banks, (a.grip, b.grip), (a.drawn and guns, b.drawn and guns), pair.apart(0, 1))


def _in_stance(pair: State, stance: Stance) -> State:
    first, second = (
        fighter._replace(
            health=_PLENTY,
            bank=stance.banks[seat],
            grip=stance.grips[seat],
            grappled_by=1 - seat if stance.grips[seat] else None,
            victim=1 - seat if stance.grips[1 - seat] else None,
            drawn=stance.drawn[seat],
        )
        for seat, fighter in enumerate(pair.fighters)
    )
    return face_to_face(pair.rules, first, second, stance.apart)


def _options(state: State, seat: int, cards: Sequence[Maneuver]) -> list[Throw]:
    me, foe = state.fighters[seat], state.fighters[1 - seat]
    gain = me.stats["str"] - me.stats["react"] - max(0, foe.stats["str"] - foe.stats["react"])
    on_strength = me.victim is not None and gain > 0
    allowed = [choice.card for choice in game_of(state).legal(state, seat)]
    legal = [card for card in cards if card in allowed]
    if not legal:
        raise Illegal(f"These cards can leave {me.name} with nothing to throw.", "Add Defend to them.")
    return [Throw(seat, card, 0, stat="str" if on_strength and card.grip != "none" else None) for card in legal]


def _result(stance: int, pair: State, throws: Sequence[Throw], events: Sequence[Event]) -> Result:
    damage, shot, first = [0, 0], [0, 0], -1
    for event in events:
        if event.type == "damage":
            seat = int(event.actor != pair.fighters[0].name)
            damage[1 - seat] = event.amount or 0
            if throws[seat].card.shot:
                shot[1 - seat], first = event.amount or 0, seat if first < 0 else first
    return Result(stance, (damage[0], damage[1]), (shot[0], shot[1]), first)


def check_size(pair: State) -> None:
    """Refuse a duel that is too large to solve."""
    for fighter in pair.fighters:
        if fighter.max_health > limits.DUEL_HEALTH:
            raise Illegal(f"{fighter.name}'s health is past the solver's limit of {limits.DUEL_HEALTH}.")
        if 0 < fighter.stats["move"] * limits.DUEL_MOVES < pair.apart(0, 1):
            raise Illegal(f"The distance is past the solver's limit of {limits.DUEL_MOVES} Moves.")


def tabulate(pair: State, cards: Sequence[Maneuver], progress: Progress) -> Duel:
    """Run the engine on every pair of cards from every stance that the duel can reach. The first is its own."""
    check_size(pair)
    health = (pair.fighters[0].max_health, pair.fighters[1].max_health)
    queue = [stance_of(pair, cards)]
    duel = Duel(tuple(cards), health, {queue[0]: 0}, [], [])
    for done, stance in enumerate(queue):  # the queue grows as it is read
        if len(queue) * max(health[0] * health[1], 400) > limits.DUEL_STATES:
            raise Illegal(f"The duel is past the solver's limit of {limits.DUEL_STATES:,} states.", "Use fewer cards.")
        progress("Playing every round", done / max(len(queue), 45))
        state = _in_stance(pair, stance)
        mine, theirs = _options(state, 0, cards), _options(state, 1, cards)
        results: dict[tuple[int, int], dict[Result, float]] = {}
        for a, b in ((a, b) for a in range(len(mine)) for b in range(len(theirs))):
            throws, chances = (mine[a], theirs[b]), defaultdict[Result, float](float)
            for chance, after, events in round_outcomes(state, throws):
                if (reached := stance_of(after, cards)) not in duel.stances:
                    duel.stances[reached] = len(queue)
                    queue.append(reached)
                chances[_result(duel.stances[reached], pair, throws, events)] += float(chance)
            results[a, b] = chances
        duel.options.append((mine, theirs))
        duel.results.append(results)
    return duel
