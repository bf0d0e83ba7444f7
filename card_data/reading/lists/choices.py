"""What the user said about a list, with `--map` and `--sheet` or in a TOML deck, which overrules every guess."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, get_args

from card_data.common import limits
from card_data.common.errors import InputError, Problem, excerpt, suggest
from card_data.model.cards import Card
from card_data.model.lists import ANSWER, PARAGRAPH, QUESTION, STAT, UNUSED, Column
from card_data.model.places import Table
from card_data.model.rows import Each, Rows
from card_data.model.spelling import plain_key
from card_data.model.types import field_key
from card_data.reading.lists.vocabulary import matched, vocabulary
from card_data.wording.fields import names_in, names_tested

_SEVERAL = ("stats", "paragraphs", "show", "skip", "keep", "together", "labels", "legend")
_SWITCHES = ("headings", "nameless", "sheet_names")
_SINGLE = ("question", "answer", "color_by", "header", "each", "sheet", "pictures", "separator", "needs", *_SWITCHES)
_SPELLINGS = {"stat": "stats", "paragraph": "paragraphs", "front": "question", "prompt": "question"}
_SPELLINGS |= {"colour_by": "color_by", "ignore": "skip"}
_WORDS = {"each": get_args(Each)} | dict.fromkeys(_SWITCHES, ("yes", "no"))
UNMAPPABLE = re.compile('[,="%$`!]')  # in a value for `--map`, which must also pass through a shell in double quotes
# The keys that several columns can make, as in `name=First+Last`, and what then stands between their values.
JOINTS = {"name": " ", "type": " · ", "cost": " ", "text": "\n", "flavor": "\n"}
HOW_TO_LABEL = 'To label columns, write such as --map "labels=C:Attack,D:Copies".'
HOW_TO_DECODE = 'To say what codes stand for, write such as --map "legend=#g as gold,1 in Suit as Hearts".'
# The keys whose values are pairs: what parts the two, and what to say if nothing does.
_PAIRED = {
    "labels": (re.compile(":"), "columns, and a label for each", HOW_TO_LABEL),
    "legend": (re.compile(r" as(?: |\Z)"), "codes, and what each stands for", HOW_TO_DECODE),
}
_NOT_COLUMNS = ("fields", "stats")


def with_flags(rows: Table, mapping: Iterable[str], sheets: Iterable[str]) -> Table:
    """A `[rows]` table with `--map` and `--sheet` laid over it."""
    said: dict[str, list[str]] = {}
    named: list[str] = []  # each may be one sheet's name or several, and only the workbook can tell
    for text in mapping:
        key, own = "", list[str]()
        for piece in text.split(","):
            word, equals, header = piece.partition("=")
            if equals and not (key in _PAIRED and _PAIRED[key][0].search(word)):
                key = _map_key(word)
                if key == "sheet":
                    own.append(header)
                else:
                    said[key] = [*said.get(key, []), header] if key in _SEVERAL else [header]
            elif key == "sheet":
                own[-1] += f",{piece}"
            elif key in _PAIRED:
                said[key][-1] += f",{piece}"
            elif key:
                said[key].append(piece)  # another column of several, or the rest of a header that has a comma
            else:
                message = f'--map: "{excerpt(text)}" does not say what the column is.'
                raise InputError(Problem("option", message, "Write it like --map name=Spell,text=Effect."))
        named = [name.strip() for name in own] or named
    table, columns = dict(rows), {}
    for key, headers in said.items():
        if key in _PAIRED:
            table[key] = (rows[key] if isinstance(rows.get(key), dict) else {}) | dict(_pairs(key, headers))
        elif key in _SEVERAL:
            table[key] = [header.strip() for header in headers if header.strip()]
        elif key in _SINGLE:
            table[key] = ",".join(headers).strip()
        else:
            columns[key] = ",".join(headers).strip()
    if "header" in said and not re.fullmatch("[0-9]{1,9}", table["header"]):
        raise InputError(
            Problem("option", "--map header takes a row's number.", "Write header=3, or header=0 for none.")
        )
    for key, words in _WORDS.items():
        if key in said and table[key].lower() not in words:
            message = f'--map {key} cannot be "{excerpt(table[key])}".'
            raise InputError(Problem("option", message, suggest(table[key], words)))
    if columns and isinstance(written := rows.get("columns", {}), dict):
        taken = set(columns.values())
        table["columns"] = {
            k: v for k, v in written.items() if plain_key(k) not in columns and v not in taken
        } | columns
    if names := list(sheets) or named:
        table["sheet"] = list(filter(None, names))
    return table


def _pairs(key: str, values: list[str]) -> Iterator[tuple[str, str]]:
    """`C:Attack,D:Cost, in gold` is two."""
    mark, what, fix = _PAIRED[key]
    for value in values:
        pairs: list[list[str]] = []
        for piece in value.split(","):
            name, *rest = mark.split(piece, 1)
            if rest and name.strip():
                pairs.append([name, *rest])
            elif pairs:
                pairs[-1].append(piece)
            else:
                raise InputError(Problem("option", f"--map {key} takes {what}.", fix))
        yield from ((name.strip(), ",".join(words).strip()) for name, *words in pairs)


def joined(maps: Iterable[str]) -> str:
    """Values for `--map` as one, in which `show=A,show=B` is `show=A,B`."""
    parted = ([text] if text.partition("=")[0] in _PAIRED else text.split(",") for text in maps)
    pieces = list(dict.fromkeys(piece for each in parted for piece in each))
    shown = ",".join(piece.removeprefix("show=") for piece in pieces if piece.startswith("show="))
    return ",".join([*(piece for piece in pieces if not piece.startswith("show=")), *[f"show={shown}"] * bool(shown)])


def with_answers(rows: Rows, maps: Iterable[str]) -> Rows:
    """Answers add to the columns that are skipped or kept, where a flag would replace them."""
    own = rows.model_dump(exclude_unset=True)
    table = with_flags(own, maps, ())
    for key in ("skip", "keep"):
        table[key] = list(dict.fromkeys([*own.get(key, ()), *table.get(key, ())]))
    if "show" in table and isinstance(table.get("answer"), str):
        # A column that one answer put on the back may have been unticked in the next.
        shown = {matched(name.removeprefix("column ")) for name in table["show"]}
        names = table["answer"].split(",")
        table["answer"] = ",".join(name for name in names if matched(name.removeprefix("column ")) in shown)
    table["legend"] = table.get("legend", {}) | rows.legend
    return Rows.model_validate(table | {"columns": rows.columns | table.get("columns", {})})


def keys_said(table: Table) -> set[str]:
    """Those of a `[rows]` table, with the keys of a card among them."""
    return {*table, *map(plain_key, table.get("columns", {}))} - {"columns"}


def _map_key(word: str) -> str:
    key = _SPELLINGS.get(plain_key(word), plain_key(word))
    known = [*_SEVERAL, *_SINGLE, *(key for key in Card.model_fields if key not in _NOT_COLUMNS)]
    if key in known:
        return key
    if meaning := vocabulary().meaning(word):
        return meaning
    fix = HOW_TO_LABEL if key.isdecimal() or len(key) == 1 else suggest(key, known)
    raise InputError(Problem("option", f'--map: a card has no "{excerpt(word)}".', fix))


def asked_roles(rows: Rows) -> list[tuple[str, str]]:
    """Each role that the user gave, and the column's name. An empty name says that no column has that role."""
    asked = [(plain_key(key), header) for key, header in rows.columns.items()]
    for role, headers in ((QUESTION, rows.question), (ANSWER, rows.answer)):
        asked += [(role, header) for header in (() if headers is None else headers or ("",))]
    for role, headers in ((STAT, rows.stats), (PARAGRAPH, rows.paragraphs), (UNUSED, rows.skip)):
        asked += [(role, header) for header in headers or ()]
    return asked


