"""The question in which the user ticks what belongs on the cards: sheets, columns, a folder of pictures and codes."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from card_data.common.errors import Tick, counted, excerpt, first_few
from card_data.model.lists import ANSWER, BACK_NOTE, QUESTION, UNSEEN, UNUSED, Column
from card_data.reading.lists.albums import Album, picture_folders
from card_data.reading.lists.cards.pictures import folder_above, starts_paths
from card_data.reading.lists.choices import HOW_TO_DECODE, HOW_TO_LABEL, JOINTS, UNMAPPABLE, joined
from card_data.reading.lists.columns.matching import LABELLED, Plan
from card_data.reading.lists.columns.namesakes import keys_of, namesakes, wants_pictures
from card_data.reading.lists.columns.quizzes import is_choice, is_line, is_wrong_answer
from card_data.reading.lists.questions.codes import codes_in, names_kinds
from card_data.reading.lists.questions.doubts import Doubt, longest, may_be_count, unlabelled
from card_data.reading.lists.questions.odd_rows import needed_columns
from card_data.reading.lists.reader import CardList
from card_data.reading.lists.sources.opening import Opened
from card_data.reading.lists.sources.sheet import Picture
from card_data.reading.lists.tables.cutting import LIKELY
from card_data.reading.lists.tables.shapes import tables_of
from card_data.reading.lists.tables.sheets import is_index
from card_data.reading.lists.vocabulary import vocabulary, words_of
from card_data.wording.markup import unstyled

_MOST_NAMED, _MOST_FOLDERS = 6, 3
_WORDED = {"name", "text", "flavor", "type", "cost", QUESTION, ANSWER}
_PLACES = {key: key for key in (*JOINTS, "art", "icon")} | {QUESTION: "front", ANSWER: "back", BACK_NOTE: "back"}
_UNPRINTED, _NO_WORDS = (UNUSED, "group"), set(UNSEEN) - {"group"}
_TITLES = ("name", "text", "art", QUESTION)
_GUESSED_AWAY = ("setting", "no header", "unsuited", "beside", "translation")
_PLAIN_HEADER = re.compile(r"(?!.*[a-z][A-Z])[^\W\d_]+(?:[ '/-][^\W\d_]+)*")
# fire_bolt, fire-bolt, fireBolt, bg1, 0.3333, a record, or a line of a script
_PROGRAMS = re.compile(
    r"\S*\w[_.][^\W\d_]\S*|[a-z]+(-[a-z]+|[A-Z][a-z]+|\d)+|-?\d+[.,]\d{3,}|\[?\{.*:.*|.*;", re.DOTALL
)


def sheets_in_doubt(opened: Opened, plans: list[Plan]) -> dict[str, str]:
    """Every sheet to offer, with its value for `--map`. None at all, if it is clear which hold the cards."""
    main, read = longest(plans), {plan.table.sheet.name for plan in plans}
    setting, sheets = main.setting, [sheet for sheet in opened.sheets if sheet.rows]
    if setting.rows.sheet or not all(sheet.name for sheet in sheets):
        return {}
    offered = {n: s for n, s in enumerate(sheets, 1) if s.name in read or not (s.is_hidden or is_index(s, sheets, 2))}
    left = (table for sheet in offered.values() if sheet.name not in read for table in tables_of(sheet, setting))
    enough = min(LIKELY, max(1, main.table.likeness(setting.headers)))
    is_missed = any(table.likeness(setting.headers) >= (1 if len(table.contents) > 2 else enough) for table in left)
    keys = [{*plan.names.values()} for plan in (main, *plans)]
    is_mixed = len(read) > 1 and any(2 * len(own & keys[0]) <= max(len(own), len(keys[0])) for own in keys)
    values = {sheet.name: f"sheet={n if UNMAPPABLE.search(sheet.name) else sheet.name}" for n, sheet in offered.items()}
    return values if is_missed or is_mixed else {}


def checklist(plans: list[Plan], sheets: dict[str, str], every: list[Plan], listed: CardList) -> Iterator[Doubt]:
    """`plans` are of the tables that print, and `every` of all in the `sheets` that are offered."""
    main, read = longest(plans), list(dict.fromkeys(plan.table.sheet.name for plan in plans))
    is_open = main.setting.shown is None
    bare = [column for plan in plans if is_open for column in unlabelled(plan)]
    doubted = [(plan, c) for plan in plans if is_open for c in sorted({*_in_doubt(plan), *unlabelled(plan)})]
    pictures = list(islice(_pictures(main), _MOST_FOLDERS * is_open))
    codes, unread = codes_in(plans, listed) if is_open else ([], [])
    needed = list(needed_columns(main)) if is_open else []
    if not (sheets or doubted or pictures or unread or needed):
        return
    tables = [*plans, *(plan for plan in every if plan.table.sheet.name not in read)]
    ticks = [Tick("sheet", name, _summary(name, tables), value, name in read) for name, value in sheets.items()]
    ticks += _columns(tables) if is_open else ()
    same = ["sheet=all" if read[1:] else sheets[read[0]]] if sheets else []
    same += [tick.map for tick in _columns(plans) if tick.ticked and is_open]
    choices = [(f"Only {_few(read)}" if sheets else "As they are", joined(same))]
    if sheets:
        likeness = [(plan.table.sheet.name, plan.table.likeness(main.setting.headers)) for plan in tables]
        likely = [name for name in sheets if (name, max(each for _, each in likeness)) in likeness]
        for some in (likely, list(sheets), [main.table.sheet.name], [name for name in sheets if name not in read]):
            words = f"Only {_few(some)}" if len(some) < len(sheets) else "All the sheets"
            choices += [(words, joined(sheets[name] for name in some))] if some else []
    choices += [("With the pictures", joined([*same, tick.map])) for tick in pictures[:1]]
    for is_unused, words in ((False, "Without"), (True, "With")):
        if found := {f"show={p.names[c.position]}": c.label for p, c in doubted if (c.role in _UNPRINTED) == is_unused}:
            maps = [*same, *found] if is_unused else [each for each in same if each not in found]
            choices.append((f"{words} {_few(found.values())}", joined(maps)))
    choices += [(tick.label, joined([*same, tick.map])) for tick in needed]
    if unread:
        choices.append((f"Without {_few(unread)}", joined([*same, *(f"legend={code} as" for code in unread)])))
    parts = [f"the sheets {_few(sheets)}" * bool(sheets), *(f"the pictures in {tick.label}" for tick in pictures[:1])]
    parts += ["which rows are cards" * bool(needed), _few(column.label for _, column in doubted)]
    named = "; ".join(filter(None, [*parts, f"the codes {_few(unread)}" * bool(unread)]))
    names = [Tick("extra", "The sheet's name", excerpt(read[0]), "sheet_names=yes", False)] if sheets else []
    question = f"What belongs on the cards{', and under what labels' * bool(bare)}? In doubt: {named}."
    hint = f"{HOW_TO_LABEL * bool(bare)} {HOW_TO_DECODE * bool(unread)}".strip()
    yield Doubt(question, choices, ticks=(*ticks, *pictures, *needed, *names, *codes), hint=hint)


def _few(names: Iterable[str]) -> str:
    return first_few(list(dict.fromkeys(map(excerpt, names))), _MOST_NAMED)


def _sample(plan: Plan, column: Column) -> str:
    """The longest of its first few values, which says more than a 0 or a dash."""
    value = max(plan.contents(column).values[:5], key=len, default="")
    return "(a picture)" if isinstance(value, Picture) else excerpt(" ".join(unstyled(value[:200]).split()))


def _summary(sheet: str, plans: list[Plan]) -> str:
    own = [plan for plan in plans if plan.table.sheet.name == sheet]
    titles = [_sample(plan, title) for plan in own[:1] if (title := plan.having("name", QUESTION))]
    return ", such as ".join([counted(sum(len(plan.table.rows) for plan in own), "row"), *titles])


def _columns(plans: list[Plan]) -> list[Tick]:
    """One for each name, whichever tables have it. One that only some sheets have says so."""
    found: dict[str, list[tuple[Plan, Column]]] = {}
    for plan in plans:
        for column in plan.columns.values():
            is_stray = column.role == UNUSED and not column.header and plan.contents(column).filled < 0.5
            if column.role not in _NO_WORDS and plan.contents(column).values and not is_stray:
                found.setdefault(plan.names[column.position].casefold(), []).append((plan, column))
    ticks, every = [], {plan.table.sheet.name for plan in plans}
    for places in found.values():
        (plan, column), sheets = places[0], list(dict.fromkeys(each.table.sheet.name for each, _ in places))
        where = f" ({excerpt(sheets[0], 20)}{', …' * (len(sheets) > 1)})" if len(sheets) < len(every) else ""
        own = [c for p, c in places if p.table.sheet.is_keyed or p.table.sheet.name == sheets[0]]
        is_ticked = any(each.role not in _UNPRINTED or each.reason == "no files" for each in own)
        value = f"show={plan.names[column.position]}"
        label, place = excerpt(column.label) + where, _PLACES.get(column.role, "")
        ticks.append(Tick("column", label, _sample(plan, column), value, is_ticked, place))
    return ticks


def _in_doubt(plan: Plan) -> list[Column]:
    """A column or two of the game's own, under plain headers, are no doubt. Figures or a title count as half."""
    columns = [c for c in plan.columns.values() if c.reason not in ("asked", "header") and not c.field]
    columns = [column for column in columns if column.written is None]
    columns = [column for column in columns if column.role not in UNSEEN and not may_be_count(plan, column)]
    odd = [column for column in columns if _is_odd(plan, column)]
    if (group := plan.having("group")) and group.reason == "header" and plan.lacks("type") and not plan.table.shape:
        odd += [group] * (len(plan.contents(group).kinds) > 1)  # nothing on paper would tell its cards apart
    unknown = [c for c in columns if c.role in LABELLED or (c.header and c.role in _TITLES)]
    unknown = [column for column in unknown if not _is_known(plan, column)]
    weight = sum(0.5 if plan.contents(column).are_numbers or column.role in _TITLES else 1 for column in unknown)
    named = [c for c in unknown if c.role in LABELLED] or ([] if odd else unknown)
    return sorted({*odd, *named}) if odd or weight > 1 else []


