"""The record of a deck's earlier builds, from which it can be read again as it was.

Each build is one JSON file in the user's data folder, and holds the deck's TOML and lists but not its pictures. It is
not put in the PDF, which is shared, and would give away notes that were never printed.
"""

import json
import os
import time
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from shutil import rmtree
from typing import Any, NamedTuple

from card_data.common import limits
from card_data.common.errors import InputError, Problem, Summary, excerpt, refusal, suggest
from card_data.common.files import read_bytes, write_files
from card_data.common.home import data_folder
from card_data.model.builtin import HOME
from card_data.model.kit import Kit
from deckgen.pdf.record import Printed
from deckgen.pipeline.options import Options
from deckgen.pipeline.proof import Proof
from deckgen.pipeline.reprint import Earlier, printed, sheet_fingerprint

_FORMAT = 1
_MOST_DECKS = 200
READING = ("map", "sheet", "look", "players")


class Build(NamedTuple):
    """`name` is the one that it was given, and `version` the deck's own. `labels` are those of its cards."""

    name: str
    version: str
    time: float
    source: Path
    options: dict[str, Any]
    files: dict[Path, bytes]
    labels: frozenset[str]
    cards: Printed
    sheets: frozenset[str]
    is_printed: bool  # it was named, or was a reprint: a plain build may be only a look

    @property
    def title(self) -> str:
        return self.name or f"the build of {time.strftime('%Y-%m-%d %H:%M:%S', time.localtime(self.time))}"

    def completed(self, options: Options) -> Options:
        """A deck is read now as it was read then, and for as many players, unless it is told otherwise."""
        return replace(options, **{key: value for key, value in self.options.items() if not getattr(options, key)})


def _folder(kit: Kit) -> Path:
    """A list and the TOML deck that goes on from it share one."""
    place = os.path.normcase(os.path.join(os.path.realpath(kit.path.parent), kit.stem))
    return data_folder() / "builds" / sha256(os.fsencode(place)).hexdigest()[:32]


def files_of(kit: Kit) -> dict[Path, bytes]:
    paths = [*(layer.path for layer in kit.layers), *(each.file for each in kit.lists)]
    paths += [kit.translation.path] if kit.translation else []
    return {path.absolute(): read_bytes(path) for path in paths if path.is_file() and HOME not in path.parents}


def keep(proof: Proof, options: Options, with_backs: bool) -> None:
    """Raises `OSError`, but only for one that is named."""
    kit, name = proof.kit, (options.version or "").strip()
    with suppress(*() if name else (OSError, InputError)):
        record: dict[str, Any] = {
            "version": kit.deck.version,
            "source": str(kit.path.absolute()),
            "options": {key: value for key in READING if (value := getattr(options, key))},
            "files": {str(path): b64encode(data).decode() for path, data in files_of(kit).items()},
            "labels": list(dict.fromkeys(copy.label for copy in proof.copies)),
            "cards": [[*sides, count] for sides, count in printed(proof.copies, with_backs).items()],
            "sheets": [sheet_fingerprint(sheet.pages) for sheet in proof.sheets],
        }
        key = sha256((name.casefold() or json.dumps(record)).encode("utf-8", "replace")).hexdigest()[:16]
        folder, kind = _folder(kit), "named" if name else "reprint" if options.changed_since else "plain"
        is_new = not folder.exists()
        record |= {"format": _FORMAT, "name": name, "time": time.time()}
        write_files({folder / f"{kind}-{key}.json": json.dumps(record).encode()}, private=True)
        room = limits.BUILDS_BYTES
        for number, path in enumerate(sorted(folder.glob(f"{kind}-*.json"), key=os.path.getmtime, reverse=True)):
            room -= path.stat().st_size
            if number >= limits.BUILDS_KEPT or (number and room < 0):
                path.unlink()
        unnamed = (each for each in folder.parent.iterdir() if not any(each.glob("named-*")))
        for other in sorted(unnamed, key=os.path.getmtime)[:-_MOST_DECKS] if is_new else ():
            rmtree(other)


def check_name(proof: Proof, name: str) -> None:
    """A name stays with the cards that it was given to."""
    fronts = printed(proof.copies, with_backs=False)
    named = (build for build in builds_of(proof.kit) if build.name.casefold() == name.strip().casefold())
    if any(Counter((front, "") for front, _ in build.cards.elements()) != fronts for build in named):
        raise refusal(f'There is a version "{excerpt(name)}" already, with other cards.', "Choose another name.")


def removed_since(proof: Proof, old: Earlier) -> list[Problem]:
    """A PDF does not hold its cards' names, but the record of its build does."""
    labels = next((build.labels for build in builds_of(proof.kit) if build.cards == old.cards), frozenset())
    gone = sorted(filter(None, labels - {copy.label for copy in proof.copies}))
    message = f"No longer in the deck: {excerpt(', '.join(gone), 400)}."
    return [Summary("reprint", message, "Take them out of their sleeves.", str(old.path), severity="warning")] * bool(
        gone
    )


def _read(folder: Path) -> Iterator[Build]:
    for path in folder.glob("*.json"):
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            said = json.loads(path.read_bytes())
            files = {Path(name): b64decode(data) for name, data in said["files"].items()}
            cards = Counter({(front, back): count for front, back, count in said["cards"]})
            head = said["name"], said["version"], said["time"], Path(said["source"]), said["options"]
            is_printed = not path.name.startswith("plain")
            yield Build(*head, files, frozenset(said["labels"]), cards, frozenset(said["sheets"]), is_printed)


def builds_of(kit: Kit) -> list[Build]:
    """The latest first."""
    return sorted(_read(_folder(kit)), key=lambda build: -build.time)


def build_named(kit: Kit, name: str) -> Build:
    """Or else the last build of the deck's own `version` of that name. Raises `InputError`."""
    builds = builds_of(kit)
    for key in ("name", "version", "title"):
        for build in builds:
            if getattr(build, key).casefold() == name.strip().casefold():
                return build
    known = [each for build in builds for each in (build.name, build.version) if each]
    fix = suggest(name, dict.fromkeys(known)) if known else "Name one as you print it, with build --version NAME."
    raise refusal(f'"{excerpt(name)}" is no file, and no version of this deck.', fix)
