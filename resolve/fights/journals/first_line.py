"""A journal's first line: the rules, the fighters and the party that a fight began with."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from card_data.common.errors import InputError, Problem, excerpt
from card_data.model.mechanics import KiBook
from card_data.model.party import Fact, Party, Wear, Written, in_full
from card_data.model.roster import Roster
from card_data.model.types import RECORDED
from card_data.reading.rosters.line_up import make_roster
from card_data.reading.rosters.party_store import read_wear, wear_json
from card_data.reading.rules.editions import recorded_book
from resolve.fights.journals.saved_fights import is_in_fights_folder

FORMAT = 3
_GIVEN = TypeAdapter(dict[str, dict[str, Fact]])


class Opening(NamedTuple):
    """How a fight began. `dice` are the rolls for monsters' health, and `id` is what a party's store knows it by.

    `benched` are the heroes of earlier fights as `--carry` found them, whether or not they are in this one.
    """

    roster: Roster
    seed: int
    best_play: bool
    dice: dict[str, list[int]]
    practice: bool = False
    id: str = ""
    benched: Mapping[str, Wear] | None = None
    format: int = FORMAT
    between: bool = False  # it is no fight, but a party's time between two


def header_of(opening: Opening, path: Path) -> dict[str, Any]:
    """The first line of a journal that is kept at `path`."""
    roster = opening.roster
    return {
        "format": FORMAT,
        "journal": "throwdown-kit",
        "started": datetime.now().astimezone().isoformat(timespec="seconds"),
        "system": roster.system,
        "seed": opening.seed,
        "best_play": opening.best_play,
        "kits": [str(kit.absolute() if kit.is_file() else kit) for kit in roster.kits],
        "distance": roster.distance,
        "fighters": [fighter.table() for fighter in roster.fighters],
        "dice": opening.dice,
        "practice": opening.practice,
        "between": opening.between,
        "party": _party_json(roster.party, opening.id, path) if roster.party else None,
        "benched": {name: wear_json(wear) for name, wear in (opening.benched or {}).items()},
        "rules": roster.book.model_dump(mode="json"),
        "ki_rules": roster.ki_book.model_dump(mode="json"),
    }


def _party_json(party: Party, fight: str, journal: Path) -> dict[str, Any]:
    """A journal that lies in the party's folder names it from there, so that the folder can be moved or copied."""
    file, folder = in_full(party.file), journal.resolve().parent
    if folder.is_relative_to(file.parent):
        file = Path(*[".."] * len(folder.relative_to(file.parent).parts), file.name)
    heroes = {"heroes": dict(party.heroes), "given": dict(party.given)}
    return {"file": file.as_posix(), "fight": fight, "seen": party.seen, **heroes}


def _read_party(fields: Any, journal: Path) -> tuple[Party, str]:
    heroes = {name: Written(*expect(written, list)) for name, written in expect(fields["heroes"], dict).items()}
    file = in_full(journal.resolve().parent / expect(fields["file"], str))
    named_in = None if is_in_fights_folder(journal) else journal
    given = _GIVEN.validate_python(fields.get("given", {}))
    return Party(file, heroes, expect(fields["seen"], int), named_in, given), expect(fields["fight"], str)


def expect(value: Any, kind: type, each: Callable[[Any], object] = bool) -> Any:
    """The value, if it is of a kind and `each` takes all its items."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if type(value) is not kind:
        raise ValueError(value)
    for item in items:
        each(item)
    return value


def read_dice(value: Any) -> dict[str, list[int]]:
    """Recorded faces, by what they were rolled for."""
    return dict(expect(value, dict, lambda faces: expect(faces, list, lambda face: expect(face, int))))


def read_texts(value: Any) -> list[str]:
    """A list of texts."""
    return list(expect(value, list, lambda text: expect(text, str)))


def read_opening(path: Path, line: bytes) -> Opening:
    """A journal's first line. Raises `InputError`."""
    try:
        header = json.loads(line)
        version = header["format"] if header["journal"] == "throwdown-kit" else None
    except (ValueError, KeyError, TypeError, RecursionError):
        version = None
    if version is None:
        fix = "Name the .jsonl file that `resolve fight` wrote."
        raise InputError(
            Problem("journal", "This is not a fight's journal, or it was cut off at once.", fix, str(path))
        )
    if version not in range(1, FORMAT + 1):
        message = f"The journal is in format {excerpt(version)}, and this release reads up to format {FORMAT}."
        raise InputError(Problem("format", message, "Upgrade throwdown-kit.", str(path), 1))
    try:
        book = recorded_book(expect(header["system"], str), expect(header["rules"], dict))
        ki = KiBook.model_validate(header["ki_rules"], context=RECORDED)
        tables = expect(header["fighters"], list, lambda table: expect(table, dict))
        roster = make_roster(book, ki, tables, str(header["distance"]))
        roster = replace(roster, kits=tuple(map(Path, read_texts(header["kits"]))), warnings=())
        party, fight = _read_party(header["party"], path) if header.get("party") else (None, "")
        benched = {name: read_wear(wear) for name, wear in expect(header.get("benched", {}), dict).items()}
        seed, dice = expect(header["seed"], int), read_dice(header["dice"])
        best_play, practice = bool(header["best_play"]), bool(header.get("practice"))
        return Opening(
            replace(roster, party=party),
            seed,
            best_play,
            dice,
            practice,
            fight,
            benched,
            version,
            bool(header.get("between")),
        )
    except (ValueError, KeyError, TypeError, InputError):
        message = "The journal's first line, which holds the rules and the fighters, is damaged."
        raise InputError(Problem("journal", message, "Use a copy from before it was changed.", str(path), 1)) from None
