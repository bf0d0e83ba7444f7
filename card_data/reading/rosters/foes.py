"""The ready-made foes of each system."""

from functools import cache
from typing import NamedTuple

from card_data.common.errors import Mistake, excerpt, suggest
from card_data.model.builtin import HOME
from card_data.model.mechanics import FIGHTING, SYSTEMS
from card_data.model.places import Table
from card_data.model.roster import name_key
from card_data.reading.toml.document import read_own_toml


class Foe(NamedTuple):
    """`stats` are keys of a `[[fighter]]` table."""

    name: str
    about: str
    stats: Table


@cache
def foes_of(system: str) -> dict[str, Foe]:
    """A system's foes by the typed form of their names, roughly from weak to strong."""
    if system not in FIGHTING:
        return {}
    foes = {}
    for table in read_own_toml(HOME / "foes" / f"{system}.toml").data["foe"]:
        stats = dict(table)
        foe = Foe(stats.pop("name"), stats.pop("about"), stats)
        foes[name_key(foe.name)] = foe
    return foes


def find_foe(system: str, typed: object) -> Foe:
    """The foe of a name. Raises `Mistake`."""
    key, foes = name_key(str(typed)), foes_of(system)
    if key in foes:
        return foes[key]
    message = f'{SYSTEMS[system].title} has no ready-made foe "{excerpt(typed)}".'
    for other in FIGHTING:
        if key in foes_of(other):
            raise Mistake(message, f'It is one of system = "{other}". `resolve foes` lists them all.')
    raise Mistake(message, suggest(str(typed), (foe.name for foe in foes.values())))


def fill_in(system: str, table: Table) -> Table:
    """A `[[fighter]]` table with its `foe` written out. Its own keys win. Raises `Mistake`."""
    own = dict(table)
    foe = find_foe(system, own.pop("foe"))
    usual = {"name": foe.name, "side": SYSTEMS[system].unsided or "foes", "auto": True, **foe.stats}
    if "max_health" in own or "hd" in own:
        usual.pop("health", None)
    return usual | own
