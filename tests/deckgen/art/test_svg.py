"""SVGs as editors and icon sets write them, judged on the finished page. resvg alone is the second opinion."""

# ruff: noqa: E501
import io

import pytest
import resvg_py
from PIL import Image, ImageChops, ImageFilter
from printed import build, images, picture, problems, write

RED, WHITE, BLACK = (184, 50, 42), (255, 255, 255), (0, 0, 0)
NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
PEAK = 'd="M50 5 95 95H5Z"'
SQUARE = '<path d="M0 0h100v100H0z"/>'
BLUR = '<filter id="f"><feGaussianBlur stdDeviation=".5"/></filter>'


def svg(body, root=""):
    return f'<svg {NAMESPACES} viewBox="0 0 100 100" {root}>{body}</svg>'


def printed(folder, drawing, box, name="a.svg", keys=""):
    """The PDF of a card two inches square that is one box, and that card at 200 pixels a side."""
    write(folder, drawing, name)
    deck = f'deck.size = "2x2in"\nicons.a = "{name}"\n[template.t]\nmargin = 0\n[template.t.box]\n{box}\n'
    path = build(
        write(folder, f'{deck}[[card]]\nname = "A"\ntemplate = "t"\ncolor = "#b8322a"\n{keys}'), folder, layout="single"
    )
    return path, picture(path).crop((0, 0, 200, 200))


def as_icon(folder, drawing, name="a.svg"):
    return printed(folder, drawing, 'i = { icon = "a", color = "{color}" }', name)


def as_art(folder, drawing):
    return printed(folder, drawing, 'p = { art = "a.svg" }')


PEAKS = {
    "plain": svg(f"<path {PEAK}/>"),
    "a title and ids with clip in them": svg(f'<title>eclipse</title><path id="paperclip-mask-filter" {PEAK}/>'),
    "figma": svg(f'<path fill-rule="evenodd" clip-rule="evenodd" {PEAK} fill="black"/>', 'fill="none"'),
    "figma's frame": svg(
        f'<g clip-path="url(#clip0_1)"><path {PEAK} fill="#1E1E1E"/></g>'
        '<defs><clipPath id="clip0_1"><rect width="100" height="100" fill="white"/></clipPath></defs>',
        'fill="none"',
    ),
    "illustrator's classes": svg(f'<defs><style>.cls-1{{fill:#231f20;}}</style></defs><path class="cls-1" {PEAK}/>'),
    "illustrator's own data": '<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY ns_ai "http://example.org/ai">]>'
    + svg(
        '<style type="text/css"><![CDATA[.st0{clip-path:url(#B);} .st1{opacity:.5}]]></style><switch>'
        '<foreignObject requiredExtensions="&ns_ai;"><i:ref xlink:href="#pgf"/></foreignObject><g i:extraneous="self">'
        '<defs><rect id="A" width="100" height="100"/></defs><clipPath id="B"><use xlink:href="#A"/></clipPath>'
        f'<path class="st0" {PEAK}/></g></switch><i:pgf id="pgf">eJzs</i:pgf>',
        'xmlns:i="&ns_ai;" style="enable-background:new 0 0 100 100;" xml:space="preserve"',
    ),
    "inkscape": svg(
        '<s:namedview s:pageopacity="0.0"/><metadata><s:Work/></metadata><defs><linearGradient id="unused"/></defs>'
        '<g style="display:none"><image href="data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="/></g>'
        '<g s:label="Layer 1"><path style="opacity:1;fill:#000000;fill-opacity:1;stroke:none;stroke-dasharray:none;'
        f'stroke-opacity:.4;marker:none;paint-order:markers fill stroke;mix-blend-mode:normal" {PEAK}/></g>',
        'xmlns:s="http://example.org/s" width="100mm" height="100mm"',
    ),
    "inkscape's swatch": svg(
        '<linearGradient id="a"><stop style="stop-color:#000;stop-opacity:1"/></linearGradient>'
        f'<linearGradient id="b" xlink:href="#a"/><path style="fill:url(#b)" {PEAK}/>'
    ),
    "game-icons": svg(
        f'<g class="" style=""><path {PEAK} fill="#000" fill-opacity="1"/></g>', 'style="height: 512px;"'
    ),
    "white on nothing": svg(f'<path {PEAK} fill="#fff"/>'),
    "material's greys": svg(f'<path d="M0 0h100v100H0z" fill="none"/><path {PEAK}/>', 'fill="#5f6368"'),
    "material for dark screens": svg(f"<path {PEAK}/>", 'fill="#e3e3e3"'),
    "an unseen box": svg(f'<rect width="100" height="100" opacity="0"/><path {PEAK} fill="currentColor"/>'),
    "use": svg(f'<symbol id="s" viewBox="0 0 100 100"><path {PEAK}/></symbol><use href="#s"/>'),
    "a dark theme": svg(
        f"<style>@media (prefers-color-scheme: dark) {{ path {{ fill: lime }} }}</style><path {PEAK}/>"
    ),
    "tiny units": '<svg viewBox="0 0 .001 .001"><path d="M.0005 .00005 .00095 .00095H.00005Z"/></svg>',
}


