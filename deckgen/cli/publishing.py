"""The commands that make files for other people: print services, buyers and translators."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from card_data.common.waiting import waiting
from deckgen.cli.flags import CHOOSING, LISTS, OUTPUT, READING, Folder, Source, Sources, options_from, takes
from deckgen.cli.meter import Meter
from deckgen.cli.report import show

_FOR_CUTTING = ("paper", "flip", "offset", "margin")


@takes(*_FOR_CUTTING, "bleed", "draft", "ink", "players", *CHOOSING, *READING)
def export(
    kind: Annotated[str, Argument(metavar="png|mpc|gamecrafter|drivethru|tts|vtt|web|cut", help="What to write.")],
    source: Source,
    output: Folder = OUTPUT,
    dpi: Annotated[int, Option(metavar="N", help="png: dots per inch.")] = 300,
    base_url: Annotated[str | None, Option(metavar="URL", help="tts: where you will upload the sheets.")] = None,
    layout: Annotated[str, Option(metavar="duplex|fronts", help="cut: how the cards go on pages.")] = "duplex",
    changed_since: Annotated[Path | None, Option(metavar="OLD.pdf", help="cut: just the cards that differ.")] = None,
    **given: Any,
) -> None:
    """Write files for a print service, a cutting machine, a virtual table or the web."""
    from deckgen.exports.exporting import run_export
    from deckgen.pipeline.paper.offsets import with_saved_offset

    adjust = with_saved_offset if given["offset"] is None else None
    if kind.lower() == "cut":
        options = options_from(**given, layout=layout, changed_since=changed_since)
    else:
        options = options_from(**{key: value for key, value in given.items() if key not in _FOR_CUTTING})
    with Meter() as meter:
        result = run_export(kind, source, output, options, dpi, base_url, meter, adjust)
    show(result)


@takes("paper", "margin", "ink", "players", *CHOOSING, *READING)
def box(
    source: Source,
    output: Folder = OUTPUT,
    sleeved: Annotated[bool, Option("--sleeved", help="Make room for cards in sleeves.")] = False,
    **given: Any,
) -> None:
    """Write a tuck box that fits the deck."""
    from deckgen.exports.box.tuckbox import box

    with waiting():
        result = box(source, output=output, options=options_from(**given), sleeved=sleeved)
    show(result)


@takes("players", "skip", *READING)
def pack(sources: Sources = None, output: Folder = OUTPUT, **given: Any) -> None:
    """Write a print-and-play zip, ready to upload."""
    from deckgen.exports.pack.packing import pack

    with Meter() as meter:
        result = pack(*sources or (), output=output, options=options_from(**given), progress=meter)
    show(result)


@takes("look", *LISTS)
def translate(
    source: Source,
    language: Annotated[str, Argument(metavar="LANGUAGE", help="A tag such as fr, de or pt-BR.")],
    **given: Any,
) -> None:
    """Write or update STEM.LANGUAGE.csv, for a translator to fill in."""
    from deckgen.authoring.translation import translate

    with waiting():
        result = translate(source, language, options=options_from(**given))
    show(result)
