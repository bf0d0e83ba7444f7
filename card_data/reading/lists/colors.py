"""The colours of a list's cards: named in a column, in any language, or one for each kind of card."""

import re
from functools import lru_cache

from card_data.common.errors import Mistake
from card_data.model.units import parse_color
from card_data.reading.lists.contents import Contents, standing
from card_data.reading.lists.vocabulary import vocabulary

# Dark enough for white letters. Neighbours differ in hue and in grey.
PALETTE = (
    *("#2f4b7c", "#b8322a", "#2e7d43", "#6a3d9a", "#b3610f", "#0f7780"),
    *("#a3306f", "#5f6b1f", "#3b3f46", "#7a5230", "#3473ba", "#70202f"),
)
_INITIALS = {"W": "white", "U": "blue", "B": "blue", "R": "red", "G": "green", "Y": "yellow", "K": "black"}


@lru_cache(maxsize=4096)
def named_color(value: str) -> str:
    """The colour that a cell names, as a deck would write it, or nothing."""
    value = standing(value)
    try:
        parse_color(value)
    except Mistake:
        return vocabulary().color(value)
    return value


def are_colors(contents: Contents) -> bool:
    """False for a column that means something else by colour, such as a faction."""
    return contents.share(named_color) >= 0.5


def colors_for(kinds: list[str]) -> dict[str, str]:
    """A colour for each value: its own if it has one, as Fire does, and else the next that is not taken."""
    initials = _INITIALS if all(re.fullmatch(r"[WUBRGYKC, ]+", kind) for kind in kinds) else {}
    if initials and "U" in kinds:
        initials = initials | {"B": "black"}
    own = {kind: vocabulary().color(initials.get(kind, kind)) for kind in kinds}
    spare = [color for color in PALETTE if color not in own.values()] or list(PALETTE)
    others = dict.fromkeys(kind.casefold() for kind in kinds if not own[kind])
    given = {kind: spare[index % len(spare)] for index, kind in enumerate(others)}
    return {kind: own[kind] or given[kind.casefold()] for kind in kinds}
