"""What a face says and shows, as a hash for `--changed-since`.

It covers words, emphasis, pictures, colours, the card's size and the ready-made template that it is built on.
It leaves out how those are drawn: fonts, type sizes, line breaks, the places of boxes and the ink. Printed PDFs hold
these hashes, so a change to what goes into them orders a reprint of everyone's cards.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from card_data.common.errors import Mistake
from card_data.model.cards import Format
from card_data.model.design.templates import PAINT_KEYS, Box
from card_data.reading.design import Design
from card_data.wording.fields import names_in
from deckgen.layout.boxes.kinds import kind_of
from deckgen.layout.job import Job
from deckgen.layout.paints.fills import Ink, read_fill


class Fingerprinter:
    """For the faces of one template."""

    def __init__(self, design: Design, template: str, boxes: dict[str, Box], piece: Format) -> None:
        self._boxes = {name: (box, kind_of(box).shown) for name, box in boxes.items()}
        self._start = f"{design.stock_ancestor(template)} {piece.size[0]:.1f} {piece.size[1]:.1f}"
        if piece.shape != "rectangle":
            self._start += f" {piece.shape}"
        self._colors = {name: _chosen_colors(design, template, name, box) for name, box in boxes.items()}
        self._colors_of = lru_cache(256)(lambda shown: {color for name in shown for color in self._colors[name]})

    def __call__(self, job: Job, contents: Mapping[str, Any], marked: bool) -> str:
        """A draft's face that is `marked` with faults is not the finished card."""
        parts = []
        for name, content in contents.items():
            box, shown_by = self._boxes[name]
            if shown := shown_by(job, name, box, content):
                parts.append(shown if isinstance(shown, str) else repr(shown))
        filled = {_color(job.filled(color)) for color in self._colors_of(tuple(contents))}
        whole = [self._start, "draft" if marked else "", *sorted(parts), *sorted(filled)]
        return blake2b("\0".join(whole).encode("utf-8", "replace"), digest_size=6).hexdigest()


def _chosen_colors(design: Design, template: str, name: str, box: Box) -> tuple[str, ...]:
    """The colours that the user chose for a box. A ready-made box's tints and greys are how it is drawn."""
    colors: list[str] = []
    for key in sorted(box.model_fields_set.intersection(PAINT_KEYS)):
        written = getattr(box, key)
        if design.is_stock(design.place(template, ("box", name, key))):
            colors += [f"{{{field}}}" for field in names_in(written)]
        else:
            colors.append(written)
    return tuple(colors)


@lru_cache(maxsize=1024)
def _color(text: str) -> str:
    with suppress(Mistake):
        fill = read_fill(text)
        return str(fill.color if isinstance(fill, Ink) and fill.opacity == 1 else fill)
    return text.lower()
