"""`new --from LIST`: a TOML deck that says how the list was read, and so prints as the list does."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from card_data.common.errors import InputError, Mistake, Problem, refusal
from card_data.common.files import read_bytes
from card_data.model.kit import Kit
from card_data.model.lists import (
    ANSWER,
    BACK_NOTE,
    DETAIL,
    FIELD,
    PARAGRAPH,
    PART,
    QUESTION,
    STAT,
    UNUSED,
    Column,
    Reading,
)
from card_data.reading.card_sources import LIST_ENDINGS
from card_data.reading.lists.choices import find_column, name_of, with_flags
from card_data.reading.loader import read_kit
from deckgen.pipeline.options import Options

_SHAPING = {
    "separator": "what parts each line into columns",
    "each": "what makes one card",
    "needs": "a row with nothing there is no card",
}
_NOT_KEYS = (QUESTION, ANSWER, STAT, DETAIL, PARAGRAPH, PART, BACK_NOTE, FIELD, UNUSED)


def deck_for_list(source: Path, deck: Path, options: Options) -> tuple[str, dict[str, bytes], list[Problem]]:
    """The deck's text, the files to copy in beside it, and the list's report."""
    if source.suffix.lower() not in LIST_ENDINGS and not source.is_dir():
        raise refusal(f"{source} is not a list.", "--from takes a built-in kit, a list or a folder of pictures.")
    kit = read_kit(source, options.allow, options.map, options.sheet)
    if not kit.entries:
        raise InputError(*kit.faults, *kit.warnings)
    # A deck may read only its own folder, so what lies outside it is copied in.
    home, real = Path(os.path.realpath(deck.parent)), Path(os.path.realpath(kit.path))
    is_inside = real.parent.is_relative_to(home)
    start = real.parent.relative_to(home).as_posix() + "/" if is_inside and real.parent != home else ""
    copies = {} if is_inside else dict(_files(kit))
    lines = [f"# Print it with: deckgen build {_quoted(deck.name)}", "", "[deck]", f"name = {_quoted(kit.name)}"]
    lines.append('# size = "tarot"')
    if kit.lists:
        lines += ['overflow = "continue"  # long text goes on over further cards', "", *_rows(kit, start, options)]
    else:
        lines += _cards(kit, start)
    return "\n".join(lines) + "\n", copies, list(kit.warnings)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _listed(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(_quoted, texts))}]"


def _copied(name: str) -> str:
    """Where a file or folder from above the list's own comes to lie in the deck's."""
    return re.sub(r"^(\.\.(/|$))+", "", name) or "."


def _files(kit: Kit) -> Iterator[tuple[str, bytes]]:
    if kit.lists:
        yield kit.path.name, read_bytes(kit.path)
    looks = (look for entry in kit.entries for look in (entry.card, entry.card.back) if look)
    arts = (look.art for look in looks if look.art and look.art not in kit.pictures)
    for name in dict.fromkeys([*arts, *kit.tables.get("icons", {}).values()]):
        inside = _copied(name)
        if not Path(inside).is_absolute() and ".." not in Path(inside).parts:
            with suppress(Mistake):  # a build will say that it is missing
                yield inside, read_bytes(kit.folders.find(name, kit.path))


def _cards(kit: Kit, start: str) -> Iterator[str]:
    for card in (entry.card for entry in kit.entries):
        yield from ("", "[[card]]", f"art = {_quoted(start + card.art)}", f"count = {card.count}")
        if card.group:
            yield f"group = {_quoted(card.group)}"
        if card.back:
            yield f"back = {_quoted(start + card.back.art)}"


def _rows(kit: Kit, start: str, options: Options) -> Iterator[str]:
    tables = [reading for reading in kit.lists if reading.card_lines] or [kit.lists[0]]
    sheets = list(dict.fromkeys(reading.sheet for reading in tables))
    yield "[rows]"
    yield f"file = {_quoted(start + kit.path.name)}"
    if len(sheets) > 1 and all(sheets):
        yield f"sheet = {_listed(sheets)}  # each is a group"
    elif len(sheets) == 1 and sheets[0]:
        yield f"sheet = {_quoted(sheets[0])}"
    if len(kit.lists) == 1 and not tables[0].is_keyed and tables[0].shape != "label":
        yield f"header = {tables[0].header_line or 0}  # the header's row, or 0 for none"
    yield "guess = true  # a column that is not named below is placed by what it holds"
    own = [options.map] if isinstance(options.map, str) and options.map else options.map
    said = with_flags({}, [*tables[0].answers, *own], ())
    for key, comment in (("labels", "they stand for the columns' headers"), ("legend", "what its codes stand for")):
        if pairs := ", ".join(f"{_quoted(name)} = {_quoted(words)}" for name, words in said.pop(key, {}).items()):
            yield f"{key} = {{ {pairs} }}  # {comment}"
    for key, comment in _SHAPING.items():
        if key in said:
            yield f"{key} = {_quoted(said.pop(key))}  # {comment}"
    if folder := said.pop("pictures", ""):
        yield f"pictures = {_quoted(folder if start else _copied(folder))}  # where they are"
    for switch in sorted(said.keys() & {"headings", "nameless", "sheet_names"}):
        yield f"{switch} = {str(said.pop(switch).lower() == 'yes').lower()}"
    if len({(table.columns, table.color_by) for table in kit.lists}) == 1:
        named = (find_column(name, tables[0].columns) for key in ("show", "keep") for name in said.get(key, ()))
        for group in {column for column in named if column and column.role == "group"}:
            yield f"keep = {_listed([_name(group, tables[0])])}  # the group is printed too"
        yield from _roles(tables[0])
        return
    # One set of keys cannot say how each is read, so they are left to be guessed.
    for key, value in said.items():
        if key == "columns":
            value = "{ " + ", ".join(f"{role} = {_quoted(name)}" for role, name in value.items()) + " }"
        elif key == "sheet" or (key == "header" and len(kit.lists) == 1):
            continue
        elif key != "header":
            value = _listed(value) if isinstance(value, list) else _quoted(value)
        yield f"{key} = {value}"
    for table in tables:
        first = min(table.card_lines, default=1)
        yield from (
            "",
            f"# The guesses for {_quoted(table.sheet or kit.path.name)}, from row {first}:",
        )
        yield from (f"#   {line}" for line in _roles(table) if line)


def _roles(table: Reading) -> Iterator[str]:
    def having(*roles: str) -> list[str]:
        return [_name(column, table) for role in roles for column in table.columns if column.role == role]

    names = {column.position: _name(column, table) for column in table.columns}
    behind = [names[each.position] for each in table.columns if each.role == BACK_NOTE and each.reason == "asked"]
    sides = having(QUESTION), having(ANSWER) + behind * (not table.pairs)
    if table.pairs:
        sides = [names[question] for question, _ in table.pairs], [names[answer] for _, answer in table.pairs]
    for role, side, comment in zip(
        (QUESTION, ANSWER), sides, ("alone and large, on the front", "on the back"), strict=True
    ):
        if side:
            yield f"{role} = {_listed(side) if side[1:] else _quoted(side[0])}  # {comment}"
    if table.groups:
        yield f"together = {_listed('+'.join(names[at] for at in group) for group in table.groups)}  # a paragraph each"
    yield f"stats = {_listed(having(STAT, DETAIL))}  # the first six make the stat row, and the rest start the text"
    yield f"paragraphs = {_listed(having(PARAGRAPH))}  # with the text, each under its header"
    yield f"skip = {_listed(having(UNUSED))}  # not printed"
    coloring = next((_name(column, table) for column in table.columns if column.position == table.color_by), "")
    yield f"color_by = {_quoted(coloring)}  # a column whose values each get a colour"
    yield from ("", "[rows.columns]  # a card's key = the column's header, or its letter")
    names |= {parts[0]: "+".join(names[at] for at in parts) for parts in table.parts}
    for column in table.columns:
        if column.role not in _NOT_KEYS:
            yield f"{column.role} = {_quoted(names[column.position])}"
    if not having("text") and not having(QUESTION):
        yield 'text = ""'


def _name(column: Column, table: Reading) -> str:
    return name_of(column, table.columns)
