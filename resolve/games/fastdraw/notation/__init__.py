"""How FastDraw's rounds are typed."""

from collections.abc import Iterable, Sequence

from card_data.model.mechanics import KiUse
from card_data.model.words import AUTO
from resolve.engine.commands import Move
from resolve.engine.dice import Dice
from resolve.engine.events import Event
from resolve.engine.state import State
from resolve.errors import Illegal, Refused, Unreadable
from resolve.games.fastdraw.moves import Aid, Showdown, Throw
from resolve.games.fastdraw.notation import dealing
from resolve.games.fastdraw.notation.pairing import read_typed
from resolve.games.fastdraw.notation.throws import make_throw, read_aid, read_round, seat_named, write_throw
from resolve.notation.notation import Notation, Offers
from resolve.notation.words import key_of
from resolve.notation.writing import marks


class FastDrawNotation(Notation):
    def read(self, state: State, line: str, commands: Iterable[str] = ()) -> Showdown | Aid:
        return (read_aid(state, line) if state.over else None) or read_round(state, line, commands)

    def read_command(self, state: State, word: str, rest: str) -> Move:
        if word in ("init", "delay", "order"):
            raise Illegal("FastDraw has no initiative or turns: everyone throws at the same moment", rule="FD1")
        return super().read_command(state, word, rest)

    def write(self, state: State, move: Showdown | Aid) -> str:
        if isinstance(move, Aid):
            name = "" if move.seat is None else f"{key_of(state, move.seat)}:"
            return name + move.card.code + marks(state, [move.target])
        thrown = [(throw.seat, write_throw(state, throw)) for throw in move.throws]
        thrown += [(seat, AUTO) for seat in move.autos]
        return " ".join(f"{key_of(state, seat)}:{text}" for seat, text in sorted(thrown))

    def read_choice(self, state: State, seat: int, text: str) -> Throw:
        if len(typed := read_typed(state, text)) != 1:
            raise Unreadable("A choice of the program's is missing.")
        return make_throw(state, seat, typed[0])

    def write_choice(self, state: State, choice: Throw) -> str:
        return write_throw(state, choice)

    def dealt(self, state: State, line: str, dice: Dice, unasked: bool) -> str:
        return dealing.dealt(state, line, dice, unasked)

    def _again(self, state: State, throws: Iterable[Throw], autos: Iterable[int]) -> str:
        """A round, with no word for those whom the program plays anyway."""
        asked = tuple(seat for seat in autos if not state.fighters[seat].auto)
        return self.write(state, Showdown(tuple(throws), asked)) or AUTO

    def mended(self, earlier: State, last: object, rest: str) -> str | None:
        """`fix ana:KIK9` as the whole round again. A throw that names no target keeps the one that it had."""
        if not isinstance(last, Showdown):
            return None
        try:
            typed = read_typed(earlier, rest)
        except Refused:
            return None
        if not typed or any(throw.name is None for throw in typed):
            return None
        throws, autos = {throw.seat: throw for throw in last.throws}, set(last.autos)
        seated = seat_named(earlier, typed)
        if seated.keys() >= throws.keys() | {seat for seat in autos if not earlier.fighters[seat].auto}:
            return None
        for seat, given in seated.items():
            old = throws.pop(seat, None)
            autos.discard(seat)
            if given.card == AUTO:
                autos.add(seat)
                continue
            throws[seat] = new = make_throw(earlier, seat, given)
            if old and new.target is None and (new.card.kind, new.card.grip) == (old.card.kind, old.card.grip):
                throws[seat] = new._replace(target=old.target)
        return self._again(earlier, throws.values(), autos)

    def attackers(self, earlier: State, last: object, events: Sequence[Event]) -> list[int]:
        return [throw.seat for throw in last.throws] if isinstance(last, Showdown) else []

    def with_ki(self, earlier: State, last: Showdown, seat: int, uses: tuple[KiUse, ...]) -> str:
        throws = (each._replace(ki=each.ki + uses) if each.seat == seat else each for each in last.throws)
        return self._again(earlier, throws, last.autos)

    def offers(self, state: State, before: str, cards: Offers) -> Offers:
        seats = () if before.endswith(":") else state.standing
        return cards | {"UNK": "unclear", AUTO: ""} | {f"{key_of(state, n)}:": state.fighters[n].name for n in seats}

    def unfinished(self, word: str) -> str:
        return word.lstrip("0123456789")


NOTATION = FastDrawNotation()
