"""What can be asked of the engine."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from card_data.model.formula import Formula
from card_data.model.mechanics import Action, KiUse, Maneuver


class Throw(NamedTuple):
    """One fighter's part in a FastDraw round. `stat` is `str` or `react` if one was named (FD11)."""

    seat: int
    card: Maneuver
    draw: int
    target: int | None = None
    ki: tuple[KiUse, ...] = ()
    away: bool = False
    stat: str | None = None
    unclear: bool = False
    modifier: int = 0  # the referee's


class Round(NamedTuple):
    """A throw for each standing fighter."""

    throws: tuple[Throw, ...]


class Move(NamedTuple):
    """One Metatoy move. With no `target` it is the action's, or the default."""

    target: int | None = None
    away: bool = False


class Act(NamedTuple):
    """One Metatoy action. `numbers` are the physical dice, and `edge` is Advantages less Disadvantages."""

    card: Action
    target: int | None = None
    numbers: tuple[int, ...] = ()
    ki: tuple[KiUse, ...] = ()
    edge: int = 0
    attribute: str | None = None
    away: bool = False
    note: str = ""
    modifier: int = 0  # the referee's


class Turn(NamedTuple):
    """The Metatoy turn of whoever is up; with `extends`, more of the turn just taken. `seat` is only checked."""

    act: Act | None = None
    before: Move | None = None
    after: Move | None = None
    extends: KiUse | None = None
    seat: int | None = None


class Init(NamedTuple):
    """Metatoy's initiative, with the player characters' dice in roster order."""

    numbers: tuple[int, ...] = ()


class Add(NamedTuple):
    """Fighters join. `table` is a `[[fighter]]` table."""

    table: Mapping[str, Any]


class Remove(NamedTuple):
    """A fighter leaves."""

    seat: int


class Hurt(NamedTuple):
    """Damage past all reductions and saves. Any dice are rolled once, for all the seats."""

    seats: tuple[int, ...]
    amount: Formula | int


class Heal(NamedTuple):
    """Health comes back."""

    seats: tuple[int, ...]
    amount: Formula | int


class Hit(NamedTuple):
    """Damage that shields, PFb and saves apply to. The Ki tracker only says how much gets through.

    `saves` are the table's own dice, for those whom it drops, in order.
    """

    seats: tuple[int, ...]
    amount: Formula | int
    saves: tuple[int, ...] = ()


class Tag(NamedTuple):
    """A condition is given for some `rounds`, or `for_good`, or else for the kit's own time."""

    seats: tuple[int, ...]
    condition: str
    rounds: int | None = None
    for_good: bool = False


class Untag(NamedTuple):
    """One condition is taken off, or for None all of them."""

    seats: tuple[int, ...]
    condition: str | None = None


class RollDice(NamedTuple):
    """The program rolls, and nothing comes of it."""

    dice: Formula


class Check(NamedTuple):
    """Metatoy's test (MT1), outside a turn. `numbers` holds the table's own dice, added up."""

    seat: int
    attribute: str
    target: int
    numbers: tuple[int, ...] = ()
    edge: int = 0
    modifier: int = 0


class Note(NamedTuple):
    """A line for the story."""

    text: str


class Set(NamedTuple):
    """A stat takes a value, given as it was typed; or, if `relative`, gains one that starts with its sign."""

    seat: int
    stat: str
    value: str
    relative: bool = False


class Range(NamedTuple):
    """The distance of a pair is set."""

    seat: int
    other: int
    distance: int


class Release(NamedTuple):
    """Any grip that the fighter is in ends."""

    seat: int


class Spend(NamedTuple):
    """Ki is spent outside a throw or a turn."""

    seat: int
    uses: tuple[KiUse, ...]


class Rest(NamedTuple):
    """Everyone's Ki is refilled."""


Ruling = Add | Remove | Hurt | Heal | Hit | Set | Range | Release | Spend | Rest | Tag | Untag | RollDice | Check | Note
Command = Round | Turn | Init | Ruling
