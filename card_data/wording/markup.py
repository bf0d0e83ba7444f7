"""The few markers that card text has. Everything else prints as typed.

`**bold**`, `*italic*`, `{icon:heart}`; a line that starts with `- ` or `1. ` is a list item; a blank line
starts a paragraph. A backslash before a marker prints the marker.
"""

import re
from typing import NamedTuple

BOLD, ITALIC, ICON = 1, 2, 4
Span = tuple[str, int]


class Line(NamedTuple):
    """A line as typed, before wrapping. `gap` is true if a blank line came before it."""

    spans: list[Span]
    bullet: str = ""
    gap: bool = False


_ITEM = re.compile(r"(?:[-*•]|([0-9]{1,2}[.)])) +(?=\S)")
_MARKER = re.compile(r"\\([\\*{•-]|(?<=[0-9]\\)[.)])|\{icon: *([\w/-]+) *\}|(\*+)")
_MARKED = re.compile(r"[\\*{]|^[-•](?= )|(?:(?<=^[0-9])|(?<=^[0-9]{2}))[.)](?= )")


def escape(text: str) -> str:
    """Text that prints exactly as it is."""
    if not _MARKED.search(text) and text.isprintable() and text[:1] != " ":
        return text
    return "\n".join(_MARKED.sub(r"\\\g<0>", line.strip()) for line in text.split("\n"))


def is_plain(text: str) -> bool:
    """Whether `parse` would give one line of one span, just as it is. Most text is, and this is quicker."""
    if "*" in text or "{" in text or "\\" in text or "\n" in text:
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
        lines.append(Line(_spans(line) if "*" in line or "\\" in line or "{" in line else [(line, 0)], bullet, gap))
        gap = False
    return lines


def _spans(line: str) -> list[Span]:
    pieces: list[Span] = []
    toggles: dict[int, int] = {}  # the pieces that are markers, and the style that each turns on or off
    opened: dict[int, int] = {}
    at = 0
    for marker in _MARKER.finditer(line):
        pieces.append((line[at : marker.start()], 0))
        at = marker.end()
        if not marker[3]:
            pieces.append((marker[2].lower(), ICON) if marker[2] else (marker[1], 0))
            continue
        before, after = line[marker.start() - 1 : marker.start()] or " ", line[at : at + 1] or " "
        for style in {1: (ITALIC,), 2: (BOLD,), 3: (BOLD, ITALIC)}.get(len(marker[3]), (0,)):
            # A single star inside a word or a sum, as in 2*3*4, is just a star.
            lone = len(marker[3]) == 1
            if style in opened and not before.isspace() and not (lone and _in_word(after)):
                toggles[opened.pop(style)] = toggles[len(pieces)] = style
            elif style and not after.isspace() and not (lone and (_in_word(before) or after in "/,.)")):
                opened[style] = len(pieces)
            pieces.append(({BOLD: "**", ITALIC: "*"}.get(style, marker[3]), 0))
    pieces.append((line[at:], 0))
    spans: list[Span] = []
    style = 0
    for index, (text, icon) in enumerate(pieces):
        if index in toggles:
            style ^= toggles[index]
        elif spans and not icon and spans[-1][1] == style:
            spans[-1] = (spans[-1][0] + text, style)
        elif text:
            spans.append((text, style | icon))
    return spans


def _in_word(character: str) -> bool:
    return character.isalnum() and character < "\u2e80"  # Chinese and Japanese have no spaces to mark words


def plain(text: str) -> str:
    """The words without their markers, one line for each line."""
    return "\n".join(
        f"{line.bullet} {''.join(f'[{words}]' if style & ICON else words for words, style in line.spans)}".strip()
        for line in parse(text)
    )
