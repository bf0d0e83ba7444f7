"""What a Metatoy action can be expected to do."""

from typing import Any, NamedTuple

from card_data.model.mechanics import Action
from card_data.model.systems.metatoy import ATTRIBUTES
from resolve.engine.core.chances import roll_chances
from resolve.engine.core.conditions import against_of, refusal, test_of
from resolve.engine.core.state import Fighter, Rules
from resolve.engine.metatoy.hand import needs_close
from resolve.engine.metatoy.rolls import attribute, def_of
from resolve.players.tactics.sizing import average


class Strike(NamedTuple):
    """The chance of an attack, and its usual damage if it hits."""

    chance: float
    damage: float

    @property
    def expected(self) -> float:
        """Its damage on average."""
        return self.chance * self.damage


def _at_least(dice: int, sides: int, natural: int, advantage: int) -> float:
    return float(sum(chance for total, chance in roll_chances(dice, sides, advantage) if total >= natural))


def numbers(rules: Rules, me: Fighter) -> dict[str, Any]:
    """A fighter's stats as a formula reads them."""
    return {**me.stats, **{name: attribute(rules.metatoy.rules, me, name)[1] for name in ATTRIBUTES}}


def chance(rules: Rules, me: Fighter, card: Action, target: int, edge: int = 0) -> float:
    """That a fighter's roll for a card meets a target number."""
    settings, stats = rules.metatoy.rules, me.stats
    name = card.roll[0] if "hd" in stats else max(card.roll, key=stats.__getitem__)
    if name == "agility" and (stats["armour"] >= settings.heavy_armour or stats["shield"] >= settings.large_shield):
        edge -= 1
    bonus = attribute(settings, me, name)[1] + card.test + (test_of(rules, me, card) if me.conditions else 0)
    natural = min(max(target - bonus, settings.fumble + 1), settings.critical)
    return _at_least(settings.dice, settings.sides, natural, max(-1, min(1, edge)))


def strike(rules: Rules, me: Fighter, foe: Fighter, card: Action, apart: int = 0, edge: int = 0) -> Strike:
    """An attack from some distance, with `edge` Advantages."""
    target = def_of(rules, foe) if card.needs is None else card.needs
    target -= against_of(rules, foe, card) if foe.conditions else 0
    if apart > rules.metatoy.moves(me.stats["reach"]):
        edge -= 1
    usual = average(card.damage, numbers(rules, me)) if card.damage else 0
    return Strike(chance(rules, me, card, target, edge), max(usual - foe.stats["shield"], usual / 10, 0))


def threat(rules: Rules, me: Fighter, foe: Fighter, apart: int = 0) -> float:
    """The damage to expect of a fighter's best attack in a turn that starts this far away, were they not pinned."""
    cards = (card for card in rules.metatoy.cards if card.kind == "attack" and card.damage)
    cards = (card for card in cards if not refusal(rules, me, card) and (apart <= 1 or not needs_close(card)))
    return max((strike(rules, me, foe, card, max(apart - 1, 0)).expected for card in cards), default=0)


def escape_chance(rules: Rules, me: Fighter, holder: Fighter) -> float:
    """That a fighter gets out of a pin in one try."""
    settings = rules.metatoy.rules
    target = attribute(settings, holder, "might")[1] + settings.escape_base
    cards = (card for card in rules.metatoy.cards if card.kind == "escape" and not refusal(rules, me, card))
    return max((chance(rules, me, card, target) for card in cards), default=0)
