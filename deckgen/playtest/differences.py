"""What differs between two states of a deck, card by card."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any, NamedTuple

from card_data.common.errors import excerpt
from card_data.model.games import mechanic_keys
from card_data.model.kit import Kit
from card_data.model.places import Table, merge
from card_data.model.types import field_key
from card_data.wording.fields import ExpansionError, Scope
from card_data.wording.markup import plain, unstyled
from deckgen.pdf.record import Printed
from deckgen.pipeline.copies import Copy
from deckgen.pipeline.proof import Proof
from deckgen.pipeline.reprint import unprinted

_KEYS = ("name", "code", "type", "cost", "text", "flavor", "color", "art", "icon", "template", "group", "pile")
_WORDED = ("type", "text", "flavor")
_LOOK = "look"


class Design(NamedTuple):
    """One card, with all its copies and its values by key."""

    copies: list[Copy]
    values: Mapping[str, str]
    is_namesake: bool

    @property
    def label(self) -> str:
        """With its first words, if it has no name of its own."""
        name, words = self.copies[0].label, excerpt(" ".join(self.values["text"].split()))
        return f'{name} ("{words}")' if name and words and self.is_namesake else name or words

    @property
    def number(self) -> int:
        return sum(not copy.part for copy in self.copies)


class Edit(NamedTuple):
    key: str
    before: str | int
    after: str | int


class Difference(NamedTuple):
    """A new card has no `old`, and a removed one no `new`. The numbers are of copies."""

    old: Design | None
    new: Design | None
    edits: Sequence[Edit]
    to_print: int
    to_take_out: int

    @property
    def label(self) -> str:
        design = self.new or self.old
        assert design
        return design.label


def _as_words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_as_words(each)}" for key, each in value.items())
    return ", ".join(map(_as_words, value)) if isinstance(value, list | tuple) else unstyled(str(value))


def _values(kit: Kit, copy: Copy) -> dict[str, str]:
    """Words are as they print, so that a changed keyword or number in them is seen. A rule is as it is written."""
    card, scope = copy.entry.card, Scope(kit, copy.entry)
    values = {key: unstyled(getattr(card, key)) for key in _KEYS}
    values |= {field_key(name): unstyled(value) for name, value in card.fields.items() if not name.startswith("_")}
    for key in _WORDED:
        with suppress(ExpansionError):  # that is the build's to tell
            values[key] = plain(scope.get(key) or "").replace("\u00a0", " ")
    if copy.entry.mechanics:
        written: Table = reduce(merge, (place.value for place in reversed(copy.entry.places)))
        values |= {key: _as_words(written[key]) for key in mechanic_keys(kit.system) if key in written}
    if card.back:
        values["back"] = _as_words(
            card.back.model_dump(include={"name", "text", "color", "icon", "art"}, exclude_unset=True)
        )
    return values


def designs_of(proof: Proof) -> list[Design]:
    found: dict[int, list[Copy]] = defaultdict(list)
    for copy in proof.copies:
        found[id(copy.entry)].append(copy)
    names = Counter(copies[0].label.casefold() for copies in found.values())
    return [Design(own, _values(proof.kit, own[0]), names[own[0].label.casefold()] > 1) for own in found.values()]


def _but_for_its_name(design: Design) -> object:
    rest = {key: value for key, value in design.values.items() if key not in ("name", "code") and value}
    return rest.keys() & {"text", "flavor", "art"} and repr(sorted(rest.items()))


def _paired(old: Sequence[Design], new: Sequence[Design]) -> dict[int, int]:
    """Each new card's place with its old one: by all that it says, its code, its name, or all but its name."""
    keys: list[Callable[[Design], object]] = [
        lambda design: repr(sorted(design.values.items())),
        lambda design: design.values["code"].upper(),
        lambda design: design.label.casefold(),
        lambda design: design.copies[0].label.casefold(),
        _but_for_its_name,
    ]
    pairs: dict[int, int] = {}
    for key in keys:
        waiting, taken = defaultdict[object, deque[int]](deque), set(pairs.values())
        for at, design in enumerate(old):
            if at not in taken and (word := key(design)):
                waiting[word].append(at)
        for at, design in enumerate(new):
            if at not in pairs and (word := key(design)) and waiting[word]:
                pairs[at] = waiting[word].popleft()
    return pairs


def differences(old: Sequence[Design], new: Sequence[Design], on_paper: Printed) -> Iterator[Difference]:
    """`on_paper` tells what the old values cannot: that a picture was painted over, or a template changed."""
    pairs, fronts = _paired(old, new), Counter((front, "") for front, _ in on_paper)
    stale = {id(copy.entry) for copy in unprinted([copy for design in new for copy in design.copies], on_paper)}
    for at, design in enumerate(new):
        if at not in pairs:
            yield Difference(None, design, (), design.number, 0)
            continue
        was = old[pairs[at]]
        keys = dict.fromkeys([*design.values, *was.values])
        edits = [Edit(key, was.values.get(key, ""), design.values.get(key, "")) for key in keys]
        edits = [edit for edit in edits if edit.before != edit.after]
        is_redrawn = id(design.copies[0].entry) in stale
        if is_redrawn and not edits:
            edits.append(Edit(_LOOK if unprinted(design.copies, fronts) else "back", "", ""))
        edits += [Edit("count", was.number, design.number)] * (was.number != design.number)
        kept = 0 if is_redrawn else min(was.number, design.number)
        if edits:
            yield Difference(was, design, edits, design.number - kept, was.number - kept)
    taken = set(pairs.values())
    yield from (Difference(was, None, (), 0, was.number) for at, was in enumerate(old) if at not in taken)


def words_of(edit: Edit) -> str:
    """Such as `cost 2 → 3`."""
    if edit.before == edit.after:
        return "its picture or its look" if edit.key == _LOOK else "its back"

    def shown(value: str | int) -> str:
        words = " ".join(str(value).split())
        return f'"{words}"' if " " in words else words or "nothing"

    return (
        f"{'copies' if edit.key == 'count' else edit.key.replace('_', ' ')} {shown(edit.before)} → {shown(edit.after)}"
    )
