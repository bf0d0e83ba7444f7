"""Pictures that print as pixels. These records hold a picture's bytes; `deckgen.art` decodes them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from card_data.model.units import RGB
from deckgen.drawing.faults import Fault

# A share of a picture: left, top, right, bottom. Beyond 0 and 1, the picture is extended.
Window = tuple[float, float, float, float]
WHOLE: Window = (0, 0, 1, 1)


@dataclass(frozen=True)
class Raster:
    """`digest` is a hash of the picture's file, and `label` its name in messages.

    By its `form`, `data` is a picture's `file`, the markup of an `svg`, or deflated CMYK `inks`.
    An SVG's width and height are in its own units. It is drawn with `detail` pixels along its longer side,
    with `color` for `currentColor`, and with its text in `fonts`, each the bytes of a file.
    A `file` on disk has its `path` and no `data`, so that a deck's photographs are never all in memory.
    `faults` are warnings for any box that shows it.
    """

    digest: str
    width: float = field(compare=False)
    height: float = field(compare=False)
    data: bytes = field(compare=False, repr=False)
    form: Literal["file", "svg", "inks"] = field(default="file", compare=False)
    label: str = field(default="", compare=False)
    detail: int = 0
    color: RGB | None = None
    fonts: tuple[bytes, ...] = field(default=(), repr=False)
    faults: tuple[Fault, ...] = field(default=(), compare=False)
    path: Path | None = field(default=None, compare=False)

    @property
    def scalable(self) -> bool:
        return self.form == "svg"


class Crop(NamedTuple):
    """The part of a picture that is shown.

    It is `faded` in low ink. An icon that has no colours of its own takes on `tint`. A picture that is a
    `whole_card` has its rounded corners filled in. With a `silhouette`, all of it is that colour, as in a shadow.
    """

    raster: Raster
    window: Window = WHOLE
    faded: bool = False
    tint: RGB | None = None
    whole_card: bool = False
    silhouette: RGB | None = None

    def content(self) -> Any:
        _, *rest = self
        return self.raster.digest, self.raster.color, self.raster.fonts, *rest
