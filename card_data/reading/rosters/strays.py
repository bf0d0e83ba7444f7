"""What saved heroes hold under a name that their game has since lost.

A kit cannot show whether a stat was renamed, or removed and another added. So each record notes what the kit `ruled`
of it, and a party that holds such a thing after the kit has lost it is not played until someone says what became of it.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from card_data.common.errors import Mistake, Problem, Remedy, closest, first_few
from card_data.model.builtin import OWN_GAME, add_on
from card_data.model.mechanics import AnyBook
from card_data.model.party import Fact, Facts, Held, Stray, Wear
from card_data.reading.rosters.facts import ITEM, KNOWS, key_of, name_in, stats_in, with_stats

_CLASS = "class"


def _scope(book: AnyBook) -> str:
    """Whose names they are. A house kit may be left out for an evening, and a built-in one never changes."""
    if book.system == OWN_GAME:
        return f"{OWN_GAME}:"
    own = [name for name in (book.kit or "").split(", ") if name and not add_on(Path(name).stem)]
    return f"{book.system} {', '.join(own)}:" if own else ""


def _of_fact(key: str, value: Fact, book: AnyBook) -> Held | None:
    name = key.removeprefix(f"{book.system}:")
    if name.startswith(ITEM):
        return Held("item", name.removeprefix(ITEM).upper())
    if name.startswith(KNOWS):
        return Held("card", name.removeprefix(KNOWS))
    if name == _CLASS:
        return Held(_CLASS, str(value))
    return None if name == key else Held("stat", name)


def _own(wear: Wear, given: Facts, book: AnyBook) -> dict[Held, str]:
    """All that a kit might rule on, each with its amount in words."""
    found = {Held("pool", name): f"{gone} spent" for name, gone in wear.spent}
    found |= {Held("condition", name): "" for name, _ in wear.conditions}
    items = [(key, count, None) for key, count in given.items() if key.startswith(ITEM)]
    for key, value, _ in (*items, *wear.changed):
        if held := _of_fact(key, value, book):
            found[held] = str(value) if value is not None and held.kind in ("stat", "item") else ""
    return found


def _held(wear: Wear, given: Facts, book: AnyBook) -> dict[Held, str]:
    """Those, and the stats that their formulas name."""
    found = _own(wear, given, book)
    for key, value, was in wear.changed:
        if held := _of_fact(key, value, book):
            for stat in (Held("stat", name) for name in dict.fromkeys([*stats_in(key, value), *stats_in(key, was)])):
                found[stat] = ", and ".join(filter(None, [found.get(stat), f"in the formula for {held.name}"]))
    return found


def names_of(book: AnyBook, kind: str) -> dict[str, str]:
    """The game's own things of one kind, each with how it is printed."""
    cards = book.fighting_cards
    return {
        "stat": {name: label for name, label in book.stat_names.items() if name not in ("health", "level")},
        "pool": {pool.name: book.pool_label(pool.name) for pool in book.pools},
        "condition": {each.name: each.name for each in book.conditions},
        "item": {card.code: card.name for card in cards if card.item},
        "card": {card.code: card.name for card in cards},
        _CLASS: {name: name for name in book.classes},
    }[kind]


def _in_game(book: AnyBook, held: Held) -> Held | None:
    """It, as the game has it."""
    name: str | None = held.name
    if held.kind == "stat":
        name = name_in(book, f"{book.system}:{name}")
    elif held.kind == "item":
        with suppress(Mistake):
            name = book.item_named(held.name)
    return Held(held.kind, name) if name and name in names_of(book, held.kind) else None


def _mark(book: AnyBook, held: Held) -> str:
    return f"{_scope(book)}{held.kind}.{held.name}"


def ruled(wear: Wear, earlier: Wear, given: Facts, book: AnyBook) -> tuple[str, ...]:
    """The marks for a new record: for what this kit rules on, and those of other kits and of what is still in doubt."""
    scope, held = _scope(book), _held(wear, given, book) if _scope(book) else {}
    marks = {_mark(book, each) for each in held if _in_game(book, each) or _mark(book, each) in earlier.ruled}
    return tuple(sorted(marks | {mark for mark in earlier.ruled if not (scope and mark.startswith(scope))}))


