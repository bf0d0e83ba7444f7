"""Each export, held to its vendor's published rules."""

import csv
import io
import json
import re
import zipfile
from itertools import pairwise
from urllib.parse import unquote, urlparse
from urllib.request import url2pathname

import numpy
import pikepdf
import pytest
from PIL import Image
from printed import A4, LETTER, MM, ink, picture, read, refusal, write

import deckgen


def export(kind, source, folder, **keywords):
    return deckgen.export(kind, source, output=folder / "out", **keywords).outputs[0].path


def listed(manifest):
    return list(csv.DictReader(io.StringIO(manifest.read_text("utf-8-sig"))))


@pytest.mark.parametrize(
    ("kind", "size", "pixels"),
    [
        ("png", "poker", (750, 1050)),
        ("mpc", "poker", (822, 1122)),
        ("mpc", "bridge", (747, 1122)),
        ("mpc", "tarot", (897, 1497)),
        ("gamecrafter", "poker", (825, 1125)),
        ("gamecrafter", "bridge", (750, 1125)),
        ("gamecrafter", "tarot", (900, 1500)),
    ],
)
def test_pictures_have_exact_pixels_real_bleed_and_their_dpi(tmp_path, kind, size, pixels):
    deck = write(tmp_path, f'deck.size = "{size}"\n[[card]]\nname = "A"\ntemplate = "framed"\ncolor = "#ff0000"')
    manifest = export(kind, deck, tmp_path)
    front, back = (Image.open(manifest.parent / listed(manifest)[0][side]) for side in ("front", "back"))
    assert front.size == back.size == pixels
    assert front.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert front.getpixel((0, 0)) == front.getpixel((pixels[0] - 1, pixels[1] - 1)) == (255, 0, 0)


def test_png_takes_a_bleed_and_a_dpi(tmp_path):
    manifest = export(
        "png", write(tmp_path, '[[card]]\nname = "A"'), tmp_path, dpi=600, options=deckgen.Options(bleed="0.125in")
    )
    assert Image.open(manifest.parent / listed(manifest)[0]["front"]).size == (1650, 2250)


def test_a_landscape_card_goes_to_a_service_upright_with_its_back_behind_it(tmp_path):
    deck = write(tmp_path, 'deck.landscape = true\ndeck.back.template = "classic"\n[[card]]\nname = "F"')
    back, front = read(export("drivethru", deck, tmp_path))
    assert front.size == (198, 270)
    assert {front.chars[0].angle, back.chars[0].angle} == {90, 270}


def test_copies_pair_up_under_names_that_windows_accepts(tmp_path):
    names = ["CON", "a/b:c*?", "../up", "Same", "same", "=cmd()", "...", "Ōni " * 12]
    cards = "".join(f'[[card]]\nname = "{name}"\ncount = 2\nback = "B{n % 2}"\n' for n, name in enumerate(names))
    manifest = export("png", write(tmp_path, cards), tmp_path, dpi=40)
    rows, files = listed(manifest), list(manifest.parent.rglob("*.png"))
    assert len(rows) * 2 == len({file.name.lower() for file in files}) == 32
    assert all(re.fullmatch(r"\d{3}-[\w-]{1,50}\.png", file.name) for file in files)
    backs = [(manifest.parent / row["back"]).read_bytes() for row in rows]
    assert backs == [backs[0], backs[0], backs[2], backs[2]] * 4
    assert backs[0] != backs[2]
    assert rows[10]["name"] == "'=cmd()"


def test_a_second_export_leaves_no_stale_card_and_no_other_file_goes(tmp_path):
    manifest = export("png", write(tmp_path, '[[card]]\nname = "A"\ncount = 3'), tmp_path, dpi=40)
    write(manifest.parent, "mine", "fronts/009-mine.png")
    export("png", write(tmp_path, '[[card]]\nname = "B"'), tmp_path, dpi=40)
    assert sorted(path.name for path in manifest.parent.rglob("*.png")) == [
        "001-B-back.png",
        "001-B-front.png",
        "009-mine.png",
    ]


