"""Writing a story to a file, without losing anything that a person has put in that file."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from card_data.common import limits
from card_data.common.errors import InputError
from card_data.common.files import read_bytes, write_files
from card_data.common.home import data_folder
from card_data.reading.rosters.links import refuse_link
from resolve.errors import Illegal


def _digest(data: bytes) -> bytes:
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest().encode()


def write_story(story: str, path: Path) -> None:
    """Write over a file only if it is empty, or is a story exactly as this program wrote it."""
    data, digests = story.encode(), data_folder() / "stories.txt"
    written = [_digest(b"")]
    with suppress(OSError):
        written += digests.read_bytes().split()
    if path.exists() and _digest(read_bytes(path, limits.JOURNAL_BYTES)) not in (*written, _digest(data)):
        message = f"{path} holds something else, or a story that has been edited, and is left as it is."
        raise Illegal(message, "Choose another name.")
    write_files({path: data})
    if _digest(data) not in written:
        with suppress(OSError, InputError):  # without its digest, the file is only the better protected
            refuse_link(digests)
            digests.parent.mkdir(parents=True, exist_ok=True)
            with digests.open("ab") as file:
                file.write(_digest(data) + b"\n")
