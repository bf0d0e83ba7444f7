"""A file that the program chooses by itself, such as a party's store, must be where it seems to be."""

import os
from pathlib import Path

from card_data.common.errors import InputError, Problem


def refuse_link(path: Path) -> None:
    """Raises `InputError` for a link, unless it leads to a file in its own folder."""
    if not os.path.islink(path):
        return
    target = Path(os.path.realpath(path))
    if not target.is_file() or target.parent != path.parent.resolve():
        message = "This is a link out of its folder, or to nothing, so it is not used."
        raise InputError(Problem("file", message, "Delete the link, or put the file itself in its place.", str(path)))
