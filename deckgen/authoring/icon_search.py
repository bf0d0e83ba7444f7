"""`icons`: the names of the icons that answer to a word, and a picture of them."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from card_data.common.errors import Mistake, Problem, counted, excerpt, raise_errors, refusal
from card_data.model.builtin import KITS
from card_data.model.units import MM
from card_data.reading.loader import read_kit
from card_data.wording.markup import escape
from deckgen.art.errors import ArtError
from deckgen.art.placing import place_icon
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK, WHITE
from deckgen.drawing.face import Item, Page, Shape
from deckgen.drawing.geometry import Rect
from deckgen.exports.pixels import pngs, safe_name
from deckgen.icons.search import search
from deckgen.layout.assets import Assets
from deckgen.pdf.images import Images
from deckgen.pipeline.batch import Batch, Result
from deckgen.pipeline.sources import Source
from deckgen.text.fitting import set_text
from deckgen.text.measuring import Style

MOST_PICTURED = 120
_CELL, _ICON = 28 * MM, 15 * MM
_INK = (39, 48, 63)


class FoundIcons(NamedTuple):
    """The names, the best first, and the picture of them if one was asked for."""

    names: list[str]
    picture: Result | None


def find_icons(
    words: str, deck: Source | None = None, output: Path | None = None, allow: Sequence[str | Path] = ()
) -> FoundIcons:
    """With no words, the built-in icons and the deck's own. Raises `InputError` if there are none."""
    problems: list[Problem] = []
    assets = Assets(read_kit(deck or KITS[0], allow), False, (), problems)
    raise_errors(problems)
    try:
        names = search(words, assets.icons.names()) if words.strip() else assets.icons.names(with_packs=False)
    except Mistake as error:
        raise refusal(error.message, error.fix) from None
    if not names:
        raise refusal(f'No icon answers to "{excerpt(words)}".', "Try one plain English word, such as sword or fire.")
    if output is None:
        return FoundIcons(names, None)
    batch, shown = Batch(output, []), names[:MOST_PICTURED]
    page = _gallery(assets, shown, batch.problems)
    summary = f"The first {len(shown)} icons." if shown != names else f"{counted(len(names), 'icon')}."
    batch.add(f"icons-{safe_name(words, 'built-in')}.png", pngs([page], 130, Images())[0], summary)
    return FoundIcons(names, batch.write())


def _gallery(assets: Assets, names: Sequence[str], problems: list[Problem]) -> Page:
    columns = min(len(names), max(6, math.ceil(math.sqrt(len(names) * 1.2))))
    whole = Rect(0, 0, columns * _CELL, math.ceil(len(names) / columns) * _CELL + 2 * MM)
    items: list[Item] = [Shape(paths.rectangle(whole), WHITE)]
    for number, name in enumerate(names):
        x, y = number % columns * _CELL, number // columns * _CELL + 4 * MM
        try:
            items.append(place_icon(assets.icon(name).picture, Rect(x + (_CELL - _ICON) / 2, y, _ICON, _ICON), _INK))
        except ArtError as error:
            problems.append(Problem("art", error.message, error.fix, severity="warning"))
        room = Rect(x + MM, y + _ICON + MM, _CELL - 2 * MM, 8 * MM)
        items += set_text(assets.typesetter, escape(name), Style(align="center"), room, 8.5, 6, BLACK).items
    return Page(whole.width, whole.height, items)
