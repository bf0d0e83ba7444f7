"""`resolve learn`: FastDraw in a few guided rounds, played by the real rules against a sparring partner."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from card_data.model.roster import Roster
from card_data.model.systems.fastdraw import FastDrawBook
from card_data.reading.rosters.line_up import empty_roster, make_roster
from resolve.engine.state import State
from resolve.errors import Refused
from resolve.fights.fight import Fight
from resolve.games.fastdraw.notation.pairing import Typed, read_typed
from resolve.notation.words import tidy
from resolve.terminal.output import is_terminal, print_json, print_lines, reply_lines
from resolve.terminal.pipe import input_lines
from resolve.views.display import HOUSE_NOTE, summary, wrap
from resolve.views.reply import Reply, refusal

_YOU, _PARTNER = "Pupil", "Sensei"
_QUESTIONS = ("help", "explain", "odds", "why", "status")


class Lesson(NamedTuple):
    """`throw` is what the pupil is asked for, `answer` the partner's, and `moral` is told after the round."""

    title: str
    text: str
    throw: str
    answer: str
    moral: str


LESSONS = (
    Lesson(
        "A throw",
        "In a round, everyone shows two cards at the same moment: a maneuver that they chose, and a draw from 1 to 13 "
        "that they took blind.† Your total is your REACT, 3, plus the draw.† Say that you chose Kick and drew a 9.",
        "KIK9",
        "PUN4",
        "An attack hits if its total is the higher one.† Kick does STR + 1 damage, and Punch does STR.",
    ),
    Lesson(
        "Defend",
        "Sensei is about to strike back. Defend does no damage, but it pays later. Say that you drew a 10.",
        "DEF10",
        "KIK6",
        "Stopping an attack banks +1 for your next attack. Had the Kick got through, it would have done 1 less.",
    ),
    Lesson(
        "A counter",
        "Sensei likes that Kick, and here comes another. Sweep beats Kick whatever the totals, so even a 2 will do.",
        "SWP2",
        "KIK13",
        "That is the game: guess what the other will throw. Your banked +1 went into this attack, and is spent.",
    ),
    Lesson(
        "Grapple",
        "A Grapple does no damage, but takes a grip. Say that you drew a jack, which counts 11.",
        "GRPJ",
        "PUN5",
        "While it lasts you add 1 to your attacks, and Sensei cannot Kick or Slam. A good Defend would loosen it.",
    ),
    Lesson(
        "Throw, with Ki",
        "A grip opens Hold and Throw. You also have 2 Ki: +KCB spends one to add 2 to your total.† You drew a 6.",
        "THR6+KCB",
        "DEF7",
        "Without the Ki that was a tie, and a tie fails.† A Throw hits hardest, but ends the grip.†",
    ),
)
_WELCOME = (
    "FastDraw in five rounds. You are Pupil, sparring with Sensei. Enter alone plays the throw that is asked for, and "
    f"quit leaves. Each line of an answer starts with its rule's id, and {HOUSE_NOTE}"
)
_SPARRING = (
    "Now a bout of your own, to 0 health. Type only a maneuver, and you are dealt a draw: PUN, KIK, SWP, SLM, GRP or "
    "DEF, and HLD or THR in a grip. Sensei chooses before seeing yours. explain SLM shows a card, odds gives the "
    "chances, and quit ends the lesson."
)
_NEXT = "For a whole fight, type: resolve fight fastdraw --practice"


def _roster(health: int, auto: bool) -> Roster:
    rules = empty_roster(FastDrawBook.game)
    tables = [{"name": _YOU, "health": health, "fortitude": 2}, {"name": _PARTNER, "health": health, "auto": auto}]
    tables[1] |= {"weapon": 0, "gun": 0}  # the lessons teach neither
    return replace(rules, fighters=make_roster(rules.book, rules.ki_book, tables).fighters)


