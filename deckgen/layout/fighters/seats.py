"""The fighters that cards and sheets are filled in for."""

from pathlib import Path
from typing import NamedTuple

Values = dict[str, str]


class Seat(NamedTuple):
    """`values` holds `fighter.name`, `fighter.number`, `fighter.ki` and each stat. A player has cards of their own."""

    values: Values
    in_party: bool
    is_player: bool


class Seating(NamedTuple):
    """`kits` are the files that the roster plays by."""

    seats: tuple[Seat, ...] = ()
    system: str = ""
    kits: tuple[Path, ...] = ()
