"""`resolve balance`: who wins a duel under best play, and which cards are worth throwing."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from card_data.common.errors import excerpt
from card_data.model.roster import Roster, name_key
from card_data.model.systems.fastdraw import FastDrawBook, Maneuver
from card_data.reading.rosters.line_up import empty_roster
from resolve.analysis.advice import Progress, quietly
from resolve.analysis.odds import percent
from resolve.analysis.stand_ins import check_kits, knowing_all, stand_ins
from resolve.engine.state import State
from resolve.errors import Unreadable
from resolve.games.fastdraw.duels.bestplay import duel_of, whole_hands
from resolve.games.fastdraw.duels.duel import Duel, Hands, tabulate
from resolve.games.fastdraw.duels.solver import Solution
from resolve.games.fastdraw.state import book_of
from resolve.games.fastdraw.tactics.styles import DUELS
from resolve.notation.words import hint, listing
from resolve.views.display import bar, clip, kit_lines, table, wrap
from resolve.views.reply import Json, envelope

NEVER = 0.005
CROWDS = 0.5
_ENDLESS = 1e6


class Flag(NamedTuple):
    """A warning. `kind` is `never`, `redundant`, `crowds`, `endless` or `unsettled`."""

    kind: str
    code: str | None
    text: str


class Balance(NamedTuple):
    """Shares run from 0 to 1. `rounds` is None if best play can go on for ever, which counts as a draw."""

    win: dict[str, float]
    draw: float
    rounds: float | None
    usage: dict[str, float]
    usage_by_fighter: dict[str, dict[str, float]]
    warnings: list[Flag]
    leaves_out: str
    kits: tuple[str, ...]

    def to_json(self) -> Json:
        """The result as `--json` prints it."""
        warnings = [flag._asdict() for flag in self.warnings]
        return self._asdict() | envelope(FastDrawBook.game, self.kits) | {"warnings": warnings}

    def __str__(self) -> str:
        wins = [f"{name} wins {percent(share)}" for name, share in self.win.items()]
        if self.draw >= 0.0005:
            wins.append(f"a draw {percent(self.draw)}")
        length = "" if self.rounds is None else f" It lasts {self.rounds:.1f} rounds on average."
        each = self.usage_by_fighter
        rows = [
            [code, *(percent(own[code]) for own in each.values()), percent(share), bar(share)]
            for code, share in sorted(self.usage.items(), key=lambda item: -item[1])
        ]
        head = ["Card", *(clip(name, 12) for name in each), "Both", ""]
        lines = [*wrap(f"With best play: {', '.join(wins)}.{length}"), "", *table([head, *rows], (1, 2, 3)), ""]
        for flag in self.warnings:
            lines += wrap(f"Warning: {flag.text}", rest="  ")
        return "\n".join([*kit_lines(self.kits), *lines, *wrap(self.leaves_out)])


def _hands(pair: State, words: Sequence[str]) -> Hands:
    """The cards that some words mean: each is a card, or else the name of a duel."""
    rules, keys = pair.rules, [name_key(word) for word in words] or ["unarmed"]
    if keys == ["all"]:
        return whole_hands(pair)
    wanted: list[Maneuver] = []
    for key, word in zip(keys, words or keys, strict=True):
        if key in rules.cards and words:
            wanted.append(rules.cards[key])
        elif key in DUELS:
            wanted += DUELS[key](rules)
        else:
            fix = f"{hint(word, rules.book.cards)} The duels are {listing(list(DUELS), 'and')}."
            raise Unreadable(f'"{excerpt(word)}" is not a maneuver.', fix.strip())
    cards = tuple(card for card in book_of(rules).cards if card in wanted and not (card.heal or card.is_limited))
    return cards, cards


def _leaves_out(pair: State, duel: Duel) -> str:
    cards = book_of(pair.rules).cards
    left_out = ["Ki and PFb", "backing or running away", f"a bank of more than +{duel.scope.bank}"]
    if healing := [card.code for card in cards if card.heal]:
        left_out.append(f"healing ({listing(healing, 'and', 30)})")
    if notes := [card.code for card in duel.cards if card.note]:
        left_out.append(f"what the table makes of the note on {listing(notes, 'and', 30)}")
    if others := [card.code for card in cards if card not in duel.cards and not card.heal]:
        left_out.append(f"the card{'s' if len(others) > 1 else ''} {listing(others, 'and', 30)}")
    return f"The model leaves out: {'; '.join(left_out)}. Other strategies may be equally good."


def _flags(cards: Sequence[Maneuver], usage: dict[str, float], as_good: dict[str, float]) -> list[Flag]:
    flags = []
    for card in cards:
        label, share = f"{card.name} ({card.code})", usage[card.code]
        if share < NEVER and as_good[card.code] < 0.5:
            how = f"it is under {NEVER:.1%} of best play's throws" if share else "best play does not use it"
            flags.append(Flag("never", card.code, f"{label} is never worth playing: {how}."))
        elif share < NEVER:
            flags.append(Flag("redundant", card.code, f"{label} is never needed: another card does just as well."))
        elif share > CROWDS and len(cards) > 2:
            flags.append(Flag("crowds", card.code, f"{label} crowds out the rest: it is {share:.0%} of all throws."))
    return flags


def balance(
    roster: Roster | None = None,
    kits: Sequence[str | Path] = (),
    *,
    cards: Sequence[str] = (),
    progress: Progress = quietly,
) -> Balance:
    """Solve the duel of a roster's two fighters, or else of A and B under `kits`.

    `cards` are codes or names of cards, or a duel: `unarmed` (the default), `blades`, `guns` or `all`.
    """
    check_kits(roster, kits)
    pair = duel_of(roster or knowing_all(stand_ins(empty_roster(FastDrawBook.game, kits), 2)))
    duel = tabulate(pair, _hands(pair, cards), progress)
    chosen, names = duel.cards, [fighter.name for fighter in pair.fighters]
    solution = Solution(duel, progress)
    course = solution.course((pair.fighters[0].health, pair.fighters[1].health))

    def shares(counts: Sequence[float]) -> dict[str, float]:
        return {card.code: abs(round(n / course.rounds, 9)) for card, n in zip(chosen, counts, strict=True)}

    usage = shares(course.thrown.mean(axis=0).tolist())
    judged = [card for card in chosen if card.kind != "run" or pair.apart(0, 1)]
    flags = _flags(judged, usage, shares(course.as_good.mean(axis=0).tolist()))
    if course.rounds > _ENDLESS:
        flags = [Flag("endless", None, "best play can go on for ever, with nobody hurt.")]
    if not solution.settled:
        flags.append(Flag("unsettled", None, "the solver stopped before its figures settled, so they are rough."))
    return Balance(
        {name: round(share, 9) for name, share in zip(names, course.wins, strict=True)},
        abs(round(1 - sum(course.wins), 9)),
        round(course.rounds, 6) if course.rounds <= _ENDLESS else None,
        usage,
        {name: shares(counts.tolist()) for name, counts in zip(names, course.thrown, strict=True)},
        flags,
        _leaves_out(pair, duel),
        pair.rules.kits,
    )
