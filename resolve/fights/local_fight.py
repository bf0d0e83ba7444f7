"""A fight at the user's own machine, which alone may write a file for `save`. The public API gives out this kind."""

from collections.abc import Sequence
from pathlib import Path

from card_data.model.roster import Roster
from resolve.fights import fight
from resolve.fights.party.carrying import as_it_stands
from resolve.fights.party.roster_file import save_roster
from resolve.fights.tracker import open_tracker
from resolve.notation.requests import Question
from resolve.views.display import has_ki
from resolve.views.reply import Reply


class Fight(fight.Fight):
    """A fight that takes every line of the prompt."""

    def _answer(self, question: Question) -> Reply:
        if question.word != "save":
            return super()._answer(question)
        path = save_roster(as_it_stands(self.roster, self.state), question.rest)
        kept = self.roster.book.health_word + ", Ki" * has_ki(self.state)
        return Reply(self.state, (), f"Wrote {path}, with everyone's {kept} and conditions.", command="save")


def ki_tracker(
    journal: str | Path | None = None, roster: Roster | None = None, kits: Sequence[str | Path] = ()
) -> Fight:
    """The tracker kept in a file, by default the one in the data folder. Close it when done.

    A roster's fighters who have Ki join, unless they are there already. A kit stays in force until another is given.
    """
    return open_tracker(Fight, journal, roster, kits)
