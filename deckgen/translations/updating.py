"""Brings a translator's rows up to date with a kit. No row that holds their work is dropped."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from deckgen.translations.glossary import Glossary, only_at
from deckgen.translations.worksheet import Row

CHANGED, OLD = "CHANGED: ", "OLD: "
_BETWEEN = " | "
_PLACES_LISTED = 3
_ALIKE = 0.75
_MOST_COMPARED = 20_000  # pairs of lines, where their places do not tell


class Updated(NamedTuple):
    """`changed` counts the lines to translate again, and `old` those that are no longer printed."""

    rows: list[Row]
    changed: int
    old: int


def updated(rows: Sequence[Row], glossary: Glossary) -> Updated:
    """A changed line is left empty, so that no outdated rule is printed, with its earlier form under it."""
    current: dict[str, list[Row]] = {}
    taken: set[Row] = set()
    for phrase in glossary.asked:
        own = [row for row in glossary.rows_for(phrase) if _holds_work(row)]
        current[phrase] = own or [Row(phrase)]
        taken.update(own)
    left = [row for row in rows if row not in taken and _holds_work(row)]
    exceptions: dict[str, list[Row]] = {}
    for row in filter(only_at, left):
        exceptions.setdefault(row.source, []).append(row)
    old = [row for row in left if not only_at(row)]
    blank = {phrase: list(glossary.asked[phrase]) for phrase, own in current.items() if not own[0].translation}
    earlier = _earlier_forms(blank, [row for row in old if row.translation and row.source])
    result: list[Row] = []
    for phrase, own in current.items():
        where = (CHANGED if phrase in earlier else "") + _listed(list(glossary.asked[phrase]))
        result += dict.fromkeys(row._replace(source=phrase, where=where, line=None) for row in own)
        result += exceptions.pop(phrase, [])
        if phrase in earlier:
            result.append(_retired(earlier[phrase]))
    placed = set(earlier.values())
    result += [_retired(row) for row in old if row not in placed]
    result += [row for own in exceptions.values() for row in own]
    return Updated(result, len(earlier), len(old))


def _holds_work(row: Row) -> bool:
    return bool(row.translation or any(row.notes))


def _listed(places: list[str]) -> str:
    more = [f"{len(places) - _PLACES_LISTED:,} more"] if len(places) > _PLACES_LISTED else []
    return _BETWEEN.join([*places[:_PLACES_LISTED], *more])


def _was_at(row: Row) -> str:
    return row.where.removeprefix(CHANGED).removeprefix(OLD)


def _retired(row: Row) -> Row:
    return row._replace(where=OLD + _was_at(row))


def _earlier_forms(blank: Mapping[str, list[str]], old: Sequence[Row]) -> dict[str, Row]:
    """For each new phrase, the old row that was printed in its place, or else reads nearly the same."""
    by_place: dict[str, list[Row]] = {}
    for row in old:
        for place in _was_at(row).split(_BETWEEN):
            by_place.setdefault(place, []).append(row)
    pairs = ((phrase, row) for phrase, places in blank.items() for place in places for row in by_place.get(place, ()))
    found = _best_pairs(list(islice(dict.fromkeys(pairs), _MOST_COMPARED)), 0.0)
    taken = set(found.values())
    free = [row for row in old if row not in taken]
    pairs = ((phrase, row) for phrase in blank if phrase not in found for row in free)
    return found | _best_pairs(list(islice(pairs, _MOST_COMPARED)), _ALIKE)


def _best_pairs(pairs: list[tuple[str, Row]], least: float) -> dict[str, Row]:
    found: dict[str, Row] = {}
    taken: set[Row] = set()
    scored = [(_likeness(phrase, row.source, least), phrase, row) for phrase, row in pairs]
    for likeness, phrase, row in sorted(scored, key=lambda each: -each[0]):
        if likeness >= least and phrase not in found and row not in taken:
            found[phrase] = row
            taken.add(row)
    return found


def _likeness(new: str, old: str, least: float) -> float:
    """Names are compared letter by letter, and texts word by word."""
    if max(len(new), len(old)) < 40:
        matcher: SequenceMatcher[str] = SequenceMatcher(None, new, old)
    else:
        matcher = SequenceMatcher(None, new.split(), old.split())
    return matcher.ratio() if matcher.real_quick_ratio() >= least and matcher.quick_ratio() >= least else 0.0
