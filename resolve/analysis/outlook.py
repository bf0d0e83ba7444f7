"""`odds` at the prompt: the chances of the fight as it stands, and what a point of Ki would buy."""

from fractions import Fraction
from typing import NamedTuple

from resolve.analysis.advice import Attack, advice_for
from resolve.analysis.odds import Chances, percent
from resolve.engine import game_of
from resolve.engine.dice import SeededDice
from resolve.engine.scene import Scene
from resolve.engine.state import State
from resolve.errors import Illegal, Unreadable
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
    inflicts: tuple[str, ...]
    words: str
    saved: Fraction


def outlook(state: State, line: str) -> tuple[str, Json]:
    """The odds of a line if there is one, or else of the attacks open to a named fighter or to those who are up."""
    Scene(state, SeededDice(0)).check_open()
    if state.is_unopposed(state.standing[0]):
        raise Illegal("There is nobody to fight until more arrive", rule="EN3")
    advice = advice_for(state.rules.book)
    try:
        if line:
            odds = advice.line_odds(state, line)
            return str(odds), odds.to_json()
        seats = (game_of(state).awaited(state) or state.standing)[:_MOST_FIGHTERS]
    except Unreadable:
        if not matching(state, line):
            raise
        seats = [find_fighter(state, line)]
        if state.fighters[seats[0]].down:
            raise Illegal(f"{state.fighters[seats[0]].name} is down.") from None
    open_to = [[_row(state, seat, attack) for attack in advice.attacks(state, seat)] for seat in seats]
    each = [sorted(rows, key=lambda row: -row.plain.damage) for rows in open_to]
    shown = [row for rows in each for row in (_best_two(rows) if len(seats) > 2 else rows)]
    notes = [advice.outlook_note] if advice.outlook_note else []
    if len(seats) > 2:
        notes.append("These are each fighter's best two. For all of them: odds NAME")
    text = "\n".join([*_table(shown), *notes]) if shown else "No attack is open this turn. Move closer first."
    return text, {"attacks": [_json(row) for rows in each for row in rows]}


def _best_two(rows: list[_Row]) -> list[_Row]:
    """An attack that cannot land is shown only if no other can."""
    return [row for row in rows if row.plain.hit][:2] or rows[:1]


def _row(state: State, seat: int, attack: Attack) -> _Row:
    me, rules, (card, target, ask, words, _) = state.fighters[seat], state.rules.ki, attack
    kinds = ("bonus", "damage") if attack.is_tested else ("damage",)
    uses = [use for use in rules.cards if use.kind in kinds and use.cost <= min(me.ki, rules.rules.limit)]
    with_ki = {use.code: ask((use,)).first for use in uses}
    odds = ask(())
    return _Row(me.name, card.code, state.fighters[target].name, odds.first, with_ki, card.inflicts, words, odds.saved)


def _cell(chances: Chances | None) -> str:
    return f"{percent(chances.hit)} {float(chances.damage):5.2f}" if chances else "-"


def _table(rows: list[_Row]) -> list[str]:
    codes = list(dict.fromkeys(code for row in rows for code in row.with_ki))
    cells = [
        [
            clip(row.fighter, 10),
            f"{row.words} {row.code}".lstrip(),
            clip(row.target, 10),
            _cell(row.plain),
            *map(_cell, map(row.with_ki.get, codes)),
            clip(", ".join(row.inflicts), 12)
            + f" {percent(row.plain.hit - row.saved)}" * bool(row.inflicts and row.saved),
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
