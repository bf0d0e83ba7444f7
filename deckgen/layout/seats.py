"""A roster's fighters, as values for trackers and sheets."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, cast

from card_data.common.folders import Folders
from card_data.model.kit import Kit
from card_data.model.mechanics import MetatoyBook
from card_data.wording.markup import escape


class Seat(NamedTuple):
    """`values` holds `fighter.name`, `fighter.ki` and each stat. A player has cards of their own."""

    values: dict[str, str]
    in_party: bool
    is_player: bool


class Seating(NamedTuple):
    """`kits` are the files that the roster plays by."""

    seats: tuple[Seat, ...] = ()
    system: str = ""
    kits: tuple[Path, ...] = ()


def read_seats(path: Path, kits: Sequence[Kit], folders: Folders) -> Seating:
    """The roster's fighters, players first. The kits being built give the stats that it leaves out.

    The files that the roster names must lie in `folders`.
    """
    from card_data.model.roster import ATTRIBUTES, PARTY, hit_dice_bonus, name_key
    from card_data.reading.rosters import read_roster

    roster = read_roster(path, [kit.path for kit in kits if kit.system and not kit.builtin], folders)
    seats = []
    for fighter in roster.fighters:
        stats = {key: value for key, (_, value) in roster.listed(fighter).items()}
        stats |= {"name": fighter.name, "side": fighter.side, "ki": str(fighter.ki_pool)}
        stats["health"] = stats.get("max_health", "")
        stats["most_health"] = stats["health"]
        if "hd" in stats:
            rules, hd = cast(MetatoyBook, roster.book).rules, fighter.stats["hd"]
            stats |= dict.fromkeys(ATTRIBUTES, str(hit_dice_bonus(hd, rules)))
            stats["most_health"] = str(fighter.stats.get("max_health", hd * rules.hd_sides))
        in_party = name_key(fighter.side) == PARTY
        is_player = not fighter.auto and (in_party or not roster.game.has_characters)
        seats.append(Seat({f"fighter.{key}": escape(value) for key, value in stats.items()}, in_party, is_player))
    return Seating(tuple(sorted(seats, key=lambda seat: not seat.is_player)), roster.system, roster.kits)
