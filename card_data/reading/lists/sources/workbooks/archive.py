"""A workbook's zip archive, whose parts are measured before any is parsed."""

import io
import re
import zipfile
from functools import cache
from xml.etree.ElementTree import Element

from card_data.common import limits
from card_data.common.errors import InputError
from card_data.reading.lists.sources.sheet import Budget

# Formatting whole columns makes an .xlsx file write out each of their cells and rows. Those that state their own
# place can go. The first rows of a stretch stay, since pictures may lie on them.
_EMPTY_CELL = rb'<c r="[^<>]*+(?<=/)>(?=<c r=|</row>)'
_EMPTY_ROW = rb'<row r="[^<>]*+(?:(?<=/)>|></row>)'
_EMPTY_CELLS = re.compile(b"%b(?:%b)*+" % (_EMPTY_CELL, _EMPTY_CELL))
_EMPTY_ROWS = re.compile(b"(%b(?:%b){0,999}+)(?:%b)*+" % (_EMPTY_ROW, _EMPTY_ROW, _EMPTY_ROW))
_ROW_ENDS = (b"row>", b"si>")  # the table of texts has an si for each


@cache
def local(tag: str) -> str:
    """A tag's or an attribute's name without its namespace, which differs from one writer to another."""
    return tag.rpartition("}")[2]


def attributes(element: Element | None) -> dict[str, str]:
    return {} if element is None else {local(key): value for key, value in element.attrib.items()}


def all_named(root: Element | None, name: str) -> list[Element]:
    """The elements of that name, at any depth."""
    return [] if root is None else [element for element in root.iter() if local(element.tag) == name]


def first_named(root: Element | None, name: str) -> Element | None:
    return next(iter(all_named(root, name)), None)


class Archive:
    """A part that is missing reads as empty. One counts each time that it is read, as many sheets could name it."""

    def __init__(self, data: bytes, budget: Budget) -> None:
        self._budget = budget
        if data.count(b"PK\1\2") > limits.WORKBOOK_FILES:  # this starts each entry of the archive's directory
            raise self._past(f"{limits.WORKBOOK_FILES:,} files")
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._members = {member.filename.replace("\\", "/").lower(): member for member in self._zip.infolist()}
        self._bytes = self._elements = self._empty_elements = 0
        self._check_bytes(sum(member.file_size for member in self._members.values()))
        self.picture = cache(self._read)

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def _past(self, limit: str) -> InputError:
        message = f"The workbook is past the limit of {limit}."
        return self._budget.refusal(message, "Save just the cards, in a new file.")

    def _check_bytes(self, unpacked: int) -> None:
        if unpacked > limits.UNPACKED_BYTES:
            raise self._past(f"{limits.UNPACKED_BYTES // 2**20} MiB once unpacked")

    def _read(self, name: str) -> bytes:
        if name not in self:
            return b""
        member = self._members[name.lower()]
        self._bytes += member.file_size
        self._check_bytes(self._bytes)
        with self._zip.open(member) as file:
            return file.read(member.file_size)

    def xml(self, name: str) -> bytes:
        data = self._read(name)
        if data.startswith((b"\xff\xfe", b"\xfe\xff")):
            data = re.sub(r"\A<\?xml[^>]*>", "", data.decode("utf-16")).encode()
        if b"<!DOCTYPE" in data or b"\0" in data:
            raise ValueError("No workbook declares entities, and they can expand without end.")
        data = _EMPTY_ROWS.sub(rb"\1", _EMPTY_CELLS.sub(b"", data))
        elements = data.count(b"<") - data.count(b"</")
        self._elements += elements
        if self._elements > limits.WORKBOOK_ELEMENTS:
            raise self._past(f"{limits.WORKBOOK_ELEMENTS:,} XML elements")
        self._empty_elements += data.count(b"/>")
        if self._empty_elements > limits.WORKBOOK_EMPTY_ELEMENTS:
            raise self._past(f"{limits.WORKBOOK_EMPTY_ELEMENTS:,} empty XML elements")
        if elements > limits.WORKBOOK_PART_ELEMENTS * max(1, sum(map(data.count, _ROW_ENDS))):
            raise self._past(f"{limits.WORKBOOK_PART_ELEMENTS:,} XML elements in one row or part")
        if _has_long_tag(data, limits.WORKBOOK_TAG_BYTES):
            raise self._past(f"{limits.WORKBOOK_TAG_BYTES // 2**20} MiB for one XML element")
        return data


def _has_long_tag(xml: bytes, most: int) -> bool:
    """A parser reads an unfinished tag or comment again with each piece that it is given."""
    if any(xml.find(b"<", start, start + most) < 0 for start in range(0, len(xml) - most, most // 4)):
        return True
    comments = re.finditer(rb"(?s)<(?=[!?])(?:!--.{0,%d}?-->|\?.{0,%d}?\?>|(!--|\?))" % (most, most), xml)
    return len(xml) > most and any(comment[1] for comment in comments)
