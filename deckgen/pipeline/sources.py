"""Reads what a command was given: its kits, and any roster."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from card_data.common.errors import InputError, Problem, raise_errors
from card_data.common.folders import Folders, folders_for
from card_data.common.text import read_text
from card_data.model.builtin import SECOND_DECKS, WHOLE_KIT, add_on
from card_data.model.kit import Kit
from card_data.reading.add_ons import is_add_on, played_by
from card_data.reading.loader import load_system, read_kit
from deckgen.layout.fighters.seats import Seating
from deckgen.pipeline.looks import look_named, with_look
from deckgen.pipeline.options import Options
from deckgen.pipeline.plain_pieces import with_plain_pieces

Source = str | Path


def read_source(source: Source, options: Options) -> Kit:
    """One source in its own language. Raises `InputError`."""
    look = options.look and (look_named(options.look) or options.look)
    kit = read_kit(source, options.allow, options.map, options.sheet, look or "")
    _refuse_a_translation(kit)
    if deck := deck_beside(kit.path):
        message = f"This is the list alone, without the design and the settings that are in {deck.name}."
        alone = Problem("option", message, "Name that file instead.", str(kit.path), severity="warning")
        kit = replace(kit, warnings=(*kit.warnings, alone))
    kit = with_plain_pieces(kit)
    return with_look(kit, look) if look else kit


def deck_beside(path: Path) -> Path | None:
    """The deck file that goes on from a list, such as `loot.toml` for `loot.csv`."""
    if path.suffix.lower() in ("", ".toml") or not (deck := path.with_suffix(".toml")).is_file():
        return None
    with suppress(InputError):
        text = read_text(deck).text
        return deck if f'"{path.name}"' in text or f"'{path.name}'" in text else None
    return None


def read_edition(source: Source, options: Options) -> Kit:
    """One source, in the language that is asked for. Raises `InputError`."""
    problems: list[Problem] = []
    kits, _ = read_sources([source], options, problems)
    raise_errors(problems)
    return kits[0]


def _refuse_a_translation(kit: Kit) -> None:
    """It would print as a list, under the very name of its edition's PDF."""
    stem, _, language = kit.path.stem.rpartition(".")
    if stem and kit.path.suffix.lower() == ".csv":
        from deckgen.translations.worksheet import is_worksheet

        if is_worksheet(kit.path):
            fix = f'To print that edition, name the deck "{stem}" instead, and add --language {language}.'
            raise InputError(Problem("file", "This is a translation, not a list of cards.", fix, str(kit.path)))


def read_sources(sources: Sequence[Source], options: Options, problems: list[Problem]) -> tuple[list[Kit], Seating]:
    """Each source that can be read, or the built-in kits. What stops the others goes to `problems`."""
    kits, seating = _read_originals(sources, options, problems)
    if options.language is None:
        return kits, seating
    from deckgen.translations.translating import in_language

    editions = []
    for kit in kits:
        try:
            editions.append(in_language(kit, options.language))
        except InputError as error:
            problems += [*kit.faults, *error.problems]
    return editions, seating


def _read_originals(sources: Sequence[Source], options: Options, problems: list[Problem]) -> tuple[list[Kit], Seating]:
    kits = []
    for source in dict.fromkeys(sources or WHOLE_KIT):
        try:
            kits.append(read_source(source, options))
        except InputError as error:
            problems += error.problems
    if options.roster is None or any(kit.faults for kit in kits):
        return kits, Seating()
    from deckgen.layout.fighters.values import read_seats

    roster, own = Path(options.roster), [kit.path for kit in kits if not kit.builtin and not is_add_on(kit)]
    folders = folders_for(roster, [*options.allow, *(path.parent for path in own)])
    folders.check_link(roster)
    seating = read_seats(roster, kits, folders)
    # A built-in kit gives way to the one that the roster plays by.
    named = [path for path in seating.kits if path not in own]
    houses = [*named, *(kit.path for kit in kits if kit.system and kit.path in own)]
    in_force = [_under(kit, houses, folders) if is_add_on(kit) else _in_force(kit, named, folders) for kit in kits]
    return [kit for kit in in_force if not is_add_on(kit) or any(entry.card.count for entry in kit.entries)], seating


def _in_force(kit: Kit, named: Sequence[Path], folders: Folders) -> Kit:
    if kit.system and kit.stem == kit.system and kit.builtin:
        return load_system(kit.system, [path for path in named if not add_on(path)], folders)
    return kit


def _under(printed: Kit, houses: Sequence[Path], folders: Folders) -> Kit:
    assert printed.system is not None
    others = [path for path in houses if add_on(path) != printed.path]
    house = load_system(printed.system, others, folders)
    has_cards = any(entry.mechanics for entry in printed.entries if entry.card.count)
    if has_cards and printed.stem not in SECOND_DECKS.values():  # it is played by its own rules
        return printed
    return played_by(printed, house)