def operators(pdf):
    forms = [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Form"]
    return [
        (str(step.operator), step.operands)
        for part in (*pdf.pages, *forms)
        for step in pikepdf.parse_content_stream(part)
    ]


def test_drivethru_is_pdf_x_1a_within_the_ink_limit(tmp_path):
    rng = numpy.random.default_rng(1)
    Image.fromarray(rng.integers(0, 256, (1050, 750, 3), dtype="uint8")).save(tmp_path / "noise.png")
    clear = Image.new("RGBA", (300, 200), (0, 0, 40, 255))
    clear.paste((0, 0, 0, 0), (0, 0, 150, 200))
    clear.save(tmp_path / "clear.png")
    cards = '[[card]]\nname = "One"\ntext = "Black"\nart = "clear.png"\ncolor = "#000030"\nback = "Rear"\ncount = 2\n'
    cards += 'template = "classic"\n'
    cards += '[[card]]\nart = "noise.png"'
    path = export("drivethru", write(tmp_path, cards), tmp_path)
    assert [page.text for page in read(path)] == ["Rear Rear", "One Black"] * 2 + ["Deck Deck", ""]
    left, right = (picture(path, 1).getpixel((x, 130)) for x in (60, 200))
    assert min(left) > 245
    assert max(right) < 90
    with pikepdf.open(path) as pdf:
        assert float(pdf.pdf_version) <= 1.4
        assert pdf.trailer.ID
        assert (str(pdf.docinfo.GTS_PDFXVersion), pdf.docinfo.Trapped) == ("PDF/X-1a:2003", "/False")
        assert {"/Title", "/CreationDate", "/ModDate"} <= set(pdf.docinfo.keys())
        assert pdf.Root.OutputIntents[0].S == "/GTS_PDFX"
        assert {(*page.MediaBox, *page.TrimBox) for page in pdf.pages} == {(0, 0, 198, 270, 9, 9, 189, 261)}
        steps = operators(pdf)
        assert not {"rg", "RG", "cs", "CS", "gs", "sh"} & {name for name, _ in steps}
        assert max(sum(inks) for name, inks in steps if name in "kK") <= 2.4
        # The rules text is the only type of 9.5 pt.
        size = next(n for n, (name, operands) in enumerate(steps) if name == "Tf" and operands[1] == 9.5)
        black = next(n for n, (name, _) in enumerate(steps) if name == "TJ" and n > size)
        assert next(list(inks) for name, inks in steps[black::-1] if name == "k") == [0, 0, 0, 1]
        pictures = [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Image"]
        assert [(o.ColorSpace, o.Width, o.Height, "/SMask" in o) for o in pictures] == [
            ("/DeviceCMYK", 825, 1125, False)
        ] * 2
        for image in pictures:
            assert numpy.frombuffer(image.read_bytes(), "uint8").reshape(-1, 4).sum(axis=1).max() <= 2.4 * 255


def test_tts_finds_each_card_and_its_back_in_a_large_deck(tmp_path):
    flat = '[template.flat.box.all]\nkind = "shape"\nbleed = true\nfill = "{color}"\n'
    flat += '[deck]\ntemplate = "flat"\nback.template = "flat"\n'
    cards = "".join(
        f'[[card]]\nname = "C{n}"\ncolor = "rgb({n * 3},0,9)"\nback.color = "rgb(0,{n * 3 * (n < 69)},9)"\n'
        f"count = {1 + (n == 5)}\n"
        for n in range(72)
    )
    (deck,) = json.loads(export("tts", write(tmp_path, flat + cards), tmp_path).read_text())["ObjectStates"]
    assert (deck["Name"], len(deck["DeckIDs"]), "posX" in deck["Transform"]) == ("DeckCustom", 73, True)
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert [sheet["UniqueBack"] for sheet in deck["CustomDeck"].values()] == [True, False]
    opened = {}

    def middle(url, columns, rows, slot):
        image = opened.setdefault(url, Image.open(url2pathname(urlparse(url).path)))
        assert (image.mode, max(image.size) <= 4096, image.width % columns, image.height % rows) == ("RGB", True, 0, 0)
        return image.getpixel(
            (int((slot % columns + 0.5) * image.width / columns), int((slot // columns + 0.5) * image.height / rows))
        )

    for card in deck["ContainedObjects"]:
        n, (key, slot) = int(card["Nickname"][1:]), divmod(card["CardID"], 100)
        sheet = deck["CustomDeck"][str(key)]
        grid = sheet["NumWidth"], sheet["NumHeight"], slot
        assert 2 <= grid[0] <= 10
        assert 2 <= grid[1] <= 7
        assert slot < grid[0] * grid[1] - 1
        assert middle(sheet["FaceURL"], *grid) == (n * 3, 0, 9)
        assert middle(sheet["BackURL"], *(grid if sheet["UniqueBack"] else (1, 1, 0))) == (0, n * 3 * (n < 69), 9)


def test_tts_with_a_base_url_names_the_files_beside_it(tmp_path):
    deck = write(tmp_path, '[[card]]\nname = "A"\ncount = 2', "my déck.toml")
    path = export("tts", deck, tmp_path, base_url="https://example.org/d/")
    (sheet,) = json.loads(path.read_text())["ObjectStates"][0]["CustomDeck"].values()
    for url in (sheet["FaceURL"], sheet["BackURL"]):
        assert url.isascii()
        assert (path.parent / unquote(url.removeprefix("https://example.org/d/"))).is_file()


def test_a_pack_holds_every_edition(tmp_path):
    with zipfile.ZipFile(deckgen.pack("ki", output=tmp_path).outputs[0].path) as archive:
        layouts = [start + layout for start in ("", "one-player-") for layout in ("duplex", "fronts", "fold")]
        names = {
            f"ki/{paper}/ki-{paper}-{edition}-{part}.pdf"
            for paper in ("A4", "Letter")
            for edition in ("colour", "low-ink")
            for part in (*layouts, "sheets", "box")
        }
        assert set(archive.namelist()) == names | {"cover.png", "Read-me-first.pdf"}
        for name in names:
            assert sorted(read(archive.read(name))[0].size) == pytest.approx(A4 if "A4" in name else LETTER, abs=0.01)
        (instructions,) = read(archive.read("Read-me-first.pdf"))
        assert all(part in instructions.text for part in ("100%", "long edge", "Chaos Fantasy", "Unofficial"))
        assert ink(Image.open(archive.open("cover.png"))) > 0.2


def test_each_deck_in_a_pack_has_its_own_fields_in_its_credits(tmp_path):
    text = 'deck.credits = "{deck.name} is ours."\n[[card]]\nname = "A"'
    decks = [write(tmp_path, text, name) for name in ("ash.toml", "elm.toml")]
    with zipfile.ZipFile(deckgen.pack(*decks, output=tmp_path).outputs[0].path) as archive:
        assert "Ash. Ash is ours. Elm. Elm is ours." in read(archive.read("Read-me-first.pdf"))[0].text


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("count", "sleeved", "pages"), [(20, False, 1), (54, True, 1), (110, True, 2)])
def test_a_box_fits_its_deck_and_its_paper(tmp_path, paper, count, sleeved, pages):
    deck = write(tmp_path, f'[[card]]\nname = "A"\ncount = {count}')
    path = deckgen.box(deck, output=tmp_path, sleeved=sleeved, options=deckgen.Options(paper=paper)).outputs[0].path
    width, height, depth = 65.5 + 2.5 * sleeved, 90.9 + 2.5 * sleeved, count * (0.53 if sleeved else 0.32) + 2
    walls = []
    with pikepdf.open(path) as pdf:
        assert len(pdf.pages) == pages
        for number, page in enumerate(pdf.pages):
            steps = [(str(step.operator), step.operands) for step in pikepdf.parse_content_stream(page)]
            dashed = max(n for n, (name, operands) in enumerate(steps) if name == "d" and len(operands[0]))
            end = next(n for n in range(dashed, len(steps)) if steps[n][0] == "S")
            points = [[float(value) / MM for value in operands] for _, operands in steps[dashed + 1 : end]]
            folds = [(*a, *b) for a, b in zip(points[::2], points[1::2], strict=True)]
            xs = sorted({x for fold in folds for x in fold[::2]})
            walls += [b - a for a, b in pairwise(xs)]
            if not number:
                ys = sorted({y for fold in folds for y in fold[1::2]})
                assert [b - a for a, b in pairwise(ys)] == pytest.approx([depth, height, depth], abs=0.01)
            image = picture(path, number, 127).convert("L")  # 5 pixels to the millimetre
            left, top, right, bottom = image.point(lambda value: 255 * (value < 250)).getbbox()
            assert min(left, top, image.width - right, image.height - bottom) / 5 >= 6.35 - 0.3
    assert walls == pytest.approx([width, depth] * 2, abs=0.01)


def test_a_box_that_cannot_fit_is_refused(tmp_path):
    assert "does not fit" in refusal(
        lambda: deckgen.box(write(tmp_path, '[[card]]\nname = "A"\ncount = 500'), output=tmp_path)
    )


def test_a_preview_shows_each_card_once(tmp_path):
    deck = write(
        tmp_path, '[[card]]\nname = "A"\ncolor = "#ff0000"\ncount = 9\n[[card]]\nname = "B"\ncolor = "#00ff00"'
    )
    counts = {
        color: n for n, color in Image.open(deckgen.preview(deck, output=tmp_path).outputs[0].path).getcolors(2**20)
    }
    assert counts[255, 0, 0] == pytest.approx(counts[0, 255, 0], rel=0.1)


def test_a_pack_of_cards_too_large_to_fold_keeps_its_other_files(tmp_path):
    result = deckgen.pack(
        write(tmp_path, 'deck.size = "150x200mm"\n[[card]]\nname = "A"\nper_player = true'), output=tmp_path
    )
    with zipfile.ZipFile(result.outputs[0].path) as archive:
        assert sum("one-player-duplex" in name for name in archive.namelist()) == 4
    assert any("no fold files" in problem.message for problem in result.problems)