def _is_known(plan: Plan, column: Column) -> bool:
    words = vocabulary()
    if any(words.is_in(name, column.header) for name in ("main", "kinds", "languages", "readings", "extras")):
        return True
    is_part = is_line(plan, column) or is_choice(plan, column) or is_wrong_answer(plan, column)
    is_part = is_part or any(column.position in group for group in plan.groups)
    return is_part or any(key in _WORDED for key, _ in words.meanings(column.header))


def _is_odd(plan: Plan, column: Column) -> bool:
    """Whether it is left out on a guess, or prints and looks like a program's."""
    contents = plan.contents(column)
    if contents.are_pictures:
        art = plan.having("art")
        is_spare = column.role == UNUSED and column.reason == "private" and not contents.are_addresses
        return bool(art and art != column and column.role == UNUSED and (art.reason == "guess" or is_spare))
    if column.role == UNUSED:
        is_read = contents.filled >= 0.5 and not (contents.are_addresses or contents.are_files)
        return is_read and column.reason in _GUESSED_AWAY
    if column.role in LABELLED and ((names_kinds(column) and contents.are_numbers) or _is_rival(plan, column)):
        return True
    if column.role == "name" and column.header and contents.distinct < 0.9 and plan.having("text"):
        return True
    if column.role not in LABELLED or _is_known(plan, column):
        return column.role not in ("art", "icon") and contents.share(_PROGRAMS.fullmatch) > 0.5
    if column.label in plan.misnamed or (len(contents.kinds) == 1 and len(contents.values) > 3):
        return True
    return not _PLAIN_HEADER.fullmatch(column.header) or contents.share(_PROGRAMS.fullmatch) > 0.2


