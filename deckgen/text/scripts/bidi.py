"""Unicode's bidirectional algorithm (UAX #9): which way each character runs, and the order of a row's pieces.

The comments name the standard's rules.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

_MOST_DEPTH, _MOST_BRACKETS = 125, 63
_ISOLATES = ("LRI", "RLI", "FSI")
_REMOVED = {"LRE", "RLE", "LRO", "RLO", "PDF", "BN"}
_NEUTRAL = {"B", "S", "WS", "ON", "PDI", *_ISOLATES}
_STRONG = {"L": "L", "R": "R", "AL": "R", "EN": "R", "AN": "R"}
_SAME_BRACKET = {"\u2329": "\u3008", "\u232a": "\u3009"}
# Card text departs from the standard here: +3 and 4+ keep their signs where they were typed.
_SIGN = re.compile(r"(?<![^\W_])[-+−–±](?=[0-9])|(?<=[0-9])\+")


def card_levels(text: str, right_to_left: bool) -> list[int]:
    """Each character's level, for card text. An odd one runs from right to left."""
    kinds = [unicodedata.bidirectional(character) or "ON" for character in text]
    for sign in _SIGN.finditer(text):
        kinds[sign.start()] = "EN"
    for dagger in re.finditer("(?<=[^ ])[†‡]", text):
        kinds[dagger.start()] = "NSM"
    return levels(text, kinds, int(right_to_left))


def levels(text: str, kinds: list[str], base: int) -> list[int]:
    """`kinds` are the characters' bidirectional classes, and `base` is the paragraph's level."""
    closers = _isolate_ends(kinds)
    resolved, embedded = _explicit(kinds, base, closers)
    kept = [at for at, kind in enumerate(kinds) if kind not in _REMOVED]
    found = list(embedded)
    for places, before, after in _sequences(kept, kinds, embedded, closers, base):
        level = embedded[places[0]]
        types = [resolved[at] for at in places]
        _weak(types, before)
        _brackets(types, [text[at] for at in places], [kinds[at] for at in places], before, _direction(level))
        _neutrals(types, before, after, _direction(level))
        for at, kind in zip(places, types, strict=True):  # I1, I2
            if level % 2:
                found[at] = level + (kind != "R")
            else:
                found[at] = level + {"L": 0, "R": 1}.get(kind, 2)
    for at, kind in enumerate(kinds):
        if kind in _REMOVED:
            found[at] = found[at - 1] if at else base
    return found


def visual_order(row: Sequence[int]) -> list[int]:
    """The places of a row's pieces from left to right, given their levels (L2)."""
    order = list(range(len(row)))
    for level in range(max(row, default=0), 0, -1):
        turned: list[int] = []
        turns = [each >= level for each in row]
        for is_turned, group in groupby(order, turns.__getitem__):
            places = list(group)
            turned += reversed(places) if is_turned else places
        order = turned
    return order


def _direction(level: int) -> str:
    return "R" if level % 2 else "L"


def _isolate_ends(kinds: list[str]) -> dict[int, int]:
    ends, opened = {}, []
    for at, kind in enumerate(kinds):
        if kind in _ISOLATES:
            opened.append(at)
        elif kind == "PDI" and opened:
            ends[opened.pop()] = at
    return ends


def _starts_right_to_left(kinds: list[str], at: int, end: int, closers: dict[int, int]) -> bool:
    """P2, P3."""
    while at < end and kinds[at] not in ("L", "R", "AL"):
        at = closers.get(at, end) + 1 if kinds[at] in _ISOLATES else at + 1
    return at < end and kinds[at] != "L"


def _explicit(kinds: list[str], base: int, closers: dict[int, int]) -> tuple[list[str], list[int]]:
    """X1 to X8: the classes after overrides, and the levels of embedding."""
    resolved, embedded = list(kinds), [base] * len(kinds)
    stack = [(base, "", False)]  # a level, its override, and whether it is an isolate
    extra_isolates = extra_embeddings = 0
    for at, kind in enumerate(kinds):
        if kind == "PDI" and extra_isolates:
            extra_isolates -= 1
        elif kind == "PDI" and any(isolate for _, _, isolate in stack):
            extra_embeddings = 0
            while not stack.pop()[2]:
                pass
        elif kind == "PDF" and not extra_isolates:
            if extra_embeddings:
                extra_embeddings -= 1
            elif len(stack) > 1 and not stack[-1][2]:
                stack.pop()
        level, override, _ = stack[-1]
        embedded[at], resolved[at] = level, override or kind
        if kind not in (*_ISOLATES, "LRE", "RLE", "LRO", "RLO"):
            continue
        odd = kind.startswith("R")
        if kind == "FSI":
            odd = _starts_right_to_left(kinds, at + 1, closers.get(at, len(kinds)), closers)
        deeper = level + 1 if level % 2 != odd else level + 2
        if deeper <= _MOST_DEPTH and not extra_isolates and not extra_embeddings:
            stack.append((deeper, kind[0] if kind.endswith("O") else "", kind in _ISOLATES))
        elif kind in _ISOLATES:
            extra_isolates += 1
        elif not extra_isolates:
            extra_embeddings += 1
    return resolved, embedded


