"""Any line: a command by its first word, or else a round or a turn."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import excerpt
from card_data.model.roster import name_key, read_distance
from card_data.reading.document import plain_key
from resolve.engine.commands import Add, Heal, Hit, Hurt, Init, Range, Release, Remove, Rest, Ruling, Set, Spend, Turn
from resolve.engine.referee import settable
from resolve.engine.state import State
from resolve.errors import Ambiguous, Illegal, Unreadable
from resolve.notation.throws import Showdown, read_round
from resolve.notation.turns import AutoTurn, read_turn
from resolve.notation.words import find_fighter, find_ki, hint, listing, matching, number

Request = Showdown | Turn | AutoTurn | Init | Ruling

USAGE = {
    "add": "add NAME stat=N…, as in: add Thug side=gang count=2 health=6",
    "remove": "remove NAME",
    "hurt": "hurt NAME N, as in: hurt bo 3",
    "heal": "heal NAME N, as in: heal bo 3",
    "hit": "hit NAME N, as in: hit bo 5",
    "set": "set NAME STAT N, as in: set bo fortitude 4",
    "range": "range NAME NAME N, as in: range ana bo 2",
    "release": "release NAME",
    "ki": "ki NAME CODE, as in: ki bo KPF",
    "init": "init N N…, one number for each player character: init 8 5",
    "fix": "fix LINE, with the whole line as it should have been",
    "explain": "explain CODE, as in: explain KIK",
    "save": "save FILE, as in: save party.toml",
}
_ALONE = ("undo", "redo", "status", "log", "quit", "exit", "rest")
_SHARED = (*_ALONE, "help", "fix", "explain", "save", "add", "remove", "set", "ki")
_IN_A_FIGHT = (*_SHARED, "odds", "hurt", "heal", "range", "release")
COMMANDS = {"fastdraw": _IN_A_FIGHT, "metatoy": (*_IN_A_FIGHT, "init"), "ki": (*_SHARED, "hit")}
_SETTING = re.compile(r"""([^\s=,]+)\s*=\s*(?:["“]([^"”]*)["”]|([^\s,]*))[\s,]*""")


class Aside(NamedTuple):
    """A command about the fight, not in it: `undo`, `status` and the like, with the rest of its line."""

    word: str
    rest: str


def misuse(word: str) -> Unreadable:
    """The refusal of a command that lacks its parts."""
    return Unreadable(f"Type {USAGE[word]}")


def read_line(state: State, line: str) -> Request | Aside:
    """What a line asks for. Raises `Refused`."""
    system = state.rules.system
    first, _, rest = line.partition(" ")
    word, rest = first.lower(), rest.strip()
    if word in COMMANDS[system] and not rest.startswith(":") and not (word == "save" and word in state.rules.cards):
        if word in _ALONE and rest:
            raise Unreadable(f'Type {word} alone, without "{excerpt(rest)}".')
        if word in _RULINGS:
            _check_length(line)
        if not rest and word in USAGE and word != "init":
            raise misuse(word)
        return _RULINGS[word](state, rest) if word in _RULINGS else Aside(word, rest)
    if system == "fastdraw":
        if word == "init":
            raise Illegal("FastDraw has no initiative: everyone throws at the same moment (FD1)")
        return read_round(state, line, COMMANDS[system])
    if system == "metatoy":
        return read_turn(state, line, COMMANDS[system])
    if not rest and ":" not in first and "+" not in first:
        fix = hint(first, (), COMMANDS[system]) if not matching(state, first) else ""
        raise Unreadable(f"Type a name and a use of Ki, as in: ana KCB. {fix if '?' in fix else 'Or type help.'}")
    _check_length(line)
    return _spend(state, line)


def _check_length(command: str) -> None:
    if len(command) > limits.COMMAND_CHARS:
        raise Unreadable(f"The command is past the limit of {limits.COMMAND_CHARS:,} characters.")


def _name_and_number(state: State, rest: str, word: str) -> tuple[int, int]:
    name, _, last = rest.rpartition(" ")
    amount = number(last)
    if amount is None or not name:
        raise misuse(word)
    return find_fighter(state, name), amount


