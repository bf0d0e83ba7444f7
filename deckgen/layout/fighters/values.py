"""A roster's fighters and a kit's ready-made foes, as values for cards and sheets."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from card_data.common.folders import Folders
from card_data.model.kit import Kit
from card_data.model.mechanics import KI, KiBook
from card_data.model.roster import PARTY, Fighter, Roster, name_key
from card_data.reading.add_ons import is_add_on
from card_data.reading.loader import load_system
from card_data.reading.rosters.foes import foes_of
from card_data.reading.rosters.line_up import make_roster
from card_data.reading.rosters.roster import read_roster
from card_data.wording.markup import escape, tick_boxes
from deckgen.layout.fighters.seats import Seat, Seating, Values


def read_seats(path: Path, kits: Sequence[Kit], folders: Folders) -> Seating:
    """The roster's fighters, players first. The kits being built give the stats that it leaves out.

    The files that the roster names must lie in `folders`.
    """
    own = [kit.path for kit in kits if kit.system and not kit.builtin and not is_add_on(kit)]
    roster = read_roster(path, own, folders)
    party, seats = _party_side(roster), []
    for number, fighter in enumerate(roster.fighters, 1):
        is_marked = name_key(fighter.side) == PARTY
        in_party = is_marked or (name_key(fighter.side) == party and not fighter.auto)
        is_player = not fighter.auto and (is_marked or not roster.book.party_lacks)
        more = {"number": str(number), "party": "yes" if in_party else ""}
        seats.append(Seat(_values(roster, fighter, more), in_party, is_player))
    return Seating(tuple(sorted(seats, key=lambda seat: not seat.is_player)), roster.system, roster.kits)


def _party_side(roster: Roster) -> str:
    """Where no side is `party`, and the system does not need one to be, it is that of the first who is not `auto`."""
    sides = [name_key(fighter.side) for fighter in roster.fighters]
    if PARTY in sides or roster.book.party_lacks:
        return PARTY
    return next((side for side, fighter in zip(sides, roster.fighters, strict=True) if not fighter.auto), PARTY)


def _values(roster: Roster, fighter: Fighter, more: Values) -> Values:
    """`health` and `ki` are the most that they can be, and `health_left` and `ki_left` what there is of them."""
    stats = {key: value for key, (_, value) in roster.listed(fighter).items()}
    stats |= {"name": fighter.name, "side": fighter.side, "ki": str(fighter.ki_pool)}
    stats["health_left"] = str(fighter.stats.get("health", ""))
    stats["ki_left"] = str(fighter.stats.get("ki", fighter.ki_pool))
    stats["health"] = stats["most_health"] = stats.get("max_health", "")
    names = {card.code: card.name for card in roster.book.cards}
    stats["knows"] = ", ".join(names[code] for code in fighter.stats.get("knows", ()))
    times = fighter.stats.get("conditions", {}).items()
    stats["conditions"] = ", ".join(name if isinstance(left, bool) else f"{name} ({left})" for name, left in times)
    held = ((roster.book.item_label(name), count) for name, count in fighter.stats.get("items", ()))
    stats["items"] = ", ".join(f"{name} × {count:,}" if count > 1 else name for name, count in held)
    stats |= {
        "dead": "yes" * bool(fighter.stats.get("dead")),
        "class": stats.get("class", ""),
        "level": stats.get("level", ""),
    }
    stats |= {key: str(value) for key, value in roster.book.sheet_stats(fighter.stats).items()}
    values = {f"fighter.{key}": escape(value) for key, value in (stats | more).items()}
    return values | {"fighter.pools": _pools(roster, fighter)}


def _pools(roster: Roster, fighter: Fighter) -> str:
    """A line of tick boxes for each, with what is spent said."""
    spent, lines = dict(fighter.stats.get("spent", ())), []
    for name, size in roster.book.pool_sizes(fighter.stats).items():
        label, gone = roster.book.pool_label(name), f" ({min(spent[name], size)} spent)" if name in spent else ""
        lines += [f"**{escape(label[:1].upper() + label[1:])}** {tick_boxes(str(size))}{gone}"] * bool(size)
    return "\n".join(lines)


def foes(kit: Kit) -> list[Values]:
    if not kit.system or not kit.book:
        return []
    foes, ki_book = list(foes_of(kit.book).values()), cast(KiBook, load_system(KI).book)
    roster = make_roster(kit.book, ki_book, [{"name": foe.name, **foe.stats} for foe in foes])
    return [
        _values(roster, fighter, {"about": foe.about, "icon": foe.icon})
        for foe, fighter in zip(foes, roster.fighters, strict=True)
    ]
