"""Reads a kit's pools, and checks what its cards spend."""

from collections.abc import Sequence

from card_data.common import limits
from card_data.common.errors import Problem, excerpt, printable, suggest
from card_data.model.formula import Formula
from card_data.model.kit import Entry
from card_data.model.places import KeyPath, Table
from card_data.model.systems.cards import FightingCard, Playable
from card_data.model.systems.pools import Pool
from card_data.reading.rules.typing_clashes import problem_at
from card_data.reading.toml.validation import Blame, validate

_TAKEN = ("health", "ki", "pfb")


def read_pools(
    tables: Table, playable: Sequence[tuple[Entry, Playable]], blame: Blame, problems: list[Problem]
) -> tuple[Pool, ...]:
    """Each sound `[pool.NAME]`, and a pool for each card that has `uses`."""
    if len(tables) > limits.POOLS:
        problems.append(blame(("pool",), "limit", f"This is past the limit of {limits.POOLS} pools.", "Use fewer."))
        return ()
    pools = []
    for name, table in tables.items():

        def here(keys: KeyPath, kind: str, message: str, fix: str, name: str = name) -> Problem:
            return blame(("pool", name, *keys), kind, message, fix)

        if name in _TAKEN or not name.replace("_", "").isalpha() or printable(name) != name[: limits.NAME_CHARS]:
            problems.append(here((), "value", f'"{excerpt(name)}" cannot be a pool.', "Use a word such as mana."))
        elif pool := validate(Pool, table | {"name": name}, here, problems):
            pools.append(pool)
    for entry, card in playable:
        if not isinstance(card, FightingCard):
            continue
        for name in (name for name, _ in card.spends if name not in tables):
            fix = suggest(name, tables) if tables else f"Add [pool.{name}], with its size."
            problems.append(problem_at(entry, "spends", "pool", f'It spends "{excerpt(name)}", which is no pool.', fix))
        if card.uses and card.code.lower() in tables:
            message = "Its uses are a pool named by its code, and the kit has a pool of that name."
            problems.append(problem_at(entry, "uses", "pool", message, "Rename the pool, or change the code."))
        elif card.uses:
            size = Formula(constant=card.uses)
            pools.append(Pool(name=card.code.lower(), size=size, refill=card.refill, blood=False, label=card.name))
    return tuple(pools)
