"""Fighters between fights: written out as a roster, or carried into the next one."""

import json
import os
from dataclasses import replace
from pathlib import Path

from card_data.common.errors import printable
from card_data.common.files import write_files
from card_data.model.roster import PARTY, Roster, name_key
from resolve.engine.seating import entry_of
from resolve.engine.state import Rules, State
from resolve.errors import Illegal


def as_it_stands(roster: Roster, state: State) -> Roster:
    """The fighters now present, with the health and Ki that they have now."""
    fighters = []
    for seat in state.present:
        me = state.fighters[seat]
        now = {} if roster.system == "ki" else {"health": me.health, "max_health": me.max_health}
        fighters.append(entry_of(me)._replace(stats={**me.stats, **now, "ki": me.ki}))
    return replace(roster, fighters=tuple(fighters))


def carry(roster: Roster, earlier: State) -> tuple[Roster, list[str]]:
    """The roster with the party's health and Ki as an earlier fight left them, and what was carried.

    The party is the side `party`; where there is none, it is everyone whom the program does not play.
    """
    before = {name_key(earlier.fighters[seat].name): earlier.fighters[seat] for seat in earlier.present}
    has_party = any(name_key(fighter.side) == PARTY for fighter in roster.fighters)
    fighters, notes = [], []
    for fighter in roster.fighters:
        old = before.get(name_key(fighter.name))
        if old and (name_key(fighter.side) == PARTY if has_party else not fighter.auto):
            now = {"ki": min(old.ki, fighter.ki_pool)}
            note = f"{fighter.name} has {now['ki']} Ki"
            if "ki" not in (roster.system, earlier.rules.system):
                most = fighter.stats.get("max_health", old.max_health)
                now |= {"health": min(old.health, most), "max_health": most}
                note += f" and {now['health']} health"
            fighter = fighter._replace(stats={**fighter.stats, **now})
            notes.append(note)
        fighters.append(fighter)
    return replace(roster, fighters=tuple(fighters)), notes


def _value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _from_folder(kit: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(kit.absolute(), folder.absolute())).as_posix()
    except ValueError:  # another drive
        return kit.absolute().as_posix()


def save_roster(roster: Roster, typed: str) -> Path:
    """Write a roster to a new file, leaving out the stats that the kit would give anyway."""
    try:
        path = Path(typed.strip("\"' ")).expanduser()
        path = path if path.suffix else path.with_suffix(".toml")
        taken = path.exists()
    except (ValueError, RuntimeError, OSError):
        path, taken = Path(), True
    if printable(typed) != typed or not path.name:
        raise Illegal("That cannot be a file's name. Use one such as party.toml.")
    if taken:
        raise Illegal(f"{path} exists already, and is left as it is. Choose another name.")
    if not roster.fighters:
        raise Illegal("There is nobody to save yet.")
    rules = Rules(roster.book, roster.ki_book)
    lines = ["format = 1", f"system = {_value(roster.system)}"]
    if kits := [_from_folder(kit, path.parent) for kit in roster.kits if kit.suffix or kit.is_file()]:
        lines.append(f"kit = {_value(kits)}")
    if roster.system != "ki":
        named = roster.system == "metatoy" and rules.moves(rules.band(roster.distance)) == roster.distance
        lines.append(f"distance = {_value(rules.band(roster.distance) if named else roster.distance)}")
    usual = roster.book.rules.fighter.model_dump() | roster.ki_book.rules.fighter.model_dump()
    for fighter in roster.fighters:
        table = fighter.table()
        implied = usual | {"side": "", "auto": False, "ki": fighter.ki_pool, "max_health": table.get("health")}
        if "hd" in table or table.get("health") != table.get("max_health"):
            implied.pop("health", None)
        lines += ["", "[[fighter]]", *(f"{k} = {_value(v)}" for k, v in table.items() if implied.get(k) != v)]
    write_files({path: "\n".join([*lines, ""]).encode()})
    return path
