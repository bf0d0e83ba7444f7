"""A template made ready for one size and shape of piece."""

import math
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from card_data.common.errors import Problem, suggest
from card_data.model.cards import Format
from card_data.model.design.templates import Template
from card_data.model.types import field_key
from deckgen.layout.assets import Assets
from deckgen.layout.checks.unshown import check_template
from deckgen.layout.frames import RelationError, mirrored, scaled
from deckgen.layout.templates.composer import Composer
from deckgen.layout.templates.fingerprint import Fingerprinter
from deckgen.layout.templates.own_stats import OwnStats
from deckgen.layout.templates.reading_order import Reading

_MIRROR = {"left": "right", "right": "left", "after": "before", "before": "after"}


class Stencil(NamedTuple):
    """`defaults` are the values for fields that a card leaves empty, and `back` is any template for its back.

    The composer's boxes are the template's times `scale`. `margin` is the one that they are measured from.
    `altered` holds, box by box, the keys that were changed to suit the deck.
    """

    name: str
    back: str
    composer: Composer
    defaults: dict[str, str]
    stats: OwnStats
    fingerprint: Fingerprinter
    scale: float
    margin: float
    is_mirrored: bool
    altered: Mapping[str, Mapping[str, Any]] = MappingProxyType({})

    def written(self, key: str) -> str:
        """What the template calls a key of a box as it is drawn."""
        return _MIRROR.get(key, key) if self.is_mirrored else key


def cut_stencil(
    assets: Assets, name: str, piece: Format, safe: float, reading: Reading, problems: list[Problem]
) -> Stencil | None:
    """The template, or its wide form for a wide card. None if it has faults, which go to `problems`."""
    design, size = assets.design, piece.size
    template = design.template(name, problems)
    if template and template.landscape and size[0] > size[1]:
        if template.landscape in design.tables:
            name, template = template.landscape, design.template(template.landscape, problems)
        else:
            message, fix = f'There is no template "{template.landscape}".', suggest(template.landscape, design.tables)
            problems.append(design.place(name, ("landscape",)).problem("template", message, fix))
    if template is None:
        return None
    scale = _scale(template, size)
    boxes = {key: scaled(box, scale) for key, box in template.box.items()}
    fingerprint = Fingerprinter(design, name, boxes, piece)
    margin, is_mirrored = template.margin * max(1, scale), reading.right_to_left and bool(design.stock_ancestor(name))
    if is_mirrored:
        boxes = {key: mirrored(box) for key, box in boxes.items()}
    defaults = {field_key(key): value for key, value in template.defaults.items()}
    problems += check_template(design, name, template, defaults)
    try:
        composer = Composer(boxes, size, margin, safe, piece.shape, reading)
    except RelationError as error:
        problems.append(design.place(name, ("box", error.box, error.key)).problem("template", error.message, error.fix))
        return None
    return Stencil(
        name,
        template.back,
        composer,
        defaults,
        OwnStats(assets.kit, template),
        fingerprint,
        scale,
        margin,
        is_mirrored,
    )


def _scale(template: Template, size: tuple[float, float]) -> float:
    if not template.fits:
        return 1.0
    by_area = math.sqrt(math.prod(size) / math.prod(template.fits))
    return round(min(by_area, min(size) / min(template.fits)), 3)
