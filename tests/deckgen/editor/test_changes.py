"""What each change that a page can ask for leaves in the files."""

import io
import tomllib
from fractions import Fraction

import pytest
from editing import DECK, LIST, png
from openpyxl import Workbook
from own_games import KEEP

import deckgen
import resolve
from card_data.model.builtin import HOME

COLUMNS = {"form": "columns"}


def read(path):
    return tomllib.loads(path.read_text("utf-8-sig"))


def labels(editor):
    return [label for _, label, _, copies in editor.deck["cards"] if copies]


def test_a_change_is_saved_though_the_card_on_show_has_gone(editor):
    path = editor.open({"relics.toml": DECK})
    rope, change = editor.card("Rope"), {"do": "set", "subject": editor.about("Lamp"), "key": "name", "was": "Lamp"}
    editor.do("remove", card=rope)
    assert editor.ask("change", change=change | {"value": "Torch"}, card=rope)["deck"]["chosen"] is None
    assert read(path)["card"][1]["name"] == "Torch"


def test_typing_changes_only_the_value_and_undo_gives_back_every_byte(editor):
    before = b"\xef\xbb\xbf" + DECK.replace("\n", "\r\n").encode()
    path = editor.open({"relics.toml": before})
    path.chmod(0o640)
    mode = path.stat().st_mode
    for name in ("R", "Ro", "Rope of Knots"):
        editor.set(editor.about(labels(editor)[1]), "name", name)
    editor.set(editor.about("Hollow Crown"), "fields.charges", "4")
    after = before.replace(b'"Rope"', b'"Rope of Knots"').replace(b"charges = 3", b"charges = 4")
    assert path.read_bytes() == after
    assert path.stat().st_mode == mode
    editor.ask("undo")
    editor.ask("undo")
    assert path.read_bytes() == before
    editor.ask("redo")
    editor.ask("redo")
    assert path.read_bytes() == after


def test_cards_are_added_copied_moved_and_removed(editor):
    path = editor.open({"relics.toml": DECK})
    rope = editor.card("Rope")
    assert editor.do("add", card=rope)["card"] == editor.card("New card")
    editor.do("copy", card=editor.card("Hollow Crown"))
    editor.do("move", card=editor.card("Lamp"), to=rope)
    editor.do("remove", card=editor.card("Hollow Crown"))
    cards = read(path)["card"]
    assert [card.get("name", card.get("Name")) for card in cards] == ["Hollow Crown 2", "Lamp", "Rope", "New card"]
    assert cards[0]["fields"] == {"weight": "2 lb", "charges": 3}
    assert editor.card("Rope") == rope
    assert "The first find" not in path.read_text()


@pytest.mark.parametrize(("key", "value"), [("color", "#12"), ("count", "many"), ("size", "huge"), ("count", "-1")])
def test_a_value_that_cannot_be_used_is_refused_with_a_fix(editor, key, value):
    path = editor.open({"relics.toml": DECK})
    answer = editor.attempt(editor.about("Rope"), key, value)
    assert (answer.status, bool(answer.json["fix"])) == (422, True)
    assert path.read_text() == DECK


def test_a_shorthand_back_keeps_its_meaning_when_it_gains_a_key(editor):
    path = editor.open({"relics.toml": DECK + 'back = "Cursed"\n'})
    editor.set(editor.about("Lamp"), "back.color", "teal")
    assert read(path)["card"][2]["back"] == {"name": "Cursed", "color": "teal"}


def test_a_change_follows_its_card_through_another_programs_change(editor):
    path = editor.open({"relics.toml": DECK})
    rope = editor.about("Rope")
    theirs = DECK.replace("# The first", '[[card]]\nname = "Theirs"\n\n# The first').replace("cost = 1", "cost = 7")
    path.write_text(theirs)
    assert editor.attempt(rope, "text", "Mine.", was="Fifty feet.").status == 200
    assert path.read_text() == theirs.replace("Fifty feet.", "Mine.")


def test_neither_of_two_changes_to_one_value_is_overwritten(editor):
    path = editor.open({"relics.toml": DECK})
    rope = editor.about("Rope")
    path.write_text(theirs := DECK.replace("Fifty", "Sixty"))
    answer = editor.attempt(rope, "text", "Mine.", was="Fifty feet.")
    assert (answer.status, answer.json["theirs"], path.read_text()) == (409, "Sixty feet.", theirs)
    path.write_text(theirs := DECK.replace('[[card]]\nName = "Rope"\ntext = "Fifty feet."\ncost = 1\n', ""))
    assert (editor.attempt(rope, "text", "Mine.", was="Fifty feet.").status, path.read_text()) == (410, theirs)


