"""The editor in a real browser: what a person sees, and what ends up in the files."""

import csv
import zipfile

import pypdfium2
import pytest
from browsing import inaccessible
from clicking import button, downloaded, drop, field, page_of, read, tile, until
from editing import DECK, LIST, editor_in, png
from playwright.sync_api import expect

from deckgen.pipeline.paper.offsets import settings_path


def test_from_a_dropped_spreadsheet_to_a_restyled_printed_deck(browser, tmp_path):
    deck, listed = tmp_path / "loot" / "loot.toml", tmp_path / "loot" / "loot.csv"
    with editor_in(tmp_path) as editor, page_of(browser, editor) as page:
        expect(page.get_by_role("heading", name="Start from a look")).to_be_visible()
        assert inaccessible(page) == []
        drop(page.get_by_text("Drop a spreadsheet"), "loot.csv", LIST.encode())
        field(page, "Rarity").select_option(label="The line under the name")
        until(page, lambda: read(deck).get("rows", {}).get("columns", {}).get("type") == "Rarity")
        assert inaccessible(page) == []

        tile(page, "Rope").click()
        field(page, "This card").check()
        expect(field(page, "Effect")).to_have_value("Long; thin.")
        field(page, "Effect").press("End")
        page.keyboard.type(" It ties itself.")
        drop(tile(page, "Rope"), "rope.png", png("#00c800"))
        expect(field(page, "Focal point")).to_be_visible()
        field(page, "Focal point").press("ArrowLeft")
        until(page, lambda: "45% 50%" in listed.read_text())
        rope = list(csv.DictReader(listed.read_text().splitlines(), delimiter=";"))[1]
        assert (rope["Effect"], rope["Picture"]) == ("Long; thin. It ties itself.", "art/rope.png")

        page.get_by_role("link", name="Design").click()
        button(page, "Framed").click()
        expect(page.get_by_role("heading", name="Template: framed")).to_be_visible()
        button(page, "Violet").first.click()
        until(page, lambda: read(deck)["deck"].get("color") == "#5b3d91")
        assert inaccessible(page) == []

        page.get_by_role("link", name="Print").click()
        field(page, "Paper").select_option(label="US Letter")
        expect(page.get_by_text("6 cards on 1 sheet of Letter")).to_be_visible()
        expect(page.get_by_text("Sheet 1, back")).to_be_visible()
        assert inaccessible(page) == []
        front = pypdfium2.PdfDocument(downloaded(page, page.get_by_role("link", name="Download PDF")))[0]
        assert front.get_size() == pytest.approx((612, 792))
        assert " ".join(front.get_textpage().get_text_range().split()).count("It ties itself.") == 3
        colors = {color for pixels, color in front.render().to_pil().getcolors(10**6) if pixels > 5000}
        assert {(0x5B, 0x3D, 0x91), (0, 200, 0)} <= colors


def test_a_box_is_dragged_snapped_nudged_and_resized(browser, editor):
    own = '[template.t.box]\na = { kind = "shape", left = 5, top = 5, width = 20, height = 10, fill = "red" }\n'
    own += 'b = { text = "{text}", below = "a", top = 2, left = 30.3, height = 20 }\n'
    path = editor.open({"relics.toml": DECK.replace("[deck]", '[deck]\ntemplate = "t"') + own})

    def box(name):
        return read(path)["template"]["t"]["box"][name]

    with page_of(browser, editor, "design") as page:
        expect(page.get_by_role("heading", name="Template: t")).to_be_visible()
        card = page.locator(".trim").bounding_box()

        def drag(*points):
            for index, (x, y) in enumerate(points):
                page.mouse.move(card["x"] + x * card["width"] / 63.5, card["y"] + y * card["width"] / 63.5, steps=2)
                if index == 0:
                    page.mouse.down()
            page.mouse.up()

        drag((45, 30), (45 - 25.1, 30 + 20))  # its left edge comes near that of the box above
        until(page, lambda: box("b")["top"] != 2)
        assert box("b") == {"text": "{text}", "below": "a", "top": 22, "left": 5, "height": 20, "right": 25.3}
        button(page, "a changed").click()
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Shift+ArrowRight")
        expect(page.get_by_text("a · 20.5 × 10.0 mm")).to_be_visible()
        drag((3.5 + 15.25, 19), (3.5 + 15.25, 23))  # by the grip on its lower edge
        until(page, lambda: box("a")["height"] != 10)
        assert box("a") == {"kind": "shape", "left": 5, "top": 5.5, "width": 20.5, "height": 14, "fill": "red"}
        assert inaccessible(page) == []
        page.keyboard.press("Control+z")
        until(page, lambda: box("a")["height"] == 10)
        button(page, "Longest card").click()
        expect(page.get_by_text("Lamp", exact=True)).to_be_visible()
        button(page, "Add a box").click()
        button(page, "Icon").click()
        expect(page.get_by_role("heading", name="Box: icon1")).to_be_visible()
        button(page, "Choose: Icon").click()
        field(page, "Search for an icon").fill("potion")
        button(page, "potion").click()
        until(page, lambda: box("icon1")["icon"] == "potion")


