"""The rest of a game: names that are followed, groups, the box, the rulebook, the rules, and all the cards at once."""

import csv
import io
import os
import tomllib
from fractions import Fraction

import pypdfium2
import pytest
import xlsxwriter
from editing import DECK, LIST, png
from own_games import KEEP
from printed import read as pages_of
from table_support import cli

import deckgen
import resolve

COLUMNS = {"form": "columns"}


def read(path):
    return tomllib.loads(path.read_text("utf-8-sig"))


def errors(path):
    return [problem for problem in deckgen.check(path) if problem.severity == "error"]


def roles(editor):
    return {field["label"]: field["value"] for field in editor.fields(COLUMNS).values() if field["kind"] == "role"}


def give(editor, label, role):
    editor.set(COLUMNS, next(key for key, field in editor.fields(COLUMNS).items() if field["label"] == label), role)


def workbook(sheets, picture=False):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
                if picture and number:
                    sheet.insert_image(
                        number, len(row) - 1, "a.png", {"image_data": io.BytesIO(png(size=(600 + number, 500)))}
                    )
    return file.getvalue()


FOES = {
    "Foes": [["Name", "Text", "Speed", "Notes"], ["Imp", "It bites.", 5, "x"], ["Ogre", "It stamps.", 1, "y"]],
    "Gear": [["Name", "Text", "Weight"], ["Axe", "It hews.", 3], ["Bow", "It flies.", 2]],
}


def test_the_rulebook_follows_a_card_that_is_renamed_letter_by_letter_or_removed(editor):
    path = editor.example()
    cutter = editor.about("Cutter")
    statuses = [editor.attempt(cutter, "name", name).status for name in ("Skif", "Skiff", "Skiff II")]
    editor.do("remove", card=editor.card("Squall"))
    editor.part("rename", "group", "fleet", "Ships")
    editor.part("remove", "group", "pearls")
    shown = [block["cards"] for block in read(path)["sheet"][0]["block"] if "cards" in block]
    assert (statuses, shown) == (
        [200, 422, 200],
        [["Reef Serpent", "Skiff II", "Skiff"], "Ships", "sea", ["islands", "Voyage"]],
    )
    assert (errors(path), read(path)["group"]["ships"]["back"]["icon"]) == ([], "anchor")


def test_a_field_is_added_renamed_and_removed_in_a_list_and_in_its_deck(editor):
    own = '[[card]]\nname = "Cape"\ntext = "{if range}Up to {Range}."\nstats = ["range"]\nfields = { range = 2 }\n'
    path = editor.open(
        {"a.toml": f'rows = "a.csv"\n{own}', "a.csv": "Name,Range,Text\nAxe,1,Hews at {range}.\nBow,9,Flies.\n"}
    )
    editor.part("rename", "field", "Range", "Long reach")
    assert path.with_suffix(".csv").read_text() == "Name,Long reach,Text\nAxe,1,Hews at {Long reach}.\nBow,9,Flies.\n"
    wanted = {
        "name": "Cape",
        "text": "{if Long reach}Up to {Long reach}.",
        "stats": ["Long reach"],
        "fields": {"Long reach": 2},
    }
    assert (read(path)["card"], errors(path)) == ([wanted], [])
    editor.part("add", "field", to="Weight", card=editor.card("Axe"))
    editor.set(editor.about("Bow"), "fields.Weight", "7 stone")
    assert editor.post("change", change={"do": "remove part", "what": "field", "name": "Long reach"}).status == 422
    for card in ("Axe", "Cape"):
        editor.set(editor.about(card), "text", "Hews.")
    editor.part("remove", "field", "Long reach")
    assert path.with_suffix(".csv").read_text() == "Name,Text,Weight\nAxe,Hews.,\nBow,Flies.,7 stone\n"
    assert "7 stone" in pages_of(deckgen.build(path, output=editor.folder / "out").outputs[0].path)[0].text


