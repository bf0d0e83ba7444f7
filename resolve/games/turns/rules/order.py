"""Initiative (OG6), and whose turn it is."""

from collections.abc import Sequence
from math import inf

from card_data.model.formula import Formula
from card_data.model.systems.conditions import Test
from resolve.engine import conditions
from resolve.engine.events import Sum, Term
from resolve.engine.scene import Scene
from resolve.engine.state import Fighter, State
from resolve.errors import Illegal
from resolve.games.turns.moves import OWN, VERSUS, Called
from resolve.games.turns.rules.amounts import Values, total_of, worked_out
from resolve.games.turns.rules.cup import Cup, Why
from resolve.games.turns.rules.rolls import Attempt, roll, shown
from resolve.games.turns.state import Flow, LastTurn, Poise, Slot, book_of, keep_turn, last_turn, open_turn

FIRST, ENEMIES, LAST = -1, 0, 1


def slot(fighter: Fighter, seat: int, round_number: int) -> Slot:
    """Where a fighter's turn comes in a round."""
    own: Poise = fighter.own
    return own.delayed[1] if round_number and own.delayed[0] == round_number else own.rank or (own.place, seat)


def order(state: State) -> list[int]:
    """The seats in the order in which they act."""
    number = place[1] if (place := up(state)) else state.round
    return sorted(state.present, key=lambda seat: slot(state.fighters[seat], seat, number))


def up(state: State) -> tuple[int, int] | None:
    """The seat whose turn is next and the round that it falls in; None before initiative, or after the end."""
    ordered, last = state.own
    if not ordered or state.over:
        return None
    if last and last.left and not last.passed and not state.fighters[last.seat].down:
        return last.seat, state.round
    done, number = last and (last.passed or last.place), state.round
    first = waiting = None
    for seat, fighter in enumerate(state.fighters):
        if fighter.down:
            continue
        own = fighter.own
        place = own.rank or (own.place, seat)
        if first is None or place < first[0]:
            first = place, seat
        place = own.delayed[1] if own.delayed[0] == number else place
        if done and place > done and own.first_round <= number and (waiting is None or place < waiting[0]):
            waiting = place, seat
    return (waiting[1], number) if waiting else (first[1], number + 1) if first else None


def seat_up(state: State) -> int | None:
    place = up(state)
    return place[0] if place else None


def players(state: State) -> list[int]:
    """Those who stand and are not `auto`, in the order of their turns from now on."""
    seats, seat = order(state), seat_up(state)
    at = 0 if seat is None else seats.index(seat)
    return [each for each in seats[at:] + seats[:at] if not (state.fighters[each].auto or state.fighters[each].down)]


def _put_last(scene: Scene, seat: int) -> None:
    latest = max(fighter.own.delayed[1][1:] or (0,) for fighter in scene.fighters)[0]
    scene.change_own(seat, delayed=(scene.round, (inf, latest + 1)))


def delay(scene: Scene, named: int | None) -> None:
    """Whoever is up acts last in this round (EN4)."""
    scene.check_open()
    place = up(scene.now())
    assert place
    (seat, number), me = place, scene.fighters[place[0]]
    if named not in (None, seat):
        raise Illegal(f"It is {me.name}'s turn, and only whoever is up can delay", rule="EN4")
    if open_turn(scene, seat):
        raise Illegal(f"{me.name} has begun their turn", "End it with pass, or undo.", "EN4")
    scene.enter_round(number)
    keep_turn(scene, LastTurn(seat, slot(me, seat, number)))
    _put_last(scene, seat)
    if up(scene.now()) == place:
        raise Illegal(f"{me.name} is last in this round already", "To do nothing, pass.", "EN4")
    scene.say("delay", "EN4", seat, None, "{actor} waits, and acts last in this round")


def reorder(scene: Scene, seat: int, after: int) -> None:
    """One fighter follows another from now on (EN4). Nobody gains or loses a turn in this round by it."""
    scene.check_open()
    me, last = scene.fighters[seat], last_turn(scene)
    if seat == after:
        raise Illegal("That takes two fighters", rule="EN4")
    if open_turn(scene, seat):
        raise Illegal(f"{me.name} is in the middle of a turn", "Change the order after it.", "EN4")
    nearest = min((fighter.own.rank[-1] for fighter in scene.fighters if fighter.own.rank), default=0) - 1
    rank = (*slot(scene.fighters[after], after, 0), nearest)
    scene.change_own(seat, rank=rank, delayed=(0, ()))
    if last and slot(me, seat, scene.round) <= (last.passed or last.place):
        scene.change_own(seat, first_round=scene.round + 1)
    elif last and rank <= (last.passed or last.place):
        _put_last(scene, seat)
    seats = sorted(scene.start.present, key=lambda each: slot(scene.fighters[each], each, 0))
    _tell_order(scene, "EN4", seats)


