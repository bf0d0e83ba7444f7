"""What a list's text brings from elsewhere: HTML, a typed `\\n`, a page's line breaks. Any other `<word>` stays."""

import re
from collections.abc import Callable
from html import unescape
from html.entities import html5
from itertools import pairwise
from urllib.parse import unquote

from card_data.wording.markup import BOLD, ITALIC, STRIKE, Span, escape, styled
from card_data.wording.pipe_tables import has_table

_STYLES = {"b": BOLD, "strong": BOLD, "i": ITALIC, "em": ITALIC, "s": STRIKE, "del": STRIKE, "strike": STRIKE}
_TABLE = re.compile(r"<table\b[^<>]{0,300}>(.*?)</table\s*>", re.IGNORECASE | re.DOTALL)
_TAG = re.compile(
    r"<(?P<end>/?)(?P<tag>[A-Za-z][A-Za-z0-9-]{0,20})(?P<rest>(?:\s+[\w-]+)?=[^<>]{0,600})?\s*/?>|<!--[^<>]{0,600}-->"
)
_BLOCKS = ("div", "center", "blockquote", "section", "tr", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6")
_INLINE = ("span", "font", "a")
_SMALL_DIGITS = {"sup": "⁰¹²³⁴⁵⁶⁷⁸⁹", "sub": "₀₁₂₃₄₅₆₇₈₉"}
_HONOURED = ("br", "p", "ul", "ol", "li", *_STYLES)
_PICTURE = re.compile(
    r"""<img\b[^<>]{0,600}?\bsrc=(?:"([^"<>]{1,600})"|'([^'<>]{1,600})'|([^\s"'<>]{1,600}))[^<>]{0,600}>"""
    r"|!\[[^][]{0,200}\]\(([^()\s]{1,600})(?: \"[^\"]{0,200}\")?\)",
    re.IGNORECASE,
)
_EDGE = r"\n|\\n|</?(?:br|p|div|ul|ol|center|hr|table)\b[^<>]{0,100}>"
_STARTS_LINE, _ENDS_LINE = (
    re.compile(form, re.IGNORECASE) for form in (rf"(?:\A|{_EDGE})\s*\Z", rf"\s*(?:\Z|{_EDGE})")
)
_FEWEST_WRAPS = 3
_TWICE_OPENED = re.compile(r"<([bi])>(\w[^<>\n]{0,60}\w)<\1>(?![^<]*</\1>)")  # a slash was forgotten
_PIECE = re.compile(
    r"<(?P<end>/?)(?P<tag>br|p|b|strong|i|em|s|del|strike|ul|ol|li)(?:\s+[\w-]+=[^<>]{0,300})?\s*/?>"
    r"|(?P<entity>&(?:#[0-9]{1,7}|#x[0-9a-f]{1,6}|[a-z][a-z0-9]{1,31});)"
    r"|(?P<kept>\\\\|\b[a-z]:\\\S*|(?-i:\\(?:nabla|neq?|neg|notin|nu|noindent|newpage)\b))"  # a path, or TeX
    r"|(?P<typed>(?-i:\\newline\b|(?:\\r)?\\n))",
    re.IGNORECASE,
)


def from_html(text: str, is_markup: bool = True) -> str:
    """Text with its line breaks, emphasis, lists and entities honoured. A name is not markup, and gets no emphasis."""
    if "<" not in text and "&" not in text and "\\n" not in text:
        return text
    text = _TWICE_OPENED.sub(r"<\1>\2</\1>", text)
    closed = set(re.findall(r"</([\w-]+)\s*>", text))
    if "<" in text:
        text = _without_other_tags(text, closed, is_markup)
    pieces: list[Span] = []
    depths = dict.fromkeys(_STYLES, 0)
    numbers: list[int | None] = []  # for each open list, its last item's number if it has numbers
    at, is_changed = 0, False

    def add(words: str) -> None:
        style = sum({_STYLES[tag] for tag, depth in depths.items() if depth}) if is_markup else 0
        pieces.append((words, style))

    for match in _PIECE.finditer(text):
        tag, is_end = (match["tag"] or "").lower(), bool(match["end"])
        # <B> or <P> that never closes is more likely a game's symbol.
        is_symbol = tag in _STYLES or (tag == "p" and match["tag"] == "P")
        is_unknown = match["entity"] and match[0][1] != "#" and match[0][1:] not in html5
        if match["kept"] or is_unknown or (is_symbol and match["tag"] not in closed):
            continue
        between = text[at : match.start()]
        add(between.lstrip() if pieces and pieces[-1][0].endswith(("- ", ". ")) and numbers else between)
        at, is_changed = match.end(), True
        if match["entity"]:
            add(escape(unescape(match[0])) if is_markup and unescape(match[0]).strip() else unescape(match[0]))
        elif tag in _STYLES:
            depths[tag] = max(0, depths[tag] + (-1 if is_end else 1))
        elif match["typed"] or tag == "br":
            add("\n")
            at += text.startswith("\n", at)
        elif tag == "p":
            add("" if numbers else "\n\n")
        elif tag != "li":
            _start_line(pieces)
            numbers[:] = numbers[:-1] if is_end else [*numbers, 0 if tag == "ol" else None]
        elif not is_end:
            _start_line(pieces)
            pieces.append((f"{_bullet(numbers)} ", 0))
    if not is_changed:
        return text
    add(text[at:])
    return re.sub(r"\n{3,}", "\n\n", styled(pieces)).strip()


def _without_other_tags(text: str, closed: set[str], is_markup: bool) -> str:
    """A `<word>` is a tag if it closes, or is HTML's own and has attributes. Any other is the game's."""

    def replaced(match: re.Match[str]) -> str:
        tag = (match["tag"] or "").lower()
        if tag == "img" and (name := re.search(r"""alt=["']([^"']+)|src=["']?([^"'>]+)""", match[0])):
            return f"[{name[1] or name[2].rpartition('/')[2].rsplit('.', 1)[0]}]"
        if tag in _HONOURED:
            return match[0]
        if tag == "hr" or (tag in _BLOCKS and (match["tag"] in closed or match["rest"])):
            return "\0"
        if tag in ("td", "th") and match["end"]:
            return " "
        return "" if not tag or match["tag"] in closed or (tag in _INLINE and match["rest"]) else match[0]

    bare = _TABLE.sub(lambda match: _pipe_table(match[1], is_markup), text) if "</table" in text.lower() else text
    bare = _TAG.sub(replaced, mended(bare))
    return text if bare == text else re.sub(r"(?<!\s)\s*+\0[\s\0]*+", "\n", bare).strip()


def has_pictures(text: str) -> bool:
    return bool(_PICTURE.search(text))


def with_pictures(text: str, shown: Callable[[str, bool], str | None]) -> str:
    """`shown` gets each picture's path and whether it has a line to itself, and gives what takes its place, if any."""

    def replaced(match: re.Match[str]) -> str:
        before = text[max(0, match.start() - 200) : match.start()]
        is_alone = bool(_STARTS_LINE.search(before) and _ENDS_LINE.match(text, match.end()))
        path = unescape(next(filter(None, match.groups())))
        words = shown(path if "://" in path else unquote(path), is_alone)
        return match[0] if words is None else words

    return _PICTURE.sub(replaced, text).strip()


def mended(text: str) -> str:
    """With raised and lowered digits as such, and the end of any `<br` that lacks it."""
    if "<" not in text:
        return text
    text = re.sub(r"<(su[pb])>([0-9]{1,9})</\1>", lambda m: "".join(_SMALL_DIGITS[m[1]][int(n)] for n in m[2]), text)
    return re.sub(r"<br (?![\w-]+=|\s*/?>)", "<br>", text)


def _pipe_table(html: str, is_markup: bool) -> str:
    """The same table in Markdown. What stands outside its cells, such as a caption, goes above it."""
    above, *parts = re.split(r"(?i)<tr\b[^<>]*>", html)
    rows = [
        [
            " ".join(from_html(re.sub(r"(?i)</t\w+\s*>", "", cell), is_markup).split()).replace("|", "¦")
            for cell in cells
        ]
        for part in parts
        if (cells := re.split(r"(?i)<t[dh]\b[^<>]*>", part)[1:])
    ]
    if not rows:
        return html
    width = max(map(len, rows))
    lines = [f"| {' | '.join([*row, *[''] * (width - len(row))])} |" for row in rows]
    return "\0".join(["", above, "\n".join([lines[0], "|---" * width + "|", *lines[1:]]), ""])


def _start_line(pieces: list[Span]) -> None:
    """Go to a new line, and leave no empty one."""
    while pieces and not pieces[-1][0].strip():
        pieces.pop()
    if pieces:
        words, style = pieces.pop()
        pieces.append((words.rstrip() + "\n", style))


def _bullet(numbers: list[int | None]) -> str:
    if not numbers or numbers[-1] is None:
        return "-"
    numbers[-1] += 1
    return f"{numbers[-1]}."


def unwrapped(text: str) -> str:
    """Text pasted from a page breaks its lines in mid-sentence. Those breaks go, if there are several."""
    if text.count("\n") < _FEWEST_WRAPS or has_table(text):
        return text
    lines = [line.strip() for line in text.split("\n")]
    full = 0.6 * max(map(len, lines))
    wraps = [
        len(line) >= max(30, full) and line[-1] not in ".!?:" and after[:1].islower() for line, after in pairwise(lines)
    ]
    if sum(wraps) < _FEWEST_WRAPS:
        return text
    ends = (
        " " if wrap or (len(line) >= full and line[-1].isalpha() and after[:1].isalnum()) else "\n"
        for wrap, (line, after) in zip(wraps, pairwise(lines), strict=True)
    )
    return "".join(line + end for line, end in zip(lines, [*ends, ""], strict=True))
