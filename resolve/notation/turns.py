"""Metatoy lines: a move and an action in either order, with the table's dice."""

from collections.abc import Iterable

from card_data.common.errors import excerpt
from card_data.model.mechanics import Action
from card_data.model.roster import name_key
from card_data.model.systems.metatoy import ATTRIBUTES
from card_data.model.words import AUTO, EDGES, MOVES, PASS
from resolve.engine.core.commands import Act, Move, Turn
from resolve.engine.core.ki import FOLLOW_UPS
from resolve.engine.core.state import State
from resolve.errors import Ambiguous, Illegal, Unreadable
from resolve.notation.requests import AutoTurn
from resolve.notation.words import (
    Word,
    find_fighter,
    find_ki,
    hint,
    matching,
    number,
    one_target,
    split,
    take_modifier,
    without_minus,
)

EXTRAS = (*EDGES, "away", *ATTRIBUTES)
_MOST_NUMBERS = 3


class _Reader:
    def __init__(self, state: State, line: str) -> None:
        self.state, self.line, self.words = state, line, split(state, line)
        self.card: Action | None = None
        self.passed = False
        self.moves: list[tuple[bool, Move]] = []  # each with whether it comes before the action
        self.numbers: list[int] = []
        self.targets: list[str] = []
        self.extras: list[str] = []
        self.note = ""
        self.modifier = 0

    def read(self, commands: Iterable[str]) -> None:
        rules = self.state.rules
        while self.words:
            word = self.words.pop(0)
            name, body, targets, extras = word.parts()
            body, minus = (body, 0) if name_key(body) in rules.cards else without_minus(body)
            key, die = name_key(body), number(body)
            if name is not None:
                raise Unreadable(f'"{excerpt(word.text)}" has a name in the middle of a turn.', "A line is one turn.")
            targets, extras, modifier = take_modifier(self.state, targets, extras)
            modifier += minus
            if modifier and die is not None:
                fix = "Type the dice alone, as one number. The referee's modifier follows the action: MEL+2 8 4"
                raise Unreadable(f'"{excerpt(word.text)}" is not a die.', fix)
            if key in MOVES:
                self._move(MOVES[key], targets)
                targets = []
            elif die is not None:
                self.numbers.append(die)
            elif key == PASS or key in rules.cards:
                if self.card or self.passed:
                    raise Illegal(
                        "A turn has one action", "Each turn, and each one that Ki adds, is its own line.", rule="MT4"
                    )
                self.card, self.passed = rules.cards.get(key), key == PASS
            elif body:
                raise self._unknown(body, commands)
            if self.card is None and (die is not None or targets or extras or modifier):
                raise Unreadable(
                    f'"{excerpt(word.text)}" has no action before it.', "Type the action first: MEL@orc 8 4"
                )
            self.targets += targets
            self.extras += extras
            self.modifier += modifier
            commands = ()
            if self.card and self.card.kind == "note":
                self._note()

    def _unknown(self, body: str, commands: Iterable[str]) -> Unreadable:
        rules, key = self.state.rules, name_key(body)
        if use := rules.ki_cards.get(key):
            how = (
                "starts a line of its own"
                if use.kind in FOLLOW_UPS
                else f"joins an action with +, as in MEL+{use.code}"
            )
            return Unreadable(f"{use.code} {how}.")
        if self.card and matching(self.state, body):
            return Unreadable(f"A target goes after @, as in {self.card.code}@{excerpt(key)}.")
        if key.rstrip("0123456789") in rules.cards or key.isdigit():
            return Unreadable(f'"{excerpt(body)}" is not a die.', "Dice are whole numbers between spaces: MEL 8 4")
        fix = hint(body, rules.book.cards, ["toward", "away", PASS, AUTO, *commands])
        return Unreadable(f'"{excerpt(body)}" is not an action.', fix)

    def _move(self, away: bool, targets: list[str]) -> None:
        state = self.state
        if not targets and len(self.words) > 1 and name_key(self.words[0].text) == "from":
            self.words.pop(0)
        if not targets and self.words:
            typed = self.words[0].text
            key = name_key(self.words[0].parts()[1])
            is_name = any(name_key(fighter.name) == name_key(typed) for fighter in state.fighters)
            if is_name or not (key in state.rules.cards or key in (*MOVES, PASS)):
                targets = [self.words.pop(0).text]
        self.moves.append((self.card is None, Move(one_target(state, targets), away)))

    def _note(self) -> None:
        """Ki and a target may stand apart from the card; everything after them is the table's own words."""
        while self.words and self.words[0].text[0] in "@+":
            name, _, targets, extras = self.words[0].parts()
            known = all(name_key(extra) in self.state.rules.ki_cards for extra in extras)
            if name is not None or not known or not all(matching(self.state, target) for target in targets):
                break
            self.targets += targets
            self.extras += extras
            self.words.pop(0)
        if self.words:
            self.note, self.words = " ".join(self.line[self.words[0].start :].split()), []

    def act(self) -> Act | None:
        card = self.card
        if card is None:
            return None
        words = [name_key(extra) for extra in self.extras]
        uses = tuple(find_ki(self.state.rules, extra, EXTRAS) for extra in self.extras if name_key(extra) not in EXTRAS)
        attributes = set(words).intersection(ATTRIBUTES)
        if len(attributes) > 1:
            raise Ambiguous(f"A roll uses one attribute: +{' or +'.join(sorted(attributes))}", rule="MT1")
        if "away" in words and card.kind != "move":
            raise Unreadable("+away is for the action that moves.", f"To move as well, type: {card.code} away NAME")
        if not card.is_rolled and ((self.numbers and not card.heal) or self.modifier or set(words) & set(EDGES)):
            raise Unreadable(f"{card.name} has no roll, so it takes no dice, modifier, +adv or +dis.")
        if len(self.numbers) > _MOST_NUMBERS:
            raise Unreadable("An action takes three numbers at most, each added up: the roll, the damage, a save.")
        target, edge = one_target(self.state, self.targets), words.count("adv") - words.count("dis")
        attribute = min(attributes, default=None)
        return Act(card, target, tuple(self.numbers), uses, edge, attribute, "away" in words, self.note, self.modifier)