def test_a_game_is_changed_part_by_part_and_its_roster_follows(editor):
    roster = 'kit = "keep.toml"\n[[fighter]]\nname = "Ana"\nside = "party"\nwits = 4\nknows = ["FLM"]\n'
    roster += "spent = { mana = 1 }\n"
    path = editor.open({"keep.toml": KEEP, "fight.toml": roster})
    editor.part("rename", "stat", "wits", "Lore")
    editor.part("rename", "pool", "mana", "Spark")
    editor.set(editor.about("Flame Wave"), "code", "FIR")
    for what, name in (("stat", "Luck"), ("condition", "Dazed"), ("pool", "Grit"), ("foe", "Imp")):
        editor.part("add", what, to=name)
    editor.set({"form": "condition", "name": "dazed"}, "condition.dazed.test", "-2")
    editor.set({"form": "foe", "name": "Imp"}, f"foe.{len(read(path)['foe']) - 1}.health", "3")
    card = {"form": "card", "card": editor.do("add", card=editor.card("Sword"))["card"]}
    for key, value in (("roll", "luck + 4"), ("needs", "15"), ("inflicts", "dazed"), ("spends", "1 grit")):
        editor.set(card, key, value)
    editor.part("rename", "condition", "dazed", "Dizzy")
    assert editor.post("change", change={"do": "remove part", "what": "stat", "name": "luck"}).status == 422
    fight = resolve.Fight(resolve.load_roster(editor.folder / "fight.toml"))
    fighters = fight.play("add imp").to_json()["fighters"]
    assert (fighters["Ana"]["pools"]["spark"], fighters["Imp"]["health"], errors(path)) == (2 + 4 - 1, 3, [])
    new = next(each for each in read(path)["card"] if each["name"] == "New card")
    assert (new["inflicts"], resolve.odds(new["code"], kits=[path]).first.hit) == (["dizzy"], Fraction(1, 2))
    assert editor.ask("chances", card=card["card"])[0]["hit"] == 0.5


@pytest.mark.parametrize("kit", ["fastdraw", "metatoy", "ki"])
def test_a_card_that_is_added_to_a_kit_has_rules(editor, kit):
    path = editor.open({"house.toml": f'extends = "{kit}"\n'})
    editor.do("add", card=editor.deck["cards"][0][0])
    assert resolve.explain(read(path)["card"][0]["code"], kits=[path])[0].to_json()["name"] == "New card"


def test_a_built_in_kit_offers_its_house_kit(editor):
    (editor.root / "ours.toml").write_text("extends = 'ki'\n")
    assert editor.ask("open", name="ki")["deck"]["houses"] == ["ours.toml"]


def test_a_whole_game_from_nothing(editor):
    editor.ask("new", words="Garden Wars")
    path = editor.root / "Garden-Wars" / "Garden-Wars.toml"
    for name, kind in (("Sea Pests", "cards"), ("Tools", "cards"), ("Seeds", "round"), ("The Plot", "mat")):
        editor.part("add", "group", to=name, kind=kind)
    editor.set({"form": "group", "name": "tools"}, "group.tools.count", "12")
    editor.set({"form": "group", "name": "sea pests"}, "group.sea pests.back.icon", "skull")
    assert [editor.deck["cards"][0][0]] == editor.touched()
    editor.set({"form": "tuck box"}, "fields.tagline", "Dig for victory")
    editor.do("add sheet")
    for place, kind in enumerate(("cards", "break", "table"), 1):
        editor.do("add block", block=place, kind=kind)
    editor.set({"form": "block", "block": 1}, "cards", "Tools\nSeeds")
    editor.set({"form": "block", "block": 3}, "rows", "1 | Frost\n2 | Slugs, many")
    editor.set({"form": "sheet"}, "columns", "1")
    editor.do("move block", block=0, to=3, was="How to play")
    assert editor.post("change", change={"do": "remove block", "block": 0, "was": "How to play"}).status == 410
    cards, book = (pages_of(each.path) for each in deckgen.build(path, output=path.parent / "out").outputs)
    assert ["Slugs, many" in page.text and "How to play" in page.text for page in book] == [False, True]
    assert all(words in " ".join(page.text for page in cards) for words in ("Sea Pests", "Tools", "Seeds", "The Plot"))
    box = pages_of(deckgen.box(path, output=path.parent / "out").outputs[0].path)[0].text
    assert ("Garden Wars" in box, "Dig for victory" in box, editor.ask("tuck_box")["holds"]) == (True, True, 13)


