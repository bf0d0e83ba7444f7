"""What a printed sheet, or the editor, asks of the resolver: exact chances, and a worked example."""

from dataclasses import replace

from card_data.model.mechanics import KI, AnyBook
from card_data.reading.rosters.line_up import empty_roster
from resolve.analysis.advice import advice_for
from resolve.errors import Refused

__all__ = ["Refused", "advice_for", "worked_example"]


def worked_example(book: AnyBook, line: str) -> list[str]:
    """What happens when plain fighters play a line, a sentence for each step, with no rule ids. Raises `Refused`."""
    rules = replace(empty_roster(KI), system=book.system, book=book, distance=book.read_distance(None))
    return [event.without_rule_ids().text for event in advice_for(book).worked(rules, line) if event.type != "round"]
