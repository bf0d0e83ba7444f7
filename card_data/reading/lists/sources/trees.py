"""Parses JSON and YAML into plain trees. Every value stays as it was typed: YAML's `no` and `1.10` are text."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from card_data.common import limits
from card_data.common.errors import InputError, Problem, excerpt
from card_data.reading.lists.sources.sheet import Budget, tidy

Node: TypeAlias = "str | list[Node] | Record"
_JSON_MARKS = re.compile(r'"(?:[^"\\]++|\\.)*+"|([{}\n])')
_JSON_EXTRAS = re.compile(r'("(?:[^"\\]++|\\.)*+")|//[^\n]*|,(?=\s*+[\]}])')
_DASH = re.compile(r"\n( {0,40})- ")
_WORDS = {"true": "TRUE", "false": "FALSE", "null": "", "~": ""}


@dataclass
class Record:
    """A JSON object or a YAML mapping. A key may come twice."""

    pairs: list[tuple[str, Node]] = field(default_factory=list)
    line: int = 1


def _too_deep(budget: Budget) -> InputError:
    return budget.refusal(f"Records and lists nest past the limit of {limits.NESTING}.", "Flatten them.")


def _whole_text(text: str) -> str:
    """An escape can spell half of a surrogate pair, which no file can hold."""
    if text.isascii():
        return tidy(text) if "\r" in text else text
    return tidy(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def parse_json(text: str, budget: Budget) -> Node:
    """One value, or one on each line. Comments and a comma before a closing bracket are forgiven."""
    # Counting is many times quicker than parsing, so what is far too large is refused first.
    keys, objects = text.count('":'), text.count("{")
    budget.check_cells(keys + objects + text.count(",") + text.count("["))
    if objects:
        budget.check_height(keys // objects)
    records: list[Record] = []

    def record(pairs: list[tuple[str, Any]]) -> Record:
        budget.spend(len(pairs) + 1)
        budget.check_height(len(pairs))
        if len(records) == limits.LIST_RECORDS:
            raise budget.refusal(f"The list is past the limit of {limits.LIST_RECORDS:,} objects.", "Split it.")
        records.append(Record(pairs))
        return records[-1]

    decoder = json.JSONDecoder(
        object_pairs_hook=record, parse_float=str, parse_int=str, parse_constant=str, strict=False
    )

    def decode() -> list[Any]:
        values, at = [], 0
        while start := re.compile(r"\S").search(text, at):
            value, at = decoder.raw_decode(text, start.start())
            values.append(value)
            budget.check_height(len(values))
        return values

    try:
        try:
            values = decode()
        except json.JSONDecodeError:
            records.clear()
            text = _JSON_EXTRAS.sub(lambda match: match[1] or " " * len(match[0]), text)
            values = decode()
    except json.JSONDecodeError as error:
        message = f"This is not valid JSON. {error.msg.removesuffix(' at')} (column {error.colno})."
        fix = "Check the quotes, commas and brackets here."
        raise InputError(Problem("syntax", message, fix, str(budget.path), error.lineno)) from None
    except RecursionError:
        raise _too_deep(budget) from None
    tree = _as_text(values[0] if len(values) == 1 else values, 0, budget)
    for each, line in zip(records, _opening_lines(text), strict=True):
        each.line = line
    return tree


def _opening_lines(text: str) -> Iterator[int]:
    """The line on which each object starts, in the order in which they end."""
    line, opened = 1, []
    for match in _JSON_MARKS.finditer(text):
        if match[1] == "{":
            opened.append(line)
        elif match[1] == "}":
            yield opened.pop()
        else:
            line += match[0].count("\n")


def _as_text(value: Any, depth: int, budget: Budget) -> Node:
    if isinstance(value, str):
        return _whole_text(value)
    if depth > limits.NESTING:
        raise _too_deep(budget)
    if isinstance(value, Record):
        value.pairs = [(_whole_text(key), _as_text(item, depth + 1, budget)) for key, item in value.pairs]
        return value
    if isinstance(value, list):
        budget.check_height(len(value))
        budget.spend(len(value))
        return [_as_text(item, depth + 1, budget) for item in value]
    return "" if value is None else str(value).upper()


@dataclass
class _Open:
    """A YAML list or mapping that is being read, and its size with every alias written out."""

    anchor: str | None = None
    line: int = 1
    items: list[Node] = field(default_factory=list)
    values: int = 1
    characters: int = 0
    depth: int = 0


def parse_yaml(text: str, budget: Budget) -> Node:
    """Only the parser's events are used, so no tag can build an object, and an alias is counted before it is used."""
    import yaml  # a tenth of the time that a small list takes to check

    # Parsing takes a second for each million values, so what is far too large is refused by its punctuation.
    budget.check_height(max(text.count("\n- "), _longest_list(text)))
    budget.check_cells(2 * text.count(": ") + text.count("- ") + text.count(","))
    stack = [_Open()]
    anchors: dict[str | None, tuple[Node, _Open]] = {}
    try:
        for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append(_Open(event.anchor, event.start_mark.line + 1 if event.start_mark else 1))
                if len(stack) > limits.NESTING + 1:
                    raise _too_deep(budget)
                continue
            node: Node
            if isinstance(event, yaml.CollectionEndEvent):
                size = stack.pop()
                node = _mapping(size) if isinstance(event, yaml.MappingEndEvent) else size.items
                anchors[size.anchor] = (node, size)
                budget.spend(1)
            elif isinstance(event, yaml.ScalarEvent):
                node = _whole_text(event.value) if event.style else _WORDS.get(event.value.lower(), event.value)
                anchors[event.anchor] = (node, size := _Open(characters=len(event.value)))
                budget.spend(1)
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchors:
                    raise _not_yaml(f"*{event.anchor} names no anchor", event.start_mark, budget)
                node, size = anchors[event.anchor]
                budget.spend(size.values)
                budget.spend_characters(size.characters)
            else:
                continue
            parent = stack[-1]
            parent.items.append(node)
            parent.values, parent.characters = parent.values + size.values, parent.characters + size.characters
            parent.depth = max(parent.depth, size.depth + 1)
            if parent.depth > limits.NESTING + 1:
                raise _too_deep(budget)
            budget.check_height(len(parent.items) // 2)
    except yaml.YAMLError as error:
        cause = getattr(error, "problem", None) or getattr(error, "reason", "")
        if "nesting depth" in str(cause):  # the parser looks ahead, and can meet its own limit first
            raise _too_deep(budget) from None
        raise _not_yaml(cause, getattr(error, "problem_mark", None), budget) from None
    documents = [document for document in stack[0].items if document]
    return documents[0] if len(documents) == 1 else documents


def _longest_list(text: str) -> int:
    """The items of the longest outer list that is written with dashes, at whatever indent."""
    longest = end = 0
    for _ in range(limits.LIST_SHEETS):
        if not (first := _DASH.search(text, end)):
            break
        after = re.compile(rf"\n {{0,{len(first[1])}}}[^-# \n]").search(text, first.start())
        end = after.start() if after else len(text)
        longest = max(longest, text.count(first[0], first.start(), end))
    return longest


def _not_yaml(cause: object, mark: Any, budget: Budget) -> InputError:
    message = f"This is not valid YAML: {excerpt(cause, 100)}."
    fix = 'Check the indents here, and put text that holds ": " or starts with a symbol in quotes.'
    return InputError(Problem("syntax", message, fix, str(budget.path), mark.line + 1 if mark else None))


def _mapping(read: _Open) -> Record:
    """Its own keys, then those that `<<` brings in."""
    keys = [key if isinstance(key, str) else "?" for key in read.items[::2]]
    pairs = list(zip(keys, read.items[1::2], strict=True))
    record, taken = Record([pair for pair in pairs if pair[0] != "<<"], read.line), set(keys)
    for key, value in pairs:
        for base in (value if isinstance(value, list) else [value]) if key == "<<" else ():
            if isinstance(base, Record):
                record.pairs += [pair for pair in base.pairs if pair[0] not in taken]
                taken.update(key for key, _ in base.pairs)
    return record
