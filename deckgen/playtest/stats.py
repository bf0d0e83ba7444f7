"""`stats`: what a deck holds, and the exact chance of drawing what is wanted. Tokens and mats are not counted."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import comb
from typing import Any, NamedTuple

from card_data.common import limits
from card_data.common.errors import Remedy, closest, counted, excerpt, refusal, suggest
from card_data.model.games import mechanic_keys
from card_data.model.kit import Entry, Kit
from card_data.model.types import field_key
from card_data.wording.fields import ExpansionError, Scope, clause_of, is_met, number_in
from card_data.wording.markup import plain
from deckgen.pipeline.piles import is_card, piles_of
from deckgen.playtest.wholeness import check_whole

USUAL_HAND = 5
_FIRST = ("pile", "group", "type", "cost", "keyword")
_MOST_BARS, _LONGEST, _BAR = 24, 40, 30


class Held(NamedTuple):
    """A card, with its values by key. Only `keyword` has several."""

    entry: Entry
    values: Mapping[str, Sequence[str]]


class Chart(NamedTuple):
    """Each bar is a value and its cards. A curve has a `mean`, and a bar for each whole number in its range."""

    key: str
    title: str
    bars: Mapping[str, Sequence[Entry]]
    mean: float | None


def copies_in(entries: Sequence[Entry]) -> int:
    return sum(entry.card.count for entry in entries)


def _held(kit: Kit, entry: Entry, pile: str) -> Held:
    card = entry.card
    scope = Scope(kit, entry, card.model_copy(update={"reminders": False}))
    rules = [key for key in ("kind", "style", "range") if entry.mechanics and key in mechanic_keys(kit.system)]
    own = [field_key(name) for name in card.fields if not (name.startswith("_") or kit.builtin)]
    try:
        scope.get("text")
        said = {key: plain(scope.get(key) or "").strip("† ") for key in ("name", "group", "type", "cost", *rules, *own)}
    except ExpansionError as error:
        raise refusal(f"{excerpt(entry.label)}: {error}") from None
    values = {key: [value] for key, value in (said | {"pile": pile}).items() if value}
    if scope.keywords:
        values["keyword"] = [kit.keywords[key].name for key in scope.keywords]
    return Held(entry, values)


def card_piles(kit: Kit) -> dict[str, list[Entry]]:
    """Without the tokens and the like, unless they are all that there is."""
    piles = piles_of(kit)
    cards = {name: [each for each in own if is_card(kit, each)] for name, own in piles.items()}
    return {name: own for name, own in cards.items() if own} or piles


class Holdings:
    """The cards of a deck, or of one of its `piles`. Raises `InputError`."""

    def __init__(self, kit: Kit, pile: str | None = None) -> None:
        check_whole(kit)
        piles = card_piles(kit)
        self.piles = list(piles)
        chosen = [name for name in piles if not pile or name.casefold() == pile.strip().casefold()]
        if pile and not chosen:
            raise refusal(f'There is no pile "{excerpt(pile)}".', suggest(pile, piles))
        self.cards = [_held(kit, entry, name) for name in chosen for entry in piles[name]]
        self.total = copies_in([each.entry for each in self.cards])
        self.keys = list(dict.fromkeys([*_FIRST, *(key for each in self.cards for key in each.values)]))

    def by_value(self, key: str) -> dict[str, list[Entry]]:
        """Values that differ only in their capitals are one."""
        found, spelt = defaultdict[str, list[Entry]](list), dict[str, str]()
        for entry, values in self.cards:
            for value in values.get(key, ()):
                found[spelt.setdefault(value.casefold(), value)].append(entry)
        return found

    def charts(self) -> Iterator[Chart]:
        """Of the keys that sort the cards into a few kinds, or that hold numbers."""
        for key in self.keys:
            found = self.by_value(key)
            numbers = {value: number for value in found if (number := number_in(value)) is not None}
            if key == "group" and list(found.values()) == list(self.by_value("pile").values()):
                continue
            if key == "name" or not found or (len(found) == 1 and copies_in(*found.values()) == self.total):
                continue
            if 2 * len(numbers) >= len(found):
                mean = sum(number * copies_in(found[value]) for value, number in numbers.items())
                mean /= sum(copies_in(found[value]) for value in numbers)
                low, high = min(numbers.values()), max(numbers.values())
                if high - low < _MOST_BARS and all(each.is_integer() for each in numbers.values()):
                    numbers |= {str(n): n for n in range(int(low), int(high)) if n not in numbers.values()}
                order = sorted({*found, *numbers}, key=lambda value: (value not in numbers, numbers.get(value), value))
                yield Chart(key, self._title(key), {value: found.get(value, []) for value in order}, mean)
            elif key in _FIRST or (len(found) <= _MOST_BARS and max(map(len, found)) <= _LONGEST):
                yield Chart(
                    key, self._title(key), dict(sorted(found.items(), key=lambda bar: -copies_in(bar[1]))), None
                )

    def _title(self, key: str) -> str:
        """A field keeps the capitals that it was given, as in HP."""
        names = (name for entry, _ in self.cards for name in entry.card.fields if field_key(name) == key)
        name = next(names, key).replace("_", " ")
        return name[:1].upper() + name[1:]

    def wanted(self, wants: Sequence[str]) -> list[Entry]:
        """A card must meet them all, but of several values for one key any will do."""
        tests = defaultdict[object, list[tuple[str, str]]](list)
        for want in wants:
            _, key, test = clause_of(want.casefold())
            key = "keyword" if key == "keywords" else key
            if test is None:
                raise refusal(f'"{excerpt(want)}" names no value.', 'Write it as type=Beast, or "cost<=2".')
            if key not in self.keys:
                raise refusal(f'No card has "{excerpt(key)}".', suggest(key, self.keys))
            self._check(key, test)
            tests[key if test.startswith("=") else want].append((key, test))

        def meets(card: Held, any_of: Sequence[tuple[str, str]]) -> bool:
            return any(is_met(value.casefold(), test) for key, test in any_of for value in card.values.get(key, [""]))

        return [card.entry for card in self.cards if all(meets(card, each) for each in tests.values())]

    def _check(self, key: str, test: str) -> None:
        """A slip must not pass for a chance of 0."""
        value, known = test.lstrip("<>!="), self.by_value(key)
        if test[0] in "<>" and number_in(value) is None:
            raise refusal(f'"{excerpt(value)}" is no number.', "Compare with one.")
        if value not in map(str.casefold, known) and number_in(value) is None and closest(value, known):
            raise refusal(f'No card has the {key} "{excerpt(value)}".', suggest(value, known))

    def chances(self, wanted: int, hand: int) -> list[Fraction]:
        """That a hand holds at least one of so many wanted cards, at least two, and at least three."""
        if not 1 <= hand <= self.total:
            fix = Remedy("Give --hand a number in that range.", "Choose a hand of such a size.")
            raise refusal(f"A hand from these cards holds from 1 to {self.total:,}.", fix)
        if hand > limits.HAND:
            raise refusal(f"That is past the limit of {limits.HAND} cards in a hand.", "Ask about a smaller one.")
        ways = [comb(wanted, n) * comb(self.total - wanted, hand - n) for n in range(min(3, hand))]
        return [1 - Fraction(sum(ways[:least]), comb(self.total, hand)) for least in range(1, len(ways) + 1)]

    def as_json(self, wants: Sequence[str], hand: int | None) -> dict[str, Any]:
        counts = {key: {value: copies_in(own) for value, own in self.by_value(key).items()} for key in self.keys}
        said = {"version": 1, "ok": True, "cards": self.total, "counts": {k: v for k, v in counts.items() if v}}
        if not wants:
            return said | {"chance": None}
        size, wanted = min(USUAL_HAND, self.total) if hand is None else hand, copies_in(self.wanted(wants))
        return said | {"hand": size, "wanted": wanted, "chance": str(self.chances(wanted, size)[0])}

    def chance_words(self, wants: Sequence[str], hand: int | None) -> str:
        size, wanted = min(USUAL_HAND, self.total) if hand is None else hand, copies_in(self.wanted(wants))
        first, *more = self.chances(wanted, size)
        exact = f" ({first})" if 1 < first.denominator < 10**6 else ""
        rest = "".join(f", {n} or more in {_percent(each)}" for n, each in enumerate(more, 2) if each)
        return (
            f"{wanted:,} of {counted(self.total, 'card')} {'is' if wanted == 1 else 'are'} wanted. "
            f"A hand of {size:,} holds at least one in {_percent(first)} of deals{exact}{rest}."
        )

    def lines(self) -> Iterator[str]:
        yield f"{counted(self.total, 'card')}, {len(self.cards):,} different."
        for _, title, bars, mean in self.charts():
            yield f"\n{title}" + ("" if mean is None else f" (mean {mean:.2f})")
            counts = [(excerpt(value, 24), copies_in(own)) for value, own in bars.items()]
            most, wide = max(count for _, count in counts), max(len(value) for value, _ in counts)
            for value, count in counts[:_MOST_BARS]:
                yield f"  {value:<{wide}} {count:>{len(str(most))}} {_bar(count, most)}".rstrip()
            yield from [f"  and {len(counts) - _MOST_BARS:,} more"] * (len(counts) > _MOST_BARS)


def _bar(count: int, most: int) -> str:
    return "█" * -(-count * min(_BAR, most) // most)


def _percent(chance: Fraction) -> str:
    """Never 0 or 100 for what can happen, or can fail."""
    return f"{chance * 100}%" if chance in (0, 1) else f"{min(99.9, max(0.1, float(chance * 100))):.1f}%"
