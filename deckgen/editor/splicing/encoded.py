"""A text file's bytes as text, and back again without loss."""

import re
from contextlib import suppress
from typing import NamedTuple

from card_data.common.errors import Mistake
from card_data.common.text import encoding_of

LINE_END = re.compile(r"\r\n|\r|\n")
# The codecs that write a file back with its own mark and byte order, and with room for any letter.
_EXACTLY = {
    "ascii": ("utf-8",),
    "utf-8-sig": ("utf-8",),
    "utf-16": ("utf-16-le", "utf-16-be"),
    "utf-32": ("utf-32-le", "utf-32-be"),
}


class Encoded(NamedTuple):
    """`text` keeps its line ends. `head` is any byte order mark, and `tail` any DOS end-of-file mark."""

    text: str
    encoding: str = "utf-8"
    head: str = ""
    tail: str = ""

    def holding(self, text: str) -> bytes:
        """The file with this text in place of its own. Raises `Mistake` if it would not be read back so."""
        fix = "Save the file as UTF-8 in the program that made it."
        try:
            data = (self.head + text + self.tail).encode(self.encoding)
        except UnicodeEncodeError as error:
            raise Mistake(f'The file is in {self.encoding}, which has no "{error.object[error.start]}".', fix) from None
        if self.encoding != "utf-8" and decoded(data).text != text:
            raise Mistake(f"The file is in {self.encoding}, in which this would be misread.", fix)
        return data

    def can_hold(self, character: str) -> bool:
        return bool(character.encode(self.encoding, "ignore"))


def decoded(data: bytes) -> Encoded:
    """In the encoding that the loader finds. Raises `Mistake` if the bytes would not survive the trip."""
    found = encoding_of(data)
    for encoding in _EXACTLY.get(found, (found,)):
        with suppress(UnicodeError):
            whole = data.decode(encoding)
            head, text = "\ufeff" * whole.startswith("\ufeff"), whole.removeprefix("\ufeff").rstrip("\x1a")
            if whole.encode(encoding) == data and not text.startswith("\ufffe"):
                return Encoded(text, encoding, head, whole[len(head + text) :])
    raise Mistake("The file's encoding cannot be written back exactly.", "Save it as UTF-8.")


def newline_of(text: str) -> str:
    """The line end that new lines get: that of the first line."""
    found = LINE_END.search(text)
    return found[0] if found else "\n"


def ends_a_line(text: str) -> bool:
    return not text or text[-1] in "\r\n"
