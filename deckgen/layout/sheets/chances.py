"""A table of odds for a sheet, worked out by the resolver."""

import math
from fractions import Fraction
from typing import cast

from card_data.model.kit import Kit
from card_data.model.mechanics import SYSTEMS, FastDrawBook, MetatoyBook
from card_data.model.sheets import Block
from card_data.wording.fields import signed
from deckgen.drawing.faults import Fault
from deckgen.layout.tables import Cells, Row

_WAYS = {"Plain": 0, "Advantage": 1, "Disadvantage": -1}


def _percent(chance: Fraction) -> str:
    """Never 0 or 100 for what can happen, or can fail."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    return f"{min(99, max(1, math.floor(chance * 100 + Fraction(1, 2))))}%"


def chance_cells(kit: Kit, block: Block, faults: list[Fault]) -> Cells:
    """Chances by lead where fighters draw against each other, and by target where they roll."""
    if not (kit.system and kit.book and SYSTEMS[kit.system].fights):
        fix = 'Start the file with extends = "metatoy" or "fastdraw".'
        faults.append(Fault("value", "A table of chances needs rules.", fix))
        return Cells((), ())
    if SYSTEMS[kit.system].has_draws:
        return _by_lead(cast(FastDrawBook, kit.book), block)
    return _by_target(cast(MetatoyBook, kit.book), block)


def _by_lead(book: FastDrawBook, block: Block) -> Cells:
    from resolve.for_print import fastdraw_chance

    header = ("Lead", *(signed(lead) if lead else "0" for lead in block.bonuses))
    return Cells(header, (Row(("**Hit**", *(_percent(fastdraw_chance(book, lead)) for lead in block.bonuses))),))


def _by_target(book: MetatoyBook, block: Block) -> Cells:
    from resolve.for_print import metatoy_chance

    rows = []
    for name, target in block.targets.items():
        for way, advantage in _WAYS.items():
            chances = [_percent(metatoy_chance(book.rules, bonus, target, advantage)) for bonus in block.bonuses]
            if advantage:
                rows.append(Row(("", way, *chances), shaded=False))
            else:
                rows.append(Row(tuple(f"**{cell}**" for cell in (f"{target} {name}", way, *chances)), shaded=True))
    return Cells(("Target", "Roll", *(f"Bonus {signed(bonus)}" for bonus in block.bonuses)), tuple(rows))
