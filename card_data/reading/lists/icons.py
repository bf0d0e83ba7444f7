"""The icons that a list names, and those of our packs that can stand in for another set's."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from card_data.common.errors import InputError
from card_data.model.builtin import HOME
from card_data.model.design.icon_packs import PACKS, in_packs, names_of, tidy_name
from card_data.reading.lists.contents import is_picture
from card_data.reading.lists.sources.picture_folder import files_under

# As game-icons.net and most other sets spell them: `rope-dart`, or with its artist, `lorc/rope-dart.svg`.
_NAME = re.compile(r"(?:[a-z0-9_-]{1,40}/){0,3}(?P<words>[a-z]{2,20}(?:-[a-z0-9]{1,20}){0,5})(?:\.svg)?")
# These say nothing without the words beside them: a bear's head is no head.
_VAGUE = ("head", "face", "body", "hand", "symbol", "sign", "shape", "card", "circle", "square", "tablet", "table")


@cache
def built_in_icons() -> frozenset[str]:
    return frozenset(
        f"{path.parent.name}/{path.stem}".removeprefix("icons/") for path in (HOME / "art").glob("*/*.svg")
    )


def is_icon(name: str) -> bool:
    """Whether any deck has it."""
    return name in built_in_icons() or bool(in_packs(tidy_name(name)))


def icons_in(folder: Path) -> frozenset[str]:
    """The names of a folder's pictures, with and without the folders inside it."""
    with suppress(InputError):
        paths = [tidy_name(file.rpartition(".")[0]) for file in files_under(folder) if is_picture(file)]
        return frozenset([*paths, *(path.rpartition("/")[2] for path in paths)])
    return frozenset()


def is_icon_name(value: str) -> bool:
    """Whether it is spelt like one, of whatever set."""
    return bool(_NAME.fullmatch(value.lower()))


@lru_cache(maxsize=4096)
def stand_in(name: str) -> str:
    """The icon that is named by most of its words, if any is. The last word says what a thing is."""
    words = found["words"].split("-") if (found := _NAME.fullmatch(name.lower())) else []
    for size in range(len(words), 0, -1):
        for start in range(len(words) - size, -1, -1):
            run = "-".join(words[start : start + size])
            if len(run) <= 2 or (size < len(words) and run in _VAGUE):
                continue
            forms = (run, run.removesuffix("s"), f"{run}s")
            # The last pack is drawn after game-icons.net, which most such lists are written for.
            known = (f"{pack.prefix}/{form}" for form in forms for pack in PACKS[::-1] if form in names_of(pack))
            if icon := next(known, ""):
                return icon
    return ""
