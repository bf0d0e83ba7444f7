"""The face that stands for a whole deck, on its box and on a pack's cover."""

from collections import Counter

from card_data.common.errors import raise_errors
from deckgen.drawing.face import Face
from deckgen.layout.cards import CardLayout
from deckgen.pipeline.proof import Proof


def cover_face(proof: Proof) -> Face:
    """The deck's own back, which carries its name; or, if it was given none and no card has it, the commonest back.

    Raises `InputError` if no card uses the deck's back, and it has faults.
    """
    if plain := next((copy for copy in proof.copies if copy.entry.card.back is None), None):
        return plain.back
    designs = {id(copy.entry): copy.back for copy in proof.copies}
    ((commonest, uses),) = Counter(designs.values()).most_common(1)
    # Backs that all differ are the cards' second sides, as on flash cards, unless each is that of a group.
    groups = proof.kit.tables.get("group", {})
    of_groups = all("back" in groups.get(copy.entry.card.group.lower(), ()) for copy in proof.copies)
    if proof.kit.deck.back is None and (uses > 1 or len(designs) == 1 or of_groups):
        return commonest
    layout = CardLayout(proof.layout.assets, draft=False)
    face = layout.back(proof.copies[0].entry, None)
    raise_errors([*layout.problems, *(finding.problem for finding in layout.findings)])
    return face
