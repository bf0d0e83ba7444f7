"""Whose a file in the output folder is, so that a command replaces only what the same source made.

A file shows by itself whether this program wrote it. Which source it came from is noted in the user's own data folder:
in the file, a path would be given away with it, and would make one deck give different bytes in two places.
"""

import csv
import io
import json
import os
import re
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from card_data.common.files import write_files
from card_data.common.home import data_folder
from deckgen.art.png import parts_of

_MOST_FOLDERS = 500


def _is_pdf(data: bytes) -> bool:
    """A viewer that saves notes in a PDF adds a second end to it, or writes it anew under another header."""
    return b"ReportLab" in data[:200] and b"/Creator (deckgen)" in data and data.count(b"\n%%EOF") == 1


def _is_png(data: bytes) -> bool:
    """Ours hold their pixels and their dpi, and nothing that a paint program adds."""
    parts = parts_of(data)
    return bool(parts and parts.before[37:41] == b"pHYs" and (len(parts.before), len(parts.after)) == (54, 12))


def _is_pack(data: bytes) -> bool:
    members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    return "cover.png" in (each.filename for each in members) and {each.date_time[0] for each in members} == {2000}


def _is_room(data: bytes) -> bool:
    members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    return members[0].filename == "0.json" and {each.date_time[0] for each in members} == {2000}


def signed(page: bytes) -> bytes:
    """A web page with a last line by which any change to it shows."""
    return page + f"<!-- deckgen {sha256(page).hexdigest()[:16]} -->\n".encode()


def _is_page(data: bytes) -> bool:
    return data == signed(data.rpartition(b"<!-- deckgen ")[0])


def _is_manifest(data: bytes) -> bool:
    header, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    return header == ["number", "code", "name", "front", "back"] and {len(row) for row in rows} == {5}


def _is_saved_object(data: bytes) -> bool:
    return list(json.loads(data)) == ["SaveName", "ObjectStates"]


def _is_cut_svg(data: bytes) -> bool:
    return bool(re.match(rb'<\?xml .*\n<svg .*\n<g id="cut" fill="none" stroke="#ff0000"', data))


def _is_cut_dxf(data: bytes) -> bool:
    return b"AC1009\r\n  9\r\n$INSUNITS" in data[:100] and b"\r\nSCORE\r\n" in data[:500]


_SIGNS: dict[str, Callable[[bytes], bool]] = {
    ".pdf": _is_pdf,
    ".png": _is_png,
    ".zip": _is_pack,
    ".vtt": _is_room,
    ".html": _is_page,
    ".csv": _is_manifest,
    ".json": _is_saved_object,
    ".svg": _is_cut_svg,
    ".dxf": _is_cut_dxf,
}


def is_output(path: Path) -> bool:
    """Whether some release wrote the file, and nobody has saved over it."""
    with suppress(ValueError, TypeError, IndexError, RecursionError, csv.Error, zipfile.BadZipFile):
        return path.suffix in _SIGNS and path.is_file() and _SIGNS[path.suffix](path.read_bytes())
    return False


class Origins:
    """Where the files of one folder came from. What cannot be read or kept is simply not known."""

    def __init__(self, folder: Path) -> None:
        self._folder, name = folder, sha256(os.fsencode(os.path.normcase(os.path.realpath(folder)))).hexdigest()[:32]
        self._file = data_folder() / "origins" / f"{name}.json"
        self._known: dict[str, list[str]] = {}
        with suppress(OSError, ValueError, TypeError, AttributeError):
            self._known = {key: [source, mark] for key, (source, mark) in json.loads(self._file.read_bytes()).items()}

    def source_of(self, path: Path, even_if_changed: bool = False) -> str | None:
        source, mark = self._known.get(self._key(path), (None, None))
        return source if source and (even_if_changed or mark == sha256(path.read_bytes()).hexdigest()) else None

    def note(self, files: Mapping[Path, tuple[str, bytes]]) -> None:
        """Each with its source and its bytes."""
        self._known |= {self._key(path): [source, sha256(data).hexdigest()] for path, (source, data) in files.items()}
        with suppress(OSError):
            is_new = not self._file.exists()
            write_files({self._file: json.dumps(self._known).encode()}, private=True)
            known = self._file.parent.glob("*.json") if is_new else ()
            for old in sorted(known, key=os.path.getmtime)[:-_MOST_FOLDERS]:
                old.unlink()

    def _key(self, path: Path) -> str:
        """On Windows and macOS, Cards.pdf is cards.pdf."""
        return path.relative_to(self._folder).as_posix().casefold()
