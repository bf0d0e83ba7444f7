"""A worked example for a sheet, settled by the resolver so that it follows the kit."""

import re
from dataclasses import replace

from card_data.model.kit import Kit
from card_data.model.mechanics import FastDrawBook
from card_data.wording.markup import escape
from deckgen.drawing.faults import Fault


def worked_round(kit: Kit, throws: str, faults: list[Fault]) -> str:
    """What happens when plain fighters make these throws, as a list. Empty if the kit cannot play them."""
    from card_data.reading.rosters import empty_roster
    from resolve.errors import Refused
    from resolve.single import settle, stand_ins_for

    book = kit.book
    if not isinstance(book, FastDrawBook) or kit.faults:
        if kit.system != "fastdraw":
            faults.append(
                Fault("value", "A worked round needs FastDraw's rules.", 'Start the file with extends = "fastdraw".')
            )
        return ""
    rules = replace(empty_roster("fastdraw", ()), book=book)
    try:
        events = settle(throws, stand_ins_for(rules, throws)[0], seed=0).events
    except Refused as refusal:
        faults.append(Fault("example", f"The worked round is left out: {refusal}", "Change its throws.", warning=True))
        return ""
    return "\n".join(
        f"- {escape(re.sub(r' *[(]FD[0-9]+[)]', '', event.text))}" for event in events if event.type != "round"
    )
