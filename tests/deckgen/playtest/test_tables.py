"""A game on a screen: its site and table, VirtualTabletop and Tabletop Simulator."""

import io
import json
import zipfile
import zlib
from collections import Counter

import pytest
from browsing import inaccessible
from clicking import button, field, page_of, until
from editing import editor_in
from PIL import Image
from playwright.sync_api import expect
from printed import refusal, write

import deckgen

ODD = "</script><img src=x onerror=alert(1)> $name"
GAME = f"""\
deck = {{ name = "Moths", cover = ["Gale"] }}
group.lamps.back = "Lamps"
[[card]]
name = "Candle"
group = "lamps"
count = 5
text = "Draw {ODD}"
[[card]]
name = "Torch"
group = "lamps"
pile = "Start"
count = 2
[[card]]
name = "Gale"
count = 4
color = "#00a000"
[[card]]
name = "Dust"
shape = "circle"
size = "25mm"
count = 3
[[sheet]]
[[sheet.block]]
text = "Fly to the light."
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    return deckgen.export("web", write(folder, GAME), output=folder).outputs[0].path


def stacks(page):
    return sorted(" ".join(each.split()) for each in page.locator(".stack").all_inner_texts())


@pytest.mark.parametrize("touch", [False, True])
def test_the_site_works_from_a_folder_and_a_hand_is_played(browser, site, touch):
    with browser.new_context(viewport={"width": 390 if touch else 1200, "height": 800}, has_touch=touch) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("requestfailed", lambda request: faults.append(request.url))
        page.goto(f"{site.as_uri()}#cards")
        field(page, "Search the cards").fill("DRAW")
        expect(page.locator("figure:visible figcaption")).to_have_text([f"Candle × 5Draw {ODD}"])
        assert (ODD in page.locator("figure:visible img").get_attribute("alt"), inaccessible(page)) == (True, [])
        page.get_by_role("link", name="Try it").click()
        expect(page.locator(".stack")).to_have_count(4)
        assert (start := stacks(page)) == ["2 Start", "3 Dust", "4 Moths", "5 Lamps"]
        for _ in range(2):
            button(page, "Draw").click()
        drawn = page.locator(".stack:has(img[alt^=Candle])")
        expect(drawn).to_have_count(2)
        card, pile = drawn.last.bounding_box(), page.locator(".stack", has_text="Lamps").bounding_box()
        points = [(each["x"] + 20, each["y"] + 20) for each in (card, pile)]
        if touch:
            finger = context.new_cdp_session(page)
            for kind, at in (("touchStart", points[:1]), ("touchMove", points[1:]), ("touchEnd", [])):
                finger.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in at]}
                )
        else:
            page.mouse.move(*points[0])
            page.mouse.down()
            page.mouse.move(*points[1], steps=3)
            page.mouse.up()
        expect(page.locator(".stack", has_text="4 Lamps")).to_be_focused()
        page.keyboard.press("s")
        expect(drawn).to_have_count(1)
        page.once("dialog", lambda dialog: dialog.accept())
        button(page, "Start again").click()
        assert (stacks(page), faults, inaccessible(page)) == (start, [], [])


def test_the_site_has_the_pack_and_the_chosen_cover_and_keeps_a_page_that_was_changed(site):
    folder = site.parent
    assert "Read-me-first.pdf" in zipfile.ZipFile(folder / "print-and-play.zip").namelist()
    assert sorted(each.name for each in (folder / "store").iterdir()) == ["box.png", "cover.png", "hand.png"]
    colors = Counter({color: count for count, color in Image.open(folder / "store/hand.png").getcolors(10**6)})
    assert colors[0, 160, 0] > 20_000
    page = site.read_bytes()
    site.write_bytes(page.replace(b"Moths", b"Mine"))
    try:
        assert "changed since" in refusal(
            lambda: deckgen.export("web", folder.parent / "deck.toml", output=folder.parent)
        )
    finally:
        site.write_bytes(page)


def test_a_room_has_each_pile_a_private_hand_and_every_picture(tmp_path):
    for _ in range(2):  # it may replace its own
        path = deckgen.export("vtt", write(tmp_path, GAME), output=tmp_path).outputs[0].path
    archive = zipfile.ZipFile(path)
    text = archive.read("0.json").decode()
    widgets = {name: each for name, each in json.loads(text).items() if name != "_meta"}
    cards = [each for each in widgets.values() if each.get("type") == "card"]
    titles = Counter((each["deck"], widgets[each["deck"]]["cardTypes"][each["cardType"]]["title"]) for each in cards)
    assert (sorted((title, n) for (_, title), n in titles.items()), len({deck for deck, _ in titles})) == (
        [("Candle", 5), ("Gale", 4), ("Torch", 2)],
        3,
    )
    assert (widgets["hand"]["childrenPerOwner"], len(widgets["rules"]["faces"])) == (True, 1)
    assert all(each.get("parent", "hand") in widgets for each in widgets.values())
    for name in archive.namelist()[1:]:
        data = archive.read(name)
        assert name == f"assets/{(zlib.crc32(data) + 2**31) % 2**32 - 2**31}_{len(data)}"
        assert Image.open(io.BytesIO(data)).format == "PNG"
        text = text.replace(f'"/{name}"', "")
    assert "/assets/" not in text


WORDED = """\
card = [{ name = "Gale" }]
deck = { credits = "For {players}.", fields = { players = "2", blurb = "Moths for **{players}**.", loop = "{loop}" } }
"""


def test_a_room_and_a_site_put_in_the_fields_that_they_show(tmp_path):
    source = write(tmp_path, WORDED)
    room, site = (deckgen.export(kind, source, output=tmp_path).outputs[0].path for kind in ("vtt", "web"))
    info = json.loads(zipfile.ZipFile(room).read("0.json"))["_meta"]["info"]
    assert (info["description"], info["attribution"]) == ("Moths for 2.", "For 2.")
    assert "Moths for 2." in site.read_text("utf-8")
    endless = write(tmp_path, WORDED.replace("**{players}**", "{loop}"))
    assert "refers to itself" in refusal(lambda: deckgen.export("vtt", endless, output=tmp_path))


def test_tabletop_simulator_gets_each_pile_and_the_rules(tmp_path):
    saved = deckgen.export("tts", write(tmp_path, GAME), output=tmp_path).outputs[0].path
    objects = json.loads(saved.read_bytes())["ObjectStates"]
    assert {each["Nickname"]: len(each["DeckIDs"]) for each in objects if "DeckIDs" in each} == {
        "Lamps": 5,
        "Start": 2,
        "Moths": 4,
    }
    assert (saved.parent / objects[-1]["CustomPDF"]["PDFUrl"].rpartition("/")[2]).read_bytes().startswith(b"%PDF")


def test_a_table_has_a_limit_and_a_cover_names_its_slip(tmp_path):
    many = write(tmp_path, '[[card]]\nname = "A"\ncount = 1001')
    assert "limit of 1,000" in refusal(lambda: deckgen.export("vtt", many, output=tmp_path))
    assert '"Gale"' in refusal(lambda: deckgen.pack(write(tmp_path, GAME.replace('["Gale', '["Gail')), output=tmp_path))


def test_the_editor_has_the_table_the_charts_the_keywords_and_the_changes(browser, tmp_path):
    with editor_in(tmp_path) as editor:
        path = editor.open({"moths.toml": GAME})
        with page_of(browser, editor, "try") as page:
            button(page, "Draw").click()
            expect(page.get_by_text("Drew Candle.")).to_be_visible()
            page.get_by_role("link", name="What it holds").click()
            button(page, "Start 2").click()
            expect(page.get_by_text("72.7% of deals (8/11)")).to_be_visible()  # 1 − C(9, 5) ÷ C(11, 5)
            expect(page.get_by_role("link", name="Torch")).to_be_visible()
            assert inaccessible(page) == []
            page.get_by_role("link", name="What changed").click()
            button(page, "Print and name this version…").click()
            page.keyboard.type("First\n")
            expect(page.get_by_text("No card has changed since First.")).to_be_visible()
            page.get_by_role("link", name="Keywords").click()
            button(page, "Add a keyword").click()
            page.keyboard.type("Glow\n")
            field(page, "Reminder").fill("See {n} spaces.")
            until(page, lambda: "spaces." in path.read_text())
            editor.set(editor.about("Torch"), "text", "{glow 2}")
            assert editor.post("change", change={"do": "remove part", "what": "keyword", "name": "glow"}).status == 422
            page.get_by_role("link", name="What changed").click()
            expect(page.get_by_text('Torch: text nothing → "Glow 2 (See 2 spaces.)"')).to_be_visible()
            assert inaccessible(page) == []
