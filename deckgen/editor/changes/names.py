"""Follows a name wherever it is used: in the deck's files and its list, and in the rosters beside it."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from card_data.common.errors import InputError, Mistake, excerpt
from card_data.model.kit import Entry
from card_data.model.places import KeyPath, Table, value_at
from card_data.model.types import field_key
from card_data.reading.toml.document import read_toml
from card_data.wording.fields import names_in
from deckgen.editor.changes.draft import Draft
from deckgen.editor.folders import rosters_in

_FORMULAS = ("roll", "needs", "damage", "heal", "reduce", "size", "initiative", "escape", "stat", "starts")
_STAT_LISTS = ("attributes", "weapons", "rolls")
_CODE_LISTS = ("counters", "knows", "bars", "only", "throws")
_CONDITION_LISTS = ("inflicts", "clears", "gains", "conditions")
_NO_STATS = ("name", "about", "icon", "side", "foe", "knows", "conditions", "items", "class")


def _files(draft: Draft) -> Iterator[tuple[Path, Table]]:
    yield from (
        (layer.path, layer.data)
        for layer in draft.kit.layers
        if layer.path.suffix.lower() == ".toml" and layer.path in draft.version.files
    )
    for path in rosters_in(draft.folder, 0) if draft.kit.system and draft.version.deck_file else ():
        with suppress(InputError):
            kits = (data := read_toml(path).data).get("kit")
            if draft.kit.path.name in (kits if isinstance(kits, list) else [kits]):
                yield path, data


def _nodes(node: Any, keys: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    yield keys, node
    if isinstance(node, dict | list):
        for key, inner in node.items() if isinstance(node, dict) else enumerate(node):
            yield from _nodes(inner, (*keys, key))


def _key(keys: KeyPath) -> str:
    """The last that is no place in a list."""
    return next((key for key in reversed(keys) if isinstance(key, str)), "")


def rewrite(draft: Draft, change: Callable[[KeyPath, str], str]) -> None:
    """Give every text of the user's to `change`, with where it is."""
    for path, data in _files(draft):
        for keys, value in _nodes(data):
            if isinstance(value, str) and (new := change(keys, value)) != value:
                draft.put(keys, new, path)
    for row in filter(None, map(draft.version.row_of, draft.kit.entries)):
        for column in row.reading.columns:
            if (new := change(("card", 0, column.role), cell := row.cell(column.position))) != cell:
                draft.csv(row.reading).put(row.line, column.position, new)


def _keys_named(draft: Draft, is_it: Callable[[KeyPath], bool]) -> Iterator[tuple[Path, list[KeyPath]]]:
    for path, data in _files(draft):
        yield path, [keys for keys, _ in _nodes(data) if keys and isinstance(keys[-1], str) and is_it(keys)]


def rename_keys(draft: Draft, is_it: Callable[[KeyPath], bool], new: str | None) -> None:
    """With None, they are removed."""
    for path, found in _keys_named(draft, is_it):
        if new and found:
            draft.toml(path).rename(found, new)
        for keys in () if new else found:
            draft.put(keys, None, path)


def unlist(draft: Draft, is_list: Callable[[KeyPath], bool], name: str) -> None:
    """Take a name out of some lists."""
    for path, data in _files(draft):
        for keys, value in _nodes(data):
            if isinstance(value, list | str) and keys and isinstance(keys[-1], str) and is_list(keys):
                listed = value if isinstance(value, list) else [each.strip() for each in value.split(",")]
                if (rest := [each for each in listed if field_key(str(each)) != field_key(name)]) != listed:
                    draft.put(keys, rest, path)


def _with_word(text: str, old: str, new: str) -> str:
    return re.sub(
        rf"(?i)(?<![^\W\d]){re.escape(old)}(?![^\W\d])" if old.isupper() else rf"(?i)\b{re.escape(old)}\b",
        lambda _: new,
        text,
    )


def _with_item(text: str, old: str, new: str) -> str:
    """Of one name, or several with commas between."""
    return ",".join(
        part.replace(part.strip(), new) if field_key(part) == field_key(old) else part for part in text.split(",")
    )


