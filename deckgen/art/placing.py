"""Fits art and icons into boxes."""

from card_data.model.units import RGB
from deckgen.art.errors import ArtError
from deckgen.art.finished import Bleed
from deckgen.art.raster import LOW_INK_STRENGTH
from deckgen.art.svg.rendering import sized
from deckgen.art.vector import CURRENT_COLOR, Vector, art_face, border_color, icon_face
from deckgen.drawing import paths
from deckgen.drawing.colors import tint
from deckgen.drawing.face import Group, Item, Picture, Shape
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect, bled
from deckgen.drawing.pictures import Crop, Raster

LEAST_DPI = 200
_OUTLINE = 0.55


def _scaled(rect: Rect, width: float, height: float, cover: bool) -> Rect:
    scale = (max if cover else min)(rect.width / width, rect.height / height)
    width, height = width * scale, height * scale
    return Rect(rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2, width, height)


def _focused(whole: Rect, rect: Rect, focus: tuple[float, float]) -> Rect:
    """The picture, slid until its focus is as near the middle of `rect` as it can be with no gap at an edge."""
    x, y = whole.x, whole.y
    if whole.width > rect.width:
        x = min(rect.x, max(rect.right - whole.width, x + (0.5 - focus[0]) * whole.width))
    if whole.height > rect.height:
        y = min(rect.y, max(rect.bottom - whole.height, y + (0.5 - focus[1]) * whole.height))
    return Rect(x, y, whole.width, whole.height)


def place_icon(icon: Vector | Raster, rect: Rect, color: RGB, outline: bool = False) -> Item:
    """The whole icon, as large as fits. Its blacks and greys take on `color`."""
    spot = _scaled(rect, icon.width, icon.height, cover=False)
    if isinstance(icon, Raster):
        return Picture(Crop(sized(icon, spot.width, spot.height, color), tint=color), spot)
    scale = spot.width / icon.width
    face = icon_face(icon, color, round(_OUTLINE / scale, 2) if outline else 0)
    return Group([face], (scale, 0, 0, scale, spot.x, spot.y))


def place_art(
    art: Vector | Raster,
    rect: Rect,
    *,
    cover: bool,
    focus: tuple[float, float],
    own_bleed: Bleed,
    bleeds: tuple[bool, ...],
    color: RGB,
    faded: bool,
    faults: list[Fault],
) -> Item:
    """Art that covers the box or is contained in it. Bleed that it already has falls outside the box."""
    room = own_bleed.round(rect)
    whole = _focused(_scaled(room, art.width, art.height, cover), room, focus)
    overhang = rect.x - whole.x, rect.y - whole.y, whole.right - rect.right, whole.bottom - rect.bottom
    reaches = tuple(side and gap > -0.5 for side, gap in zip(bleeds, overhang, strict=True))
    if isinstance(art, Vector):
        items = _vector_with_bleed(art, whole, reaches, color, LOW_INK_STRENGTH if faded else 1)
        return Group(items, clip=paths.rectangle(bled(rect, bleeds)))
    left, top = max(rect.x, whole.x), max(rect.y, whole.y)
    shown = Rect(left, top, min(rect.right, whole.right) - left, min(rect.bottom, whole.bottom) - top)
    across = [round((x - whole.x) / whole.width, 6) for x in (shown.x, shown.right)]
    down = [round((y - whole.y) / whole.height, 6) for y in (shown.y, shown.bottom)]
    if across[0] == across[1] or down[0] == down[1]:
        raise ArtError(f'"{art.label}" is too narrow to fill its box.', "Crop it.")
    dpi = art.width / whole.width * 72
    if round(dpi) < LEAST_DPI and not art.scalable:
        message = f'"{art.label}" has a low resolution here, {dpi:.0f} dpi, and will look blurred.'
        fix = f"Use a picture of about {round(art.width * 300 / dpi)} × {round(art.height * 300 / dpi)} pixels."
        faults.append(Fault("low-resolution", message, fix, warning=True, cause="low-resolution"))
    faults += art.faults
    window = across[0], down[0], across[1], down[1]
    crop = Crop(sized(art, whole.width, whole.height, color), window, faded, whole_card=all(reaches))
    return Picture(crop, shown, reaches)


def _vector_with_bleed(art: Vector, whole: Rect, reaches: tuple[bool, ...], color: RGB, strength: float) -> list[Item]:
    """Like pixels, a vector that stops at the card's edge is reflected into the bleed, or has its border widened."""
    scale = whole.width / art.width
    placed = Group([art_face(art, color, strength)], (scale, 0, 0, scale, whole.x, whole.y), paths.rectangle(whole))
    if all(reaches) and (border := border_color(art)):
        fill = tint(color if border == CURRENT_COLOR else border, strength)
        return [Shape(paths.rectangle(bled(whole, reaches)), fill), placed]
    left, top, right, bottom = reaches
    columns = [(-1, 2 * x) for x, reached in ((whole.right, right), (whole.x, left)) if reached]
    rows = [(-1, 2 * y) for y, reached in ((whole.bottom, bottom), (whole.y, top)) if reached]
    return [Group([placed], (a, 0, 0, d, e, f)) for a, e in [*columns, (1, 0)] for d, f in [*rows, (1, 0)]]
