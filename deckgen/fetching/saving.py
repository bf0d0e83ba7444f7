"""`fetch`: saves a list from the web, and the pictures that a list gives as web addresses."""

import hashlib
import re
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlsplit

from card_data.common import limits
from card_data.common.errors import InputError, Mistake, Problem, counted, excerpt, first_few, refusal
from card_data.common.files import read_bytes
from card_data.reading.card_sources import LIST_ENDINGS
from card_data.reading.lists.albums import FETCHED
from card_data.reading.lists.cards.pictures import fetched_name, fetched_stem
from card_data.reading.lists.sources.opening import open_list
from card_data.reading.loader import read_kit
from deckgen.art.files import is_svg
from deckgen.fetching.addresses import file_address
from deckgen.fetching.downloading import Download, Downloader
from deckgen.pipeline.batch import Batch, Output, Result
from deckgen.pipeline.options import Options
from deckgen.pipeline.progress import Progress, quiet
from deckgen.pipeline.provenance import Origins

_AT_ONCE = 4
_SIGNATURES = {".png": rb"\x89PNG\r\n", ".jpg": rb"\xff\xd8\xff", ".webp": rb"(?s)RIFF....WEBP"}
_SIGNATURES |= {".gif": rb"GIF8[79]a", ".bmp": rb"(?s)BM.{12}[\x0c-\x7c]\x00{3}"}
_WEB_PAGE = re.compile(rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|head|body)")


def fetch(
    source: str | Path,
    *,
    output: str | Path | None = None,
    options: Options | None = None,
    allow_private: bool = False,
    progress: Progress = quiet,
) -> Result:
    """Save the list at a web address, and the pictures that it or a local list gives as web addresses.

    `output` defaults to the list's own folder, or for an address to the current one. Raises `InputError` if anything
    could not be fetched; what was saved whole is kept, and is not fetched again.
    """
    options, downloader = options or Options(), Downloader(allow_private)
    outputs: list[Output] = []
    if isinstance(source, str) and re.match(r"\s*[A-Za-z][\w+.-]+:", source) and not Path(source).is_file():
        outputs += _save_list(source, Path(output or "."), downloader, progress)
        path = outputs[0].path
    else:
        path = Path(source)
        if output is not None and Path(output).resolve() != path.parent.resolve():
            outputs += _copy_list(path, Path(output))
            path = outputs[0].path
    kit = read_kit(path if outputs else source, options.allow, options.map, options.sheet)
    wanted = [(file, address) for file, address in kit.addresses if not fetched_name(file.parent, address)]
    if len(wanted) > limits.FETCH_PICTURES:
        message = f"The list has {len(wanted):,} pictures to fetch, past the limit of {limits.FETCH_PICTURES:,}."
        raise InputError(Problem("limit", message, "Split it.", str(path)))
    failures: dict[tuple[str, str], list[str]] = {}
    saved = _save_pictures(wanted, downloader, failures, progress)
    folder = (kit.addresses[0][0] if kit.addresses else path).parent / FETCHED
    summary = f"{counted(saved, 'picture')} fetched, and {len(kit.addresses) - len(wanted):,} there already."
    if failures:
        kept = " ".join([*(f"Saved {each.path}." for each in outputs), summary])
        note = Problem("fetch", kept, "Run it again to try the rest.", str(path), severity="warning")
        raise InputError(*(_failure(path, cause, addresses) for cause, addresses in failures.items()), note)
    if saved:
        outputs.append(Output(folder, f'{summary} Now run: deckgen build "{path}"'))
    if outputs:
        return Result(tuple(outputs), ())
    message = "Every picture is there already." if kit.addresses else "It gives no picture as a web address."
    return Result((), (Problem("fetch", f"There is nothing to fetch. {message}", "", str(path), severity="warning"),))


def _save_list(url: str, folder: Path, downloader: Downloader, progress: Progress) -> list[Output]:
    def told(done: int, total: int) -> None:
        progress("Fetching the list, in bytes", done, total)

    try:
        data, name = downloader.get(file_address(url), told)
        name = _list_name(name or unquote(urlsplit(url.strip()).path), data)
        sheets = _sheets_of(name, data)
    except Mistake as error:
        raise InputError(Problem("fetch", f"{excerpt(url, 100)}: {error.message}", error.fix)) from None
    path, batch, origins = folder / name, Batch(folder, []), Origins(folder)
    summary = f'To print it, run: deckgen build "{path}"'
    if len(sheets) > 1:
        # Google may send every tab, whichever the address names.
        summary = f"It has the sheets {excerpt(', '.join(sheets), 200)}. {summary} --sheet NAME"
    if path.is_file() and (earlier := read_bytes(path)) != data:
        if origins.source_of(path, even_if_changed=True) != file_address(url):
            message = "This file is not known to have come from that address, so it is not replaced."
            raise InputError(Problem("file", message, "Move or delete it, or give -o another folder.", str(path)))
        kept = f"{FETCHED}/earlier/{hashlib.sha256(earlier).hexdigest()[:8]}-{name}"
        batch.add(kept, earlier)
        summary = f"The file that it replaces is kept as {folder / kept}. {summary}"
    batch.add(name, data, summary)
    outputs = batch.write(replacing=[path]).outputs
    origins.note({path: (file_address(url), data)})
    return list(outputs)