def _tell_order(scene: Scene, rule: str, seats: list[int]) -> None:
    """Whoever is down keeps their place, but is not named."""
    names = (scene.fighters[seat].name for seat in seats if not scene.fighters[seat].down)
    scene.say("order", rule, None, None, "The order is {0}", ", ".join(names))


def rollers(state: State, count: int = 0) -> list[int]:
    """Whose the table's numbers for initiative are: the players', or everyone's if there are too many for that."""
    book = book_of(state.rules)
    initiative, heroes = book.rules.initiative, [seat for seat in state.standing if state.fighters[seat].in_party]
    if not isinstance(initiative, Formula):
        return heroes if isinstance(initiative, Test) else []
    rolling = [
        seat for seat in state.standing if isinstance(Values(book, state.fighters[seat]).filled(initiative), Formula)
    ]
    players = [seat for seat in rolling if (seat in heroes if heroes else not state.fighters[seat].auto)]
    return players if count <= len(players) else rolling


def _test(cup: Cup, seat: int, test: Test) -> int:
    """A player character goes before or after the enemies, by the hardest number that any of those sets."""
    scene, book = cup.scene, book_of(cup.scene.rules)
    me, enemies = scene.fighters[seat], [f for f in scene.fighters if not f.in_party and not f.down]
    pairs = [Values(book, me, enemy) for enemy in enemies]
    against: list[Term] = [("", 0, False)]
    values = (min if book.rules.low_is_good else max)(pairs, key=lambda each: each.usual(test.needs), default=None)
    if values:
        against = worked_out(cup, test.needs, values, Why("defence", None, VERSUS))
    result = roll(cup, Attempt(seat, Why("initiative", seat), test.roll, values or Values(book, me), total_of(against)))
    wording = "{actor}'s initiative: {0} = {amount} against {1}{2}: acts {3}"
    details = (result.working, shown(against), result.verdict, "first" if result.success else "last")
    scene.say("initiative", book.cites.order, seat, None, wording, *details, amount=result.total)
    return FIRST if result.success else LAST


def _place(scene: Scene, seat: int, numbers: Sequence[Called] = ()) -> None:
    book, me = book_of(scene.rules), scene.fighters[seat]
    initiative, cup = book.rules.initiative, Cup(scene, tuple((OWN, number) for number in numbers), (0, seat))
    if isinstance(initiative, Test):
        place = (
            ENEMIES if not me.in_party else LAST if me.down and not scene.own.ordered else _test(cup, seat, initiative)
        )
    elif isinstance(initiative, Formula):
        terms = worked_out(cup, initiative, Values(book, me), Why("initiative", seat))
        terms += conditions.test_terms(scene.rules, me, None)
        place, wording = -total_of(terms), "{actor}'s initiative: {0} = {amount}"
        scene.say("initiative", book.cites.order, seat, None, wording, Sum(terms), amount=-place)
    else:
        place = [fighter.team for fighter in scene.fighters].index(me.team) if initiative == "sides" else 0
    scene.change_own(seat, place=place)


def roll_initiative(scene: Scene, numbers: Sequence[Called] = ()) -> None:
    """Settle the order for the whole fight."""
    book = book_of(scene.rules)
    rule, seats = book.cites.order, rollers(scene.start, len(numbers))
    if scene.rules.between:
        scene.check_open()
    if scene.round:
        raise Illegal("The order holds for the whole fight once a turn is taken", "To roll again, undo to there.", rule)
    if len(numbers) > len(seats):
        if not seats and not isinstance(book.rules.initiative, Test):
            raise Illegal(f"Nobody rolls for initiative in {book.title}", "Type the first turn.", rule)
        names = ", ".join(scene.fighters[seat].name for seat in seats) or 'nobody has side = "party"'
        whom = "player character" if isinstance(book.rules.initiative, Test) else "fighter"
        raise Illegal(f"init takes one number for each {whom}, their dice added up: {names}", rule=rule)
    given = dict(zip(seats, numbers, strict=False))
    scene.own = Flow(False, last_turn(scene))
    for seat in range(len(scene.fighters)):
        scene.change_own(seat, rank=())
        _place(scene, seat, [given[seat]] if seat in given else ())
    scene.own = Flow(True, last_turn(scene))
    _tell_order(scene, rule, order(scene.now()))


def join(scene: Scene, seat: int, first_round: int) -> None:
    """Give a newcomer a place. Whoever was up stays up."""
    if not scene.own.ordered:
        return
    _place(scene, seat)
    if first_round:
        scene.change_own(seat, first_round=first_round)
    elif last_turn(scene) and up(scene.start) and up(scene.now()) == (seat, scene.round):
        scene.change_own(seat, first_round=scene.round + 1)
