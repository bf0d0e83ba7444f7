"""Reads one fighter's table, of a roster or of a kit's foe, and fills in every stat that it leaves out."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from card_data.common import limits
from card_data.common.errors import Mistake, Problem, excerpt, printable, suggest
from card_data.model.mechanics import KI, AnyBook
from card_data.model.places import KeyPath, Place, Table
from card_data.model.roster import Fighter, name_key
from card_data.model.systems.cards import Fault
from card_data.model.systems.fighters import Foe
from card_data.reading.toml.layers import builtin
from card_data.reading.toml.validation import Blame, validate

_AS_GOOD_AS_NONE = (("items", ()), ("class", ""), ("class", "none"), ("dead", False))


def read_fighter(
    table: Mapping[str, Any], book: AnyBook, ki_stats: Table, blame: Blame, problems: list[Problem]
) -> tuple[Fighter, int] | None:
    """One `[[fighter]]` table as a fighter and a count, or None after adding its faults to `problems`."""

    def here(keys: KeyPath, kind: str, message: str, fix: str) -> Problem:
        if kind == "unknown-key" and any(pool.name == keys[-1] for pool in book.pools):
            fix = f"The kit gives that pool its size. For one that is not full: spent = {{ {keys[-1]} = 1 }}."
        elif kind == "unknown-key" and (stat := book.stat_labelled(str(keys[-1]))):
            fix = f'That is only how a stat is printed: write "{stat}".'
        return blame(keys, kind, message, fix)

    entry = validate(book.fighter_table, table, here, problems)
    if entry is None:
        return None
    given = {field.alias or key: getattr(entry, key) for key, field in type(entry).model_fields.items()}
    given = {key: value for key, value in given.items() if value is not None}
    name, side = " ".join(given.pop("name").split()), " ".join(given.pop("side").split())
    count, auto = given.pop("count"), given.pop("auto")
    faults = list(_unknown_names(book, given))
    if "knows" in given:
        codes = {name_key(word): card.code for card in book.cards for word in (card.name, card.code)}
        given["knows"] = tuple(dict.fromkeys(codes[key] for key in map(name_key, given["knows"]) if key in codes))
    if "class" in given:
        named = {name_key(name): name for name in book.classes}
        given["class"] = named.get(name_key(given["class"]), " ".join(given["class"].split()))
    given = {key: value for key, value in _with_items(book, given).items() if (key, value) not in _AS_GOOD_AS_NONE}
    usual = dict(book.rules.fighter)
    stats = usual | {key: value for key, value in ki_stats.items() if key not in usual} | given
    in_formulas = list(book.stat_faults(stats, given))
    try:
        fighter = Fighter(name, side, auto, stats if in_formulas else book.completed(stats, given))
        faults += in_formulas or _faults(fighter)
    except Mistake as error:
        faults.append(("health", error.message, error.fix))
    problems += [blame((key,), "value", message, fix) for key, message, fix in faults]
    for key, message, fix in (*book.doubts(given), *_codes_of_no_item(book, table.get("items"))):
        problems.append(replace(blame((key,), "value", message, fix), severity="warning"))
    return None if faults else (fighter, count)


def _codes_of_no_item(book: AnyBook, items: object) -> Iterator[Fault]:
    """Any word can be an item, but one in capitals was likely a card's code until the kit changed."""
    codes = [card.code for card in book.fighting_cards if card.item] if items else []
    for name in items if codes and isinstance(items, dict | list) else ():
        if name.isascii() and name.isalpha() and name.isupper() and book.item_named(name) not in codes:
            message = f'"{excerpt(name)}" is no item\'s code, so it is only a word, and cannot be played.'
            yield "items", message, f"{suggest(name, codes)} For a plain item, use small letters."


