"""A turn's line: a move and an action in either order, with the table's dice."""

import re
from collections.abc import Iterable

from card_data.common.errors import excerpt
from card_data.model.roster import name_key
from card_data.model.systems.turns.actions import Action
from card_data.model.systems.turns.book import MOVES, PASS
from card_data.model.words import AUTO
from resolve.engine.ki import FOLLOW_UPS
from resolve.engine.state import State
from resolve.errors import Ambiguous, Illegal, Unreadable
from resolve.games.turns.moves import EITHER, OWN, SAVE, VERSUS, WITH, Act, AutoTurn, Called, Step, Turn
from resolve.games.turns.notation.aims import is_a_target, read_targets
from resolve.games.turns.state import book_of, last_turn
from resolve.notation.belongings import read_item
from resolve.notation.words import (
    Word,
    find_fighter,
    find_ki,
    hint,
    key_of,
    matching,
    number,
    one_target,
    split,
    take_modifier,
    without_minus,
)

EDGES = ("adv", "dis")
BLOOD = "blood"
_WHOSE = {WITH: WITH, VERSUS: VERSUS, "versus": VERSUS, SAVE: SAVE, "saves": SAVE}


def called(typed: str) -> Called | None:
    """A number or a sum such as `4+5`, or None if the word is neither."""
    parts = [number(part.strip()) for part in typed.split("+")]
    return None if None in parts else tuple(part or 0 for part in parts)


def example(state: State) -> str:
    """The code of an attack, to show the notation with."""
    cards = book_of(state.rules).cards
    return next((card.code for card in cards if card.is_attack), cards[0].code if cards else PASS)