def find_column(name: str, columns: Iterable[Column]) -> Column | None:
    """A column by its header, else by its letter or its number. A label never takes a name from another column."""
    columns, name = list(columns), " ".join(name.split())
    if any(column.written is not None for column in columns):
        own = [column.as_written() for column in columns]
        if found := find_column(name, own):
            return columns[own.index(found)]
    tests: tuple[Callable[[Column], bool], ...] = (
        lambda column: column.header == name,
        lambda column: column.header.casefold() == name.casefold(),
        lambda column: matched(column.header) == matched(name) != "",
        lambda column: name.upper().removeprefix("COLUMN ") in (column.letters, str(column.position + 1)),
    )
    return next((column for test in tests for column in columns if name and test(column)), None)


def find_columns(names: str, columns: Iterable[Column], between: str = ",") -> list[Column]:
    """The columns of `A,B` or `A+B`, whose headers may hold that mark too. None at all, if one is missing."""
    columns, parts, found = list(columns), names.split(between, 2 * limits.COLUMNS), []
    if whole := find_column(names, columns):
        return [whole]
    while parts:
        tries = ((n, find_column(between.join(parts[:n]), columns)) for n in range(1, min(len(parts), 4) + 1))
        used, column = next((each for each in tries if each[1]), (0, None))
        if column is None:
            return []
        found.append(column)
        del parts[:used]
    return found


