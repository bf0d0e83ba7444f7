"""Turns a source (a built-in kit's name, a TOML file, a list or a folder of pictures) into a `Kit`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial, reduce
from pathlib import Path

from card_data.common import limits
from card_data.common.errors import InputError, Problem, excerpt, suggest
from card_data.common.files import meant_instead
from card_data.common.folders import ANYWHERE, Folders, folders_for
from card_data.model.builtin import GAMES, HOME, KITS, OWN_GAME, PLAYED_AS, add_on
from card_data.model.cards import Card, Deck
from card_data.model.keywords import Keyword
from card_data.model.kit import Kit
from card_data.model.places import KeyPath, Place, Table, merge, written_at
from card_data.model.types import field_key
from card_data.reading.add_ons import own_cards
from card_data.reading.card_sources import LIST_ENDINGS, folder_as_deck, list_as_deck, read_rows
from card_data.reading.entries import Draft, empty_groups, merge_cards, read_entries
from card_data.reading.ready_made import stock_names
from card_data.reading.toml.document import Document, read_toml, too_many_cards
from card_data.reading.toml.layers import builtin, read_layers
from card_data.reading.toml.validation import validate

_TABLES = ("deck", "rules", "condition", "pool", "group", "keyword", "template", "fonts", "icons", "rows")
_KEYS = ("format", "system", "extends", "card", "sheet", "foe", *_TABLES)
_NO_FIGHTERS = "Give a roster with --roster. In a kit, stats go under [rules.fighter], and each foe under [[foe]]."


def read_kit(
    source: str | Path,
    allow: Iterable[str | Path] = (),
    mapping: str | Sequence[str] = (),
    sheets: str | Sequence[str] = (),
    template: str = "",
) -> Kit:
    """Read a built-in kit by name, or a file. It may read its own folder and those in `allow`.

    `mapping` and `sheets` are `--map` and `--sheet`, for the list that it is or that it names. `template`
    replaces a file's `[deck] template`.
    It goes on past faults where it can, and leaves them in `Kit.faults`; otherwise it raises `InputError`.
    """
    flags = [[given] if isinstance(given, str) and given else list(given) for given in (mapping, sheets)]
    problems: list[Problem] = []
    if isinstance(source, str) and source.lower() in KITS:
        kit = _builtin_kit(source.lower())
    elif Path(source).is_dir():
        folders_for(Path(source), allow).check_link(Path(source))
        folders = folders_for(Path(source) / "deck", allow)
        kit = _assemble([folder_as_deck(Path(source), problems)], folders)
    else:
        folders = folders_for(Path(source), allow)
        folders.check_link(Path(source))
        layers = read_layers(_open(Path(source)), folders)
        if template:
            layers[-1] = replace(layers[-1], data=merge(layers[-1].data, {"deck": {"template": template}}))
        kit = own_cards(_assemble(_with_flags(layers, *flags) if any(flags) else layers, folders))
    if any(flags) and not kit.lists:
        message = "--map and --sheet change nothing here: it has no list."
        problems.append(Problem("option", message, "", str(source), severity="warning"))
    return replace(kit, warnings=(*problems, *kit.warnings)) if problems else kit


def _with_flags(layers: list[Document], mapping: list[str], sheets: list[str]) -> list[Document]:
    """The flags are laid over the last `[rows]`."""
    from card_data.reading.lists.choices import with_flags

    for index, layer in reversed(list(enumerate(layers))):
        rows = layer.data.get("rows")
        if isinstance(rows, str | dict):
            rows = with_flags({"file": rows} if isinstance(rows, str) else rows, mapping, sheets)
            return [*layers[:index], replace(layer, data=layer.data | {"rows": rows}), *layers[index + 1 :]]
    return layers


def _kit_layers(kits: Sequence[str | Path], folders: Folders) -> Iterator[tuple[str, list[Document]]]:
    for source in kits:
        if isinstance(source, str) and source.lower() in KITS:
            continue
        found = read_layers(_open(Path(source)), folders)
        if (named := _system(found)) is None:
            fix = f'Start it with a line such as extends = "fastdraw", or system = "{OWN_GAME}" for a game of your own.'
            raise InputError(Problem("system", "This deck has no rules to play by.", fix, str(source), 1))
        yield named, found


def system_named_by(kit: Path) -> str:
    """Raises `InputError` if it is a deck with no rules."""
    return next(_kit_layers([kit], ANYWHERE))[0]


def has_own_game(kits: Sequence[str | Path], folders: Folders = ANYWHERE) -> bool:
    """Whether any of some kits is a game of its own, and no change to a built-in one."""
    return any(named == OWN_GAME for named, _ in _kit_layers(kits, folders))


def load_system(system: str, kits: Sequence[str | Path] = (), folders: Folders = ANYWHERE) -> Kit:
    """The kit in force for one system: those of `kits` that belong to it, each laid over the one before."""
    own = (found for named, found in _kit_layers(kits, folders) if named == system)
    layers = {layer.path.resolve(): layer for found in own for layer in found}
    if not layers and system not in KITS:
        fix = f'Name its file: kit = "game.toml" at the top of the roster, or --kit. To try one, use "{GAMES[0]}".'
        raise InputError(Problem("system", f'A game of "{system}" has no rules but those of its own kit.', fix))
    return _whole(_assemble(list(layers.values()), folders)) if layers else _builtin_kit(system)


@cache
def _builtin_kit(name: str) -> Kit:
    document = builtin(name)
    return _whole(_assemble([document], folders_for(document.path, ()), is_builtin=True))


def forget() -> None:
    """Read the built-in kits afresh next time, for someone who is editing them."""
    builtin.cache_clear()
    stock_names.cache_clear()
    _builtin_kit.cache_clear()


def _whole(kit: Kit) -> Kit:
    if kit.faults:
        raise InputError(*kit.faults, *kit.warnings)
    return kit


def _open(path: Path) -> Document:
    if (shipped := add_on(path)) and not path.is_file():
        return builtin(shipped.stem)
    if not path.suffix and not path.exists():
        fix = meant_instead(path) or suggest(path.name, (*KITS, *GAMES))
        raise InputError(Problem("file", "There is no such kit or file.", fix, str(path)))
    if path.name.lower().endswith(".toml.txt"):
        message = "Its name ends in .txt, which Notepad adds unless you save as All files."
        raise InputError(Problem("file", message, f"Rename it to {path.stem}.", str(path)))
    if path.suffix.lower() in LIST_ENDINGS:
        return list_as_deck(path)
    return read_toml(path)


def _system(layers: Sequence[Document]) -> str | None:
    system = None
    for layer in layers:
        if "system" in layer.data:
            named, place = str(layer.data["system"]).strip().lower(), Place(layer, ("system",))
            if named not in PLAYED_AS:
                raise InputError(
                    place.problem("value", f'There is no system "{excerpt(named)}".', suggest(named, PLAYED_AS))
                )
            if layer.path.parent == HOME and layer.path.stem in KITS:  # a published game goes by its own name
                named = layer.path.stem
            if system and named not in (system, PLAYED_AS[system]):
                raise InputError(place.problem("value", f"The file extends a {system} kit.", 'Remove "system".'))
            system = system or named
    return system


def _bare_system(system: str) -> Document:
    """A system's settings, groups and templates without its cards, for a kit that brings all its own."""
    whole = builtin(system)
    data = {key: value for key, value in whole.data.items() if key not in ("card", "sheet")}
    data["deck"] = {key: whole.data["deck"][key] for key in ("group", "color", "fields") if key in whole.data["deck"]}
    return Document(whole.path, whole.text, data)


