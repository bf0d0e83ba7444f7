"""Tells what a file is by what it holds, whatever it is called, and hands it to its reader."""

import codecs
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from card_data.common import limits
from card_data.common.errors import InputError, Problem
from card_data.common.files import not_utf_8, read_bytes, read_text
from card_data.reading.lists.sources.separated import read_separated
from card_data.reading.lists.sources.sheet import Budget, Sheet, tidy
from card_data.reading.lists.vocabulary import vocabulary

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# What Excel saves a CSV file in, outside western Europe.
_CODE_PAGES = ("cp932", "gb18030", "cp949", "cp950", "cp1251", "cp1253", "cp1250", "cp1254")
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
        return Opened(_workbook(data, budget))
    if max(data.count(b"\n"), data.count(b"\r")) > limits.LIST_LINES:
        raise budget.refusal(f"The list is past the limit of {limits.LIST_LINES:,} lines.", "Split it.")
    text = _decoded(path, data, problems)
    del data
    if text.startswith("```"):  # pasted from a chat or a forum
        text = re.sub(r"\A```\w*(?=\n)", "", text).rstrip().removesuffix("\n```")
    if re.match(r"(?i)\s*<(!doctype|html|\?xml|table)\b", text):
        message = "This is a web page or XML, and not a list."
        raise InputError(Problem("file", message, "Download the list itself, as .xlsx or .csv.", str(path), 1))
    is_json = ending in (".json", ".jsonl") or re.match(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:', text)
    if is_json or ending in (".yaml", ".yml"):
        from card_data.reading.lists.sources.records import read_records
        from card_data.reading.lists.sources.trees import parse_json, parse_yaml

        text = re.sub(r"\A(?://.*\n)++", lambda comments: "\n" * comments[0].count("\n"), text)
        tree = parse_yaml(text, budget) if ending in (".yaml", ".yml") else parse_json(text, budget)
        sheets, unread = read_records(tree, budget)
        return Opened(sheets, True, tuple(unread))
    return Opened([read_separated(text, budget)])


def _workbook(data: bytes, budget: Budget) -> list[Sheet]:
    from card_data.reading.lists.sources.zipped import Archive

    try:
        if data.startswith(_OLD_OFFICE):
            from card_data.reading.lists.sources.xls import read_xls

            return read_xls(data, budget)
        archive = Archive(data, budget)
        if "content.xml" in archive:
            from card_data.reading.lists.sources.ods import read_ods

            return read_ods(archive, budget)
        from card_data.reading.lists.sources.xlsx import read_xlsx

        return read_xlsx(archive, budget)
    except InputError:
        raise
    except Exception:  # a damaged file can make the zip, XML and .xls parsers raise anything
        message = "This is not a whole workbook, or it has a password."
        fix = "Open it in a spreadsheet program and save it again, as .xlsx without a password."
        raise InputError(Problem("file", message, fix, str(budget.path))) from None


def _decoded(path: Path, data: bytes, problems: list[Problem]) -> str:
    if encoding := code_page(data):
        message = f"The file is not UTF-8, and was read as {encoding}."
        problems.append(
            Problem("encoding", message, "If it looks wrong, save it as UTF-8.", str(path), severity="warning")
        )
        return tidy(data.decode(encoding)).rstrip("\x1a")
    text, encoding = read_text(path)
    if encoding == "windows-1252":
        problems.append(not_utf_8(path))
    return text


def code_page(data: bytes) -> str | None:
    """The encoding of a file that is neither Unicode nor western European, judged by its headers or its letters."""
    start = data[:20_000]
    if data.isascii() or b"\0" in data or start.startswith((b"\xff\xfe", b"\xfe\xff")):
        return None
    as_utf_8 = data.decode("utf-8", "replace")
    # A file in UTF-8 with a few damaged characters is in no other encoding.
    if as_utf_8.count("\ufffd") < 0.3 * (len(as_utf_8) - len(as_utf_8.encode("ascii", "ignore"))):
        return None
    known = {}
    for encoding in ("cp1252", *_CODE_PAGES):
        with suppress(UnicodeError):
            first = codecs.getincrementaldecoder(encoding)().decode(start)[:1000]
            cells = re.split(r'[,;\t"\r\n]+', unicodedata.normalize("NFC", first))
            known[encoding] = len({vocabulary().meaning(cell) for cell in cells if not cell.isascii()} - {None})
    for best in sorted(known, key=known.__getitem__, reverse=True):
        if known[best] and _is_in(best, data):
            return None if best == "cp1252" else best
    if len(re.findall(rb"[\x80-\xff]{4}", start)) < 3:
        return None  # accents come one or two at a time
    from charset_normalizer import from_bytes

    match = from_bytes(data[: data.rfind(b"\n", 0, 100_000) + 1] or data, cp_isolation=list(_CODE_PAGES)).best()
    return match.encoding if match and match.encoding in known and _is_in(match.encoding, data) else None


def _is_in(encoding: str, data: bytes) -> bool:
    try:
        data.decode(encoding)
    except UnicodeError:
        return False
    return True
