"""Works out the address in an IMAGE formula, since a workbook saves no result for one."""

import re
from collections.abc import Callable
from urllib.parse import quote

from card_data.reading.lists.sources.sheet import UNKNOWN_IMAGE, Unreadable
from card_data.reading.lists.sources.workbooks.filling import Filling

_LONGEST = 8192  # of a formula in Excel, and here of any text that it makes
# A reference is Art!$B$1 in an .xlsx file, and [$Art.$B$1] in an .ods file.
_TOKEN = re.compile(
    r"""\s*(?:"(?P<text>(?:[^"]|"")*+)"|(?:[\w.]*\.)?(?P<function>\w++)\("""
    r"""|\[?\$?(?:(?:'(?P<quoted>(?:[^']|'')++)'|(?P<sheet>\w*+))[!.])?\$?(?P<column>[A-Z]{1,3})\$?(?P<line>\d++)\]?"""
    r"""|(?P<number>[\d.]++)|(?P<mark><>|\S))"""
)
_FUNCTIONS: dict[str, Callable[..., str]] = {
    "IMAGE": lambda address, *_: address,
    "HYPERLINK": lambda _, shown: shown,
    "IFERROR": lambda value, _="": value,
    "IF": lambda test, then, otherwise="": otherwise if test in ("", "0") else then,
    "ISBLANK": lambda value: "" if value else "1",
    "CONCAT": lambda *texts: "".join(texts),
    "CONCATENATE": lambda *texts: "".join(texts),
    "LOWER": str.lower,
    "UPPER": str.upper,
    "TRIM": lambda text: " ".join(text.split()),
    "SUBSTITUTE": lambda text, old, new: text.replace(old, new) if old else text,
    "ENCODEURL": lambda text: quote(text, safe=""),
}


def shows_image(formula: str) -> bool:
    return "IMAGE(" in formula.upper()


def put_addresses(fillings: list[Filling]) -> None:
    sheets = {filling.sheet.name.casefold(): filling for filling in fillings}
    for filling in fillings:
        for (line, column), formula in filling.image_formulas.items():
            try:
                address = _Formula(formula, sheets | {"": filling}).result()
            except (ValueError, LookupError, TypeError, RecursionError):
                saved = filling.cell(line, column)
                address = UNKNOWN_IMAGE if isinstance(saved, Unreadable) or saved in ("", "0") else saved
            filling.clear(line, column)
            filling.put(line, column, address)


class _Formula:
    """Raises an error at anything but texts, cells, `&`, `=`, `<>` and the functions above."""

    def __init__(self, formula: str, sheets: dict[str, Filling]) -> None:
        self._tokens = list(_TOKEN.finditer(_short(re.sub(r"\A(\w+:)?=", "", formula))))[::-1]
        self._sheets = sheets

    def result(self) -> str:
        value = self._comparison().strip()
        if self._tokens:
            raise ValueError
        return value.replace(" ", "%20") if "://" in value else value

    def _take(self, *marks: str) -> str:
        return self._tokens.pop()["mark"] if self._tokens and self._tokens[-1]["mark"] in marks else ""

    def _comparison(self) -> str:
        value = self._joined()
        if test := self._take("=", "<>"):
            return "1" if (value.casefold() == self._joined().casefold()) == (test == "=") else ""
        return value

    def _joined(self) -> str:
        value = self._term()
        while self._take("&"):
            value = _short(value + self._term())
        return value

    def _term(self) -> str:
        if self._tokens[-1]["mark"] in (",", ";", ")"):
            return ""  # an argument that is left out
        token = self._tokens.pop()
        if token["function"] or token["mark"] == "(":
            values = [self._comparison()]
            while self._take(",", ";"):
                values.append(self._comparison())
            if not self._take(")"):
                raise ValueError
            return _short(_FUNCTIONS[(token["function"] or "CONCAT").upper()](*values))
        if token["column"]:
            sheet = self._sheets[(token["quoted"] or token["sheet"] or "").replace("''", "'").casefold()]
            column = sum((ord(letter) - 64) * 26**at for at, letter in enumerate(reversed(token["column"])))
            return _short(sheet.value(int(token["line"]), column - 1))
        if token["mark"]:
            raise ValueError
        return token["number"] or token["text"].replace('""', '"')


def _short(text: str) -> str:
    if len(text) > _LONGEST or isinstance(text, Unreadable):
        raise ValueError
    return text
