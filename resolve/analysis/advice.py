"""What the program can work out about a game: its tactics and its odds. Each game that fights has one such object."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from card_data.model.mechanics import AnyBook, KiUse
from card_data.model.roster import Roster
from card_data.model.systems.cards import FightingCard
from resolve.analysis.odds import Odds
from resolve.engine.events import Event
from resolve.engine.game import Player, part_of
from resolve.engine.state import Rules, State
from resolve.errors import Illegal

# Reports progress: what is being done, and the share of it that is finished.
Progress = Callable[[str, float], None]
KI_TACTICS = "Ki goes first on PFb, with a point kept for getting back up, and the rest on attacks."


def quietly(task: str, share: float) -> None:
    """Progress that is shown to nobody."""


class Setting(NamedTuple):
    """What the options of a question change: the distance, the attacker's attributes and the target's defence."""

    distance: str | None = None
    bonus: int | None = None
    defence: int | None = None


class Attack(NamedTuple):
    """One that is open to a fighter. `ask` gives its odds with some Ki."""

    card: FightingCard
    target: int
    ask: Callable[[tuple[KiUse, ...]], Odds]
    words: str = ""  # what is typed before its code
    is_tested: bool = True


class ChanceRow(NamedTuple):
    """A row of a printed table of chances, which starts a group of rows if it is `strong`."""

    labels: tuple[str, ...]
    chances: list[Fraction]
    strong: bool = False


class Advice:
    """Whatever takes a line raises `Refused`."""

    tactics_words = ""
    outlook_note = ""  # follows a table of the attacks that are open
    chance_headings: tuple[str, ...] = ()  # of the `labels` of a printed table of chances
    bonus_heading = ""  # goes before each of its bonuses

    def tactics(self) -> Player:
        """The quick tactics that `tactics_words` describes, for one set of rules."""
        raise NotImplementedError

    def best_play(self, roster: Roster, progress: Progress = quietly) -> tuple[Player, str]:
        """A player who follows a solver, and how that is described."""
        raise Illegal("Best play is for a FastDraw duel: two fighters, on different sides.", "For more, use simulate.")

    def line_odds(self, state: State, line: str) -> Odds:
        """The odds of a line in a fight as it stands."""
        raise NotImplementedError

    def attacks(self, state: State, seat: int) -> Iterator[Attack]:
        raise NotImplementedError

    def suits(self, rules: Rules, line: str) -> bool:
        """Whether a question that names no game is likely to be about this one, and not about the usual."""
        return False

    def stand_ins(self, rules: Roster, line: str) -> Roster:
        """Plain fighters for a question."""
        raise NotImplementedError

    def staged_odds(self, state: State, line: str, setting: Setting, is_plain: bool) -> Odds:
        """The odds of a line before any other. Fighters who are `plain` are taken to have whatever it needs."""
        raise NotImplementedError

    def questions(self, book: AnyBook, card: FightingCard) -> Iterable[tuple[str, int | None]]:
        """Lines whose odds show what a card is worth, each with any defence to set."""
        return ()

    def chance_rows(self, book: AnyBook, bonuses: Sequence[int], targets: Mapping[str, int]) -> list[ChanceRow]:
        raise NotImplementedError

    def worked(self, rules: Roster, line: str) -> Sequence[Event]:
        """What happens when plain fighters play a line."""
        raise NotImplementedError


def advice_for(book: AnyBook) -> Advice:
    """That of the game that a book belongs to."""
    advice: Advice = part_of(book.game, "advice")
    return advice
