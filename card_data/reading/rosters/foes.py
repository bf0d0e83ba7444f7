"""The ready-made foes of each system, and those that a kit adds."""

from functools import cache

from card_data.common.errors import Mistake, excerpt, suggest
from card_data.model.builtin import HOME
from card_data.model.mechanics import FIGHTING
from card_data.model.places import Table
from card_data.model.roster import name_key
from card_data.model.systems.book import Book
from card_data.model.systems.fighters import Foe
from card_data.reading.toml.document import read_own_toml


@cache
def stock_foes(system: str) -> dict[str, Foe]:
    """A built-in game's foes by the typed form of their names, roughly from weak to strong."""
    foes = {}
    for table in read_own_toml(HOME / "foes" / f"{system}.toml").data["foe"] if system in FIGHTING else ():
        stats = dict(table)
        foe = Foe.model_construct(name=stats.pop("name"), about=stats.pop("about"), stats=stats)
        foes[name_key(foe.name)] = foe
    return foes


def foes_of(book: Book) -> dict[str, Foe]:
    """Those, and the kit's own."""
    return stock_foes(book.system) | {name_key(foe.name): foe for foe in book.foes}


def find_foe(book: Book, typed: object) -> Foe:
    """The foe of a name. Raises `Mistake`."""
    key, foes = name_key(str(typed)), foes_of(book)
    if key in foes:
        return foes[key]
    message = f'{book.title} has no ready-made foe "{excerpt(typed)}".'
    for other in FIGHTING if book.system in FIGHTING else ():
        if key in stock_foes(other):
            raise Mistake(message, f'It is one of system = "{other}". `resolve foes` lists them all.')
    raise Mistake(
        message, suggest(str(typed), (foe.name for foe in foes.values())) if foes else "Add a [[foe]] to its kit."
    )


def fill_in(book: Book, table: Table) -> Table:
    """A `[[fighter]]` table with its `foe` written out. Its own keys win. Raises `Mistake`."""
    own = dict(table)
    foe = find_foe(book, own.pop("foe"))
    usual = {"name": foe.name, "side": book.unsided or "foes", "auto": True, **foe.stats}
    if "max_health" in own or "hd" in own:
        usual.pop("health", None)
    return usual | own
