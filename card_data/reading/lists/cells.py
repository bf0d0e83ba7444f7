"""A workbook's cell as the text that a spreadsheet program shows for it."""

import re
import unicodedata
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Any

_PARTS = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^]-]*)[^]]*\]|\[[^]]*\]|[_*].|([#0?][#0?,]*(?:\.[#0?]*)?|\.[#0?]+)|(.)', re.DOTALL
)


class Formatted(str):
    """A number as it is shown, which may be rounded. `exact` is its whole value."""

    exact: str


def shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return "#ERROR!"
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, int | float):
        text = Formatted(_number(value, cell.number_format or "General").strip())
        text.exact = f"{value:.15g}"
        return text
    return unicodedata.normalize("NFC", str(value).replace("_x000D_", "").replace("\r\n", "\n").replace("\r", "\n"))


def _number(value: float, style: str) -> str:
    """The common formats: places, thousands, per cent, fractions, signs and words. Any other is shown plainly."""
    sections, plain = style[:300].split(";"), f"{value:.15g}"
    which = 1 if value < 0 else 2 if value == 0 else 0
    section, sign = (sections[which], "") if which < len(sections) else (sections[0], "-" * (value < 0))
    bare = re.sub(r'"[^"]*"|\\.', "", section)
    if re.search(r"(?i)general|@|e[-+]|\[[<>=]", style) or not abs(value) < 1e15:
        return plain
    if fraction := re.search(r"[#0?]/(\?+|[1-9][0-9]*)", bare):
        part = Fraction(abs(value)).limit_denominator(
            10 ** len(fraction[1]) - 1 if "?" in fraction[1] else int(fraction[1])
        )
        whole, rest = divmod(part, 1)
        return sign + (f"{whole} {rest}" if whole and rest else str(whole or rest))
    number, words, placed = Decimal(plain).copy_abs() * (100 if "%" in bare else 1), sign, False
    for quoted, escaped, currency, digits, other in _PARTS.findall(section):
        if digits and placed:
            return plain
        words += _digits(number, digits) if digits else quoted + escaped + currency + other
        placed = placed or bool(digits)
    return words


def _digits(number: Decimal, pattern: str) -> str:
    before, _, after = pattern.partition(".")
    rounded = number.quantize(Decimal(1).scaleb(-len(after)), ROUND_HALF_UP, Context(prec=400))
    whole, _, places = f"{rounded:{',' * (',' in before)}f}".partition(".")
    places = places.rstrip("0").ljust(after.count("0"), "0")
    return whole.zfill(before.count("0")) + f".{places}" * bool(places)
