"""Groups: the kinds of card and piece in a game, each with its own look, size, shape and back."""

from card_data.common.errors import Mistake, counted, excerpt
from card_data.model.builtin import LOOKS
from card_data.model.cards import Card, Look
from card_data.model.kit import Entry, Kit
from card_data.model.places import Table
from card_data.model.units import CARD_SIZES
from card_data.reading.design import Design
from card_data.reading.lists.colors import PALETTE
from deckgen.editor.changes import names
from deckgen.editor.changes.cards import add_cards, add_tables, remove_cards
from deckgen.editor.changes.draft import Draft
from deckgen.editor.changes.fields import Field, Section, as_choice, deck_field, own_and_inherited
from deckgen.editor.version import Gone, Version
from deckgen.pipeline.looks import PLAINER

_PIECES = ("token", "standee", "mat")
_BOTH_SIDES = {"template": "same"}
# The group holds every key, and its first piece none, or the group's form would not reach that piece.
_KINDS: dict[str, Table] = {
    "round": {"shape": "circle", "size": "25mm", "back": _BOTH_SIDES, "icon": "coin", "count": 10},
    "square": {"size": "25mm", "back": _BOTH_SIDES, "icon": "star", "count": 10},
    "hexagon": {"shape": "hexagon", "size": "40mm", "back": _BOTH_SIDES, "icon": "leaf", "count": 6},
    "standee": {"shape": "standee", "size": "25x40mm", "icon": "sword"},
    "mat": {"size": "270x190mm"},
}


def groups_of(kit: Kit) -> dict[str, list[Entry]]:
    """Each as it is first spelt, with its cards. One of the user's own may have none."""
    found: dict[str, tuple[str, list[Entry]]] = {}
    for entry in kit.entries:
        found.setdefault(entry.card.group.lower(), (entry.card.group, []))[1].append(entry)
    for name in () if kit.system else kit.tables.get("group", {}):
        found.setdefault(name, (name, []))
    return {name: entries for name, entries in found.values() if name}


def _own_templates(design: Design) -> list[str]:
    return [name for name in design.kit.tables.get("template", {}) if not name.startswith(("box-", "sheet-band"))]


def front_templates(design: Design) -> list[str]:
    own = [name for name in _own_templates(design) if "back" not in name]
    return list(dict.fromkeys([*own, *PLAINER, *LOOKS, "picture", *_PIECES]))


def back_fields(version: Version, design: Design, start: tuple[str, ...]) -> list[Field]:
    fields = {
        key: deck_field(version, Look, (*start, "back", key)) for key in ("name", "template", "color", "icon", "art")
    }
    stock = [name for name in sorted(design.stock) if "back" in name.split("-") and not name.startswith("box-")]
    as_choice(
        fields["template"], dict.fromkeys([*_own_templates(design), *(each for each in stock if "wide" not in each)])
    )
    fields["template"].choices.insert(0, ("same", "The front again"))
    for each in fields.values():
        each.label = f"Back: {'look' if each is fields['template'] else each.label.lower()}"
    return list(fields.values())


def _members(kit: Kit, name: str) -> list[Entry]:
    for own, entries in groups_of(kit).items():
        if own.lower() == name.lower():
            return entries
    raise Gone("This group is no longer in the deck.")


def group_form(version: Version, design: Design, name: str) -> list[Section]:
    entries, start = _members(version.kit, name), ("group", name.lower())
    keys = ("template", "color", "icon", "size", "shape", "landscape", "count", "per_player", "pile")
    fields = {key: deck_field(version, Card, (*start, key)) for key in keys}
    as_choice(fields["template"], front_templates(design)).label = "Look"
    fields["size"].hints = [*CARD_SIZES, "20mm", "25mm", "40mm", "a4", "a3"]
    fields["size"].help = "A card's name, such as `tarot`; `63x88mm`; or `25mm` for a token."
    fields["count"].label = "Copies of each"
    note = f"For {counted(len(entries), 'card')}. What a card says for itself comes first."
    return [
        Section("Front", [fields[key] for key in keys[:3]], note=note),
        Section("Size and shape", [fields[key] for key in keys[3:]]),
        Section("Back", back_fields(version, design, start)),
    ]


def _check_free(draft: Draft, name: str, old: str = "") -> None:
    if name.lower() != old.lower() and name.lower() in map(str.lower, groups_of(draft.kit)):
        raise Mistake(f'There is a group "{excerpt(name)}" already.', "Choose another name.")


def add_group(draft: Draft, name: str, kind: str) -> None:
    """With a colour that tells it from the others, and one card or piece to start from."""
    _check_free(draft, name)
    color = PALETTE[len(groups_of(draft.kit)) % len(PALETTE)]
    keys = _KINDS.get(kind, {"back": {"name": name, "color": color}})
    draft.put(("group", name.lower()), {"color": color} | keys)
    if kind in _KINDS or draft.kit.system or not all(map(draft.version.is_editable, draft.kit.lists)):
        add_tables(draft, None, [{"name": name, "group": name}])
    else:
        add_cards(draft, None, group=name)


def _check_own(draft: Draft, name: str) -> None:
    is_inherited = own_and_inherited(draft.version, ("group", name.lower()))[1] is not None and draft.kit.system
    if is_inherited or any(
        len(each.places) > 1 or not draft.version.own_place(each) for each in _members(draft.kit, name)
    ):
        raise Mistake("This group comes with the kit, so it keeps its name and its place.")
    for row in filter(None, map(draft.version.row_of, _members(draft.kit, name))):
        draft.csv(row.reading)


def rename_group(draft: Draft, old: str, new: str) -> None:
    _check_own(draft, old)
    _check_free(draft, new, old)
    if own_and_inherited(draft.version, keys := ("group", old.lower(), "back", "name"))[0] == old:
        draft.put(keys, new)
    names.follow_group(draft, old, new)


def remove_group(draft: Draft, name: str) -> None:
    """With its cards."""
    _check_own(draft, name)
    remove_cards(draft, _members(draft.kit, name))
    names.rename_keys(draft, lambda keys: keys == ("group", name.lower()), None)
