"""The language of a face's words, and the side from which they are read."""

from typing import NamedTuple

from card_data.model.cards import Look
from card_data.model.design.templates import Box
from deckgen.text.measuring import Style
from deckgen.text.scripts.properties import reads_right_to_left


class Reading(NamedTuple):
    """An empty `language` is the deck's."""

    language: str = ""
    right_to_left: bool = False


def reading_of(look: Look, language: str) -> Reading:
    words = " ".join([look.name, look.type, look.text, look.flavor, *look.fields.values()])
    return Reading(language, reads_right_to_left(words, language))


def style_of(box: Box, language: str) -> Style:
    """Text that is given no `align` starts on the side where it is read from."""
    align = box.align if "align" in box.model_fields_set else "start"
    tracking = box.tracking.of(box.size) / box.size
    return Style(box.font, box.weight, box.italic, box.caps, align, box.line_height, language, tracking, box.lines)
