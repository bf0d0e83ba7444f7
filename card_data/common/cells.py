"""A CSV cell that a spreadsheet program leaves as text: an apostrophe marks it, and is not a part of its words."""

import re

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_TRUTH_NUMBER_OR_DATE = (
    rf"true|false|[0-9]+e[0-9]+|[0-9:]+ ?[ap]m?|[0-9]+[-/][0-9]+|[0-9]+[ -]{_MONTH}|{_MONTH}[ -][0-9]+"
)
# A program that expects another separator ignores the quotes, and starts a cell in the middle of ours.
_NOT_TEXT = (
    rf"\A{{}}(?='*+(?:\s*+[=+\-@＝＋－＠]|(?:{_TRUTH_NUMBER_OR_DATE})\Z))"
    r"""|(?<=[;\t]){}(?='*+"*+[=+\-@])|(?<=[,\n]){}(?='*+"*+=)"""
)
_PLACE, _MARK = (re.compile(_NOT_TEXT.replace("{}", mark), re.IGNORECASE) for mark in ("", "'"))
_NEGATIVE = re.compile(r"-[0-9]+([.,][0-9]+)?")


def guarded(words: str) -> str:
    return words if _NEGATIVE.fullmatch(words) else _PLACE.sub("'", words)


def unguarded(cell: str) -> str:
    return _MARK.sub("", cell) if "'" in cell else cell
