"""The two-sided page from which a user reads their printer's offset.

The front has a cross at the centre of the sheet, the one point that every flip leaves in place. If the
printer moves backs by some distance, that cross shows through at minus that distance on the back's scales,
which is the offset that undoes it.
"""

from pathlib import Path

from card_data.units import MM
from deckgen import paths
from deckgen.building import Batch, Result
from deckgen.colors import BLACK, GREY
from deckgen.face import Item, Shape, moved
from deckgen.impose.marks import label
from deckgen.options import MOST_OFFSET, Options, Press, read_press, refusal
from deckgen.pdf.writer import Page, Properties, write_pdf

_REACH = round(MOST_OFFSET / MM)
_START = 14 * MM
_LEAST_SIDE = 145 * MM


def calibrate(*, output: str | Path = "output", options: Options | None = None, landscape: bool = False) -> Result:
    """Write `calibrate.pdf`. Given an offset, the back also has a circle that shows whether it is right."""
    press = read_press(options or Options())
    if press.paper[0] < _LEAST_SIDE:
        raise refusal(f"The calibration page does not fit on {press.paper_name} paper.", "Use A5 or larger.")
    size = press.paper[::-1] if landscape else press.paper
    pages = [Page(*size, _front(size, press), "Front"), Page(*size, _back(size, press, landscape), "Back: read here")]
    batch = Batch(Path(output), [])
    summary = (
        f"Print at 100% on plain {press.paper_name}, two-sided, flip on the {press.flip} edge. Then follow the page."
    )
    batch.add("calibrate.pdf", write_pdf(pages, Properties("Printer calibration", duplex=press.flip)), summary)
    return batch.write()


def _front(size: tuple[float, float], press: Press) -> list[Item]:
    x, y, arm = size[0] / 2, size[1] / 2, 48 * MM
    cross = Shape(paths.lines([(x - arm, y, x + arm, y), (x, y - arm, x, y + arm)]), stroke=BLACK, width=0.8)
    ticks = [(x + n * MM, y + 56 * MM, x + n * MM, y + (52 if n % 10 == 0 else 54) * MM) for n in range(-50, 51, 5)]
    ruler = Shape(paths.lines([(x - 50 * MM, y + 56 * MM, x + 50 * MM, y + 56 * MM), *ticks]), stroke=BLACK, width=0.4)
    return [
        cross,
        ruler,
        label("Printer calibration: front", x, y - 60 * MM, 16, 0.5, "Black"),
        label(f"Print two-sided at 100%, flip on the {press.flip} edge. Then turn over.", x, y - 54 * MM, 10, 0.5),
        label("This ruler is 100 mm (3.94 in) long. If it is not, turn off “Fit to page”.", x, y + 61 * MM, 10, 0.5),
    ]


def _scale(across: bool) -> list[Item]:
    """Lines half a millimetre apart cannot all be numbered, so each is a step longer than the last, as on a stair."""
    items: list[Item] = []
    for half in range(-2 * _REACH, 2 * _REACH + 1):
        at, whole = half * MM / 2, half % 2 == 0
        end = _START + ((5 + half // 2 % 5 * 6) if whole else 3) * MM
        ends = (at, -_START, at, -end) if across else (_START, at, end, at)
        items.append(Shape(paths.lines([ends]), stroke=BLACK if whole else GREY, width=0.35 if whole else 0.25))
        if whole:
            words = str(half // 2).replace("-", "−")
            spot = (at, -end - 0.6 * MM, 6.0, 0.5) if across else (end + 0.4 * MM, at + 2, 6.0, 0.0)
            items += [Shape(paths.circle(spot[0] + 4.5 * (not across), spot[1] - 2, 4.4), (255, 255, 255))]
            items.append(label(words, *spot, style="Bold"))
    # The numbers go over the lines that pass them.
    return sorted(items, key=lambda item: not (isinstance(item, Shape) and item.stroke))


def _back(size: tuple[float, float], press: Press, landscape: bool) -> list[Item]:
    x, y = size[0] / 2, size[1] / 2
    scales = [*_scale(across=True), *_scale(across=False)]
    scales += [label("X", -15 * MM, -27 * MM, 20, 0.5, "Black"), label("Y", 28 * MM, 18 * MM, 20, 0.5, "Black")]
    flags = f" --flip {press.flip}" * (press.flip != "long") + " --landscape" * landscape
    steps = [
        "1. Hold the sheet up to a light, with this side facing you and this text upright.",
        "2. Two long lines show through. Read X and Y where they run along the scales.",
        "    A short line is half way between its neighbours: 0.5, 1.5 and so on.",
        "3. Type your two numbers, with any minus signs, in place of X and Y:",
    ]
    words: list[Item] = [label(step, x - 60 * MM, y + (28 + 5.5 * n) * MM, 10) for n, step in enumerate(steps)]
    words.append(label(f"deckgen calibrate --offset X,Y --save{flags}", x, y + 54 * MM, 11, 0.5, "Bold"))
    words.append(label("Printer calibration: read this side", x, y - 58 * MM, 16, 0.5, "Black"))
    if any(press.offset):
        shift = "{:g},{:g}".format(*(round(by / MM, 2) for by in press.offset))
        words.append(label(f"With the offset {shift}, the lines should cross in the circle.", x, y + 61 * MM, 10, 0.5))
        words.append(
            moved([Shape(paths.circle(0, 0, MM), stroke=BLACK, width=0.4)], x + press.offset[0], y + press.offset[1])
        )
    return [moved(scales, x, y), *words]
