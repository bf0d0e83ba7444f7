"""The inputs of a throw. Each is judged alone, by what everyone can see, so that no answer tells of another's."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from card_data.common.errors import excerpt
from card_data.model.systems.fastdraw import UNCLEAR, Maneuver
from card_data.model.words import AUTO
from resolve.engine import apply, game_of
from resolve.engine.dice import SeededDice
from resolve.engine.ki import ON_A_HIT
from resolve.engine.scene import Scene
from resolve.engine.state import State
from resolve.errors import Ambiguous, Illegal, Refused, Unreadable
from resolve.games.fastdraw.moves import Aid, Round, Showdown, Throw
from resolve.games.fastdraw.notation.dealing import read_blind
from resolve.games.fastdraw.notation.pairing import Typed, read_typed
from resolve.games.fastdraw.notation.throws import (
    check_auto,
    gives_autos_too,
    make_throw,
    read_round,
    seat_named,
    write_throw,
)
from resolve.games.fastdraw.state import book_of
from resolve.notation.forms import (
    REAL,
    Answers,
    Asked,
    Form,
    Forms,
    Part,
    aim,
    modifying,
    one_of,
    spending,
    whose_chance,
)
from resolve.notation.lines import read_line
from resolve.notation.words import key_of, listing

_TRIAL_SEED = 0  # a trial never touches the fight's own dice


def _harmless(state: State, seat: int) -> Maneuver:
    legal = {choice.card.code for choice in game_of(state).legal(state, seat)}
    return min(book_of(state.rules).cards, key=lambda card: (card.code not in legal, card.kind != "defend"))


def _tried(state: State, seat: int, throw: Throw | None, is_dealt: bool = False) -> Part:
    """A throw, once a trial round has shown that the rules allow it. A dealt draw's place is held by any."""
    Scene(state, SeededDice(_TRIAL_SEED)).check_open()
    if state.fighters[seat].down:
        raise Illegal(f"{state.fighters[seat].name} is down and cannot throw", rule="FD20")
    if throw is None:
        return Part(AUTO)
    any_draw = book_of(state.rules).draws[0]
    throw = throw._replace(draw=any_draw) if is_dealt else throw
    others = (Throw(other, _harmless(state, other), any_draw) for other in state.standing if other != seat)
    apply(state, Round((throw, *others)), SeededDice(_TRIAL_SEED))
    return Part(write_throw(state, throw), is_dealt)


def _typed(state: State, seat: int, typed: Typed) -> Part:
    check_auto(typed)
    return _tried(state, seat, None if typed.card == AUTO else make_throw(state, seat, typed), typed.draw is None)


def _throw_of(state: State, seat: int, part: Part) -> Throw | None:
    return None if part.text == AUTO else make_throw(state, seat, read_typed(state, part.text)[0])


def _only_throw(state: State, text: str) -> Typed:
    if len(throws := read_blind(state, text)) != 1:
        raise Unreadable(f'"{excerpt(text)}" is not one throw.', "Send a card and any target, as in KIK@bo.")
    return throws[0]


def _said(state: State, throw: Throw) -> str:
    name, kind, target = throw.card.name, throw.card.kind, state.name(throw.target)
    if target is None:
        return f"{name} and back away" if throw.away else name
    how = {"run": "away from" if throw.away else "toward", "help": "on"}.get(kind, "at")
    return f"{name} {how} {target}"


def _ways(state: State, seat: int, card: Maneuver) -> dict[str, str]:
    """The extras that mean something for a card now, of which a throw takes one at most."""
    me = state.fighters[seat]
    if card.kind == "run" or (card.kind == "defend" and not me.in_grip):
        return {"away": "Away from them" if card.kind == "run" else "Back away"}
    return {"str": "Keep it going on STR"} if card.grip != "none" and me.victim is not None else {}


