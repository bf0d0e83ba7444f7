"""What a designer meets between a first list and a first reprint."""

import json
import subprocess
import zipfile

import pypdfium2
from clicking import button, downloaded, field, page_of
from editing import DECK, LIST, editor_in
from own_games import KEEP
from playwright.sync_api import expect
from systems import PYTHON

import deckgen


def go(page, screen):
    page.get_by_role("link", name=screen, exact=True).click()


def test_a_list_does_not_pass_for_the_deck_that_goes_on_from_it(editor):
    path = editor.open({"loot.csv": LIST})
    editor.set({"form": "deck"}, "deck.name", "Plunder")
    assert any("loot.toml" in problem.message for problem in deckgen.check(path))
    assert "Plunder" in deckgen.translate(path, "fr").outputs[0].path.read_text("utf-8")
    with editor_in(path.parent, path.name) as other:
        assert other.deck["file"] == "loot.toml"


def test_a_groups_form_reaches_its_first_piece(editor):
    editor.open({"relics.toml": DECK})
    editor.part("add", "group", to="Coins", kind="round")
    editor.set({"form": "group", "name": "coins"}, "group.coins.count", "25")
    assert editor.deck["cards"][-1][1:] == ["Coins", "Coins", 25]


def test_a_rule_has_its_help_and_a_refusal_lists_values_as_they_are_typed(editor):
    editor.open({"keep.toml": KEEP})
    assert "`seats`" in editor.fields({"form": "rules"})["rules.initiative"]["help"]
    assert editor.attempt(editor.about("Sword"), "range", "far").json["fix"].endswith('"medium" or "long".')


def test_a_translation_that_is_saved_again_withdraws_its_pdf(editor):
    path = editor.open({"relics.toml": DECK, "relics.fr.csv": "source,translation,where\nRope,Corde,\n"})
    job, _ = editor.order("cards", language="fr")
    assert editor.post("download", job=job).status == 200
    path.with_suffix(".fr.csv").write_text("source,translation,where\nRope,Cordage,\n")
    assert "has changed" in editor.post("download", job=job).json["error"]


def test_the_rulebook_offers_a_list_of_the_keywords(editor):
    editor.open({"relics.toml": DECK + '[keyword.burn]\ntext = "It hurts."\n'})
    editor.do("add sheet")
    assert "keywords" in dict(editor.ask("rulebook")["kinds"])
    editor.do("add block", block=1, kind="keywords")
    assert editor.ask("rulebook")["sheets"][0]["problems"] == []


def test_a_print_job_whose_editor_has_gone_ends_quietly(tmp_path):
    order = {"what": "cards", "source": "ki", "is_kit": True, "options": {}, "output": str(tmp_path)}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PYTHON, "-m", "deckgen.editor.print_job"], **pipes) as job:
        job.stdout.close()
        job.stdin.write(json.dumps(order).encode() + b"\n")
        job.stdin.close()
        assert job.stderr.read() == b""


def test_a_piece_is_added_and_a_card_is_looked_at(browser, editor):
    editor.open({"relics.toml": DECK})
    with page_of(browser, editor) as page:
        page.get_by_text("Whole deck").click()
        go(page, "Groups")
        field(page, "Icon").fill("crownn")
        expect(page.get_by_text('There is no icon "crownn"')).to_be_visible()
        field(page, "Icon").fill("crown")
        button(page, "Add one to this group").click()
        go(page, "Change it")
        expect(field(page, "Name")).to_have_value("New card")

        go(page, "Try")
        button(page, "Look").click()
        picture = page.get_by_role("dialog").get_by_role("img")
        picture.evaluate("(image) => image.decode()")
        size = picture.bounding_box()
        assert abs(size["width"] / size["height"] - 5 / 7) < 0.02


def test_what_is_chosen_under_print_holds_for_a_version(browser, editor):
    editor.open({"relics.toml": DECK + "per_player = true\n"})
    with page_of(browser, editor, "print") as page:
        field(page, "Players").fill("6")
        button(page, "Reprint a few cards…").click()
        page.get_by_role("checkbox", name="Lamp").check()
        button(page, "Print only these").click()
        expect(page.get_by_text("1 card on 1 sheet")).to_be_visible()
        go(page, "Try")
        go(page, "What changed")
        button(page, "Print and name this version…").click()
        page.keyboard.type("One")
        pages = pypdfium2.PdfDocument(downloaded(page, button(page, "Print it")))
        assert pages[0].get_textpage().get_text_range().count("footprints") == 6


def test_a_translation_is_started_and_a_site_is_ready_to_upload(browser, editor):
    path = editor.open({"relics.toml": DECK})
    with page_of(browser, editor, "print") as page:
        button(page, "Translate…").click()
        page.keyboard.type("French\n")
        expect(page.get_by_text("is not a language tag")).to_be_visible()
        page.get_by_label("The language's tag").fill("fr")
        button(page, "Write the file").click()
        expect(page.get_by_role("dialog", name="The file to translate")).to_contain_text("relics.fr.csv")
        page.keyboard.press("Escape")
        assert "Fifty feet." in path.with_suffix(".fr.csv").read_text("utf-8")
        expect(page.get_by_role("combobox", name="Language")).to_contain_text("French")
        field(page, "Other formats").select_option(label="A web site")
        assert "index.html" in zipfile.ZipFile(downloaded(page, button(page, "Make"))).namelist()
        expect(page.get_by_text("upload the zip as it is")).to_be_visible()


def test_the_rules_screen_warns_of_a_rule_that_is_seldom_meant(editor, browser):
    editor.open({"keep.toml": KEEP.replace('reduce = "target.armour"', 'reduce = "armour"')})
    with page_of(browser, editor) as page:
        go(page, "Rules")
        expect(page.locator(".rules .problems")).to_contain_text("stat of the attacker")
