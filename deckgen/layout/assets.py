"""What a kit's faces are made from: its templates, fonts, pictures and fighters."""

from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from card_data.common.errors import InputError, Mistake, Problem
from card_data.common.files import read_bytes, supposed
from card_data.model.kit import Kit
from card_data.reading.design import read_design
from deckgen.art.errors import ArtError
from deckgen.art.files import is_svg, read_raster
from deckgen.art.framing import framed
from deckgen.art.placing import place_icon
from deckgen.art.vector import Vector
from deckgen.drawing.pictures import Raster
from deckgen.icons.library import IconLibrary, OwnIcon
from deckgen.layout.fighters.seats import Seat
from deckgen.text.typesetter import Typesetter


class Artwork(NamedTuple):
    """`identity` tells it from other pictures: a hash of a user's file, or the name of a built-in one."""

    picture: Vector | Raster
    identity: str


class Assets:
    """Each is read once. What is wrong with the kit's design goes to `problems`."""

    def __init__(self, kit: Kit, low_ink: bool, seats: tuple[Seat, ...], problems: list[Problem]) -> None:
        self.kit, self.low_ink, self.seats = kit, low_ink, seats
        self.design = read_design(kit, problems)
        self.icons = IconLibrary(kit, self.design.icons)
        self.icon = cache(self._icon)
        self.picture = cache(self._picture)
        self.typesetter = Typesetter(self.design, low_ink, lambda name: partial(place_icon, self.icon(name).picture))
        self._framings = {name: framing for reading in kit.lists for name, framing in reading.framings}
        self.picture_files: set[Path] = set()
        self.read_elsewhere: set[Path] = set()  # by other processes, for the same faces
        self.has_pictures = False

    @property
    def files(self) -> set[Path]:
        """Every file that was read."""
        return self.picture_files | self.typesetter.files | self.read_elsewhere

    def _picture(self, name: str, beside: Path) -> Artwork:
        """The picture that the file `beside` names. Raises `ArtError`."""
        data, path = self._read(name, beside)
        self.has_pictures = True
        try:
            if name in self._framings:
                data, path = framed(data, self._framings[name]), None
            picture = self._svg(data, name) if is_svg(data) else read_raster(data, name, path)
        except ArtError as error:
            raise ArtError(f'"{name}": {error.message}', error.fix, error.message) from None
        if isinstance(picture, Raster):
            return Artwork(picture, picture.digest)
        # An editor or a checkout may change the line ends of an SVG.
        return Artwork(picture, blake2b(data.replace(b"\r", b""), digest_size=10).hexdigest())

    def _svg(self, data: bytes, name: str) -> Vector | Raster:
        from deckgen.art.svg.lettering import with_fonts
        from deckgen.art.svg.reading import read_svg

        picture = read_svg(data, name)
        if isinstance(picture, Vector):
            return picture
        return with_fonts(picture, self.typesetter)

    def _read(self, name: str, beside: Path) -> tuple[bytes, Path | None]:
        """With the file on disk that they are from, if there is one."""
        if name in self.kit.pictures:
            return self.kit.pictures[name], None
        try:
            path = self.kit.folders.find(name, beside)
            self.picture_files.add(path)
            return read_bytes(path), path.absolute() if supposed(path) is None else None
        except InputError as error:
            raise ArtError(f'"{name}": {error.problems[0].message}', error.problems[0].fix) from None
        except Mistake as error:
            raise ArtError(error.message, error.fix, error.cause, error.subjects) from None

    def _icon(self, name: str) -> Artwork:
        """An icon of the kit's, a built-in one, or one from a pack. Raises `ArtError`."""
        try:
            found = self.icons.find(name)
        except Mistake as error:
            raise ArtError(error.message, error.fix, error.cause, error.subjects) from None
        if isinstance(found, OwnIcon):
            return self.picture(found.file, found.beside)
        return Artwork(self._svg(found.svg(), found.name), found.name)
