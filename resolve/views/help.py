"""What `help` shows, with examples for the system and the fighters in play."""

from card_data.model.roster import name_key
from resolve.engine import game_of
from resolve.engine.core.commands import Round, Spend, Turn
from resolve.engine.core.state import State
from resolve.views.display import table, wrap

_THROWS = [
    ("KIK7 DEF4", "a round: a card and a draw for each fighter marked >"),
    ("kick q, 4 defend", "names, spaces and either order work; A J Q K are 1 11 12 13"),
    ("{me}:PUN9@{foe}", "who, and at whom (t2 is Thug2); a target stays"),
    ("KIK7+KCB+KDM", "with Ki; the other extras are +away, +str and +react"),
    ("UNK5  auto", "an unclear throw; let the program throw for that fighter"),
]
_TURNS = [
    ("init 8 5", "before the first turn: each player character's dice"),
    ("toward {foe} MEL 8 4", "move, then attack: the roll and the damage, dice added up"),
    ("RNG@{foe}+KCB 9 away", "attack with Ki, then move; dice left out are rolled"),
    ("MOV@{foe}+away  DEF", "a second move; Defend; also pass, and auto"),
    ("SPL sleep on them", "a note; then apply it with hurt, heal or set"),
    ("UNA+adv+agility", "the referee's +adv or +dis; a choice of attribute"),
    ("KOH MEL 9 2", "KAC, KOH and KSF continue the turn just taken"),
]
_IN_A_FIGHT = [
    ("undo  redo  fix LINE", "go back, go forward, or replace the last line"),
    ("status  log  odds", "the fighters; the story; the chances now"),
    ("hurt {foe} 3  heal …", "change health, past all reductions"),
    ("ki {me} KPF  rest", "spend Ki alone; refill everyone's"),
    ("add Rex side=gang", "also remove NAME, and release NAME from a grip"),
    ("set {me} health 6", "any stat; also range NAME NAME N"),
    ("explain CODE", "what a card says"),
    ("save FILE  quit", "write the fighters as a roster; leave (all is kept)"),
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


def help_text(state: State) -> str:
    """Examples, commands and card codes."""
    rules = state.rules
    seat, target = next(iter(game_of(state).targets(state).items()), (None, None))
    seat = seat if seat is not None else next(iter(state.present), None)
    me, foe = (
        name_key(state.fighters[n].name)[:8] if n is not None else word for n, word in ((seat, "ana"), (target, "bo"))
    )
    rows = {Round: _THROWS + _IN_A_FIGHT, Turn: _TURNS + _IN_A_FIGHT, Spend: _TRACKER}[game_of(state).move]
    lines = table([(example.format(me=me, foe=foe), meaning) for example, meaning in rows])
    books = {"Cards": rules.book, "Ki": rules.ki} if rules.system.fights else {"Ki": rules.ki}
    for title, book in books.items():
        cards = ", ".join(f"{card.code} {card.name}".replace(" ", "\xa0") for card in book.cards)
        lines += wrap(f"{title}: {cards}", rest="  ")
    return "\n".join(lines).replace("\xa0", " ")
