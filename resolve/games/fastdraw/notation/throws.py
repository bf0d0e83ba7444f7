"""FastDraw lines: `[NAME:]CARD DRAW[SUIT][@TARGET][+EXTRA…][±N]` for each standing fighter."""

from collections.abc import Iterable

from card_data.model.roster import name_key
from card_data.model.systems.fastdraw import UNCLEAR, Maneuver
from card_data.model.words import AUTO
from resolve.engine.state import State
from resolve.errors import Ambiguous, Illegal, Incomplete, Refused, Unreadable
from resolve.games.fastdraw.moves import Aid, Showdown, Throw
from resolve.games.fastdraw.notation.pairing import Typed, read_typed
from resolve.games.fastdraw.state import book_of
from resolve.notation.words import find_fighter, find_ki, listing, one_target
from resolve.notation.writing import marks, signed

THROW_EXTRAS = ("away", "str", "react")


def make_throw(state: State, seat: int, typed: Typed) -> Throw:
    """A typed throw with its card, target and extras looked up. A draw that was left out is 0."""
    rules, unclear = state.rules, typed.card in UNCLEAR
    card: Maneuver | None = book_of(rules).defend if unclear else rules.cards.get(typed.card or "")
    if card is None:
        raise Illegal("An unclear throw counts as Defend, and this kit has no card that defends", rule="FD4")
    words = [name_key(extra) for extra in typed.extras]
    stats = {word for word in words if word in ("str", "react")}
    if len(stats) > 1:
        raise Ambiguous("A total uses +str or +react, not both", rule="FD11")
    uses = tuple(find_ki(rules, extra, THROW_EXTRAS) for extra in typed.extras if name_key(extra) not in THROW_EXTRAS)
    target = one_target(state, typed.targets)
    return Throw(
        seat, card, typed.draw or 0, target, uses, "away" in words, min(stats, default=None), unclear, typed.modifier
    )


def seat_named(state: State, throws: list[Typed]) -> dict[int, Typed]:
    """The throws that name their fighter, by seat."""
    seated: dict[int, Typed] = {}
    for typed in throws:
        if typed.name is not None:
            seat = find_fighter(state, typed.name)
            name = state.fighters[seat].name
            if state.fighters[seat].down:
                raise Illegal(f"{name} {state.fighters[seat].plight} and cannot throw", rule="FD20")
            if seated.setdefault(seat, typed) is not typed:
                raise Illegal(f"{name} has two throws, and a fighter shows one a round", rule="FD1")
    return seated


def check_auto(typed: Typed) -> None:
    """Raises `Refused` if it is `auto` with anything more."""
    if typed.card == AUTO and (typed.targets or typed.extras or typed.modifier):
        raise Unreadable("auto stands alone: the program chooses the card and the target.")


def gives_autos_too(state: State, seats: list[int], throws: list[Typed]) -> bool:
    """Whether there is a throw for each seat, with `auto` in the place of each whom the program plays."""
    pairs = zip(seats, throws, strict=False)
    return len(seats) == len(throws) and all(typed.card == AUTO for seat, typed in pairs if state.fighters[seat].auto)


def read_aid(state: State, line: str) -> Aid | None:
    """`[NAME:]CARD[@TARGET]`, if the card is one that helps. It needs no draw."""
    try:
        typed, *others = read_typed(state, line, need_draws=False)
    except (Refused, ValueError):
        return None
    card = state.rules.cards.get(typed.card or "")
    if others or typed.extras or card is None or card.kind != "help":
        return None
    return Aid(None if typed.name is None else find_fighter(state, typed.name), card, one_target(state, typed.targets))


def read_round(state: State, line: str, commands: Iterable[str] = ()) -> Showdown:
    """A line as a round. Raises `Incomplete` if it is sound so far but short of throws."""
    throws = read_typed(state, line, commands)
    if not throws:
        raise Unreadable("There is no throw here.", "Type a card and a draw for each fighter: KIK7 DEF4")
    if state.over:
        return Showdown(())  # the engine says why not
    seated = seat_named(state, throws)
    unnamed = [typed for typed in throws if typed.name is None]
    left = [seat for seat in state.standing if seat not in seated]
    free = [seat for seat in left if not state.fighters[seat].auto]
    if gives_autos_too(state, left, unnamed):
        free = left
    elif len(unnamed) > len(free) and (len(unnamed) > len(left) or any(t.card != AUTO for t in unnamed[len(free) :])):
        names = listing((state.fighters[seat].name for seat in free), "and") or "nobody"
        fix = "To throw for one whom the program plays, name them, as in thug1:KIK7." if free != left else ""
        raise Unreadable(f"Too many throws: {len(unnamed)} with no name, for {names}", fix, "FD1")
    seated |= zip(free, unnamed, strict=False)
    for typed in throws:
        check_auto(typed)
    given = tuple(make_throw(state, seat, typed) for seat, typed in seated.items() if typed.card != AUTO)
    if missing := tuple(seat for seat in free if seat not in seated):
        names = listing((state.fighters[seat].name for seat in missing), "and")
        raise Incomplete(f"No throw for {names}: each standing fighter shows one", rule="FD1", missing=missing)
    thrown = {throw.seat for throw in given}
    return Showdown(given, tuple(seat for seat in state.standing if seat not in thrown))


def write_throw(state: State, throw: Throw) -> str:
    """One throw, without its fighter's name."""
    extras = [*(use.code for use in throw.ki), throw.stat, "away" if throw.away else None]
    code = "UNK" if throw.unclear else throw.card.code
    return f"{code} {throw.draw}{signed(throw.modifier)}{marks(state, [throw.target], extras)}"
