"""A workbook's number as a spreadsheet program shows it, by its format code."""

import math
import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from card_data.reading.lists.sources.sheet import Date, Number

_MONEY = '_("$"* #,##0{0}_);_("$"* \\(#,##0{0}\\);_("$"* "-"??_);_(@_)'
# The formats that a workbook names by number alone.
BUILT_IN = {1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?"}
BUILT_IN |= {13: "# ??/??", 18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 45: "mm:ss"}
BUILT_IN |= {46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0", 49: "@"}
BUILT_IN |= {15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy"}
# How these dates look is a setting of each computer, and is not in the file.
BY_COMPUTER = (14, 22, *range(27, 32), 36, *range(50, 59))
BUILT_IN |= dict.fromkeys(BY_COMPUTER, "yyyy-mm-dd") | {22: "yyyy-mm-dd hh:mm"}
BUILT_IN |= dict.fromkeys((5, 6), '"$"#,##0;("$"#,##0)') | dict.fromkeys((7, 8), '"$"#,##0.00;("$"#,##0.00)')
BUILT_IN |= dict.fromkeys((37, 38), "#,##0;(#,##0)") | dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)")
BUILT_IN |= {42: _MONEY.format(""), 44: _MONEY.format(".00")}
BUILT_IN |= {41: BUILT_IN[42].replace('"$"', ""), 43: BUILT_IN[44].replace('"$"', "")}

_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"?|\\(?P<escaped>.)|\[\$(?P<currency>[^]-]*)[^]]*\]|\[(?P<test>[<>=]=?|<>)(?P<bound>-?\d+(?:\.\d+)?)\]'
    r"|(?P<code>\[(?:h+|m+|s+)\]|general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|[0#?.,%/@;])"
    r"|(?P<space>_.)|\[[^]]*\]|\*.|(?P<other>.)",
    re.DOTALL | re.IGNORECASE,
)
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}
_PADDING = {"0": "0", "?": " ", "#": ""}
_SECONDS = {"h": 3600, "m": 60, "s": 1}
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
# A format's language, where it is not English: [$-407] or [$-de-DE]. F800 is the computer's own long date.
_OTHER_LANGUAGE = re.compile(r"\[\$-(?!en\b|[0-9a-f]*09\])", re.IGNORECASE)
_EXACT = Context(prec=1000)


class _Token(NamedTuple):
    """A part of a format. Words that print as they are have no `code`."""

    code: str
    text: str


class _Section(NamedTuple):
    tokens: list[_Token]
    condition: tuple[str, float] | None


@lru_cache(maxsize=512)
def _sections(style: str) -> list[_Section]:
    sections = [_Section([], None)]
    for match in _TOKEN.finditer(style[:300]):
        if match["code"] == ";":
            sections.append(_Section([], None))
        elif match["test"] in _TESTS:
            sections[-1] = _Section(sections[-1].tokens, (match["test"], float(match["bound"])))
        elif match["code"]:
            sections[-1].tokens.append(_Token(match["code"].lower(), match["code"]))
        elif words := match["quoted"] or match["escaped"] or match["currency"] or match["other"]:
            sections[-1].tokens.append(_Token("", words))
        elif match["space"]:
            sections[-1].tokens.append(_Token("", " "))
    return sections


def shown_text(text: str, style: str) -> str:
    """Text in a cell whose format has a part for text, as `"Level "@` has."""
    if style == "General":
        return text
    sections = _sections(style)
    tokens = sections[-1].tokens
    if len(sections) < 4 and all(token.code != "@" for token in tokens):
        return text
    pieces = ("\0" if token.code in ("@", "general") else token.text for token in tokens)
    before, is_placed, after = "".join(pieces).partition("\0")
    return before + text + after.replace("\0", "") if is_placed else before


