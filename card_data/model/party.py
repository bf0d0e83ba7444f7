"""A party between fights: what each hero carries from one to the next."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from card_data.model.places import Table

STORE = ".party.jsonl"
# Each condition's name, and its rounds left if it is timed.
Conditions = tuple[tuple[str, int | None], ...]
# All that lasts of who a hero is, key by key: `level`, `items.gold`, `metatoy:might`, `metatoy:knows.BLT`.
Fact = int | str | bool | None
Facts = Mapping[str, Fact]
# A fact's key, its value now, and what the party's file gave for it when it was changed.
Changed = tuple[tuple[str, Fact, Fact], ...]


class Written(NamedTuple):
    """The health and Ki left that the party's own file gives a hero, where it gives them."""

    health: int | None = None
    ki: int | None = None


class Wear(NamedTuple):
    """What a hero has lost, rather than what they have left, so that it still holds for another level or system.

    `pfb` is the PFb that is active between fights, and `primed` the codes of the Ki that waits there for a roll.
    `written` is what the party's file said at the time, and `spent` what is gone from each pool.

    `changed` is how they have grown. One who `joined` is not in the file, and one who is `formerly` called something is
    there by that name. `ruled` marks what they hold that a user's kit gave a meaning.
    """

    wounds: int = 0
    down: bool = False
    ki_spent: int = 0
    conditions: Conditions = ()
    pfb: int = 0
    written: Written = Written()
    spent: tuple[tuple[str, int], ...] = ()
    primed: tuple[str, ...] = ()
    dead: bool = False
    changed: Changed = ()
    joined: bool = False
    retired: bool = False
    formerly: str = ""
    ruled: tuple[str, ...] = ()

    @property
    def shows(self) -> bool:
        """Whether the hero is any different for it."""
        return bool(self.wounds or self.down or self.ki_spent or self.conditions or self.spent or self.has_grown)

    @property
    def has_grown(self) -> bool:
        """Whether there is more to them than a long rest would mend."""
        return bool(self.changed or self.dead)

    def health(self, most: int) -> int:
        """The health that is left of `most`. Wounds alone never put down a hero who was left standing."""
        return 0 if self.down else max(1, most - self.wounds)

    def ki(self, pool: int) -> int:
        """The Ki that is left of a pool."""
        return max(0, pool - self.ki_spent)


class Held(NamedTuple):
    """A `stat`, `pool`, `condition`, `item`, `card` or `class` that a hero has."""

    kind: str
    name: str


class Stray(NamedTuple):
    """What some heroes hold and their game has lost. `choices` are what it may be now, each with its printed name."""

    held: Held
    holders: tuple[str, ...]
    choices: Mapping[str, str]


class Party(NamedTuple):
    """The party in a roster. `heroes` are by name, and `seen` counts the records of its store that were read.

    `named_in` is the roster or the journal that led to the `file`, where that may be someone else's work. `given` is
    what the file says of each hero that it has, and `retired` the tables of those who could come back, by typed name.
    """

    file: Path
    heroes: Mapping[str, Written]
    seen: int = 0
    named_in: Path | None = None
    given: Mapping[str, Facts] = {}
    retired: Mapping[str, Table] = {}
    strays: tuple[Stray, ...] = ()


def in_full(file: Path) -> Path:
    """A roster's path from the root. A link to a roster keeps its own place, since the store lies beside the link."""
    return file.parent.resolve() / file.name


def store_of(file: Path) -> Path:
    """Where the party of a roster is kept."""
    return file.with_name(file.stem + STORE)


def file_of(store: Path) -> Path:
    """The roster that a store lies beside."""
    return store.with_name(store.name.removesuffix(STORE) + ".toml")