@pytest.mark.parametrize("drawing", PEAKS.values(), ids=PEAKS)
def test_a_flat_icon_stays_a_vector_and_takes_the_cards_colour(tmp_path, drawing):
    path, card = as_icon(tmp_path, drawing)
    assert [card.getpixel(at) for at in ((100, 120), (30, 180), (40, 60))] == [RED, RED, WHITE]
    assert images(path) == []


def test_white_on_a_black_square_becomes_white_on_the_colour(tmp_path):
    path, card = as_icon(tmp_path, svg(f'{SQUARE}<path {PEAK} fill="#fff"/>'))
    assert (card.getpixel((100, 120)), card.getpixel((40, 60)), images(path)) == (WHITE, RED, [])


@pytest.mark.parametrize(("square", "peak"), [("#000", "#fff"), ("#fff", "#000")])
def test_an_icon_on_a_square_can_be_seen_in_white(tmp_path, square, peak):
    drawing = svg(f'<g fill="{square}">{SQUARE}</g><path {PEAK} fill="{peak}"/>')
    _, card = printed(tmp_path, drawing, 'i = { icon = "a", fill = "{color}" }')
    assert (card.getpixel((100, 120)), card.getpixel((40, 60))) == (WHITE, RED)


@pytest.mark.parametrize("rich", ["", 'filter="url(#f)"'])
def test_an_icon_keeps_colours_of_its_own(tmp_path, rich):
    body = f'{BLUR}<path {PEAK} fill="#00f" {rich}/><rect width="30" height="30" fill="currentColor"/>'
    _, card = as_icon(tmp_path, svg(body))
    assert card.getpixel((100, 120)) == pytest.approx((0, 0, 255), abs=3)
    assert card.getpixel((30, 30)) == pytest.approx(RED, abs=3)


@pytest.mark.parametrize("rich", ["", 'filter="url(#f)"'])
@pytest.mark.parametrize("ink", ["#000", "#212121", "currentColor", "#fff"])
def test_a_two_tone_icon_is_tinted_as_a_vector_and_as_pixels(tmp_path, ink, rich):
    body = f'{BLUR}<path {PEAK} {rich}/><rect width="30" height="30" opacity=".5"/>'
    path, card = as_icon(tmp_path, svg(body, f'fill="{ink}"'))
    assert card.getpixel((100, 120)) == pytest.approx(RED, abs=3)
    assert card.getpixel((30, 30)) == pytest.approx([(channel + 255) / 2 for channel in RED], abs=3)
    assert len(images(path)) == bool(rich)


@pytest.mark.parametrize(("other", "expected"), [(BLACK, RED), ((150, 150, 150), BLACK), ((0, 0, 255), BLACK)])
def test_a_png_icon_is_tinted_only_if_it_is_a_silhouette(tmp_path, other, expected):
    image, file = Image.new("RGBA", (200, 200)), io.BytesIO()
    image.paste((*BLACK, 255), (50, 50, 150, 100))
    image.paste((*other, 255), (50, 100, 150, 150))
    image.save(file, "PNG")
    _, card = as_icon(tmp_path, file.getvalue(), "a.png")
    assert (card.getpixel((100, 75)), card.getpixel((9, 9))) == (pytest.approx(expected, abs=3), WHITE)


def test_an_icon_is_cut_off_at_its_frame(tmp_path):
    _, card = printed(tmp_path, svg('<rect x="-50" width="200" height="100"/>'), 'i = { icon = "a", padding = 12.7 }')
    assert [card.getpixel((x, 100)) for x in (45, 55, 145, 155)] == [WHITE, BLACK, BLACK, WHITE]


