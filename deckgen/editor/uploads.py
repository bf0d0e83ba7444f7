"""Checks a file that was dropped on the page, and keeps it without replacing any other."""

import io
from pathlib import Path

from PIL import Image

from card_data.common.errors import InputError, Mistake
from card_data.common.files import PICTURE_ENDINGS
from card_data.reading.card_sources import LIST_ENDINGS
from card_data.reading.lists.sources.opening import open_list
from deckgen.art.files import is_svg, read_raster
from deckgen.art.svg.reading import read_svg
from deckgen.editor.store import Versions, file_name, free_path, save, writable


def is_picture(name: str) -> bool:
    return name.lower().endswith(PICTURE_ENDINGS)


def keep_picture(name: str, data: bytes, into: Path, folder: Path) -> Path:
    """Raises `Mistake` unless it is a picture that can be printed."""
    name = file_name(name)
    if not is_picture(name):
        raise Mistake(f"{name} is not a picture.", "Use a PNG, JPEG, WebP, GIF, BMP or SVG file.")
    try:
        if is_svg(data):
            read_svg(data, name)
        else:
            read_raster(data, name)
            _decode(data)
    except Mistake as error:
        raise Mistake(f"{name}: {error.message}", error.fix) from None
    return _keep(into / name, data, folder)


def _decode(data: bytes) -> None:
    try:
        with Image.open(io.BytesIO(data)) as image:
            image.draft(None, (64, 64))
            image.load()
    except Exception:  # a damaged file can make a decoder raise anything
        raise Mistake("The picture is damaged.", "Save it again from the program that made it.") from None


def keep_list(name: str, data: bytes, into: Path, folder: Path) -> Path:
    """Raises `Mistake`, and keeps nothing, unless it can be read."""
    name = file_name(name)
    if Path(name).suffix.lower() not in LIST_ENDINGS:
        raise Mistake(f"{name} is neither a list nor a picture.", "Use .xlsx, .ods, .csv, .json, or pictures.")
    path = _keep(into / name, data, folder)
    try:
        open_list(path, [])
    except InputError as error:
        path.unlink()
        raise Mistake(f"{name}: {error.problems[0].message}", error.problems[0].fix) from None
    return path


def _keep(wanted: Path, data: bytes, folder: Path) -> Path:
    writable(wanted.parent, folder)
    path = free_path(wanted, data if is_picture(wanted.name) else None)
    if not path.exists():
        save({path: Versions(None, data)}, folder)
    return path
