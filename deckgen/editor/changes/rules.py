"""A kit's rules: its settings and its test, and its stats, pools, conditions and foes."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import BaseModel

from card_data.common.errors import Mistake, excerpt, first_few
from card_data.model.builtin import OWN_GAME
from card_data.model.mechanics import SYSTEMS
from card_data.model.places import KeyPath, Table
from card_data.model.spelling import plain_key
from card_data.model.systems.conditions import Condition, Test, condition_name
from card_data.model.systems.pools import Pool
from deckgen.editor.changes import names
from deckgen.editor.changes.draft import Draft
from deckgen.editor.changes.fields import (
    Field,
    Section,
    as_words,
    deck_field,
    is_table,
    looked_up,
    own_and_inherited,
    roll_fields,
)
from deckgen.editor.version import Gone, Version
from deckgen.editor.wording import label_of, schema_of

_LEFT_TO_THE_FILE = ("house", "cites", "labels", "formerly", "burdens", "classes", "fighter", "fall")
_TEST = (
    "dice",
    "sides",
    "counts",
    "succeeds",
    "needs",
    "critical",
    "fumble",
    "critical_damage",
    "reduce",
    "initiative",
)
_PLACES: dict[str, KeyPath] = {"stat": ("rules", "fighter"), "pool": ("pool",), "condition": ("condition",)}
_NEW: dict[str, Any] = {"stat": 0, "pool": {"size": 3, "refill": "long"}, "condition": {"lasts": 2}}
_FOLLOW: dict[str, Callable[[Draft, str, str], None]] = {
    "stat": names.follow_stat,
    "pool": names.follow_pool,
    "condition": names.follow_condition,
    "foe": names.follow_foe,
}


def _foes(version: Version) -> list[Table]:
    """Those of the deck's own file."""
    own = own_and_inherited(version, ("foe",))[0]
    return [own] if isinstance(own, dict) else own or []


def parts_of(version: Version) -> dict[str, list[str]]:
    """The names of each kind of part that the kit can have."""
    kit = version.kit
    if not kit.system or not SYSTEMS[kit.system].fights:
        return {}
    found = {what: list(looked_up(kit.tables, _PLACES[what]) or ()) for what in ("pool", "condition")}
    return found | {"foe": [str(foe.get("name", "")) for foe in _foes(version)]}


def _loose_field(version: Version, keys: KeyPath, label: str, usual: Any = None) -> Field:
    """An entry of a table whose keys are the game's own, such as its stats. The whole kit is its check."""
    own, inherited = own_and_inherited(version, keys)
    inherited = usual if inherited is None else inherited

    def write(draft: Draft, words: str | None) -> None:
        words = (words or "").strip()
        value: Any = int(words) if re.fullmatch("-?[0-9]{1,9}", words) else words
        if keys[-1] == "knows":
            value = [code.strip() for code in words.split(",") if code.strip()]
        if not words and inherited is None:
            raise Mistake(f"{label} needs a value.", "Type a number.")
        draft.put(keys, value if words and value != inherited else None)

    value, is_own = as_words(inherited if own is None else own), own is not None and inherited not in (None, "")
    return Field(".".join(map(str, keys)), label, "text", value, write, is_own=is_own)


def _entry_field(version: Version, table: str, name: str, label: str) -> Field:
    """One of Metatoy's `numbers` may also stand by itself."""
    keys = ("rules", table, name)
    if table != "numbers" or own_and_inherited(version, ("rules", name)) == (None, None):
        return _loose_field(version, keys, label)
    field = _loose_field(version, ("rules", name), label, own_and_inherited(version, keys)[1])
    field.key = ".".join(keys)
    return field


def rules_form(version: Version) -> list[Section]:
    """From what is written, so that it is there to mend rules that cannot be read."""
    if not (system := version.kit.system):
        return []
    model, book, tables = SYSTEMS[system].settings, version.kit.book, version.kit.tables.get("rules", {})
    keys = {key: spec for key, spec in schema_of(model).items() if key not in _LEFT_TO_THE_FILE}
    plain = {
        key: deck_field(version, model, ("rules", key))
        for key, spec in keys.items()
        if not is_table(spec) and not isinstance(tables.get(key), dict)
    }
    if "new_attributes" in plain:
        plain["new_attributes"].help = "The values that a new hero's attributes get, best first, such as `2, 1, 1, 0`."
    note = "A value that differs from the published game is marked † on the cards." if book and book.marks else ""
    sections = []
    if "fall" in schema_of(model):
        test = [plain.pop(key) for key in _TEST if key in plain]
        fall = roll_fields(Test, "Save", lambda key: deck_field(version, Test, ("rules", "fall", key)))
        health = book.health_word if book else "health"
        sections = [Section("The test", test, note=note), Section(f"A hero at 0 {health}", fall, is_open=False)]
    sections.append(
        Section("More rules" if sections else "Rules", list(plain.values()), not sections, "" if sections else note)
    )
    for key in (key for key in keys if key not in plain and isinstance(tables.get(key), dict)):
        value = getattr(book.rules, key) if book else None
        if isinstance(value, BaseModel):
            fields = [deck_field(version, type(value), ("rules", key, name)) for name in schema_of(type(value))]
        else:
            fields = [_entry_field(version, key, name, label_of(name)) for name in tables[key]]
        sections.append(Section(label_of(key), fields, is_open=False))
    return sections