def test_a_face_of_the_box_is_designed_as_a_card_is(editor):
    path, card = editor.example(), editor.card("Skiff")

    def title():
        return next(
            box["rect"]
            for box in editor.ask("template", card=card, side="box-front")["boxes"]
            if box["name"] == "title"
        )

    before = title()
    editor.do("drag box", template="box-front", box="title", card=card, side="box-front", edges=[0, 5, 0, 5])
    editor.do("add box", template="box-left", kind="icon", card=card, side="box-left")
    assert (title()[1] - before[1], editor.touched()) == (pytest.approx(5, abs=0.05), [])
    assert read(path)["template"]["box-left"]["extends"] == "box-left"


def test_a_kits_own_pages_are_copied_to_be_changed(editor):
    path = editor.open({"house.toml": 'extends = "ki"\n'})
    before = editor.ask("rulebook")["sheets"]
    editor.set({"form": "block"}, "heading", "Our way")
    after = editor.ask("rulebook")["sheets"]
    assert (after[0]["blocks"][1:], after[0]["blocks"][0]["title"], errors(path)) == (
        before[0]["blocks"][1:],
        "Our way",
        [],
    )


def test_a_look_is_for_what_is_shown_and_a_back_says_whom_it_reaches(editor):
    editor.example()
    scopes = {
        name: editor.ask("looks", card=editor.card(name))["scopes"][-1]["subject"]["form"]
        for name in ("Skiff", "Squall", "Pearl", "Voyage")
    }
    assert scopes == {"Skiff": "deck", "Squall": "group", "Pearl": "group", "Voyage": "card"}
    assert "No card has just this back" in editor.ask("form", subject={"form": "deck"})[1]["note"]


@pytest.mark.parametrize("files", [{"relics.toml": DECK}, {"loot.csv": LIST}], ids=["toml", "list"])
def test_many_cells_change_as_one_step_or_not_at_all(editor, files):
    editor.open(files)
    cards, before, start = [card for card, *_ in editor.deck["cards"]], editor.table(), editor.files()
    cells = [
        [card, key, f"{key}\n{card}" if key == "text" else "teal", row.get(key, "")]
        for card, row in zip(cards, before, strict=True)
        for key in ("text", "color")
    ]
    rows = [{"name": "Pot", "text": "It boils.", "fields.Heat": "9"}, {"name": "Pan", "count": "4"}]
    bad = {"do": "cells", "cells": cells, "rows": [*rows, {"name": "Lid", "count": "many"}], "card": cards[-1]}
    assert (editor.post("change", change=bad).status, editor.files()) == (422, start)
    editor.do("cells", cells=cells, rows=rows, card=cards[-1])
    after = editor.table()
    assert [(row["text"], row["color"]) for row in after[:3]] == [(f"text\n{card}", "teal") for card in cards]
    assert [{key: row[key] for key in wanted} for row, wanted in zip(after[3:], rows, strict=True)] == rows
    editor.ask("undo")
    assert editor.files() == start


def test_a_column_that_becomes_a_stat_leaves_the_other_stats(editor):
    editor.open({"foes.toml": 'rows = { file = "a.xlsx", sheet = "all", guess = true }', "a.xlsx": workbook(FOES)})
    give(editor, "Notes", "stat")
    assert [roles(editor)[label] for label in ("Speed", "Notes", "Weight")] == ["stat"] * 3
    assert editor.touched() == [editor.card("Imp"), editor.card("Ogre")]
    listed = "Name,Text,Attack,Speed,Notes\nImp,It bites.,2,55,x\n"
    path = editor.open({"a.toml": 'rows = "a.csv"\ndeck.template = "trading"', "a.csv": listed})
    give(editor, "Notes", "stat")
    assert (read(path)["rows"]["stats"], roles(editor)["Attack"]) == (["Speed", "Notes"], "field")


def test_another_sheet_keeps_the_corrections_that_still_apply(editor):
    editor.open({"a.xlsx": workbook(FOES)})
    give(editor, "Text", "flavor")
    editor.set(COLUMNS, "sheet", "Gear")
    assert [roles(editor)[label] for label in ("Name", "Text", "Weight")] == ["name", "flavor", "stat"]


