"""Pictures and icons for the page. Each is drawn to pixels here, so that no SVG of a user's reaches the browser."""

import os
from pathlib import Path

from card_data.common.errors import Mistake
from card_data.common.files import PICTURE_ENDINGS
from card_data.model.units import MM
from deckgen.art.finished import Bleed
from deckgen.art.placing import place_art, place_icon
from deckgen.drawing.face import Face
from deckgen.drawing.geometry import Rect
from deckgen.editor.changes.fields import Json
from deckgen.editor.faces import Faces, Pictures
from deckgen.editor.store import is_inside
from deckgen.icons.search import search

_MOST_ICONS, _MOST_PICTURES, _MOST_FOLDERS = 60, 60, 200
_INK = (39, 48, 63)
_ICON, _ART = 16 * MM, 60 * MM


def icons_json(faces: Faces, pictures: Pictures, words: str) -> list[Json]:
    """With no words, the built-in icons and the deck's own."""
    library = faces.assets.icons
    names = search(words, library.names()) if words.strip() else library.names(with_packs=False)
    icons = []
    for name in names[:_MOST_ICONS]:
        try:
            drawn = place_icon(faces.assets.icon(name).picture, Rect(0, 0, _ICON, _ICON).inset(MM), _INK)
        except Mistake:
            continue
        icons.append({"name": name, "picture": pictures.name(Face(_ICON, _ICON, [drawn]))})
    return icons


def art_json(faces: Faces, pictures: Pictures, name: str, beside: Path) -> Json:
    """The whole of a picture. Raises `Mistake`."""
    picture = faces.assets.picture(name, beside).picture
    aspect = min(8, max(1 / 8, picture.width / picture.height))
    size = (_ART, _ART / aspect) if aspect > 1 else (_ART * aspect, _ART)
    room, bleeds = Rect(0, 0, *size), (False,) * 4
    drawn = place_art(
        picture,
        room,
        cover=False,
        focus=(0.5, 0.5),
        own_bleed=Bleed(),
        bleeds=bleeds,
        color=_INK,
        faded=False,
        faults=[],
    )
    face = Face(*size, [drawn])
    return {"name": name, "picture": pictures.name(face), "aspect": aspect}


def pictures_in(folder: Path) -> list[str]:
    """Some of the pictures in a folder and below it, as a deck there would name them."""
    names: list[str] = []
    for seen, (parent, inner, files) in enumerate(os.walk(folder)):
        inner[:] = sorted(name for name in inner if not name.startswith(".") and name != "output")
        paths = (Path(parent, name) for name in sorted(files) if name.lower().endswith(PICTURE_ENDINGS))
        names += [path.relative_to(folder).as_posix() for path in paths if is_inside(path, folder)]
        if len(names) >= _MOST_PICTURES or seen > _MOST_FOLDERS:
            break
    return names[:_MOST_PICTURES]
