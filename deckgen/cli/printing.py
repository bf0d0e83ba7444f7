"""The commands that lay a deck out to print it or to look at it."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from deckgen.cli.flags import CHOOSING, OUTPUT, READING, Folder, Source, Sources, options_from, takes
from deckgen.cli.meter import Meter
from deckgen.cli.report import say, show, show_check

if TYPE_CHECKING:
    from deckgen.pipeline.batch import Result

PRESS = ("paper", "layout", "flip", "bleed", "offset", "margin", "ink")


@takes(*PRESS, "players", *CHOOSING, "copies", "changed_since", "version", "draft", *READING)
def build(
    sources: Sources = None,
    output: Folder = OUTPUT,
    watch: Annotated[bool, Option("--watch", help="Build again at every save.")] = False,
    ask: Annotated[bool, Option("--ask", help="Forget your answers about a list, and be asked again.")] = False,
    **given: Any,
) -> None:
    """Write STEM.pdf (cards) and STEM-sheets.pdf (full pages)."""
    from deckgen.cli.asking import settle
    from deckgen.pdf.images import Images
    from deckgen.pipeline.building import run_build
    from deckgen.pipeline.paper.offsets import with_saved_offset

    options, images = options_from(**given), Images()
    adjust = with_saved_offset if given["offset"] is None else None
    settle(sources or (), options, ask)

    def once() -> "Result":
        with Meter() as meter:
            return run_build(sources or (), output, options, meter, adjust, images)

    if watch:
        from deckgen.cli.watching import keep_building

        keep_building(once, sources or (), [*filter(None, [given["roster"]]), *(given["allow"] or ())], output)
    else:
        show(once())


@takes("paper", "ink", "roster", *READING)
def check(
    sources: Sources = None,
    as_json: Annotated[bool, Option("--json", help="Print the problems as JSON.")] = False,
    **given: Any,
) -> None:
    """Report every problem at once, without building."""
    from deckgen.pipeline.building import check

    with Meter() as meter:
        problems = check(*sources or (), options=options_from(**given), progress=meter)
    if not show_check(problems, as_json):
        raise SystemExit(2)


@takes("ink", *CHOOSING, *READING)
def preview(source: Source, output: Folder = OUTPUT, **given: Any) -> None:
    """Write a picture of every card, with any faults marked."""
    from deckgen.exports.preview import preview

    with Meter() as meter:
        result = preview(source, output=output, options=options_from(**given), progress=meter)
    show(result)


@takes("paper", "flip", "offset")
def calibrate(
    output: Folder = OUTPUT,
    landscape: Annotated[bool, Option("--landscape", help="For decks that print on landscape sheets.")] = False,
    save: Annotated[bool, Option("--save", help="Keep --offset as the default of build.")] = False,
    **given: Any,
) -> None:
    """Write a page that shows how far your printer moves the backs."""
    from card_data.common.errors import refusal
    from deckgen.exports.calibration import calibrate
    from deckgen.pipeline.paper.offsets import save_offset

    options = options_from(**given)
    if save and given["offset"] is None:
        raise refusal("--save needs the offset that you read.", "Add it, as in --offset 1.5,-0.5.")
    show(calibrate(output=output, options=options, landscape=landscape))
    if save:
        path = save_offset(options, landscape=landscape)
        say(f"Saved the offset in {path}. Duplex builds with this flip and orientation now use it.")
