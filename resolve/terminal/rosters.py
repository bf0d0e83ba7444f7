"""The roster, the system and the kits that a command's arguments mean."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from card_data.common.errors import suggest
from card_data.model.builtin import GAMES, KITS, OWN_GAME, USUAL
from card_data.model.mechanics import FIGHTING
from card_data.model.roster import Roster
from card_data.reading.loader import has_own_game, system_named_by
from card_data.reading.rosters.line_up import empty_roster
from card_data.reading.rosters.roster import load_roster, system_of_kit
from resolve.errors import Illegal, Unreadable
from resolve.terminal.output import warn


def named_roster(path: Path | None, kits: Sequence[str] | None) -> Roster | None:
    roster = load_roster(path, kits or ()) if path else None
    warn(roster.warnings if roster else ())
    return roster


def asked_of(path: Path | None, kits: Sequence[str] | None, systems: Iterable[str] = (USUAL,)) -> Roster | None:
    """The roster for a single question. With none, the doubts about the kits are still told."""
    if kits and not path:
        systems = (OWN_GAME,) if has_own_game(kits) else systems
        warn(dict.fromkeys(problem for system in systems for problem in empty_roster(system, kits).warnings))
    return named_roster(path, kits)


def fighting_system(system: str) -> str:
    if system.lower() not in (*FIGHTING, OWN_GAME):
        fix = f"Name it as a kit: --kit {system.lower()}" if system.lower() in GAMES else suggest(system, FIGHTING)
        raise Unreadable(f'There is no system "{system}".', fix)
    return system.lower()


def _system_of(kits: Sequence[str]) -> str:
    """The built-in game that some kits are for."""
    named = {kit.lower() if kit.lower() in KITS else system_named_by(Path(kit)) for kit in kits}
    return next((system for system in FIGHTING if system in named), USUAL)


def cast_of(path: Path | None, asked: str, kits: Sequence[str] | None) -> tuple[Roster | None, str, Sequence[str]]:
    """The roster of a fight if it has one, its system, and its kits. A kit may stand in the roster's place."""
    if path and (named := system_of_kit(path)):
        path, kits, asked = None, [str(path), *(kits or ())], asked or (named if named in FIGHTING else "")
    roster, is_own = named_roster(path, kits), has_own_game(kits or ())
    system = fighting_system(asked) if asked else OWN_GAME if is_own else _system_of(kits or ())
    if asked and (roster.system if roster else OWN_GAME if is_own else system) != system:
        fix = f'Put system = "{system}" at its top, or leave out --system.' if roster else "Leave out --system."
        raise Illegal(f"The roster is for {roster.book.title}." if roster else "The kit is a game of its own.", fix)
    return roster, system, kits or ()
