"""The referee's commands, from what follows their first word."""

import re
from collections.abc import Callable
from itertools import pairwise

from card_data.common import limits
from card_data.common.errors import excerpt
from card_data.model.roster import name_key
from card_data.model.spelling import plain_key
from card_data.model.systems.fighters import FightingTable
from resolve.engine import game_of
from resolve.engine.commands import (
    Add,
    Heal,
    Hurt,
    Leave,
    Note,
    Range,
    Release,
    Remove,
    Rest,
    Revive,
    Ruling,
    Set,
    Spend,
    Surprise,
)
from resolve.engine.state import State
from resolve.engine.stats import settable
from resolve.errors import Ambiguous, Unreadable
from resolve.notation.belongings import read_give, read_level, read_rename
from resolve.notation.damage_and_tags import names_and_amount, read_hit, read_roll, read_tag, read_untag
from resolve.notation.groups import find_names
from resolve.notation.words import find_fighter, find_ki, listing, matching, misuse

_SETTING = re.compile(r"""([^\s=,]+)\s*=\s*(?:["“]([^"”]*)["”]|([^\s,]*))[\s,]*""")
_BARE_LIST = re.compile(r"""(?i)(?<= )(knows|items|conditions)=([^\s,="“]+(?:,[^\s,="]+(?![^\s,]|\s*=))+)""")


def settable_in(state: State) -> list[str]:
    """What `set` can change in a fight."""
    return settable(game_of(state), state.rules)


def _by_label(state: State) -> dict[str, str]:
    """Each stat that is printed as another word, by that word."""
    book, known = state.rules.book, settable_in(state)
    labels = {plain_key(label): name for name, label in book.stat_names.items()}
    labels |= {plain_key(f"max {book.health_label}"): "max_health"} if book.health_label else {}
    return {word: name for word, name in labels.items() if word not in (*known, *FightingTable.model_fields)}


def read_add(state: State, rest: str) -> Add:
    """`NAME stat=N…` as a fighter's table. `auto` may stand alone."""
    rest = re.sub(r"(?i)(?<=\S) +auto(?=$| +[^\s=]+ *=)", " auto=true", rest)
    rest = _BARE_LIST.sub(r'\1="\2"', rest)
    first = _SETTING.search(rest)
    at = first.start() if first else len(rest)
    name = rest[:at].strip(' ,"“”')
    if not name or "=" in name:
        raise misuse("add")
    for word, value in pairwise(name.split()[1:]):
        if plain_key(word) in (*settable_in(state), "count", "conditions", "arrives", "items"):
            raise Unreadable(f"A stat takes an equals sign, as in: {excerpt(word)}={excerpt(value)}")
    given, _, kind = name.rpartition(" ")
    if given and state.rules.between and kind in state.rules.book.classes and not rest.lstrip().startswith(('"', "“")):
        raise Unreadable(
            f"A class takes an equals sign, as in: add {excerpt(given)} class={kind}", "For a name, use quotes."
        )
    table, labels = {"name": name}, _by_label(state)
    while at < len(rest):
        if not (setting := _SETTING.match(rest, at)):
            raise Unreadable(f'"{excerpt(rest[at:])}" is not stat=N.', 'Put quotes round several words: side="the law"')
        key, at = labels.get(plain_key(setting[1]), plain_key(setting[1])), setting.end()
        if key in table:
            raise Ambiguous(f'"{excerpt(key)}" is given twice.', "Keep one.")
        if setting[3] == "" and state.rules.book.edition > 2:
            raise Unreadable(f'No value follows "{excerpt(setting[1])}=".', "Give it one, or leave it out.")
        table[key] = setting[2] or setting[3] or ""
    return Add(table)