def test_undo_does_not_take_back_another_programs_change(editor):
    path = editor.open({"relics.toml": DECK})
    editor.set(editor.about("Rope"), "cost", "2")
    path.write_text(theirs := path.read_text() + "# theirs\n")
    assert (editor.post("undo").status, path.read_text()) == (409, theirs)


def test_a_row_of_a_csv_is_changed_in_its_own_encoding(editor):
    path = editor.open({"loot.csv": LIST.encode("cp1252")})
    editor.set(editor.about("Crown"), "text", 'Say "olé"; win.')
    editor.do("move", card=editor.card("Café lamp"), to=editor.card("Rope"))
    head, crown, rope, lamp, _ = LIST.split("\r\n")
    wanted = [head, crown.replace("Gain 2 gold.", '"Say ""olé""; win."'), lamp, rope, ""]
    assert path.read_bytes() == "\r\n".join(wanted).encode("cp1252")
    assert [each.name for each in editor.folder.iterdir()] == ["loot.csv"]


@pytest.mark.parametrize(("key", "value"), [("count", "lots"), ("count", "1.5")])
def test_a_change_that_would_lose_its_row_is_taken_back(editor, key, value):
    path = editor.open({"loot.csv": LIST})
    rope = editor.about("Rope")
    assert editor.attempt(rope, key, value).status == 422
    assert (path.read_bytes(), editor.about("Rope"), editor.deck["undo"]) == (LIST.encode(), rope, "")


def test_a_list_gains_a_column_for_a_picture_and_undo_removes_all_of_it(editor):
    path = editor.open({"loot.csv": LIST})
    name = editor.upload("my rope.png", png(), card=editor.card("Rope")).json["name"]
    editor.set(editor.about("Rope"), "art", name)
    editor.set(editor.about("Rope"), "art_focus", "20% 80%")
    rows = [row.split(";")[-2:] for row in path.read_text().splitlines()]
    assert rows == [["Picture", "Focal point"], ["", ""], ["art/my rope.png", "20% 80%"], ["", ""]]
    assert editor.folder / name in deckgen.build(path.with_suffix(".toml"), output=editor.folder / "out").inputs
    editor.ask("undo")
    editor.ask("undo")
    assert (path.read_bytes(), path.with_suffix(".toml").exists()) == (LIST.encode(), False)


def test_a_columns_role_is_corrected_in_a_deck_beside_the_list(editor):
    path = editor.open({"loot.csv": LIST})
    keys = {field["label"]: key for key, field in editor.fields(COLUMNS).items()}
    for column, role in (("Rarity", "type"), ("Notes", "stat"), ("Effect", "flavor"), ("Qty", "unused")):
        editor.set(COLUMNS, keys[column], role)
        assert editor.fields(COLUMNS)[keys[column]]["value"] == role
    rows = read(path.with_suffix(".toml"))["rows"]
    assert (rows["stats"], rows["skip"]) == (["Notes"], ["Qty"])
    assert rows["columns"] == {"name": "Item", "type": "Rarity", "flavor": "Effect"}
    assert path.read_bytes() == LIST.encode()


def test_a_look_takes_the_columns_that_it_has_boxes_for(editor):
    listed = "Name,Text,Attack,Speed\nImp,It bites.,2,5\nOgre,It stamps.,6,1\n"
    path = editor.open({"foes.csv": listed})
    editor.set({"form": "deck"}, "deck.template", "trading")
    pictures = [editor.ask("card", card=editor.card("Imp"))["fronts"][0]["picture"]]
    editor.open(
        {"foes.toml": 'rows = { file = "foes.csv", guess = true }\ndeck.template = "trading"', path.name: listed}
    )
    assert editor.ask("card", card=editor.card("Imp"))["fronts"][0]["picture"] in pictures


def test_a_workbook_is_never_rewritten(editor):
    book, file = Workbook(), io.BytesIO()
    for row in (["Name", "Text"], ["Rope", "Long."], ["Lamp", "Bright."]):
        book.active.append(row)
    book.save(file)
    path = editor.open({"loot.xlsx": file.getvalue()})
    rope = editor.about("Rope")
    assert editor.attempt(rope, "text", "Short.").json["switch"]["label"] == "Make an editable copy"
    for change in ({"do": "add"}, {"do": "copy"}, {"do": "remove"}, {"do": "add part", "what": "field", "to": "Cut"}):
        assert editor.post("change", change=change | {"card": rope["card"]}).status == 422
    editor.set({"form": "deck"}, "deck.template", "spell")
    assert path.read_bytes() == file.getvalue()
    assert read(path.with_suffix(".toml"))["deck"]["template"] == "spell"


