"""The Ki tracker alone: a party's pools, kept in a journal like a fight's."""

from collections.abc import Sequence
from pathlib import Path

from card_data.model.roster import Roster, name_key
from card_data.reading.rosters import empty_roster
from resolve.errors import Illegal
from resolve.fight import Fight, closed_on_failure
from resolve.journal import data_folder

_WAIT_SECONDS = 5


def ki_tracker(
    journal: str | Path | None = None, roster: Roster | None = None, kits: Sequence[str | Path] = ()
) -> Fight:
    """The tracker kept in a file, by default the one in the data folder. Close it when done.

    A roster's fighters who have Ki join, unless they are there already. A kit stays in force until another is given.
    """
    rules = empty_roster("ki", roster.kits if roster else kits)
    tracker = Fight.kept_in(Path(journal or data_folder() / "ki.jsonl"), rules, _WAIT_SECONDS)
    with closed_on_failure(tracker):
        if tracker.roster.system != "ki":
            raise Illegal(f"{tracker.path} is a fight's journal. Go on with it by `resolve resume`.")
        if rules.ki_book.kit or "ki" in kits:
            tracker.adopt(rules)
        known = {name_key(tracker.state.fighters[seat].name) for seat in tracker.state.present}
        for fighter in roster.fighters if roster else ():
            if fighter.ki_pool and name_key(fighter.name) not in known:
                given = (key for key in ("fortitude", "ki_bonus", "pfb", "ki") if key in fighter.stats)
                tracker.play(
                    f"add {fighter.name.replace('=', '')} {' '.join(f'{k}={fighter.stats[k]}' for k in given)}"
                )
    return tracker
