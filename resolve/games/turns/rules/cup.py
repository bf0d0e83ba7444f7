"""The dice of one line: the table's own numbers, handed out in order, and the program's where those run out."""

from collections.abc import Sequence
from typing import NamedTuple

from resolve.engine.dice import PLAIN, Key, Reading, Rolled
from resolve.engine.events import dice_name
from resolve.engine.scene import Scene
from resolve.errors import Illegal
from resolve.games.turns.moves import EITHER, OWN, SAVE, VERSUS, Called, Calls
from resolve.games.turns.state import book_of

Dice = Sequence[tuple[int, int]]
_STANDS_IN = {OWN: (OWN, EITHER), VERSUS: (VERSUS, EITHER), SAVE: (SAVE, OWN, EITHER)}


class Why(NamedTuple):
    """A roll's `purpose`, which is part of its key; whose it is; and the word that its number follows in a line."""

    purpose: str
    seat: int | None = None
    word: str = OWN


class Wanted(NamedTuple):
    """A roll that a trial came to."""

    why: Why
    dice: Dice
    reading: Reading
    was_typed: bool


def spelt(number: Called) -> str:
    return "+".join(map(str, number))


class Cup:
    """`doubtful` is two numbers running that may have been the single dice of one roll."""

    __slots__ = ("_uses", "calls", "doubtful", "key", "scene")

    def __init__(self, scene: Scene, calls: Calls, key: Key) -> None:
        self.scene, self.calls, self.key = scene, list(calls), key
        self.doubtful: Called = ()
        self._uses: dict[str, int] = {}

    def take(self, dice: Dice, why: Why, reading: Reading = PLAIN) -> Rolled:
        """The total of some (count, sides) dice, and their faces if the program rolled them."""
        earlier = self._uses.get(why.purpose, 0)
        self._uses[why.purpose] = earlier + 1
        number = self._next(why.word) if self.calls else None
        if self.scene.asked is not None:
            self.scene.asked.append(Wanted(why, dice, reading, number is not None))
        if number is not None:
            return self._checked(number, dice, why, reading), ()
        total, faces = 0, tuple[int, ...]()
        for index, (count, sides) in enumerate(dice):
            key = (*self.key, f"{why.purpose}{earlier or ''}", index)
            part, shown = self.scene.dice.roll(count, sides, key, PLAIN if index else reading)
            total, faces = total + part, faces + shown
        return total, faces

    def _next(self, word: str) -> Called | None:
        for wanted in _STANDS_IN.get(word, (word,)):
            for place, (given, number) in enumerate(self.calls):
                if given == wanted:
                    del self.calls[place]
                    return number
        return None

    def _checked(self, number: Called, dice: Dice, why: Why, reading: Reading) -> int:
        count, most = sum(count for count, _ in dice), max(sides for _, sides in dice)
        low, high = (0, count) if reading.counts else (count, sum(count * sides for count, sides in dice))
        rule, name = book_of(self.scene.rules).cites.test, dice_name(dice)
        start = f"{spelt(number)} is impossible for the {why.purpose}"
        if not low <= sum(number) <= high:
            fix = "Type the dice alone; the program adds the modifiers."
            fix = f"Type how many dice show {reading.counts} or more." if reading.counts else fix
            raise Illegal(f"{start}: {name} gives {low} to {high}{' successes' * bool(reading.counts)}", fix, rule)
        if len(number) > 1 and not reading.counts:
            if len(number) > count or min(number) < 1 or (len(number) == count and max(number) > most):
                kept = "only the dice that are kept" if reading.advantage else "the dice alone"
                raise Illegal(f"{start}, which is {name}", f"Type {kept}; the program adds the modifiers.", rule)
        elif count > 1 and not self.doubtful and not reading.counts and number[0] <= most:
            following = next((each for word, each in self.calls if word == OWN), ())
            self.doubtful = (*number, *following) if len(following) == 1 and 0 < following[0] <= most else ()
        return sum(number)

    def put_aside(self, seat: int, code: str, spare: int) -> None:
        """An action is over. It is refused if over `spare` numbers are unused, and some may have been single dice."""
        unused = [spelt(number) for word, number in self.calls if word in (OWN, EITHER)]
        if not unused:
            return
        self.calls = [call for call in self.calls if call[0] not in (OWN, EITHER)]
        rule, joined = book_of(self.scene.rules).cites.test, spelt(self.doubtful)
        if self.doubtful and len(unused) > spare and self.scene.rules.book.edition > 2:
            message = f"No roll is left for {unused[-1]}, so {' and '.join(joined.split('+'))} may be one roll's dice"
            raise Illegal(message, f"Join one roll's dice, as in {code} {joined}, or leave out {unused[-1]}.", rule)
        hint = f". If {joined} was one roll, mend it with fix" if self.doubtful else ""
        self._ignore(seat, " ".join(unused), hint)

    def empty(self, seat: int) -> None:
        """The line is over."""
        if self.calls:
            self._ignore(seat, " ".join(f"{word} {spelt(number)}".strip() for word, number in self.calls))

    def _ignore(self, seat: int, unused: str, hint: str = "") -> None:
        rule = book_of(self.scene.rules).cites.test
        self.scene.say("ignored", rule, seat, None, "There was no roll left for the {0}{1}", unused, hint)