def _set(state: State, rest: str) -> Set:
    words, known = rest.replace("=", " ").split(), settable_in(state)
    labels = _by_label(state)
    if len(words) < 3:
        raise misuse("set")
    # The stat is the first word, or pair of words, that is one and has a name before it and a value after it.
    spans = [(at, at + length) for at in range(1, len(words) - 1) for length in (2, 1) if at + length < len(words)]
    stats = [(a, b) for a, b in spans if plain_key(" ".join(words[a:b])) in known]
    stats = stats or [(a, b) for a, b in spans if plain_key(" ".join(words[a:b])) in labels]
    named = (span for span in reversed(stats) if matching(state, " ".join(words[: span[0]])))
    longest = next(named, stats[0] if stats else (len(words) - 2, len(words) - 1))
    start, end = next((span for span in stats if span[0] == longest[0]), longest)
    seat = find_fighter(state, " ".join(words[:start]))
    value = " ".join(words[end:])
    relative = value[0] in "+-−" and "=" not in rest and state.rules.book.edition > 1
    stat = plain_key(" ".join(words[start:end]))
    return Set(seat, "max_health" if labels.get(stat) == "max_health" else stat, value.strip('"“”'), relative)


def _range(state: State, rest: str) -> Range:
    *names, last = re.sub(r"(?i)(?<=[0-9]) +m$", "m", rest).split()
    if len(names) < 2:
        raise misuse("range")
    try:
        distance = state.rules.book.read_distance(last)
    except ValueError as error:
        raise Unreadable(f'"{excerpt(last)}" is not a distance.', str(error)) from None
    pairs = [(" ".join(names[:cut]), " ".join(names[cut:])) for cut in range(1, min(len(names), limits.NAME_CHARS))]
    clear = [pair for pair in pairs if all(len(matching(state, name)) == 1 for name in pair)]
    found = list(dict.fromkeys(tuple(matching(state, name)[0] for name in pair) for pair in clear))
    if len(found) > 1:
        ways = (" and ".join(state.fighters[seat].name for seat in pair) for pair in found)
        raise Ambiguous(f"That could be {listing(ways)}.", "Type each name without spaces.")
    one, other = (clear or pairs)[0]
    return Range(find_fighter(state, one), find_fighter(state, other), distance)


def read_spend(state: State, rest: str) -> Spend:
    words, known = re.sub("[+:,]", " ", rest).split(), state.rules.ki_cards
    if len(words) < 2:
        raise misuse("ki")
    uses: list[str] = []
    while len(words) > 1:
        tails = (n for n in range(min(4, len(words) - 1), 0, -1) if name_key("".join(words[-n:])) in known)
        length = next(tails, 0)
        if uses and (not length or matching(state, " ".join(words))):
            break
        uses.insert(0, " ".join(words[-(length or 1) :]))
        del words[-(length or 1) :]
    found = tuple(find_ki(state.rules, use) for use in uses)
    return Spend(find_fighter(state, " ".join(words)), found)


def _rest(state: State, rest: str) -> Rest:
    if rest.lower() not in ("", "short", "long"):
        raise misuse("rest")
    return Rest(rest.lower() == "long")


READERS: dict[str, Callable[[State, str], Ruling]] = {
    "add": read_add,
    "remove": lambda state, rest: Remove(find_fighter(state, rest)),
    "hurt": lambda state, rest: Hurt(*names_and_amount(state, rest, "hurt")),
    "heal": lambda state, rest: Heal(*names_and_amount(state, rest, "heal")),
    "hit": read_hit,
    "tag": read_tag,
    "untag": read_untag,
    "roll": read_roll,
    "note": lambda state, rest: Note(" ".join(rest.split())),
    "set": _set,
    "range": _range,
    "release": lambda state, rest: Release(find_fighter(state, rest)),
    "ki": read_spend,
    "rest": _rest,
    "surprise": lambda state, rest: Surprise(find_names(state, rest, with_down=False)),
    "flee": lambda state, rest: Leave(find_names(state, rest, with_down=False), "fled"),
    "yield": lambda state, rest: Leave(find_names(state, rest, with_down=False), "yielded"),
    "revive": lambda state, rest: Revive(find_fighter(state, rest)),
    "give": lambda state, rest: read_give(state, rest, 1),
    "take": lambda state, rest: read_give(state, rest, -1),
    "level": read_level,
    "rename": read_rename,
}