PEN = 'fill="none" stroke="navy" stroke-width="8"'
FLAT = {
    "see-through paints": f'<path {PEAK} fill="#00f8" stroke="red" stroke-width="9" stroke-linejoin="round" style="stroke-opacity:50%"/>',
    "a see-through group": f'<g opacity=".5"><path {PEAK}/><circle cx="50" cy="50" r="30" fill="red" opacity=".5"/></g>',
    "arcs": '<path d="M10 50a20 20 0 1020 -20zM60 10A0 9 0 0 1 90 40H60zm0 50a30 10 45 0 1 20 30z"/>',
    "smooth curves": '<path d="M5 50Q20 5 40 50T80 50zM5 90c0-30 30-30 30 0s30 9 60-20z"/>',
    "a line after a close": '<path d="M10 10h30v30zl0 70h50z"/>',
    "rounded boxes": '<rect x="5" y="5" width="40" height="80" ry="30"/><rect x="55" width="40" height="60" rx="90" ry="9"/>',
    "units": '<rect x="10%" y="2mm" width="50%" height=".25in"/><circle cx="50%" cy="70%" r="20%"/>',
    "transforms": '<g transform="rotate(30 50 50),skewX(20)"><rect transform="translate(9) scale(2,1)" y="30" width="20" height="30"/></g>',
    "a stretched pen": f'<circle cx="16" cy="50" r="10" transform="scale(3 1)" {PEN}/>',
    "dashes": f'<path d="M5 20H95" stroke-dasharray="20,10" {PEN}/><path d="M5 60H95" stroke-dasharray="15" {PEN}/>',
    "a sharp mitre": f'<path d="M5 40 55 50 5 60" {PEN}/>',
    "a sharp mitre that is allowed": f'<path d="M5 40 55 50 5 60" stroke-miterlimit="10" {PEN}/>',
    "a stroke under its fill": '<circle cx="50" cy="50" r="30" fill="gold" stroke="navy" stroke-width="24" paint-order="stroke"/>',
    "holes": '<g fill-rule="evenodd"><path d="M5 5h90v90H5zM25 25h50v50H25z"/></g>',
    "a clip": f'<clipPath id="c" transform="translate(9)"><circle cx="40" cy="50" r="30"/></clipPath><path {PEAK} clip-path="url(#c)"/>',
    "a symbol": '<symbol id="s" viewBox="5 5 10 20"><circle cx="10" cy="15" r="9"/></symbol><use href="#s" x="40" y="9" width="50" height="50" fill="teal"/>',
    "an inner svg": '<svg x="20" y="20" width="60" height="30" viewBox="0 0 9 9" preserveAspectRatio="xMinYMax slice"><circle cx="4" cy="4" r="4"/></svg>',
    "hidden things": f'<g visibility="hidden">{SQUARE}<circle r="40" visibility="visible"/></g><g display="none">{SQUARE}</g>',
    "the cascade": '<style>#a{fill:teal} g>.b,.c{fill:gold} rect{fill:navy}</style><g><rect id="a" class="b" width="30" height="90"/>'
    '<rect class="b" fill="red" x="30" width="30" height="90"/><rect class="c" style="fill:red" x="60" width="30" height="90"/></g>',
    "a colour of its own": f'<g color="teal"><path {PEAK} fill="currentColor"/></g>',
}
RICH = {
    "mixed mitres": f'<path d="M5 90V40L55 50 25 56" {PEN}/>',
    "a clip of two shapes": f'<clipPath id="c"><circle r="60"/><circle cx="90" cy="90" r="40"/></clipPath><path {PEAK} clip-path="url(#c)"/>',
    "a mask": f'<mask id="m"><circle cx="50" cy="50" r="30" fill="#fff"/></mask><path {PEAK} style="mask:url(#m)"/>',
    "a marker": '<marker id="m" overflow="visible"><circle r="9"/></marker><path d="M20 20 70 70" stroke="red" style="marker:url(#m)"/>',
    "blending": f'<path {PEAK} fill="cyan"/><circle cx="50" cy="50" r="30" fill="gold" style="mix-blend-mode:multiply"/>',
    "an origin": '<rect x="30" y="10" width="40" height="20" transform="rotate(90)" transform-origin="center"/>',
    "a broken path": '<path d="M5 5H95V95L5 x"/>',
}