def lost_by(wear: Wear, given: Facts, book: AnyBook) -> dict[Held, str]:
    """What one hero holds that the game had, and has not now."""
    held = _held(wear, given, book) if wear.ruled and _scope(book) else {}
    return {each: words for each, words in held.items() if _mark(book, each) in wear.ruled and not _in_game(book, each)}


def strays(heroes: Iterable[tuple[str, Wear, Facts]], book: AnyBook) -> tuple[Stray, ...]:
    """Of some heroes, each with their record and what their file gives."""
    holders: dict[Held, list[str]] = {}
    taken: dict[Held, set[Held | None]] = {}  # what a renaming would write over
    for name, wear, given in heroes:
        for held, words in lost_by(wear, given, book).items():
            holders.setdefault(held, []).append(f"{name} ({words})" if words else name)
            taken.setdefault(held, set()).update(_in_game(book, each) for each in _own(wear, {}, book))
    found = []
    for held, names in holders.items():
        free = {new: label for new, label in names_of(book, held.kind).items() if (held.kind, new) not in taken[held]}
        found.append(Stray(held, tuple(names), free))
    return tuple(found)


def said(stray: Stray) -> str:
    """What is in doubt."""
    kind, name = stray.held
    return f'The game no longer has the {kind} "{name}", which is saved for {first_few(stray.holders, 4)}.'


def question(file: Path, stray: Stray) -> Problem:
    old, start = stray.held.name, f'resolve party "{file}"'
    new = next(iter(stray.choices)) if len(stray.choices) == 1 else closest(old, stray.choices)
    names = "" if len(stray.choices) == 1 else f" (one of {first_few(list(stray.choices), 12)})"
    renamed = f"If it has a new name{names}, type: {start} rename {old} {new or 'NEW'}. " * bool(stray.choices)
    fix = f"{renamed}If it is gone for good, type: {start} remove {old}. The referee's page asks too, under Party."
    return Problem("party", said(stray), Remedy(fix, "Click Party, and say what became of it."), str(file))


def without(wear: Wear, lost: Collection[Held], book: AnyBook) -> Wear:
    """A record once some things are gone for good. A stat or a card stays in it unused, in case it comes back."""

    def stays(key: str, value: Fact) -> bool:
        held = _of_fact(key, value, book)
        is_lost = held in lost and held is not None and held.kind in ("item", _CLASS)
        return not (is_lost or any(Held("stat", name) in lost for name in stats_in(key, value)))

    return wear._replace(
        changed=tuple(each for each in wear.changed if stays(*each[:2])),
        spent=tuple(each for each in wear.spent if Held("pool", each[0]) not in lost),
        conditions=tuple(each for each in wear.conditions if Held("condition", each[0]) not in lost),
        ruled=tuple(mark for mark in wear.ruled if mark not in {_mark(book, each) for each in lost}),
    )


def renamed(wear: Wear, old: Held, new: str, given: Facts, book: AnyBook) -> Wear:
    """A record with one thing under its new name."""
    changed, stat = [], {old.name: book.saved_names.get(new, new)} if old.kind == "stat" else {}
    for key, value, was in wear.changed:
        is_it = _of_fact(key, value, book) == old
        value, was = with_stats(key, value, stat), with_stats(key, was, stat)
        if is_it and old.kind == _CLASS:
            value = new
        elif is_it:
            key = key_of(book, {"item": ITEM, "card": KNOWS}.get(old.kind, "") + new)
            was = was if key in given else None  # the old name may have been struck from the file
        changed.append((key, value, was))
    spent = {new if Held("pool", name) == old else name: gone for name, gone in wear.spent}
    conditions = {new if Held("condition", name) == old else name: rounds for name, rounds in wear.conditions}
    now = wear._replace(
        changed=tuple(sorted(changed, key=lambda each: each[0])),
        spent=tuple(sorted(spent.items())),
        conditions=tuple(sorted(conditions.items())),
    )
    return now._replace(ruled=ruled(now, wear, given, book))