def _with_field(keys: KeyPath, text: str, old: str, new: str) -> str:
    spelt = r"[\s_-]+".join(map(re.escape, field_key(old).split("_")))

    def tested(condition: str) -> str:
        pattern = rf"(?i)((?:^ *|\b(?:not|and|or) +)(?:\w+\.)*){spelt}(?= *(?:[=<>!≤≥]|$)| +(?:and|or) )"
        return re.sub(pattern, lambda found: found[1] + new, condition)

    if _key(keys) == "when":
        return tested(text)
    if "{" not in text:
        return text
    text = re.sub(r"(?<=\{if )[^{}]+(?=\})", lambda found: tested(found[0]), text)
    return re.sub(rf"(?i)(\{{(?:boxes: *)?(?:\w+\.)*){spelt}(?=\}})", lambda found: found[1] + new, text)


def _is_shown(keys: KeyPath) -> bool:
    """Whether it is among the `cards` of a sheet's block, or those of the cover."""
    return keys[:2] == ("deck", "cover") or (keys[:1] == ("sheet",) and "block" in keys and _key(keys) == "card")


def _same(one: str, other: str) -> bool:
    return one.strip().casefold() == other.strip().casefold()


def _goes_by(entry: Entry, name: str) -> bool:
    return any(_same(name, each) for each in (entry.card.name, entry.card.code, entry.card.group))


def follow_cards(draft: Draft, renamed: Collection[tuple[Entry, str]]) -> None:
    """Each card with its new name. A sheet shows all who have a name, so none may come to share one that it shows."""
    shown = {
        value.strip().casefold()
        for _, data in _files(draft)
        for keys, value in _nodes({key: data.get(key) for key in ("sheet", "deck")})
        if isinstance(value, str) and _is_shown(keys)
    }
    moved, leaving = {}, {id(entry) for entry, _ in renamed}
    for entry, new in renamed:
        if (old := entry.card.name.strip().casefold()) in shown and new.strip() and not _same(old, new):
            others = [each for each in draft.kit.entries if id(each) not in leaving]
            if any(_goes_by(each, new) for each in others):
                message = f'The rulebook shows this card by its name, and another goes by "{excerpt(new)}".'
                raise Mistake(message, "Choose a name of its own.")
            if not any(_same(each.card.name, old) for each in others):
                moved[old] = new.strip()
    if moved:
        rewrite(draft, lambda keys, text: moved.get(text.strip().casefold(), text) if _is_shown(keys) else text)


def follow_code(draft: Draft, old: str, new: str) -> None:
    def change(keys: KeyPath, text: str) -> str:
        if _is_shown(keys):
            return new if _same(text, old) else text
        if _key(keys) in _CODE_LISTS:
            return _with_word(text, old.upper(), new)
        return re.sub(rf"(?i)(\{{(?:if (?:not )?)?){re.escape(old)}(?=\.)", lambda found: found[1] + new, text)

    if old and new.strip():
        rewrite(draft, change)
        rename_keys(draft, lambda keys: keys[-2:-1] == ("items",) and _same(str(keys[-1]), old), new)


def forget_cards(draft: Draft, gone: Collection[Entry]) -> None:
    """Take them off the sheets. A block that showed nothing else keeps its words, if it has any."""
    leaving = set(map(id, gone))
    staying = [entry for entry in draft.kit.entries if id(entry) not in leaving]

    def is_lost(name: object) -> bool:
        return any(_goes_by(each, str(name)) for each in gone) and not any(
            _goes_by(each, str(name)) for each in staying
        )

    for path, data in _files(draft):
        for keys, value in reversed(list(_nodes({"sheet": data.get("sheet")}))):
            names = [value] if isinstance(value, str) else value
            if keys[-1:] == ("card",) and _is_shown(keys) and isinstance(names, list) and any(map(is_lost, names)):
                block = value_at(data, keys[:-1])
                if rest := [name for name in names if not is_lost(name)]:
                    draft.put(keys, rest, path)
                elif block.keys() & {"heading", "text", "note"}:
                    for key in block.keys() & {"kind", "card", "side", "caption", "height"}:
                        draft.put((*keys[:-1], key), None, path)
                else:
                    draft.put(keys[:-1], None, path)
    if (rest := [name for name in draft.kit.deck.cover if not is_lost(name)]) != list(draft.kit.deck.cover):
        draft.put(("deck", "cover"), rest or None)
    for code in (entry.card.code for entry in gone if entry.card.code and entry.mechanics):
        unlist(draft, lambda keys: _key(keys) in ("knows", "counters"), code)


