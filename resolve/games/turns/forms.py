"""The inputs of a turn. Which dice it needs is found by trying it."""

from collections import Counter
from collections.abc import Sequence

from card_data.model.mechanics import KiUse
from card_data.model.systems.turns.actions import Action
from resolve.engine import apply, game_of, pools
from resolve.engine.dice import PLAIN, Key, Reading, Rolled, SeededDice
from resolve.engine.events import dice_name
from resolve.engine.game import Choice, Played
from resolve.engine.ki import FOLLOW_UPS, ON_A_HIT
from resolve.engine.scene import Scene
from resolve.engine.state import State
from resolve.errors import Illegal, Refused, Unreadable
from resolve.games.turns.moves import OWN, SAVE, Act, AutoTurn, Called, Delay, Reorder, Step, Turn
from resolve.games.turns.notation.turns import BLOOD, called, read_turn
from resolve.games.turns.rules.cup import Wanted
from resolve.games.turns.rules.hand import may_step
from resolve.games.turns.state import book_of, last_turn
from resolve.notation.forms import (
    Asked,
    Form,
    Forms,
    Input,
    Option,
    aim,
    modifying,
    one_of,
    people,
    spending,
    whose_chance,
)
from resolve.notation.words import key_of, listing

_MOST_ROLLS = 24  # that are asked for; the program makes any more
_PURPOSES = {"roll": "Your roll", "heal": "Healing", "critical": "More for the critical", "bonus": "Added to the roll"}


class _Faces:
    """Dice that all show 1, or all their highest."""

    def __init__(self, highest: bool) -> None:
        self.highest = highest

    def roll(self, count: int, sides: int, key: Key, reading: Reading = PLAIN) -> Rolled:
        return (0 if reading.counts else count * (sides if self.highest else 1)), ()


def _rolls_of(state: State, turn: Turn) -> list[Wanted]:
    """In the trial, the dice that are not typed favour the attacker. Raises `Refused`."""
    scene = Scene(state, _Faces(book_of(state.rules).rules.low_is_good))
    scene.asked = []
    game_of(state).play(scene, turn)
    return scene.asked


def _described(state: State, wanted: Wanted, seat: int) -> str:
    (purpose, whose, _), reading, name = wanted.why, wanted.reading, state.name(wanted.why.seat)
    if purpose == "roll" and whose != seat:
        title = f"Your roll at {name}"
    else:
        title = _PURPOSES.get(purpose) or (purpose.title() if whose in (None, seat) else f"{name}’s {purpose}")
    (count, sides), *others = wanted.dice
    dice = dice_name([(count + abs(reading.advantage), sides), *others])
    if reading.advantage:
        dice += f", without the {'lowest' if reading.advantage > 0 else 'highest'}"
    return f"{title}: {dice}" + (f"; how many show {reading.counts} or more" if reading.counts else "")


def _with_dice(state: State, asked: Asked, turn: Turn) -> tuple[list[Input], Turn | Refused]:
    """An input for each roll, as far as the answers go. After a roll that is left blank, no more of its kind can be."""
    inputs: list[Input] = []
    skipped: set[str] = set()
    wanted, counts = _rolls_of(state, turn), Counter[str]()
    while len(inputs) < _MOST_ROLLS and (rolls := [w for w in wanted if not w.was_typed and w.why.word not in skipped]):
        word = rolls[0].why.word
        counts[rolls[0].why.purpose] += 1
        name = f"{rolls[0].why.purpose}{counts[rolls[0].why.purpose]}"
        label = _described(state, rolls[0], asked.seat)
        again = sum(each.label.startswith(label) for each in inputs)
        inputs.append(Input(name, f"{label}, roll {again + 1}" if again else label, kind="dice"))
        if not (typed := asked.one(name).strip()):
            if word in (OWN, SAVE):
                break
            skipped.add(word)
            continue
        try:
            number: Called | None = called(typed)
            if number is None:
                raise Unreadable("Dice are a number, or a sum such as 4+5.")
            turn = turn._replace(calls=(*turn.calls, (word, number)))
            wanted = _rolls_of(state, turn)
        except Refused as reason:
            return inputs, reason
    return inputs, turn


