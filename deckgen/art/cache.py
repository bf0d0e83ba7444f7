"""Keeps costly pictures on disk between builds, by a hash of all that went into them.

Nothing depends on it. A file that is missing, cut short or changed is made again, and a folder that cannot be
written to is done without.
"""

import os
import re
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_cache_path

from card_data.common import limits

FOLDER = "DECKGEN_CACHE"
_OURS = re.compile(r"[0-9a-f]{64}\.picture|picture-\w+\.part")
_CHECK_BYTES = sha256().digest_size
_MOST_SHARE = 0.25  # of the cache, for one picture


def _folder() -> Path:
    return Path(os.environ.get(FOLDER) or user_cache_path("throwdown-kit", appauthor=False)) / "pictures"


def key_of(*parts: bytes) -> str:
    return sha256(b"".join(sha256(part).digest() for part in parts)).hexdigest()


@cache
def edition_of(*packages: str) -> bytes:
    """Changes when one of the packages is upgraded or edited. Asking for versions would take longer, and miss edits."""
    specs = (find_spec(package) for package in packages)
    folders = (Path(spec.origin).parent for spec in specs if spec and spec.origin)
    files = (entry for folder in folders for entry in os.scandir(folder) if entry.is_file())
    return repr(sorted((file.name, file.stat().st_mtime_ns, file.stat().st_size) for file in files)).encode()


def _check(key: str, data: bytes) -> bytes:
    return sha256(key.encode() + data).digest()


def recall(key: str) -> bytes | None:
    path = _folder() / f"{key}.picture"
    try:
        if not path.is_file() or path.stat().st_size > limits.CACHE_BYTES:
            return None
        stored = path.read_bytes()
    except OSError:
        return None
    check, data = stored[:_CHECK_BYTES], stored[_CHECK_BYTES:]
    if check != _check(key, data):
        return None
    with suppress(OSError):
        os.utime(path)  # the longest unused go first
    return data


def keep(key: str, data: bytes) -> None:
    if len(data) > limits.CACHE_BYTES * _MOST_SHARE:
        return
    folder = _folder()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=folder, prefix="picture-", suffix=".part", delete=False) as file:
            file.write(_check(key, data) + data)
        os.replace(file.name, folder / f"{key}.picture")
    with suppress(OSError):
        _trim(folder)


def _trim(folder: Path) -> None:
    files = []
    for entry in os.scandir(folder):
        if _OURS.fullmatch(entry.name):
            with suppress(OSError):
                files.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.path))
    total = sum(size for _, size, _ in files)
    for _, size, path in sorted(files):
        if total <= limits.CACHE_BYTES:
            break
        total -= size
        with suppress(OSError):
            os.unlink(path)
