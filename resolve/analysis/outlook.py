"""`odds` at the prompt: the chances of the fight as it stands, and what a point of Ki would buy."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from card_data.model.mechanics import Action, KiUse, Maneuver
from resolve.analysis.odds import Chances, Odds, line_odds, percent, throw_odds, turn_odds
from resolve.engine import game_of
from resolve.engine.core.commands import Act, Move, Throw, Turn
from resolve.engine.core.dice import SeededDice
from resolve.engine.core.scene import Scene
from resolve.engine.core.state import State
from resolve.errors import Illegal, Unreadable
from resolve.notation.turns import read_turn
from resolve.notation.words import find_fighter, matching
from resolve.views.display import clip, table
from resolve.views.reply import Json

_MOST_FIGHTERS = 8


class _Row(NamedTuple):
    fighter: str
    code: str
    target: str
    plain: Chances
    with_ki: dict[str, Chances]
    inflicts: tuple[str, ...] = ()
    moves_first: bool = False


def outlook(state: State, line: str) -> tuple[str, Json]:
    """The odds of a line if there is one, or else of the attacks open to a named fighter or to those who are up."""
    Scene(state, SeededDice(0)).check_open()
    turns = state.rules.system.takes_turns
    try:
        if line:
            odds = _turn_line(state, line) if turns else line_odds(state, line)
            return str(odds), odds.to_json()
        seats = (game_of(state).awaited(state) or state.standing)[:_MOST_FIGHTERS]
    except Unreadable:
        if not matching(state, line):
            raise
        seats = [find_fighter(state, line)]
        if state.fighters[seats[0]].down:
            raise Illegal(f"{state.fighters[seats[0]].name} is down.") from None
    options = _actions if turns else _throws
    each = [sorted(options(state, seat), key=lambda row: -row.plain.damage) for seat in seats]
    shown = [row for rows in each for row in (_best_two(rows) if len(seats) > 2 else rows)]
    notes = [] if turns else ["Against a Defend. Try also: odds KIK PUN"]
    if len(seats) > 2:
        notes.append("These are each fighter's best two. For all of them: odds NAME")
    text = "\n".join([*_table(shown), *notes]) if shown else "No attack is open this turn. Move closer first."
    return text, {"attacks": [_json(row) for rows in each for row in rows]}


def _best_two(rows: list[_Row]) -> list[_Row]:
    """An attack that cannot land is shown only if no other can."""
    return [row for row in rows if row.plain.hit][:2] or rows[:1]


def _turn_line(state: State, line: str) -> Odds:
    turn = read_turn(state, line)
    if not isinstance(turn, Turn):
        raise Unreadable("Name an action, as in: odds MEL")
    return turn_odds(state if turn.seat is None or turn.extends else _as_if_up(state, turn.seat), turn)


def _as_if_up(state: State, seat: int) -> State:
    fighters = tuple(f._replace(group=int(n != seat)) for n, f in enumerate(state.fighters))
    return state._replace(fighters=fighters, last=None)


def _row(
    state: State, seat: int, card: Maneuver | Action, target: int, ask: Callable[[tuple[KiUse, ...]], Odds]
) -> _Row:
    me, rules = state.fighters[seat], state.rules.ki
    uses = [use for use in rules.cards if use.kind in ("bonus", "damage") and use.cost <= min(me.ki, rules.rules.limit)]
    with_ki = {use.code: ask((use,)).first for use in uses}
    return _Row(me.name, card.code, state.fighters[target].name, ask(()).first, with_ki, card.inflicts)


def _throws(state: State, seat: int) -> Iterator[_Row]:
    game = game_of(state)
    usual = game.targets(state)[seat]
    for choice in game.legal(state, seat):
        card, targets = choice.card, choice.targets
        if isinstance(card, Maneuver) and card.kind == "attack":
            target = usual if usual in targets else targets[0]
            throw = Throw(seat, card, 0, target)

            def ask(uses: tuple[KiUse, ...], throw: Throw = throw) -> Odds:
                return throw_odds(state, [throw._replace(ki=uses)])

            yield _row(state, seat, card, target, ask)


def _actions(state: State, seat: int) -> Iterator[_Row]:
    state, me, game = _as_if_up(state, seat), state.fighters[seat], game_of(state)
    usual = game.targets(state)[seat]
    for choice in game.legal(state, seat):
        card = choice.card
        target = {"escape": me.grappled_by, "squeeze": me.victim}.get(card.kind, usual)
        if not isinstance(card, Action) or not (card.is_attack or card.kind == "escape") or target is None:
            continue
        moves_first = target in choice.after_move
        if card.kind == "escape" or moves_first or target in choice.targets:
            act, move = Act(card, None if card.kind == "escape" else target), Move(target) if moves_first else None

            def ask(uses: tuple[KiUse, ...], act: Act = act, move: Move | None = move) -> Odds:
                return turn_odds(state, Turn(act._replace(ki=uses), move))

            yield _row(state, seat, card, target, ask)._replace(moves_first=moves_first)


def _cell(chances: Chances | None) -> str:
    return f"{percent(chances.hit)} {float(chances.damage):5.2f}" if chances else "-"


def _table(rows: list[_Row]) -> list[str]:
    codes = list(dict.fromkeys(code for row in rows for code in row.with_ki))
    cells = [
        [
            clip(row.fighter, 10),
            f"toward {row.code}" if row.moves_first else row.code,
            clip(row.target, 10),
            _cell(row.plain),
            *map(_cell, map(row.with_ki.get, codes)),
            clip(", ".join(row.inflicts), 12),
        ]
        for row in rows
    ]
    head = ["", "", "at", "Hit, damage", *(f"with {code}" for code in codes), ""]
    return table([head, *cells], range(3, len(head) - 1))


def _json(row: _Row) -> Json:
    def figures(chances: Chances) -> Json:
        return {"hit": str(chances.hit), "damage": str(chances.damage)}

    with_ki = {code: figures(chances) for code, chances in row.with_ki.items()}
    return {
        "fighter": row.fighter,
        "card": row.code,
        "target": row.target,
        **figures(row.plain),
        "ki": with_ki,
        "inflicts": list(row.inflicts),
    }