def _stepping(state: State, asked: Asked, targets: Sequence[int]) -> tuple[list[Input], Step | None, bool]:
    """The inputs for the free move, that move, and whether it comes first. A target a move away brings it about."""
    seat, choice = asked.seat, asked.choice
    if asked.more or state.over or not may_step(state, seat):
        return [], None, True
    far = [target for target in targets if choice and target in choice.after_move]
    ways = {"": "Stay", "toward": "Toward", "away": "Away"}
    way = "toward" if far else asked.one("move", ways)
    inputs = [one_of("move", "Move", {"toward": "Toward"} if far else ways, way)]
    if not way or far:
        return inputs, Step(far[0]) if far else None, True
    others = {key_of(state, other): other for other in state.present if other != seat}
    likely = next(each for each in (*targets, asked.usual, *others.values()) if each not in (None, seat))
    whom = others.get(asked.one("whom"), likely)
    assert whom is not None
    inputs.append(
        Input("whom", "Away from" if way == "away" else "Toward", people(state, seat, others.values(), [whom]))
    )
    if choice is None or choice.card.kind == "note":
        return inputs, Step(whom, way == "away"), True
    when = asked.one("when", ["after"])
    return (
        [*inputs, one_of("when", "When", {"": "First", "after": "Afterwards"}, when)],
        Step(whom, way == "away"),
        not when,
    )


def _whole_side(state: State, asked: Asked, card: Action, chosen: Sequence[int]) -> list[Option]:
    """One tap for every foe in range, or every ally if it helps, where the card can name them all."""
    assert asked.choice
    team, helps = state.fighters[asked.seat].team, card.kind == "help"
    side = [seat for seat in state.present if (state.fighters[seat].team == team) == helps]
    seats = [seat for seat in side if seat in asked.choice.targets and (helps or not state.fighters[seat].down)]
    if not 1 < len(seats) <= card.most_targets:
        return []
    is_on, is_partial = set(chosen) == set(seats), bool(set(side) & set(state.standing) - set(seats))
    then = [] if is_on else [key_of(state, seat) for seat in seats]
    return [Option("All allies" if helps else "All foes", then, is_on, "in range" * is_partial)]


def _acting(state: State, asked: Asked, card: Action) -> tuple[list[Input], Act]:
    book, me = book_of(state.rules), state.fighters[asked.seat]
    inputs, targets = aim(state, asked, 0 if card.kind == "note" else card.most_targets)
    if inputs and card.kind != "note":
        inputs[0] = inputs[0]._replace(options=[*inputs[0].options, *_whole_side(state, asked, card, targets)])
    ways = {"away": "Away from them"} if card.kind == "move" else {}
    if book.is_rolled(card) and len(card.roll) > 1:
        stats = [each.lone_stat for each in card.roll]
        ways = {name: f"Use {label}" for name, label in book.stat_names.items() if name in stats}
    how = asked.one("how", ways)
    inputs += [one_of("how", "How", ways, how, "+")] * bool(ways)
    blood = pools.in_blood(state.rules, me, card) if card.costs else 0
    if blood:
        pay = f"Pay {blood} {state.rules.book.health_word}"
        inputs.append(one_of(BLOOD, "Too little is left", {BLOOD: pay}, asked.one(BLOOD), "+"))
    loot = state.fighters[targets[0]].items if card.kind == "grapple" and targets else ()
    snatch = asked.one("take", dict(loot))
    inputs += [one_of("take", "Take", {name: book.item_label(name) for name, _ in loot}, snatch)] * bool(loot)
    if card.kind == "note":
        inputs.append(Input("note", "What happens", kind="text"))
    kinds = [*(["bonus"] if book.is_rolled(card) else ()), *(ON_A_HIT if card.damage else ())]
    paying, uses = spending(state, asked, [*kinds, *["resist"] * (card.kind == "escape")])
    modifiers, modifier = modifying(asked) if book.is_rolled(card) else ([], 0)
    edges = {"adv": "Advantage", "dis": "Disadvantage"}
    edge = asked.one("edge", edges) if modifiers else ""
    inputs += [*paying, *modifiers, *[one_of("edge", "Referee’s ruling", edges, edge, "+")] * bool(modifiers)]
    act = Act(card, tuple(targets), uses, {"adv": 1, "dis": -1}.get(edge, 0), modifier=modifier)
    act = act._replace(attribute=how if how and how != "away" else None, away=how == "away")
    note = " ".join(asked.one("note").split()) if card.kind == "note" else ""
    return inputs, act._replace(note=note, snatch=snatch, blood=bool(blood and asked.one(BLOOD)))