def _same(state: State, given: Typed, wanted: Typed) -> bool:
    """Whether two throws have the same card and Ki, however they were spelt, and the same draw if one was typed."""
    rules = state.rules
    uses = [[rules.ki_cards.get(extra.lower()) for extra in throw.extras] for throw in (given, wanted)]
    same_card = rules.cards.get(given.card or "") == rules.cards[wanted.card or ""]
    return same_card and uses[0] == uses[1] and given.draw in (None, wanted.draw)


class _Tutor:
    def __init__(self, read: Callable[[str], str], as_json: bool) -> None:
        self.read, self.as_json = read, as_json

    def say(self, text: str) -> None:
        if not self.as_json:
            print_lines(wrap(text))

    def show(self, reply: Reply) -> None:
        if self.as_json:
            print_json(reply.to_json())
        else:
            print_lines([*(text for _, text in reply_lines(reply)), *(summary(reply.state) if reply.events else ())])

    def refuse(self, reason: Refused, then: str = "") -> None:
        if self.as_json:
            print_json(refusal(reason))
        self.say(f"{reason} {then}".strip())

    def next_line(self, fight: Fight, label: str) -> str:
        """The next line that is no question. Raises `EOFError` when the pupil leaves."""
        while True:
            try:
                line = tidy(self.read(label))
                word = line.partition(" ")[0].lower()
                if word in ("quit", "exit"):
                    raise EOFError
                if word not in _QUESTIONS:
                    return line
                self.show(fight.play(line))
            except Refused as reason:
                self.refuse(reason)

    def teach(self, fight: Fight, number: int, lesson: Lesson) -> None:
        self.say(f"\n{number} of {len(LESSONS)}: {lesson.title}")
        self.say(lesson.text)
        (wanted,) = read_typed(fight.state, lesson.throw)
        while line := self.next_line(fight, f"Type {lesson.throw}> "):
            try:
                given = read_typed(fight.state, line, need_draws=False)
                if len(given) == 1 and _same(fight.state, given[0], wanted):
                    break
                tried = Fight(fight.roster, seed=fight.seed, practice=True)
                for earlier in fight.lines:
                    tried.play(earlier)
                self.show(tried.play(f"{line} {_PARTNER}:{lesson.answer}"))
                self.say(f"That is what it would have done. It is taken back: now try {lesson.throw}, or press Enter.")
            except Refused as reason:
                self.refuse(reason, f"Type {lesson.throw}, or just press Enter.")
        self.show(fight.play(f"{lesson.throw} {lesson.answer}"))
        self.say(lesson.moral)

    def spar(self, seed: int | None) -> None:
        fight = Fight(_roster(8, auto=True), seed=seed, practice=True)
        self.say(f"\n{_SPARRING}")
        while not fight.state.over:
            if line := self.next_line(fight, "Your maneuver> "):
                try:
                    self.show(fight.play(line))
                except Refused as reason:
                    self.refuse(reason)


def _reader(lines: Iterator[str], as_json: bool) -> Callable[[str], str]:
    """Asks for a line. From a pipe it also shows the line, so that the output reads as the lesson did."""

    def read(label: str) -> str:
        if not as_json:
            print(label, end="", flush=True)
        line = next(lines, None)
        if not as_json and (line is None or not is_terminal(sys.stdin)):
            print_lines([line or ""])
        if line is None:
            raise EOFError
        return line

    return read


def learn(seed: int | None, as_json: bool) -> None:
    """Run the lessons, then a bout. Nothing is saved."""
    tutor = _Tutor(_reader(input_lines(), as_json), as_json)
    tutor.say(_WELCOME)
    with suppress(EOFError, KeyboardInterrupt):
        fight = Fight(_roster(20, auto=False), seed=0)
        for number, lesson in enumerate(LESSONS, 1):
            tutor.teach(fight, number, lesson)
        tutor.spar(seed)
    tutor.say(f"\n{_NEXT}")
