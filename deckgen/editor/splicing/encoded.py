"""A text file's bytes as text, and back again without loss."""

import codecs
import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from card_data.common.errors import Mistake

LINE_END = re.compile(r"\r\n|\r|\n")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)


class Encoded(NamedTuple):
    """`text` keeps its line ends. `head` is any byte order mark, and `tail` any DOS end-of-file mark."""

    text: str
    encoding: str = "utf-8"
    head: bytes = b""
    tail: str = ""

    def holding(self, text: str) -> bytes:
        """The file with this text in place of its own. Raises `Mistake` if its encoding lacks a character."""
        try:
            return self.head + (text + self.tail).encode(self.encoding)
        except UnicodeEncodeError as error:
            message = f'The file is in {self.encoding}, which has no "{error.object[error.start]}".'
            raise Mistake(message, "Save the file as UTF-8 in the program that made it.") from None


def decoded(data: bytes, code_page: str | None = None) -> Encoded:
    """In the encoding that the loader finds. Raises `Mistake` if the bytes would not survive the trip."""
    head, encodings = next(((mark, [name]) for mark, name in _MARKS if data.startswith(mark)), (b"", []))
    if not encodings:
        encodings = [code_page] if code_page else _unmarked(data[:64])
    for encoding in encodings:
        with suppress(UnicodeError):
            whole = data[len(head) :].decode(encoding)
            text = whole.rstrip("\x1a")
            file = Encoded(text, encoding, head, whole[len(text) :])
            if file.holding(text) == data:
                return file
    raise Mistake("The file's encoding cannot be written back exactly.", "Save it as UTF-8.")


def _unmarked(start: bytes) -> list[str]:
    if start[1::2].count(0) > len(start) // 4:
        return ["utf-16-le"]
    if start[0::2].count(0) > len(start) // 4:
        return ["utf-16-be"]
    return ["utf-8", "windows-1252"]


def newline_of(text: str) -> str:
    """The line end that new lines get: that of the first line."""
    found = LINE_END.search(text)
    return found[0] if found else "\n"


def with_plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def as_read(text: str) -> str:
    """As the loader sees it."""
    return unicodedata.normalize("NFC", with_plain_newlines(text))


def ends_a_line(text: str) -> bool:
    return not text or text[-1] in "\r\n"
