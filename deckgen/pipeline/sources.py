"""Reads what a command was given: its kits, and any roster."""

from collections.abc import Sequence
from pathlib import Path

from card_data.common.errors import InputError, Mistake, Problem
from card_data.common.folders import folders_for
from card_data.model.builtin import KITS
from card_data.model.kit import Kit
from card_data.reading.loader import load_system, read_kit
from deckgen.layout.seats import Seating, read_seats
from deckgen.pipeline.options import Options

Source = str | Path


def read_sources(sources: Sequence[Source], options: Options, problems: list[Problem]) -> tuple[list[Kit], Seating]:
    """Each source that can be read, or the built-in kits. What stops the others goes to `problems`."""
    kits = []
    for source in dict.fromkeys(sources or KITS):
        try:
            kits.append(read_kit(source, options.allow))
        except InputError as error:
            problems += error.problems
    if options.roster is None or any(kit.faults for kit in kits):
        return kits, Seating()
    seating = read_seats(Path(options.roster), kits)
    return _with_rosters_rules(kits, seating, Path(options.roster), options.allow), seating


def _with_rosters_rules(kits: list[Kit], seating: Seating, roster: Path, allow: Sequence[str | Path]) -> list[Kit]:
    """A built-in kit gives way to the one that the roster plays by, which may read only the roster's folder."""
    folders = folders_for(roster, allow)
    named = [path for path in seating.kits if path not in [kit.path for kit in kits]]
    for path in named:
        try:
            folders.find(str(path.absolute()), roster)
        except Mistake as error:
            raise InputError(Problem("file", error.message, error.fix, str(roster))) from None
    return [load_system(kit.system, named, folders) if kit.builtin and kit.system else kit for kit in kits]