def _sequences(
    kept: list[int], kinds: list[str], embedded: list[int], closers: dict[int, int], base: int
) -> Iterator[tuple[list[int], str, str]]:
    """X10: each isolating run sequence, and the directions before and after it."""
    runs = [list(run) for _, run in groupby(kept, embedded.__getitem__)]
    waiting = {run[0]: index for index, run in enumerate(runs)}
    for first, run in enumerate(runs):
        if run[0] not in waiting:
            continue
        places, last = list(run), first
        while closers.get(places[-1]) in waiting:
            last = waiting.pop(closers[places[-1]])
            places += runs[last]
        level = embedded[run[0]]
        before = embedded[runs[first - 1][0]] if first else base
        after = embedded[runs[last + 1][0]] if last + 1 < len(runs) and kinds[places[-1]] not in _ISOLATES else base
        yield places, _direction(max(level, before)), _direction(max(level, after))


def _stretches(types: list[str], wanted: set[str]) -> list[tuple[int, int]]:
    found, start = [], 0
    for is_wanted, group in groupby(types, wanted.__contains__):
        end = start + len(list(group))
        if is_wanted:
            found.append((start, end))
        start = end
    return found


def _weak(types: list[str], before: str) -> None:
    previous = strong = before
    for at, kind in enumerate(types):
        if kind == "NSM":  # W1
            kind = "ON" if previous in (*_ISOLATES, "PDI") else previous
        previous = kind
        if kind in ("L", "R", "AL"):
            strong = kind
        if kind == "EN" and strong == "AL":  # W2
            kind = "AN"
        types[at] = "R" if kind == "AL" else kind  # W3
    for at in range(1, len(types) - 1):  # W4
        if types[at - 1] == types[at + 1] and (types[at], types[at - 1]) in (("ES", "EN"), ("CS", "EN"), ("CS", "AN")):
            types[at] = types[at - 1]
    for start, end in _stretches(types, {"ET"}):  # W5
        if (start and types[start - 1] == "EN") or types[end : end + 1] == ["EN"]:
            types[start:end] = ["EN"] * (end - start)
    strong = before
    for at, kind in enumerate(types):
        if kind in ("ES", "ET", "CS"):  # W6
            types[at] = "ON"
        elif kind in ("L", "R"):
            strong = kind
        elif kind == "EN" and strong == "L":  # W7
            types[at] = "L"


def _bracket_pairs(types: list[str], characters: list[str]) -> list[tuple[int, int]]:
    """BD16."""
    pairs: list[tuple[int, int]] = []
    opened: list[tuple[str, int]] = []
    for at, typed in enumerate(characters):
        if types[at] != "ON" or not unicodedata.mirrored(typed):
            continue
        character = _SAME_BRACKET.get(typed, typed)
        if unicodedata.category(character) == "Ps":
            if len(opened) == _MOST_BRACKETS:
                return []
            # Each closing bracket is the next character, or the one after that.
            opened.append((chr(ord(character) + (2 if character in "[{［｛" else 1)), at))
        elif depths := [depth for depth, (closer, _) in enumerate(opened) if closer == character]:
            pairs.append((opened[depths[-1]][1], at))
            opened = opened[: depths[-1]]
    return sorted(pairs)


def _brackets(types: list[str], characters: list[str], original: list[str], before: str, own: str) -> None:
    """N0."""
    for start, end in _bracket_pairs(types, characters):
        inside = {_STRONG[kind] for kind in types[start:end] if kind in _STRONG}
        if not inside:
            continue
        earlier = (_STRONG[types[at]] for at in reversed(range(start)) if types[at] in _STRONG)
        direction = own if own in inside else next(earlier, before)
        for at in (start, end):
            types[at] = direction
            while (at := at + 1) < len(types) and original[at] == "NSM":
                types[at] = direction


def _neutrals(types: list[str], before: str, after: str, own: str) -> None:
    """N1, N2."""
    for start, end in _stretches(types, _NEUTRAL):
        left = _STRONG[types[start - 1]] if start else before
        right = _STRONG[types[end]] if end < len(types) else after
        types[start:end] = [left if left == right else own] * (end - start)
