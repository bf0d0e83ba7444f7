"""The faces that stand for a whole game, on its box and on a pack's cover."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from card_data.common.errors import InputError, excerpt, raise_errors, suggest
from card_data.wording.markup import escape
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, GREY, WHITE, read_color, tint
from deckgen.drawing.cutouts import cut_out
from deckgen.drawing.face import Face, Group, Item, Page, Shape
from deckgen.drawing.geometry import Rect
from deckgen.exports.sizes import designs, lots_of
from deckgen.layout.cards.faces import CardLayout
from deckgen.pipeline.copies import Copy
from deckgen.pipeline.proof import Proof
from deckgen.text.fitting import set_text
from deckgen.text.measuring import Style

COVER = (1260, 1000)  # the 630 × 500 shape that shop pages ask for
_STEP, _SPREAD = 9.0, 0.4  # degrees between the cards of a hand, and the share of each that shows
_EDGE, _GAP = 60, 16
_MOST_CHOSEN = 7
_LARGEST_TOKEN = 250


def deck_back(proof: Proof, copies: Sequence[Copy]) -> Face:
    """The deck's own back, which carries its name; or, if it was given none and no card has it, the commonest back.

    Raises `InputError` if no card uses the deck's back, and it has faults.
    """
    if plain := next((copy for copy in copies if copy.entry.card.back is None), None):
        return plain.back
    backs = {id(copy.entry): copy.back for copy in copies}
    ((commonest, uses),) = Counter(backs.values()).most_common(1)
    # Backs that all differ are the cards' second sides, as on flash cards, unless each is that of a group.
    groups = proof.kit.tables.get("group", {})
    of_groups = all("back" in groups.get(copy.entry.card.group.lower(), ()) for copy in copies)
    if proof.kit.deck.back is None and (uses > 1 or len(backs) == 1 or of_groups):
        return commonest
    layout = CardLayout(proof.layout.assets, draft=False)
    face = layout.backs(copies[0].entry, None)[0]
    raise_errors([*layout.problems, *(finding.problem for finding in layout.findings)])
    return face


def sample(copies: Sequence[Copy]) -> list[Face]:
    """Each different front, in an order whose first few differ most: in group, colour and template.

    Sideways cards would spoil a hand of upright ones, and are left out.
    """
    kinds: dict[tuple[str, str], dict[str, list[Face]]] = {}
    for copy in designs(copies):
        card = copy.entry.card
        if not copy.part:
            kinds.setdefault((card.group, card.template), {}).setdefault(card.color, []).append(copy.front)
    fronts = _in_turn([_in_turn(list(colors.values())) for colors in kinds.values()])
    return [face for face in fronts if face.width <= face.height] or fronts


def _in_turn(rows: Sequence[Sequence[Face]]) -> list[Face]:
    return [face for turn in zip_longest(*rows) for face in turn if face]


def fan(faces: Sequence[Face], room: Rect) -> Group:
    """A hand of cards, the last on top, all to one scale and as large as fits. The matrix holds that scale."""
    step = _SPREAD * min(face.width for face in faces)
    items: list[Item] = []
    corners = []
    for index, face in enumerate(faces):
        place = index - (len(faces) - 1) / 2
        cos, sin = math.cos(math.radians(_STEP * place)), math.sin(math.radians(_STEP * place))
        x, y, across, down = step * place, step * place * sin / 2, face.width / 2, face.height / 2
        items.append(Group([cut_out(face, -across, -down)], (cos, sin, -sin, cos, x, y)))
        corners += [(x + a * cos - b * sin, y + a * sin + b * cos) for a in (-across, across) for b in (-down, down)]
    (left, *_, right), (top, *_, bottom) = (sorted(values) for values in zip(*corners, strict=True))
    scale = min(room.width / (right - left), room.height / (bottom - top))
    x, y = room.middle
    return Group(items, (scale, 0, 0, scale, x - scale * (left + right) / 2, y - scale * (top + bottom) / 2))


def cover_page(made: Sequence[Proof]) -> Page:
    """A title over a hand of cards, with small pieces in front and a mat behind, all to one scale."""
    lots = [(proof, lot) for proof in made for lot in lots_of(proof.copies)]
    first, whole = lots[0][0], Rect(0, 0, *COVER)
    small = _in_turn([sample(lot.copies) for _, lot in lots if lot.kind in ("token", "standee")])
    mats = [lot.copies[0].front for _, lot in lots if lot.kind == "mat"]
    stage = Rect(_EDGE, 240, whole.width - 2 * _EDGE, whole.height - 240 - _EDGE)
    pieces: list[Item] = []
    if hand := hand_of(made):
        pieces.append(cards := fan(hand, stage._replace(height=stage.height * 0.8) if small else stage))
        scale = cards.matrix[0]
    elif small:
        scale = _LARGEST_TOKEN / max(max(face.width, face.height) for face in small)
    else:
        scale = min(stage.width / mats[0].width, stage.height / mats[0].height)
    pieces += _lined_up(small, scale, stage, is_alone=not hand)
    items: list[Item] = backdrop(first)
    if mats:
        items.append(cut_out(mats[0], (whole.width - mats[0].width * scale) / 2, stage.y - _GAP, scale))
    names = escape(" · ".join(proof.kit.name for proof in made))
    style, room = Style(weight="black", align="center", line_height=1), Rect(_EDGE, 40, stage.width, 160)
    title = set_text(first.layout.assets.typesetter, names, style, room, 110, 20, WHITE, "middle")
    return Page(*COVER, [*items, *pieces, *([] if title.faults else title.items)])


def backdrop(proof: Proof, light: bool = False) -> list[Item]:
    whole, own = Rect(0, 0, *COVER), read_color(f"{proof.kit.deck.color} dark") or GREY
    color = tint(own, 0.14, WHITE) if light else tint(own, 0.85, BLACK)
    return [Shape(paths.rectangle(whole), color), Shape(paths.rays(whole), tint(WHITE, 0.3 if light else 0.07, color))]


def hand_of(made: Sequence[Proof]) -> list[Face]:
    """The cards that the decks chose for their `cover`, the first on top; or else a back and a few that differ."""
    if chosen := [face for proof in made for face in _chosen(proof)]:
        return chosen[:_MOST_CHOSEN][::-1]
    decks = [(proof, lot) for proof in made for lot in lots_of(proof.copies) if lot.kind == "card"]
    if not decks:
        return []
    fronts = _in_turn([sample(lot.copies) for _, lot in decks])[:4]
    return [deck_back(decks[0][0], decks[0][1].copies), *reversed(fronts)]


def _chosen(proof: Proof) -> Iterator[Face]:
    """Raises `InputError` for a name that no card has. One that this build leaves out is passed over."""
    kit = proof.kit
    for name in kit.deck.cover:
        named = [
            each
            for each in kit.entries
            if name.strip().casefold() in (each.label.casefold(), each.card.code.casefold())
        ]
        if not named:
            fix = suggest(name, [entry.label for entry in kit.entries])
            raise InputError(kit.problem(("deck", "cover"), "value", f'The cover has no card "{excerpt(name)}".', fix))
        yield from [copy.front for copy in proof.copies if copy.entry is named[0]][:1]


def _lined_up(faces: Sequence[Face], scale: float, stage: Rect, is_alone: bool) -> list[Item]:
    """As many as fit in a centred row at the foot of the stage, or in two rows if they have it to themselves."""
    rows: list[list[Face]] = [[]]
    for face in faces:
        if sum(each.width * scale + _GAP for each in rows[-1]) + face.width * scale > stage.width and rows[-1]:
            if not is_alone or len(rows) == 2:
                break
            rows.append([])
        rows[-1].append(face)
    heights = [max((face.height for face in row), default=0) * scale + _GAP for row in rows]
    line = stage.middle[1] - sum(heights) / 2 if is_alone else stage.bottom + _GAP - heights[0]
    items = []
    for row, height in zip(rows, heights, strict=True):
        x, line = stage.middle[0] - (sum(face.width * scale + _GAP for face in row) - _GAP) / 2, line + height
        for face in row:
            items.append(cut_out(face, x, line - face.height * scale, scale))
            x += face.width * scale + _GAP
    return items
