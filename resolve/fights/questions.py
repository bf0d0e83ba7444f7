"""The commands that only look at a fight."""

from collections.abc import Callable

from card_data.common.errors import InputError
from card_data.model.roster import Roster, name_key
from resolve.engine.core.state import State
from resolve.errors import Illegal
from resolve.notation.requests import Question
from resolve.views.board import board, guidance
from resolve.views.display import kit_lines
from resolve.views.help import help_text
from resolve.views.reply import Reply


def answer(question: Question, state: State, roster: Roster, story: Callable[[], str]) -> Reply:
    """The reply to a question. One with no word asks only for the state."""
    word, rest = question
    if not word:
        return Reply(state)
    if word == "status":
        rows = [text for _, text in board(state)] or ["There is nobody yet. Type: add Ana fortitude=3"]
        return Reply(state, (), "\n".join([*kit_lines(state.rules.kits), *rows, *guidance(state)]), command=word)
    if word == "log":
        return Reply(state, (), story().rstrip(), command=word)
    if word == "odds":
        from resolve.analysis.outlook import outlook

        text, data = outlook(state, rest)
        return Reply(state, (), text, {"odds": data}, word)
    if word == "explain" or (word == "help" and name_key(rest) in state.rules.cards | state.rules.ki_cards):
        return _explain(state, roster, rest)
    if word == "help":
        return Reply(state, (), help_text(state), command=word)
    if word in ("quit", "exit"):
        return Reply(state, command="quit")
    raise Illegal(f"Only the terminal that runs the fight can {word}.")


def _explain(state: State, roster: Roster, typed: str) -> Reply:
    from resolve.views.cards import describe, explain

    rules = state.rules
    systems = list(dict.fromkeys((rules.book.system, rules.ki.system)))
    try:
        found = explain(typed, roster.kits, systems)
    except InputError as error:
        raise Illegal("The kit that has the card's words cannot be read now.", str(error.problems[0])) from None
    text = describe(found)
    if any(card.system in systems and card.book not in (rules.book, rules.ki) for card in found):
        text += "\nThe kit has changed since this began. The rules that it began with are still in force."
    return Reply(state, (), text, {"cards": [card.to_json() for card in found]}, "explain")
