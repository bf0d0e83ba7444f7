"""`export`: a deck for a print service or a virtual table."""

from pathlib import Path

from card_data.common.errors import excerpt, refusal, suggest
from deckgen.exports.drivethru import export_drivethru
from deckgen.exports.png import export_png
from deckgen.exports.tts import export_tts
from deckgen.pipeline.batch import Batch, Result
from deckgen.pipeline.options import Options, read_press
from deckgen.pipeline.progress import Progress, quiet
from deckgen.pipeline.proof import proofs
from deckgen.pipeline.sources import Source

KINDS = ("png", "mpc", "gamecrafter", "drivethru", "tts")
_DPI = range(30, 1201)


def export(
    kind: str,
    source: Source,
    *,
    output: str | Path = "output",
    options: Options | None = None,
    dpi: int = 300,
    base_url: str | None = None,
    progress: Progress = quiet,
) -> Result:
    """Write a deck as `png`, `mpc`, `gamecrafter`, `drivethru` or `tts`. Raises `InputError`.

    `dpi` and the options' `bleed` are for `png`, and `base_url` for `tts`.
    """
    kind, options = kind.lower(), options or Options()
    press = read_press(options)
    if kind not in KINDS:
        raise refusal(f'There is no export "{excerpt(kind)}".', suggest(kind, KINDS))
    if dpi not in _DPI:
        raise refusal(f"--dpi runs from {_DPI.start} to the limit of {_DPI.stop - 1}.")
    if kind != "png" and (press.bleed or dpi != 300):
        raise refusal(f"The {kind} export sets its own bleed and dpi.", "Leave them out, or export png.")
    if kind != "tts" and base_url is not None:
        raise refusal("--base-url is for the tts export.")
    batch = Batch(Path(output), proofs([source], options, press, progress))
    if not batch.made[0].copies:
        raise refusal("There are no cards to export.", "Check each count, --only and --skip.")
    if kind == "drivethru":
        export_drivethru(batch)
    elif kind == "tts":
        export_tts(batch, base_url, progress)
    else:
        batch.stale = export_png(batch, kind, press.bleed, dpi, progress)
    return batch.write()
