"""`resolve odds`: sets the scene for a question that is asked outside a fight."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import excerpt
from card_data.model.mechanics import FASTDRAW, METATOY, SYSTEMS, AnySystem
from card_data.model.roster import Roster, name_key, read_distance
from card_data.model.systems.metatoy import ATTRIBUTES
from card_data.reading.rosters.roster import empty_roster
from resolve.analysis.odds import Odds, line_odds, turn_odds, with_ki_to_spare
from resolve.engine.core.commands import Turn
from resolve.engine.core.dice import SeededDice
from resolve.engine.core.scene import Scene
from resolve.engine.core.seating import start
from resolve.engine.core.state import Rules, State, default_target
from resolve.engine.metatoy.hand import needs_close
from resolve.errors import Illegal, Unreadable
from resolve.notation.throws import read_typed
from resolve.notation.turns import read_turn
from resolve.notation.words import split_system, tidy
from resolve.players.stand_ins import check_kits, knowing_all, stand_ins, stand_ins_for


class Setting(NamedTuple):
    """What the options change: the distance, and in Metatoy the attacker's bonus and the target's DEF."""

    distance: str | None = None
    bonus: int | None = None
    defence: int | None = None


def _guess_system(line: str, kits: Sequence[str | Path], setting: Setting) -> AnySystem:
    """Two cards are FastDraw's. One is Metatoy's if Metatoy can roll it, unless the kits change only FastDraw's."""
    if setting.bonus is not None or setting.defence is not None:
        return METATOY
    rules = empty_roster(METATOY.name, kits)
    cards = Rules(rules.book, rules.ki_book).cards
    words = [name_key(re.split(r"[@+]|[-−](?=\d)", word)[0].rpartition(":")[2]) for word in line.split()]
    words = [word for word in words if word and not word.isdigit()]
    if words[:1] in (["toward"], ["away"]):
        return METATOY
    card = cards.get("".join(words))
    if not card or not (card.is_rolled or card.kind == "help"):
        return FASTDRAW
    if not kits or rules.book != empty_roster(METATOY.name).book:
        return METATOY
    other = empty_roster(FASTDRAW.name, kits)
    is_meant = other.book.kit and "".join(words) in Rules(other.book, other.ki_book).cards
    return FASTDRAW if is_meant else METATOY


def odds(
    line: str,
    roster: Roster | None = None,
    kits: Sequence[str | Path] = (),
    *,
    distance: str | None = None,
    bonus: int | None = None,
    defence: int | None = None,
) -> Odds:
    """The exact odds of a line, between a roster's fighters or else A and B under `kits`. Raises `Refused`."""
    check_kits(roster, kits)
    setting = Setting(distance, bonus, defence)
    named, line = split_system(tidy(line))
    system = SYSTEMS[named] if named else roster.game if roster else _guess_system(line, kits, setting)
    if not system.fights or (roster and roster.game is not system):
        raise Illegal("Odds need one system for the cards and the roster: fastdraw or metatoy.")
    if system.has_draws and (setting.bonus, setting.defence) != (None, None):
        raise Unreadable("--bonus and --def are Metatoy's.", "For other FastDraw stats, give --roster FILE.")
    cast = roster or knowing_all(_stand_ins(system, line, kits))
    if setting.distance is not None:
        try:
            cast = replace(cast, distance=read_distance(cast.book, setting.distance))
        except ValueError as error:
            raise Unreadable(f'"{excerpt(setting.distance)}" is not a distance.', str(error)) from None
    state, _ = start(cast, SeededDice(0))
    state = state if roster else _with_room_to_heal(with_ki_to_spare(state))
    if system.takes_turns:
        return _action_odds(state, line, setting)
    if not roster:  # a stand-in is taken to have what the card needs
        state = _ready(state, line)
    return line_odds(state, line)


def _stand_ins(system: AnySystem, line: str, kits: Sequence[str | Path]) -> Roster:
    rules = empty_roster(system.name, kits)
    if system.has_draws:
        return stand_ins_for(rules, line, need_draws=False)[0]
    pair = stand_ins(rules, 2)
    return replace(pair, fighters=(pair.fighters[0]._replace(side="party"), pair.fighters[1]))


def _with_room_to_heal(state: State) -> State:
    return state._replace(fighters=tuple(f._replace(max_health=f.health + limits.NUMBER) for f in state.fighters))


def _ready(state: State, line: str) -> State:
    scene, typed = Scene(state, SeededDice(0)), read_typed(state, line, need_draws=False)
    for seat, throw in enumerate(typed):
        card = state.rules.cards.get(throw.card or "") if throw.name is None else None
        if card and (card.needs_gun or (card.shot and not card.draws)):
            scene.change(seat, drawn=True)
        if card and card.grip in ("hold", "throw") and len(state.fighters) == 2 and not scene.fighters[seat].in_grip:
            scene.take_grip(seat, 1 - seat, state.rules.fastdraw.rules.grip_level)
            scene.set_range(0, 1, 0)
    return scene.now()


def _action_odds(state: State, line: str, setting: Setting) -> Odds:
    """The named fighter, or else the first, is up, and is where the action needs them to be."""
    turn, scene = read_turn(state, line), Scene(state, SeededDice(0))
    scene.check_open()
    if not isinstance(turn, Turn) or not turn.act:
        raise Unreadable("Name an action, as in: resolve odds RNG+adv")
    seat, card = state.standing[0] if turn.seat is None else turn.seat, turn.act.card
    target = default_target(state.fighters, seat) if turn.act.target is None else turn.act.target
    assert target is not None
    if card.kind not in ("help", "note"):
        scene.check_target(seat, target)
    scene.ordered = True
    scene.change(seat, group=0)
    if needs_close(card) and setting.distance is None and not turn.before:
        scene.set_range(seat, target, 0)
    if card.kind in ("squeeze", "escape"):
        scene.take_grip(*((seat, target) if card.kind == "squeeze" else (target, seat)), 1)
    if any(abs(number or 0) > limits.NUMBER for number in (setting.bonus, setting.defence)):
        raise Illegal(f"That is past the limit of {limits.NUMBER:,}.", "Use a smaller number.")
    if setting.bonus is not None:
        stats = {key: value for key, value in scene.fighters[seat].stats.items() if key != "hd"}
        scene.change(seat, stats=stats | dict.fromkeys(ATTRIBUTES, setting.bonus))
    if setting.defence is not None:
        scene.change(target, stats={**scene.fighters[target].stats, "def": setting.defence})
    return turn_odds(scene.now(), turn)