def test_the_gallery_works_by_keyboard_in_the_dark(browser, editor):
    path = editor.open({"relics.toml": DECK})
    with page_of(browser, editor, color_scheme="dark") as page:
        expect(tile(page, "Lamp")).to_be_visible()
        page.get_by_role("listbox").focus()
        page.keyboard.press("End")
        page.keyboard.press("Shift+Home")
        until(page, lambda: read(path)["card"][0]["name"] == "Lamp")
        page.keyboard.press("Enter")
        expect(field(page, "Name")).to_be_focused()
        page.keyboard.type("Old lantern")
        expect(tile(page, "Old lantern")).to_be_visible()
        field(page, "Colour").fill("#12")
        expect(page.get_by_text('"#12" is not a colour.')).to_be_visible()
        assert inaccessible(page) == []
        page.keyboard.press("Escape")
        expect(field(page, "Colour")).to_have_value("")
        page.get_by_role("listbox").press("Delete")
        until(page, lambda: len(read(path)["card"]) == 2)
        for _ in range(20):  # slow typing is several steps
            page.keyboard.press("Control+z")
        until(page, lambda: path.read_text() == DECK)
        field(page, "Search the cards").fill("FEET")
        expect(tile(page, "")).to_have_text(["Rope"])
        field(page, "Search the cards").fill("")
        field(page, "Show").select_option("cursed")
        expect(tile(page, "")).to_have_text(["Hollow Crown"])
        field(page, "Search the cards").fill("feet")
        expect(page.get_by_text("No card matches")).to_be_visible()


def test_a_long_gallery_holds_only_the_cards_in_view(browser, editor):
    editor.open({"many.csv": "Name,Text\n" + "".join(f"Card {number},Words.\n" for number in range(600))})
    with page_of(browser, editor) as page:
        tile(page, "Card 0").hover()
        page.mouse.wheel(0, 10**6)
        expect(tile(page, "Card 599").locator(".drawn")).to_be_in_viewport()
        assert tile(page, "").count() < 40


def test_the_page_follows_the_file_and_keeps_what_was_typed_while_it_is_broken(browser, editor):
    path = editor.open({"relics.toml": DECK})
    with page_of(browser, editor) as page:
        expect(field(page, "Text")).to_have_value("Gain 2 gold.")
        drawn = page.get_by_alt_text("The front").get_attribute("src")
        path.write_text(theirs := DECK.replace("2 gold", "9 gold"))
        expect(field(page, "Text")).to_have_value("Gain 9 gold.")
        assert page.get_by_alt_text("The front").get_attribute("src") != drawn

        path.write_text(broken := theirs.replace("cost = 1", "cost = one"))
        expect(page.get_by_text("relics.toml, line 15")).to_be_visible()
        expect(tile(page, "Lamp").locator("img")).to_be_visible()
        field(page, "Type").fill("Headwear")
        field(page, "Text").fill("Mine.")
        expect(page.get_by_text("Text is not saved.")).to_be_visible()
        assert path.read_text() == broken
        assert inaccessible(page) == []

        path.write_text(theirs.replace("9 gold", "5 gold"))
        expect(page.get_by_role("dialog")).to_contain_text("Gain 5 gold.")
        assert inaccessible(page) == []
        assert (read(path)["card"][0]["type"], read(path)["card"][0]["text"]) == ("Headwear", "Gain 5 gold.")
        button(page, "Keep mine").click()
        until(page, lambda: read(path)["card"][0]["text"] == "Mine.")
        expect(page.get_by_text("Saved", exact=True)).to_be_visible()


def test_a_problem_shows_on_its_card_and_box_and_words_stay_words(browser, editor):
    name = "<img src=x onerror=alert(1)>"
    editor.open({"relics.toml": f'{DECK}\n[[card]]\nname = "{name}"\ntext = "{"Far too long. " * 300}"\n'})
    with page_of(browser, editor) as page:
        button(page, "1 to mend").click()
        expect(tile(page, "")).to_have_text([f"error: {name}"])
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        expect(page.get_by_role("complementary")).to_contain_text("Let long text go on to more cards")
        card, mark = (page.locator(f".preview {part}").first.bounding_box() for part in (".face", ".fault"))
        assert card["y"] + 0.15 * card["height"] < mark["y"] < card["y"] + 0.25 * card["height"]  # under the title
        page.get_by_role("link", name="Print").click()
        expect(page.get_by_text("This cannot be printed yet.")).to_be_visible()
        button(page, "Print a draft, with the faults marked").click()
        expect(page.get_by_role("link", name="Download PDF")).to_be_visible()
        page.get_by_role("link", name="Cards").click()
        button(page, "Let long text go on to more cards").click()
        expect(page.get_by_role("button", name="Part 1 of")).to_be_visible()
        expect(button(page, "1 to mend")).to_be_hidden()
        assert page.locator("img[src=x]").count() == 0


