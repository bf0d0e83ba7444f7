"""The ready-made foes as a table, and as JSON."""

from card_data.model.mechanics import AnyBook, KiBook
from card_data.model.roster import name_key
from card_data.reading.rosters.foes import fill_in, foes_of
from card_data.reading.rosters.line_up import make_roster
from resolve.views.display import table
from resolve.views.reply import Json


def foes_json(book: AnyBook) -> list[Json]:
    """Each foe with the stats that it gives."""
    return [
        {"system": book.system, "name": foe.name, "about": foe.about, "stats": foe.stats}
        for foe in foes_of(book).values()
    ]


def _cell(value: str) -> str:
    return "-" if value == "no" else value.lower().replace(" ", "")


def about_lines(book: AnyBook) -> list[str]:
    """Each foe in a few words."""
    return table([[foe.name, foe.about] for foe in foes_of(book).values()])


def foe_lines(book: AnyBook, ki: KiBook) -> list[str]:
    """A row for each foe, with every stat that any of them gives."""
    foes = list(foes_of(book).values())
    if not foes:
        return [f"{book.title} has no ready-made foes. Give each a [[foe]] in its kit."]
    roster = make_roster(book, ki, [fill_in(book, {"foe": foe.name}) for foe in foes])
    keys = [key for key in book.stat_keys if key != "knows" and any(key in foe.stats for foe in foes)]
    rows = [["Foe", *keys]]
    for fighter in roster.fighters:
        listed = roster.listed(fighter)
        rows.append([fighter.name, *(_cell(listed[key][1]) if key in listed else "-" for key in keys)])
    example = name_key(foes[min(3, len(foes) - 1)].name)
    return [*table(rows), f'In a fight: add {example}, or add 3 {example}. In a roster: foe = "{example}"']
