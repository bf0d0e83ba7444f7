"""An editable copy of a list that is changed only in another program."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path

from card_data.common.cells import guarded
from card_data.common.errors import Mistake
from card_data.model.kit import Entry
from card_data.model.lists import UNUSED, Column, Reading
from card_data.reading.lists.cards.legend import Legend
from card_data.reading.lists.sources.nesting import Nested
from card_data.reading.lists.sources.sheet import Budget, Picture
from card_data.wording import markup
from deckgen.art.framing import framed
from deckgen.editor.changes.columns import give_role, hold_roles, legend_of, put_rows, rows_of
from deckgen.editor.changes.draft import Draft
from deckgen.editor.store import file_name, free_path
from deckgen.editor.version import Row
from deckgen.editor.wording import label_of

_ENDINGS = {b"\x89PNG": ".png", b"\xff\xd8": ".jpg"}
_STARS = {markup.BOLD: "**", markup.ITALIC: "*", markup.BOLD | markup.ITALIC: "***"}


def _as_typed(cell: str) -> str:
    """A workbook's bold and italic words, as they are typed."""
    parts = []
    for words, style in markup.runs(cell):
        stars = _STARS.get(style & ~markup.STRIKE, "") if words.strip() else ""
        parts.append(words.replace(words.strip(), stars + words.strip() + stars, 1))
    return "".join(parts)


def _as_one_table(readings: Sequence[Reading]) -> list[Reading]:
    """With the copy's headers. Columns share one if they are the same key of a card, or alike in header and role."""
    headers: dict[object, str] = {}

    def headed(reading: Reading) -> Iterator[Column]:
        seen = Counter[object]()
        for column in reading.columns:
            is_plain = column.role not in (UNUSED, "stat", "detail", "paragraph", "back note", "field")
            header = column.header or (label_of(column.role) if is_plain else column.label.capitalize())
            kind = column.role if is_plain else (header.casefold(), column.role.replace("detail", "stat"))
            seen[kind] += 1
            if (key := (kind, seen[kind])) not in headers:
                taken, numbered = set(map(str.casefold, headers.values())), (f"{header} {n}" for n in count(2))
                headers[key] = next(each for each in chain([header], numbered) if each.casefold() not in taken)
            yield column._replace(header=headers[key], written=None)

    return [each._replace(columns=tuple(headed(each))) for each in readings]


def copy_list(draft: Draft) -> None:
    """One CSV file with a row for each card, which the deck then reads. The list itself stays as it is."""
    kit, version = draft.kit, draft.version
    cards = [(entry, row) for entry in kit.entries if (row := version.row_of(entry))]
    if not cards:
        raise Mistake("There is no list to copy.")
    readings = [each for each in kit.lists if each.columns]
    named = dict(zip(readings, _as_one_table(readings), strict=True))
    headers = list(dict.fromkeys(column.header for each in named.values() for column in each.columns))
    roles = {column.role for each in readings for column in each.columns}
    by_sheet = [key for key in ("group", "color") if key not in roles and len({each.sheet for each in readings}) > 1]
    by_sheet = [key for key in by_sheet if key == "group" or all(each.color_by is None for each in readings)]
    text, home = io.StringIO(), readings[0].file.parent
    lines = [[*headers, *map(label_of, by_sheet)]]
    meanings, written_out = legend_of(draft), set[str]()  # a CSV file has no inner keys, so their labels go into it
    legends = {each: Legend(meanings, each.columns, Budget(each.file), written_out) for each in readings}
    for entry, row in cards:
        cells = _cells(draft, entry, row._replace(reading=named[row.reading]), home, legends[row.reading])
        lines.append([*(cells.get(header, "") for header in headers), *(getattr(entry.card, key) for key in by_sheet)])
    csv.writer(text).writerows([guarded(cell) for cell in line] for line in lines)
    path = free_path(readings[0].file.with_suffix(".csv"))
    rows = rows_of(draft)
    draft.write(path, text.getvalue().encode("utf-8-sig", "replace"))  # the mark tells Excel that it is UTF-8
    put_rows("file", draft, Path(rows["file"]).with_name(path.name).as_posix())
    lettered = any(not column.header or column.written is not None for each in readings for column in each.columns)
    for key in (
        "sheet",
        "sheet_names",
        "headings",
        "labels",
        "separator",
        "needs",
        *["each"] * (rows.get("each") != "pair"),
    ):
        put_rows(key, draft, None)
    for key in ("columns", "question", "answer", "stats", "paragraphs", "skip", "show", "keep", "color_by") * lettered:
        put_rows(key, draft, None)
    if written_out:
        put_rows("legend", draft, {code: words for code, words in meanings.items() if code not in written_out} or None)
    put_rows("header", draft, 1)
    put_rows("headings", draft, False)
    (reading, *_) = draft.read().kit.lists
    hold_roles(draft, [each._replace(sheet="") for each in named.values()])
    for key, column in zip(by_sheet, reading.columns[len(headers) :], strict=False):
        give_role(draft, reading, column, key)
    if [each.card.count for each in draft.read().kit.entries] != [each.card.count for each in kit.entries]:
        raise Mistake("One table cannot hold these cards as they are.", "Go on in the program that made the list.")


def _cells(draft: Draft, entry: Entry, row: Row, home: Path, legend: Legend) -> dict[str, str]:
    """A picture that lies in the workbook becomes a file, as it is shown there."""
    cells, framings = {}, dict(row.reading.framings)
    for column in row.reading.columns:
        cell = row.cell(column.position)
        if isinstance(cell, Picture) and cell in draft.kit.pictures:
            data = draft.kit.pictures[cell]
            shown = framed(data, framings[cell]) if cell in framings else data
            ending = next((end for start, end in _ENDINGS.items() if shown.startswith(start)), Path(cell).suffix)
            name = f"{row.reading.sheet} {row.line}{column.letters} {entry.card.name}.x"
            stem = Path(file_name(name.replace("/", "-"))).stem
            draft.write(path := free_path(home / "art" / f"{stem}{ending}", shown), shown)
            cell = f"art/{path.name}"
        elif isinstance(cell, Nested):
            cell = legend.labelled(cell, column)
        cells[column.header] = _as_typed(cell)
    return cells
