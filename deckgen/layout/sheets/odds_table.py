"""A table of odds for a sheet, worked out by the resolver."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import cast

from card_data.model.design.sheets import Block
from card_data.model.kit import Kit
from card_data.model.mechanics import SYSTEMS, FastDrawBook, MetatoyBook
from card_data.wording.mechanics import signed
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
        return _by_lead(cast(FastDrawBook, kit.book), block, kit.say)
    return _by_target(cast(MetatoyBook, kit.book), block, kit.say)


def _by_lead(book: FastDrawBook, block: Block, say: Callable[[str], str]) -> Cells:
    from resolve.for_print import fastdraw_chance

    header = (say("Lead"), *(signed(lead) if lead else "0" for lead in block.bonuses))
    return Cells(
        header, (Row((f"**{say('Hit')}**", *(_percent(fastdraw_chance(book, lead)) for lead in block.bonuses))),)
    )


def _by_target(book: MetatoyBook, block: Block, say: Callable[[str], str]) -> Cells:
    from resolve.for_print import metatoy_chance

    rows = []
    for name, target in block.targets.items():
        for way, advantage in _WAYS.items():
            chances = [_percent(metatoy_chance(book.rules, bonus, target, advantage)) for bonus in block.bonuses]
            if advantage:
                rows.append(Row(("", say(way), *chances), shaded=False))
            else:
                rows.append(Row(tuple(f"**{cell}**" for cell in (f"{target} {name}", say(way), *chances)), shaded=True))
    return Cells(
        (say("Target"), say("Roll"), *(f"{say('Bonus')} {signed(bonus)}" for bonus in block.bonuses)), tuple(rows)
    )