def _is_bare_name(state: State, word: Word) -> bool:
    """Whether a word can only be a fighter's name."""
    key, rules = name_key(word.text), state.rules
    is_notation = key in rules.cards or key in rules.ki_cards or key in (*MOVES, PASS, AUTO)
    return not is_notation and not set(word.text) & set("@+") and bool(matching(state, word.text))


def read_turn(state: State, line: str, commands: Iterable[str] = ()) -> Turn | AutoTurn:
    """A line as a turn. It may start with the fighter's name, and a colon after it if that is also a card's."""
    reader = _Reader(state, line)
    words, seat = reader.words, None
    if not words:
        raise Unreadable("There is no turn here.", "Type a move, an action or both: toward orc MEL@orc 8 4")
    name, colon, rest = words[0].text.partition(":")
    if (colon and name_key(name) not in state.rules.cards) or (colon and matching(state, name)):
        seat = find_fighter(state, name.strip())
        words[0] = Word(rest.strip(), words[0].start)
    elif colon and state.rules.cards[name_key(name)].kind == "note":  # `SPL: sleep`
        words[:1] = [Word(name, 0), Word("_", words[0].start + len(name) + 1)]
    elif not colon and len(words) > 1 and _is_bare_name(state, words[0]):
        seat = find_fighter(state, words.pop(0).text)
    if not words[0].text:
        raise Unreadable(f'"{excerpt(name)}:" has no turn after it, as in {excerpt(name)}: DEF')
    if name_key(words[0].text) == AUTO:
        if len(words) > 1:
            raise Unreadable("auto stands alone: the program chooses the move and the action.")
        return AutoTurn(seat)
    use = state.rules.ki_cards.get(name_key(words[0].parts()[1]))
    if use and use.kind in FOLLOW_UPS:
        if name_key(words.pop(0).text) not in state.rules.ki_cards or not words:
            raise Unreadable(f"{use.code} comes first, then a space and the action: {use.code} MEL@orc 9 2")
    else:
        use = None
    reader.read(commands)
    if len(reader.moves) > 1:
        mover = next((card.code for card in state.rules.metatoy.cards if card.kind == "move"), "an action")
        raise Illegal("A turn has one move", f"A second one takes the action: {mover}", rule="MT4")
    moves = dict(reader.moves)
    return Turn(reader.act(), moves.get(True), moves.get(False), use, seat)
