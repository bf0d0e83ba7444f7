"""The referee's commands for what a hero has and is: `give`, `take`, `level` and `rename`."""

import re

from card_data.common.errors import Mistake
from card_data.model.roster import name_key
from card_data.model.systems.items import counted
from resolve.engine.commands import Give, Level, Rename
from resolve.engine.state import State
from resolve.errors import Unreadable
from resolve.notation.groups import find_names, living, take_names, words_of
from resolve.notation.words import find_fighter, matching, misuse, number


def read_item(state: State, typed: str) -> str:
    """An item's one spelling."""
    try:
        return state.rules.book.item_named(typed.strip(' "“”'))
    except Mistake as error:
        raise Unreadable(error.message, error.fix) from None


def counted_item(state: State, seats: tuple[int, ...], words: str, way: int) -> Give:
    """`gold 20`, `20 gold` or `rope`, given or with a `way` of -1 taken. A plural is an item that somebody has."""
    exact = re.fullmatch(r'["“]([^"”]*)["”] *([0-9]{0,12})', words)
    typed, count = (exact[1], int(exact[2] or 1)) if exact else counted(words)
    if not count or re.search(r"(^|\s)[-−+][0-9]|[0-9]d[0-9]|[0-9][.,] ?[0-9]", "" if exact else words):
        raise Unreadable(
            "The count is a whole number, from 1 up.",
            'Use give to add, and take to take away. Put a name that has a number in quotes: "sword +1".',
        )
    name, known = read_item(state, typed), {name for fighter in state.fighters for name, _ in fighter.items}
    known |= {card.code for card in state.rules.book.fighting_cards if card.item}
    if not exact and name not in known and len(name) > 2:
        single = name.removesuffix("s")
        cards = [
            card.code
            for card in state.rules.book.fighting_cards
            if card.item and card.name.lower().endswith(f" {single}")
        ]
        likely = (read_item(state, single), f"{name}s", *cards[: len(cards) == 1])
        name = next((each for each in likely if each in known), name)
    return Give(seats, name, way * count)


def _check_no_name(state: State, words: list[str]) -> None:
    """A fighter's name before an item, or after `to` or `from`, is no part of it."""
    names, keys = {name_key(fighter.name) for fighter in state.fighters}, [name_key(word) for word in words]
    if len(words) > 1 and keys[0] in names and not words[1].isdigit() and words[0][0] not in '"“':
        raise Unreadable(
            f'"{words[0]}" is a fighter, and would be taken for a part of the item.',
            "Put commas between names, or the item in quotes.",
        )
    if len(words) > 2 and keys[-2] in ("to", "from") and keys[-1] in names and words[-1][-1] not in '"”':
        raise Unreadable("An item is handed over in two lines.", "Take it from one, and give it to the other.")
    if any(word.isdigit() for word in words[1:-1]) and words[0][0] not in '"“':
        raise Unreadable(
            "A line has one item, and its count.", 'Put a name that has a number in quotes: "room 12 key".'
        )


def read_give(state: State, rest: str, way: int) -> Give:
    """`NAME ITEM [N]`. Several names need commas, since an item may start like one."""
    words = words_of(re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", rest))
    last = max((at for at, word in enumerate(words) if word.endswith(",")), default=-1)
    runs = (
        take_names(state, words[:end], with_down=True) for end in range(min(len(words) - 1, last + 5), last + 1, -1)
    )
    for end, (seats, left) in zip(range(min(len(words) - 1, last + 5), 0, -1), runs, strict=False):
        is_one_name = end == last + 2 or len(matching(state, " ".join(words[last + 1 : end]))) == 1
        if seats and not left and is_one_name and not " ".join(words[end:]).isdigit():
            _check_no_name(state, words[end:])
            return counted_item(state, living(state, seats) if way > 0 else seats, " ".join(words[end:]), way)
    if len(words) > 1:
        find_names(state, words[0].rstrip(","), with_down=True)
    raise misuse("give" if way > 0 else "take")


def read_level(state: State, rest: str) -> Level:
    """`NAMES [DIE]`."""
    names, _, last = rest.rpartition(" ")
    die = number(last) if names else None
    return Level(living(state, find_names(state, rest if die is None else names, with_down=True)), die)


def read_rename(state: State, rest: str) -> Rename:
    """`OLD NEW`, perhaps with `to` between."""
    words = re.sub(r"(?i) to ", " ", rest, count=1).split()
    if len(words) < 2:
        raise misuse("rename")
    cut = next((at for at in range(len(words) - 1, 1, -1) if len(matching(state, " ".join(words[:at]))) == 1), 1)
    return Rename(find_fighter(state, " ".join(words[:cut])), " ".join(words[cut:]).strip('"“”'))