def _tables(layer: Document, system: str | None, problems: list[Problem]) -> Table:
    """The layer's top-level tables, without those that have the wrong name or shape."""
    tables: Table = {}
    for key, value in layer.data.items():
        place = Place(layer, (key,))
        if key == "fighter":
            raise InputError(
                place.problem(
                    "file", "This is a roster, not a deck.", _NO_FIGHTERS if system else "Give it with --roster."
                )
            )
        if key not in _KEYS:
            fix = "Put it under [deck] or [[card]]." if key in Deck.model_fields else suggest(key, _KEYS)
            problems.append(place.problem("unknown-key", f'Unknown key "{key}".', fix))
        elif key in ("rules", "condition", "pool", "foe") and not system:
            fix = f'Add extends = "fastdraw", or for a game of your own system = "{OWN_GAME}".'
            problems.append(place.problem("unknown-key", f"[{key}] needs a system.", fix))
        elif key == "rows" and isinstance(value, str):
            tables[key] = {"file": value}
        elif key in ("card", "sheet", "foe") and isinstance(value, dict):
            tables[key] = [value]
        elif key in ("card", "sheet", "foe") and not (isinstance(value, list) and all(type(v) is dict for v in value)):
            problems.append(place.problem("value", f'"{key}" must be tables.', f"Start each with [[{key}]]."))
        elif key in _TABLES and not isinstance(value, dict):
            problems.append(place.problem("value", f'"{key}" must be a table.', f"Start it with [{key}]."))
        elif key in ("group", "keyword", "template", "condition", "pool") and not all(
            isinstance(item, dict) for item in value.values()
        ):
            problems.append(place.problem("value", f"Each {key} needs a name.", f"Start it with [{key}.NAME]."))
        else:
            tables[key] = value
    return tables


