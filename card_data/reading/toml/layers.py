"""A file and the files that it extends."""

from functools import cache

from card_data.common import limits
from card_data.common.errors import InputError, Mistake, excerpt, suggest
from card_data.common.folders import Folders
from card_data.model.builtin import HOME, SECOND_DECKS, SHIPPED
from card_data.model.places import Place
from card_data.reading.toml.document import Document, read_own_toml, read_toml


@cache
def builtin(name: str) -> Document:
    """One of the TOML files that ship with the package."""
    return read_own_toml(HOME / f"{name}.toml")


def read_layers(top: Document, folders: Folders) -> list[Document]:
    """The file and all that it extends, base first."""
    layers = [top]
    while (parent := layers[0].data.get("extends")) is not None:
        place = Place(layers[0], ("extends",))
        if not isinstance(parent, str):
            raise InputError(place.problem("value", '"extends" must be one name.', 'Write extends = "fastdraw".'))
        if parent.strip().lower() in SHIPPED:
            layers.insert(0, builtin(parent.strip().lower()))
            continue
        try:
            path = folders.find(parent, layers[0].path)
        except Mistake as error:
            message, fix = error.message, error.fix
            if "." not in parent:
                message, fix = f'There is no built-in kit "{excerpt(parent)}".', suggest(parent, SHIPPED)
            raise InputError(place.problem("file", message, fix)) from None
        if any(path.samefile(layer.path) for layer in layers):
            message = f'"extends" goes round in a cycle, back to {path.name}.'
            raise InputError(place.problem("limit", message, "Remove one of the links."))
        if len(layers) > limits.EXTENDS_DEPTH:
            message = f'"extends" goes past the limit of {limits.EXTENDS_DEPTH} files deep.'
            raise InputError(place.problem("limit", message, "Join some of the files."))
        layers.insert(0, read_toml(path))
    return layers


def second_deck(system: str) -> Document | None:
    """The file of the further cards that a system's fights know, if it has any."""
    return builtin(SECOND_DECKS[system]) if system in SECOND_DECKS else None
