"""The forms that a page shows, and the making of each change in a draft."""

from collections.abc import Sequence
from typing import NamedTuple

from card_data.common.errors import Mistake, counted, excerpt
from card_data.model.units import MM
from deckgen.drawing.geometry import Rect
from deckgen.editor.changes import answers, cards, groups, keywords, list_copy, own_fields, rules, sheets
from deckgen.editor.changes.boxes import Boxes
from deckgen.editor.changes.card_form import card_form
from deckgen.editor.changes.card_keys import keys_of
from deckgen.editor.changes.cells import Clash, change_cells, put_cells
from deckgen.editor.changes.columns import columns_form, hold_roles
from deckgen.editor.changes.deck_form import deck_form, tuck_box_form
from deckgen.editor.changes.draft import Draft
from deckgen.editor.changes.dragging import dragged
from deckgen.editor.changes.fields import Field, Section
from deckgen.editor.changes.requests import (
    BoxChange,
    CardChange,
    Cells,
    Change,
    ListChange,
    PartChange,
    Subject,
    Typed,
)
from deckgen.editor.faces import Faces
from deckgen.editor.version import Gone, Version

_CHOSEN = ("group", "template")  # from a list, whose capitals may differ


class Done(NamedTuple):
    """What a change was, and the cards that it names. Unless it `may_lose` cards, none may go."""

    label: str
    cards: Sequence[int] = ()
    may_lose: bool = False


def form_of(version: Version, faces: Faces, subject: Subject) -> list[Section]:
    design = faces.assets.design
    match subject.form:
        case "card":
            return card_form(version, design, version.entry(subject.card))
        case "box":
            trace = faces.side(subject.card, subject.side)[1] if subject.card in version.entries else None
            return Boxes(version, design, subject.template, trace.stencil if trace else None).form(subject.box)
        case "deck":
            return deck_form(version, design)
        case "tuck box":
            return tuck_box_form(version)
        case "keywords":
            return keywords.keywords_form(version)
        case "columns":
            return columns_form(version)
        case "group":
            return groups.group_form(version, design, subject.name)
        case "sheet":
            return sheets.sheet_form(version, subject.sheet)
        case "block":
            return sheets.block_form(version, subject.sheet, subject.block)
        case "rules":
            return rules.rules_form(version)
    return rules.part_form(version, subject.form, subject.name)


def field_of(version: Version, faces: Faces, change: Typed) -> Field | None:
    if change.subject.form == "card":
        return keys_of(version, version.entry(change.subject.card)).field(change.key)
    fields = (field for section in form_of(version, faces, change.subject) for field in section.fields)
    return next((field for field in fields if field.key == change.key), None)


def apply(change: Change, draft: Draft, faces: Faces) -> Done:
    """Make the change in the draft. Raises `Mistake`."""
    before = draft.kit.lists
    done = _apply(change, draft, faces)
    is_of_cells = isinstance(change, Cells | CardChange) or (
        isinstance(change, Typed) and change.subject.form == "card"
    )
    if is_of_cells and before and draft.read().kit.lists:
        given = {column.label for each in draft.kit.lists for column in each.columns if column.reason == "asked"}
        held = ([c for c in each.columns if c.label not in given or c.position == each.color_by] for each in before)
        hold_roles(draft, [each._replace(columns=tuple(own)) for each, own in zip(before, held, strict=True)])
    return done


def _apply(change: Change, draft: Draft, faces: Faces) -> Done:
    if isinstance(change, Typed):
        return _type(change, draft, faces)
    if isinstance(change, Cells):
        named = change_cells(draft, change)
        return Done(f"the change to {counted(len(named), 'cell')}", named)
    if isinstance(change, CardChange):
        return _change_card(change, draft)
    if isinstance(change, PartChange):
        return _change_part(change, draft)
    if isinstance(change, BoxChange):
        return _change_box(change, draft, faces)
    if not isinstance(change, ListChange):
        return Done(sheets.change_sheet(draft, change))
    if change.do == "answer":
        answers.answer(draft, change.maps)
        return Done("the answer", draft.version.ids, may_lose=True)
    list_copy.copy_list(draft)
    return Done("the editable copy", may_lose=True)


