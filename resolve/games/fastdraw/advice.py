"""FastDraw's tactics and odds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import cast

from card_data.model.mechanics import AnyBook, KiUse
from card_data.model.roster import Roster
from card_data.model.systems.cards import FightingCard
from card_data.model.systems.fastdraw import FastDrawBook, Maneuver
from resolve.analysis.advice import Advice, Attack, ChanceRow, Progress, Setting, quietly
from resolve.analysis.odds import Odds
from resolve.engine import game_of
from resolve.engine.dice import SeededDice
from resolve.engine.events import Event
from resolve.engine.game import Player
from resolve.engine.scene import Scene
from resolve.engine.state import State
from resolve.errors import Unreadable
from resolve.games.fastdraw.duels.bestplay import BEST_PLAY, BestPlay, duel_of
from resolve.games.fastdraw.moves import Throw
from resolve.games.fastdraw.notation.pairing import read_typed
from resolve.games.fastdraw.odds import line_odds, throw_odds
from resolve.games.fastdraw.one_round import settle
from resolve.games.fastdraw.rules.chances import fastdraw_chance
from resolve.games.fastdraw.stand_ins import stand_ins_for
from resolve.games.fastdraw.state import book_of
from resolve.games.fastdraw.tactics.throws import Thrower


def _ready(state: State, line: str) -> State:
    scene, typed = Scene(state, SeededDice(0)), read_typed(state, line, need_draws=False)
    for seat, throw in enumerate(typed):
        card = state.rules.cards.get(throw.card or "") if throw.name is None else None
        if card and (card.needs_gun or (card.shot and not card.draws)):
            scene.change_own(seat, drawn=True)
        if card and card.grip in ("hold", "throw") and len(state.fighters) == 2 and not scene.fighters[seat].in_grip:
            scene.take_grip(seat, 1 - seat, book_of(state.rules).rules.grip_level)
            scene.set_range(0, 1, 0)
    return scene.now()


class FastDrawAdvice(Advice):
    tactics_words = (
        "Each fighter keeps to one enemy, unless another is nearer. They weigh every card that they can throw "
        "against that enemy's, with distance and conditions counted in, and pick at random among the best. Those who "
        "can heal do so for the badly hurt."
    )
    outlook_note = "Against a Defend. Try also: odds KIK PUN"
    chance_headings = ("Lead",)

    def tactics(self) -> Thrower:
        return Thrower()

    def best_play(self, roster: Roster, progress: Progress = quietly) -> tuple[Player, str]:
        duel_of(roster)
        return BestPlay(progress), BEST_PLAY

    def line_odds(self, state: State, line: str) -> Odds:
        return line_odds(state, line)

    def attacks(self, state: State, seat: int) -> Iterator[Attack]:
        game = game_of(state)
        usual = game.targets(state)[seat]
        for card, _, targets, _ in game.legal(state, seat):
            if isinstance(card, Maneuver) and card.is_attack:
                target = usual if usual in targets else targets[0]
                throw = Throw(seat, card, 0, target)

                def ask(uses: tuple[KiUse, ...], throw: Throw = throw) -> Odds:
                    return throw_odds(state, [throw._replace(ki=uses)])

                yield Attack(card, target, ask)

    def stand_ins(self, rules: Roster, line: str) -> Roster:
        return stand_ins_for(rules, line, need_draws=False)[0]

    def staged_odds(self, state: State, line: str, setting: Setting, is_plain: bool) -> Odds:
        if (setting.bonus, setting.defence) != (None, None):
            raise Unreadable(
                "--bonus and --def are for Metatoy and its like.", "For FastDraw's stats, give --roster FILE."
            )
        return line_odds(_ready(state, line) if is_plain else state, line)

    def questions(self, book: AnyBook, card: FightingCard) -> Iterable[tuple[str, int | None]]:
        first = {each.kind: each.code for each in reversed(book.fighting_cards)}
        if not card.is_attack:
            return [(f"{first['attack']} {card.code}", None)] if "attack" in first else []
        return [(f"{card.code} {first[kind]}", None) for kind in ("defend", "attack") if kind in first]

    def chance_rows(self, book: AnyBook, bonuses: Sequence[int], targets: Mapping[str, int]) -> list[ChanceRow]:
        return [ChanceRow(("Hit",), [fastdraw_chance(cast(FastDrawBook, book), lead) for lead in bonuses])]

    def worked(self, rules: Roster, line: str) -> Sequence[Event]:
        return settle(line, stand_ins_for(rules, line)[0], seed=0).events


ADVICE = FastDrawAdvice()
