"""Fits art and icons into boxes."""

from card_data.model.units import MM, RGB
from deckgen.art.raster import LOW_INK_STRENGTH, ArtError, Crop, Raster
from deckgen.art.vector import Vector, drawing
from deckgen.drawing import paths
from deckgen.drawing.face import Group, Item, Picture
from deckgen.drawing.faults import Fault
from deckgen.drawing.geometry import Rect, bled

LEAST_DPI = 200
_OUTLINE = 0.55
# The bleeds that card art is usually made with: MakePlayingCards', an eighth of an inch, and 3 mm.
_USUAL_BLEEDS = (36 * 72 / 300, 9.0, 3 * MM)


def _scaled(rect: Rect, width: float, height: float, cover: bool) -> Rect:
    scale = (max if cover else min)(rect.width / width, rect.height / height)
    width, height = width * scale, height * scale
    return Rect(rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2, width, height)


def place_icon(icon: Vector | Raster, rect: Rect, color: RGB, outline: bool = False) -> Item:
    """The whole icon, as large as fits. A plain SVG's black and greys take on `color`."""
    spot = _scaled(rect, icon.width, icon.height, cover=False)
    if isinstance(icon, Raster):
        return Picture(Crop(icon, (0, 0, 1, 1)), spot)
    scale = spot.width / icon.width
    face = drawing(icon, color, True, round(_OUTLINE / scale, 2) * outline)
    return Group([face], (scale, 0, 0, scale, spot.x, spot.y))


def _own_bleed(art: Vector | Raster, rect: Rect) -> float:
    """The bleed that full-card art seems to have been made with, judging by its proportions."""

    def mismatch(bleed: float) -> float:
        return abs(art.width / art.height * (rect.height + 2 * bleed) / (rect.width + 2 * bleed) - 1)

    def is_exact(bleed: float) -> bool:
        pixels = (rect.width + 2 * bleed) * 300 / 72
        return bleed > 0 and any(abs(art.width - pixels * times) < times for times in (1, 2, 4))

    # A square has the same proportions with any bleed, so there only its size in pixels can tell.
    best = min((0.0, *_USUAL_BLEEDS), key=lambda bleed: (round(mismatch(bleed), 4), not is_exact(bleed)))
    return best if mismatch(best) < 0.002 else 0.0


def place_art(
    art: Vector | Raster,
    rect: Rect,
    *,
    cover: bool,
    own_bleed: float | None,
    bleeds: tuple[bool, ...],
    color: RGB,
    faded: bool,
    faults: list[Fault],
) -> Item:
    """Art that covers the box or is contained in it. Bleed that it already has falls outside the box."""
    if own_bleed is None:
        own_bleed = _own_bleed(art, rect) if all(bleeds) else 0.0
    whole = _scaled(rect.inset(-own_bleed), art.width, art.height, cover)
    if isinstance(art, Vector):
        scale, strength = whole.width / art.width, LOW_INK_STRENGTH if faded else 1
        face = drawing(art, color, False, 0, strength)
        return _vector_with_bleed(Group([face], (scale, 0, 0, scale, whole.x, whole.y)), whole, rect, bleeds)
    left, top = max(rect.x, whole.x), max(rect.y, whole.y)
    shown = Rect(left, top, min(rect.right, whole.right) - left, min(rect.bottom, whole.bottom) - top)
    across = [round((x - whole.x) / whole.width, 6) for x in (shown.x, shown.right)]
    down = [round((y - whole.y) / whole.height, 6) for y in (shown.y, shown.bottom)]
    if across[0] == across[1] or down[0] == down[1]:
        raise ArtError(f'"{art.label}" is too narrow to fill its box.', "Crop it.")
    dpi = art.width / whole.width * 72
    if dpi < LEAST_DPI and not art.scalable:
        wanted = f"{round(art.width * 300 / dpi)} × {round(art.height * 300 / dpi)}"
        message = f'"{art.label}" has a low resolution here, {dpi:.0f} dpi, and will look blurred.'
        faults.append(
            Fault(
                "low-resolution",
                message,
                f"Use a picture of about {wanted} pixels.",
                warning=True,
                cause="low-resolution",
            )
        )
    reaches = (abs(a - b) < 0.5 for a, b in zip(_edges(shown), _edges(rect), strict=True))
    crop = Crop(art, (across[0], down[0], across[1], down[1]), faded)
    return Picture(crop, shown, tuple(side and near for side, near in zip(bleeds, reaches, strict=True)))


def _edges(rect: Rect) -> tuple[float, ...]:
    return rect.x, rect.y, rect.right, rect.bottom


def _vector_with_bleed(art: Group, whole: Rect, rect: Rect, bleeds: tuple[bool, ...]) -> Item:
    """Like pixels, a vector that stops at the card's edge is reflected into the bleed."""
    art.clip = paths.rectangle(whole)
    reach = [side and gap > -0.5 for side, gap in zip(bleeds, _overhang(whole, rect), strict=True)]
    columns = [(1, 0.0), *[(-1, 2 * whole.x)] * reach[0], *[(-1, 2 * whole.right)] * reach[2]]
    rows = [(1, 0.0), *[(-1, 2 * whole.y)] * reach[1], *[(-1, 2 * whole.bottom)] * reach[3]]
    tiles: list[Item] = [Group([art], (a, 0, 0, d, e, f)) for a, e in columns for d, f in rows]
    return Group(tiles[::-1], clip=paths.rectangle(bled(rect, bleeds)))


def _overhang(whole: Rect, rect: Rect) -> tuple[float, ...]:
    return rect.x - whole.x, rect.y - whole.y, whole.right - rect.right, whole.bottom - rect.bottom