def _type(change: Typed, draft: Draft, faces: Faces) -> Done:
    field, subject = field_of(draft.version, faces, change), change.subject
    if field is None:
        raise Gone("This field is no longer in the deck.")
    if field.write is None:
        raise Mistake("This cannot be changed here.")
    if field.value not in (change.was, change.value) and not (
        change.key in _CHOSEN and field.value.casefold() == change.was.casefold()
    ):
        raise Clash(field.value)
    if field.value != change.value and subject.form == "card":
        put_cells(draft, [(subject.card, change.key, change.value)])
    elif field.value != change.value:
        field.write(draft, change.value)
    return Done(f"the change to {field.label}", [subject.card] * (subject.form == "card"), subject.form == "columns")


def _change_card(change: CardChange, draft: Draft) -> Done:
    version = draft.version
    if change.do == "add":
        if change.art:
            cards.add_tables(draft, version.entries.get(change.card), [{"art": change.art}])
        else:
            cards.add_cards(draft, version.entries.get(change.card), group=change.group)
        return Done("adding a card")
    named = change.cards or (change.card,)
    entries = [version.entry(card) for card in named]
    label = excerpt(entries[0].label) if len(entries) == 1 else counted(len(entries), "card")
    if change.do == "copy":
        cards.copy_card(draft, entries[0])
        return Done(f"copying {label}")
    if change.do == "move":
        cards.move_card(draft, entries[0], version.entry(change.to))
        return Done(f"moving {label}", named)
    cards.remove_cards(draft, entries)
    return Done(f"removing {label}", named, may_lose=True)


def _change_part(change: PartChange, draft: Draft) -> Done:
    what, name, to = change.what, change.name, " ".join(change.to.split())
    if change.do == "remove part":
        if what == "field":
            own_fields.remove_field(draft, name)
        elif what == "group":
            groups.remove_group(draft, name)
        elif what == "keyword":
            keywords.remove_keyword(draft, name)
        else:
            rules.remove_part(draft, what, name)
        return Done(f"removing the {what} {excerpt(name)}", may_lose=what == "group")
    if not to:
        raise Mistake(f"A {what} needs a name.", "Type one.")
    if change.do == "rename part":
        if what == "field":
            own_fields.rename_field(draft, name, to)
        elif what == "group":
            groups.rename_group(draft, name, to)
        elif what == "keyword":
            draft.put(("keyword", name, "name"), to)
        else:
            rules.rename_part(draft, what, name, to)
        return Done(f"renaming the {what} {excerpt(name)}")
    if what == "field":
        own_fields.add_field(draft, draft.version.entries.get(change.card), to)
    elif what == "group":
        groups.add_group(draft, to, change.kind)
    elif what == "keyword":
        keywords.add_keyword(draft, to)
    else:
        rules.add_part(draft, what, to)
    return Done(f"adding the {what} {to}")


def _change_box(change: BoxChange, draft: Draft, faces: Faces) -> Done:
    boxes, name = Boxes(draft.version, faces.assets.design, change.template), change.box
    if change.do == "part template":
        boxes.part(draft, draft.version.entry(change.card).card.group, change.side == "back")
        return Done("giving the group a template of its own")
    if change.do == "add box":
        name = boxes.add(draft, change.kind)
    elif change.do == "remove box":
        boxes.remove(draft, name)
    elif change.do == "restore box":
        boxes.restore(draft, name)
    elif change.do == "drag box":
        face, trace = faces.side(change.card, change.side)
        if trace is None or trace.stencil.name != change.template or name not in trace.rects:
            raise Gone("This box is no longer on this card.")
        edges = [edge * MM for edge in change.edges]
        if keys := dragged(trace, Rect(0, 0, face.width, face.height), name, boxes.table(name), edges):
            Boxes(draft.version, faces.assets.design, change.template, trace.stencil).put(draft, name, keys)
    else:
        boxes.restack(draft, name, 1 if change.do == "raise box" else -1)
    return Done(f"{'removing' if change.do == 'remove box' else 'the change to'} the box {excerpt(name)}")
