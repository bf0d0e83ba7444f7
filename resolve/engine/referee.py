"""The referee's commands, which change the fight from outside a move."""

from typing import assert_never

from card_data.model.formula import Formula
from resolve.engine import commands, conditions, effects, flow, ground, growth, items, ki, resting, seating
from resolve.engine.commands import Ruling, Tag, Untag
from resolve.engine.damage import Blow, deal
from resolve.engine.events import Sum, Term
from resolve.engine.game import Game
from resolve.engine.scene import Scene
from resolve.engine.stats import set_stat
from resolve.errors import Illegal


def carry_out(game: Game, scene: Scene, command: Ruling) -> None:
    """Apply one of the referee's commands."""
    if scene.rules.between and isinstance(command, commands.Range | commands.Release):
        scene.check_open()
    match command:
        case commands.Add(table):
            seating.add(game, scene, table)
        case commands.Remove(seat):
            scene.say("leave", "referee", seat, None, "{actor} leaves" + " the party" * scene.rules.between)
            scene.take_out(seat)
            scene.change(seat, gone=True)
        case commands.Hurt(seats, amount):
            number = _amount(scene, amount)
            for seat in seats:
                _hurt(scene, seat, number)
        case commands.Heal(seats, amount):
            number = _amount(scene, amount)
            for seat in seats:
                effects.heal(scene, None, seat, [("", number, False)], scene.cites.down)
        case commands.Hit(seats, amount, saves):
            number = _amount(scene, amount)
            for seat in seats:
                unused = game.hit(scene, seat, number, saves)
                if unused is None:
                    _hit(scene, seat, number)
                saves = saves if unused is None else unused
            if saves:
                scene.say(
                    "ignored", "referee", None, None, "There was no roll left for the {0}", " ".join(map(str, saves))
                )
        case commands.Set():
            set_stat(game, scene, command)
        case commands.Range(seat, other, distance):
            ground.set_range(scene, seat, other, distance)
        case commands.Release(seat):
            _release(scene, seat)
        case commands.Spend(seat, uses):
            ki.spend_alone(scene, seat, uses)
        case commands.Rest(is_long):
            resting.rest(scene, is_long)
        case commands.Tag():
            _tag(scene, command)
        case commands.Untag():
            _untag(scene, command)
        case commands.RollDice(dice):
            _roll(scene, dice)
        case commands.Note(text):
            scene.say("note", "referee", None, None, "{0}", text)
        case commands.Surprise(seats):
            flow.surprise(scene, seats)
        case commands.Leave(seats, how):
            flow.leave(scene, seats, how)
        case commands.Revive(seat):
            flow.revive(game, scene, seat)
        case commands.Give(seats, item, number):
            for seat in seats:
                items.give(scene, seat, item, number)
        case commands.Level(seats, die):
            for seat in seats:
                growth.level_up(scene, seat, die)
        case commands.Rename(seat, name):
            seating.rename(scene, seat, name)
        case _:
            assert_never(command)


def _roll(scene: Scene, dice: Formula) -> int:
    scene.rolls += 1
    terms: list[Term] = effects.rolled(scene, dice, ("referee", scene.rolls))
    total = sum(value for _, value, _ in terms)
    scene.say("roll", "referee", None, None, "{0} = {amount}" if len(terms) > 1 else "{0}", Sum(terms), amount=total)
    return total


def _amount(scene: Scene, amount: Formula | int) -> int:
    if isinstance(amount, int):
        return amount
    return max(0, _roll(scene, amount) if amount.dice else amount.constant)


def _hurt(scene: Scene, seat: int, amount: int) -> None:
    wording = "{target} is hurt: {0} − {amount} leaves {2} {health}"
    blow = Blow(None, seat, amount, (), direct=True)
    health = deal(scene, blow, scene.cites.down, wording, scene.fighters[seat].health)
    effects.settle_health(scene, seat, health, stands=False)


def _hit(scene: Scene, seat: int, amount: int) -> None:
    blow, is_blocked = Blow(None, seat, amount, [("", amount, False)]), scene.fighters[seat].pfb > 0
    wording = "{target} is hit: {0} = {amount} damage" if is_blocked else "{target} is hit for {amount} damage"
    if scene.rules.system.fights:
        effects.settle_health(scene, seat, deal(scene, blow, scene.cites.down, wording + ", {1} left"), stands=False)
    else:
        deal(scene, blow, "KI5", wording)


def _release(scene: Scene, seat: int) -> None:
    if not scene.fighters[seat].in_grip:
        raise Illegal(f"{scene.fighters[seat].name} is in no grip", rule=scene.cites.grip)
    for victim in (scene.fighters[seat].victim, seat):
        scene.end_grip(victim, scene.cites.grip, "{actor} lets go of {target}", house=False)


def _tag(scene: Scene, tag: Tag) -> None:
    rounds = None if tag.for_good else tag.rounds or conditions.usual_time(scene.rules, tag.condition)
    for seat in tag.seats:
        conditions.give(scene, None, seat, tag.condition, rounds)
    if tag.condition not in scene.rules.conditions:
        wording = "The kit gives {0} no effect, so it is only shown. It has: {1}"
        if known := ", ".join(condition.name for condition in scene.rules.book.conditions[:12]):
            scene.say("ignored", "CN1", None, None, wording, tag.condition, known, condition=tag.condition)


def _untag(scene: Scene, untag: Untag) -> None:
    held = [(seat, name) for seat in untag.seats for name, _ in scene.fighters[seat].conditions]
    ending = [(seat, name) for seat, name in held if untag.condition in (None, name)]
    if not ending:
        who = scene.fighters[untag.seats[0]].name if len(untag.seats) == 1 else "That group"
        fix = f"There is only: {', '.join(dict.fromkeys(name for _, name in held))}." if held else ""
        raise Illegal(f"{who} is not {untag.condition}" if untag.condition else f"{who} has no condition", fix, "CN1")
    for seat, name in ending:
        conditions.end(scene, seat, name, "CN1")
