"""Checks that words, once drawn, can be read and will survive the scissors."""

from collections.abc import Sequence

from card_data.model.units import MM
from deckgen.drawing.face import Drawn
from deckgen.drawing.faults import Fault
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.safety import SafeArea
from deckgen.text.fitting import SMALLEST


def check_words(slot: Slot, drawn: Drawn, safe: SafeArea) -> Sequence[Fault]:
    """The faults of a box's content, with any in its size or its place."""
    is_safe = not drawn.extent.width or safe.holds(drawn.extent, drawn.size)
    if is_safe and drawn.size >= SMALLEST:
        return drawn.faults
    faults = list(drawn.faults)
    if drawn.size < SMALLEST:
        message = f'The type in the box "{slot.name}" is too small to read: {drawn.size:g} pt.'
        faults.append(Fault("type-too-small", message, f"Raise its size and min_size to {SMALLEST:g} or more.", True))
    if is_safe or any(fault.kind == "overflow" for fault in faults):
        return faults
    if safe.is_on_the_piece(drawn.extent, drawn.size) and slot.box.height != "auto":
        message = f'Text in the box "{slot.name}" is outside the safe area, and a crooked cut could take it.'
        return [*faults, Fault("safe-area", message, f"Keep it {safe.distance / MM:.2g} mm from the edge.", True)]
    message = f'Text in the box "{slot.name}" runs outside the safe area.'
    return [*faults, Fault("overflow", message, "Shorten it, or move the box.")]


def collision(name: str, other: str, grew: bool) -> Fault:
    """The words of two boxes meet: because the first `grew` with its text, or else by design."""
    if grew:
        return Fault("overflow", f'The box "{name}" overflows into "{other}".', "Shorten its text.")
    message = f'The words in the boxes "{name}" and "{other}" print on top of each other.'
    return Fault("overlap", message, f'Move one, perhaps with below = "{other}".', True)
