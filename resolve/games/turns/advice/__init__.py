"""Tactics and odds in a turn-based game."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import cast

from card_data.common import limits
from card_data.model.mechanics import AnyBook, KiUse
from card_data.model.roster import PARTY, Roster, name_key
from card_data.model.systems.cards import FightingCard
from card_data.model.systems.turns.actions import Action
from card_data.model.systems.turns.book import MOVES, TurnBook
from resolve.analysis.advice import Advice, Attack, ChanceRow, Setting
from resolve.analysis.odds import Odds
from resolve.analysis.stand_ins import knowing_all, stand_ins
from resolve.engine import apply, game_of, pools
from resolve.engine.dice import SeededDice
from resolve.engine.events import Event
from resolve.engine.scene import Scene
from resolve.engine.seating import start
from resolve.engine.state import Rules, State, default_target
from resolve.errors import Illegal, Unreadable
from resolve.games.turns.advice.odds import as_if_up, turn_odds
from resolve.games.turns.advice.tactics import TurnTaker
from resolve.games.turns.moves import Act, Step, Turn
from resolve.games.turns.notation.turns import example, read_turn
from resolve.games.turns.rules.chances import chance_of
from resolve.games.turns.rules.hand import most_moves
from resolve.games.turns.state import book_of

_WAYS = {"Plain": 0, "Advantage": 1, "Disadvantage": -1}
_EXAMPLES = 40  # seeds that are tried for a worked turn that shows a plain hit


def _action(state: State, line: str) -> Turn:
    turn = read_turn(state, line)
    if not isinstance(turn, Turn) or not turn.act:
        raise Unreadable(f"Name an action, as in: odds {example(state)}")
    return turn


def _staged(state: State, line: str, setting: Setting) -> tuple[State, Turn]:
    """The named fighter, or else the first, is up, and is where the action needs them to be."""
    Scene(state, SeededDice(0)).check_open()
    named = _action(as_if_up(state, state.standing[0]), line).seat
    seat = state.standing[0] if named is None else named
    scene = Scene(as_if_up(state, seat), SeededDice(0))
    turn, book = _action(scene.start, line), book_of(state.rules)
    assert turn.act
    card, usual = turn.act.card, default_target(state.fighters, seat)
    if any(abs(number or 0) > limits.NUMBER for number in (setting.bonus, setting.defence)):
        raise Illegal(f"That is past the limit of {limits.NUMBER:,}.", "Use a smaller number.")
    if setting.defence is not None and book.defence is None:
        raise Illegal(f"{book.title} has no one stat that attacks must meet.", "Give the target's stats in a roster.")
    most, targets = most_moves(book, card), turn.act.targets or (cast(int, usual),)
    for target in targets:
        if card.kind not in ("help", "note"):
            scene.check_target(seat, target)
        if most is not None and setting.distance is None and not turn.before and scene.apart(seat, target) > most:
            scene.set_range(*((target, seat) if len(targets) > 1 else (seat, target)), most)
        if card.kind in ("squeeze", "escape"):
            scene.take_grip(*((seat, target) if card.kind == "squeeze" else (target, seat)), 1)
        if setting.defence is not None:
            scene.change(target, stats={**scene.fighters[target].stats, book.defence: setting.defence})
    if setting.bonus is not None:
        stats = {key: value for key, value in scene.fighters[seat].stats.items() if key != "hd"}
        scene.change(seat, stats=stats | dict.fromkeys(book.attributes, setting.bonus))
    return scene.now(), turn


class TurnAdvice(Advice):
    tactics_words = (
        "Each fighter keeps to one enemy, unless another is nearer. They take the action that is worth most, with "
        "distance, conditions and costs counted in: an attack at one or at many, a grapple, aiming, defending, "
        "escaping, or help for an ally."
    )
    chance_headings, bonus_heading = ("Target", "Roll"), "Bonus"

    def tactics(self) -> TurnTaker:
        return TurnTaker()

    def line_odds(self, state: State, line: str) -> Odds:
        turn = _action(state, line)
        return turn_odds(state if turn.seat is None or turn.extends else as_if_up(state, turn.seat), turn)

    def attacks(self, state: State, seat: int) -> Iterator[Attack]:
        state, me, game = as_if_up(state, seat), state.fighters[seat], game_of(state)
        usual = game.targets(state)[seat]
        for card, _, near, far in game.legal(state, seat):
            target = {"escape": me.grappled_by, "squeeze": me.victim}.get(card.kind, usual)
            if not (card.is_attack or card.kind == "escape") or target is None or pools.refusal(state.rules, me, card):
                continue
            if card.kind == "escape" or target in (*near, *far):
                act = Act(cast(Action, card), () if card.kind == "escape" else (target,))
                turn = Turn(act, Step(target) if target in far else None)

                def ask(uses: tuple[KiUse, ...], act: Act = act, turn: Turn = turn) -> Odds:
                    return turn_odds(state, turn._replace(act=act._replace(ki=uses)))

                yield Attack(card, target, ask, "toward" * (target in far), state.rules.book.is_rolled(card))

    def suits(self, rules: Rules, line: str) -> bool:
        """It has a move, or one card that has an outcome."""
        words = [name_key(re.split(r"[@+]|[-−](?=\d)", word)[0].rpartition(":")[2]) for word in line.split()]
        words = [word for word in words if word and not word.isdigit()]
        card = rules.cards.get("".join(words))
        return bool(words and words[0] in MOVES) or bool(card and (card.is_attack or card.kind in ("escape", "help")))

    def stand_ins(self, rules: Roster, line: str) -> Roster:
        """A, and as many others as the line names."""
        letters = re.findall(r"(?i)[@,]\s*([b-z])\b", line)
        plain = stand_ins(rules, max([2, *(ord(letter.lower()) - ord("a") + 1 for letter in letters)]))
        return replace(plain, fighters=(plain.fighters[0]._replace(side=PARTY), *plain.fighters[1:]))

    def staged_odds(self, state: State, line: str, setting: Setting, is_plain: bool) -> Odds:
        return turn_odds(*_staged(state, line, setting))

    def questions(self, book: AnyBook, card: FightingCard) -> Iterable[tuple[str, int | None]]:
        assert isinstance(book, TurnBook)
        if book.defence is None or not book.is_rolled(card):
            return [(card.code, None)]
        usual = book.rules.usual(book.defence)
        assert isinstance(usual, int)
        return [(card.code, usual + step) for step in (-1, 1, 3)]

    def chance_rows(self, book: AnyBook, bonuses: Sequence[int], targets: Mapping[str, int]) -> list[ChanceRow]:
        rules, rows = cast(TurnBook, book).rules, []
        for name, needs in targets.items():
            for way, advantage in _WAYS.items():
                chances = [chance_of(rules, 0, bonus, needs, advantage) for bonus in bonuses]
                rows.append(ChanceRow(("" if advantage else f"{needs} {name}".strip(), way), chances, not advantage))
        return rows

    def worked(self, rules: Roster, line: str) -> Sequence[Event]:
        """With no line, the first attack that anyone has, on dice that give a plain hit."""
        attacks = sorted((card for card in rules.book.fighting_cards if card.is_attack), key=lambda card: card.special)
        if not (line or attacks):
            return ()
        pair = knowing_all(self.stand_ins(rules, line))
        state, turn = _staged(start(pair, SeededDice(0))[0], line or attacks[0].code, Setting())
        tries = [apply(state, turn, SeededDice(seed))[1] for seed in range(1 if turn.calls else _EXAMPLES)]

        def is_plain(events: Sequence[Event]) -> tuple[bool, bool]:
            hurts = any(event.type == "damage" and event.amount for event in events)
            return hurts, not any(event.type == "down" or "critical" in event.text for event in events)

        return max(tries, key=is_plain)


ADVICE = TurnAdvice()
