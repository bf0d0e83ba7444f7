"""A whole game on the pages alone, with the slips of a person's hands."""

import csv
import zipfile

import pypdfium2
from browsing import inaccessible
from clicking import button, downloaded, drop, field, page_of, read, tile, until
from editing import DECK, LIST, editor_in
from own_games import KEEP
from playwright.sync_api import expect

PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def go(page, screen):
    page.get_by_role("navigation").get_by_role("link", name=screen, exact=True).click()


def saved(page):
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()


def words_of(data):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(data)]


def test_a_game_is_made_from_nothing_and_packed(browser, tmp_path):
    with editor_in(tmp_path) as editor, page_of(browser, editor) as page:
        button(page, "Start from nothing").click()
        page.keyboard.type("Moths")
        button(page, "Make the deck").dblclick()
        go(page, "Groups")
        for name, kind in (("Lamps", "cards"), ("Winds", "cards"), ("Dust", "round")):
            button(page, "Add a group").click()
            page.keyboard.type(name)
            field(page, "It holds").select_option(kind)
            button(page, "Add").click()
            expect(page.get_by_role("heading", name=name)).to_be_visible()
            if kind == "cards":
                field(page, "Back: name").fill(f"Of {name}")
                saved(page)
        assert inaccessible(page) == []

        go(page, "Rulebook")
        button(page, "Start a rulebook").click()
        field(page, "Text").fill("Fly to the brightest lamp. " * 400)
        expect(page.get_by_alt_text("Page 2")).to_be_visible()
        assert inaccessible(page) == []

        go(page, "Box")
        field(page, "Tagline").fill("Mind the flame")
        saved(page)
        assert inaccessible(page) == []

        go(page, "Print")
        field(page, "Other formats").select_option(label="Print-and-play pack, to share")
        with zipfile.ZipFile(downloaded(page, button(page, "Make"))) as pack:
            told = " ".join(" ".join(words_of(pack.read(name))) for name in pack.namelist() if name.endswith(".pdf"))
        wanted = ["of lamps", "of winds", "brightest lamp", "mind the flame"]
        assert [words for words in wanted if words not in told.lower()] == []
        assert [each.name for each in tmp_path.iterdir()] == ["Moths"]


def test_a_rule_is_typed_slowly_and_a_fight_is_run_by_it(browser, editor):
    path = editor.open({"keep.toml": KEEP})
    with page_of(browser, editor, "rules") as page:
        button(page, "Sword").click()
        expect(page.get_by_role("heading", name="Sword")).to_be_visible()
        field(page, "Damage").fill("2d")
        expect(page.get_by_text("Not saved. ").first).to_be_visible()
        assert (path.read_text(), inaccessible(page)) == (KEEP, [])
        page.keyboard.type("4+1", delay=600)
        until(page, lambda: '"2d4+1"' in path.read_text())
        saved(page)
        button(page, "Run a fight by these rules").click()
        with page.expect_popup(timeout=60_000) as opened:
            button(page, "Start").click()
        expect(opened.value.locator("#screen").get_by_role("button").first).to_be_visible()


def test_a_double_click_removes_one_card_and_its_undo_is_its_own(browser, editor):
    path = editor.open({"relics.toml": DECK})
    with page_of(browser, editor) as page:
        tile(page, "Rope").click()
        page.get_by_role("button", name="Remove").first.dblclick()
        expect(tile(page, "")).to_have_count(2)
        tile(page, "Lamp").click()
        expect(field(page, "Name")).to_have_value("Lamp")
        field(page, "Name").fill("Lantern")
        expect(tile(page, "Lantern")).to_be_visible()
        page.get_by_role("status").get_by_role("button", name="Undo").click()
        until(page, lambda: path.read_text() == DECK.replace("Lamp", "Lantern"))


def test_a_block_from_excel_is_pasted_and_words_are_replaced(browser, editor):
    path = editor.open({"loot.csv": LIST})

    def rows():
        return [(row["Item"], row["Effect"]) for row in csv.DictReader(path.open(encoding="utf-8"), delimiter=";")]

    with page_of(browser, editor, "cells") as page:
        page.get_by_role("gridcell", name="Café lamp").click()
        page.keyboard.press("ArrowDown")
        page.evaluate(PASTE, 'Effect\tItem\r\n"Two\nlines of gold."\tAxe\r\n"Say ""gold""."\tBow\r\n')
        until(page, lambda: rows()[3:] == [("Axe", "Two\nlines of gold."), ("Bow", 'Say "gold".')])
        expect(page.get_by_text("5 cards", exact=True)).to_be_visible()
        assert inaccessible(page) == []
        button(page, "Find and replace…").click()
        field(page, "Find").fill("GOLD")
        field(page, "Replace with").fill("$& tin")
        expect(page.get_by_text("3 cells would change")).to_be_visible()
        button(page, "Replace all").click()
        until(page, lambda: rows()[0] == ("Crown", "Gain 2 $& tin."))


def test_a_dropped_list_asks_first(browser, tmp_path):
    listed = b"4,Ember Fox,It burns.\n2,Ash Owl,It watches.\n3,Cinder Cat,It sleeps.\n1,Soot Bat,It flits.\n"
    with editor_in(tmp_path) as editor, page_of(browser, editor) as page:
        drop(page.get_by_text("Drop a spreadsheet"), "beasts.csv", listed)
        expect(page.locator("button.answer img").first).to_be_visible()
        assert inaccessible(page) == []
        page.locator("button.answer", has_text="10 cards").click()
        expect(tile(page, "Ember Fox")).to_contain_text("×4")
        assert read(tmp_path / "beasts" / "beasts.toml")["rows"]["columns"]["count"] == "A"
