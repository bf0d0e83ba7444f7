"""Items changing hands (PT3)."""

from card_data.common import limits
from card_data.common.errors import suggest
from card_data.model.roster import name_key
from resolve.engine.scene import Scene
from resolve.engine.state import Fighter, Rules
from resolve.errors import Illegal


def listed(rules: Rules, fighter: Fighter) -> list[str]:
    """Such as `gold × 20`."""
    return [rules.book.item_label(name) + (f" × {count:,}" if count > 1 else "") for name, count in fighter.items]


def check_has(rules: Rules, fighter: Fighter, name: str, count: int = 1) -> None:
    held, label = dict(fighter.items), rules.book.item_label(name)
    if name not in held:
        raise Illegal(f"{fighter.name} has no {label}", suggest(name, held) if held else "", "PT3")
    if held[name] < count:
        raise Illegal(f"{fighter.name} has only {held[name]:,} {label}", rule="PT3")


def _change(scene: Scene, seat: int, name: str, by: int) -> int:
    me = scene.fighters[seat]
    if by < 0:
        check_has(scene.rules, me, name, -by)
    held = dict(me.items)
    held[name] = held.get(name, 0) + by
    if len(held) > limits.ITEMS or held[name] > limits.ITEM_COUNT:
        raise Illegal(
            f"That is past the limit of {limits.ITEMS} items, or of {limits.ITEM_COUNT:,} of one.", "Give fewer."
        )
    scene.change(seat, items=tuple(sorted(each for each in held.items() if each[1])))
    return held[name]


def give(scene: Scene, seat: int, name: str, count: int) -> None:
    """A count below 0 takes them away."""
    now = _change(scene, seat, name, count)
    wording = "{actor} gets {amount} {0}" if count > 0 else "{actor} parts with {amount} {0}"
    wording += "" if now == count else ", and has {1}"
    card = scene.rules.cards.get(name_key(name))
    if count > 0 and card and card.special and not card.item and not scene.fighters[seat].holds(card):
        wording += f". That is only an item: for the card, set their knows +{card.code}"
    kind, label = "gain" if count > 0 else "loss", scene.rules.book.item_label(name)
    scene.say(kind, "PT3", seat, None, wording, label, now or "none", amount=abs(count))


def use_up(scene: Scene, seat: int, name: str) -> None:
    now, label = _change(scene, seat, name, -1), scene.rules.book.item_label(name)
    scene.say("item", "PT3", seat, None, "{actor} uses up 1 {0}, and has {1}", label, now or "none", amount=1)


def snatch(scene: Scene, seat: int, other: int, name: str) -> None:
    """One fighter takes one of another's."""
    _change(scene, other, name, -1)
    _change(scene, seat, name, 1)
    label = scene.rules.book.item_label(name)
    scene.say("gain", "PT3", seat, other, "{actor} takes {amount} {0} from {target}", label, amount=1)