def _keywords(
    tables: Table, blame: Callable[[KeyPath, str, str, str], Problem], problems: list[Problem]
) -> Iterator[tuple[str, Keyword]]:
    if len(tables) > limits.KEYWORDS:
        problems.append(
            blame(("keyword",), "limit", f"This is past the limit of {limits.KEYWORDS:,} keywords.", "Use fewer.")
        )
        return
    for name, table in tables.items():
        start: KeyPath = ("keyword", name)
        if field_key(name) in Card.model_fields:
            problems.append(blame(start, "value", f"{{{name}}} is a key of every card.", "Call the keyword otherwise."))
        elif own := validate(Keyword, table, partial(_under, blame, start), problems):
            yield field_key(name), own.model_copy(update={"name": own.name or name.replace("_", " ").capitalize()})


def _under(blame: Callable[..., Problem], start: KeyPath, keys: KeyPath, *fault: str) -> Problem:
    return blame((*start, *keys), *fault)


def _assemble(layers: list[Document], folders: Folders, is_builtin: bool = False) -> Kit:
    system, top = _system(layers), layers[-1]
    if system and not any(layer is builtin(system) for layer in layers):
        layers = [_bare_system(system), *layers]
    problems = [warning for layer in layers for warning in layer.warnings]
    drafts: list[Draft] = []
    lists = []
    shaped = [_tables(layer, system, problems) for layer in layers]
    for layer, own in zip(layers, shaped, strict=True):
        if "rows" in own:
            rows = own.pop("rows")
            lists.append(read_rows(layer, rows, list(zip(layers, shaped, strict=True)), system, folders, problems))
            folders = lists[-1].folders
            if icons := lists[-1].icons_beside(top.path):
                own["icons"] = icons | own.get("icons", {})
            drafts = merge_cards(drafts, lists[-1], lists[-1].data["card"], problems)
        drafts = merge_cards(drafts, layer, own.pop("card", []), problems)
    foes = [
        (table, Place(layer, ("foe", index)))
        for layer, own in zip(layers, shaped, strict=True)
        for index, table in enumerate(own.pop("foe", ()))
    ]
    tables = reduce(merge, shaped)

    def blame(keys: KeyPath, kind: str, message: str, fix: str) -> Problem:
        place = written_at([Place(layer, ()) for layer in reversed(layers)], keys)
        return (place or Place(top, keys)).problem(kind, message, fix)

    if len(drafts) > limits.CARDS:
        raise too_many_cards(top.path)
    title = top.path.stem.replace("_", " ")
    written = {"name": title[:1].upper() + title[1:]} | tables.get("deck", {})
    deck = validate(Deck, written, lambda keys, *fault: blame(("deck", *keys), *fault), problems)
    if deck is None:
        deck, written = Deck.model_validate({"name": top.path.stem}), {}
    published = None if is_builtin or system not in KITS else _builtin_kit(system)
    entries = read_entries(drafts, written, tables, layers, system, published, problems)
    book = None
    if system:
        from card_data.reading.game_pages import with_pages
        from card_data.reading.rules.rulebook import Origin, read_book

        kit_name = None if is_builtin else ", ".join(layer.path.name for layer in layers[1:])
        named = builtin(system).data["deck"]["name"] if system in KITS else deck.name
        book = read_book(Origin(system, named, kit_name, published), tables, entries, foes, blame, problems)
        if book and system not in KITS and drafts:
            tables, entries = with_pages(book, written, tables, entries, layers, problems)
    keywords = dict(_keywords(tables.get("keyword", {}), blame, problems))
    problems += empty_groups(entries, top)
    if not drafts and not tables.get("sheet") and all(problem.severity != "error" for problem in problems):
        fix = 'Add [[card]] and name = "…".' if top.text else "Give each card a row, under the headers."
        problems.append(Problem("empty", "There are no cards here.", fix, str(top.path), 1))
    unique = list(dict.fromkeys(problems))
    warnings = tuple(problem for problem in unique if problem.severity == "warning")
    faults = tuple(problem for problem in unique if problem.severity == "error")
    kit = Kit(top.path, is_builtin, system, deck, entries, book, tables, tuple(layers), folders, warnings, faults)
    return replace(
        kit,
        keywords=keywords,
        lists=tuple(reading for each in lists for reading in each.readings),
        pictures={name: data for each in lists for name, data in each.pictures.items()},
        addresses=tuple((each.path, address) for each in lists for address in each.addresses),
    )
