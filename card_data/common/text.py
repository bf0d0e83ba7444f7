"""Bytes as text, for every file that a person saved and for a pipe."""

import io
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from card_data.common.errors import InputError, Problem, excerpt
from card_data.common.files import read_bytes

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# What Excel and Notepad save in. Each further candidate would be one more way to misread a short file.
_CODE_PAGES = (*(f"cp125{n}" for n in range(9)), "cp874", "cp932", "cp949", "big5hkscs", "gb18030", "mac-roman")
_MISREAD_UTF_8 = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x90-\xa6]")
_ACCENTED_WORD = re.compile(r"\w{0,20}[^\x00-\x7f]\w{0,20}")


def encoding_of(data: bytes) -> str:
    """The name of the codec that reads these bytes."""
    import chardet  # a tenth of a round, which reads only built-in kits

    # chardet weighs only the start of what it is given, which in a list may be all ASCII.
    found = chardet.detect(
        b"".join([line for line in io.BytesIO(data) if not line.isascii() or 0 in line]),
        max_bytes=len(data) + 1,
        empty_input_encoding="ascii",
        include_encodings=(*_UNICODE, *_CODE_PAGES),
        no_match_encoding="utf-8",
        compat_names=False,
        prefer_superset=False,
    )
    return found["encoding"] or "utf-8"


class Text(NamedTuple):
    """With plain newlines and composed accents."""

    text: str
    encoding: str = "utf-8"

    @property
    def is_guessed(self) -> bool:
        return self.encoding not in _UNICODE

    def warnings(self, file: str | Path) -> list[Problem]:
        """Names any encoding but UTF-8, with a word by which a person can tell whether it is right."""
        if self.encoding in ("ascii", "utf-8", "utf-8-sig"):
            return []
        word = _ACCENTED_WORD.search(self.text) or re.search(r"\w+|\Z", self.text)
        assert word
        name = re.sub("^cp(?=125)", "Windows-", self.encoding).replace("utf", "UTF")
        message = f'The file is not UTF-8, and was read as {name}: "{excerpt(word[0])}".'
        fix, line = "If that looks wrong, save it as UTF-8.", self.text.count("\n", 0, word.start()) + 1
        return [Problem("encoding", message, fix, str(file), line, severity="warning")]


def as_text(data: bytes, path: Path) -> Text:
    """Raises `InputError` if the file's bytes are not text."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(Problem("file", "This is not text.", "Save it as UTF-8.", str(path), line)) from None
    if encoding in ("cp1250", "cp1252", "cp1254", "cp1257", "mac-roman") and _MISREAD_UTF_8.search(data):
        line = data.decode("utf-8", "replace").partition("\ufffd")[0].count("\n") + 1
        message = "The file is UTF-8, but this line has a character in another encoding."
        raise InputError(Problem("file", message, "Type its accents and quotes again.", str(path), line))
    text = tidy(text).lstrip("\ufeff").rstrip("\x1a")
    if "\0" in text:
        line = text.partition("\0")[0].count("\n") + 1
        message = "This is not text: it has a NUL character."
        raise InputError(Problem("file", message, "Save it as UTF-8.", str(path), line))
    return Text(text, encoding)


def read_text(path: Path) -> Text:
    """Raises `InputError`."""
    return as_text(read_bytes(path), path)


def tidy(text: str) -> str:
    """With plain newlines and composed accents."""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))
