"""Reads an SVG file as a vector if it can be one, or else as a picture to be drawn in pixels."""

from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from xml.etree.ElementTree import Element

from deckgen.art.errors import ArtError, undrawable
from deckgen.art.svg import outlines
from deckgen.art.svg.colors import CURRENT
from deckgen.art.svg.document import markup_of, read_tree
from deckgen.art.svg.shapes import flat_parts
from deckgen.art.svg.styles import STYLE_ONLY, settle_styles
from deckgen.art.vector import Vector
from deckgen.drawing.colors import BLACK
from deckgen.drawing.geometry import Rect
from deckgen.drawing.pictures import Raster

# A PDF's numbers are rounded, so a drawing in units far from these is scaled to them.
_LEAST_UNITS, _MOST_UNITS = 16, 2048


@lru_cache(maxsize=256)
def read_svg(data: bytes, label: str) -> Vector | Raster:
    """Raises `ArtError` for a file that is broken, past a limit, or refers to anything outside itself."""
    root = read_tree(data)
    try:
        settle_styles(root)
    except ArtError:
        raise
    except (ValueError, RecursionError):
        raise undrawable() from None
    box, frame = _frame(root)
    # svgelements raises all sorts for a malformed path. resvg draws as much of one as a browser does.
    with suppress(ValueError, TypeError, AttributeError, LookupError, ArithmeticError):
        return Vector(frame.width, frame.height, tuple(flat_parts(root, box, frame)))
    # An editor or a checkout may change the line ends of an SVG.
    digest = blake2b(data.replace(b"\r", b""), digest_size=10).hexdigest()
    is_colored = "color" not in root.attrib and any(CURRENT in element.attrib.values() for element in root.iter())
    return Raster(
        digest, frame.width, frame.height, _markup(root, box), "svg", label, color=BLACK if is_colored else None
    )


def _frame(root: Element) -> tuple[Rect, Rect]:
    """The part of the SVG that is shown, and the size that it is given."""
    stated = None
    with suppress(ValueError):
        width, height = (outlines.length(root.get(side, "")) for side in ("width", "height"))
        if width > 0 and height > 0:
            stated = Rect(0, 0, width, height)
    box = outlines.view_box(root) or stated
    if not box or not all(1e-7 < side < 1e7 for side in box[2:]):
        raise ArtError("It has no size.", "Give it a viewBox.")
    _, _, width, height = stated if stated and root.get("preserveAspectRatio") == "none" else box
    longer = max(width, height)
    scale = min(max(longer, _LEAST_UNITS), _MOST_UNITS) / longer
    if not min(width, height) * scale > 0:
        raise ArtError("It has no size.", "Give it a viewBox.")
    return box, Rect(0, 0, width * scale, height * scale)


def _markup(root: Element, box: Rect) -> bytes:
    """The SVG for resvg, without a size: that is set when it is drawn."""
    for name in ("width", "height", "preserveAspectRatio"):
        root.attrib.pop(name, None)
    root.set("viewBox", " ".join(map(str, box)))
    for element in root.iter():
        if styled := [name for name in element.attrib if name in STYLE_ONLY]:
            element.set("style", ";".join(f"{name}:{element.attrib.pop(name)}" for name in styled))
    return markup_of(root)
