"""Where each table, key and value of valid TOML lies in its text, which tomli does not keep. Keys are as written."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import tomli

from card_data.model.places import KeyPath

_QUOTED = r'"(?:[^"\\\r\n]++|\\.)*+"|\'[^\'\r\n]*\''
_PART = rf"(?:[\w-]++|{_QUOTED})"
_KEY = rf"{_PART}(?:[ \t]*\.[ \t]*{_PART})*"
_SCALAR = rf'"""(?:[^"\\]++|\\.|""?(?!"))*+"{{3,5}}|\'\'\'.*?\'{{3,5}}|{_QUOTED}|[\w+.:-]++(?: \d\d:[\w+.:-]*)?'
_LINE_REST = r"[ \t]*(?:#[^\r\n]*)?(?:\r\n|\r|\n|\Z)"
_BLANK_LINES = r"(?:[ \t]*(?:#[^\r\n]*)?(?:\r\n|\r|\n))*+"
# A header, or a key. A key's value is taken too unless it has members.
_STATEMENT = re.compile(
    rf"{_BLANK_LINES}(?P<line>)[ \t]*(?:(?P<open>\[\[?)[ \t]*(?P<table>{_KEY})[ \t]*\]\]?{_LINE_REST}"
    rf"|(?P<key>{_KEY})[ \t]*=[ \t]*(?:(?P<value>{_SCALAR}){_LINE_REST})?)",
    re.DOTALL,
)
# A run of keys whose values have no members.
_PLAIN_KEYS = re.compile(rf"(?:{_BLANK_LINES}[ \t]*{_KEY}[ \t]*=[ \t]*(?:{_SCALAR}){_LINE_REST})*+", re.DOTALL)
_MEMBER_KEY = re.compile(rf"({_KEY})[ \t]*=[ \t]*")
_VALUE = re.compile(_SCALAR, re.DOTALL)
_REST = re.compile(_LINE_REST)
_GAP = re.compile(r"(?:[\s,]++|#[^\r\n]*+)*+")


class Span(NamedTuple):
    start: int
    end: int


class Node(NamedTuple):
    """A key with its value, or an item of an array. At the top of a section, `whole` is its lines."""

    keys: KeyPath
    whole: Span
    value: Span
    members: "tuple[Node, ...]" = ()


class Section:
    """A header's line and the keys under it. The first of a file has no header."""

    def __init__(self, text: str, keys: KeyPath, header: Span) -> None:
        self._text, self.keys, self.header = text, keys, header
        self.end = header.end

    @cached_property
    def nodes(self) -> list[Node]:
        """Found when they are asked for, since a change to one card needs no other's."""
        nodes, at = [], self.header.end
        while at < self.end:
            nodes.append(_statement(self._text, self.keys, _matched(_STATEMENT, self._text, at)))
            at = nodes[-1].whole.end
        return nodes


def sections_of(text: str) -> list[Section]:
    sections = [Section(text, (), Span(0, 0))]
    counts: dict[KeyPath, int] = {}
    while True:
        last = sections[-1]
        last.end = _matched(_PLAIN_KEYS, text, last.end).end()
        if not (match := _STATEMENT.match(text, last.end)):
            return sections
        if match["table"]:
            keys = _table_keys(match["table"], match["open"] == "[[", counts)
            sections.append(Section(text, keys, Span(match.start("line"), match.end())))
        else:
            last.end = _statement(text, last.keys, match).whole.end


def _statement(text: str, table: KeyPath, match: re.Match[str]) -> Node:
    keys, start = table + _parts(match["key"]), match.start("line")
    if match["value"]:
        return Node(keys, Span(start, match.end()), Span(*match.span("value")))
    node = _node(text, keys, start, match.end())
    return node._replace(whole=Span(start, _matched(_REST, text, node.value.end).end()))


def key_places(text: str) -> Iterator[tuple[KeyPath, int]]:
    """Every table, key and item of an array, with where it starts."""
    for section in sections_of(text):
        yield section.keys, section.header.start
        waiting = section.nodes[::-1]
        while waiting:
            node = waiting.pop()
            yield node.keys, node.whole.start
            waiting += reversed(node.members)


def _table_keys(written: str, is_item: bool, counts: dict[KeyPath, int]) -> KeyPath:
    keys: KeyPath = ()
    parts = _parts(written)
    for position, part in enumerate(parts, 1):
        keys += (part,)
        if is_item and position == len(parts):
            counts[keys] = counts.get(keys, -1) + 1
        if keys in counts:
            keys += (counts[keys],)
    return keys


@lru_cache(maxsize=4096)
def _parts(written: str) -> KeyPath:
    parts = re.findall(_PART, written)
    return tuple(tomli.loads(f"key = {part}")["key"] if part[0] in "\"'" else part for part in parts)


def _node(text: str, keys: KeyPath, start: int, value: int) -> Node:
    if text[value] not in "[{":
        end = _matched(_VALUE, text, value).end()
        return Node(keys, Span(start, end), Span(value, end))
    members: list[Node] = []
    at = _matched(_GAP, text, value + 1).end()
    while text[at] not in "]}":
        if text[value] == "{":
            key = _matched(_MEMBER_KEY, text, at)
            members.append(_node(text, keys + _parts(key[1]), at, key.end()))
        else:
            members.append(_node(text, (*keys, len(members)), at, at))
        at = _matched(_GAP, text, members[-1].whole.end).end()
    return Node(keys, Span(start, at + 1), Span(value, at + 1), tuple(members))


def _matched(pattern: re.Pattern[str], text: str, at: int) -> re.Match[str]:
    match = pattern.match(text, at)
    assert match, "the text has been parsed already"
    return match


def starts_with(keys: KeyPath, start: KeyPath) -> bool:
    return keys[: len(start)] == start


def nodes_toward(sections: list[Section], keys: KeyPath) -> list[Node]:
    """The nodes on the way to a key, outermost first. The last is its own, if it has one."""
    found: list[Node] = []
    nodes = [node for section in sections if starts_with(keys, section.keys) for node in section.nodes]
    while inner := next((node for node in nodes if starts_with(keys, node.keys)), None):
        found.append(inner)
        nodes = list(inner.members)
    return found
