"""Rosters: who is in a fight, and their stats."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from card_data.common import limits
from card_data.common.errors import Problem
from card_data.model.formula import Formula
from card_data.model.mechanics import STAT_NAMES, AnyBook, Band, FastDrawBook, KiBook, MetatoyBook, MetatoyRules
from card_data.model.places import Table
from card_data.model.types import Amount, FormulaValue, Model, Number, Positive, Whole, fold

PARTY = "party"
ATTRIBUTES = ("might", "agility", "intellect", "willpower")
BANDS = ("close", "short", "medium", "long")
_LABELS = {"def": "DEF", "hd": "HD", "pfb": "PFb", "ki": "Ki", "ki_bonus": "Ki bonus", "drawn": "Gun drawn"}


class _Entry(Model):
    name: str = Field(max_length=limits.NAME_CHARS)
    side: str = Field("", max_length=limits.NAME_CHARS)
    count: Annotated[int, Field(ge=0, le=limits.FIGHTERS), Whole] = 1
    auto: bool = False
    fortitude: Amount | None = None
    ki_bonus: Number | None = None
    pfb: Amount | None = None
    ki: Amount | None = None


class _FastDrawEntry(_Entry):
    react: Number | None = None
    strength: Number | None = Field(None, alias="str")
    move: Amount | None = None
    health: Amount | None = None
    max_health: Positive | None = None
    fastdraw: Number | None = None
    weapon: Number | None = None
    gun: Number | None = None
    drawn: bool | None = None


class _MetatoyEntry(_Entry):
    might: Number | None = None
    agility: Number | None = None
    intellect: Number | None = None
    willpower: Number | None = None
    defence: Number | None = Field(None, alias="def")
    health: Amount | None = None
    max_health: Positive | None = None
    hd: Annotated[int, Field(ge=1, le=limits.DICE), Whole] | None = None
    melee: FormulaValue | None = None
    ranged: FormulaValue | None = None
    reach: Band | None = None
    armour: Amount | None = None
    shield: Amount | None = None


FIGHTER_TABLES: dict[str, type[_Entry]] = {"fastdraw": _FastDrawEntry, "metatoy": _MetatoyEntry, "ki": _Entry}


class Fighter(NamedTuple):
    """One fighter as a fight starts. `side` is "" if none was given.

    `stats` holds every stat by its roster key, except `def`, `hd` and `ki` where they were not given, and
    the health of a monster that rolls it.
    """

    name: str
    side: str
    auto: bool
    stats: Mapping[str, Any]

    @property
    def ki_pool(self) -> int:
        """Fortitude plus bonuses (KI1)."""
        return ki_pool(self.stats)

    def table(self) -> Table:
        """The fighter as a `[[fighter]]` table of plain values."""
        stats = {key: str(value) if isinstance(value, Formula) else value for key, value in self.stats.items()}
        return {"name": self.name, "side": self.side, "auto": self.auto, **stats}


@dataclass(frozen=True)
class Roster:
    """`distance` is where enemies start: metres in FastDraw, and moves from Close in Metatoy."""

    system: str
    book: AnyBook
    ki_book: KiBook
    fighters: tuple[Fighter, ...]
    distance: int
    kits: tuple[Path, ...] = ()
    warnings: tuple[Problem, ...] = ()

    def listed(self, fighter: Fighter) -> dict[str, tuple[str, str]]:
        """A fighter's stats for printing: by roster key, each as (label, value), with DEF and rolled health."""
        stats = dict(fighter.stats)
        if isinstance(self.book, MetatoyBook):
            stats["def"] = defence(stats, self.book)
            if "health" not in stats:
                stats["health"] = stats["max_health"] = f"{stats['hd']}d{self.book.rules.hd_sides}"
        labels = STAT_NAMES[self.system] | _LABELS
        return {
            key: (labels.get(key, key.replace("_", " ").capitalize()), _shown(stats[key]))
            for key in stat_keys(self.system)
            if key in stats
        }


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.show() if isinstance(value, Formula) else str(value).capitalize()


def ki_pool(stats: Mapping[str, Any]) -> int:
    """The most Ki that a fighter can hold (KI1)."""
    return max(0, int(stats["fortitude"] + stats["ki_bonus"]))


def defence(stats: Mapping[str, Any], book: MetatoyBook) -> int:
    """A Metatoy fighter's DEF: as given, or else from Agility and armour."""
    return int(stats["def"] if "def" in stats else book.rules.def_base + stats["agility"] + stats["armour"])


def hit_dice_bonus(hd: int, rules: MetatoyRules) -> int:
    """What a Metatoy monster adds to its rolls in place of any attribute."""
    return -(-hd // rules.hd_divisor)


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """The form in which a typed name matches: folded, and without the marks that the notation uses."""
    return re.sub('[@+:=,;"“”]', "", fold(name))


def stat_keys(system: str) -> list[str]:
    """The stats that a fighter of a system can give, with the Ki stats last."""
    keys = [field.alias or name for name, field in FIGHTER_TABLES[system].model_fields.items()]
    shared = len(_Entry.model_fields)
    return [key for key in keys[shared:] + keys[:shared] if key not in ("name", "side", "count", "auto")]


def system_of(book: AnyBook) -> str:
    """The name of the system that a book belongs to."""
    return "fastdraw" if isinstance(book, FastDrawBook) else "metatoy" if isinstance(book, MetatoyBook) else "ki"


def read_distance(book: AnyBook, text: str | None) -> int:
    """A distance as `Roster.distance` keeps it, or the kit's own for None. Raises `ValueError` with the fix."""
    if isinstance(book, KiBook):
        return 0
    word = str(book.rules.distance if text is None else text).strip().lower()
    number = re.fullmatch(r"([0-9]{1,9}) *(m|metres?|meters?)?", word)
    if isinstance(book, FastDrawBook):
        if number and int(number[1]) <= limits.NUMBER:
            return int(number[1])
        raise ValueError(f"Use whole metres, from 0 to the limit of {limits.NUMBER:,}.")
    moves = {"close": 0, **book.rules.moves.model_dump()}
    if word in moves:
        return int(moves[word])
    if number and not number[2] and int(number[1]) <= moves["long"]:
        return int(number[1])
    raise ValueError(f"Use close, short, medium or long, or 0 to {moves['long']} moves from Close.")


def numbered(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """`count` labels such as Thug1 and Thug2, going on from the highest number among the `taken` names."""
    pattern = re.compile(re.escape(name_key(name)) + "([0-9]{0,6})")
    last = max((int(match[1] or 1) for other in taken if (match := pattern.fullmatch(name_key(other)))), default=0)
    return [f"{name}{number}" for number in range(last + 1, last + 1 + count)]
