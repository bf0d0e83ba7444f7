"""What every page shows of a fight: the fighters, the ground, the last reveal and what has just happened."""

from collections.abc import Collection

from card_data.model.roster import ki_pool
from resolve.engine import game_of
from resolve.engine.core.state import State, side_name
from resolve.fights.autoplay import Played
from resolve.fights.history import Step
from resolve.views.board import notes_on
from resolve.views.ground import gap_name
from resolve.views.reply import Json
from resolve.views.telling import sentences
from resolve.web.hiding import without_health
from resolve.web.picks import key_of

_STEPS = 4  # the lines that are told, unless a round comes sooner
_SENTENCES = 7  # for each, before the minor ones are run together


def board(state: State, head: Step, hidden: Collection[int]) -> Json:
    """`hidden` are the seats whose health is left out."""
    game, system, up = game_of(state), state.rules.system, game_of(state).up(state)
    steps = _recent(head)
    return {
        "title": system.title,
        "takes_turns": system.takes_turns,
        "round": state.round,
        "next_round": game.next_round(state),
        "over": state.over,
        "winner": state.winner,
        "up": None if up is None else key_of(state, up),
        "fighters": [_fighter(state, seat, seat in hidden) for seat in game.order(state)],
        "ground": _ground(state),
        "reveal": _reveal(steps[-1].played),
        "story": _story(steps, {state.fighters[seat].name for seat in hidden}),
    }


def _fighter(state: State, seat: int, hidden: bool) -> Json:
    me, game = state.fighters[seat], game_of(state)
    return {
        "key": key_of(state, seat),
        "name": me.name,
        "side": side_name(state, seat),
        "team": list(dict.fromkeys(fighter.team for fighter in state.fighters)).index(me.team),
        "auto": me.auto,
        "down": me.down,
        "health": None if hidden else me.health,
        "max_health": None if hidden else me.max_health,
        "ki": me.ki,
        "ki_pool": ki_pool(me.stats),
        "edge": game.edge(state, seat),
        "defence": game.defence(state, seat),
        "in_grip": me.in_grip,
        "at": state.at(seat),
        "conditions": [name for name, _ in me.conditions],
        "notes": notes_on(state, seat, None),
    }


def _ground(state: State) -> list[Json]:
    """Each place where someone stands, with the gap from the one before."""
    if not state.rules.on_a_line:
        return []
    places = sorted({state.fighters[seat].at for seat in state.standing})
    return [
        {
            "gap": at - before,
            "gap_name": gap_name(state, at - before),
            "fighters": [key_of(state, seat) for seat in state.standing if state.fighters[seat].at == at],
        }
        for before, at in zip([*places[:1], *places], places, strict=False)
    ]


def _recent(head: Step) -> list[Step]:
    """The latest first."""
    steps = [head]
    while len(steps) < _STEPS and not steps[-1].played.throws and (parent := steps[-1].parent):
        steps.append(parent)
    return steps


def _reveal(played: Played) -> list[Json]:
    state = played.state
    totals = {event.actor: event for event in played.events if event.type == "throw"}
    struck = {event.actor for event in played.events if event.type in ("hit", "damage")}
    shown = []
    for throw in sorted(played.throws, key=lambda throw: throw.seat):
        name = state.fighters[throw.seat].name
        shown.append(
            {
                "key": key_of(state, throw.seat),
                "name": name,
                "card": throw.card.code,
                "draw": throw.draw,
                "total": totals[name].amount,
                "target": totals[name].target or (state.name(throw.target) if throw.card.kind != "defend" else None),
                "hit": name in struck,
            }
        )
    return shown


def _story(steps: list[Step], hidden: Collection[str]) -> list[Json]:
    story, undone = [], 0
    for step in steps:
        played = step.played
        events, undone = without_health(played.events[: len(played.events) - undone], hidden), played.undone
        if lines := sentences(events, played.state, _SENTENCES):
            working = [("" if event.rule == "referee" else event.rule, event.text) for event in events]
            story.append({"lines": lines, "working": working, "house": any(event.house for event in events)})
    return story