def _with_items(book: AnyBook, given: Table) -> Table:
    """Item cards go by their codes. To know one is to have one."""
    held = Counter[str]()
    for name, count in given.get("items", ()):
        held[book.item_named(name)] += count
    known = [
        card.code
        for card in book.fighting_cards
        if card.item and not card.special and card.code in given.get("knows", ())
    ]
    if known:
        given = given | {"knows": tuple(code for code in given["knows"] if code not in known)}
    return given | {"items": tuple(sorted(each for each in (dict.fromkeys(known, 1) | held).items() if each[1]))}


def _unknown_names(book: AnyBook, given: Table) -> Iterator[Fault]:
    words = {name_key(word) for card in book.cards for word in (card.name, card.code)} if "knows" in given else set()
    for word in given.get("knows", ()):
        if name_key(word) not in (*words, "none"):
            special = [card.code for card in book.fighting_cards if card.special]
            fix = suggest(word, special) if special else 'Name the kit that has it, at the top: kit = "…".'
            yield "knows", f'"knows" names "{excerpt(word)}", which is no card.', fix
    if book.classes and name_key(given.get("class", "")) not in ("", "none", *map(name_key, book.classes)):
        yield "class", f'{book.title} has no class "{excerpt(given["class"])}".', suggest(given["class"], book.classes)
    pools = [pool.name for pool in book.pools]
    for name in (name for name, _ in given.get("spent", ()) if name not in pools):
        yield "spent", f'"spent" names "{excerpt(name)}", which is no pool.', suggest(name, pools) if pools else ""


def _faults(fighter: Fighter) -> Iterator[Fault]:
    stats = fighter.stats
    if not name_key(fighter.name):
        yield "name", "The name is empty, or cannot be typed.", "Use at least one letter or digit."
    for key, text in (("name", fighter.name), ("side", fighter.side), ("class", stats.get("class", ""))):
        if printable(text) != text:
            yield key, f'"{key}" holds a control character.', "Type it again in plain letters."
    if stats.get("max_health") == 0:
        yield "health", '"health" is 0.', "Use 1 or more, or add max_health for a fighter who starts down."
    elif stats.get("health", 0) > stats.get("max_health", 0):
        yield "health", f'"health" is above max_health ({stats["max_health"]}).', "Lower it, or raise max_health."
    if stats.get("ki", 0) > fighter.ki_pool:
        fix = 'The pool is fortitude + ki_bonus, and "ki" is what is left of it: raise fortitude.'
        yield "ki", f'"ki" is {stats["ki"]}, above the pool of {fighter.ki_pool}.', fix


def read_foes(tables: Sequence[tuple[Table, Place]], book: AnyBook, problems: list[Problem]) -> tuple[Foe, ...]:
    """Each sound `[[foe]]`. One in a later file replaces its namesake."""
    foes: dict[str, tuple[Foe, Place]] = {}
    for table, place in tables:

        def here(
            keys: KeyPath, kind: str, message: str, fix: str, at: Place = place, name: object = table.get("name")
        ) -> Problem:
            return Place(at.source, (*at.keys, *keys)).problem(kind, message, fix, excerpt(name) if name else None)

        words = {key: value for key, value in table.items() if key in ("name", "about", "icon")}
        stats = {key: value for key, value in table.items() if key not in words}
        foe = validate(Foe, words | {"stats": stats}, here, problems)
        if foe and read_fighter(
            {"name": foe.name, **stats}, book, builtin(KI).data["rules"]["fighter"], here, problems
        ):
            twin = foes.get(name_key(foe.name))
            if twin and twin[1].source is place.source:
                problems.append(
                    here(("name",), "duplicate", f'There is a foe "{twin[0].name}" already.', "Rename one.")
                )
            elif "count" in stats or len(foe.name) > limits.NAME_CHARS - 3:
                message = "A foe has no count." if "count" in stats else "The name leaves no room for a number."
                problems.append(here(("count",), "value", message, "A roster, or add, says how many there are."))
            foes[name_key(foe.name)] = foe, place
    return tuple(foe for foe, _ in foes.values())
