"""Rosters: who is in a fight, with every stat that they leave out filled in from the kit."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from card_data import limits
from card_data.document import KeyPath, Table, read_toml
from card_data.errors import InputError, Problem, excerpt, printable, raise_errors
from card_data.files import read_bytes
from card_data.formula import Formula
from card_data.loader import load_system
from card_data.mechanics import STAT_NAMES, AnyBook, Band, FastDrawBook, KiBook, MetatoyBook, MetatoyRules
from card_data.types import Amount, AnyCase, FormulaValue, Model, Number, Positive, Whole, fold
from card_data.validation import Blame, validate

PARTY = "party"
EXAMPLES = Path(__file__).parent / "rosters"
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


_ENTRIES: dict[str, type[_Entry]] = {"fastdraw": _FastDrawEntry, "metatoy": _MetatoyEntry, "ki": _Entry}


def _several(value: object) -> object:
    return [value] if isinstance(value, str | dict) else value


class _File(Model):
    system: Annotated[Literal["fastdraw", "metatoy", "ki"], AnyCase] = "fastdraw"
    kit: Annotated[tuple[str, ...], BeforeValidator(_several)] = ()
    distance: str | None = None
    fighter: Annotated[tuple[dict[str, Any], ...], BeforeValidator(_several)] = ()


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
    keys = [field.alias or name for name, field in _ENTRIES[system].model_fields.items()]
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


def read_fighter(
    table: Mapping[str, Any], book: AnyBook, ki_book: KiBook, blame: Blame, problems: list[Problem]
) -> tuple[Fighter, int] | None:
    """One `[[fighter]]` table as a fighter and a count, or None after adding its faults to `problems`."""
    entry = validate(_ENTRIES[system_of(book)], table, blame, problems)
    if entry is None:
        return None
    given = {field.alias or key: getattr(entry, key) for key, field in type(entry).model_fields.items()}
    given = {key: value for key, value in given.items() if value is not None}
    name, side = " ".join(given.pop("name").split()), " ".join(given.pop("side").split())
    count, auto = given.pop("count"), given.pop("auto")
    stats = dict(book.rules.fighter) | dict(ki_book.rules.fighter) | given
    if "health" in given or "max_health" in given:
        stats["health"] = given.get("health", given.get("max_health"))
    elif "hd" in given:
        del stats["health"]
    if "health" in stats:
        stats.setdefault("max_health", stats["health"])
    fighter = Fighter(name, side, auto, stats)
    faults = [blame((key,), "value", message, fix) for key, message, fix in _faults(fighter)]
    problems += faults
    for key in (key for key in ATTRIBUTES if key in given):
        if not 0 <= given[key] <= 5:
            message = f'"{key}" is {given[key]}, and Metatoy\'s attributes run from 0 to 5.'
            problems.append(replace(blame((key,), "value", message, "It is used as given."), severity="warning"))
        elif "hd" in given and key != "agility" and given[key] != dict(book.rules.fighter)[key]:
            message = f'"{key}" is not rolled, because a monster with "hd" rolls that instead.'
            problems.append(replace(blame((key,), "value", message, "Give one or the other."), severity="warning"))
    return None if faults else (fighter, count)


def _faults(fighter: Fighter) -> Iterable[tuple[str, str, str]]:
    stats = fighter.stats
    if not name_key(fighter.name):
        yield "name", "The name is empty, or cannot be typed.", "Use at least one letter or digit."
    for key, text in (("name", fighter.name), ("side", fighter.side)):
        if printable(text) != text:
            yield key, f'"{key}" holds a control character.', "Type it again in plain letters."
    if stats.get("max_health") == 0:
        yield "health", '"health" is 0.', "Use 1 or more, or add max_health for a fighter who starts down."
    elif stats.get("health", 0) > stats.get("max_health", 0):
        yield "health", f'"health" is above max_health ({stats["max_health"]}).', "Lower it, or raise max_health."
    if stats.get("ki", 0) > fighter.ki_pool:
        fix = 'The pool is fortitude + ki_bonus, and "ki" is what is left of it: raise fortitude.'
        yield "ki", f'"ki" is {stats["ki"]}, above the pool of {fighter.ki_pool}.', fix
    for key in ("melee", "ranged"):
        if key in stats and stats[key].stats:
            yield key, f'"{key}" is "{stats[key]}".', 'Use dice and whole numbers, such as "1d6+1".'


def numbered(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """`count` labels such as Thug1 and Thug2, going on from the highest number among the `taken` names."""
    pattern = re.compile(re.escape(name_key(name)) + "([0-9]{0,6})")
    last = max((int(match[1] or 1) for other in taken if (match := pattern.fullmatch(name_key(other)))), default=0)
    return [f"{name}{number}" for number in range(last + 1, last + 1 + count)]


def _read_fighters(
    tables: Sequence[Table], book: AnyBook, ki_book: KiBook, blame: Blame, problems: list[Problem]
) -> tuple[Fighter, ...]:
    fighters: dict[str, Fighter] = {}
    for index, table in enumerate(tables):

        def here(keys: KeyPath, kind: str, message: str, fix: str, index: int = index) -> Problem:
            other = next((system for system in _ENTRIES if keys and keys[-1] in stat_keys(system)), None)
            if kind == "unknown-key" and other:
                fix = f'It is a stat of another system: remove it, or put system = "{other}" at the top.'
            elif kind == "unknown-key" and keys[-1] in _File.model_fields:
                fix = "Move this line to the top, above the first [[fighter]]."
            return blame(("fighter", index, *keys), kind, message, fix)

        if not (found := read_fighter(table, book, ki_book, here, problems)):
            continue
        fighter, count = found
        if len(fighters) + count > limits.FIGHTERS:
            problems.append(here((), "limit", f"This is past the limit of {limits.FIGHTERS} fighters.", "Use fewer."))
            break
        for name in [fighter.name] if count == 1 else numbered(fighter.name, count, fighters):
            if twin := fighters.get(name_key(name)):
                message = f'"{name}" and the earlier "{twin.name}" are typed the same way.'
                problems.append(here(("name",), "duplicate", message, "Rename one, or use count = 2."))
            elif len(name) > limits.NAME_CHARS:
                message = f"With its number, the name is past the limit of {limits.NAME_CHARS} characters."
                problems.append(here(("name",), "limit", message, "Shorten it."))
            fighters[name_key(name)] = fighter._replace(name=name)
    return tuple(fighters.values())


def _nowhere(keys: KeyPath, kind: str, message: str, fix: str) -> Problem:
    return Problem(kind, message, fix)


def make_roster(
    book: AnyBook, ki_book: KiBook, tables: Sequence[Table], distance: str | None = None, blame: Blame = _nowhere
) -> Roster:
    """A roster from `[[fighter]]` tables. Raises `InputError` with every fault."""
    problems: list[Problem] = []
    fighters = _read_fighters(tables, book, ki_book, blame, problems)
    try:
        apart = read_distance(book, distance)
    except ValueError as error:
        problems.append(blame(("distance",), "value", f'"distance" is "{excerpt(distance)}".', str(error)))
    raise_errors(problems)
    return Roster(system_of(book), book, ki_book, fighters, apart, warnings=tuple(problems))


def empty_roster(system: str, kits: Sequence[str | Path] = ()) -> Roster:
    """The rules of a system and of Ki under some kits, with nobody in the fight yet."""
    kit = load_system(system, kits)
    ki = kit if system == "ki" else load_system("ki", kits)
    assert kit.book is not None and isinstance(ki.book, KiBook)
    warnings = tuple(dict.fromkeys((*kit.warnings, *ki.warnings)))
    return Roster(system, kit.book, ki.book, (), read_distance(kit.book, None), tuple(map(Path, kits)), warnings)


def load_roster(path: str | Path, kits: Sequence[str | Path] = ()) -> Roster:
    """Read a roster, or the example of a system by that system's name. `kits` apply after the roster's own."""
    path = Path(path)
    if str(path).lower() in ("fastdraw", "metatoy") and not path.is_file():
        path = EXAMPLES / f"{str(path).lower()}.toml"
    read_bytes(path, limits.ROSTER_BYTES)
    document = read_toml(path)
    blame = document.problem
    problems: list[Problem] = []
    file = validate(_File, document.data, blame, problems)
    if file is None:
        raise InputError(*problems)
    own = [path.parent / kit.replace("\\", "/") for kit in file.kit]
    for kit in own:
        if not kit.is_file():
            fix = "Name a file, starting from the roster's own folder."
            raise InputError(blame(("kit",), "file", f'There is no kit "{excerpt(kit, 200)}".', fix))
    rules = empty_roster(file.system, [*own, *kits])
    roster = make_roster(rules.book, rules.ki_book, file.fighter, file.distance, blame)
    if not roster.fighters:
        raise InputError(blame((), "missing-key", "There are no fighters.", 'Add [[fighter]], then name = "Ana".'))
    warnings = rules.warnings + roster.warnings
    if file.system == "metatoy" and PARTY not in (name_key(fighter.side) for fighter in roster.fighters):
        message = "Nobody is a player character, so nobody rolls initiative or saves at 0 health."
        problem = blame(("fighter", 0, "side"), "value", message, 'Give them side = "party".')
        warnings += (replace(problem, severity="warning"),)
    return replace(roster, kits=rules.kits, warnings=warnings)