def read_add(system: str, rest: str) -> Add:
    """`NAME stat=N…` as a fighter's table. `auto` may stand alone."""
    rest = re.sub(r"(?i)(?<=\S) +auto(?=$| +[^\s=]+ *=)", " auto=true", rest)
    first = _SETTING.search(rest)
    at = first.start() if first else len(rest)
    name = rest[:at].strip(' ,"“”')
    if not name or "=" in name:
        raise misuse("add")
    for word, value in pairwise(name.split()[1:]):
        if plain_key(word) in (*settable(system), "count"):
            raise Unreadable(f"A stat takes an equals sign, as in: {excerpt(word)}={excerpt(value)}")
    table = {"name": name}
    while at < len(rest):
        if not (setting := _SETTING.match(rest, at)):
            raise Unreadable(f'"{excerpt(rest[at:])}" is not stat=N. Put quotes round several words: side="the law"')
        key, at = plain_key(setting[1]), setting.end()
        if key in table:
            raise Ambiguous(f'"{excerpt(key)}" is given twice. Keep one.')
        table[key] = setting[2] or setting[3] or ""
    return Add(table)


def _set(state: State, rest: str) -> Set:
    words, known = rest.replace("=", " ").split(), settable(state.rules.system)
    if len(words) < 3:
        raise misuse("set")
    # The stat is the first word, or pair of words, that is one and has a name before it and a value after it.
    spans = ((at, at + length) for at in range(1, len(words) - 1) for length in (2, 1) if at + length < len(words))
    stats = [(a, b) for a, b in spans if plain_key(" ".join(words[a:b])) in known]
    named = (span for span in reversed(stats) if matching(state, " ".join(words[: span[0]])))
    longest = next(named, stats[0] if stats else (len(words) - 2, len(words) - 1))
    start, end = next((span for span in stats if span[0] == longest[0]), longest)
    seat = find_fighter(state, " ".join(words[:start]))
    return Set(seat, plain_key(" ".join(words[start:end])), " ".join(words[end:]).strip('"“”'))


def _range(state: State, rest: str) -> Range:
    *names, last = re.sub(r"(?i)(?<=[0-9]) +m$", "m", rest).split()
    if len(names) < 2:
        raise misuse("range")
    try:
        distance = read_distance(state.rules.book, last)
    except ValueError as error:
        raise Unreadable(f'"{excerpt(last)}" is not a distance. {error}') from None
    pairs = [(" ".join(names[:cut]), " ".join(names[cut:])) for cut in range(1, min(len(names), limits.NAME_CHARS))]
    clear = [pair for pair in pairs if all(len(matching(state, name)) == 1 for name in pair)]
    found = list(dict.fromkeys(tuple(matching(state, name)[0] for name in pair) for pair in clear))
    if len(found) > 1:
        ways = (" and ".join(state.fighters[seat].name for seat in pair) for pair in found)
        raise Ambiguous(f"That could be {listing(ways)}. Type each name without spaces.")
    one, other = (clear or pairs)[0]
    return Range(find_fighter(state, one), find_fighter(state, other), distance)


def _spend(state: State, rest: str) -> Spend:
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


def _init(state: State, rest: str) -> Init:
    numbers = [number(word) for word in rest.replace(",", " ").split()]
    if None in numbers:
        raise misuse("init")
    return Init(tuple(die for die in numbers if die is not None))


_RULINGS: dict[str, Callable[[State, str], Request]] = {
    "add": lambda state, rest: read_add(state.rules.system, rest),
    "remove": lambda state, rest: Remove(find_fighter(state, rest)),
    "hurt": lambda state, rest: Hurt(*_name_and_number(state, rest, "hurt")),
    "heal": lambda state, rest: Heal(*_name_and_number(state, rest, "heal")),
    "hit": lambda state, rest: Hit(*_name_and_number(state, rest, "hit")),
    "set": _set,
    "range": _range,
    "release": lambda state, rest: Release(find_fighter(state, rest)),
    "ki": _spend,
    "init": _init,
    "rest": lambda state, rest: Rest(),
}
