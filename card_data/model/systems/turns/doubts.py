"""Rules of a turn-based game that can be played, and that are seldom what was meant."""

from collections.abc import Collection, Iterator, Sequence

from card_data.common.errors import Remedy
from card_data.model.formula import TARGET, Formula
from card_data.model.places import KeyPath
from card_data.model.systems.book import Flaw
from card_data.model.systems.conditions import Condition, Test
from card_data.model.systems.turns.actions import Action
from card_data.model.systems.turns.settings import TurnRules


def _users_stat(*formulas: object, stats: Collection[str]) -> str | None:
    """A stat of the user's that the first formula adds, where none of them names one of the target's."""
    given = [each for each in formulas if isinstance(each, Formula)]
    if not isinstance(first := formulas[0], Formula) or any(TARGET in name for each in given for name in each.names):
        return None
    taken_off = [name for sign, name in first.stats if sign < 0]
    return next((name for name in first.names if name in stats and name not in taken_off), None)


def in_whose_stats(
    rules: TurnRules, cards: Sequence[Action], conditions: Sequence[Condition], stats: Collection[str]
) -> Iterator[Flaw]:
    """A stat with no `target.` is the user's, also in a save, a defence or armour, where that is seldom meant."""

    def doubt(card: str, keys: KeyPath, whose: str, meant: str, *formulas: object) -> Iterator[Flaw]:
        if name := _users_stat(*formulas, stats=stats):
            message = f'Here "{name}" is the stat of {whose}, and not of {meant}.'
            yield Flaw(card, keys, "formula", message, f"For theirs, write {TARGET}{name}.", warning=True)

    def in_save(card: str, keys: KeyPath, whose: str, save: Test | None) -> Iterator[Flaw]:
        if save and rules.low_is_good and not save.roll.names:
            yield from doubt(card, (*keys, "needs"), whose, "whoever saves", save.needs)
        elif save:
            yield from doubt(card, (*keys, "roll"), whose, "whoever saves", save.roll)

    sides = ("the attacker", "the target")
    yield from doubt("", ("rules", "reduce"), *sides, rules.reduce)
    # With nothing added to the dice, or where low is good, one's own stat is a usual number to need.
    added = [] if rules.low_is_good else [card for card in cards if card.is_attack and card.roll]
    if rolls := [each for card in added if card.needs is None for each in card.roll]:
        yield from doubt("", ("rules", "needs"), *sides, rules.needs, *rolls)
    for card in cards:
        yield from doubt(card.code, ("needs",), *sides, card.needs if card in added else None, *card.roll)
        yield from doubt(card.code, ("reduce",), *sides, card.reduce)
        yield from in_save(card.code, ("save",), "the card's user", card.save)
    for condition in conditions:
        yield from in_save("", ("condition", condition.name, "save"), "whoever gave the condition", condition.save)


def in_cards(rules: TurnRules, cards: Sequence[Action]) -> Iterator[Flaw]:
    """Cards that are sound, and that would not do what they seem to be for."""
    for card in cards:
        if card.is_attack and card.roll and card.needs is None and rules.needs is None:
            message = 'There is no "needs" on the card or under [rules], so it succeeds with no roll.'
            fix = Remedy('Add one, such as needs = "target.guard", or remove "roll".', "Fill in Needs, or clear Roll.")
            yield Flaw(card.code, ("roll",), "unshown", message, fix, warning=True)
        if card.kind == "attack" and card.heal and not (card.damage or card.inflicts or card.note):
            message = "It is an attack at an enemy, which does no damage and heals only its user."
            fix = Remedy('To heal oneself or an ally, add kind = "help".', "To heal an ally, set its Kind to Help.")
            yield Flaw(card.code, ("heal",), "value", message, fix, warning=True)
        if card.kind == "defend" and not (card.bonus or card.has_effects or card.gains):
            fix = Remedy("Say how much harder it makes attacks, such as bonus = 2.", "Fill in Bonus.")
            yield Flaw(card.code, ("kind",), "value", "It defends by 0, and so does nothing.", fix, warning=True)
