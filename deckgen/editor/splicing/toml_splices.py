"""The smallest change of TOML text for each edit. Keys are as the file spells them."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Any

from card_data.model.places import KeyPath, Table
from card_data.reading.toml.spans import Node, Section, Span, nodes_toward, sections_of, starts_with
from deckgen.editor.splicing.encoded import ends_a_line, newline_of
from deckgen.editor.splicing.toml_values import dotted, written

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)")
_BLANK_LINE = re.compile(r"[ \t]*(?:\r\n|\r|\n)")
_KEY_WORD = re.compile(r""""(?:[^"\\]|\\.)*"|'[^']*'|[\w-]+""")
_TO_COMMA = re.compile(r"(?:\s|#[^\r\n]*+)*+,")


def _spliced(text: str, span: Span, new: str = "") -> str:
    return text[: span.start] + new + text[span.end :]


def _with_lines(text: str, at: int, lines: str) -> str:
    if not ends_a_line(text[:at]):
        lines = newline_of(text) + lines
    return _spliced(text, Span(at, at), lines)


def _indent(text: str, at: int) -> str:
    line = text[at : at + 80]
    return line[: len(line) - len(line.lstrip(" \t"))]


def changing(text: str, sections: list[Section], keys: KeyPath, value: Any, once: bool = False) -> Iterator[str]:
    """Ways to give a key its value, or with None to remove it. With `once`, the text is not searched again."""
    if value is not None:
        yield from _putting(text, sections, keys, value)
    else:
        yield (_without_one(text, sections, keys) or text) if once else _without(text, sections, keys)


def _putting(text: str, sections: list[Section], keys: KeyPath, value: Any) -> Iterator[str]:
    """Ways to give a key its value, the likeliest first. TOML allows each of them only in some files."""
    newline, path = newline_of(text), nodes_toward(sections, keys)
    if path and path[-1].keys == keys:
        span = path[-1].value
        for like in (text[span.start], ""):
            yield _spliced(text, span, written(value, newline if len(path) == 1 else "", like))
        return
    if path:
        table = path[-1]
        yield _with_member(text, table, len(table.members), f"{dotted(keys[len(table.keys) :])} = {written(value)}")
        return
    home = max((each for each in sections if starts_with(keys[:-1], each.keys)), key=lambda each: len(each.keys))
    rest = keys[len(home.keys) :]
    indent = _indent(text, home.nodes[-1].whole.start) if home.nodes else ""
    as_line = _with_lines(text, home.end, f"{indent}{dotted(rest)} = {written(value, newline)}{newline}")
    has_kin = any(node.keys[len(home.keys)] == rest[0] for node in home.nodes)
    if len(rest) == 1 or has_kin or any(isinstance(key, int) for key in keys):
        yield as_line
    kin = max(reversed(sections), key=lambda each: _shared(each.keys, keys))
    at = kin.end if _shared(kin.keys, keys) else len(text)
    header, own = (keys, value) if isinstance(value, dict) else (keys[:-1], {str(keys[-1]): value})
    yield _with_block(text, at, _block(f"[{dotted(header)}]", own, newline))
    yield as_line


def _block(header: str, table: Table, newline: str) -> str:
    lines = (f"{dotted([key])} = {written(value, newline)}" for key, value in table.items())
    return newline.join([header, *lines, ""])


def _shared(one: KeyPath, other: KeyPath) -> int:
    return next((n for n in range(min(len(one), len(other)), 0, -1) if one[:n] == other[:n]), 0)


def _with_block(text: str, at: int, block: str) -> str:
    """After what ends at `at`, and a blank line."""
    is_apart = not at or bool(re.search(r"(\n\r?\n|\r\r)\Z", text[max(0, at - 4) : at]))
    return _with_lines(text, at, block if is_apart else newline_of(text) + block)


def _with_member(text: str, parent: Node, position: int, member: str) -> str:
    if not parent.members:
        at = parent.value.start + 1
        return _spliced(text, Span(at, at), f" {member} " if text[at] == "}" else member)
    beside = parent.members[min(position, len(parent.members) - 1)].whole
    before = re.search(r"(?:\r\n|\r|\n)[ \t]*\Z", text[parent.value.start : beside.start])
    gap = before[0] if before else " "
    if position < len(parent.members):
        return _spliced(text, Span(beside.start, beside.start), f"{member},{gap}")
    return _spliced(text, Span(beside.end, beside.end), f",{gap}{member}")


def _without_member(text: str, parent: Node, member: Node) -> str:
    start, end = member.whole
    position = parent.members.index(member)
    if comma := _TO_COMMA.match(text, end):
        between = text[end : comma.end() - 1] if "#" in comma[0] else ""
        rest = text[comma.end() :].lstrip(" \t")
        head = text[:start].rstrip(" \t")
        if ends_a_line(head) and not between and (blank := _BLANK_LINE.match(rest)):
            return head + rest[blank.end() :]
        return text[:start] + between + rest
    if position and "#" not in text[parent.members[position - 1].whole.end : start]:
        start = parent.members[position - 1].whole.end
    return _spliced(text, Span(start, end))


def _without(text: str, sections: list[Section], keys: KeyPath) -> str:
    """A table takes its comments with it. A key leaves the comment on its line."""
    while (smaller := _without_one(text, sections, keys)) is not None:
        text, sections = smaller, sections_of(smaller)
        if isinstance(keys[-1], int):
            break  # the next item has taken its number
    return text


