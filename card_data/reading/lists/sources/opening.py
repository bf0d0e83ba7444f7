"""Tells what a file is by what it holds, whatever it is called, and hands it to its reader."""

import re
from pathlib import Path
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import InputError, Problem
from card_data.common.files import read_bytes
from card_data.common.text import as_text
from card_data.reading.lists.sources.records import read_records
from card_data.reading.lists.sources.separated import read_separated
from card_data.reading.lists.sources.sheet import Budget, Sheet
from card_data.reading.lists.sources.trees import parse_json, parse_yaml
from card_data.reading.lists.sources.workbooks.opening import read_workbook

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAVE_AS = "Save it as .xlsx, .ods or .csv, without a password."


class Opened(NamedTuple):
    """`is_one_deck` is true where the sheets are parts of one list. `unread` are the keys outside any list."""

    sheets: list[Sheet]
    is_one_deck: bool = False
    unread: tuple[str, ...] = ()


def open_list(path: Path, problems: list[Problem]) -> Opened:
    budget = Budget(path)
    opened = _open(path, budget, problems)
    for row in (row for sheet in opened.sheets for row in sheet.rows):
        if max(map(len, row.cells), default=0) > limits.CELL_CHARS:
            message = f"A cell is past the limit of {limits.CELL_CHARS:,} characters."
            raise budget.refusal(message, f"Remove it, or shorten it to {limits.TEXT_CHARS:,} to print it.", row.line)
    return opened


def _open(path: Path, budget: Budget, problems: list[Problem]) -> Opened:
    data, ending = read_bytes(path), path.suffix.lower()
    if ending == ".numbers":
        raise InputError(Problem("file", "A Numbers file cannot be read.", _SAVE_AS, str(path)))
    if data.startswith((_ZIP, _OLD_OFFICE)) or ending in (".xlsx", ".xlsm", ".ods"):
        return Opened(read_workbook(data, budget))
    if max(data.count(b"\n"), data.count(b"\r")) > limits.LIST_LINES:
        raise budget.refusal(f"The list is past the limit of {limits.LIST_LINES:,} lines.", "Split it.")
    read = as_text(data, path)
    text = read.text
    problems += read.warnings(path)
    del data, read
    if text.startswith("```"):  # pasted from a chat or a forum
        text = re.sub(r"\A```\w*(?=\n)", "", text).rstrip().removesuffix("\n```")
    if re.match(r"(?i)\s*<(!doctype|html|\?xml|table)\b", text):
        message = "This is a web page or XML, and not a list."
        raise InputError(Problem("file", message, "Download the list itself, as .xlsx or .csv.", str(path), 1))
    is_json = ending in (".json", ".jsonl") or re.match(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:', text)
    if is_json or ending in (".yaml", ".yml"):
        text = re.sub(r"\A(?://.*\n)++", lambda comments: "\n" * comments[0].count("\n"), text)
        tree = parse_yaml(text, budget) if ending in (".yaml", ".yml") else parse_json(text, budget)
        sheets, unread = read_records(tree, budget)
        return Opened(sheets, True, tuple(unread))
    return Opened([read_separated(text, path)])
