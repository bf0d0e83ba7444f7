"""Finds the lists of records in a JSON or YAML tree, and lays each out as a sheet with a column for each key."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from card_data.common.files import PICTURE_ENDINGS
from card_data.reading.lists.sources.nesting import Nested, as_cell, as_words, meaning_of, title_of
from card_data.reading.lists.sources.sheet import Budget, Row, Sheet, trimmed
from card_data.reading.lists.sources.trees import Node, Record
from card_data.reading.lists.vocabulary import KEY, VALUE, spaced, vocabulary

_MOST_LINES, _MOST_TRAITS = 40, 12
_LONGEST_KEY = 3  # words: a longer one is something that the card says, and no column's name


class _Finder:
    """`unread` collects the keys that hold no cards, such as a file's version, and `above` the key over each list's."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.unread: list[str] = []
        self.above: dict[Sheet, str] = {}

    def sheets(self, node: Node, name: str, line: int) -> Iterator[Sheet]:
        if isinstance(node, list):
            yield from self._from_list(node, name, line)
        elif isinstance(node, Record):
            yield from self._from_record(node, name)
        elif node:
            self.unread.append(name)

    def _from_list(self, items: list[Node], name: str, line: int) -> Iterator[Sheet]:
        records = [item for item in items if isinstance(item, Record)]
        if records and len(records) == len(items):
            if any(map(_is_export, records)):
                for record in records:
                    if _is_export(record):
                        yield from self._from_record(record, title_of(record) or name)
                    else:
                        self.unread += (key for key, _ in record.pairs)
                return
            if all(map(_is_set_of_cards, records)):
                for record in records:
                    yield from self._from_record(record, title_of(record) or name)
                return
            if all(len(each.pairs) == 1 and not meaning_of(each.pairs[0][0]) for each in records):
                pairs = [record.pairs[0] for record in records]
                if any(isinstance(value, list) and _holds_records(value) for _, value in pairs):
                    yield from self._from_record(Record(pairs, records[0].line), name)
                    return
                if len({key for key, _ in pairs}) > len(pairs) / 2:
                    yield self._keyed(Record(pairs, records[0].line), name)
                    return
                if all(isinstance(value, Record) for _, value in pairs):
                    items = [value for _, value in pairs]
        if items and all(isinstance(item, list) for item in items):
            if any(isinstance(inner, Record) for item in items if isinstance(item, list) for inner in item):
                for item in items:
                    yield from self.sheets(item, name, line)
            else:
                yield self._rows([item for item in items if isinstance(item, list)], name, line)
        elif items:
            if 2 * len(records) < len(items):
                items = [_as_phrase(item) for item in items]
            key = _main_key([item for item in items if isinstance(item, Record)])
            yield self.table([i if isinstance(i, Record) else Record([(key, i)], line) for i in items], name)

    def _from_record(self, record: Record, name: str) -> Iterator[Sheet]:
        values = [value for _, value in record.pairs]
        if ("__type__", "Deck") in record.pairs:
            yield from self._from_anki(record)
        elif _is_card(record):
            yield self.table([record], name)
        elif values and all(map(_is_suit, values)):
            for key, value in record.pairs:
                yield from self.sheets(value, key, record.line)
        elif _are_rows(values):
            pairs = sorted(record.pairs, key=lambda pair: int(pair[0][:9]) if pair[0].isdecimal() else 0)
            yield self._rows([[key, *value] for key, value in pairs if isinstance(value, list)], name, record.line)
        elif values and (all(isinstance(value, str) for value in values) or _are_alike(values)):
            yield self._keyed(record, name)
        else:
            has_records = any(map(_holds_records, values))
            for key, value in record.pairs:
                is_cards = meaning_of(key) in ("cards", "question", "text") or (
                    title_of(record) and _holds_a_deck(key, value)
                )
                if is_cards and not isinstance(value, str):
                    yield from self.sheets(value, name or key, record.line)
                elif _holds_records(value) or _is_phrases(value) or (not has_records and _holds_lists(value)):
                    for sheet in self.sheets(value, key, record.line):
                        self.above.setdefault(sheet, name)
                        yield sheet
                elif value:
                    self.unread.append(key)

    def _from_anki(self, deck: Record) -> Iterator[Sheet]:
        """CrowdAnki's export: each note's fields are a row, and each inner deck a list."""
        lists = {key: value for key, value in deck.pairs if isinstance(value, list)}
        self.unread += (key for key, value in lists.items() if value and key not in ("notes", "children"))
        notes = (dict(note.pairs).get("fields") for note in lists.get("notes", ()) if isinstance(note, Record))
        if rows := [fields for fields in notes if isinstance(fields, list)]:
            yield self._rows(rows, title_of(deck), deck.line)
        for child in lists.get("children", ()):
            yield from self.sheets(child, "", deck.line)

    def _keyed(self, record: Record, name: str) -> Sheet:
        """Cards that are each under their own name."""
        rows, header = [], "text" if _is_suit(record) else VALUE
        for key, value in record.pairs:
            own = value if isinstance(value, Record) else Record([(header, value)], record.line)
            rows.append(Record([(KEY, key), *own.pairs], own.line))
        return self.table(rows, name)

    def _rows(self, rows: list[list[Node]], name: str, line: int) -> Sheet:
        sheet = self._budget.new_sheet(name)
        for row in rows:
            self._budget.check_width(len(row), line)
            if cells := trimmed(map(as_words, row)):
                sheet.rows.append(Row(line, cells))
        return sheet

    def table(self, records: list[Record], name: str) -> Sheet:
        self._budget.check_height(len(records))
        sheet = self._budget.new_sheet(name)
        columns: dict[tuple[str, int], int] = {}
        for record in records:
            cells, seen = [""] * len(columns), Counter[str]()
            for key, text in _flattened(record):
                seen[key] += 1
                column = columns.setdefault((key, seen[key]), len(columns))
                self._budget.check_width(len(columns), record.line)
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
            self._budget.spend(len(cells) - len(seen))
            if row := trimmed(cells):
                sheet.rows.append(Row(record.line, row))
        sheet.rows.insert(0, Row(records[0].line, [key for key, _ in columns]))
        sheet.is_keyed = True
        return sheet


