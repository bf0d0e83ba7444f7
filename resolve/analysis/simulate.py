"""`resolve simulate`: many whole fights, all played by the program."""

from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from math import sqrt
from operator import call
from typing import NamedTuple

from card_data.common import limits
from card_data.model.roster import PARTY, Roster, ki_pool
from resolve.analysis.advice import KI_TACTICS, Progress, advice_for, quietly
from resolve.analysis.odds import percent
from resolve.analysis.workers import shared
from resolve.engine import apply, game_of, pools
from resolve.engine.commands import Move
from resolve.engine.dice import Dice, StreamDice
from resolve.engine.game import Player
from resolve.engine.seating import start
from resolve.engine.state import Fighter, Rules, State, heroes_team, side_name
from resolve.errors import Illegal
from resolve.views.display import bar, clip, has_ki, kit_lines, table, wrap
from resolve.views.reply import Json, envelope

# Each batch has dice of its own, so the result does not depend on how many processes share the work.
_BATCH = 100
_WORTH_SHARING = 10_000  # fights times fighters, which repay the start of the processes
_MARGIN = 0.02
_FEWEST = 600  # fights, which put every other share within 4 points
_Z = 1.959964
# Sums over fights, each under what it counts and for whom.
_Tally = Counter[tuple[str, str]]
_DRAW, _UNFINISHED = "@draw", "@unfinished"


class Simulation(NamedTuple):
    """Shares run from 0 to 1. `interval` is the 95% Wilson interval of each side's `win`.

    `down` counts a fall at any time, and `dead` is at the end.
    """

    fights: int
    seed: int
    win: dict[str, float]
    interval: dict[str, tuple[float, float]]
    draw: float
    unfinished: float
    rounds: float
    lengths: dict[int, float]
    down: dict[str, float]
    tactics: str
    system: str
    kits: tuple[str, ...]
    starts: dict[str, str]  # how each fighter who is not fresh begins every fight
    dead: dict[str, float]
    cost: dict[str, dict[str, float]]  # by hero: the health, the Ki and each pool that they end without, on average
    verdict: str
    health_word: str

    def to_json(self) -> Json:
        """The result as `--json` prints it."""
        lengths = {str(rounds): share for rounds, share in self.lengths.items()}
        interval = {side: list(ends) for side, ends in self.interval.items()}
        figures = {key: value for key, value in self._asdict().items() if key != "health_word"}
        return figures | envelope(self.system, self.kits) | {"lengths": lengths, "interval": interval}

    def __str__(self) -> str:
        sides = [
            [clip(side, 16), percent(share), " to ".join(map(percent, self.interval[side])), bar(share)]
            for side, share in self.win.items()
        ]
        others = {"Nobody": self.draw, f"No end in {limits.SIMULATED_ROUNDS}": self.unfinished}
        sides += [[label, percent(share), "", bar(share)] for label, share in others.items() if share]
        dies = ["Dies"] * any(self.dead.values())
        risks = [
            [
                clip(name, 16),
                percent(share),
                *[percent(self.dead[name])] * len(dies),
                self.cost_words(name) or bar(share, 20),
            ]
            for name, share in self.down.items()
        ]
        starts = "; ".join(f"{name} {wear}" for name, wear in self.starts.items())
        blocks = [
            wrap(self.verdict),
            [
                *kit_lines(self.kits),
                f"{self.fights:,} fights, seed {self.seed}. They last {self.rounds:.1f} rounds on average.",
                *(wrap(f"At the start: {starts}.") if starts else ()),
            ],
            table([["Side", "Wins", "95% interval", ""], *sides], (1,)),
            table([["Fighter", "Goes down", *dies, "Loses, on average"], *risks], range(1, 2 + len(dies))),
            table([["Rounds", "Fights", ""], *self._length_rows()], (0, 1)),
            wrap(f"Tactics: {self.tactics}"),
        ]
        return "\n\n".join("\n".join(block) for block in blocks)

    def cost_words(self, name: str) -> str:
        """Such as `3.2 health, 1.0 Ki`."""
        lost = ((self.health_word if what == "health" else what, n) for what, n in self.cost.get(name, {}).items())
        return ", ".join(f"{amount:.1f} {what}" for what, amount in lost if amount >= 0.05)

    def _length_rows(self) -> list[list[str]]:
        low, high = min(self.lengths), max(self.lengths)
        step = (high - low) // 10 + 1
        shares = {n: sum(self.lengths.get(n + k, 0) for k in range(step)) for n in range(low, high + 1, step)}
        return [[f"{n}-{n + step - 1}" if step > 1 else str(n), percent(s), bar(s)] for n, s in shares.items()]


