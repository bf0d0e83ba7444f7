"""`export cut`: its lines, read by other libraries, are laid over the printed page."""

import math
import re

import ezdxf
import ezdxf.path
import numpy
import pytest
import svgelements
from PIL import Image, ImageDraw
from placed import FLAT, piece, placed_on
from printed import picture, read, refusal, write

import deckgen

RED = 'color = "#ff0000"'
SCALE = 5  # pixels to the millimetre
GAME = FLAT + "".join(
    [
        piece(0, "poker", more=RED, count=18),
        piece(1, "25mm", "circle", RED, 9),
        piece(2, "30mm", "hexagon", RED, 12),
        piece(3, "30x45mm", "circle", RED),
    ]
)


def cut(folder, text, **options):
    result = deckgen.export("cut", write(folder, text), output=folder, options=deckgen.Options(**options))
    return result, folder / "deck-cut" / "deck-cut.pdf"


def svg_outlines(path):
    """The paper's size, and each outline as points, in millimetres."""
    drawing = svgelements.SVG.parse(str(path), ppi=25.4)
    shapes = [each for each in drawing.elements() if isinstance(each, svgelements.Path)]
    outlines = [[tuple(step.point(n / 12)) for step in list(shape)[1:] for n in range(12)] for shape in shapes]
    return (drawing.width, drawing.height), outlines


def filled(outlines, size):
    mask = Image.new("1", size)
    for outline in outlines:
        ImageDraw.Draw(mask).polygon([(x * SCALE - 0.5, y * SCALE - 0.5) for x, y in outline], 1)
    return numpy.asarray(mask)


def bounds(outline):
    xs, ys = zip(*outline, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


@pytest.mark.parametrize("options", [{}, {"paper": "letter", "bleed": 2, "layout": "fronts"}])
def test_the_lines_lie_on_the_pieces_of_the_sheet_that_names_them(tmp_path, options):
    _, pdf = cut(tmp_path, GAME, **options)
    step, bleed, total = 1 if options else 2, options.get("bleed", 0.63), 0
    for number, (page, (size, faces)) in list(enumerate(zip(read(pdf), placed_on(pdf), strict=True)))[::step]:
        paper, outlines = svg_outlines(pdf.with_name(f"deck-cut-{re.search(r'with file (.)', page.text)[1]}.svg"))
        assert paper == pytest.approx(size, abs=0.01)
        image = picture(pdf, number, 25.4 * SCALE)
        pixels, inside = numpy.asarray(image).astype(int), filled(outlines, image.size)
        red = (pixels[..., 0] > 200) & (pixels[..., 1] < 60)
        assert red[inside].mean() > 0.98  # all but the names
        for outline, face in zip(outlines, faces, strict=True):
            assert all(red[int(y * SCALE), int(x * SCALE)] for x, y in outline)
            left, top, right, bottom = bounds(outline)
            assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx(face.middle, abs=0.02)
            printed = min(face.box[2] - face.box[0], face.box[3] - face.box[1])
            assert min(right - left, bottom - top) == pytest.approx(printed - 2 * bleed, abs=0.02)
        total += len(outlines)
    assert total == 40


def test_sheets_that_are_alike_share_a_file_and_old_files_go(tmp_path):
    cut(tmp_path, GAME)
    result, pdf = cut(tmp_path, FLAT + piece(0, "poker", count=25), paper="letter")
    names = sorted(path.name for path in pdf.parent.iterdir())
    assert names == ["deck-cut-1.dxf", "deck-cut-1.svg", "deck-cut-2.dxf", "deck-cut-2.svg", "deck-cut.pdf"]
    assert [output.summary for output in result.outputs[1::2]] == [
        "Cuts 8 pieces from sheets 1 to 3.",
        "Cuts 1 piece from sheet 4.",
    ]
    first, second, *_ = svg_outlines(pdf.with_name("deck-cut-1.svg"))[1]
    left, top, right, bottom = bounds(first)
    assert (right - left, bottom - top) == pytest.approx((63.5, 88.9), abs=0.005)
    assert bounds(second)[0] - right >= 1.25
    assert min(math.dist(point, (left, top)) for point in first) == pytest.approx(3 * (math.sqrt(2) - 1), abs=0.01)


def test_the_dxf_holds_the_lines_of_the_svg(tmp_path):
    _, pdf = cut(tmp_path, GAME + piece(4, "25x40mm", "standee"))
    scored = 0
    for svg in sorted(pdf.parent.glob("*.svg")):
        (_, height), outlines = svg_outlines(svg)
        drawing = ezdxf.readfile(svg.with_suffix(".dxf"))
        assert (drawing.header["$INSUNITS"], drawing.audit().has_errors) == (4, False)
        for entity, outline in zip(drawing.modelspace(), outlines, strict=True):
            if entity.dxf.layer == "SCORE":
                assert entity.dxf.start.distance(entity.dxf.end) == pytest.approx(25, abs=0.01)
                assert (entity.dxf.start.x, height - entity.dxf.start.y) == pytest.approx(outline[0], abs=0.01)
                scored += 1
                continue
            assert entity.is_closed
            points = [(point.x, height - point.y) for point in ezdxf.path.make_path(entity).flattening(0.005)]
            assert bounds(points) == pytest.approx(bounds(outline), abs=0.03)
            assert area(points) == pytest.approx(area(outline), rel=0.003)
    assert scored == 3


def area(points):
    return abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(points, [*points[1:], points[0]], strict=True))) / 2


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("deck", [piece(0, "poker", count=9), piece(0, "15mm", "circle", count=250)])
def test_the_registration_marks_have_their_corners_to_themselves(tmp_path, paper, deck):
    _, pdf = cut(tmp_path, FLAT + deck, paper=paper)
    ink = numpy.asarray(picture(pdf, 0, 254).convert("L")) < 128  # 10 pixels to the millimetre
    for corner, is_square in ((ink, True), (ink[:, ::-1], False), (ink[::-1], False)):
        ys, xs = numpy.nonzero(corner[:174, :174])
        end = 153.5 if is_square else 160
        assert (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) == pytest.approx([96.5, 96.5, end, end], abs=1.5)
        assert len(xs) == pytest.approx(57**2 if is_square else 2 * 63.5 * 7 - 49, rel=0.2)
    assert not ink[-174:, -174:].any()


def test_the_backs_follow_the_flip_and_the_offset(tmp_path):
    _, pdf = cut(tmp_path, FLAT + piece(0, "25mm", "circle"), flip="short", offset="1,-2")
    ((width, height), (front,)), (_, (back,)) = placed_on(pdf)
    x, y = front.middle
    assert width < height
    assert back.middle == pytest.approx((x + 1, height - y - 2), abs=0.01)


def test_what_a_machine_cannot_cut_is_named(tmp_path):
    result, _ = cut(tmp_path, FLAT + piece(0, "poker") + piece(1, "400x300mm"))
    assert [(problem.kind, "F1." in problem.message) for problem in result.problems] == [("left-out", True)]
    assert "tiles" in refusal(lambda: cut(tmp_path, FLAT + piece(1, "400x300mm")))
    assert "--layout duplex" in refusal(lambda: cut(tmp_path, GAME, layout="fold"))
