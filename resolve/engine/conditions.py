"""Conditions on a fighter (CN1 to CN3, CN5): what they add and bar, and how they come and go."""

from collections.abc import Collection, Iterable, Iterator

from card_data.common import limits
from card_data.model.systems.cards import FightingCard
from card_data.model.systems.conditions import ALL, Condition, trait
from resolve.engine.events import Term
from resolve.engine.scene import Scene
from resolve.engine.state import Conditions, Fighter, Rules
from resolve.errors import Illegal


def borne(rules: Rules, fighter: Fighter) -> Iterator[Condition]:
    """Those of a fighter's conditions that have mechanics."""
    return (rules.conditions[name] for name, _ in fighter.conditions if name in rules.conditions)


def _names(words: Iterable[str], traits: Collection[str]) -> bool:
    return any(word and word in traits for word in map(trait, words))


def covering(rules: Rules, fighter: Fighter, card: FightingCard | None) -> Iterator[Condition]:
    """Those of a fighter's conditions that bear on a card, or on a roll that has none."""
    for each in borne(rules, fighter):
        if not each.only or (card is not None and _names(each.only, rules.traits(card))):
            yield each


def test_terms(rules: Rules, fighter: Fighter, card: FightingCard | None) -> list[Term]:
    """What a fighter's conditions add to their total or roll for a card, or for a roll that has none."""
    return [(each.name, each.test, True) for each in covering(rules, fighter, card) if each.test]


def against_terms(rules: Rules, target: Fighter, card: FightingCard) -> list[Term]:
    """What a fighter's conditions add to an attack at them."""
    held = (each for each in covering(rules, target, card) if each.against)
    return [(f"{target.name} {each.words}", each.against, True) for each in held]


def test_of(rules: Rules, fighter: Fighter, card: FightingCard | None) -> int:
    """The sum of `test_terms`."""
    return sum(value for _, value, _ in test_terms(rules, fighter, card))


def against_of(rules: Rules, target: Fighter, card: FightingCard) -> int:
    """The sum of `against_terms`."""
    return sum(value for _, value, _ in against_terms(rules, target, card))


def barred_by(rules: Rules, fighter: Fighter, *traits: str) -> str | None:
    """In words, the first of a fighter's conditions that bars one of these traits, such as `move` or `all`."""
    return next((each.words for each in borne(rules, fighter) if _names(each.bars, traits)), None)


def refusal(rules: Rules, fighter: Fighter, card: FightingCard, is_last_resort: bool = False) -> Illegal | None:
    """Why a fighter cannot use a card, if they do not know it or a condition bars it. `all` spares a last resort."""
    if card.special and card.code not in fighter.stats.get("knows", ()):
        fix = f'To teach it, add "{card.code}" to their knows in the roster, or type: set NAME knows +{card.code}'
        return Illegal(f"{fighter.name} does not know {card.name}", fix, "CN4")
    if fighter.conditions and (name := barred_by(rules, fighter, *rules.traits(card), "" if is_last_resort else ALL)):
        return Illegal(f"{fighter.name} is {name} and cannot use {card.name}", rule="CN2")
    return None


def usual_time(rules: Rules, name: str) -> int | None:
    """The rounds that a condition lasts unless others are given."""
    return rules.conditions[name].lasts if name in rules.conditions else None


def _longer(one: int | None, other: int | None) -> int | None:
    return None if one is None or other is None else max(one, other)


def _in_order(held: dict[str, int | None]) -> Conditions:
    return tuple(sorted(held.items()))


def give(scene: Scene, by: int | None, seat: int, name: str, rounds: int | None, rule: str = "") -> None:
    """Put a condition on a fighter. If they have it, the longer time stands."""
    me = scene.fighters[seat]
    held = dict(me.conditions)
    if name not in held and len(held) >= limits.CONDITIONS:
        raise Illegal(f"{me.name} is at the limit of {limits.CONDITIONS} conditions.", "Untag some first.")
    held[name] = left = _longer(held.get(name, 0), rounds)
    scene.given[seat, name] = _longer(scene.given.get((seat, name), 0), rounds)
    scene.change(seat, conditions=_in_order(held))
    time = "" if left is None else " for 1 round" if left == 1 else " for {amount} rounds"
    rule, words = rule or ("CN1" if by is None else "CN4"), scene.rules.condition_words(name)
    scene.say("condition", rule, by, seat, "{target} is {0}" + time, words, amount=left, house=True, condition=name)
    condition = scene.rules.conditions.get(name)
    if condition and condition.save:
        givers = {**dict(me.givers), name: seat if by is None else by}
        scene.change(seat, givers=tuple(sorted(givers.items())))
    if condition and scene.rules.book.edition > 2 and _names(condition.bars, [ALL]):
        scene.end_grip(me.victim, "CN5", "{actor} is {0}, and lets go of {target}", words)


def end(scene: Scene, seat: int, name: str, rule: str, why: str = "", by: int | None = None) -> None:
    """Take a condition off a fighter, if they have it. `why` follows the event's own words."""
    held = dict(scene.fighters[seat].conditions)
    if name in held:
        del held[name]
        scene.change(seat, conditions=_in_order(held))
        wording, words = "{target} is no longer {0}" + why, scene.rules.condition_words(name)
        scene.say("condition_end", rule, by, seat, wording, words, house=True, condition=name)


def end_on(scene: Scene, seat: int, cause: str) -> None:
    """End the conditions that last `until` their bearer is `hurt` or makes an `attack`, unless just given."""
    for condition in list(borne(scene.rules, scene.fighters[seat])):
        if cause in condition.until and (seat, condition.name) not in scene.given:
            end(scene, seat, condition.name, "CN2", ", having been hurt" if cause == "hurt" else ", having attacked")


def count_down(scene: Scene, seat: int, began_with: Conditions) -> tuple[str, ...]:
    """Take a round off each of these that a fighter still has, and return those that have run out."""
    lapsed = []
    for name, before in began_with:
        held = dict(scene.fighters[seat].conditions)
        if before is None or held.get(name) is None:
            continue
        if left := _longer(before - 1, scene.given.get((seat, name), 0)):
            scene.change(seat, conditions=_in_order(held | {name: left}))
        else:
            end(scene, seat, name, "CN3")
            lapsed.append(name)
    return tuple(lapsed)