def _without_one(text: str, sections: list[Section], keys: KeyPath) -> str | None:
    if spans := _blocks(text, sections, keys):
        for span in reversed(spans):
            text = _spliced(text, _with_a_gap(text, span))
        return text
    for parent in reversed(nodes_toward(sections, keys[:-1])):
        if member := next((each for each in parent.members if starts_with(each.keys, keys)), None):
            return _without_member(text, parent, member)
    for node in (node for section in sections for node in section.nodes if starts_with(node.keys, keys)):
        rest = text[node.value.end : node.whole.end].lstrip(" \t")
        return _spliced(text, node.whole, _indent(text, node.whole.start) + rest if rest.startswith("#") else "")
    return None


def _blocks(text: str, sections: list[Section], keys: KeyPath, with_comment: bool = True) -> list[Span]:
    """The lines of a table and of those within it. Other tables may lie between them."""
    spans: list[Span] = []
    for before, section in pairwise(sections):
        if starts_with(section.keys, keys):
            if spans and starts_with(before.keys, keys):
                spans[-1] = Span(spans[-1].start, section.end)
            else:
                start = _comment_start(text, before.end, section.header.start) if with_comment else section.header.start
                spans.append(Span(start, section.end))
            spans[-1] = Span(spans[-1].start, _comment_end(text, section.end))
    return spans


def _comment_start(text: str, earliest: int, header: int) -> int:
    """Comment lines that touch a header are about it, unless they open the file."""
    start = earliest
    for line in _LINE.finditer(text, earliest, header):
        if not line[0].strip():
            start = line.end()
    return start or header


def _comment_end(text: str, at: int) -> int:
    """Comment lines that touch a table's last key are about it, unless they touch the next header too."""
    end = at
    while (line := _LINE.match(text, end)) and line[0].lstrip().startswith("#"):
        end = line.end()
    return end if end == len(text) or _BLANK_LINE.match(text, end) else at


def _with_a_gap(text: str, span: Span) -> Span:
    """With the blank line that parted it from its neighbour."""
    if after := _BLANK_LINE.match(text, span.end):
        return Span(span.start, after.end())
    before = re.search(r"(?:\r\n|\r(?!\n)|\n)(\r\n|\r|\n)\Z", text[max(0, span.start - 4) : span.start])
    return Span(span.start - len(before[1]), span.end) if before and span.end == len(text) else span


def _inline_array(sections: list[Section], keys: KeyPath) -> Node | None:
    path = nodes_toward(sections, keys)
    return path[-1] if path and path[-1].keys == keys else None


def _with_item(text: str, sections: list[Section], keys: KeyPath, position: int, block: str) -> str:
    if previous := _blocks(text, sections, (*keys, position - 1)):
        return _with_block(text, previous[-1].end, block)
    if following := _blocks(text, sections, (*keys, position)):
        return _with_lines(text, following[0].start, block + newline_of(text))
    above = _blocks(text, sections, keys[:-1]) if keys[1:] else []
    return _with_block(text, above[-1].end if above else len(text), block)


def with_new_items(text: str, sections: list[Section], keys: KeyPath, position: int, tables: Sequence[Table]) -> str:
    if array := _inline_array(sections, keys):
        return _with_member(text, array, position, ", ".join(map(written, tables)))
    newline = newline_of(text)
    blocks = (_block(f"[[{dotted(keys)}]]", table, newline) for table in tables)
    return _with_item(text, sections, keys, position, newline.join(blocks))


def with_keys_renamed(text: str, sections: list[Section], paths: Collection[KeyPath], new: str) -> str:
    """The last key of each path, wherever a header or a dotted key spells it."""
    spots: list[Span] = []

    def look(keys: KeyPath, above: KeyPath, span: Span, within: Sequence[Node]) -> None:
        depths = [depth for depth in range(len(above), len(keys)) if isinstance(keys[depth], str)]
        for depth, word in zip(depths, _KEY_WORD.finditer(text, *span), strict=False):
            if keys[: depth + 1] in paths:
                spots.append(Span(*word.span()))
        for node in within:
            look(node.keys, keys, Span(node.whole.start, node.value.start), node.members)

    for section in sections:
        look(section.keys, (), section.header, section.nodes)
    for span in sorted(spots, reverse=True):
        text = _spliced(text, span, dotted([new]))
    return text


def with_item_again(
    text: str, sections: list[Section], keys: KeyPath, position: int, before: int, with_comment: bool
) -> str:
    if array := _inline_array(sections, keys):
        start, end = array.members[position].whole
        return _with_member(text, array, before, text[start:end])
    block = "".join(text[start:end] for start, end in _blocks(text, sections, (*keys, position), with_comment))
    return _with_item(text, sections, keys, before, block if ends_a_line(block) else block + newline_of(text))


def as_array(text: str, sections: list[Section], keys: KeyPath) -> str:
    if node := _inline_array(sections, keys):
        return _spliced(text, node.value, f"[{text[node.value.start : node.value.end]}]")
    for start, end in (section.header for section in sections if section.keys == keys):
        return _spliced(text, Span(start, end), text[start:end].replace("[", "[[", 1).replace("]", "]]", 1))
    return text
