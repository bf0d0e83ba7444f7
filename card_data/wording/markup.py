"""The few markers that card text has. Everything else prints as typed.

`**bold**`, `*italic*`, `{icon:heart}`; a line that starts with `- ` or `1. ` is a list item; a blank line
starts a paragraph. A backslash before a marker prints the marker.

Emphasis that was not typed, such as a spreadsheet cell's, is carried by switches: Unicode noncharacters, which no
font draws and no text holds. Each turns one style on or off, anywhere in a word, until the end of its line.
"""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

BOLD, ITALIC, ICON, STRIKE = 1, 2, 4, 8
DAGGER = "†"  # marks a house rule
Span = tuple[str, int]
_SWITCHES = {"\ufdd0": BOLD, "\ufdd1": ITALIC, "\ufdd2": STRIKE}
_SWITCH = re.compile("([\ufdd0-\ufdd2])")
_STARS = {1: (ITALIC,), 2: (BOLD,), 3: (BOLD, ITALIC)}


class Line(NamedTuple):
    """A line as typed, before wrapping. `gap` is true if a blank line came before it."""

    spans: list[Span]
    bullet: str = ""
    gap: bool = False


_ITEM = re.compile(r"(?:[-*•]|([0-9]{1,2}[.)])) +(?=\S)")
_MARKER = re.compile(r"\\([\\*{•-]|(?<=[0-9]\\)[.)])|\{icon: *([\w/-]+) *\}|(\*+)|([\ufdd0-\ufdd2])")
_LETTERS = re.compile(r"\w{1,60}")
_ICON = re.compile(r"(\{icon: *[\w/-]+ *\})")
_MARKED = re.compile(r"[\\*{]|^[-•](?= )|(?:(?<=^[0-9])|(?<=^[0-9]{2}))[.)](?= )")


def escape(text: str) -> str:
    """Text that prints exactly as it is."""
    if not _MARKED.search(text) and text.isprintable() and text[:1] != " ":
        return text
    return "\n".join(_MARKED.sub(r"\\\g<0>", line.strip()) for line in text.split("\n"))


def escape_but_icons(text: str) -> str:
    """Text that prints as it is, except that `{icon:coin}` is an icon."""
    escaped = escape(text)
    return re.sub(r"\\" + _ICON.pattern, r"\1", escaped) if "{" in text else escaped


def styled(spans: Iterable[Span]) -> str:
    """Markup for runs of text that are bold, italic or struck out. The runs may hold markers of their own."""
    pieces = []
    for text, style in spans:
        switches = "".join(switch for switch, bit in _SWITCHES.items() if style & bit)
        pieces.append("\n".join(_between(switches, line) for line in text.split("\n")))
    return "".join(pieces)


def _between(switches: str, line: str) -> str:
    """Spaces at the ends, and a list item's bullet, stay outside, so that the line is still read as it was."""
    words = line.strip()
    if item := _ITEM.match(words):
        words = words[item.end() :]
    if not words or not switches:
        return line
    end = len(line.rstrip())
    return line[: end - len(words)] + switches + words + switches + line[end:]


def runs(text: str) -> list[Span]:
    """The runs that `styled` was given. Typed markers are left as they are."""
    found, style = [], 0
    for piece in _SWITCH.split(text):
        if piece in _SWITCHES:
            style ^= _SWITCHES[piece]
        elif piece:
            found.append((piece, style))
    return found


def unstyled(text: str) -> str:
    """The text without the emphasis that `styled` gave it."""
    return text if text.isascii() else _SWITCH.sub("", text)


def is_plain(text: str) -> bool:
    """Whether `parse` would give one line of one span, just as it is. Most text is, and this is quicker."""
    if "*" in text or "{" in text or "\\" in text or "\n" in text or unstyled(text) != text:
        return False
    return bool(text) and text == text.strip() and not _ITEM.match(text)


def parse(text: str) -> list[Line]:
    """Split text into lines of styled spans."""
    lines: list[Line] = []
    gap = False
    for typed in text.split("\n"):
        line, bullet = typed.strip(), ""
        if not line:
            gap = bool(lines)
            continue
        if item := _ITEM.match(line):
            line, bullet = line[item.end() :], item[1] or "•"
        lines.append(Line(_spans(line) if _MARKER.search(line) else [(line, 0)], bullet, gap))
        gap = False
    return lines


def _spans(line: str) -> list[Span]:
    markers = list(_MARKER.finditer(line))
    paired = _pair_stars(line, [marker for marker in markers if marker[3]])
    pieces: list[Span] = []
    starred = switched = at = 0
    for marker in markers:
        pieces.append((line[at : marker.start()], starred | switched))
        at = marker.end()
        if marker[1]:
            pieces.append((marker[1], starred | switched))
        elif marker[2]:
            pieces.append((marker[2].lower(), starred | switched | ICON))
        elif marker[4]:
            switched ^= _SWITCHES[marker[4]]
        else:
            for style in _STARS.get(len(marker[3]), (0,)):
                if (marker.start(), style) in paired:
                    starred ^= style
                else:
                    pieces.append(({BOLD: "**", ITALIC: "*"}.get(style, marker[3]), starred | switched))
    pieces.append((line[at:], starred | switched))
    spans: list[Span] = []
    for text, style in pieces:
        if spans and not style & ICON and spans[-1][1] == style:
            spans[-1] = (spans[-1][0] + text, style)
        elif text:
            spans.append((text, style))
    return spans


def _pair_stars(line: str, stars: list[re.Match[str]]) -> set[tuple[int, int]]:
    """The runs of stars that open or close an emphasis: where each starts, and the style."""
    paired: set[tuple[int, int]] = set()
    opened: dict[int, re.Match[str]] = {}
    to_come = Counter(run[0] for run in stars)
    for run in stars:
        to_come[run[0]] -= 1
        before, after = _neighbours(line, run)
        # A single star inside a word or a sum, as in 2*3*4, is just a star.
        lone = len(run[0]) == 1
        for style in _STARS.get(len(run[0]), ()):
            opener = opened.get(style)
            if opener and not _LETTERS.fullmatch(line, opener.end(), run.start()):
                # Stars inside a word emphasise a part of that word, or else stand for its letters, as in d**n.
                if _splits_word(line, opener):
                    del opened[style]
                    opener = None
                elif _splits_word(line, run) and to_come[run[0]] % 2:
                    continue
            if opener and not before.isspace() and not (lone and _in_word(after)):
                paired |= {(opened.pop(style).start(), style), (run.start(), style)}
            elif not after.isspace() and not (lone and (_in_word(before) or after in "/,.)")):
                opened[style] = run
    return paired


def _neighbours(line: str, run: re.Match[str]) -> tuple[str, str]:
    before = line[run.start() - 1] if run.start() else " "
    return before, line[run.end() : run.end() + 1] or " "


def _splits_word(line: str, run: re.Match[str]) -> bool:
    before, after = _neighbours(line, run)
    if before.islower() and after.isupper():
        return False
    return _in_word(before) and _in_word(after) and before.isdigit() == after.isdigit()


def _in_word(character: str) -> bool:
    return character.isalnum() and character < "\u2e80"  # Chinese and Japanese have no spaces to mark words


def plain(text: str) -> str:
    """The words without their markers, one line for each line."""
    return "\n".join(
        f"{line.bullet} {''.join(f'[{words}]' if style & ICON else words for words, style in line.spans)}".strip()
        for line in parse(text)
    )