@pytest.mark.parametrize("name", [*FLAT, *RICH])
def test_a_drawing_looks_as_resvg_draws_the_file(tmp_path, name):
    drawing = svg((FLAT | RICH)[name])
    path, card = as_art(tmp_path, drawing)
    png = resvg_py.svg_to_bytes(svg_string=drawing, width=200, background="white", dpi=96, skip_system_fonts=True)
    expected = Image.open(io.BytesIO(bytes(png))).convert("RGB")
    assert expected.getextrema() != ((255, 255),) * 3
    # An edge may differ by a pixel.
    difference = ImageChops.difference(card, expected).filter(ImageFilter.MinFilter(3))
    assert max(difference.tobytes()) < 30
    assert len(images(path)) == (name in RICH)


# The values are CSS Color 4's for sRGB red, and each is outside what resvg reads.
COLORS = {
    'fill="#FF0000" style="fill:#FF0000;fill:color(display-p3 1 0 0);"': (255, 0, 0),
    'fill="color(display-p3 0.9175 0.2003 0.1386)"': (255, 0, 0),
    'fill="oklch(62.8% 0.2577 29.23)"': (255, 0, 0),
    'fill="oklab(0.628 0.2249 0.1258)"': (255, 0, 0),
    'fill="lab(54.29 80.8 69.89)"': (255, 0, 0),
    'fill="hwb(120 0% 50%)"': (0, 128, 0),
    'fill="hsl(240deg 100% 50%)"': (0, 0, 255),
    'fill="rgb(0 100% 0 / 50%)"': (127, 255, 127),
    'fill="RebeccaPurple"': (102, 51, 153),
    'fill="#cd853f icc-color(press, 0.1, 0.5, 0.8, 0)"': (205, 133, 63),
    'fill="device-cmyk(0 100% 100% 0)"': (255, 0, 0),
    'fill="color-mix(in srgb, red 25%, rgb(0, 0, 255))"': (64, 0, 191),
    'style="fill:light-dark(rgb(255, 0, 0), #fff)"': (255, 0, 0),
    'style="fill:var(--missing, red)"': (255, 0, 0),
    'style="--ink:lime;fill:var(--ink, red)"': (0, 255, 0),
    'fill="red" style="fill:color(--of-the-future 1 2 3)"': (255, 0, 0),
    'style="fill:red!important;fill:blue"': (255, 0, 0),
    'fill="red" style="fill:color-mix(in nowhere, lime, blue)"': (255, 0, 0),
}


@pytest.mark.parametrize("rich", ["", 'filter="url(#f)"'], ids=["vector", "pixels"])
def test_a_modern_colour_is_converted_or_falls_back(tmp_path, rich):
    stripes = "".join(f'<rect y="{5 * n}" width="100" height="5" {said}/>' for n, said in enumerate(COLORS))
    _, card = as_art(tmp_path, svg(f"{BLUR}<g {rich}>{stripes}</g>".replace('".5"', '".1"')))
    for n, (said, expected) in enumerate(COLORS.items()):
        assert card.getpixel((100, 10 * n + 5)) == pytest.approx(expected, abs=4), said


def test_modern_colours_in_a_vector_and_in_a_gradient(tmp_path):
    red = "color(display-p3 1 0 0)"
    path, card = as_art(tmp_path, svg(f"<style>path {{ fill: {red} }}</style><path {PEAK}/>"))
    assert (card.getpixel((100, 120)), images(path)) == ((255, 0, 0), [])
    gradient = f'<linearGradient id="g"><stop offset=".9" style="stop-color:{red}"/><stop offset="1"/></linearGradient>'
    _, card = as_art(tmp_path, svg(f'{gradient}<path {PEAK} fill="url(#g)"/>'))
    assert card.getpixel((100, 120)) == pytest.approx((255, 0, 0), abs=3)


def test_a_colour_that_is_not_known_is_refused_and_not_printed_black(tmp_path):
    write(tmp_path, svg(f'<path {PEAK} fill="color(--ink 1 2)"/>'), "a.svg")
    (problem,) = problems(write(tmp_path, '[[card]]\nname = "A"\nart = "a.svg"'))
    assert '"a.svg": Its colour "color(--ink 1 2)"' in problem.message
