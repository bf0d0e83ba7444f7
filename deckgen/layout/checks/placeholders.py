"""A `{field}` that nothing fills: in words that print as typed, such as a name, or in a stat, which is left out."""

import re
from collections.abc import Iterator

from card_data.common.errors import Problem, Remedy, excerpt
from card_data.model.builtin import HOME
from card_data.model.kit import Entry, Kit
from card_data.model.places import KeyPath
from card_data.model.types import field_key
from card_data.wording.fields import is_unknown, names_in, no_such_field

_BRACED = re.compile(r"(?<![\\{])\{([^{}\n]{1,80})\}(?!\})")
_MARKER = re.compile(r"(icon|color|boxes):|if ")
_WORD = re.compile(r"[a-z]{3}[a-z0-9_. ]*")
# By table: the keys of each of its parts. The keys of `classes` and `difficulties` are printed themselves.
_OF_PARTS = {"keyword": ("name",), "pool": ("label",), "condition": ("text", "reads")}
_FIX = "Type the words themselves: only text, flavor, type and fields are filled in."


def looks_like_a_field(kit: Kit, name: str) -> bool:
    """{T} and {2} are some games' symbols, and a list from elsewhere may have any word in braces."""
    return not kit.lists and bool(_WORD.fullmatch(name))


def _as_typed(kit: Kit) -> Iterator[tuple[KeyPath, Entry | None, object]]:
    for key in ("name", "author", "version", "license", "credits"):
        yield ("deck", key), None, getattr(kit.deck, key)
    yield ("deck", "back", "name"), None, kit.deck.back and kit.deck.back.name
    for entry in (entry for entry in kit.entries if entry.card.count):
        card = entry.card
        yield from (((key,), entry, getattr(card, key)) for key in ("name", "code", "cost"))
        yield ("back", "name"), entry, card.back and card.back.name
        if entry.mechanics:
            yield from (((key,), entry, getattr(entry.mechanics, key, "")) for key in ("style", "note"))
    for table, keys in _OF_PARTS.items():
        for name, part in kit.tables.get(table, {}).items():
            yield from (((table, name, key), None, part.get(key)) for key in keys if isinstance(part, dict))
    if book := kit.book:
        yield from ((("rules", "labels", name), None, label) for name, label in book.stat_names.items())
        yield from ((("rules", "classes"), None, name) for name in book.classes)
        yield from ((("rules", "difficulties"), None, name) for name in book.difficulties)
        yield from ((("foe",), None, words) for foe in book.foes for words in (foe.name, foe.about))


def _is_unfilled(kit: Kit, name: str, in_a_cost: Entry | None) -> bool:
    """A cost takes icons, and the fields of its card and its deck."""
    key = field_key(name)
    if in_a_cost:
        is_filled = name.startswith("icon:") or key in map(field_key, (*in_a_cost.card.fields, *kit.deck.fields))
        return not is_filled and (looks_like_a_field(kit, name) or ("." in name and not is_unknown(kit, key)))
    return bool(_MARKER.match(name)) or looks_like_a_field(kit, name) or not is_unknown(kit, key)


def unfilled(kit: Kit) -> list[Problem]:
    """One warning for each such placeholder, where it is first met."""
    found: dict[tuple[str, object], Problem] = {}
    for keys, entry, words in _as_typed(kit):
        for name in _BRACED.findall(words) if isinstance(words, str) and "{" in words else ():
            if (name, keys) not in found and _is_unfilled(kit, name, entry if keys == ("cost",) else None):
                message = f'In "{excerpt(words)}", {{{excerpt(name)}}} is not filled in, and prints as typed.'
                fix = Remedy(_FIX, "Type the words themselves, or put it in the Text.")
                found[name, keys] = kit.problem(keys, "unknown-field", message, fix, entry, warning=True)
    return [*found.values(), *_in_stats(kit)]


def _in_stats(kit: Kit) -> Iterator[Problem]:
    """A list's stats are its columns, and a built-in group's may be for rules that no card has."""
    firsts = {entry.card.stats: entry for entry in reversed(kit.entries) if entry.card.stats and not kit.lists}
    for stats, entry in reversed(firsts.items()):
        if kit.place(("stats",), entry).source.path.parent != HOME:
            for name in dict.fromkeys(name for stat in stats for name in names_in(f"{stat.label} {stat.value}")):
                if not name.isdigit() and is_unknown(kit, name):
                    yield kit.problem(("stats",), "unknown-field", *no_such_field(kit, name), entry, warning=True)
