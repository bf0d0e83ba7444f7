"""A fight's log or a recap: printed, or written to a file without losing anything that a person has put there."""

import io
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from card_data.common import limits
from card_data.common.errors import InputError
from card_data.common.files import read_bytes, write_files
from card_data.common.home import data_folder
from card_data.common.waiting import waiting
from card_data.model.party import STORE, file_of
from card_data.reading.rosters.links import refuse_link
from resolve.errors import Illegal
from resolve.fights.campaign import recap_of_fight, recap_of_party
from resolve.fights.fight import Fight
from resolve.terminal.output import print_json, print_lines, warn
from resolve.terminal.playing import latest_named
from resolve.views import recap_pages
from resolve.views.recap import Recap
from resolve.views.reply import Reply, accepted


def _digest(data: bytes) -> bytes:
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest().encode()


def _write_story(data: bytes, path: Path) -> None:
    """Write over a file only if it is empty, or is a story exactly as this program wrote it."""
    digests = data_folder() / "stories.txt"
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


def _printed(recap: Recap) -> bytes:
    """`deckgen` makes the PDF, in a process of its own, so that this program never loads what that takes."""
    with tempfile.TemporaryDirectory() as folder:
        write_files({Path(folder, name): text.encode() for name, text in recap_pages.deck_files(recap).items()})
        command = [sys.executable, "-P", "-m", "deckgen", "build", "recap.toml", "--draft", "-o", "out"]
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
        if made := next(Path(folder, "out").glob("*.pdf"), None):
            return made.read_bytes()
    raise Illegal(f"The recap could not be printed. {run.stderr.strip()[:300]}", "Write it as .html, and print that.")


def _write_recap(recap: Recap, path: Path) -> None:
    """By the file's ending."""
    ending = path.suffix.lower()
    if ending not in (".pdf", ".html", ".htm", ".md", ".markdown", ".txt", ""):
        raise Illegal(f"A recap cannot be a {ending} file.", "End its name with .md, .html or .pdf.")
    as_text = recap_pages.web_page if ending.startswith(".htm") else recap_pages.markdown
    _write_story(_printed(recap) if ending == ".pdf" else as_text(recap).encode(), path)


def print_log(fight: Fight, output: Path | None, as_json: bool) -> None:
    """A fight's story, printed or written to a file. In a file it is UTF-8, whatever the console's code page."""
    warn(fight.warnings)
    story = fight.log()
    if output:
        _write_story(story.encode(), output)
    if as_json:
        print_json(
            Reply(fight.state, tuple(fight.events())).to_json()
            | {"lines": fight.lines, "numbers": [step.number for step, _ in fight.told()[1:]], "log": story}
        )
    elif output:
        print_lines([f"Wrote {output}"])
    else:
        _print_markdown(story)


def _print_markdown(text: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty() and "PYTHONIOENCODING" not in os.environ:
        sys.stdout.reconfigure(encoding="utf-8", errors="plain")
    print_lines(text.split("\n")[:-1])


def _recap_of(source: Path) -> Recap:
    source = file_of(source) if source.name.endswith(STORE) else source
    if source.suffix.lower() == ".toml":
        return recap_of_party(source)
    fight = Fight.resume(source, read_only=True)
    party = fight.roster.party if fight.between_fights else None
    return recap_of_party(party.file) if party else recap_of_fight(fight)


def print_recap(source: Path | None, output: Path | None, as_json: bool) -> None:
    """Of a party's roster or store, or of a journal: by default the latest fight's."""
    source = source or latest_named()
    with waiting():
        recap = _recap_of(source)
    if output:
        _write_recap(recap, output)
    if as_json:
        print_json(accepted(kits=[], recap=recap_pages.markdown(recap)))
    elif output:
        print_lines([f"Wrote {output}"])
    else:
        _print_markdown(recap_pages.markdown(recap))