def _stats(version: Version) -> dict[str, tuple[str, Any]]:
    """Each with its label and its usual value."""
    labels = version.kit.book.stat_names if version.kit.book else {}
    stats = looked_up(version.kit.tables, _PLACES["stat"]) or {}
    return {name: (labels.get(name) or label_of(name), value) for name, value in stats.items()}


def part_form(version: Version, what: str, name: str) -> list[Section]:
    if what == "stat":
        fields = []
        for stat, (label, _) in _stats(version).items():
            fields.append(field := _loose_field(version, (*_PLACES[what], stat), label))
            field.part = ("stat", stat) if _can_rename(version, stat) else None
            field.help = f"In a formula it is {stat}, and a target's is target.{stat}." * (label.lower() != stat)
        note = "What a fighter has unless their sheet says otherwise: a number, dice, or a sum of the others."
        return [Section("Stats", fields, note=note)]
    if name not in (known := parts_of(version).get(what, [])):
        raise Gone(f"This {what} is no longer in the game.")
    if what == "foe":
        start = ("foe", known.index(name))
        fields = [_loose_field(version, (*start, key), label_of(key), "") for key in ("about", "icon", "knows")]
        fields[1].kind, fields[2].help = "icon", "The codes of its special cards."
        stats = [_loose_field(version, (*start, stat), *said) for stat, said in _stats(version).items()]
        return [Section("The foe", fields), Section("Stats", stats)]
    model = Pool if what == "pool" else Condition
    made = partial(deck_field, version)
    fields = [made(model, (what, name, key)) for key in schema_of(model) if key not in ("name", "save")]
    if what == "condition" and "save" in SYSTEMS[version.kit.system or ""].card_keys:
        fields += roll_fields(Test, "Save", lambda key: made(Test, (what, name, "save", key)))
    return [Section(f"The {what}", fields)]


def _is_own(version: Version, what: str, name: str) -> bool:
    return what == "foe" or own_and_inherited(version, (*_PLACES[what], name))[1] is None


def _can_rename(version: Version, stat: str) -> bool:
    return version.kit.system == OWN_GAME if stat == "health" else _is_own(version, "stat", stat)


def _free_key(version: Version, what: str, typed: str) -> str:
    if what not in parts_of(version) and not (
        what == "stat" and version.kit.book and version.kit.book.game == OWN_GAME
    ):
        raise Mistake(f"This game cannot have a {what} of your own.")
    key = typed if what == "foe" else condition_name(typed) if what == "condition" else plain_key(typed)
    if key.casefold() in map(str.casefold, _stats(version) if what == "stat" else parts_of(version)[what]):
        raise Mistake(f'There is a {what} "{excerpt(typed)}" already.', "Choose another name.")
    return key


def add_part(draft: Draft, what: str, name: str) -> None:
    key = _free_key(draft.version, what, name)
    if what == "foe":
        draft.toml().add_items(("foe",), len(_foes(draft.version)), [{"name": key}])
    else:
        draft.put((*_PLACES[what], key), _NEW[what])


def _check_own(draft: Draft, what: str, name: str) -> None:
    if name not in (_stats(draft.version) if what == "stat" else parts_of(draft.version).get(what, ())):
        raise Gone(f"This {what} is no longer in the game.")
    if not _is_own(draft.version, what, name):
        raise Mistake(f"This {what} comes with the kit, so it keeps its name and its place.")


def rename_part(draft: Draft, what: str, old: str, new: str) -> None:
    if (what, old) == ("stat", "health") and _can_rename(draft.version, old):  # formulas go on saying `health`
        if not (is_usual := plain_key(new) == old):
            _free_key(draft.version, what, new)
        draft.put(("rules", "labels", old), None if is_usual else new)
        return
    _check_own(draft, what, old)
    key, book = _free_key(draft.version, what, new), draft.kit.book
    _FOLLOW[what](draft, old, key)
    if what == "stat":
        saved_as = book.saved_names.get(old, old) if book else old
        draft.put(("rules", "labels", key), None)
        draft.put(("rules", "formerly", key), None if saved_as == key else saved_as)


def remove_part(draft: Draft, what: str, name: str) -> None:
    """One that a formula or a card still needs is refused."""
    _check_own(draft, what, name)
    if (what, name) == ("stat", "health"):
        raise Mistake("Every game needs this stat, since damage comes off it.", "Rename it instead.")
    before = {each.message for each in draft.kit.faults}
    if what == "foe":
        draft.put(("foe", parts_of(draft.version)[what].index(name)), None)
    elif what == "stat":
        names.unlist(draft, names.is_stat_list, name)
        names.rename_keys(draft, names.is_stat(name), None)
    else:
        names.unlist(draft, names.is_condition_list if what == "condition" else lambda _: False, name)
        draft.put((what, name), None)
    broken = [each for each in draft.read().kit.faults if each.severity == "error" and each.message not in before]
    if cards := list(dict.fromkeys(excerpt(each.card) for each in broken if each.card)):
        raise Mistake(f'The {what} "{excerpt(name)}" is still used by {first_few(cards, 8)}.', "Change that first.")
    if broken:
        raise Mistake(
            f'The {what} "{excerpt(name)}" is still used. Without it, {broken[0].message}', "Change that first."
        )
