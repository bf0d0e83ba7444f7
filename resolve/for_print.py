"""What a printed sheet asks of the resolver: exact chances, and a worked round."""

from dataclasses import replace

from card_data.model.mechanics import FastDrawBook
from card_data.reading.rosters.roster import empty_roster
from resolve.engine.fastdraw.chances import fastdraw_chance
from resolve.engine.metatoy.chances import metatoy_chance
from resolve.errors import Refused
from resolve.fights.one_round import settle
from resolve.players.stand_ins import stand_ins_for

__all__ = ["Refused", "fastdraw_chance", "metatoy_chance", "worked_round"]


def worked_round(book: FastDrawBook, throws: str) -> list[str]:
    """What happens when plain fighters make these throws, a line for each step, with no rule ids. Raises `Refused`."""
    rules = replace(empty_roster(book.system), book=book)
    events = settle(throws, stand_ins_for(rules, throws)[0], seed=0).events
    return [event.without_rule_ids().text for event in events if event.type != "round"]
