"""The program's tactics against the simple ones, in mirror fights: python bench/tactics.py [FIGHTS].

Both sides have the same fighters, and the two players change sides after every fight.
"""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from simple_tactics import SimpleTactics

import resolve
from resolve.analysis.advice import advice_for
from resolve.analysis.simulate import play_out, wilson
from resolve.engine.commands import Move
from resolve.engine.dice import Dice, StreamDice
from resolve.engine.game import Player
from resolve.engine.seating import start
from resolve.engine.state import State
from resolve.games.fastdraw.duels.bestplay import BestPlay

SIDES = ("party", "foes")
LEAST_WITH_KI = 0.6
# The system, the fighters on each side, the distance, and what each fighter has.
MIRRORS = (
    ("fastdraw", 1, "0", "fortitude = 3"),
    ("fastdraw", 4, "0", "fortitude = 3"),
    ("fastdraw", 4, "20", "fortitude = 3"),
    ("fastdraw", 1, "0", ""),
    ("fastdraw", 4, "0", ""),
    ("fastdraw", 1, "20", ""),
    ("fastdraw", 4, "20", ""),
    ("fastdraw", 1, "0", "weapon = 0\ngun = 0"),
    ("metatoy", 1, "short", "fortitude = 3"),
    ("metatoy", 4, "short", "fortitude = 3"),
    ("metatoy", 1, "short", ""),
    ("metatoy", 4, "short", ""),
    ("metatoy", 4, "medium", 'ranged = "none"'),
    ("metatoy", 4, "short", "might = 3\nhealth = 14"),
    ("metatoy", 4, "medium", "def = 12"),
)


class Match:
    """One player for one side, and another for the rest."""

    def __init__(self, ours: Player, theirs: Player, side: str) -> None:
        self.ours, self.theirs, self.side = ours, theirs, side

    def _shares(self, state: State, seats: Sequence[int]) -> Iterator[tuple[Player, list[int]]]:
        yield self.ours, [seat for seat in seats if state.fighters[seat].team == self.side]
        yield self.theirs, [seat for seat in seats if state.fighters[seat].team != self.side]

    def choose(self, state: State, seats: Sequence[int], dice: Dice) -> list[Move]:
        return [move for player, own in self._shares(state, seats) for move in player.choose(state, own, dice)]

    def follow_up(self, state: State, seats: Sequence[int]) -> Move | None:
        wanted = (player.follow_up(state, own) for player, own in self._shares(state, seats))
        return next(filter(None, wanted), None)


def mirror(folder: Path, system: str, count: int, distance: str, stats: str) -> Path:
    """The roster of a mirror fight."""
    sides = (f'[[fighter]]\nname = "{side}"\nside = "{side}"\ncount = {count}\n{stats}\n' for side in SIDES)
    path = folder / "mirror.toml"
    path.write_text(f'system = "{system}"\ndistance = "{distance}"\n{"".join(sides)}', encoding="utf-8")
    return path


def wins(path: Path, fights: int, ours: Player | None = None) -> int:
    """How many of some fights `ours`, or else the game's tactics, wins against the simple ones. A draw is no win."""
    state, dice = start(resolve.load_roster(path), StreamDice(""))[0], StreamDice("mirror")
    ours, theirs = ours or advice_for(state.rules.book).tactics(), SimpleTactics()
    matches = [Match(ours, theirs, side) for side in SIDES]
    return sum(play_out(state, dice, matches[n % 2])[0] == SIDES[n % 2] for n in range(fights))


def main(fights: int) -> bool:
    """Print the table. The result is whether every target is met."""
    met = True
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print("| Player | System | A side | Distance | Each has | Wins | 95% interval |\n|---|---|---|---|---|---|---|")
        for player, case in [*((None, case) for case in MIRRORS), (BestPlay(), ("fastdraw", 1, "0", ""))]:
            won = wins(mirror(folder, *case), fights, player)
            low, high = wilson(won, fights)
            met &= "fortitude" not in case[3] or low >= LEAST_WITH_KI
            cells = ["BestPlay" if player else "Tactics", *case, f"{won / fights:.1%}", f"{low:.1%} to {high:.1%}"]
            print(f"| {' | '.join(map(str, cells))} |".replace("\n", ", "), flush=True)
    return met


if __name__ == "__main__":
    sys.exit(0 if main(int(sys.argv[1]) if sys.argv[1:] else 2000) else 1)