COLOR_SHOWN = """(image) => {
  const canvas = new OffscreenCanvas(100, 140).getContext("2d");
  canvas.drawImage(image, 0, 0, 100, 140);
  return [...canvas.getImageData(12, 70, 1, 1).data].slice(0, 3).map((level) => Math.round(level / 128));
}"""


def test_the_large_card_follows_typing_another_choice_and_undo(browser, editor):
    editor.open({"two.toml": '[[card]]\nname = "Ash"\ncolor = "#800000"\n[[card]]\nname = "Elm"\ncolor = "#008000"\n'})
    with page_of(browser, editor) as page:

        def shows(color):
            until(page, lambda: page.locator(".preview img").first.evaluate(COLOR_SHOWN) == color)

        shows([1, 0, 0])
        page.locator(".field[data-key=color] input[type=text]").fill("#000080")
        shows([0, 0, 1])
        tile(page, "Elm").click()
        shows([0, 1, 0])
        tile(page, "Ash").click()
        shows([0, 0, 1])
        button(page, "Undo").click()
        shows([1, 0, 0])


HOLD_FORMS = """() => {
  const [send, released] = [fetch, new Promise((done) => (window.release = done))];
  window.fetch = (url, options) => (String(url).includes("/form") ? released : Promise.resolve())
    .then(() => send(url, options));
}"""


def test_typing_never_reaches_the_card_that_was_chosen_before(browser, editor):
    deck = editor.open({"two.toml": '[[card]]\nname = "Ash"\n[[card]]\nname = "Elm"\n'})
    with page_of(browser, editor) as page:
        tile(page, "Ash").click()
        expect(field(page, "Name")).to_have_value("Ash")
        page.evaluate(HOLD_FORMS)
        tile(page, "Elm").click()
        place = page.locator(".field[data-key=name] input").bounding_box()
        page.mouse.click(place["x"] + 5, place["y"] + 5)
        page.keyboard.type("x")
        assert page.locator(".field[data-key=name] input").input_value() == "Ash"
        page.evaluate("release()")
        field(page, "Name").fill("Yew")
        expect(tile(page, "Yew")).to_be_visible()
        assert read(deck)["card"] == [{"name": "Ash"}, {"name": "Yew"}]


def test_a_kits_chances_follow_its_rules_on_a_phone(browser, editor):
    with page_of(browser, editor, "start", viewport={"width": 390, "height": 800}) as page:
        page.get_by_role("button", name="FastDraw").first.click()
        expect(field(page, "Players")).to_have_value("2")
        page.get_by_role("link", name="Cards").click()
        field(page, "Search the cards").fill("kik")
        tile(page, "Kick").click()
        expect(page.get_by_role("row", name="Kick against B's Defend")).to_contain_text("46%")
        field(page, "Test").fill("20")
        expect(page.get_by_role("row", name="Kick against B's Defend")).to_contain_text("100% was 46%")
        expect(page.get_by_text("house-fastdraw.toml")).to_be_visible()
        assert read(editor.root / "house-fastdraw.toml")["card"] == [{"code": "KIK", "test": 20}]
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert inaccessible(page) == []


def test_an_edition_an_export_and_calibration(browser, editor):
    editor.open({"relics.toml": DECK, "relics.fr.csv": "source,translation,where\nRope,Corde,\n"})
    with page_of(browser, editor, "print") as page:
        field(page, "Language").select_option(label="French")
        field(page, "Other formats").select_option(label="A PNG of each card")
        assert (
            "relics.fr-png/fronts/002-Corde-front.png"
            in zipfile.ZipFile(downloaded(page, button(page, "Make"))).namelist()
        )
        button(page, "Line up the backs…").click()
        assert len(pypdfium2.PdfDocument(downloaded(page, button(page, "Download the test sheet")))) == 2
        page.get_by_label("X, on").fill("1.5")
        page.get_by_label("Y, on").fill("-0.5")
        assert inaccessible(page) == []
        try:
            button(page, "Save").click()
            expect(page.get_by_text("Backs moved by 1.5,-0.5 mm")).to_be_visible()
            assert read(settings_path())["offset"] == {"portrait_long": [1.5, -0.5]}
        finally:
            settings_path().unlink(missing_ok=True)


def test_a_new_deck_from_a_look_and_a_server_that_stops(browser, tmp_path):
    with editor_in(tmp_path) as editor, page_of(browser, editor) as page:
        page.get_by_role("button", name="Party").click()
        page.keyboard.type("Dares\n")
        button(page, "Add card").click()
        expect(tile(page, "New card")).to_be_visible()
        assert "New card" in (tmp_path / "Dares" / "cards.csv").read_text("utf-8")
        expect(page.locator(".form :focus")).to_have_value("New card")
        editor.server.process.kill()
        expect(page.get_by_text("The editor has stopped.")).to_be_visible()
        page.keyboard.type("Sing")
        expect(page.locator(".notice pre")).to_have_text("Sing")