@pytest.mark.parametrize(
    ("listed", "row"),
    [
        ("Answer,Question\nParis,Where is the Louvre?\nBlue,What colour is the sky?\n", ["Its answer", "New question"]),
        ("Name,Text\n", ["New card", ""]),
    ],
)
def test_a_card_is_added_to_a_list_of_questions_or_of_headers_alone(editor, listed, row):
    path = editor.open({"a.csv": listed})
    editor.do("add", card=next((card for card, *_ in reversed(editor.deck["cards"])), 0))
    assert list(csv.reader(path.read_text().splitlines()))[-1] == row


@pytest.mark.parametrize(
    "listed", ["Rope,It is long and thin.\nLamp,It shines in the dark.\n", "Rope\nLamp\n", "Rope\nA lamp, lit\n"]
)
def test_a_list_with_no_header_takes_a_picture(editor, listed):
    path = editor.open({"a.csv": listed})
    name = editor.upload("rope.png", png(), card=editor.card("Rope")).json["name"]
    editor.set(editor.about("Rope"), "art", name)
    assert editor.folder / name in deckgen.build(path.with_suffix(".toml"), output=editor.folder / "out").inputs
    assert len(editor.deck["cards"]) == 2


@pytest.mark.parametrize(
    "files",
    [
        {"a.toml": 'rows = { file = "a.xlsx", sheet = "all", guess = true }', "a.xlsx": workbook(FOES)},
        {
            "a.xlsx": workbook(
                {"Cards": [["Name", "Text", "Art"], ["Imp", "+2, it bites.", ""], ["Elf", "It hides.", ""]]}, True
            )
        },
        {"a.json": '[{"name": "Imp", "text": "Bites.", "speed": 5}, {"name": "Elf", "text": "Hides.", "speed": 7}]'},
    ],
    ids=["sheets", "pictures", "records"],
)
def test_an_editable_copy_has_the_same_cards(editor, files):
    editor.open(files)

    def printed(folder):
        built = deckgen.build(editor.folder / editor.deck["file"], output=editor.folder / folder)
        return [
            page.render(0.5).to_pil().tobytes() for page in pypdfium2.PdfDocument(built.outputs[0].path.read_bytes())
        ]

    before, own = printed("before"), {name: data for name, data in editor.files().items() if "toml" not in name}
    editor.do("copy list")
    assert (printed("after") == before, editor.deck["locked"]) == (True, False)
    editor.set(editor.about("Imp"), "text", "It sulks.")
    assert ("It sulks." in (editor.folder / "a.csv").read_text("utf-8"), own.items() < editor.files().items()) == (
        True,
        True,
    )


def test_each_answer_is_shown_as_its_cards_and_the_chosen_one_is_kept(editor):
    path = editor.open(
        {"a.csv": "4,Ember Fox,It burns.\n2,Ash Owl,It watches.\n3,Cinder Cat,It sleeps.\n1,Soot Bat,It flits.\n"}
    )
    maps = [[choice["map"]] for choice in editor.ask("question")["choices"]]
    assert (sorted(editor.ask("answer", maps=each)["gives"] for each in maps), len(editor.files())) == (
        ["10 cards", "4 cards"],
        1,
    )
    for each in maps:
        gives = editor.ask("answer", maps=each)["gives"]
        editor.do("answer", maps=each)
        assert editor.ask("question") is None
        assert (
            deckgen.build(path.with_suffix(".toml"), output=editor.folder / "out").outputs[0].summary.startswith(gives)
        )
        editor.ask("undo")


def test_print_takes_a_roster_and_chosen_cards(editor):
    editor.open({"keep.toml": KEEP, "fight.toml": 'kit = "keep.toml"\n[[fighter]]\nname = "Zelda"\nside = "party"\n'})
    ((roster, name),) = editor.ask("rosters")
    job, made = editor.order("cards", roster=roster)
    (editor.folder / "sheets.pdf").write_bytes(editor.post("download", job=job, file=1).body)
    assert (name, "Zelda" in "".join(page.text for page in pages_of(editor.folder / "sheets.pdf"))) == (
        "fight.toml",
        True,
    )
    made = editor.order("cards", only=["Sword"])[1]["files"]
    assert [(each["name"], each["summary"][:7]) for each in made] == [("keep-reprint.pdf", "1 card ")]
    assert (
        editor.post("order", order={"what": "cards", "choices": {"roster": str(editor.folder / "keep.toml")}}).status
        == 410
    )


