"""The words of a turn-based game, all made from its keys."""

from card_data.model.formula import Formula
from card_data.model.kit import Entry
from card_data.model.places import Table
from card_data.model.systems.conditions import Condition
from card_data.model.systems.turns.actions import Action
from card_data.model.systems.turns.book import TurnBook
from card_data.wording.games import Words
from card_data.wording.games.turns import pages
from card_data.wording.games.turns.tests import attempt, named, rolled_with, what_is_needed
from card_data.wording.markup import DAGGER


def _actions(count: int) -> str:
    return "1 action" if count == 1 else f"{count} actions"


class TurnWords(Words):
    def field(self, book: TurnBook, entry: Entry | None, name: str) -> str | None:
        card = entry.mechanics if entry and isinstance(entry.mechanics, Action) else None
        if name.startswith("about."):
            return pages.about(book, name.removeprefix("about."))
        facts = {"has_grips": book.has_grips, "has_reach": "reach" in book.rules.fighter}
        facts["has_attacks"] = any(each.is_attack for each in book.cards)
        facts["is_for_others"] = bool(card and card.has_effects)
        if name in (*facts, "is_attack"):
            return "yes" if facts.get(name, card and card.is_attack) else ""
        if name == "harder" and card:
            fewer = f"roll **{card.bonus} fewer {'die' if card.bonus == 1 else 'dice'}**"
            need = f"need **{card.bonus} {'less' if book.rules.low_is_good else 'more'}**"
            return fewer if book.rules.counts else need
        if name == "guard":
            return str(card.bonus) if card else ""
        if name not in ("roll", "needs", "rolled", "dice_rolled", "needed", "attempt"):
            return None
        text = self._of_card(book, card, name) if card else ""
        return text + DAGGER if text and card and name in card.house else text

    def _of_card(self, book: TurnBook, card: Action, name: str) -> str:
        needs = book.needs_of(card)
        if needs is None:
            return ""
        if name == "roll":
            return " or ".join(named(book, each) for each in card.roll)
        if name == "needs":
            return "" if card.needs is None else named(book, needs)
        if name == "attempt":
            return attempt(book, card.roll, needs, card.test)
        if name == "dice_rolled":
            return rolled_with(book, card.roll, card.test)
        return what_is_needed(book, needs, card.test) if name == "needed" else "yes"

    def formula(self, book: TurnBook, formula: Formula) -> str:
        return named(book, formula)

    def terms_of_use(self, book: TurnBook, card: Action) -> list[str]:
        sentences = []
        if card.targets != 1:
            whom = "allies" if card.kind == "help" else "targets"
            how_many = f"any number of {whom}" if card.targets == "any" else f"up to {card.targets} {whom}"
            each = ", and roll for each" if book.is_rolled(card) else ""
            once = " Roll its dice once for all." if card.damage.dice_count or card.heal.dice_count else ""
            sentences.append(f"Name **{how_many}**{each}.{once}")
        if card.save:
            test = attempt(book, [card.save.roll], card.save.needs, by_target=True)
            spared = f"{card.save.damage.replace('none', 'no')} damage" if card.damage else ""
            spared = " and ".join(filter(None, (spared, "no other effect" if card.has_effects and spared else "")))
            sentences.append(f"**Save:** {test}, for {spared or 'no effect'}.")
        if card.reduce is not None:
            cut, usual = book.reduction_of(card), book.rules.reduce
            instead = f", in place of {named(book, usual)}" if usual and usual != cut else ""
            taken = f"Take {named(book, cut)} off its damage{instead}."
            sentences.append(taken if cut else "Nothing worn reduces its damage.")
        if card.takes != 1:
            sentences.append(f"Takes **{_actions(card.takes)}**." if card.takes else "**Free**, once a turn.")
        return sentences

    def results(self, book: TurnBook, card: Action) -> list[str]:
        return [f"they gain **{_actions(card.grants)}**"] if card.grants else []

    def condition_parts(self, book: TurnBook, condition: Condition, only: str) -> list[str]:
        parts = []
        if condition.rolls:
            parts.append(f"{condition.rolls.title()} on own {only or 'rolls'}")
        if condition.attacks_at:
            parts.append(f"{condition.attacks_at.title()} on incoming {only or 'attacks'}")
        if condition.multiplies != 1:
            parts.append(f"×{condition.multiplies} damage" + (f" with {only}" if only else ""))
        if save := condition.save:
            names = book.spellings(own="the giver’s ", theirs="")
            rolled, needs = save.roll.show(names), save.needs.show(names)
            parts.append(f"after each turn, a save {f'on {rolled} ' if save.roll else ''}against {needs} ends it")
        return parts

    def may_fail(self, book: TurnBook, card: Action) -> bool:
        return book.is_rolled(card) or card.save is not None

    def page_parts(self, book: TurnBook) -> Table:
        return pages.parts(book)


WORDS = TurnWords()