def shown_number(value: float, style: str, from_1904: bool = False) -> str:
    """A `Number`, or a `Date` if the format shows a day, a month or a year."""
    plain = f"{value:.15g}"
    if 1e-10 < abs(value) < 1e-4:
        plain = f"{Decimal(plain):f}"
    if style == "General" or not abs(value) < 1e100:
        return Number.shown_as(plain, value)
    tokens, sign = _choose(_sections(style), value)
    codes = [token.code for token in tokens]
    units = {code.lstrip("[")[0] for code in codes if code} & set("ymdhs")
    if "general" in codes or "@" in codes:
        text = "".join(plain.lstrip("-") if t.code in ("general", "@") else t.text for t in tokens)
    elif units & {"y", "d"} or (units == {"m"} and not any(code.startswith("[") for code in codes)):
        has_names = any(code.startswith(("mmm", "ddd")) for code in codes)
        if has_names and _OTHER_LANGUAGE.search(style):
            tokens = _sections(BUILT_IN[14])[0].tokens
        return _date(value, tokens, from_1904) or Number.shown_as(plain, value)
    elif units:
        text = _time(abs(value), tokens)
    elif "/" in codes and codes.index("/") and codes[codes.index("/") - 1] in _PADDING:
        text = _fraction(Fraction(plain.lstrip("-")), tokens)
    else:
        text = _decimal(Decimal(plain).copy_abs(), tokens)
    text = " ".join(text.split())
    if sign and text and not units and set(codes) & set(_PADDING) and text == _zero(tokens):
        sign = ""
    return Number.shown_as(sign + text if text else "", value)


def _zero(tokens: list[_Token]) -> str:
    """What a section shows for a value that rounds to nothing."""
    is_fraction = any(token.code == "/" for token in tokens)
    return " ".join((_fraction(Fraction(0), tokens) if is_fraction else _decimal(Decimal(0), tokens)).split())


def _choose(sections: list[_Section], value: float) -> tuple[list[_Token], str]:
    """The section for this value, and the minus sign if the section does not bring its own."""
    sign = "-" if value < 0 else ""
    numeric = sections[:3]
    if len(numeric) > 1 and any(token.code == "@" for token in numeric[-1].tokens):
        numeric = numeric[:-1]
    if any(section.condition for section in numeric):
        for index, (tokens, condition) in enumerate(numeric):
            if condition is None and index == 1 and len(numeric) == 3:
                condition = ("<", 0)
            if condition is None or _TESTS[condition[0]](value, condition[1]):
                only_negatives = condition is not None and condition[0] in ("<", "<=", "=") and condition[1] <= 0
                return tokens, "" if only_negatives else sign
        return [_Token("general", "")], sign
    if value < 0 and len(numeric) > 1:
        return numeric[1].tokens, ""
    return numeric[2 if value == 0 and len(numeric) > 2 else 0].tokens, sign


def _decimal(number: Decimal, tokens: list[_Token]) -> str:
    codes = [token.code for token in tokens]
    if "%" in codes:
        number = number.scaleb(2)
    exponent = ""
    if at := next((at for at, code in enumerate(codes) if code in ("e+", "e-")), 0):
        number, power = _scientific(number, codes[:at])
        sign = "-" if power < 0 else codes[at][1].strip("-")
        exponent = tokens[at].text[0] + sign + _whole(str(abs(power)), tokens[at + 1 :])
        tokens, codes = tokens[:at], codes[:at]
    digits = [at for at, code in enumerate(codes) if code in _PADDING]
    if not digits:
        return "".join(token.text for token in tokens)
    point = codes.index(".") if "." in codes else len(codes)
    whole_digits = [at for at in digits if at < point]
    # A comma between digits parts the thousands. One after them divides by a thousand.
    commas = [at for at, code in enumerate(codes) if code == "," and at and codes[at - 1] in (*_PADDING, ",")]
    parting = [at for at in commas if whole_digits and at < whole_digits[-1]]
    number = number.scaleb(-3 * (len(commas) - len(parting)))
    places = len(digits) - len(whole_digits)
    whole, _, part = f"{number.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, _EXACT):f}".partition(".")
    before = [token for at, token in enumerate(tokens[:point]) if at not in commas]
    after = [token for at, token in enumerate(tokens) if at > point and at not in commas]
    return _whole(whole.lstrip("0"), before, bool(parting)) + _places(part.rstrip("0"), after) + exponent


def _scientific(number: Decimal, codes: list[str]) -> tuple[Decimal, int]:
    point = codes.index(".") if "." in codes else len(codes)
    step = max(1, sum(code in _PADDING for code in codes[:point]))
    last = Decimal(1).scaleb(-sum(code in _PADDING for code in codes[point:]))
    power = number.adjusted() // step * step if number else 0
    if number.scaleb(-power).quantize(last, ROUND_HALF_UP, _EXACT) >= 10**step:
        power += step
    return number.scaleb(-power), power


