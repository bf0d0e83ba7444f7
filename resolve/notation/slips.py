"""Lines that were refused because they are typed as they would be said."""

from card_data.common.errors import excerpt
from card_data.model.roster import name_key
from resolve.engine.ki import FOLLOW_UPS, ON_A_HIT
from resolve.engine.state import State
from resolve.errors import Incomplete, Refused, Unreadable
from resolve.notation.words import matching

_MOST_WORDS = 4  # in a name
_ON_A_MOVE = ("bonus", *ON_A_HIT, *FOLLOW_UPS)


def reworded(state: State, line: str, reason: Refused) -> Refused:
    """The refusal of `ana hurt 3` or `ana KHP` as one that gives the right order, and any other as it is."""
    words, rules = line.replace(":", " ", 1).split(), state.rules
    is_unread = isinstance(reason, Unreadable) and not isinstance(reason, Incomplete)
    if not is_unread or not words or words[0].lower() in rules.commands:
        return reason
    for at in range(1, min(len(words), _MOST_WORDS + 1)):
        name, word, rest = " ".join(words[:at]), name_key(words[at]), words[at + 1 :]
        if word in rules.cards or len(matching(state, name)) != 1 or matching(state, name + word):
            continue
        command = rules.commands.get(word) or rules.commands.get(word.removesuffix("s"))
        if command and command.kind == "ruling" and "NAME" in command.usage:
            whole = " ".join([command.word, name, *rest])
            return Unreadable(f"The name goes after {command.word}.", f"Type: {excerpt(whole, 80)}")
        if (use := rules.ki_cards.get(word)) and use.kind not in _ON_A_MOVE and not rest and not rules.between:
            return Unreadable(f"{use.code} is spent by itself.", f"Type: ki {excerpt(name)} {use.code}")
    return reason
