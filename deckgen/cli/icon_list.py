"""What `deckgen icons` prints."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from card_data.common.errors import counted
from deckgen.authoring.icon_search import find_icons
from deckgen.cli.report import complain, say, show


def show_icons(words: str, deck: str | None, output: Path | None, allow: Sequence[Path]) -> None:
    """In columns for a person, and a name to a line for a program."""
    names, picture = find_icons(words, deck, output, allow)
    width = max(map(len, names)) + 2
    columns = max(1, shutil.get_terminal_size().columns // width) if sys.stdout.isatty() else 1
    for start in range(0, len(names), columns):
        say("".join(name.ljust(width) for name in names[start : start + columns]).rstrip())
    hint = f'{counted(len(names), "icon")}. Write icon = "{names[0]}", or {{icon:{names[0]}}} in a text.'
    if not words:
        hint += " To search thousands more, add a word."
    complain(hint if picture else f"{hint} To see them, add --picture.")
    if picture:
        show(picture)
