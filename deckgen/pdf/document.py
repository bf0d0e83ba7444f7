"""A PDF's objects and structure. Only this module touches ReportLab's internals.

A value is a dict, a list, a number, a `Reference`, or a string of PDF syntax such as `/Name`. Use `text` for words.
"""

import re
from collections.abc import Callable, Mapping
from hashlib import md5
from itertools import pairwise
from typing import Any, NewType

from reportlab.pdfbase import pdfdoc

from deckgen.pdf.deflating import Deflater

Reference = NewType("Reference", object)
_format: Callable[[object, Any], bytes] = pdfdoc.format


def number(value: float) -> str:
    """A length to a thousandth of a point, without needless digits."""
    return f"{value:.3f}".rstrip("0").rstrip(".")


def text(words: str) -> object:
    # ReportLab escapes a character at a time, which is slow for the long record of faces.
    return f"({words})" if re.fullmatch("[0-9a-f: ]+", words) else pdfdoc.PDFString(words)


def _converted(value: object) -> Any:
    if isinstance(value, dict):
        return _Dictionary(value)
    if isinstance(value, list | tuple):
        return pdfdoc.PDFArray([_converted(inner) for inner in value])
    return value


class _Dictionary(pdfdoc.PDFObject):
    """ReportLab's own checks each key a character at a time, which adds up over a thousand pages."""

    def __init__(self, keys: Mapping[str, object]) -> None:
        self.dict = {key: _converted(value) for key, value in keys.items()}

    def format(self, document: Any) -> bytes:
        parts = (
            f"/{key} {value}".encode() if type(value) in (str, int) else f"/{key} ".encode() + _format(value, document)
            for key, value in sorted(self.dict.items())
        )
        return b"<<" + b"\n".join(parts) + b">>"


class _Stream(pdfdoc.PDFObject):
    """Its bytes may still be in the making, on another thread."""

    def __init__(self, keys: Mapping[str, object], data: Callable[[], bytes]) -> None:
        self._keys, self._data = keys, data

    def format(self, document: Any) -> bytes:
        data = self._data()
        document.signature.update(data)
        return _Dictionary({**self._keys, "Length": len(data)}).format(document) + b"\nstream\n" + data + b"\nendstream"


class Document:
    """The same calls always give the same bytes."""

    def __init__(self) -> None:
        file: Any = pdfdoc.PDFDocument(invariant=1, pdfVersion=(1, 4))
        file.signature = md5(usedforsecurity=False)  # the file's ID, which would otherwise start from the date
        self._file = file
        self._deflater = Deflater()
        self._tree = self.add({})
        self._pages: list[Reference] = []
        self._bookmarks: list[tuple[str, Reference]] = []

    def add(self, keys: Mapping[str, object]) -> Reference:
        return Reference(self._file.Reference(_Dictionary(keys)))

    def update(self, reference: Any, keys: Mapping[str, object]) -> None:
        """Gives a dictionary the keys that were not known when it was added."""
        self._file.idToObject[reference.name].dict.update(_Dictionary(keys).dict)

    def add_stream(self, content: bytes, filter_name: str = "", **keys: object) -> Reference:
        """Content that names no filter is deflated here."""
        keys["Filter"] = f"/{filter_name or 'FlateDecode'}"
        if filter_name:
            return Reference(self._file.Reference(_Stream(keys, lambda: content)))
        return Reference(self._file.Reference(_Stream(keys, self._deflater.deflate(content))))

    def add_page(self, keys: Mapping[str, object], bookmark: str = "") -> None:
        self._pages.append(self.add({"Type": "/Page", "Parent": self._tree, **keys}))
        if bookmark:
            self._bookmarks.append((bookmark, self._pages[-1]))

    def finish(self, info: Mapping[str, object], catalog: Mapping[str, object]) -> bytes:
        self.update(self._tree, {"Type": "/Pages", "Kids": self._pages, "Count": len(self._pages)})
        root = {"Type": "/Catalog", "Pages": self._tree, "PageMode": "/UseNone", **catalog}
        if self._bookmarks:
            root["Outlines"] = self._outline()
        self._file.Catalog, self._file.info = _Dictionary(root), _Dictionary(info)
        try:
            return bytes(self._file.format())
        finally:
            self._deflater.close()

    def _outline(self) -> Reference:
        outline = self.add({"Type": "/Outlines", "Count": len(self._bookmarks)})
        entries = [
            self.add({"Title": text(title), "Dest": [page, "/Fit"], "Parent": outline})
            for title, page in self._bookmarks
        ]
        for entry, following in pairwise(entries):
            self.update(entry, {"Next": following})
            self.update(following, {"Prev": entry})
        self.update(outline, {"First": entries[0], "Last": entries[-1]})
        return outline