class FastDrawForms(Forms):
    late = "Defend"

    def form(self, state: State, asked: Asked) -> Form:
        if asked.choice is None or not isinstance(card := asked.choice.card, Maneuver):
            return Form([], "Tap a card")
        inputs, targets = aim(state, asked)
        if state.over:
            aid = Aid(asked.seat, card, next(iter(targets), asked.seat))
            return Form(inputs, f"{card.name} on {state.name(aid.target)}", aid)
        ways = _ways(state, asked.seat, card)
        how = asked.one("how", ways)
        paying, uses = spending(state, asked, ("bonus", *(ON_A_HIT if card.damage else ())))
        (modifiers, modifier), (whose, is_real) = (
            modifying(asked),
            whose_chance(asked, "Draw", "Dealt blind", "A real card"),
        )
        inputs += [*[one_of("how", "How", ways, how, "+")] * bool(ways), *paying, *modifiers, whose]
        draws = {str(draw): str(draw) for draw in book_of(state.rules).draws}
        draw = asked.one("draw", draws) if is_real else ""
        inputs += [one_of("draw", "The number that you drew", draws, draw)._replace(kind="keys")] * is_real
        if asked.choice.targets and not targets:
            return Form(inputs, "Tap a target")
        if is_real and not draw:
            return Form(inputs, "Tap the number that you drew")
        throw = Throw(asked.seat, card, int(draw or 0), next(iter(targets), None), uses, modifier=modifier)
        throw = throw._replace(away=how == "away", stat="str" if how == "str" else None)
        try:
            return Form(inputs, _said(state, throw), _tried(state, asked.seat, throw, not is_real))
        except Refused as reason:
            return Form(inputs, reason.message)

    def named_in(self, state: State, text: str) -> str | None:
        return _only_throw(state, text).name

    def read_own(self, state: State, seat: int, text: str) -> Part:
        if (typed := _only_throw(state, text)).modifier:
            raise Illegal("Only the referee gives a modifier.", "Ask them to throw it.")
        return _typed(state, seat, typed)

    def automatic(self, state: State, seat: int) -> Part:
        return _tried(state, seat, None)

    def play_on(self, state: State) -> Showdown:
        return read_round(state, AUTO)

    def late_part(self, state: State, seat: int) -> Part:
        """An unclear throw (FD4)."""
        return _typed(state, seat, Typed(card=UNCLEAR[0]))

    def parts_in(
        self, state: State, earlier: State | None, line: str, waiting: Collection[int], held: Collection[int]
    ) -> dict[int, Part]:
        """A referee's throws need not be everyone's."""
        if not game_of(state).awaited(state):
            return {}
        with suppress(Refused):
            if not isinstance(read_line(state, line, earlier), Showdown):
                return {}
        try:
            throws = read_blind(state, line)
        except Refused:
            return {}
        seated = _seat_throws(state, throws, waiting, held) if throws else {}
        return {seat: _typed(state, seat, typed) for seat, typed in seated.items()}

    def joined(self, state: State, parts: Mapping[int, Part], seed: int, revision: int) -> Showdown:
        """No dealt draw exists before this.

        A draw depends on the revision and not on the pick, so a round that was seen and then undone is dealt afresh.
        """
        draws, dice = book_of(state.rules).draws, SeededDice(seed)
        throws, autos = [], []
        for seat in state.standing:
            throw = _throw_of(state, seat, parts[seat]) if seat in parts else None
            if throw is None:
                autos.append(seat)
            elif parts[seat].dealt:
                throws.append(throw._replace(draw=draws[dice.roll(1, len(draws), (revision, seat, "deal"))[0] - 1]))
            else:
                throws.append(throw)
        return Showdown(tuple(throws), tuple(autos))

    def reopened(self, state: State, seat: int, part: Part) -> tuple[dict[str, Any], str, Answers]:
        if (throw := _throw_of(state, seat, part)) is None:
            return {"card": None, "target": None, "draw": None, "ki": [], "extra": None}, "The program chooses", {}
        draw, extra = None if part.dealt else throw.draw, "away" if throw.away else throw.stat
        codes = [use.code for use in throw.ki]
        facts = {"card": throw.card.code, "target": state.name(throw.target), "draw": draw, "ki": codes, "extra": extra}
        answers = {"ki": codes, "how": [extra or ""], "draw": [str(draw)], REAL: [REAL if draw else ""]}
        answers |= {"modifier": [str(throw.modifier)]} | (
            {} if throw.target is None else {"target": [key_of(state, throw.target)]}
        )
        return (
            facts,
            ", ".join([_said(state, throw), *[f"draw {draw}"] * bool(draw), *(use.name for use in throw.ki)]),
            answers,
        )


def _seat_throws(
    state: State, throws: list[Typed], waiting: Collection[int], held: Collection[int]
) -> dict[int, Typed]:
    """Whose the referee's throws are.

    Those with no name are for a fighter whom a phone has `held` only as one of a whole round's several throws.
    Otherwise they are for all the others, as at the prompt, or else for the first of those who are `waiting`.
    """
    seated, unnamed = seat_named(state, throws), [typed for typed in throws if typed.name is None]
    everyone = [seat for seat in state.standing if seat not in seated and not state.fighters[seat].auto]
    held = () if len(unnamed) == len(everyone) and len(throws) > 1 and not seated else held
    left = [seat for seat in state.standing if seat not in seated and seat not in held]
    players = [seat for seat in left if not state.fighters[seat].auto]
    late = [seat for seat in players if seat in waiting]
    if gives_autos_too(state, left, unnamed):
        players = left
    for seats in (players, late[: len(unnamed)]):
        if len(seats) == len(unnamed):
            return seated | dict(zip(seats, unnamed, strict=True))
    names = listing((state.fighters[seat].name for seat in waiting), "and") or "nobody else"
    example = key_of(state, next(iter(waiting), state.standing[0]))
    raise Ambiguous(
        f"It is not clear whose throws those are: the round waits for {names}.", f"Name each: {example}:KIK7"
    )


FORMS = FastDrawForms()
