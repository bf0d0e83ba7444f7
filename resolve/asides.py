"""The commands that only look at a fight."""

from typing import TYPE_CHECKING

from card_data.common.errors import InputError
from card_data.model.roster import name_key
from resolve.board import board, guidance
from resolve.display import kit_lines
from resolve.errors import Illegal
from resolve.help import help_text
from resolve.notation.lines import Aside
from resolve.party import as_it_stands, save_roster
from resolve.reply import Reply

if TYPE_CHECKING:
    from resolve.fight import Fight

WORDS = ("status", "log", "help", "quit", "exit", "odds", "explain", "save")


def answer(fight: "Fight", aside: Aside) -> Reply:
    """The reply to one of `WORDS`."""
    state, (word, rest) = fight.state, aside
    if word == "status":
        rows = [text for _, text in board(state)] or ["There is nobody yet. Type: add Ana fortitude=3"]
        return Reply(state, (), "\n".join([*kit_lines(state.rules.kits), *rows, *guidance(state)]), command=word)
    if word == "log":
        return Reply(state, (), fight.log().rstrip(), command=word)
    if word == "odds":
        from resolve.analysis.outlook import outlook

        text, data = outlook(state, rest)
        return Reply(state, (), text, {"odds": data}, word)
    if word == "explain" or (word == "help" and name_key(rest) in state.rules.cards | state.rules.ki_cards):
        return _explain(fight, rest)
    if word == "help":
        return Reply(state, (), help_text(state), command=word)
    if word == "save":
        path = save_roster(as_it_stands(fight.roster, state), rest)
        return Reply(state, (), f"Wrote {path}, with everyone's health and Ki as they are now.", command=word)
    return Reply(state, command="quit")


def _explain(fight: "Fight", typed: str) -> Reply:
    from resolve.lookup import describe, explain

    rules = fight.state.rules
    try:
        found = explain(typed, fight.roster.kits, list(dict.fromkeys((rules.system, "ki"))))
    except InputError as error:
        raise Illegal(f"The kit that has the card's words cannot be read now. {error.problems[0]}") from None
    text = describe(found)
    if any(card.system in (rules.system, "ki") and card.book not in (rules.book, rules.ki) for card in found):
        text += "\nThe kit has changed since this began. The rules that it began with are still in force."
    return Reply(fight.state, (), text, {"cards": [card.to_json() for card in found]}, "explain")