def _is_rival(plan: Plan, column: Column) -> bool:
    """A second name or text, such as Short effect beside Effect, is often another form of the first."""
    taken = [each for each in plan.columns.values() if each.role in ("name", "text") and each.reason == "header"]
    own, meaning = set(words_of(column.header)), vocabulary().meaning(column.header)
    return any(meaning == each.role or set(words_of(each.header)) < own for each in taken)


def _is_unfound(plan: Plan, column: Column) -> bool:
    is_icon_file = column.role == "icon" and column.reason == "guess" and plan.contents(column).are_pictures
    return is_icon_file or column.reason == "no files" or column.position in plan.unfound


def _pictures(plan: Plan) -> Iterator[Tick]:
    """A list reads nothing outside its folder unless its user says so, since it may have been downloaded."""
    if not plan.setting.is_direct or "pictures" in plan.setting.rows.model_fields_set:
        return
    file = plan.table.sheet.path

    def tick(folder: str, sample: str, *shown: str) -> Tick:
        label, value = os.path.abspath(file.parent / folder), ",".join([f"pictures={folder}", *shown])
        return Tick("pictures", label, sample, value, False)

    missing = [each for each in plan.columns.values() if _is_unfound(plan, each)][:1]
    shown = [f"show={plan.names[column.position]}" for column in missing]
    folders = (
        [each for each in picture_folders(file) if not UNMAPPABLE.search(each)]
        if missing or wants_pictures(plan)
        else []
    )
    for column in missing:
        names = plan.contents(column).kinds
        if above := folder_above(file, names) or next((f for f in folders if starts_paths(file.parent / f, names)), ""):
            yield tick(above, _sample(plan, column), *shown)
            return
    # Most lists have none, and the editor reads a list at each key: one search of them all shows that.
    near = Album.near(file, folders) if wants_pictures(plan) else Album({})
    if not namesakes(plan, near, near.holding):
        return
    found: list[tuple[str, list[str]]] = []
    for folder in folders:
        album = Album.of(file.parent / folder)
        if len({*album.files.values()}) > 1 and (named := namesakes(plan, album)):
            found.append((folder, list(album.paired(keys_of(plan, named)).values())))
    # A few symbols that many cards share are less likely to be their art than a picture for each,
    # and pictures in several folders than nearly as many in one.
    offered: set[str] = set()
    for folder, files in sorted(found, key=lambda pair: -len(pair[1]) * (0.8 if "/" in "".join(pair[1]) else 1)):
        paths = {os.path.normpath(f"{folder}/{name}") for name in files}
        if offered.isdisjoint(paths):
            offered |= paths
            yield tick(folder, files[0], *shown)
