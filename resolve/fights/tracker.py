"""The Ki tracker alone: a party's pools, kept in a journal like a fight's."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from card_data.common.home import data_folder
from card_data.model.mechanics import KI
from card_data.model.roster import KI_STATS, Roster, name_key
from card_data.reading.rosters.line_up import empty_roster
from card_data.reading.rosters.links import refuse_link
from resolve.analysis.stand_ins import check_kits
from resolve.engine.commands import Add
from resolve.errors import Illegal
from resolve.fights.fight import Fight, closed_on_failure

_WAIT_SECONDS = 5


F = TypeVar("F", bound=Fight)


def open_tracker(kind: type[F], journal: str | Path | None, roster: Roster | None, kits: Sequence[str | Path]) -> F:
    """The tracker kept in a file, or for None the one in the data folder, with a roster's fighters who have Ki."""
    check_kits(roster, kits)
    rules = empty_roster(KI, roster.kits if roster else kits)
    if not journal:
        journal = data_folder() / "ki.jsonl"
        refuse_link(journal)
    tracker = kind.kept_in(Path(journal), rules, _WAIT_SECONDS)
    with closed_on_failure(tracker):
        if tracker.roster.game.fights:
            raise Illegal(f"{tracker.path} is a fight's journal.", "Go on with it by `resolve resume`.")
        if rules.ki_book.kit or KI in kits:
            tracker.adopt(rules)
        known = {name_key(tracker.state.fighters[seat].name) for seat in tracker.state.present}
        for fighter in roster.fighters if roster else ():
            if fighter.ki_pool and name_key(fighter.name) not in known:
                stats = {key: fighter.stats[key] for key in KI_STATS if key in fighter.stats}
                tracker.submit(Add({"name": fighter.name.replace("=", ""), **stats}))
    return tracker
