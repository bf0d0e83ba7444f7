"""Renders pages and faces to PNG, through the same PDF writer that prints them."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice, repeat

from PIL import Image, ImageChops

from card_data.common import limits
from card_data.common.errors import refusal
from deckgen.drawing.colors import BLACK
from deckgen.drawing.face import Face, Group, Item, Page, Shape
from deckgen.drawing.geometry import Rect, turn
from deckgen.drawing.paths import Path
from deckgen.pdf.images import Images
from deckgen.pdf.reader import render
from deckgen.pdf.writer import Properties, write_pdf
from deckgen.pipeline.progress import Progress, quiet

_AT_ONCE = 8
_DEVICES = re.compile(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)$")


def safe_name(name: str, fallback: str = "card") -> str:
    """Part of a file name that is legal on every system: letters, digits and hyphens."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name))
    return _DEVICES.sub(r"\1-1", "-".join(words)[:40].strip("-")) or fallback


def upright(face: Face, is_back: bool) -> Face:
    """A landscape face on the portrait card that services print. Its back turns the other way, to end up behind it."""
    if face.width <= face.height:
        return face
    matrix = turn(Rect(0, 0, face.height, face.width), 270 if is_back else 90)
    return Face(face.height, face.width, [Group([face], matrix)], shape=face.shape)


def stretched(items: list[Item], size: tuple[float, float], across: int, down: int) -> Page:
    """A page of one point to the pixel, which a drawing of that size fills."""
    return Page(across, down, [Group(items, (across / size[0], 0, 0, down / size[1], 0, 0))])


def rendered(pages: Sequence[Page], dpi: float, images: Images, bleed: float = 0) -> Iterator[Image.Image]:
    sizes = [(round(page.width * dpi / 72), round(page.height * dpi / 72)) for page in pages]
    if any(width * height > limits.IMAGE_PIXELS for width, height in sizes):
        raise refusal(
            f"The picture would be past the limit of {limits.IMAGE_PIXELS // 10**6} megapixels.", "Lower --dpi."
        )
    return render(write_pdf(pages, Properties("", bleed=bleed), images), sizes)


def pngs(
    pages: Sequence[Page],
    dpi: float,
    images: Images,
    bleed: float = 0,
    progress: Progress = quiet,
    edges: Sequence[Path] = (),
) -> list[bytes]:
    """Each page as a PNG that records its dpi. Encoding costs most, and runs on several threads.

    A page that has a path in `edges` is clear outside it.
    """

    def encode(image: Image.Image) -> bytes:
        file = io.BytesIO()
        image.save(file, "PNG", dpi=(dpi, dpi), compress_level=4)
        return file.getvalue()

    @cache
    def mask(width: float, height: float, edge: Path) -> Image.Image:
        (drawn,) = rendered([Page(width, height, [Shape(edge, BLACK)])], dpi, images)
        return ImageChops.invert(drawn.convert("L"))

    def cut(image: Image.Image, page: Page, edge: Path) -> Image.Image:
        if edge:
            image.putalpha(mask(page.width, page.height, edge))
        return image

    files: list[bytes] = []
    pictures = map(cut, rendered(pages, dpi, images, bleed), pages, edges or repeat(()))
    with ThreadPoolExecutor(4) as pool:
        while done := list(pool.map(encode, islice(pictures, _AT_ONCE))):
            files += done
            progress("Rendering", len(files), len(pages))
    return files