def read_records(tree: Node, budget: Budget) -> tuple[list[Sheet], list[str]]:
    """The lists, and the keys outside them."""
    finder = _Finder(budget)
    sheets = list(finder.sheets(_merged(tree), "", 1))
    homes = Counter(name for name, _ in {(sheet.name, finder.above.get(sheet, "")) for sheet in sheets})
    for sheet in sheets:
        if homes[sheet.name] > 1 and (above := finder.above.get(sheet, "")) != sheet.name:
            sheet.name = f"{above} {sheet.name}".strip()
    return sheets, list(dict.fromkeys(filter(None, finder.unread)))


def _merged(node: Node) -> Node:
    """In YAML, a card may have a dash before each of its keys, which makes a record of each."""
    if isinstance(node, Record):
        return Record([(key, v if isinstance(v, str) else _merged(v)) for key, v in node.pairs], node.line)
    if isinstance(node, str):
        return node
    records = [item for item in node if isinstance(item, Record) and len(item.pairs) == 1]
    if len({each.pairs[0][0] for each in records}) == len(node) > 1:
        whole = Record([each.pairs[0] for each in records], records[0].line)
        if any(isinstance(value, str) and meaning_of(key) in ("name", "question") for key, value in whole.pairs):
            return whole
    return list(map(_merged, node))


def inner_records(cell: str) -> list[Record]:
    """Those that it holds, if they all have names."""
    items = cell.node if isinstance(cell, Nested) and isinstance(cell.node, list) else []
    records = [item for item in items if isinstance(item, Record) and title_of(item) and not _is_stat(item)]
    return records if len(records) == len(items) else []


def _is_stat(record: Record) -> bool:
    return len(record.pairs) == 2 and any(key == "value" for key, _ in record.pairs)


