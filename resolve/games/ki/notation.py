"""The tracker's own line: a name, and uses of Ki."""

import re
from collections.abc import Iterable

from card_data.model.roster import name_key
from resolve.engine.commands import Spend
from resolve.engine.state import State
from resolve.errors import Unreadable
from resolve.notation.notation import Notation, Offers
from resolve.notation.rulings import read_spend
from resolve.notation.words import check_length, key_of, matching, no_command


class TrackerNotation(Notation):
    def read(self, state: State, line: str, commands: Iterable[str] = ()) -> Spend:
        check_length(line)
        first, *rest = re.split("[ :+]", line)
        has_ki = any(name_key(word) in state.rules.ki_cards for word in rest)
        if not (has_ki or matching(state, first)):
            raise no_command(first, commands)
        if not rest:
            raise Unreadable("Type a name and a use of Ki, as in: ana KCB.", "Or type help.")
        return read_spend(state, line)

    def offers(self, state: State, before: str, cards: Offers) -> Offers:
        if before.strip():
            return {use.code: use.name for use in state.rules.ki.cards}
        return {key_of(state, seat): state.fighters[seat].name for seat in state.present}


NOTATION = TrackerNotation()
