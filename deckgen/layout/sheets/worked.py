"""A worked example for a sheet, settled by the resolver so that it follows the kit."""

from typing import cast

from card_data.model.kit import Kit
from card_data.model.mechanics import SYSTEMS, FastDrawBook
from card_data.wording.markup import escape
from deckgen.drawing.faults import Fault


def worked_round(kit: Kit, throws: str, faults: list[Fault]) -> str:
    """What happens when plain fighters make these throws, as a list. Empty if the kit cannot play them."""
    from resolve import for_print

    if not (kit.system and SYSTEMS[kit.system].has_draws):
        fix = 'Start the file with extends = "fastdraw".'
        faults.append(Fault("value", "A worked round needs FastDraw's rules.", fix))
        return ""
    if kit.book is None or kit.faults:
        return ""
    try:
        lines = for_print.worked_round(cast(FastDrawBook, kit.book), throws)
    except for_print.Refused as refusal:
        faults.append(Fault("example", f"The worked round is left out: {refusal}", "Change its throws.", True))
        return ""
    return "\n".join(f"- {escape(kit.say(line))}" for line in lines)
