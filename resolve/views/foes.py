"""The ready-made foes as a table, and as JSON."""

from card_data.model.mechanics import AnyBook, KiBook, system_of
from card_data.model.roster import name_key
from card_data.reading.rosters.foes import fill_in, foes_of
from card_data.reading.rosters.roster import make_roster
from resolve.views.display import table
from resolve.views.reply import Json


def foes_json(system: str) -> list[Json]:
    """Each foe with the stats that it gives."""
    return [{"system": system, **foe._asdict()} for foe in foes_of(system).values()]


def _cell(value: str) -> str:
    return "-" if value in ("0", "no") else value.lower().replace(" ", "")


def about_lines(system: str) -> list[str]:
    """Each foe in a few words."""
    return table([[foe.name, foe.about] for foe in foes_of(system).values()])


def foe_lines(book: AnyBook, ki: KiBook) -> list[str]:
    """A row for each foe, with every stat that any of them gives."""
    foes = list(foes_of(book.system).values())
    roster = make_roster(book, ki, [fill_in(book.system, {"foe": foe.name}) for foe in foes])
    keys = [key for key in system_of(book).stat_keys if any(key in foe.stats for foe in foes)]
    rows = [["Foe", *keys]]
    for fighter in roster.fighters:
        listed = roster.listed(fighter)
        rows.append([fighter.name, *(_cell(listed[key][1]) for key in keys)])
    example = name_key(foes[3].name)
    return [*table(rows), f'In a fight: add {example}, or add 3 {example}. In a roster: foe = "{example}"']