def name_of(column: Column, columns: Iterable[Column]) -> str:
    """What to call it in `--map` or `[rows]`: its header, unless that could be taken for something else."""
    found = find_column(column.header, [*columns, column])
    return column.header if found and found.position == column.position else f"column {column.letters}"


def map_name(column: Column, columns: Iterable[Column]) -> str:
    """As `name_of`, without what a value for `--map` cannot hold."""
    bare = " ".join(UNMAPPABLE.sub(" ", column.header).replace(":", " ").split())
    found = find_column(bare, columns)
    return bare if found and found.position == column.position else f"column {column.letters}"


@dataclass
class Setting:
    """The deck that a list is read for.

    `mentioned` holds the fields that its TOML prints or tests, and `given` the keys that it sets for its cards.
    A column that is headed by one of the `mechanics` keys is that rule. Its `switches` are those that are on or off.
    `codes` collects the codes of the tables read so far. `shown` is `rows.show`, each as `map_name` gives it.
    """

    rows: Rows
    mechanics: tuple[str, ...] = ()
    mentioned: frozenset[str] = frozenset()
    given: frozenset[str] = frozenset()
    is_direct: bool = False
    templates: frozenset[str] = frozenset()  # those that its TOML or --look names
    switches: frozenset[str] = frozenset()
    has_icons: bool = False  # its TOML has an [icons] table
    codes: set[str] = field(default_factory=set)
    shown: frozenset[str] | None = None

    @property
    def is_lenient(self) -> bool:
        """Whether the rest prints without a bad row. A kit without one of its cards would be another game."""
        return not self.mechanics

    @property
    def headers(self) -> frozenset[str]:
        """The headers that the user named, as they match. One or two letters may be a column's own."""
        names = [header for _, header in asked_roles(self.rows) if header not in self.rows.labels.values()]
        return frozenset(matched(name) for name in names if not re.fullmatch(r"[A-Z]{0,2}|\d+", name))


def mentioned_in(texts: Iterable[str]) -> set[str]:
    return {
        name.removeprefix("fields.") for text in texts if "{" in text for name in (*names_in(text), *names_tested(text))
    }


def deck_mentions(tables: Iterable[Table]) -> frozenset[str]:
    """The fields that a deck's texts, templates, conditions and stat rows name."""

    def texts(value: Any, key: str) -> Iterator[str]:
        if isinstance(value, dict):
            for inner, item in value.items():
                yield from texts(item, inner)
        elif isinstance(value, list):
            for item in value:
                yield from texts(item, key)
        elif isinstance(value, str):
            yield {"stats": f"{{{field_key(value)}}}", "when": f"{{if {value}}}"}.get(key, value)

    return frozenset(mentioned_in(text for table in tables for text in texts(table | {"rows": None}, "")))


def deck_gives(tables: Iterable[Table]) -> frozenset[str]:
    """The keys that a deck sets for all its cards, or for a group."""
    defaults = [each for table in tables for each in (table.get("deck", {}), *table.get("group", {}).values())]
    return frozenset(key for each in defaults for key in each if key != "name")