def test_a_change_to_a_built_in_kit_makes_a_house_kit_that_is_played_by(editor):
    before = (HOME / "fastdraw.toml").read_bytes()
    editor.ask("open", name="fastdraw")
    kick, path = editor.about("Kick"), editor.root / "house-fastdraw.toml"
    editor.set(kick, "damage", "STR+5")
    editor.set(kick, "test", "0")
    editor.set({"form": "rules"}, "rules.ties", "attacker")
    assert read(path) == {
        "format": 1,
        "extends": "fastdraw",
        "card": [{"code": "KIK", "damage": "STR+5", "test": 0}],
        "rules": {"ties": "attacker"},
    }
    # Of 169 pairs of draws, 78 are higher and 13 tie. A failed Defend takes 1 off 3 + 5.
    chance = editor.ask("chances", card=kick["card"])[0]
    assert (chance["hit"], chance["damage"]) == pytest.approx((91 / 169, 7 * 91 / 169))
    assert resolve.odds("KIK DEF", kits=[path]).first.hit == Fraction(91, 169)
    editor.set(kick, "damage", None)
    editor.set(kick, "test", None)
    assert "card" not in read(path)
    editor.do("copy", card=kick["card"])
    editor.do("remove", card=kick["card"])
    assert "Kick 2" in labels(editor)
    assert "Kick" not in labels(editor)
    assert not [problem for problem in deckgen.check(path) if problem.severity == "error"]
    assert (HOME / "fastdraw.toml").read_bytes() == before


def test_dropped_pictures_become_a_deck_that_can_be_changed(editor):
    folder = editor.upload("one.png", png(), "drop", words="Tarot").json["folder"]
    editor.upload("two.png", png("blue"), "drop", folder=folder)
    editor.ask("open", name=folder)
    editor.set(editor.about("Tarot/two.png"), "count", "3")
    cards = read(editor.root / "Tarot.toml")["card"]
    assert cards == [{"art": "Tarot/one.png", "count": 1}, {"art": "Tarot/two.png", "count": 3}]


def test_metatoys_numbers_and_stats_can_be_changed_and_put_back(editor):
    path, rules = editor.open({"house.toml": 'extends = "metatoy"\n[rules]\nsave_target = 8\n'}), {"form": "rules"}
    for key, value in (("numbers.def_base", "6"), ("numbers.save_target", "9"), ("fighter.health", "11")):
        editor.set({"form": "stat"} if "fighter" in key else rules, f"rules.{key}", value)
    assert read(path)["rules"] == {"save_target": 9, "numbers": {"def_base": 6}, "fighter": {"health": 11}}
    assert resolve.odds("MEL", kits=[path]).to_json()["hit"] == "13/18"
    editor.set(rules, "rules.numbers.save_target", "7")
    assert "save_target" not in read(path)["rules"]


def test_a_game_of_ones_own_shows_and_keeps_its_tables(editor):
    path = editor.open({"keep.toml": KEEP})
    flame, sword = editor.about("Flame Wave"), editor.about("Sword")
    fields = editor.fields(flame)
    assert (fields["spends"]["value"], fields["save.needs"]["value"]) == ("2 mana", "10 + wits")
    editor.set(flame, "spends", "3 mana")
    editor.set(flame, "save.damage", "none")
    editor.set(sword, "roll", "max(brawn, wits), agility")
    editor.set({"form": "stat"}, "rules.fighter.guard", "11 + agility")
    assert editor.attempt({"form": "stat"}, "rules.fighter.guard", "").status != 200
    game = read(path)
    assert (game["card"][0]["roll"], game["card"][1]["save"]["damage"]) == (["max(brawn, wits)", "agility"], "none")
    assert (game["rules"]["fighter"]["guard"], deckgen.check(path)) == ("11 + agility", ())


def test_a_shipped_game_is_changed_in_a_file_of_ones_own(editor):
    before = (HOME / "d20.toml").read_bytes()
    editor.ask("open", name="d20")
    editor.set(editor.about("Sword"), "damage", "1d10 + str")
    (made,) = editor.root.glob("*d20*.toml")
    assert (read(made)["extends"], (HOME / "d20.toml").read_bytes(), deckgen.check(made)) == ("d20", before, ())