def test_an_editable_copy_keeps_columns_that_share_a_header_and_copies_under_two(editor):
    sheets = {
        "Foes": [["Name", "Quantity", "Note", "Note"], ["Imp", 3, "first", "second"], ["Ogre", 2, "third", "fourth"]],
        "Gear": [["Title", "Copies", "Note"], ["Axe", 4, "fifth"], ["Bow", 1, "sixth"]],
    }
    editor.open({"a.toml": 'rows = { file = "a.xlsx", sheet = "all", guess = true }', "a.xlsx": workbook(sheets)})
    editor.do("copy list")
    assert [(name, copies) for _, name, _, copies in editor.deck["cards"]] == [
        ("Imp", 3),
        ("Ogre", 2),
        ("Axe", 4),
        ("Bow", 1),
    ]
    assert "Imp,3,first,second" in (editor.folder / "a.csv").read_text("utf-8")


def test_every_answer_about_sheets_and_columns_gives_cards(editor):
    editor.open({"a.xlsx": workbook(FOES | {"Sums": [["Kind", "Total"], ["Foes", 2], ["Gear", 2], ["All", 4]]})})
    choices = editor.ask("question")["choices"]
    assert [editor.post("answer", maps=[each["map"]]).status for each in choices] == [200] * max(2, len(choices))


def test_health_takes_the_games_own_word_and_cannot_be_removed(editor):
    path = editor.open({"keep.toml": KEEP})
    editor.part("rename", "stat", "health", "Grit")
    assert (editor.fields({"form": "stat"})["rules.fighter.health"]["label"], errors(path)) == ("Grit", [])
    sheets = pages_of(deckgen.build(path, output=editor.folder / "out").outputs[1].path)
    assert "At 0 Grit" in sheets[0].text
    for change in ({"do": "remove part"}, {"do": "rename part", "to": "Wits"}):
        assert editor.post("change", change={"what": "stat", "name": "health", **change}).status == 422
    editor.part("rename", "stat", "health", "Health")
    assert "health" not in read(path)["rules"].get("labels", {})


def test_a_refusal_names_what_to_change_first(editor):
    editor.open({"keep.toml": KEEP})
    refused = editor.post("change", change={"do": "remove part", "what": "pool", "name": "mana"})
    assert 'The pool "mana" is still used by Flame Wave' in refused.json["error"]
    assert editor.attempt(editor.about("Sword"), "save.roll", "wits").json["error"] == 'Fill in "Save: needs" first.'


def test_a_text_still_prints_a_column_by_its_header_once_that_is_the_cost(editor):
    editor.open({"a.csv": "Name,Coins,Text\nPear,2,Pay {Coins} to draw.\nFig,3,Eat it now.\n"})
    give(editor, "Coins", "cost")
    built = deckgen.build(editor.folder / "a.toml", output=editor.folder / "out")
    assert "Pay 2 to draw." in pages_of(built.outputs[0].path)[0].text


def test_downloads_that_an_earlier_editor_left_are_cleared_away(editor):
    old, recent, other = (editor.root.parent / f"deckgen-{name}" for name in ("downloads-a", "downloads-b", "c"))
    for folder in (old, recent, other):
        folder.mkdir()
    for folder in (old, other):
        os.utime(folder, (0, 0))
    editor.open({"relics.toml": DECK})
    editor.order("cards")
    assert [folder.exists() for folder in (old, recent, other)] == [False, True, True]


def test_a_saved_hero_keeps_a_stat_through_its_renamings(editor):
    path = editor.open({"keep.toml": KEEP})
    heroes = path.with_name("heroes.toml")
    heroes.write_text('kit = "keep.toml"\n')

    def mana(*line):
        """It is 2 more than that stat."""
        return cli("party", heroes, *line, "--json").json["fighters"]["Ana"]["pools"]["mana"]

    before = mana("add Ana wits=5 knows=FLM")
    for old, new in (("wits", "Soul"), ("soul", "Spark")):
        editor.part("rename", "stat", old, new)
        assert mana("status") == before
    assert editor.post("change", change={"do": "add part", "what": "stat", "to": "Wits"}).status == 422
    raised = mana("set ana spark 7")
    editor.part("rename", "stat", "spark", "Wits")
    assert mana("status") == raised != before
    assert not read(path)["rules"].get("formerly")
