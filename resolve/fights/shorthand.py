"""Lines that lean on the last line or the ready-made foes. Each is spelt out before it is played and kept."""

import re
from collections.abc import Callable
from contextlib import suppress
from string import digits
from typing import TypeVar, cast

from card_data.common.errors import Mistake, excerpt
from card_data.model.mechanics import FIGHTING, AnyBook, KiUse
from card_data.model.places import Table
from card_data.model.roster import Roster, name_key
from card_data.reading.rosters.foes import fill_in, foes_of, stock_foes
from card_data.reading.toml.layers import builtin
from resolve.engine.commands import Add, Rename, Ruling
from resolve.engine.game import Played
from resolve.engine.ki import ON_A_HIT
from resolve.engine.seating import entry_now
from resolve.engine.state import State
from resolve.errors import Ambiguous, Illegal, Refused, Unreadable
from resolve.fights.history import History, Step
from resolve.notation.lines import read_line
from resolve.notation.notation import notation_of
from resolve.notation.requests import Fix, Question, Request, Rewrite
from resolve.notation.slips import reworded
from resolve.notation.words import find_fighter, listing
from resolve.notation.writing import write_line

# Puts blind draws in a line.
Dealer = Callable[[State, str], str]
# What `add` may say of a ready-made foe. With any other stat, the fighter is the user's own.
_PLACING = {"name", "side", "count", "auto", "at", "arrives"}
_NUMBERED = re.compile(r"(?i)fix *# *([0-9]{1,9})\b:? *(.*)", re.DOTALL)
R = TypeVar("R")


def _aimed(history: History, line: str) -> tuple[Step, int | None, str]:
    """The line that a `fix` is for, its number if that was typed, and the rest with no number."""
    if not (found := _NUMBERED.fullmatch(line)):
        return history.head, None, line
    return history.numbered(int(found[1])), int(found[1]), f"fix {found[2]}".strip()


def read_recorded(history: History, line: str) -> Request | Rewrite | Question:
    """A line that is in the full notation already. Raises `Refused`."""
    target, number, line = _aimed(history, line)
    request = read_line(history.head.played.state, line, target.before)
    return request._replace(number=number) if isinstance(request, Fix) else request


def read_in_full(history: History, roster: Roster, line: str, deal: Dealer) -> tuple[str, Request | Rewrite | Question]:
    """A line in the full notation, and its request. Raises `Refused`."""
    (target, number, line), state = _aimed(history, line), history.head.played.state
    request: Request | Rewrite | Question | None = None
    try:
        request = read_line(state, line, target.before)
    except Refused as reason:
        if (whole := _spelt_out(state, target, line, None, deal)) == line:
            raise reworded(state, line, reason) from None
    else:
        if state.rules.between and (own := for_a_party(state, roster, request)) is not request:
            whole = write_line(state, cast(Add, own))
        else:
            whole = _spelt_out(state, target, line, request, deal) if isinstance(request, Add | Fix) else line
    request = request if request is not None and whole == line else read_line(state, whole, target.before)
    if not isinstance(request, Fix):
        return whole, request
    if number is None:
        _check_alike(history, request)
        return whole, request
    return f"fix #{number} {request.line}", request._replace(number=number)


def _is_a_ruling(step: Step) -> bool:
    return step.before is not None and isinstance(read_line(step.before, step.line), Ruling)


def _check_alike(history: History, fix: Fix) -> None:
    """A move in place of a ruling is more likely meant for the last move."""
    if not isinstance(fix.request, Ruling) and _is_a_ruling(last := history.head):
        move = next((step for step in reversed(history.steps()) if step.line and not _is_a_ruling(step)), None)
        if move:
            message = f'The last line was "{excerpt(last.line, 40)}", which is no move.'
            way = f'To mend "{excerpt(move.line, 40)}", type: fix #{move.number} {fix.line}'
            raise Ambiguous(message, f"{way}. For the last line itself, fix #{last.number}.")


def _spelt_out(state: State, last: Step, line: str, request: Add | Fix | None, deal: Dealer) -> str:
    if isinstance(request, Add):
        return _with_foe(state, request) or line
    word, _, rest = line.partition(" ")
    if (earlier := last.before) and word.lower() == "fix":
        rest = rest if request else deal(earlier, rest)
        whole = _with_foe(earlier, request.request) if request else None
        whole = whole or notation_of(earlier).mended(earlier, read_line(earlier, last.line), rest)
        return f"{word} {whole or rest}".strip()
    if earlier and (whole := _with_late_ki(earlier, read_line(earlier, last.line), last.played, line)):
        return f"fix {whole}"
    return deal(state, line)


