"""A party's answer to a change in its kit: what the heroes hold has a new name, or is gone."""

from collections.abc import Sequence

from card_data.common.errors import excerpt, first_few, suggest
from card_data.model.party import Stray, Wear
from card_data.model.roster import Roster, name_key
from card_data.reading.rosters.facts import ITEM
from card_data.reading.rosters.party_store import Kept
from card_data.reading.rosters.strays import lost_by, names_of, renamed, without
from resolve.errors import Illegal, Unreadable


def _among(names: dict[str, str], typed: str) -> str | None:
    found = {name_key(word): name for words in (names.values(), names) for word, name in zip(words, names, strict=True)}
    return found.get(name_key(typed))


def _new_names(roster: Roster, strays: Sequence[Stray], typed: str) -> list[tuple[Stray, str]]:
    """One code may be a card that is known, an item, and the pool of its uses."""
    if found := [(each, new) for each in strays if (new := _among(dict(each.choices), typed))]:
        return found
    (kind, old), _, choices = strays[0]
    if _among(names_of(roster.book, kind), typed):
        message = f'The {kind} "{excerpt(typed)}" is saved too, and would be written over.'
        raise Illegal(message, f"Choose another, or type: remove {old}")
    message = f'The game has no {kind} "{excerpt(typed)}".' if typed else f'The new name must follow "{old}".'
    raise Unreadable(message, suggest(typed, choices) if choices else f"Put it back in the kit, or type: remove {old}")


def settled(roster: Roster, kept: Kept, strays: Sequence[Stray], typed: str | None) -> tuple[dict[str, Wear], str]:
    """The heroes' new records, and what to tell. With no `typed` name, the `strays` are gone. Raises `Refused`."""
    assert roster.party
    book, heroes, told = roster.book, dict[str, Wear](), []
    for stray, new in [(each, "") for each in strays] if typed is None else _new_names(roster, strays, typed):
        kind, old = held = stray.held
        for key, (name, before) in kept.heroes.items():
            wear, given = heroes.get(name, before), roster.party.given.get(key, {})
            if held not in lost_by(wear, given, book):
                continue
            if new and kind == "item" and ITEM + old.lower() in given:
                message = f"{roster.party.file.name} still gives {name} the item {old}."
                raise Illegal(message, f"Write {new} there first.")
            heroes[name] = renamed(wear, held, new, given, book) if new else without(wear, [held], book)
        what = f'is now "{new}"' if new else "is gone"
        told.append(f'The {kind} "{old}" {what}, for {first_few(stray.holders, 8)}.')
    return heroes, " ".join(told)
