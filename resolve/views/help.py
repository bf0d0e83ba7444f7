"""What `help` shows, with examples for the system and the fighters in play. Each page fits 24 lines."""

import re

from card_data.model.roster import name_key
from resolve.engine import game_of
from resolve.engine.state import State
from resolve.views.display import has_ki, table, wrap
from resolve.views.foes import foe_lines
from resolve.views.wording import Rows, wording_of

TOPICS = {"referee": "the referee's lines", "cards": "every card's code", "foes": "the ready-made foes"}

_IN_A_FIGHT = [
    ("undo  redo  fix LINE", "back, forward, or replace the last line; fix #3 LINE any"),
    ("why  odds  status", "the last line's working; the chances now; the fighters"),
    ("log  quit", "the story; leave (all is kept)"),
]
_REFEREE = [
    ("hit {foe} 2d6", "damage, less all reductions; name several, or a side"),
    ("hurt {foe} 3  heal …", "change {health}, past all reductions"),
    ("tag {foe} prone 2", "a condition, for its own time or 2 rounds; also untag"),
    ("roll 2d6+1", "any dice"),
    ("note TEXT", "a line for the story"),
    ("ki {me} KPF", "spend Ki alone"),
    ("rest  rest long", "refill Ki and pools; a long one heals the party too"),
    ("add Rex side=gang", "also a ready-made foe by name, remove NAME, release NAME"),
    ("set {me} {health} 6", "any stat or pool, or at; +2 adds; also range NAME NAME N"),
    ("surprise party", "before round 1; also flee NAMES, yield NAMES, revive NAME"),
    ("give {me} gold 20", "also take; level NAMES; in turns delay, order A after B"),
    ("explain CODE", "what a card or a condition does"),
    ("save FILE", "write the fighters as a roster"),
]
_TRACKER = [
    ("add Ana fortitude=3", "also ki_bonus=N and pfb=N; remove NAME"),
    ("{me} KCB KDM", "spend Ki on one action"),
    ("hit {me} 5", "how much of 5 damage gets past PFb, which wears down"),
    ("rest", "refill every pool"),
    ("set {me} ki 2", "also fortitude, ki_bonus and pfb"),
    ("undo  redo  fix LINE", "go back, go forward, or replace the last line"),
    ("status  log  quit", "the pools; their story; leave (all is kept)"),
    ("explain CODE", "what a card says"),
]
_PARTY = [
    ("rest  rest long", "refill Ki and pools, end timed conditions; a long one heals"),
    ("heal {me} 1d6", "also hurt and hit; name several, or party for all"),
    ("tag {me} poisoned", "a condition, until untag"),
    ("{me} KCB KDM", "spend Ki on one action"),
    ("set {me} {health} 6", "any stat or pool, class or knows; +2 adds. It lasts"),
    ("level {me} 4", "a level, with the die as rolled; or level party"),
    ("give {me} gold 20", "any item; also take"),
    ("{me}: HLG@bo", "a card that helps, at its usual cost"),
    ("add Cy class=rogue", "a new hero; also remove NAME, rename OLD NEW, revive NAME"),
    ("undo  redo  fix LINE", "go back, go forward, or replace the last line"),
    ("status  log  quit", "the heroes; what has been typed; leave (all is kept)"),
]


def _examples(state: State, rows: Rows) -> list[str]:
    seat, target = next(iter(game_of(state).targets(state).items()), (None, None))
    seat = seat if seat is not None else next(iter(state.present), None)
    me, foe = (
        name_key(state.fighters[n].name)[:6] if n is not None else word for n, word in ((seat, "ana"), (target, "bo"))
    )
    known = [row for row in rows if has_ki(state) or not row[0].startswith(("ki ", "{me} KCB"))]
    words = {"{me}": me, "{foe}": foe, "{health}": state.rules.book.health_word.lower()}
    return table([[re.sub("|".join(words), lambda found: words[found[0]], cell) for cell in row] for row in known])


def _listed(title: str, items: list[str]) -> list[str]:
    text = f"{title}: " + ", ".join(item.replace(" ", "\xa0") for item in items)
    return [line.replace("\xa0", " ") for line in wrap(text, rest="  ")] if items else []


def _cards(state: State) -> list[str]:
    rules = state.rules
    books = {"Cards": rules.book, "Ki": rules.ki} if rules.system.fights else {"Ki": rules.ki}
    books = books if has_ki(state) else {"Cards": rules.book}
    return [
        line for title, book in books.items() for line in _listed(title, [f"{c.code} {c.name}" for c in book.cards])
    ]


def help_text(state: State, topic: str = "") -> str:
    """Examples and card codes, or the page of a topic or of a command."""
    rules, topic = state.rules, topic.lower()
    if topic == "foes" and rules.system.fights:
        return "\n".join(foe_lines(rules.book, rules.ki))
    if topic == "cards":
        return "\n".join([*_cards(state), *_listed("Conditions", list(rules.conditions))])
    if not rules.system.fights:
        return "\n".join([*_examples(state, _TRACKER), *_cards(state)])
    command = rules.commands.get(topic)
    if command and command.usage:
        return "\n".join(wrap(command.usage))
    if topic == "referee":
        return "\n".join(_examples(state, [*_REFEREE, *filter(None, [wording_of(state).check_example(state)])]))
    rulings = [word for word, command in rules.commands.items() if command.parts == "needed" and word != "fix"]
    return "\n".join(
        [
            *_examples(state, wording_of(state).help(state) + _IN_A_FIGHT),
            *_listed("Cards", [card.code for card in rules.book.cards]),
            *_listed("Also", rulings),
            "More: help referee, help cards, help foes, or help and any of those words.",
        ]
    )


def party_help(state: State) -> str:
    """What a party takes between fights."""
    return "\n".join(
        [
            *_examples(state, _PARTY),
            *_listed("Ki", [f"{c.code} {c.name}" for c in state.rules.ki.cards if has_ki(state)]),
        ]
    )
