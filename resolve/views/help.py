"""What `help` shows, with examples for the system and the fighters in play. Each page fits 24 lines."""

from card_data.model.roster import name_key
from resolve.engine import game_of
from resolve.engine.core.commands import Round, Spend, Turn
from resolve.engine.core.state import State
from resolve.views.display import table, wrap
from resolve.views.foes import foe_lines

Rows = list[tuple[str, str]]
TOPICS = {"referee": "the referee's lines", "cards": "every card's code", "foes": "the ready-made foes"}

_THROWS = [
    ("KIK7 DEF4", "a round: a card and a draw for each fighter marked >"),
    ("kick q, 4 defend", "names, spaces, either order; A J Q K are 1 11 12 13"),
    ("{me}:PUN9@{foe}", "who, and at whom (t2 is Thug2); a target stays"),
    ("KIK7+KCB  SHT9-2", "with Ki; the referee's modifier; also +away, +str, +react"),
    ("UNK5  KIK*  auto", "an unclear throw; a dealt draw; let the program throw"),
    ("{me} KDM", "Ki for damage, after a hit"),
    ("fix {me}:KIK9", "replace one throw of the last round"),
]
_TURNS = [
    ("init 8 5", "before the first turn: each player character's dice"),
    ("toward {foe} MEL 8 4", "move, then attack: the roll and damage, dice added up"),
    ("RNG@{foe}+KCB 9 away", "attack with Ki, then move; dice left out are rolled"),
    ("MOV@{foe}+away  DEF", "a second move; Defend; also pass, and auto"),
    ("SPL sleep on them", "a note; then apply it with tag, hit or heal"),
    ("UNA+adv+agility+2", "the referee's +adv, +dis or modifier; an attribute"),
    ("KOH MEL 9 2  KDM", "KAC, KOH and KSF continue the turn; KDM adds to its hit"),
]
_IN_A_FIGHT = [
    ("undo  redo  fix LINE", "go back, go forward, or replace the last line"),
    ("why  odds  status", "the last line's working; the chances now; the fighters"),
    ("log  quit", "the story; leave (all is kept)"),
]
_REFEREE = [
    ("hit {foe} 2d6", "damage, less shields and PFb; name several, or a side"),
    ("hurt {foe} 3  heal …", "change health, past all reductions"),
    ("tag {foe} prone 2", "a condition, for its own time or 2 rounds; also untag"),
    ("roll 2d6+1", "any dice"),
    ("check {me} {stat} 9", "a roll against a number; add your own dice after it"),
    ("note TEXT", "a line for the story"),
    ("ki {me} KPF  rest", "spend Ki alone; refill everyone's"),
    ("add Rex side=gang", "also a ready-made foe by name, remove NAME, release NAME"),
    ("set {me} health 6", "any stat, or at; +2 adds; also range NAME NAME N"),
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
    ("rest", "refill everyone's Ki, and end timed conditions"),
    ("heal {me} 1d6", "also hurt and hit; name several, or party for all"),
    ("tag {me} poisoned", "a condition, until untag"),
    ("{me} KCB KDM", "spend Ki on one action"),
    ("set {me} health 6", "or ki; all other stats are in the party's file"),
    ("rename OLD NEW", "after you have changed a name in that file"),
    ("undo  redo  fix LINE", "go back, go forward, or replace the last line"),
    ("status  log  quit", "the heroes; what has been typed; leave (all is kept)"),
]


def _examples(state: State, rows: Rows) -> list[str]:
    seat, target = next(iter(game_of(state).targets(state).items()), (None, None))
    seat = seat if seat is not None else next(iter(state.present), None)
    me, foe = (
        name_key(state.fighters[n].name)[:6] if n is not None else word for n, word in ((seat, "ana"), (target, "bo"))
    )
    stat = next(iter(state.rules.system.stat_names), "")
    known = [row for row in rows if not row[0].startswith("check") or "check" in state.rules.commands]
    return table([(example.format(me=me, foe=foe, stat=stat), meaning) for example, meaning in known])


def _listed(title: str, items: list[str]) -> list[str]:
    text = f"{title}: " + ", ".join(item.replace(" ", "\xa0") for item in items)
    return [line.replace("\xa0", " ") for line in wrap(text, rest="  ")] if items else []


def _cards(state: State) -> list[str]:
    rules = state.rules
    books = {"Cards": rules.book, "Ki": rules.ki} if rules.system.fights else {"Ki": rules.ki}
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
        return "\n".join(_examples(state, _REFEREE))
    moves: dict[type, Rows] = {Round: _THROWS, Turn: _TURNS, Spend: _TRACKER}
    rulings = [word for word, command in rules.commands.items() if command.parts == "needed" and word != "fix"]
    return "\n".join(
        [
            *_examples(state, moves[game_of(state).move] + _IN_A_FIGHT),
            *_listed("Cards", [card.code for card in rules.book.cards]),
            *_listed("Also", rulings),
            "More: help referee, help cards, help foes, or help and any of those words.",
        ]
    )


def party_help(state: State) -> str:
    """What a party takes between fights."""
    return "\n".join([*_examples(state, _PARTY), *_listed("Ki", [f"{c.code} {c.name}" for c in state.rules.ki.cards])])
