"""Two FastDraw fighters apart from the rest of a fight, and all that carries from round to round between them."""

from typing import NamedTuple

from card_data.model.systems.conditions import ALL, MOVE, trait
from card_data.model.systems.fastdraw import FastDrawBook
from resolve.engine.ground import face_to_face
from resolve.engine.state import SURPRISED, Conditions, Fighter, Rules, State
from resolve.games.fastdraw.state import Readiness, book_of
from resolve.games.fastdraw.tactics.styles import Cards

BANKED_DEFENDS = 2
_PLENTY = 10**12


class Footing(NamedTuple):
    """A stance without its banks. Pairs are by seat."""

    grips: tuple[int, int]
    drawn: tuple[bool, bool]
    conditions: tuple[Conditions, Conditions]
    apart: int


class Stance(NamedTuple):
    """All that carries from one round of a duel to the next, but for health."""

    banks: tuple[int, int]
    footing: Footing


class Scope(NamedTuple):
    """What the model keeps track of: a bank of up to `bank`, and the guns if some card can use them."""

    bank: int
    guns: bool

    @classmethod
    def of(cls, pair: State, cards: Cards) -> "Scope":
        """The least that some cards need."""
        usual = book_of(pair.rules).rules.bank
        largest = max((card.bank or 0 for card in cards if card.kind == "defend"), default=0)
        return cls(max(BANKED_DEFENDS * usual, largest), any(card.shot or card.needs_gun for card in cards))

    def footing(self, pair: State) -> Footing:
        """How a pair stand."""
        a, b = pair.fighters
        drawn = (a.own.drawn and self.guns, b.own.drawn and self.guns)
        return Footing((a.grip, b.grip), drawn, (_in_force(pair, a), _in_force(pair, b)), pair.apart(0, 1))

    def stance(self, pair: State) -> Stance:
        """How a pair stand, with their banks."""
        a, b = pair.fighters
        return Stance((min(a.own.bank, self.bank), min(b.own.bank, self.bank)), self.footing(pair))


def _in_force(pair: State, fighter: Fighter) -> Conditions:
    return tuple(held for held in fighter.conditions if held[0] in pair.rules.conditions)


def without_passing(rules: Rules, footing: Footing) -> Footing:
    """A footing less the conditions that are in their last round, and that only shift totals or bar cards."""

    def passes(name: str, rounds: int | None) -> bool:
        condition = rules.conditions[name]
        roots = not {MOVE, ALL}.isdisjoint(map(trait, condition.bars))
        return rounds == 1 and not (condition.harm or roots or name == SURPRISED)

    first, second = (tuple(held for held in own if not passes(*held)) for own in footing.conditions)
    return footing._replace(conditions=(first, second))


def pair_of(state: State) -> State | None:
    """The two who stand, alone in seats 0 and 1 and without Ki; None if this is not a FastDraw duel."""
    seats = state.standing
    if state.rules.book.game != FastDrawBook.game or len(seats) != 2 or state.over:
        return None
    first, second = (
        f._replace(ki=0, pfb=0, target=1 - n, victim=_other(f.victim, n), grappled_by=_other(f.grappled_by, n))
        for n, f in enumerate(state.fighters[seat] for seat in seats)
    )
    return face_to_face(state.rules, first, second, state.apart(*seats))


def _other(seat: int | None, mine: int) -> int | None:
    return None if seat is None else 1 - mine


def in_stance(pair: State, stance: Stance) -> State:
    """A pair in a stance, with so much health that no round can end them."""
    grips, drawn, conditions, apart = stance.footing
    first, second = (
        fighter._replace(
            health=_PLENTY,
            max_health=_PLENTY,
            own=Readiness(stance.banks[seat], drawn[seat]),
            grip=grips[seat],
            grappled_by=1 - seat if grips[seat] else None,
            victim=1 - seat if grips[1 - seat] else None,
            conditions=conditions[seat],
        )
        for seat, fighter in enumerate(pair.fighters)
    )
    return face_to_face(pair.rules, first, second, apart)