def inner_sheet(sheet: Sheet) -> Sheet:
    """A row for each inner record, with the key that it was under and the plain values of the one that held it.

    A record that holds none stays as it is.
    """
    header, records = sheet.rows[0].cells, []
    listing = {at for row in sheet.rows[1:] for at, cell in enumerate(row.cells) if inner_records(cell)}
    outer = ["set" if meaning_of(key) == "name" else f"set {key}" if meaning_of(key) else key for key in header]
    for row in sheet.rows[1:]:
        own: list[tuple[str, Node]] = [(outer[at], c) for at, c in enumerate(row.cells) if c and at not in listing]
        if not any(map(row.cell, listing)):
            records.append(Record(list(zip(header, row.cells, strict=False)), row.line))
        for at in sorted(listing):
            kind = [("category", spaced(header[at]))] * (len(listing) > 1)
            records += [Record([*each.pairs, *kind, *own], each.line) for each in inner_records(row.cell(at))]
            if row.cell(at) and not inner_records(row.cell(at)):
                records.append(Record([("text", row.cell(at)), *kind, *own], row.line))
    return _Finder(Budget(sheet.path)).table(records, sheet.name) if records else replace(sheet, rows=[])


def _as_phrase(item: Node) -> Node:
    """Among plain texts, YAML takes `Choose: left or right` for a record."""
    if isinstance(item, Record) and len(item.pairs) == 1:
        key, value = item.pairs[0]
        if isinstance(value, str) and not meaning_of(key):
            return f"{key}: {value}"
    return item


def _main_key(records: list[Record]) -> str:
    """The key under which a bare text goes, in a list that has records too."""
    keys = (key for record in records[:1] for key, _ in record.pairs)
    return next((key for key in keys if meaning_of(key) in ("name", "text", "question")), "text")


def _holds_records(node: Node) -> bool:
    if isinstance(node, Record):
        values = [value for _, value in node.pairs]
        return _are_alike(values) or any(map(_holds_records, values))
    return isinstance(node, list) and any(isinstance(item, Record) or _holds_records(item) for item in node)


def _holds_lists(node: Node) -> bool:
    return isinstance(node, list) or (isinstance(node, Record) and any(_holds_lists(v) for _, v in node.pairs))


def _is_phrases(node: Node) -> bool:
    """A list of prompts, and not of tags."""
    texts = [item for item in node if isinstance(item, str)] if isinstance(node, list) else []
    return bool(texts) and 2 * sum(" " in text.strip() for text in texts) >= len(texts)


def _is_suit(node: Node) -> bool:
    """Texts by their rank or number: each is a card."""
    if not isinstance(node, Record) or not _is_phrases([value for _, value in node.pairs]):
        return False
    return all(key.isdecimal() or len(key) == 1 for key, _ in node.pairs) and any(k.isdecimal() for k, _ in node.pairs)


def _are_rows(values: list[Node]) -> bool:
    """Many short lists of one length are a card each, and no decks."""
    rows = [value for value in values if isinstance(value, list) and all(isinstance(item, str) for item in value)]
    return len(rows) == len(values) and len(set(map(len, rows))) == 1 and len(rows) > 2 * len(rows[0]) > 2


def _is_set_of_cards(record: Record) -> bool:
    has_cards = any(meaning_of(key) == "cards" and isinstance(value, list | Record) for key, value in record.pairs)
    return has_cards or any(_holds_a_deck(key, value) for key, value in record.pairs)


def _is_export(record: Record) -> bool:
    """A database's table, whose rows are under `data`, among records that tell of the database."""
    rows = next((value for key, value in record.pairs if key == "data" and isinstance(value, list)), [])
    return ("type", "table") in record.pairs and _are_alike(rows)


def _holds_a_deck(key: str, node: Node) -> bool:
    """More phrases than one card could hold, under no word for its text."""
    if not isinstance(node, list) or meaning_of(key) in ("text", "flavor", "answer"):
        return False
    is_deck = len(node) > _MOST_LINES and _is_phrases(node) and all(isinstance(item, str) for item in node)
    return is_deck or any(isinstance(item, Record) and _is_set_of_cards(item) for item in node)


def _is_card(record: Record) -> bool:
    meanings = {meaning_of(key) for key, value in record.pairs if isinstance(value, str)}
    has_cards = _is_set_of_cards(record) or any(_holds_records(v) or _is_phrases(v) for _, v in record.pairs)
    return bool(meanings & {"name", "question"}) and (not has_cards or _is_stat_block(record))


