"""The turn-based game's words, at the prompt and on the pages."""

from card_data.model.systems.turns.actions import BANDS, Action
from resolve.engine.events import Event, Phrase
from resolve.engine.game import game_of
from resolve.engine.state import State
from resolve.games.turns.rules import order
from resolve.games.turns.rules.amounts import Values
from resolve.games.turns.rules.hand import actions_left
from resolve.games.turns.rules.rolls import defence_of
from resolve.games.turns.state import book_of, open_turn
from resolve.views.display import clip
from resolve.views.wording import Rows, Wording


def _numbers(state: State, card: Action) -> str:
    """Dice that the table might have rolled for a card."""
    book = book_of(state.rules)
    rules = book.rules
    roll = 2 if rules.counts else max(rules.dice, rules.dice * rules.sides * (1 if rules.low_is_good else 2) // 3)
    me = state.fighters[0] if state.fighters else None
    damage = Values(book, me).filled(card.damage) if me else 0
    dice = () if isinstance(damage, int) else damage.dice
    numbers = [roll or 4] * book.is_rolled(card) + [sum(count * (sides // 2 + 1) for count, sides in dice)] * bool(dice)
    return "".join(f" {number}" for number in numbers)


class TurnWording(Wording):
    holds, held = "pins {name}", "pinned by {name}"
    outcomes = (("grip", "{actor} pins {target}"), ("saved", "{actor} saves"))
    no_effect = "a miss"
    unit = "moves"
    your_move, verb = "Your turn", "Play"
    distances = (("", "Usual"), *((band, band.title()) for band in BANDS))

    def figure(self, state: State, seat: int) -> tuple[str, str]:
        book, defence = book_of(state.rules), defence_of(state.rules, state.fighters[seat])
        return ("", "") if defence is None else (clip(book.stat_names.get(book.defence or "", ""), 7), str(defence))

    def tag(self, state: State, seat: int) -> str:
        book, defence = book_of(state.rules), defence_of(state.rules, state.fighters[seat])
        return "" if defence is None else f"{book.stat_names.get(book.defence or '')} {defence}"

    def notes(self, state: State, seat: int, target: int | None) -> list[str]:
        me, notes = state.fighters[seat], []
        if me.own.aim is not None:
            notes.append(f"aims at {clip(state.fighters[me.own.aim].name, 10)}")
        notes += ["defends"] if me.own.guard else []
        if game_of(state).up(state) == seat:
            left = actions_left(state, seat)
            notes += [f"{left} action{'s' * (left > 1)} left"] if left > 1 or open_turn(state, seat) else []
        elif me.own.granted:
            notes.append(f"+{me.own.granted} action")
        if target is not None and not state.rules.on_a_line:  # no ground shows who is Close
            enemies = (n for n in state.standing if state.fighters[n].team != me.team and n != target)
            if close := [clip(state.fighters[n].name, 10) for n in enemies if not state.apart(seat, n)]:
                notes.append(f"Close to {' '.join(close[:4])}")
        return notes

    def range_to(self, state: State, apart: int) -> str:
        return state.rules.distance_name(apart)

    def gap(self, state: State, size: int) -> str:
        return f"{size} move" if size == 1 else f"{size} moves"

    def hint(self, state: State) -> str:
        names = ", ".join(clip(state.fighters[seat].name, 10) for seat in order.rollers(state))
        return (
            names
            and f"The program rolled this order. To use your own dice, type init and a number for each of: {names}"
        )

    def example(self, state: State, is_pending: bool) -> str:
        if is_pending and (seats := order.rollers(state)):
            return f"init {' '.join(['8', '5', '3'][: len(seats)])} for real initiative"
        card = next((card for card in book_of(state.rules).cards if card.is_attack), None)
        return f"{card.code}@orc{_numbers(state, card)}" if card else "pass"

    def help(self, state: State) -> Rows:
        book, rows = book_of(state.rules), []

        def first(*kinds: str) -> Action | None:
            return next((card for card in book.cards if card.kind in kinds), None)

        if book.rules.initiative not in ("seats", "sides"):
            rows.append(("init 8 5", "before the first turn: each player character's dice"))
        test = "successes" if book.rules.counts else "roll"
        if card := first("attack"):
            rows.append(
                (
                    f"toward {{foe}} {card.code}{_numbers(state, card)}",
                    f"move, then attack: the {test} and damage; 4+5 is a sum",
                )
            )
            rows.append((f"{card.code}@{{foe}} away", "attack, then move; dice left out are rolled"))
            rows.append((f"{card.code}+adv+2  pass  auto", "+adv, +dis, a modifier; end the turn; the program plays"))
        if wide := next((each for each in book.cards if each.targets != 1 and each.is_attack), None):
            rows.append(
                (f"{wide.code}@{{foe}},NAME  {wide.code}@foes", "several targets; their saves follow the word save")
            )
        if card and (needs := book.needs_of(card)) and book.rules.usual.rolls(needs):
            rows.append((f"{card.code} 9 vs 7", "the target's own roll follows vs"))
        if mover := first("move"):
            rows.append((f"{mover.code}@{{foe}}+away", "a second move"))
        if note := first("note"):
            rows.append((f"{note.code} sleep on them", "a note; then apply it with tag, hit or heal"))
        if card and (book.marks or any(fighter.ki for fighter in state.fighters)):
            rows.append(
                (f"{card.code}+KCB  KOH {card.code}  KDM", "Ki on a roll; KAC, KOH, KSF go on; KDM adds to a hit")
            )
        return rows

    def check_example(self, state: State) -> tuple[str, str]:
        book = book_of(state.rules)
        stat = next(iter(book.attributes), "health")
        if book.rules.low_is_good:
            return f"check {{me}} {stat}", "a roll under a stat; add your own dice after it"
        return (
            f"check {{me}} {stat} {2 if book.rules.counts else 9}",
            "a roll against a number; add your own dice after it",
        )

    def attack(self, event: Event, landed: bool, state: State) -> str:
        name, target = event.details[0], clip(event.target or "", 16)
        mine = f"{clip(event.actor or '', 16)}'s {name}" + ("" if event.amount is None else f" {event.amount}")
        if any(card.name == name and card.kind == "escape" for card in book_of(state.rules).cards):
            return f"{mine} {'breaks free of' if landed else 'does not break free of'} {target}"
        verdict = next((each.words for each in event.details if isinstance(each, Phrase)), "")
        note = next((f" ({word})" for word in ("critical", "fumble") if word in verdict), "")
        return f"{mine}{note} {'hits' if landed else 'misses'} {target}"

    def gripped(self, event: Event) -> str:
        return "pinned"


WORDING = TurnWording()
