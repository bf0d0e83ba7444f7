"""What every page shows of a fight: the fighters, the ground, the last reveal and what has just happened."""

from collections.abc import Collection

from card_data.model.roster import ki_pool
from resolve.engine import game_of
from resolve.engine.state import State, side_name
from resolve.fights.history import Step
from resolve.notation.forms import forms_of
from resolve.notation.words import key_of
from resolve.views.board import in_order, notes_on
from resolve.views.display import out_as
from resolve.views.reply import Json
from resolve.views.telling import sentences
from resolve.views.wording import Wording, wording_of
from resolve.web.hiding import without_health

_STEPS = 4  # the lines that are told, unless a round comes sooner
_SENTENCES = 7  # for each, before the minor ones are run together


def board(state: State, head: Step, hidden: Collection[int]) -> Json:
    """`hidden` are the seats whose health is left out."""
    game, wording, forms, up = game_of(state), wording_of(state), forms_of(state), game_of(state).up(state)
    steps = _recent(head, wording)
    return {
        "title": state.rules.book.title,
        "words": {
            "your_move": wording.your_move,
            "verb": wording.verb,
            "unit": wording.unit,
            "idle": forms.idle,
            "late": forms.late,
            "health": state.rules.book.health_word,
        },
        "movers": [key_of(state, seat) for seat in game.movers(state)],
        "round": state.round,
        "next_round": game.next_round(state),
        "over": state.over,
        "between": state.rules.between,
        "winner": state.winner,
        "up": None if up is None else key_of(state, up),
        "fighters": [_fighter(state, seat, seat in hidden) for seat in in_order(state)],
        "ground": _ground(state),
        "reveal": wording.reveal(steps[-1].played),
        "story": _story(steps, {state.fighters[seat].name for seat in hidden}),
    }


def _fighter(state: State, seat: int, hidden: bool) -> Json:
    me = state.fighters[seat]
    return {
        "key": key_of(state, seat),
        "name": me.name,
        "side": side_name(state, seat),
        "team": list(dict.fromkeys(fighter.team for fighter in state.fighters)).index(me.team),
        "auto": me.auto,
        "down": me.down,
        "out": out_as(me) if me.down else "",
        "health": None if hidden else me.health,
        "max_health": None if hidden else me.max_health,
        "ki": me.ki,
        "ki_pool": ki_pool(me.stats),
        "figure": wording_of(state).tag(state, seat),
        "in_grip": me.in_grip,
        "at": state.at(seat),
        "conditions": [name for name, _ in me.conditions],
        "notes": notes_on(state, seat, None),
    }


def _ground(state: State) -> list[Json]:
    """Each place where someone stands, with the gap from the one before."""
    if state.rules.between or not state.rules.on_a_line:
        return []
    places = sorted({state.fighters[seat].at for seat in state.standing})
    return [
        {
            "gap": at - before,
            "gap_name": wording_of(state).gap(state, at - before),
            "fighters": [key_of(state, seat) for seat in state.standing if state.fighters[seat].at == at],
        }
        for before, at in zip([*places[:1], *places], places, strict=False)
    ]


def _recent(head: Step, wording: Wording) -> list[Step]:
    """The latest first."""
    steps = [head]
    while len(steps) < _STEPS and not wording.reveal(steps[-1].played) and (parent := steps[-1].parent):
        steps.append(parent)
    return steps


def _story(steps: list[Step], hidden: Collection[str]) -> list[Json]:
    story, undone = [], 0
    for step in steps:
        played = step.played
        events, undone = without_health(played.events[: len(played.events) - undone], hidden), played.undone
        if any(event.type != "health" for event in events) and (lines := sentences(events, played.state, _SENTENCES)):
            working = [("" if event.rule == "referee" else event.rule, event.text) for event in events]
            story.append(
                {
                    "number": step.number,
                    "lines": lines,
                    "working": working,
                    "house": any(event.house for event in events),
                }
            )
    return story