def _said(state: State, turn: Turn) -> str:
    act, step = turn.act, turn.before or turn.after
    if act is None:
        return f"Move {'away from' if step.away else 'toward'} {state.name(step.target)}" if step else "Pass"
    whom = listing((state.fighters[target].name for target in act.targets), "and", 4)
    how = "away from" if act.away else {"move": "toward", "help": "on", "note": "on"}.get(act.card.kind, "at")
    return f"{act.card.name} {how} {whom}" if whom else act.card.name


class TurnForms(Forms):
    idle = "Only move, or pass"

    def form(self, state: State, asked: Asked) -> Form:
        inputs, act = list[Input](), None
        if asked.choice and isinstance(card := asked.choice.card, Action):
            inputs, act = _acting(state, asked, card)
        moves, step, is_first = _stepping(state, asked, act.targets if act else ())
        at = next(
            (place for place, each in enumerate(inputs) if each.name not in ("target", "allies", "how")), len(inputs)
        )
        inputs[at:at] = moves
        if not (asked.more or state.over) and game_of(state).up(state) != asked.seat:
            return Form(inputs, "It is not your turn yet")
        if asked.choice and act and not act.targets and any(asked.choice[2:]) and act.card.kind != "note":
            return Form(inputs, "Tap a target")
        turn = Turn(act, step if is_first else None, None if is_first else step, asked.more, asked.seat)
        try:
            has_dice = bool(_rolls_of(state, turn)) and not (act and act.card.kind == "note")
        except Refused as reason:
            return Form(inputs, reason.message)
        whose, is_real = whose_chance(asked, "Dice", "Roll for me", "Real dice")
        fields, result = _with_dice(state, asked, turn) if has_dice and is_real else ([], turn)
        inputs += [whose, *fields] * has_dice
        return Form(inputs, result.message) if isinstance(result, Refused) else Form(inputs, _said(state, turn), result)

    def further(self, played: Played, seat: int) -> tuple[State, list[tuple[KiUse, list[Choice]]]]:
        state: State = played.own[0].state if played.own else played.state  # before any turn of the program's
        last = last_turn(state)
        if not last or last.seat != seat or not state.fighters[seat].ki or state.over:
            return state, []
        legal, found = game_of(state).legal(state, seat), []
        for use in (use for use in state.rules.ki.cards if use.kind in FOLLOW_UPS):
            if choices := list(filter(None, (_as_follow_up(state, seat, use, choice) for choice in legal))):
                found.append((use, choices))
        return state, found

    def named_in(self, state: State, text: str) -> str | None:
        return state.name(read_turn(state, text).seat)

    def read_own(self, state: State, seat: int, text: str) -> Turn | AutoTurn:
        turn = read_turn(state, text)
        if isinstance(turn, Turn) and turn.act and (turn.act.modifier or turn.act.edge):
            raise Illegal("Only the referee gives a modifier, Advantage or Disadvantage.", "Ask them to play it.")
        return turn._replace(seat=seat)

    def automatic(self, state: State, seat: int) -> AutoTurn:
        return AutoTurn(seat)

    def rulings(self, state: State, seat: int) -> dict[str, Delay | Reorder]:
        if state.over or state.fighters[seat].down:
            return {}
        game = game_of(state)
        seats = [other for other in game.order(state) if other != seat and not state.fighters[other].down]
        found: dict[str, Delay | Reorder] = {"Wait, and act last": Delay(seat)} if game.up(state) == seat else {}
        return found | {f"Act after {state.fighters[other].name}": Reorder(seat, other) for other in seats}

    def play_on(self, state: State) -> AutoTurn:
        return AutoTurn()


def _as_follow_up(state: State, seat: int, use: KiUse, choice: Choice) -> Choice | None:
    card = choice.card
    assert isinstance(card, Action)

    def allowed(*targets: int) -> bool:
        try:
            apply(state, Turn(Act(card, targets), extends=use, seat=seat), SeededDice(0))
        except Refused:
            return False
        return True

    if not choice.targets:
        return Choice(card) if not choice.after_move and allowed() else None
    targets = tuple(filter(allowed, choice.targets))
    return Choice(card, None, targets) if targets else None


FORMS = TurnForms()
