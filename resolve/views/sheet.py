"""A fighter's character sheet: all that lasts of them."""

from typing import NamedTuple

from card_data.common.errors import counted
from card_data.model.roster import KI_STATS, listed_stats
from card_data.model.types import as_written
from resolve.engine import items, pools
from resolve.engine.seating import entry_now
from resolve.engine.state import State
from resolve.views.display import has_ki, wrap

_SHOWN_ELSEWHERE = ("health", "ki", "at", "knows", "conditions", "drawn", "class", "level")


class Stat(NamedTuple):
    """`shown` is worked out, and `written` is as it would be typed."""

    key: str
    label: str
    shown: str
    written: str


def stats_of(state: State, seat: int) -> list[Stat]:
    """Those that `set` can change."""
    book, stats = state.rules.book, entry_now(state.fighters[seat]).stats
    hidden = (*_SHOWN_ELSEWHERE, *(() if has_ki(state) else KI_STATS))
    listed = listed_stats(book, stats)
    if "max_health" in listed:
        listed["max_health"] = (f"Max {book.health_word}", listed["max_health"][1])
    return [Stat(key, *listed[key], str(as_written(stats[key]))) for key in listed if key not in hidden]


def rank_of(state: State, seat: int) -> str:
    """Such as `Level 2 warrior`; nothing for one who has neither."""
    stats = state.fighters[seat].stats
    level, kind = stats.get("level", 1), stats.get("class", "")
    return f"Level {level} {kind}".strip() if kind or level != 1 else ""


def points_of(state: State, seat: int) -> str:
    """The attribute points that a hero's levels have brought, until their attributes show that they are placed.

    A game that does not say what a new hero starts with cannot tell which are.
    """
    book, me = state.rules.book, state.fighters[seat]
    earned = sum(map(book.points_at, range(2, int(me.stats.get("level", 1)) + 1)))
    if not earned or me.auto or me.dead:
        return ""
    first, names = getattr(book.rules, "new_attributes", ()), getattr(book.rules, "attributes", ())
    values = [me.stats.get(name) for name in names]
    numbers = [value for value in values if isinstance(value, int)]
    usual = {dict(book.rules.fighter).get(name) for name in names}
    if not first or not values or numbers != values or (len(first) != len(values) and usual != {0}):
        return f"Levels have brought {counted(earned, 'attribute point')} in all"
    left = min(earned, sum(first) + earned - sum(numbers))
    if most := getattr(book.rules, "most_attribute", None):
        left = min(left, sum(max(0, most - number) for number in numbers))
    return f"{counted(left, 'attribute point')} to place" if left > 0 else ""


def pools_of(state: State, seat: int) -> list[tuple[str, str, int, int]]:
    """The name and the label of each, what is left, and its size."""
    me, book = state.fighters[seat], state.rules.book
    return [(name, book.pool_label(name), pools.left(me)[name], size) for name, size in me.pools]


def sheet_lines(state: State) -> list[str]:
    """A paragraph for each hero."""
    lines = []
    for seat in state.present if state.rules.system.fights else ():
        me, names = state.fighters[seat], {card.code: card.name for card in state.rules.book.cards}
        stats = [
            f"{stat.label} {stat.shown}" for stat in stats_of(state, seat) if stat.key not in ("max_health", *KI_STATS)
        ]
        parts = [rank_of(state, seat), points_of(state, seat), ", ".join(stats)]
        parts += [f"Knows {', '.join(map(names.__getitem__, me.stats['knows']))}"] if me.stats.get("knows") else []
        parts += [f"Has {', '.join(items.listed(state.rules, me))}"] if me.items else []
        lines += ["", *wrap(f"{me.name}: {'. '.join(filter(None, parts))}.", rest="  ")]
    return lines
