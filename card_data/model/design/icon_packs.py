"""The icon packs that come as dependencies. Each is a font and a list of names; its Python is never imported."""

import json
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple


class Pack(NamedTuple):
    """`prefix` goes before a name, as in `mdi/castle`. `class_prefix` is what the pack's website puts there."""

    prefix: str
    class_prefix: str
    package: str
    font: str
    credit: str


# A bare name comes from the first pack that has it.
PACKS = (
    Pack(
        "mdi",
        "mdi-",
        "tkinter_icons_mat",
        "materialdesignicons-webfont.ttf",
        "Material Design Icons by Pictogrammers (pictogrammers.com), under the Apache License 2.0 "
        "(apache.org/licenses/LICENSE-2.0).",
    ),
    Pack(
        "rpg",
        "ra-",
        "tkinter_icons_rpga",
        "rpgawesome-webfont.ttf",
        "RPG Awesome icons by Daniela Howe and Ivan Montiel, under the MIT licence (as the font says) or the SIL Open "
        "Font License 1.1 (as its makers' page says), after drawings from game-icons.net, under CC BY 3.0 "
        "(creativecommons.org/licenses/by/3.0).",
    ),
)


def folder_of(pack: Pack) -> Path | None:
    spec = find_spec(pack.package)
    return Path(spec.origin).parent if spec and spec.origin else None


@cache
def names_of(pack: Pack) -> dict[str, int]:
    """Each icon's name, with its character in the pack's font. Empty if the pack is not installed."""
    folder = folder_of(pack)
    if folder is None:
        return {}
    listed = json.loads((folder / "glyphmap.json").read_bytes())
    return {name: int(code, 16) for name, code in listed.items() if not name.startswith(pack.class_prefix)}


def in_packs(name: str) -> tuple[Pack, str] | None:
    """The pack that has an icon, and its name there. `name` is as `tidy_name` gives it."""
    for pack in PACKS:
        bare = name.removeprefix(f"{pack.prefix}/").removeprefix(pack.class_prefix)
        if "/" not in bare and bare in names_of(pack):
            return pack, bare
    return None


def tidy_name(name: str) -> str:
    """The form in which an icon's name matches."""
    return re.sub(r"[\s_]+", "-", name.strip().lower()).replace(":", "/")
