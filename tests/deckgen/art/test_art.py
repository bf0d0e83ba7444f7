"""Pictures, judged by the colours that come out on the page."""

import base64
import io

import pytest
from PIL import Image, ImageCms, PngImagePlugin
from printed import build, images, picture, problems, read, write

from card_data.common.errors import InputError

RED, BLUE, WHITE = (220, 30, 30), (30, 30, 220), (255, 255, 255)
SIZE = (750, 1050)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 50 70">{}</svg>'


def halves(size=SIZE, mode="RGB"):
    image = Image.new("RGB", size, RED)
    image.paste(BLUE, (0, size[1] // 2, *size))
    return image.convert(mode)


def shown(folder, name, keys="", **options):
    """A function from a share of the page to the colour there."""
    image = picture(
        build(write(folder, f'[[card]]\nart = "{name}"\n{keys}'), folder, layout="single", **options), dpi=300
    )
    return lambda x, y: pytest.approx(image.getpixel((int(x * (image.width - 2)), int(y * (image.height - 2)))), abs=12)


@pytest.mark.parametrize(
    ("name", "mode"), [*((f"a.{end}", "RGB") for end in ("png", "jpg", "webp", "gif", "bmp")), ("a.jpg", "CMYK")]
)
def test_each_format_keeps_its_colours(tmp_path, name, mode):
    halves(mode=mode).save(tmp_path / name)
    at = shown(tmp_path, name)
    assert (at(0.5, 0.2), at(0.5, 0.8)) == (RED, BLUE)


def test_a_gif_prints_its_first_frame_with_its_transparency(tmp_path):
    first = halves(mode="RGBA")
    first.paste((0, 0, 0, 0), (0, 0, 750, 525))
    first.save(tmp_path / "a.gif", save_all=True, append_images=[Image.new("RGBA", SIZE, RED)])
    at = shown(tmp_path, "a.gif")
    assert (at(0.5, 0.2), at(0.5, 0.8)) == (WHITE, BLUE)


@pytest.mark.parametrize("name", ["a.gif", "a.png"])
def test_a_picture_with_a_long_comment_prints(tmp_path, name):
    (about := PngImagePlugin.PngInfo()).add_text("comment", "a" * 70_000)
    Image.effect_noise(SIZE, 60).convert("RGB").save(tmp_path / name, comment="a" * 70_000, pnginfo=about)
    assert len(images(build(write(tmp_path, f'[[card]]\nart = "{name}"'), tmp_path))) == 1


def test_a_picture_that_would_take_long_to_read_is_refused(tmp_path):
    halves().save(tmp_path / "a.gif")
    halves((2000, 2000), "P").save(tmp_path / "a.bmp")
    gif, bmp = (tmp_path / "a.gif").read_bytes(), (tmp_path / "a.bmp").read_bytes()
    for name, data, said in (
        ("a.gif", gif[:13] + bytes(200_000) + gif[13:], "header is past the limit"),
        ("a.bmp", bmp[:30] + b"\1" + bmp[31:], "compressed BMP. Save it as a PNG"),
    ):
        write(tmp_path, data, name)
        with pytest.raises(InputError, match=said):
            build(write(tmp_path, f'[[card]]\nart = "{name}"'), tmp_path)


@pytest.mark.parametrize(("name", "size_at"), [("a.gif", 6), ("a.bmp", 18)])
def test_a_gif_or_bmp_that_is_cut_short_or_too_large_is_named(tmp_path, name, size_at):
    halves().save(tmp_path / name)
    data, deck = (tmp_path / name).read_bytes(), write(tmp_path, f'[[card]]\nart = "{name}"')
    huge = b"\0\x7f" * 2 if name == "a.gif" else b"\0\x7f\0\0" * 2
    for bad, said in (
        (data[: len(data) // 2], "cut short"),
        (data[:size_at] + huge + data[size_at + len(huge) :], "limit"),
    ):
        write(tmp_path, bad, name)
        with pytest.raises(InputError, match=said):
            build(deck, tmp_path)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
def test_exif_rotation(tmp_path, name):
    exif = Image.Exif()
    exif[0x0112] = 6
    halves().rotate(90, expand=True).save(tmp_path / name, exif=exif)
    at = shown(tmp_path, name, 'art_fit = "contain"')
    assert (at(0.02, 0.02), at(0.98, 0.98)) == (RED, BLUE)


@pytest.mark.parametrize("palette", [False, True])
def test_transparency_shows_the_card(tmp_path, palette):
    image = halves(mode="RGBA")
    image.paste((0, 0, 0, 0), (0, 0, 750, 525))
    (image.quantize() if palette else image).save(tmp_path / "a.png")
    at = shown(tmp_path, "a.png")
    assert (at(0.5, 0.2), at(0.5, 0.8)) == (WHITE, BLUE)


def test_16_bit_grey_is_scaled_not_clipped(tmp_path):
    Image.new("I;16", SIZE, 0x4000).save(tmp_path / "a.png")
    assert shown(tmp_path, "a.png")(0.5, 0.5) == (64, 64, 64)


@pytest.mark.parametrize(
    "profile", [b"broken", ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()], ids=["broken", "sRGB"]
)
def test_a_colour_profile_does_no_harm(tmp_path, profile):
    halves().save(tmp_path / "a.jpg", icc_profile=profile)
    assert shown(tmp_path, "a.jpg")(0.5, 0.2) == RED


def test_cover_crops_and_contain_shows_all(tmp_path):
    halves((1500, 1050)).save(tmp_path / "a.png")
    assert shown(tmp_path, "a.png", 'art_fit = "cover"')(0.5, 0.02) == RED
    at = shown(tmp_path, "a.png", 'art_fit = "contain"')
    assert (at(0.5, 0.2), at(0.01, 0.3), at(0.99, 0.7)) == (WHITE, RED, BLUE)


@pytest.mark.parametrize(
    ("size", "keys"), [((822, 1122), ""), ((825, 1125), ""), ((900, 1200), 'art_bleed = "0.25in"')]
)
def test_art_that_has_bleed_gets_it_once(tmp_path, size, keys):
    image, edge = Image.new("RGB", size, BLUE), (size[0] - 750) // 2
    image.paste(RED, (edge, edge, edge + 750, edge + 1050))
    image.save(tmp_path / "a.png")
    at = shown(tmp_path, "a.png", keys)
    assert (at(0.005, 0.5), at(0.5, 0.996)) == (RED, RED)
    at = shown(tmp_path, "a.png", keys, bleed="0.12in")
    assert (at(32 / 822, 0.5), at(41 / 822, 0.5)) == (BLUE, RED)


@pytest.mark.parametrize("name", ["a.png", "a.svg"])
def test_art_without_bleed_is_extended_not_enlarged(tmp_path, name):
    image = halves()
    image.paste(WHITE, (60, 60, 690, 990))
    image.save(tmp_path / "a.png")
    write(
        tmp_path,
        SVG.format(
            '<rect width="50" height="70" fill="#dc1e1e"/><rect x="4" y="4" width="42" height="62" fill="#fff"/>'
        ),
        "a.svg",
    )
    at = shown(tmp_path, name, bleed="0.12in")
    assert (at(0, 0), at(92 / 822, 0.3), at(101 / 822, 0.3)) == (RED, RED, WHITE)


def test_each_picture_is_embedded_once_at_its_placed_size(tmp_path):
    Image.effect_noise((3000, 4200), 50).save(tmp_path / "a.jpg")
    write(tmp_path, (tmp_path / "a.jpg").read_bytes(), "copy/b.jpg")
    deck = write(tmp_path, '[[card]]\nart = "a.jpg"\ncount = 3\n[[card]]\nart = "COPY\\\\B.JPG"\ncost = 1')
    assert [image.size for image in images(build(deck, tmp_path))] == [SIZE]


def test_a_plain_svg_stays_a_vector(tmp_path):
    shapes = '<g transform="translate(0 35)"><path d="M0 0h50v35H0z" style="fill:#1e1edc"/></g>'
    shapes += '<circle cx="25" cy="15" r="9" fill="currentColor"/>'
    write(tmp_path, SVG.format(shapes), "a.svg")
    at = shown(tmp_path, "a.svg", 'color = "#dc1e1e"')
    assert (at(0.5, 0.2), at(0.1, 0.1), at(0.5, 0.8)) == (RED, WHITE, BLUE)
    assert images(tmp_path / "out/deck.pdf") == []


def test_a_rich_svg_keeps_its_gradient_and_its_picture(tmp_path):
    png = io.BytesIO()
    Image.new("RGB", (4, 4), "lime").save(png, "PNG")
    gradient = (
        '<linearGradient id="g"><stop stop-color="#dc1e1e"/><stop offset="1" stop-color="#1e1edc"/></linearGradient>'
    )
    data = base64.b64encode(png.getvalue()).decode()
    inside = f'<image y="50" width="20" height="20" xlink:href="data:image/png;base64,{data}"/>'
    write(tmp_path, SVG.format(f'{gradient}<rect width="50" height="70" fill="url(#g)"/>{inside}'), "a.svg")
    at = shown(tmp_path, "a.svg")
    assert (at(0.01, 0.3), at(0.99, 0.3), at(0.2, 0.9)) == (RED, BLUE, (0, 255, 0))


def test_a_users_icon_takes_the_cards_colour(tmp_path):
    write(tmp_path, SVG.format('<rect width="50" height="70"/>'), "i.svg")
    deck = write(tmp_path, 'icons.slab = "i.svg"\n[[card]]\nname = "A"\nicon = "slab"\ncolor = "#1e1edc"')
    assert picture(build(deck, tmp_path, layout="single")).getpixel((125, 118)) == BLUE


def test_a_cards_own_back(tmp_path):
    halves().save(tmp_path / "b.png")
    deck = write(
        tmp_path, 'deck.back.art = "b.png"\n[[card]]\nname = "A"\n[[card]]\nname = "B"\nback = { name = "Own" }'
    )
    path = build(deck, tmp_path, layout="single")
    assert picture(path, 1).getpixel((5, 5)) == pytest.approx(RED, abs=5)
    assert read(path)[3].text == "Own Own"


def test_a_cards_colour_never_shows_on_its_back(tmp_path):
    path = build(
        write(tmp_path, '[[card]]\nname = "A"\ncolor = "red"\n[[card]]\nname = "B"\ncolor = "blue"'),
        tmp_path,
        layout="single",
    )
    assert picture(path, 1).tobytes() == picture(path, 3).tobytes()


def test_art_is_found_beside_the_file_that_names_it(tmp_path):
    write(tmp_path, '[[card]]\ncode = "A"\nart = "a.png"', "base/base.toml")
    Image.new("RGB", SIZE, RED).save(tmp_path / "base/a.png")
    Image.new("RGB", SIZE, BLUE).save(tmp_path / "a.png")
    deck = write(tmp_path, 'extends = "base/base.toml"\n[[card]]\ncode = "A"\ncount = 1')
    assert picture(build(deck, tmp_path, layout="single")).getpixel((99, 99)) == pytest.approx(RED, abs=5)


@pytest.mark.parametrize("cut", [0, 20, 2000])
def test_a_damaged_picture_names_its_card(tmp_path, cut):
    Image.effect_noise(SIZE, 50).save(tmp_path / "a.png")
    write(tmp_path, (tmp_path / "a.png").read_bytes()[:cut], "a.png")
    (problem,) = problems(write(tmp_path, '[[card]]\nname = "Torn"\nart = "a.png"'))
    assert (problem.kind, problem.card, problem.line) == ("art", "Torn", 3)


def test_a_see_through_colour_in_an_svg(tmp_path):
    write(tmp_path, SVG.format('<rect width="50" height="70" fill="#00000080"/>'), "a.svg")
    assert shown(tmp_path, "a.svg")(0.5, 0.5) == (127, 127, 127)


def test_orientation_given_in_xmp(tmp_path):
    info = PngImagePlugin.PngInfo()
    info.add_itxt("XML:com.adobe.xmp", '<rdf:Description tiff:Orientation="6"/>')
    halves().rotate(90, expand=True).save(tmp_path / "a.png", pnginfo=info)
    at = shown(tmp_path, "a.png", 'art_fit = "contain"')
    assert (at(0.02, 0.02), at(0.98, 0.98)) == (RED, BLUE)


def test_a_sliver_of_a_picture_is_refused(tmp_path):
    write(
        tmp_path,
        SVG.replace("50 70", "1 9000000").format('<rect width="1" height="9" style="mix-blend-mode:hue"/>'),
        "a.svg",
    )
    deck = write(tmp_path, '[[card]]\nart = "a.svg"\nart_fit = "cover"')
    assert [problem.kind for problem in problems(deck)] == ["art"]
