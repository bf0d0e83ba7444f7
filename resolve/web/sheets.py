"""A fighter's character sheet, as a page shows it and as the referee changes it."""

from card_data.model.roster import ki_pool
from resolve.engine.state import State
from resolve.engine.stats import pool_words
from resolve.notation.forms import forms_of
from resolve.views import sheet
from resolve.views.reply import Json


def sheet_json(state: State, seat: int) -> Json:
    """`rulings` are the game's own, by their labels."""
    me, book = state.fighters[seat], state.rules.book
    words = {name: word for word, name in pool_words(state.rules).items()}
    pools = [("ki", "Ki", me.ki, ki_pool(me.stats))] * bool(ki_pool(me.stats))
    pools += [(words[name], label, left, size) for name, label, left, size in sheet.pools_of(state, seat)]
    return {
        "rank": sheet.rank_of(state, seat),
        "points": sheet.points_of(state, seat),
        "class": me.stats.get("class", ""),
        "stats": [stat._asdict() for stat in sheet.stats_of(state, seat)],
        "pools": [dict(zip(("key", "label", "left", "size"), pool, strict=True)) for pool in pools],
        "items": [{"key": name, "label": book.item_label(name), "count": count} for name, count in me.items],
        "knows": list(me.stats.get("knows", ())),
        "rulings": list(forms_of(state).rulings(state, seat)),
    }


def catalogue(state: State) -> Json:
    """What a hero can be, learn and be given."""
    book = state.rules.book
    classes = [
        {"name": name, "best": " or ".join(book.stat_names[stat] for stat in kind.attributes), "rest": kind.rest.show()}
        for name, kind in book.classes.items()
    ]
    special, items = ([card.code for card in book.fighting_cards if getattr(card, key)] for key in ("special", "item"))
    spread = ", ".join(map(str, getattr(book.rules, "new_attributes", ())))
    return {
        "classes": classes,
        "spread": spread,
        "saves": bool(getattr(book.rules, "fall", None)),
        "special": special,
        "items": items,
    }
