"""The answers that a user gave about a list, kept in their data folder: a file for each list."""

import hashlib
import json
import os
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from card_data.common.errors import InputError
from card_data.common.files import read_bytes, write_files
from card_data.common.home import data_folder
from card_data.model.types import Model
from card_data.reading.lists.sources.opening import Opened, open_list
from card_data.reading.lists.tables.cutting import find_tables


class Answer(Model):
    """`sheet` is what `--sheet` said when it was given: column A of another sheet is another matter."""

    question: str
    map: str
    sheet: tuple[str, ...] = ()


class Answers(Model):
    """`columns` are those that the list had when it was asked about."""

    format: Literal[1]
    list: str
    columns: tuple[tuple[str, ...], ...]
    answers: tuple[Answer, ...]


def answers_path(source: Path) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(source)))).hexdigest()[:20]
    return data_folder() / "answers" / f"{name}.json"


def columns_of(opened: Opened) -> tuple[tuple[str, ...], ...]:
    """Each sheet's name and headers. A column with no header goes by whether it holds numbers."""
    found = []
    for sheet in (sheet for sheet in opened.sheets if sheet.rows):
        table = find_tables(sheet, frozenset(), None)[0]
        kinds = {at: "(numbers)" if each.are_numbers else "(words)" for at, each in table.contents.items()}
        found.append((sheet.name, *(table.heading(at)[:200] or kinds.get(at, "") for at in table.columns)))
    return tuple(found)


def recall(source: Path) -> Answers | None:
    """Raises `ValueError` for a file that is damaged, or is from a later release."""
    path = answers_path(source)
    if not os.path.isfile(path):
        return None
    try:
        return Answers.model_validate_json(read_bytes(path))
    except (InputError, OSError, ValidationError) as error:
        raise ValueError(path) from error


def remember(source: Path, answer: Answer) -> None:
    """Add an answer to those that still apply."""
    columns = columns_of(open_list(source, []))
    try:
        earlier = recall(source)
    except ValueError:
        earlier = None
    kept = earlier.answers if earlier and earlier.columns == columns else ()
    others = [each for each in kept if (each.question, each.sheet) != (answer.question, answer.sheet)]
    answers = [each.model_dump(exclude_defaults=True) for each in (*others, answer)]
    name = os.fsencode(os.path.realpath(source)).decode(errors="replace")
    data = {"format": 1, "list": name, "columns": columns, "answers": answers}
    write_files({answers_path(source): json.dumps(data, indent=1).encode() + b"\n"})


def forget(source: Path) -> None:
    answers_path(source).unlink(missing_ok=True)
