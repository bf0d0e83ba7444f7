"""A workbook's zip archive and the XML inside it, read within the limits."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from card_data.common import limits
from card_data.reading.lists.sources.sheet import Budget

_CHUNK = 2**15
_SAVE_ANEW = "Save just the cards, in a new file."


@cache
def local(tag: str) -> str:
    """A tag's or an attribute's name without its namespace, which differs from one writer to another."""
    return tag.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    return {local(key): value for key, value in element.attrib.items()}


def all_named(root: Element | None, name: str) -> list[Element]:
    """The elements of that name, at any depth."""
    return [] if root is None else [element for element in root.iter() if local(element.tag) == name]


def first_named(root: Element | None, name: str) -> Element | None:
    return next(iter(all_named(root, name)), None)


class Archive:
    """A part that is missing reads as empty."""

    def __init__(self, data: bytes, budget: Budget) -> None:
        if data.count(b"PK\1\2") > limits.WORKBOOK_FILES:  # this starts each entry of the archive's directory
            raise budget.refusal(f"The workbook is past the limit of {limits.WORKBOOK_FILES:,} files.", _SAVE_ANEW)
        self._zip, self._budget = zipfile.ZipFile(io.BytesIO(data)), budget
        members = self._zip.infolist()
        if sum(member.file_size for member in members) > limits.UNPACKED_BYTES:
            raise self._too_large()
        self._members = {member.filename.replace("\\", "/").lower(): member for member in members}
        self._unpacked = 0
        self.picture = cache(self.read)

    def _too_large(self) -> Exception:
        message = f"The workbook unpacks to more than the limit of {limits.UNPACKED_BYTES // 2**20} MiB."
        return self._budget.refusal(message, _SAVE_ANEW)

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def read(self, name: str) -> bytes:
        if name not in self:
            return b""
        member = self._members[name.lower()]
        self._unpacked += member.file_size  # many sheets could name one part
        if self._unpacked > limits.UNPACKED_BYTES:
            raise self._too_large()
        with self._zip.open(member) as file:
            return file.read(member.file_size)

    def xml(self, name: str) -> bytes:
        data = self.read(name)
        if b"<!ENTITY" in data or "<!ENTITY".encode("utf-16-le")[:-1] in data:
            raise ValueError("No workbook declares entities, and they can expand without end.")
        if data.count(b"<") > 4 * limits.LIST_CELLS:
            raise self._budget.too_many_cells()
        return data

    def tree(self, name: str) -> Element | None:
        data = self.xml(name)
        _check_tags(data.count(b"<"), self._budget)
        return ElementTree.fromstring(data) if data else None

    def links(self, part: str) -> dict[str, tuple[str, str]]:
        """The parts that one part refers to: for each id, the kind of link and the part's name."""
        folder, name = posixpath.split(part)
        found = {}
        for link in all_named(self.tree(posixpath.join(folder, "_rels", f"{name}.rels")), "Relationship"):
            target = posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/")
            found[link.get("Id", "")] = (link.get("Type", "").rpartition("/")[2], target)
        return found


def _check_tags(tags: int, budget: Budget) -> None:
    if tags > limits.WORKBOOK_TAGS:
        message = f"A row or another part of the workbook is past the limit of {limits.WORKBOOK_TAGS:,} XML tags."
        raise budget.refusal(message, _SAVE_ANEW)


def check_rows(rows: int, budget: Budget) -> None:
    if rows > limits.WORKBOOK_ROWS:
        message = f"A sheet is past the limit of {limits.WORKBOOK_ROWS:,} rows, empty ones included."
        raise budget.refusal(message, _SAVE_ANEW)


def stream(
    xml: bytes, unit: str, budget: Budget, events: tuple[Literal["start", "end"], ...] = ("end",)
) -> Iterator[tuple[str, str, Element]]:
    """Each event, with its element's name and the element. One named `unit` is emptied once it has been given."""
    if not xml:
        raise ValueError("A part is missing.")
    _check_tags(xml.count(b"<") // (xml.count(unit.encode()) + 1), budget)  # the average, which is quick to find
    parser: Any = ElementTree.XMLPullParser(events)
    tags = unbroken = 0  # the tags since the last unit, and the bytes since the last event
    for start in range(0, len(xml), _CHUNK):
        chunk = xml[start : start + _CHUNK]
        tags, unbroken = tags + chunk.count(b"<"), unbroken + len(chunk)
        _check_tags(tags, budget)
        if unbroken > limits.WORKBOOK_TAG_BYTES:  # the parser reads an unfinished tag again with each chunk
            message = f"An XML tag in the workbook is past the limit of {limits.WORKBOOK_TAG_BYTES // 2**20} MiB."
            raise budget.refusal(message, _SAVE_ANEW)
        parser.feed(chunk)
        if start + _CHUNK >= len(xml):
            parser.close()
        for event, element in parser.read_events():
            name, unbroken = local(element.tag), 0
            yield event, name, element
            if name == unit and event == "end":
                element.clear()
                tags = 0
