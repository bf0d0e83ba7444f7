"""A request as the line that asks for it, which is the form in which a journal keeps it."""

from collections.abc import Iterable

from card_data.model.roster import name_key
from card_data.model.words import AUTO, PASS
from resolve.engine.core import commands
from resolve.engine.core.commands import Act, Init, Move, Ruling, Throw, Turn
from resolve.engine.core.state import State
from resolve.errors import Unreadable
from resolve.notation.damage_and_tags import FOR_GOOD
from resolve.notation.requests import AutoTurn, Fix, Redo, Request, Rewrite, Showdown, Undo


def write_line(state: State, request: Request | Rewrite) -> str:
    """The line for a request. For a `Fix`, `state` is the one before the last line."""
    match request:
        case Undo():
            return "undo"
        case Redo():
            return "redo"
        case Fix():
            return f"fix {write_line(state, request.request)}"
        case Showdown():
            thrown = [(throw.seat, write_throw(state, throw)) for throw in request.throws]
            thrown += [(seat, AUTO) for seat in request.autos]
            return " ".join(f"{_name(state, seat)}:{text}" for seat, text in sorted(thrown))
        case Turn():
            return write_turn(state, request)
        case AutoTurn():
            return AUTO if request.seat is None else f"{_name(state, request.seat)}: {AUTO}"
        case Init():
            return _words("init", *request.numbers)
    return _write_ruling(state, request)


def _name(state: State, seat: int) -> str:
    if not 0 <= seat < len(state.fighters):
        raise Unreadable(f"Nobody has seat {seat}.")
    return name_key(state.fighters[seat].name)


def _names(state: State, seats: Iterable[int]) -> str:
    return ", ".join(_name(state, seat) for seat in seats)


def _signed(modifier: int) -> str:
    return f"{modifier:+}" if modifier else ""


def _edges(edge: int) -> list[str]:
    return ["adv" if edge > 0 else "dis"] * abs(edge)


def _words(*words: object) -> str:
    return " ".join(str(word) for word in words if word != "")


def _quoted(value: object) -> str:
    if isinstance(value, list | tuple | dict):
        value = ",".join(value)
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


def _marks(state: State, target: int | None, extras: Iterable[str | None] = ()) -> str:
    aim = "" if target is None else f"@{_name(state, target)}"
    return aim + "".join(f"+{extra}" for extra in extras if extra)


def write_throw(state: State, throw: Throw) -> str:
    """One throw, without its fighter's name."""
    extras = [*(use.code for use in throw.ki), throw.stat, "away" if throw.away else None]
    code = "UNK" if throw.unclear else throw.card.code
    return f"{code} {throw.draw}{_signed(throw.modifier)}{_marks(state, throw.target, extras)}"


def _write_move(state: State, move: Move | None) -> str:
    if move is None:
        return ""
    return ("away" if move.away else "toward") + _marks(state, move.target)


def _write_act(state: State, act: Act) -> str:
    extras = [*(use.code for use in act.ki), *_edges(act.edge), act.attribute, "away" if act.away else None]
    return _words(act.card.code + _signed(act.modifier) + _marks(state, act.target, extras), *act.numbers, act.note)


def write_turn(state: State, turn: Turn) -> str:
    """One turn."""
    if turn.after and turn.act and turn.act.card.kind == "note":
        raise Unreadable(f"What follows {turn.act.card.name} is its note.", "Move before it.")
    name = "" if turn.seat is None else f"{_name(state, turn.seat)}:"
    action = _write_act(state, turn.act) if turn.act else PASS
    extends = turn.extends.code if turn.extends else ""
    return _words(name, extends, _write_move(state, turn.before), action, _write_move(state, turn.after))


def _write_ruling(state: State, ruling: Ruling) -> str:
    match ruling:
        case commands.Add(table):
            stats = (f"{key}={_quoted(value)}" for key, value in table.items() if key != "name")
            return _words("add", table.get("name", ""), *stats)
        case commands.Remove(seat):
            return f"remove {_name(state, seat)}"
        case commands.Release(seat):
            return f"release {_name(state, seat)}"
        case commands.Hurt(seats, amount):
            return f"hurt {_names(state, seats)} {amount}"
        case commands.Heal(seats, amount):
            return f"heal {_names(state, seats)} {amount}"
        case commands.Hit(seats, amount, saves):
            return _words("hit", _names(state, seats), amount, "save" if saves else "", *saves)
        case commands.Tag(seats, condition, rounds, for_good):
            return _words("tag", _names(state, seats), f'"{condition}"', FOR_GOOD if for_good else rounds or "")
        case commands.Untag(seats, condition):
            return _words("untag", _names(state, seats), f'"{condition}"' if condition else "")
        case commands.RollDice(dice):
            return f"roll {dice}"
        case commands.Check(seat, attribute, target, numbers, edge, modifier):
            rolled = attribute + _signed(modifier) + _marks(state, None, _edges(edge))
            return _words("check", _name(state, seat), rolled, target, *numbers)
        case commands.Note(text):
            return f"note {text}"
        case commands.Set(seat, stat, value, relative):
            is_signed = value[:1] in tuple("+-−") and not relative
            return _words("set", _name(state, seat), stat, "=" if is_signed else "", value or '""')
        case commands.Range(seat, other, distance):
            return f"range {_name(state, seat)} {_name(state, other)} {distance}"
        case commands.Spend(seat, uses):
            return _words("ki", _name(state, seat), *(use.code for use in uses))
        case commands.Rest():
            return "rest"