def play_out(state: State, dice: Dice, player: Player) -> tuple[str, State, set[str | None]]:
    """Play a fight to its end, or to the limit of rounds: the winning team, the end, and all who fell."""
    game, fell = game_of(state), set[str | None](fighter.name for fighter in state.fighters if fighter.down)
    has_ki = bool(state.coming) or any(fighter.ki for fighter in state.fighters)
    while not state.over and (state.round < limits.SIMULATED_ROUNDS or game.next_round(state) == state.round):
        seats = [seat for seat in state.standing if state.fighters[seat].ki] if has_ki else []
        move: Move | None = game.automatic(state, dice, player)
        while move is not None:
            state, events = apply(state, move, dice)
            fell.update([event.actor for event in events if event.type == "down"])
            move = player.follow_up(state, seats) if seats else None
    standing = state.standing
    return _UNFINISHED if not state.over else state.fighters[standing[0]].team if standing else _DRAW, state, fell


def _reserves(state: State, hero: Fighter) -> dict[str, int]:
    book = state.rules.book
    held = {book.item_label(name): count for name, count in hero.items if name != book.item_label(name)}
    left = {book.pool_label(name): count for name, count in pools.left(hero).items()}
    return {"health": hero.health, "Ki": hero.ki, **left, **held}


def _count(tally: _Tally, first: State, dice: Dice, player: Player) -> None:
    winner, last, fell = play_out(first, dice, player)
    team = heroes_team(first)
    tally.update([("win", winner), ("rounds", str(last.round)), *(("down", name or "") for name in fell)])
    tally.update(("dead", fighter.name) for fighter in last.fighters if fighter.dead)
    pairs = [(was, now) for was, now in zip(first.fighters, last.fighters, strict=False) if was.team == team]
    tally["any", "down"] += any(was.name in fell and not was.down for was, _ in pairs)
    tally["any", "dead"] += any(now.dead and not was.dead for was, now in pairs)
    for was, now in pairs:
        left = _reserves(last, now)
        tally.update(
            {(f"cost {what}", was.name): had - left.get(what, 0) for what, had in _reserves(first, was).items()}
        )


def _verdict(side: str, wins: float, falls: float, deaths: float) -> str:
    """How a fight looks from the heroes' side."""
    kinds = (
        (0.95, "Easy" if falls < 0.25 else "Safe, but costly"),
        (0.75, "Fair"),
        (0.4, "A toss-up"),
        (0.1, "Very hard"),
    )
    kind = next((word for least, word in kinds if wins >= least), "Hopeless")
    kind = "Deadly" if deaths >= 0.25 and wins >= 0.75 else kind
    risk = f"Someone on that side goes down in {falls:.0%} of them" + f", and dies in {deaths:.0%}" * (deaths > 0)
    return f"{kind}: {'the party' if side == PARTY else side} wins {wins:.0%} of such fights. {risk}."


# A worker lives for one roster's fights, and remembers its tactics from batch to batch.
_WORKERS_TACTICS: list[Player] = []


def _batch(roster: Roster, seed: str, fights: int, player: Player | None = None) -> _Tally:
    if not (player or _WORKERS_TACTICS):
        _WORKERS_TACTICS.append(advice_for(roster.book).tactics())
    dice, rules, player = StreamDice(seed), Rules(roster.book, roster.ki_book), player or _WORKERS_TACTICS[0]
    tally = _Tally({("fights", ""): fights})
    for _ in range(fights):
        _count(tally, start(roster, dice, rules)[0], dice, player)
    return tally


def _enough(tally: _Tally) -> int:
    """How many fights would bring the margin of each side's wins within `_MARGIN`, going by those so far."""
    played = tally["fights", ""]
    shares = [count / played for (kind, _), count in tally.items() if kind == "win"]
    for fights in range(played, limits.SIMULATED_FIGHTS, _BATCH):
        if all(high - low <= 2 * _MARGIN for low, high in (wilson(share * fights, fights) for share in shares)):
            break
    return fights