def follow_group(draft: Draft, old: str, new: str) -> None:
    rewrite(draft, lambda keys, text: new if (_is_shown(keys) or _key(keys) == "group") and _same(text, old) else text)
    rename_keys(draft, lambda keys: keys == ("group", old.lower()), new.lower())


def is_field(name: str) -> Callable[[KeyPath], bool]:
    return lambda keys: keys[-2:-1] in (("fields",), ("defaults",)) and field_key(str(keys[-1])) == field_key(name)


def check_unwritten(draft: Draft, name: str) -> None:
    """A field that is gone would print in a card's or a sheet's words as `{name}`."""

    def check(keys: KeyPath, text: str) -> str:
        if keys[0] in ("card", "sheet", "group", "deck") and field_key(name) in names_in(text):
            raise Mistake(f'"{excerpt(text)}" prints this field.', f"Take {{{name}}} out of it first.")
        return text

    rewrite(draft, check)


def follow_field(draft: Draft, old: str, new: str) -> None:
    def change(keys: KeyPath, text: str) -> str:
        is_named = _key(keys) == "stats" or (_key(keys) == "label" and "stats" in keys)
        return _with_item(text, old, new) if is_named and keys[0] != "rows" else _with_field(keys, text, old, new)

    rewrite(draft, change)
    rename_keys(draft, is_field(old), new)


def _is_of_a_fighter(keys: KeyPath) -> bool:
    return keys[:2] == ("rules", "fighter") or (keys[0] in ("foe", "fighter") and _key(keys) not in _NO_STATS)


def is_stat(name: str) -> Callable[[KeyPath], bool]:
    return lambda keys: (
        keys[-1] == name
        and len(keys) == 3
        and (_is_of_a_fighter(keys) or keys[:2] in (("rules", "labels"), ("rules", "formerly")))
    )


def is_stat_list(keys: KeyPath) -> bool:
    return keys[:1] == ("rules",) and _key(keys) in _STAT_LISTS


def follow_stat(draft: Draft, old: str, new: str) -> None:
    def change(keys: KeyPath, text: str) -> str:
        is_of_the_rules = keys[0] in ("rules", "pool", "condition") or (
            keys[0] in ("card", "group") and _key(keys) != "size"
        )
        if (
            _is_of_a_fighter(keys)
            or is_stat_list(keys)
            or (is_of_the_rules and _key(keys) in _FORMULAS and "labels" not in keys)
        ):
            return _with_word(text, old, new)
        return _with_field(keys, text, f"fighter.{old}", f"fighter.{new}")

    rewrite(draft, change)
    rename_keys(draft, is_stat(old), new)


def follow_pool(draft: Draft, old: str, new: str) -> None:
    rewrite(draft, lambda keys, text: _with_word(text, old, new) if _key(keys) in ("spends", "spent") else text)
    rename_keys(
        draft,
        lambda keys: keys[-1] == old and (keys[:-1] == ("pool",) or keys[-2:-1] in (("spends",), ("spent",))),
        new,
    )


def is_condition_list(keys: KeyPath) -> bool:
    return _key(keys) in _CONDITION_LISTS


def follow_condition(draft: Draft, old: str, new: str) -> None:
    rewrite(draft, lambda keys, text: _with_item(text, old, new) if is_condition_list(keys) else text)
    rename_keys(draft, lambda keys: keys[-1] == old and keys[-2:-1] in (("condition",), ("conditions",)), new)


def follow_foe(draft: Draft, old: str, new: str) -> None:
    def is_it(keys: KeyPath) -> bool:
        return (keys[0], keys[-1]) in (("foe", "name"), ("fighter", "foe"))

    rewrite(draft, lambda keys, text: new if is_it(keys) and _same(text, old) else text)