def _whole(digits: str, tokens: list[_Token], thousands: bool = False) -> str:
    """Digits fill their places from the right, and the first place takes all that are left."""
    places = [at for at, token in enumerate(tokens) if token.code in _PADDING]
    pieces = [token.text for token in tokens]
    if not places:
        return "".join(pieces) + digits
    left, written = list(digits), 0
    for at in reversed(places):
        taken = [left.pop() for _ in range(len(left) if at == places[0] else min(1, len(left)))]
        pieces[at] = ""
        for digit in taken or _PADDING[tokens[at].code]:
            comma = "," if thousands and written and written % 3 == 0 and digit != " " else ""
            pieces[at] = digit + comma + pieces[at]
            written += 1
    return "".join(pieces)


def _places(digits: str, tokens: list[_Token]) -> str:
    left = iter(digits)
    text = "".join(next(left, _PADDING[token.code]) if token.code in _PADDING else token.text for token in tokens)
    return f".{text}" if digits or any(token.code == "0" for token in tokens) else text


def _fraction(number: Fraction, tokens: list[_Token]) -> str:
    start = slash = [token.code for token in tokens].index("/")
    while start and tokens[start - 1].code in _PADDING:
        start -= 1
    end = slash + 1
    while end < len(tokens) and (tokens[end].code in _PADDING or tokens[end].text.isdecimal()):
        end += 1
    below = "".join(token.text for token in tokens[slash + 1 : end])
    if below.isdecimal() and int(below):
        denominator = int(below)
        numerator = math.floor(number * denominator + Fraction(1, 2))
    else:
        numerator, denominator = number.limit_denominator(10 ** max(1, len(below)) - 1).as_integer_ratio()
    whole = 0
    if has_whole := any(token.code in _PADDING for token in tokens[:start]):
        whole, numerator = divmod(numerator, denominator)
    before = [token for token in tokens[:start] if token.code != ","]
    after = "".join(token.text for token in tokens[end:])
    if has_whole and not numerator:
        return _whole(str(whole), before).rstrip() + after
    return f"{_whole(str(whole or ''), before)}{numerator}/{denominator}{after}"


def _time(days: float, tokens: list[_Token]) -> str:
    codes = [token.code for token in tokens]
    places = codes[codes.index(".") :].count("0") if "." in codes else 0
    seconds, part = divmod(round(days * 86400 * 10 ** min(places, 6)), 10 ** min(places, 6))
    digits = iter(str(part).zfill(min(places, 6)))
    half = "PM" if seconds % 86400 >= 43200 else "AM"
    pieces = []
    for code, text in tokens:
        unit = code.strip("[]")
        if unit[:1] in _SECONDS:
            amount = seconds // _SECONDS[unit[0]]
            if unit == code:
                amount %= 24 if unit[0] == "h" else 60
            if unit[0] == "h" and {"am/pm", "a/p"} & set(codes):
                amount = amount % 12 or 12
            pieces.append(str(amount).zfill(min(2, len(unit))))
        elif code == "0":
            pieces.append(next(digits, "0"))
        else:
            pieces.append({"am/pm": half, "a/p": half[0]}.get(code, text))
    return "".join(pieces)


def _date(days: float, tokens: list[_Token], from_1904: bool) -> Date | None:
    if not 0 <= days < 2_900_000:
        return None
    # Spreadsheets count a 29 February 1900, which there was not.
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if days < 60 else 30)
    day = start + timedelta(seconds=round(days * 86400))
    month, weekday = _MONTHS.split()[day.month - 1], _DAYS.split()[day.weekday()]
    # By the length of the code, from one letter up.
    forms = {
        "y": [f"{day.year % 100:02}"] * 2 + [str(day.year)],
        "m": [str(day.month), f"{day.month:02}", month[:3], month, month[0]],
        "d": [str(day.day), f"{day.day:02}", weekday[:3], weekday],
    }
    units = [(at, token.code[0]) for at, token in enumerate(tokens) if token.code[:1] in ("y", "m", "d", "h", "s")]
    tokens, order = list(tokens), f" {''.join(unit for _, unit in units)} "
    for index, (at, unit) in enumerate(units):
        size = len(tokens[at].code)
        is_minutes = unit == "m" and size < 3 and (order[index] == "h" or order[index + 2] == "s")
        if unit in forms and not is_minutes:
            tokens[at] = _Token("", forms[unit][:size][-1])
    return Date(" ".join(_time(days, tokens).split()))
