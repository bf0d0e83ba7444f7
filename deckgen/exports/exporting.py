"""`export`: a deck for a print service, a cutting machine or a virtual table."""

from dataclasses import replace
from pathlib import Path

from card_data.common.errors import excerpt, refusal, suggest
from deckgen.exports.cut.cutting import export_cut, machine_press
from deckgen.exports.pack.packing import for_others
from deckgen.exports.readiness import check_ready
from deckgen.exports.services.drivethru import export_drivethru
from deckgen.exports.services.png import export_png
from deckgen.exports.services.tts import export_tts
from deckgen.exports.tables.site import export_web
from deckgen.exports.tables.vtt import export_vtt
from deckgen.pipeline.batch import Batch, Result
from deckgen.pipeline.building import Adjust, earlier_printing
from deckgen.pipeline.choosing import NONE_CHOSEN
from deckgen.pipeline.options import Options, read_press
from deckgen.pipeline.progress import Progress, quiet
from deckgen.pipeline.proof import proofs
from deckgen.pipeline.sources import Source

KINDS = ("png", "mpc", "gamecrafter", "drivethru", "tts", "vtt", "web", "cut")
_PAID_FOR = ("mpc", "gamecrafter", "drivethru")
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
    """Write a deck as `png`, `mpc`, `gamecrafter`, `drivethru`, `tts`, `vtt`, `web` or `cut`. Raises `InputError`.

    `dpi` is for `png`, and `base_url` for `tts`. `cut` takes the options of `build`, and `png` their `bleed`.
    """
    return run_export(kind, source, Path(output), options or Options(), dpi, base_url, progress)


def run_export(
    kind: str,
    source: Source,
    folder: Path,
    options: Options,
    dpi: int,
    base_url: str | None,
    progress: Progress,
    adjust: Adjust | None = None,
) -> Result:
    """`export`. `adjust` may change the offset of the sheets for a cutting machine."""
    kind = kind.lower()
    press = read_press(options)
    if kind not in KINDS:
        raise refusal(f'There is no export "{excerpt(kind)}".', suggest(kind, KINDS))
    if dpi not in _DPI:
        raise refusal(f"--dpi runs from {_DPI.start} to the limit of {_DPI.stop - 1}.")
    if kind == "cut" and dpi != 300:
        raise refusal("The cut export is drawn as lines, and has no dpi.", "Leave it out.")
    if kind not in ("png", "cut") and (press.bleed or dpi != 300):
        raise refusal(f"The {kind} export sets its own bleed and dpi.", "Leave them out, or export png.")
    if kind != "tts" and base_url is not None:
        raise refusal("--base-url is for the tts export.")
    old = None
    if kind == "cut":
        press = machine_press(press)
        old, options = earlier_printing([source], options)
    if kind == "web":
        press = read_press(options := replace(for_others(options), only=options.only))
    batch = Batch(folder, proofs([source], options, press, progress))
    if not batch.made[0].copies:
        raise refusal("There are no cards to export.", NONE_CHOSEN)
    if kind in _PAID_FOR:
        check_ready(batch.made)
    if kind == "cut":
        export_cut(batch, press, old, adjust, progress)
    elif kind == "drivethru":
        export_drivethru(batch)
    elif kind == "tts":
        export_tts(batch, base_url, progress)
    elif kind == "vtt":
        export_vtt(batch, progress)
    elif kind == "web":
        export_web(batch, progress)
    else:
        export_png(batch, kind, press.bleed, dpi, progress)
    return batch.write()
