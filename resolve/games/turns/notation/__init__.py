"""How turns are typed."""

from collections.abc import Iterable, Sequence

from card_data.model.mechanics import KiUse
from card_data.model.systems.turns.book import PASS
from card_data.model.words import AUTO
from resolve.engine import apply
from resolve.engine.dice import Dice
from resolve.engine.events import Event
from resolve.engine.ki import FOLLOW_UPS
from resolve.engine.state import State
from resolve.errors import Refused, Unreadable
from resolve.games.turns.moves import (
    EITHER,
    OWN,
    SAVE,
    VERSUS,
    WITH,
    Act,
    AutoTurn,
    Calls,
    Check,
    Delay,
    Init,
    Reorder,
    Step,
    Turn,
)
from resolve.games.turns.notation.aims import NobodyIsUp, whose_line
from resolve.games.turns.notation.checks import read_check, read_init, read_order
from resolve.games.turns.notation.turns import BLOOD, read_turn
from resolve.games.turns.rules.cup import spelt
from resolve.games.turns.state import book_of
from resolve.notation.notation import Notation, Offers
from resolve.notation.words import find_fighter, key_of
from resolve.notation.writing import marks, signed, spaced


def _edges(edge: int) -> list[str]:
    return ["adv" if edge > 0 else "dis"] * abs(edge)


def _dice(calls: Calls) -> str:
    """One's own come first, so that none can be taken for another's."""
    ordered = sorted(calls, key=lambda call: (OWN, WITH, VERSUS, SAVE).index(VERSUS if call[0] == EITHER else call[0]))
    return spaced(*(spaced("" if word == EITHER else word, spelt(number)) for word, number in ordered))


def _step(state: State, step: Step | None) -> str:
    return "" if step is None else ("away" if step.away else "toward") + marks(state, [step.target])


def _act(state: State, act: Act) -> str:
    extras = [*(use.code for use in act.ki), *_edges(act.edge), act.attribute, "away" * act.away, BLOOD * act.blood]
    return act.card.code + signed(act.modifier) + marks(state, act.targets, extras)


def _turn(state: State, turn: Turn) -> str:
    if turn.act and turn.act.card.kind == "note" and (turn.after or turn.calls):
        raise Unreadable(f"What follows {turn.act.card.name} is its note.", "Move before it.")
    name = "" if turn.seat is None else f"{key_of(state, turn.seat)}:"
    action = (
        spaced(_act(state, turn.act), _dice(turn.calls), turn.act.note, turn.act.snatch and f'take "{turn.act.snatch}"')
        if turn.act
        else spaced(PASS, _dice(turn.calls))
    )
    extends = turn.extends.code if turn.extends else ""
    return spaced(name, extends, _step(state, turn.before), action, _step(state, turn.after))


class TurnNotation(Notation):
    def read(self, state: State, line: str, commands: Iterable[str] = ()) -> Turn | AutoTurn:
        return read_turn(state, line, commands)

    def dealt(self, state: State, line: str, dice: Dice, unasked: bool) -> str:
        """A line for `@foes` is given the name of whoever the program's initiative puts first."""
        try:
            read_turn(state, line)
        except NobodyIsUp:
            return f"{key_of(state, whose_line(apply(state, Init(), dice)[0], line))}: {line}"
        except Refused:
            pass
        return line

    def read_command(self, state: State, word: str, rest: str) -> Init | Check | Delay | Reorder:
        if word == "delay":
            return Delay(find_fighter(state, rest) if rest else None)
        if word == "order":
            return read_order(state, rest)
        return read_init(rest) if word == "init" else read_check(state, rest)

    def write(self, state: State, move: Turn | AutoTurn | Init | Check | Delay | Reorder) -> str:
        if isinstance(move, Delay):
            return spaced("delay", "" if move.seat is None else key_of(state, move.seat))
        if isinstance(move, Reorder):
            return f"order {key_of(state, move.seat)} after {key_of(state, move.after)}"
        if isinstance(move, Turn):
            return _turn(state, move)
        if isinstance(move, AutoTurn):
            return AUTO if move.seat is None else f"{key_of(state, move.seat)}: {AUTO}"
        if isinstance(move, Init):
            return spaced("init", *map(spelt, move.numbers))
        extras = [*_edges(move.edge), *(use.code for use in move.ki)]
        rolled = move.stat + signed(move.modifier) + marks(state, (), extras)
        return spaced(
            "check", key_of(state, move.seat), rolled, "" if move.needs is None else move.needs, _dice(move.calls)
        )

    def read_choice(self, state: State, seat: int, text: str) -> Turn:
        if isinstance(turn := read_turn(state, text), AutoTurn):
            raise Unreadable("A choice of the program's is missing.")
        return turn

    def attackers(self, earlier: State, last: object, events: Sequence[Event]) -> list[int]:
        if not isinstance(last, Turn) or not last.act:
            return []
        if last.seat is not None:
            return [last.seat]
        actors = {event.actor for event in events}
        return [seat for seat, fighter in enumerate(earlier.fighters) if not fighter.auto and fighter.name in actors]

    def with_ki(self, earlier: State, last: Turn, seat: int, uses: tuple[KiUse, ...]) -> str:
        assert last.act
        return _turn(earlier, last._replace(act=last.act._replace(ki=last.act.ki + uses)))

    def offers(self, state: State, before: str, cards: Offers) -> Offers:
        words, book = before.lower().split(), book_of(state.rules)
        if words[:1] == ["init"]:
            return {}
        if words[:1] == ["check"] and len(words) > 1:
            return dict.fromkeys(book.attributes if len(words) == 2 else map(str.lower, book.rules.difficulties), "")
        if words[:1] == ["order"] and len(words) == 2:
            return {"after": ""}
        if words[:1] in (["check"], ["order"], ["delay"]) or words[-1:] in (["toward"], ["away"]):
            return {key_of(state, seat): state.fighters[seat].name for seat in state.present}
        follow_ups = {use.code: use.name for use in state.rules.ki.cards if use.kind in FOLLOW_UPS and not words}
        cards = {card.code: card.name for card in book.cards} if words else cards
        return cards | dict.fromkeys(("toward", "away", PASS, AUTO), "") | follow_ups


NOTATION = TurnNotation()
