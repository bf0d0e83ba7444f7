"""Reads what a command was given: its kits, and any roster."""

from collections.abc import Sequence
from pathlib import Path

from card_data.common.errors import InputError, Problem
from card_data.common.folders import Folders, folders_for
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
            kits.append(read_kit(source, options.allow, options.map, options.sheet))
        except InputError as error:
            problems += error.problems
    if options.roster is None or any(kit.faults for kit in kits):
        return kits, Seating()
    roster, own = Path(options.roster), [kit.path for kit in kits if not kit.builtin]
    folders = folders_for(roster, [*options.allow, *(path.parent for path in own)])
    seating = read_seats(roster, kits, folders)
    # A built-in kit gives way to the one that the roster plays by.
    named = [path for path in seating.kits if path not in own]
    return [_in_force(kit, named, folders) for kit in kits], seating


def _in_force(kit: Kit, named: Sequence[Path], folders: Folders) -> Kit:
    return load_system(kit.system, named, folders) if kit.system and kit.stem == kit.system and kit.builtin else kit
