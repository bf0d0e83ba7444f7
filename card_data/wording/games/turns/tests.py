"""A test in words, as markup: the dice, and what they need."""

from collections.abc import Sequence
from dataclasses import replace

from card_data.model.formula import Formula
from card_data.model.systems.turns.book import TurnBook
from card_data.wording.markup import escape

_NO_BREAK = "\u00a0"


def named(book: TurnBook, formula: Formula, own: str = "") -> str:
    """A formula in which the target's stats are `their`s, and the others follow `own`."""
    text = escape(formula.show(book.spellings(own)))
    return text.replace(" ", _NO_BREAK) if len(text) <= 16 else text


def _plus(formula: Formula, number: int) -> Formula:
    return replace(formula, constant=formula.constant + number)


def rolled_with(book: TurnBook, roll: Sequence[Formula], bonus: int = 0, own: str = "") -> str:
    """What a card adds to the dice; in a pool, all the dice. Where low is good, a bonus goes to the number instead."""
    rules = book.rules
    more = (0 if rules.low_is_good else bonus) + (rules.dice if rules.counts else 0)
    options = [_plus(each, more) for each in roll or [Formula()]]
    return " or ".join(named(book, each, own) for each in options if each or rules.counts)


def dice_words(book: TurnBook, roll: Sequence[Formula], bonus: int = 0, own: str = "") -> str:
    """Such as `d20 + Brawn`, or `(Brawn + 1) d6`."""
    rules, added = book.rules, rolled_with(book, roll, bonus, own)
    if rules.counts:
        return f"{added} d{rules.sides}" if " " not in added.replace(_NO_BREAK, " ") else f"({added}) d{rules.sides}"
    dice = f"{rules.dice if rules.dice > 1 else ''}d{rules.sides}" if rules.dice else ""
    if not (dice and added):
        return dice or added or "0"
    return f"{dice} − {added[1:]}" if added.startswith("−") else f"{dice} + {added}"


def what_is_needed(book: TurnBook, needs: Formula, bonus: int = 0, own: str = "") -> str:
    """The number that a roll is compared with."""
    return named(book, _plus(needs, bonus if book.rules.low_is_good else 0), own)


def attempt(book: TurnBook, roll: Sequence[Formula], needs: Formula, bonus: int = 0, by_target: bool = False) -> str:
    """A whole test, with no capital or full stop, as told to whoever uses the card."""
    rules, own = book.rules, "your " if by_target else ""
    dice = dice_words(book, [each for each in roll if each] or [Formula()], bonus, own)
    number = f"**{what_is_needed(book, needs, bonus, own)}**"
    goal = {"at least": f"{number} or more", "above": f"more than {number}"}
    goal |= {"at most": f"{number} or less", "below": f"less than {number}"}
    if rules.counts:
        counted = f"{rules.counts}{'+' if rules.counts < rules.sides else ''}"
        goal = {each: f"{counted} on {each.replace('above', 'more than')} {number} of them" for each in goal}
    return f"{'they ' if by_target else ''}roll {dice}, and need {goal[rules.succeeds]}"
