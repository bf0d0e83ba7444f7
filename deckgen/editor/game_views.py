"""What the page is told of the rest of a game: its groups, box, rulebook and rules, and its list's questions."""

from collections.abc import Sequence
from dataclasses import asdict

from card_data.common.errors import Checklist, counted
from card_data.model.builtin import OWN_GAME
from card_data.model.units import MM
from card_data.wording.markup import plain
from deckgen.editor.changes import answers, sheets
from deckgen.editor.changes.card_form import rule_sections
from deckgen.editor.changes.fields import Json
from deckgen.editor.changes.groups import groups_of
from deckgen.editor.changes.rules import parts_of
from deckgen.editor.deck import OpenDeck
from deckgen.editor.faces import Faces, Pictures
from deckgen.editor.views import face_json
from deckgen.editor.wording import problem_json
from deckgen.layout.fighters.subjects import subjects

_SAMPLES = 3


def groups_json(deck: OpenDeck) -> list[Json]:
    version = deck.readable()[0]
    numbers = {id(entry): card for card, entry in version.entries.items()}
    found = [(name, [each for each in entries if each.card.count]) for name, entries in groups_of(version.kit).items()]
    return [
        {
            "name": name,
            "cards": [numbers[id(each)] for each in entries],
            "copies": sum(each.card.count for each in entries),
        }
        for name, entries in found
        if entries or not version.kit.system
    ]


def tuck_box_json(deck: OpenDeck, pictures: Pictures) -> Json | None:
    faces = deck.readable()[1]
    box, problems = faces.tuck_box
    return box and {
        "size": [side / MM for side in box.size],
        "holds": len(box.lot.copies),
        "faces": {name: face_json(faces.side(0, f"box-{name}")[0], faces, pictures) for name in box.faces},
        "problems": list(map(problem_json, problems)),
    }


def rulebook_json(deck: OpenDeck, pictures: Pictures) -> Json:
    """Each sheet with its blocks and its pages. A problem has the number of its `block`, if it is one block's."""
    version, faces = deck.readable()
    kit, laid_out, found = version.kit, list(faces.sheets), []
    checked = faces.assets.design.sheets if laid_out else ()
    for number, table in enumerate(sheets.sheets_of(version)):
        count = len(subjects(kit, (), checked[number].each, checked[number].blank)) if checked else 0
        own, laid_out, blocks = laid_out[:count], laid_out[count:], sheets.blocks_of(table)
        places = [kit.place(("sheet", number, "block", at)) for at in range(len(blocks))]
        lines = {place.source.line(place.keys): at for at, place in enumerate(places)}
        found.append(
            {
                "title": own[0].title if own else plain(str(table.get("title", ""))) or kit.name,
                "locked": number >= sheets.written_sheets(version),
                "blocks": [{"title": sheets.title_of(block), "kind": sheets.kind_of(block)} for block in blocks],
                "pages": [face_json(page, faces, pictures) for each in own[:1] for page in each.pages],
                "problems": [problem_json(p) | {"block": lines.get(p.line)} for each in own[:1] for p in each.problems],
            }
        )
    offered = ["text", "cards", "art", "table", "ticks", "break"]
    offered += ["keywords"] * bool(kit.keywords) + ["chances", "round"] * bool(kit.book)
    return {"sheets": found, "kinds": [[kind, sheets.KINDS[kind]] for kind in offered]}


def rules_json(deck: OpenDeck) -> Json:
    version = deck.readable()[0]
    cards = [
        card
        for card, entry in version.entries.items()
        if entry.card.count and (entry.mechanics or rule_sections(version, entry))
    ]
    has_stats = bool(version.kit.tables.get("rules", {}).get("fighter"))
    return {"parts": parts_of(version), "cards": cards, "stats": has_stats, "own": version.kit.system == OWN_GAME}


def question_json(deck: OpenDeck) -> Json | None:
    """The first of those that are open."""
    questions = answers.questions_of(deck.readable()[0].kit)
    if not questions:
        return None
    first = questions[0]
    ticks = [asdict(tick) for tick in first.ticks if tick.kind != "pictures"] if isinstance(first, Checklist) else []
    is_of_sheets = any(tick["kind"] == "sheet" for tick in ticks)
    return {
        "question": "Which sheets hold your cards?" if is_of_sheets else first.message,
        "left": len(questions),
        "choices": list(map(asdict, first.choices)),
        "ticks": ticks,
    }


def answer_json(deck: OpenDeck, pictures: Pictures, maps: Sequence[str]) -> Json:
    """A few of the cards that an answer would give. Nothing is written. Raises `Mistake`."""
    answers.answer(draft := deck.draft(), maps)
    version = draft.read()
    faces, printed = Faces(version), {card: each.card for card, each in version.entries.items() if each.card.count}
    firsts = {card.group: number for number, card in reversed(printed.items())}.values()  # each sheet is a group
    samples = list(dict.fromkeys([*sorted(firsts), *printed]))[:_SAMPLES]
    copies = [faces.copies(card)[0] for card in printed if card in samples]
    shown = [copy.front for copy in copies]
    if copies and not copies[0].has_stock_back:
        shown[1:] = [copies[0].back, *shown[1:-1]]
    gives = counted(sum(card.count for card in printed.values()), "card")
    return {"gives": gives, "faces": [face_json(face, faces, pictures) | {"problems": []} for face in shown]}