def _play(
    roster: Roster, seed: int, fights: int | None, workers: int, player: Player | None, progress: Progress
) -> _Tally:
    is_alone = player or workers < 2 or (fights or 2_500) * len(roster.fighters) < _WORTH_SHARING
    player = (player or advice_for(roster.book).tactics()) if is_alone else None
    tally, wanted = _Tally(), fights or _FEWEST
    progress("Fighting", 0)
    with nullcontext(partial(map, call)) if is_alone else shared(workers) as results:
        while (played := tally["fights", ""]) < wanted:
            starts = range(played, wanted, _BATCH)
            for batch in results(
                partial(_batch, roster, f"{seed}/{n}", min(_BATCH, wanted - n), player) for n in starts
            ):
                tally.update(batch)
                progress("Fighting", tally["fights", ""] / wanted)
            wanted = fights or _enough(tally)
    return tally


def wilson(wins: float, fights: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    middle, spread = wins + _Z**2 / 2, _Z * sqrt(wins * (fights - wins) / fights + _Z**2 / 4)
    return abs(round((middle - spread) / (fights + _Z**2), 9)), round((middle + spread) / (fights + _Z**2), 9)


def _wear(fighter: Fighter) -> str:
    if fighter.down:
        return "dead" if fighter.dead else "down"
    parts = []
    if fighter.health < fighter.max_health:
        parts.append(f"{fighter.health}/{fighter.max_health}")
    if fighter.ki < (pool := ki_pool(fighter.stats)):
        parts.append(f"Ki {fighter.ki}/{pool}")
    return ", ".join([*parts, *(name for name, _ in fighter.conditions)])


def simulate(
    roster: Roster,
    fights: int | None = 10_000,
    *,
    seed: int = 0,
    best_play: bool = False,
    workers: int = 1,
    progress: Progress = quietly,
) -> Simulation:
    """Play a roster's fight many times: with `fights` of None, until each side's wins are known within 2 points.

    More than one worker starts processes, and needs the main thread.
    """
    if fights is not None and not 1 <= fights <= limits.SIMULATED_FIGHTS:
        raise Illegal(
            f"The number of fights runs from 1 to the limit of {limits.SIMULATED_FIGHTS:,}.", "Use such a number."
        )
    state = start(roster, StreamDice(""))[0]
    if not roster.game.fights or state.over:
        raise Illegal("A fight needs two sides that stand.", 'Give each fighter a side, such as side = "party".')
    advice = advice_for(roster.book)
    player, tactics = advice.best_play(roster, progress) if best_play else (None, advice.tactics_words)
    tactics += f" {KI_TACTICS}" * (not best_play and has_ki(state))
    tally = _play(roster, seed, fights, workers, player, progress)
    fights = tally["fights", ""]
    at_once = tuple(each._replace(stats={**each.stats, "arrives": 1}) for each in roster.fighters)
    everyone, team = start(replace(roster, fighters=at_once), StreamDice(""))[0], heroes_team(state)
    sides = {side_name(everyone, seat): tally["win", each.team] for seat, each in enumerate(everyone.fighters)}
    lengths = dict(sorted((int(rounds), count) for (kind, rounds), count in tally.items() if kind == "rounds"))
    heroes = [seat for seat, fighter in enumerate(state.fighters) if fighter.team == team]
    shares = (tally[key] / fights for key in (("win", team), ("any", "down"), ("any", "dead")))

    def cost(hero: Fighter) -> dict[str, float]:
        return {what: tally[f"cost {what}", hero.name] / fights for what in _reserves(state, hero)}

    return Simulation(
        fights,
        seed,
        {side: count / fights for side, count in sides.items()},
        {side: wilson(count, fights) for side, count in sides.items()},
        tally["win", _DRAW] / fights,
        tally["win", _UNFINISHED] / fights,
        sum(rounds * count for rounds, count in lengths.items()) / fights,
        {rounds: count / fights for rounds, count in lengths.items()},
        {fighter.name: tally["down", fighter.name] / fights for fighter in everyone.fighters},
        tactics,
        roster.system,
        state.rules.kits,
        {fighter.name: wear for fighter in state.fighters if (wear := _wear(fighter))},
        {fighter.name: tally["dead", fighter.name] / fights for fighter in everyone.fighters},
        {state.fighters[seat].name: cost(state.fighters[seat]) for seat in heroes},
        _verdict(side_name(state, heroes[0]), *shares),
        roster.book.health_word,
    )
