"""The decks, rosters and translations that lie in a folder, or a little below it."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from card_data.common.errors import InputError
from card_data.common.text import read_text
from card_data.reading.card_sources import LIST_ENDINGS
from deckgen.editor.store import is_inside

_DEEPEST, _MOST_FOLDERS, _MOST_FOUND = 2, 300, 60
_SKIPPED = ("output", "node_modules", "__pycache__", "AppData", "Library")
_IS_DECK = re.compile(r"(?im)^\s*(\[\[?\s*(cards?|deck|rows)\s*\]|(extends|rows|system|cards?)\s*=)")
_IS_ROSTER = re.compile(r"(?im)^\s*(\[\[\s*fighters?\s*\]|fighters?\s*=\s*\[)")
_EDITION = re.compile(r".+\.[a-z]{2,3}(-\w+)?\.csv")


def _folders(folder: Path, deepest: int) -> Iterator[list[Path]]:
    for seen, (parent, inner, names) in enumerate(os.walk(folder)):
        is_deep = len(Path(parent).relative_to(folder).parts) >= deepest or seen > _MOST_FOLDERS
        inner[:] = [] if is_deep else [name for name in inner if name[0] != "." and name not in _SKIPPED]
        paths = [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
        yield [path for path in paths if path.suffix.lower() in (".toml", *LIST_ENDINGS) and is_inside(path, folder)]


def _text(path: Path) -> str:
    """Empty unless it is TOML."""
    with suppress(InputError):
        return read_text(path).text if path.suffix.lower() == ".toml" else ""
    return ""


def _latest(paths: list[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)[:_MOST_FOUND]


def decks_in(folder: Path) -> list[Path]:
    """The latest first. A list that a deck beside it names is a part of that deck."""
    found: list[Path] = []
    for paths in _folders(folder, _DEEPEST):
        texts = {path: _text(path) for path in paths}
        decks = {path: text for path, text in texts.items() if _IS_DECK.search(text) and not _IS_ROSTER.search(text)}
        decks = {path: text for path, text in decks.items() if not path.with_suffix(".party.jsonl").exists()}
        lists = (
            path for path in paths if path.suffix.lower() not in (".toml", ".txt", ".json", ".jsonl") and path.is_file()
        )
        named = "\n".join(decks.values())
        found += [*decks, *(path for path in lists if path.name not in named and not _EDITION.fullmatch(path.name))]
    return _latest(found)


def rosters_in(folder: Path, deepest: int = _DEEPEST) -> list[Path]:
    """A party that was made on the referee's page has its heroes in its store."""
    paths = (path for paths in _folders(folder, deepest) for path in paths if path.suffix.lower() == ".toml")
    return _latest(
        [path for path in paths if _IS_ROSTER.search(_text(path)) or path.with_suffix(".party.jsonl").is_file()]
    )


def house_kits(folder: Path, kit: str) -> list[Path]:
    """The decks in the folder itself that extend a built-in kit."""
    extends = re.compile(rf"""(?im)^\s*extends\s*=\s*["']{re.escape(kit)}["']""")
    return _latest([path for paths in _folders(folder, 0) for path in paths if extends.search(_text(path))])


def translations_in(folder: Path, stem: str) -> dict[str, Path]:
    """Those of one deck, by language."""
    parts = {name: name.rsplit(".", 2) for name in sorted(os.listdir(folder) if folder.is_dir() else ())}
    return {part[1]: folder / name for name, part in parts.items() if part[::2] == [stem, "csv"]}
