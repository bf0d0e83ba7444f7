"""Words for the lists and records that a card's own record holds."""

from collections.abc import Callable

from card_data.reading.lists.sources.trees import Node, Record
from card_data.reading.lists.vocabulary import spaced, vocabulary

_SHORT = 40
_STOPS = (".", "!", "?", "。")
Labelling = Callable[[str], str]  # gives an inner key's label, or nothing to leave its value out too


class Nested(str):
    """A cell that holds records. Some of their values may print after their `keys`, as in "Strike, range 2"."""

    node: Node
    is_lines: bool
    keys: tuple[str, ...]

    def labelled(self, label: Labelling) -> str:
        return as_words(self.node, label, self.is_lines).strip()


def meaning_of(key: str) -> str | None:
    words = vocabulary()
    return "cards" if words.is_in("cards", key) else words.meaning(key)


def title_of(record: Record) -> str:
    """A number is a name only under the very word, since Magia or Hero may be a stat."""
    named = ((key, value) for key, value in record.pairs if isinstance(value, str) and meaning_of(key) == "name")
    return next((value for key, value in named if not value.isdecimal() or vocabulary().meanings(key)[0].is_sure), "")


def as_cell(node: Node, is_lines: bool = False) -> str:
    if isinstance(node, str):
        return node
    labels: dict[str, str] = {}
    text = as_words(node, lambda key: labels.setdefault(key, spaced(key)), is_lines)
    if not labels and not (isinstance(node, list) and any(isinstance(item, Record) for item in node)):
        return text
    cell = Nested(text.strip())
    cell.node, cell.is_lines, cell.keys = node, is_lines, tuple(labels)
    return cell


def as_words(node: Node, label: Labelling = spaced, is_lines: bool = False) -> str:
    if isinstance(node, str):
        return node
    if isinstance(node, list):
        texts = [text for item in node if (text := as_words(item, label).strip())]
        is_lines = is_lines or any(len(text) > _SHORT or text.endswith((".", ":")) for text in texts)
        return ("\n" if is_lines else ", ").join(texts)
    title, parts = title_of(node), []
    for key, value in node.pairs:
        if title and vocabulary().is_private(key):
            continue
        if (text := as_words(value, label)) in ("", "FALSE", title):
            continue
        if meaning_of(key) == "text" or key in ("value", "items") or not spaced(key):
            parts.append(text)
        elif words := label(key):
            parts.append(words if text == "TRUE" else f"{words} {text}")
    if any("\n" in part for part in parts):
        rest = "\n".join(part.strip() for part in parts)
    else:
        rest = "".join(part + (" " if part.endswith(_STOPS) else ", ") for part in parts[:-1]) + "".join(parts[-1:])
    if rest and title.endswith(_STOPS):
        return f"{title} ({rest})"
    return f"**{title}:** {rest}" if title and rest else title or rest
