"""What a card does besides its damage (CN4), and what a condition does in each round (CN3)."""

from collections.abc import Callable

from card_data.model.formula import Formula
from card_data.model.roster import name_key
from card_data.model.systems.cards import FightingCard
from resolve.engine import conditions
from resolve.engine.damage import Blow, deal
from resolve.engine.dice import Key
from resolve.engine.events import AT_LEAST, DEAD, Sum, Term, dice_name
from resolve.engine.game import game_of
from resolve.engine.scene import Scene
from resolve.engine.state import Conditions, State
from resolve.errors import Ambiguous, Illegal


def rolled(scene: Scene, formula: Formula, key: Key) -> list[Term]:
    """The dice and the number of a formula as terms, with the program's rolls."""
    terms: list[Term] = []
    for index, dice in enumerate(formula.dice):
        total, faces = scene.dice.roll(*dice, (*key, index))
        shown = f" ({', '.join(map(str, faces))})" if 1 < len(faces) <= 12 else ""
        terms.append((f"{dice_name([dice])} rolled{shown}", total, False))
    if formula.constant or not terms:
        terms.append(("", formula.constant, False))
    return terms


def at_least_0(terms: list[Term]) -> int:
    """What some terms add up to. If that is below 0, the working says that it is raised."""
    total = sum(value for _, value, _ in terms)
    if total < 0:
        terms.append((AT_LEAST, 0, False))
    return max(0, total)


def check_alive(scene: Scene, seat: int) -> None:
    """Refuse what would bring back the dead (MT17)."""
    if scene.fighters[seat].dead and scene.now().stays_dead(seat):
        name = scene.fighters[seat].name
        raise Illegal(f"{name} is dead", f"To bring them back all the same: revive {name_key(name)}", scene.cites.down)


def heal(scene: Scene, by: int | None, seat: int, terms: list[Term], rule: str) -> None:
    """Give back health, up to the most that a fighter has. It stands them up."""
    check_alive(scene, seat)
    me, offered = scene.fighters[seat], at_least_0(terms)
    after = min(me.health + offered, me.max_health)
    wording = "{target} is healed: {0} + {amount} = {1} {health}"
    if len(terms) > 1 or terms[0][0]:
        wording = "{target} is healed by {2} = {3}: {0} + {amount} = {1} {health}"
    details = (me.health, after, Sum(terms), offered)
    scene.say("heal", rule, by, seat, wording, *details, amount=after - me.health, house=by is not None)
    settle_health(scene, seat, after, stands=True)


def settle_health(scene: Scene, seat: int, health: int, stands: bool) -> None:
    """Set a fighter's health. At 0 they go down, with no save; with `stands`, any more gets them up."""
    me, rule, game = scene.fighters[seat], scene.cites.down, game_of(scene)
    if health and stands:
        check_alive(scene, seat)
    scene.change(seat, health=health)
    if not health and (not me.down or (me.left and me.health)):
        dies = game.dies_at_0(scene, seat)
        scene.say("down", rule, seat, None, "{actor} is down" + ": dead" * dies, condition=DEAD if dies else None)
        scene.take_out(seat)
        scene.fighters[seat] = game.revivable(scene.fighters[seat]._replace(dead=dies), not me.left)
    elif health and me.down and stands and not me.left:
        scene.fighters[seat] = game.revivable(scene.fighters[seat]._replace(down=False, dead=False), False)
        scene.say("revive", rule, seat, None, "{actor} is back up", amount=health)


def may_help(state: State, seat: int, card: FightingCard) -> tuple[int, ...]:
    """Whom a card that helps can be used on: oneself and one's allies, and those who are down only to heal them.

    Those who left the fight are in reach again once it is over.
    """
    team = state.fighters[seat].team
    allies = ((other, ally) for other, ally in enumerate(state.fighters) if ally.team == team and not ally.gone)
    near = ((other, ally) for other, ally in allies if not ally.left or state.over)
    return tuple(other for other, ally in near if not ally.has_fallen or (card.heal and not state.stays_dead(other)))


def helped(scene: Scene, seat: int, card: FightingCard, target: int | None) -> int:
    """The target of a card that helps: by default its user."""
    if target is None:
        return seat
    if target not in may_help(scene.now(), seat, card):
        me, other = scene.fighters[seat], scene.fighters[target]
        why = other.plight if other.team == me.team else "is no ally"
        raise Illegal(f"{other.name} {why}, so {me.name} cannot use {card.name} on them", rule="CN4")
    return target


def helper(state: State, seat: int | None, card: FightingCard, barrier: Callable[[int], Illegal | None]) -> int:
    """Who uses a card after a fight (PT4): the one who is named, or else the only one who can."""
    if seat is None:
        able = [each for each in state.standing if state.fighters[each].holds(card)]
        able = [each for each in able if not barrier(each)] or able[:1] or state.standing[:1]
        if len(able) != 1:
            example = name_key(state.fighters[able[0]].name) if able else "ana"
            raise Ambiguous(f"Say who uses {card.name}.", f"Type their name first: {example}: {card.code}")
        seat = able[0]
    if (me := state.fighters[seat]).has_fallen:
        raise Illegal(f"{me.name} {me.plight}, and cannot use {card.name}", rule="PT4")
    if refusal := barrier(seat):
        raise refusal
    return seat


def _give(scene: Scene, seat: int, target: int, card: FightingCard, names: tuple[str, ...]) -> None:
    for name in names:
        conditions.give(scene, seat, target, name, card.lasts or conditions.usual_time(scene.rules, name))


def gain(scene: Scene, seat: int, card: FightingCard) -> None:
    """What a card gives its user whether or not it succeeds."""
    _give(scene, seat, seat, card, card.gains)


def inflict(scene: Scene, seat: int, target: int, card: FightingCard) -> None:
    """What a card that has succeeded gives its target."""
    _give(scene, seat, target, card, card.inflicts)


def relieve(scene: Scene, seat: int, target: int, card: FightingCard) -> None:
    """The conditions that a card that has succeeded takes off its target, and its note."""
    for name in card.clears:
        conditions.end(scene, target, name, "CN4", by=seat)
    if card.note:
        scene.say("note", "CN4", seat, target, "{0}: {1}", card.name, card.note)


def harm(scene: Scene, seat: int, began_with: Conditions) -> None:
    """The harm of those of some conditions that a fighter still has. Whoever it drops is not yet down."""
    for name, _ in began_with:
        me, condition = scene.fighters[seat], scene.rules.conditions.get(name)
        if condition and condition.harm and me.health and not me.down and name in dict(me.conditions):
            terms = rolled(scene, condition.harm, (scene.round, seat, "harm", name))
            blow = Blow(None, seat, at_least_0(terms), terms, direct=True)
            wording = "{target} is {0}, and loses {amount} {health}: {2} left"
            deal(scene, blow, "CN2", wording, condition.words, house=True)