def _list_name(given: str, data: bytes) -> str:
    """A server chooses neither the folder nor the kind of file."""
    stem, dot, ending = re.split(r"[/\\]", given)[-1].rpartition(".")
    if f".{ending.lower()}" not in LIST_ENDINGS or not dot:
        stem, ending = stem or "cards", "xlsx" if data.startswith(b"PK") else "csv"
    stem = re.sub(r"[^\w-]+", " ", stem).strip(" -")[:60].strip() or "cards"
    if re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d", stem):  # devices, on Windows
        stem += " cards"
    return f"{stem}.{ending.lower()}"


def _sheets_of(name: str, data: bytes) -> list[str]:
    """What cannot be read as a list is refused, and so replaces nothing."""
    if _WEB_PAGE.match(data):
        fix = 'Give the address of the file itself. Share a Google Sheet with "Anyone with the link", or publish it.'
        raise Mistake("The answer is a web page, and not a list.", fix)
    with TemporaryDirectory() as folder:
        (Path(folder) / name).write_bytes(data)
        try:
            opened = open_list(Path(folder) / name, [])
        except InputError as error:
            raise Mistake(error.problems[0].message, error.problems[0].fix) from None
    return [] if opened.is_one_deck else [sheet.name for sheet in opened.sheets if sheet.rows and not sheet.is_hidden]


def _copy_list(path: Path, folder: Path) -> Sequence[Output]:
    """A build looks for fetched pictures beside the list, so the list goes with them."""
    if path.suffix.lower() not in LIST_ENDINGS:
        raise refusal("A TOML deck's pictures are saved beside its list.", "Leave out -o.")
    batch, data = Batch(folder, []), read_bytes(path)
    if (folder / path.name).exists() and read_bytes(folder / path.name) != data:
        raise refusal(f"{folder / path.name} already exists.", "Choose another folder.")
    batch.add(path.name, data, "A copy of the list.")
    return batch.write().outputs


def _save_pictures(
    wanted: list[tuple[Path, str]],
    downloader: Downloader,
    failures: dict[tuple[str, str], list[str]],
    progress: Progress,
) -> int:
    saved = size = 0
    with closing(_downloads(wanted, downloader)) as downloads:
        for done, (file, address, future) in enumerate(downloads, 1):
            try:
                data = future.result().data
                name = f"{FETCHED}/{fetched_stem(address)}{_picture_ending(data)}"
            except Mistake as error:
                failures.setdefault((error.message, error.fix), []).append(address)
            else:
                if (size := size + len(data)) > limits.FETCH_BYTES:
                    message = f"The pictures are past the limit of {limits.FETCH_BYTES // 2**20:,} MiB in all."
                    failures[message, "Use smaller ones."] = [address]
                    break
                batch = Batch(file.parent, [])
                batch.add(name, data)
                batch.write()
                saved += 1
            progress("Fetching pictures", done, len(wanted))
    return saved


def _downloads(
    wanted: list[tuple[Path, str]], downloader: Downloader
) -> Generator[tuple[Path, str, Future[Download]], None, None]:
    """Each as it ends. Only a few are under way or in memory at once."""
    waiting = iter(wanted)
    running: dict[Future[Download], tuple[Path, str]] = {}
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        try:
            while True:
                for file, address in islice(waiting, _AT_ONCE - len(running)):
                    running[pool.submit(downloader.get, address)] = (file, address)
                if not running:
                    return
                for future in wait(running, 0.2, FIRST_COMPLETED).done:
                    yield (*running.pop(future), future)
        finally:
            downloader.stop()


def _picture_ending(data: bytes) -> str:
    if ending := next((ending for ending, start in _SIGNATURES.items() if re.match(start, data)), None):
        return ending
    if is_svg(data) and not _WEB_PAGE.match(data):
        return ".svg"
    raise Mistake(
        "It is not a PNG, JPEG, WebP, GIF, BMP or SVG picture.", "Give the address of the picture, and not of its page."
    )


def _failure(path: Path, cause: tuple[str, str], addresses: list[str]) -> Problem:
    listed = first_few([excerpt(address, 100) for address in addresses], 3)
    return Problem("fetch", f"{listed}: {cause[0]}", cause[1], str(path))