def for_a_party(state: State, roster: Roster, request: R) -> R | Add:
    """Between fights, to add one who has left is to bring them back as they were."""
    if not (roster.party and isinstance(request, Add | Rename)):
        return request
    left = {name_key(hero.name): entry_now(hero).table() for hero in state.fighters if hero.gone}
    name = request.table["name"] if isinstance(request, Add) else request.name
    if (table := {**roster.party.retired, **left}.get(name_key(name))) is None:
        return request
    if isinstance(request, Rename) or request.table.keys() - {"name", "side"}:
        message = f"{table['name']} was in the party before, and the store keeps them by that name."
        raise Illegal(message, "Add them back by their name alone, or choose another.")
    return Add({key: value for key, value in table.items() if value not in ("", [], (), {}) and key != "side"})


def ready_made(state: State, table: Table) -> Table | None:
    """The whole table of an `add` that names a ready-made foe, unless the fight has its own fighter of that name."""
    book, own = state.rules.book, dict(table)
    if "foe" not in own:
        counted = re.fullmatch(r"([0-9]+) *x? (.+)", own["name"])
        if counted and "count" not in own:
            own |= {"name": _counted_foe(book, counted[2], counted[1]), "count": counted[1]}
        foe = foes_of(book).get(name_key(own["name"]))
        if foe is None or not _PLACING.issuperset(own):
            return None
        if any(name_key(fighter.name).rstrip(digits) == name_key(foe.name) for fighter in state.fighters):
            return {"count": 1, **own}
        own["foe"] = own.pop("name")
    has_party = any(fighter.in_party for fighter in state.fighters)
    rivals = [fighter for fighter in state.fighters if has_party and not fighter.in_party and not fighter.gone]
    if rivals and rivals[-1].side:
        own.setdefault("side", rivals[-1].side)
    try:
        return fill_in(book, own)
    except Mistake as error:
        raise Unreadable(error.message, error.fix) from None


def _counted_foe(book: AnyBook, name: str, count: str) -> str:
    """The name in `add 3 hounds`. Another game's foe is refused, or it would be one fighter called "3 wolf"."""
    singles = (name, name.removesuffix("s"), name.removesuffix("es"), name.replace("ves", "f"))
    if own := next((single for single in singles if name_key(single) in foes_of(book)), None):
        return own
    for other in FIGHTING if book.system in FIGHTING else ():
        if foe := next(filter(None, (stock_foes(other).get(name_key(single)) for single in singles)), None):
            title = builtin(other).data["deck"]["name"]
            message = f"The ready-made {foe.name} is {title}'s, and help foes lists this fight's."
            raise Unreadable(message, f"For ordinary fighters of that name: add {foe.name} count={count}")
    return name


def _with_foe(state: State, request: object) -> str | None:
    if isinstance(request, Add) and not state.rules.between and (table := ready_made(state, dict(request.table))):
        return write_line(state, Add(table))
    return None


def _after_the_roll(state: State, line: str) -> tuple[str, tuple[KiUse, ...]]:
    """The name, if any, and the uses of a line such as `ana KDM`. There are no uses if it is no such line."""
    words, uses = re.sub("[+:,]", " ", line).split(), list[KiUse]()
    while words and (use := state.rules.ki_cards.get(name_key(words[-1]))) and use.kind in ON_A_HIT:
        uses.insert(0, use)
        words.pop()
    return " ".join(words), tuple(uses)


def _with_late_ki(earlier: State, last: object, played: Played, line: str) -> str | None:
    """`KDM` or `ana KDM` as the last line again, with that Ki on the attack that hit."""
    name, uses = _after_the_roll(earlier, line)
    if not uses or not earlier.rules.system.fights:
        return None
    named = None
    if name:
        with suppress(Unreadable):
            named = find_fighter(earlier, name)
        if named is None:
            return None
    events = played.events
    hitters = {event.actor for event in events if event.type == "damage"}
    seats = [
        seat for seat in notation_of(earlier).attackers(earlier, last, events) if earlier.fighters[seat].name in hitters
    ]
    if named is not None:
        seats = [seat for seat in seats if seat == named]
    elif len(seats) > 1:
        seats = [seat for seat in seats if played.state.fighters[seat].ki] or seats
    code = uses[0].code
    if not seats:
        whose = "no attack that you typed" if named is None else f"no typed attack of {earlier.fighters[named].name}'s"
        raise Illegal(f"{code} follows a hit, and {whose} did damage in the last line", rule="KI4")
    if len(seats) > 1:
        names = [earlier.fighters[seat].name for seat in seats]
        raise Ambiguous(f"That could be for {listing(names)}.", f"Type a name first: {name_key(names[0])} {code}")
    return notation_of(earlier).with_ki(earlier, last, seats[0], uses)
