"""The pages of a tiled mat, with the words that say how they join."""

from collections.abc import Iterator

from card_data.common.errors import excerpt
from card_data.model.units import MM
from card_data.wording.markup import escape
from deckgen.drawing.colors import BLACK
from deckgen.drawing.face import Group, Item, Page
from deckgen.drawing.geometry import Rect, turn
from deckgen.impose.marks import RULER, STRIP
from deckgen.impose.press import Press
from deckgen.impose.tiles import Tile, Tiling, draw_tile, tile_name
from deckgen.pipeline.paper.margins import SHORT_RULER, ruled_note
from deckgen.text.fitting import SMALLEST, set_text
from deckgen.text.labels import label
from deckgen.text.measuring import Style
from deckgen.text.typesetter import Typesetter

_TITLE = 48 * MM


def mat_pages(mat: Tiling, press: Press, setter: Typesetter) -> Iterator[Page]:
    """Tiles are one-sided, so in a two-sided file each has a blank back."""
    name = excerpt(mat.piece.label, 24) or "Mat"
    if mat.is_back:
        name += ", back"
    for tiles in mat.sheets:
        items = [item for place, tile in enumerate(tiles) for item in _lettered(mat, tile, place, name, press, setter)]
        yield Page(*mat.page, [Group(items, mat.matrix)], _title(mat, tiles[0], name))
        if press.layout == "duplex":
            yield Page(*mat.page, [])


def _title(mat: Tiling, tile: Tile, name: str) -> str:
    return f"{name}: {tile_name(tile.row, tile.column)}" if len(mat.tiles) > 1 else name


def _lettered(mat: Tiling, tile: Tile, place: int, name: str, press: Press, setter: Typesetter) -> list[Item]:
    view = draw_tile(mat, tile, place, press)
    items: list[Item] = [*view.items]
    items += [Group([label(f"{words} goes here", 0, 0, 8, 0.5, "Bold")], at) for words, at in view.captions]
    strip = Rect(view.note.x, view.note.bottom - STRIP, view.note.width, STRIP)
    room, style = strip._replace(width=min(_TITLE, strip.width)), Style(weight="bold", line_height=1)
    items += set_text(setter, escape(_title(mat, tile, name)), style, room, 7, SMALLEST, BLACK, "middle").items
    if strip.width >= _TITLE + RULER:
        rest = strip._replace(x=room.right)
        items += ruled_note([_advice(mat, tile), SHORT_RULER], turn(rest, 0), strip.width - _TITLE)
    return items


def _advice(mat: Tiling, tile: Tile) -> str:
    under = {}
    if tile.column:
        under["left"] = tile_name(tile.row, tile.column - 1)
    if tile.row:
        under["top"] = tile_name(tile.row - 1, tile.column)
    if under:
        return f"Trim the {' and '.join(under)}, and glue it over {' and '.join(under.values())}, up to the arrows"
    if len(mat.tiles) == 1:
        return ""
    return f"Start here, at the top left, and end at {tile_name(mat.rows - 1, mat.columns - 1)}"