class _Reader:
    def __init__(self, state: State, line: str) -> None:
        self.state, self.line, self.words = state, line, split(state, line)
        self.seat: int | None = None
        self.card: Action | None = None
        self.passed = False
        self.moves: list[tuple[bool, Step]] = []  # each with whether it comes before the action
        self.calls: list[tuple[str, Called]] = []
        self.whose = self.usual = OWN
        self.targets: list[str] = []
        self.extras: list[str] = []
        self.note = self.snatch = ""
        self.modifier = 0

    def read(self, commands: Iterable[str]) -> None:
        while self.words:
            word = self.words.pop(0)
            if (self.card or self.passed or self.moves) and self._dice(word):
                continue
            if self.card and self.card.kind == "grapple" and word.text.lower() == "take":
                self._snatch()
                continue
            self._word(word, commands)
            commands = ()
            if self.card and self.card.kind == "note":
                self._note()
        if self.whose != self.usual and (not self.calls or self.calls[-1][0] != self.whose or self.whose != SAVE):
            raise Unreadable(f'No number follows "{self.whose}".', f"Type the dice after it, as in: {self.whose} 9")

    def _dice(self, word: Word) -> bool:
        """Take a word that is a number of the table's, or that says whose the next one is."""
        key = name_key(word.text)
        if key in _WHOSE and key not in self.state.rules.cards:
            self.whose = _WHOSE[key]
            return True
        text = word.text
        while self.words and re.match(r"\+\s", self.words[0].text) and self.state.rules.book.edition > 2:
            if called(text + self.words[0].text) is None:
                break
            text += self.words.pop(0).text
        if (dice := called(text)) is None or (self.card is None and self.whose != SAVE):
            return False
        self.calls.append((self.whose, dice))
        self.usual = EITHER if self.whose == VERSUS else self.usual
        self.whose = SAVE if self.whose == SAVE else self.usual
        return True

    def _word(self, word: Word, commands: Iterable[str]) -> None:
        state, rules = self.state, self.state.rules
        name, body, targets, extras = word.parts()
        body, minus = (body, 0) if name_key(body) in rules.cards else without_minus(body)
        key, die = name_key(body), number(body)
        if name is not None:
            raise Unreadable(f'"{excerpt(word.text)}" has a name in the middle of a turn.', "A line is one turn.")
        is_notation = key in MOVES or key == PASS or key in rules.cards or die is not None or not body
        if not is_notation and self._is_aimed_at(body):
            body, targets = "", [body + (f"{minus}" if minus else ""), *targets]
            key, minus = "", 0
        targets, extras, modifier = take_modifier(state, targets, extras)
        modifier += minus
        if modifier and die is not None and self.card:
            fix = f"Type the dice alone. The referee's modifier follows the action: {self.card.code}+2 8 4"
            raise Unreadable(f'"{excerpt(word.text)}" is not a die.', fix)
        if key in MOVES:
            self._move(MOVES[key], targets)
            targets = []
        elif die is not None:
            self.calls.append((OWN, (die,)))
        elif key == PASS or key in rules.cards:
            if self.card or self.passed:
                fix = "Each action, and each one that Ki adds, is its own line."
                raise Illegal("A line has one action", fix, book_of(rules).cites.turn)
            self.card, self.passed = rules.cards.get(key), key == PASS
        elif body:
            raise self._unknown(body, commands)
        if self.card is None and (die is not None or targets or extras or modifier):
            fix = f"Type the action first: {example(state)}@orc 8 4"
            raise Unreadable(f'"{excerpt(word.text)}" has no action before it.', fix)
        self.targets += targets
        self.extras += extras
        self.modifier += modifier

    def _is_aimed_at(self, name: str) -> bool:
        """A name after the action is its target, with no @ too, unless the next number may be a part of it."""
        state, card = self.state, self.card
        if card is None or not (matching(state, name) if card.targets == 1 else is_a_target(state, name)):
            return False
        if self.targets:
            return card.targets != 1
        # With a card called Hit, `hit orc 3` is still the referee's command.
        if name_key(name) in state.rules.ki_cards or self.line.partition(" ")[0].lower() in state.rules.commands:
            return False
        after = self.words[0].text if self.words else ""
        if after.isdigit() and (others := set(matching(state, name + after)) - set(matching(state, name))):
            other = key_of(state, min(others))
            fix = f"Type {card.code}@{other}, or if {after} is a die, {card.code}@{name_key(name)} {after}"
            raise Ambiguous(f'"{excerpt(name)} {after}" could be {state.fighters[min(others)].name}.', fix)
        return True

    def _unknown(self, body: str, commands: Iterable[str]) -> Unreadable:
        rules, key = self.state.rules, name_key(body)
        if use := rules.ki_cards.get(key):
            how = (
                "starts a line of its own"
                if use.kind in FOLLOW_UPS
                else f"joins an action with +, as in {example(self.state)}+{use.code}"
            )
            return Unreadable(f"{use.code} {how}.")
        if self.card and self.targets and is_a_target(self.state, body):
            return Unreadable(f"{self.card.name} has one target, and that names more.")
        if self.card and matching(self.state, body):
            return Unreadable(f"A target goes after @, as in {self.card.code}@{excerpt(key)}.")
        if key.rstrip("0123456789") in rules.cards or key.isdigit():
            return Unreadable(
                f'"{excerpt(body)}" is not a die.', f"Dice are whole numbers between spaces: {example(self.state)} 8 4"
            )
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
            if is_name or not (
                key in state.rules.cards or key in (*MOVES, PASS) or (key == SAVE and not matching(state, key))
            ):
                targets = [self.words.pop(0).text]
        self.moves.append((self.card is None, Step(one_target(state, targets), away)))

    def _snatch(self) -> None:
        """The item's name runs to the dice or the move, or is in quotes."""
        text = self.line[self.words[0].start :] if self.words else ""
        found = re.match(rf'(?i)"[^"]*"|.*?(?=$|\s+(?:[0-9]|(?:{"|".join((*MOVES, *_WHOSE))})\b))', text)
        assert found
        end = len(self.line) - len(text) + found.end()
        self.snatch = read_item(self.state, found[0])
        self.words = [word for word in self.words if word.start >= end]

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
            self._check_note()

    def _check_note(self) -> None:
        """`use potion` would take the turn, and neither heal nor use the potion up."""
        book, key = book_of(self.state.rules), name_key(self.note)
        for card in book.cards if book.edition > 2 else ():
            is_named = key in map(name_key, (card.code, card.name, *card.name.split()[-1:]))
            if is_named and (card.special or card.item) and any(each.holds(card) for each in self.state.fighters):
                fix = f"Type {card.code} to play it, or more words for a note alone."
                raise Unreadable(f"{card.name} has a card of its own, and a note does nothing.", fix)

    def act(self) -> Act | None:
        card = self.card
        if card is None:
            return None
        book, words = book_of(self.state.rules), [name_key(extra) for extra in self.extras]
        stats = {name_key(word): name for name, label in book.stat_names.items() for word in (label, name)}
        stats = {word: name for word, name in stats.items() if word not in self.state.rules.ki_cards}
        known = (*EDGES, "away", BLOOD, *stats)
        offered = [*known[:3], *(name for each in card.roll if (name := each.lone_stat))]
        uses = tuple(find_ki(self.state.rules, extra, offered) for extra in self.extras if name_key(extra) not in known)
        attributes = {stats[word] for word in words if word in stats}
        if len(attributes) > 1:
            raise Ambiguous(f"A roll uses one attribute: +{' or +'.join(sorted(attributes))}", rule=book.cites.test)
        if "away" in words and card.kind != "move":
            raise Unreadable("+away is for the action that moves.", f"To move as well, type: {card.code} away NAME")
        has_dice = any(whose == OWN for whose, _ in self.calls) and not (card.heal or card.damage or card.save)
        if not book.is_rolled(card) and (has_dice or self.modifier or set(words) & set(EDGES)):
            raise Unreadable(f"{card.name} has no roll, so it takes no {'dice, ' * has_dice}modifier, +adv or +dis.")
        edge, attribute = words.count("adv") - words.count("dis"), min(attributes, default=None)
        targets = read_targets(self.state, self.seat, card, self.targets)
        if sum(whose == OWN for whose, _ in self.calls) > 1 + (3 if card.save else 2) * max(
            len(targets), 1
        ) + card.damage.dice_count * (not card.damage.is_sum):
            raise Unreadable(
                "That is more numbers than the action has rolls.", "Add up each roll's dice, or join them: 4+5"
            )
        return Act(
            card, targets, uses, edge, attribute, "away" in words, self.note, self.modifier, BLOOD in words, self.snatch
        )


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
        raise Unreadable("There is no turn here.", f"Type a move, an action or both: toward orc {example(state)} 8 4")
    name, colon, rest = words[0].text.partition(":")
    if (colon and name_key(name) not in state.rules.cards) or (colon and matching(state, name)):
        seat = find_fighter(state, name.strip())
        words[0] = Word(rest.strip(), words[0].start)
    elif colon and state.rules.cards[name_key(name)].kind == "note":  # `SPL: sleep`
        words[:1] = [Word(name, 0), Word("_", words[0].start + len(name) + 1)]
    elif not colon and len(words) > 1 and _is_bare_name(state, words[0]):
        seat = find_fighter(state, words.pop(0).text)
    if not words[0].text:
        raise Unreadable(f'"{excerpt(name)}:" has no turn after it, as in {excerpt(name)}: {example(state)}')
    if name_key(words[0].text) == AUTO:
        if len(words) > 1:
            raise Unreadable("auto stands alone: the program chooses the move and the action.")
        return AutoTurn(seat)
    use = state.rules.ki_cards.get(name_key(words[0].parts()[1]))
    if use and use.kind in FOLLOW_UPS:
        if name_key(words.pop(0).text) not in state.rules.ki_cards or not words:
            raise Unreadable(f"{use.code} comes first, then a space and the action: {use.code} {example(state)} 9 2")
    else:
        use = None
    last = last_turn(state)
    reader.seat = seat if seat is not None else last.seat if use and last else None
    reader.read(commands)
    if len(reader.moves) > 1:
        mover = next((card.code for card in book_of(state.rules).cards if card.kind == "move"), "")
        raise Illegal(
            "A turn has one move", mover and f"A second one takes the action: {mover}", book_of(state.rules).cites.turn
        )
    moves = dict(reader.moves)
    return Turn(reader.act(), moves.get(True), moves.get(False), use, seat, tuple(reader.calls))