def _is_stat_block(record: Record) -> bool:
    """No deck has hit points or a level, so its short lists are a creature's traits."""
    has_stat = any(isinstance(value, str) and vocabulary().is_in("main", key) for key, value in record.pairs)
    is_short = all(len(value) <= _MOST_TRAITS for _, value in record.pairs if isinstance(value, list))
    return has_stat and is_short and not _is_set_of_cards(record)


def _are_alike(values: list[Node]) -> bool:
    """Whether these are cards: records that share plain values."""
    records = [value for value in values if isinstance(value, Record)]
    if not records or len(records) < 0.8 * len(values) or any(map(_is_set_of_cards, records)):
        return False
    keys = Counter(key for record in records for key, value in record.pairs if isinstance(value, str))
    if len(records) == 1:
        return any(map(meaning_of, keys))
    return any(times > len(records) / 2 for times in keys.values())


def _flattened(record: Record, prefix: str = "") -> Iterator[tuple[str, str]]:
    """A record inside a record gives columns of its own, unless it is one value with parts, as a cost is."""
    titled = [(key, value) for key, value in record.pairs if isinstance(value, Record) and title_of(value)]
    has_faces = {"front", "back"} <= {key for key, _ in titled}
    has_own = any(isinstance(v, str) and meaning_of(key) in ("name", "text", "question") for key, v in record.pairs)
    body = titled[0][1] if len(titled) == 1 and not (prefix or has_own or record.pairs[0][0] == KEY) else None
    for key, value in record.pairs:
        is_one_value = isinstance(value, Record) and (title_of(value) or meaning_of(key) in ("cost", "type"))
        is_one_value = is_one_value and not (has_faces and key == "back") and not _is_picture(value)
        is_wrapper = vocabulary().is_in("wrappers", key) or (has_faces and key == "front")
        if isinstance(value, Record) and (is_wrapper or (value is body and meaning_of(key) in (None, "text", "name"))):
            yield from _flattened(value, prefix)
        elif isinstance(value, Record) and any(len(inner.split()) > _LONGEST_KEY for inner, _ in value.pairs):
            yield prefix + key, "\n".join(f"{inner}: {as_words(item)}" for inner, item in value.pairs)
        elif isinstance(value, Record) and not is_one_value:
            yield from _flattened(value, f"{prefix}{key}.")
        elif isinstance(value, list) and (marked := _marked_choices(value)):
            yield "choices", "\n".join(text for text, _ in marked)
            yield "correct answer", "\n".join(text for text, is_right in marked if is_right)
        elif isinstance(value, list) and meaning_of(key) == "text":
            yield prefix + key, as_cell(value, is_lines=True)
        elif isinstance(value, list) and _are_choices(key, value, record):
            yield prefix + key, "\n".join(" ".join(as_words(item).split()) for item in value)
        else:
            yield prefix + key, as_cell(value)


def _is_picture(node: Node) -> bool:
    """A record that is named by a picture's file, and may describe it."""
    return isinstance(node, Record) and title_of(node).lower().endswith(PICTURE_ENDINGS)


def _are_choices(key: str, items: list[Node], record: Record) -> bool:
    """A quiz's choices keep a line each."""
    words = vocabulary()
    if (words.is_in("choices", key) and len(key) > 1) or words.has_word("wrong", key):
        return True
    others = [(other, value) for other, value in record.pairs if other != key]
    if meaning_of(key) == "answer":
        return any(words.has_word("right", other) for other, _ in others)
    return any(isinstance(value, str) and meaning_of(other) == "answer" and value in items for other, value in others)


def _marked_choices(items: list[Node]) -> list[tuple[str, bool]]:
    """Choices that each say whether they are right, as in `{"text": "Sun", "correct": true}`."""
    found = []
    for item in items:
        if not isinstance(item, Record):
            return []
        marks = [value for key, value in item.pairs if vocabulary().has_word("right", key)]
        texts = [value for key, value in item.pairs if value not in marks and not vocabulary().is_private(key)]
        if len(texts) != 1 or any(mark not in ("TRUE", "FALSE") for mark in marks):
            return []
        found.append((" ".join(as_words(texts[0]).split()), "TRUE" in marks))
    return found if any(is_right for _, is_right in found) else []
