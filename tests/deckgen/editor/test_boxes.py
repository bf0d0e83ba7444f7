"""A template's boxes go where they are dragged, by overrides that keep what they hang on."""

import tomllib

import pytest
from editing import png

import deckgen

CARD = '[[card]]\nname = "Rope"\ntype = "Gear"\ncost = 1\nicon = "gem"\ntext = "Fifty feet."\nflavor = "Handy."\n'
OWN = """
[template.mine.box]
a = { kind = "shape", top = "0.5in", left = "10%", width = 20, height = 10, fill = "red" }
gone = { when = "never", kind = "shape", after = "a", width = 5 }
centred = { kind = "shape", after = "gone", before = "z", width = 6, height = 6, fill = "red" }
z = { kind = "shape", right = 0, bottom = 4, width = 8, height = 8, fill = "red" }
hung = { text = "{name}", below = "a", height = "auto" }
"""


def template(editor):
    found = editor.ask("template", card=editor.deck["cards"][0][0])
    return found["name"], {box["name"]: box for box in found["boxes"]}


def change(editor, what, box="", **more):
    editor.do(f"{what} box", template=template(editor)[0], box=box, card=editor.deck["cards"][0][0], **more)


def written(path, name):
    return tomllib.loads(path.read_text())["template"][name]


@pytest.mark.parametrize(
    "deck",
    [
        "",
        'size = "tarot"',
        'size = "mini"\nlanguage = "ar"',
        "landscape = true",
        'template = "trading"',
        f'template = "mine"\n{OWN}',
    ],
    ids=["classic", "scaled", "mirrored", "wide", "look", "own"],
)
def test_each_box_goes_where_it_is_dragged_and_hangs_as_before(editor, deck):
    editor.open({"a.toml": f"[deck]\n{deck}\n{CARD}"})
    boxes = template(editor)[1]
    names = [name for name in boxes if name in ("name", "cost", "text", "icon", "type", "a", "centred", "z", "hung")]
    for name in [name for name in names if boxes[name]["rect"]]:
        for edges in ([1, -1.5, 1, -1.5], [-1, 0, 0, 0.5]):
            left, top, width, height = boxes[name]["rect"]
            change(editor, "drag", name, edges=edges)
            after = template(editor)[1][name]
            wanted = [left + edges[0], top + edges[1], width + edges[2] - edges[0], height + edges[3] - edges[1]]
            assert after["rect"] == pytest.approx(wanted, abs=0.04), (name, edges)
            assert after["hangs"] == boxes[name]["hangs"]
            editor.ask("undo")


def test_a_length_keeps_its_unit(editor):
    path = editor.open({"a.toml": f'[deck]\ntemplate = "mine"\n{OWN}{CARD}'})
    before = path.read_text()
    change(editor, "drag", "a", edges=[5.65, 2.54, 5.65, 2.54])  # the room inside the margin is 56.5 mm wide
    assert path.read_text() == before.replace('"0.5in"', '"0.6in"').replace('"10%"', '"20%"')


def test_an_inherited_box_gains_only_the_keys_that_differ(editor):
    path = editor.open({"a.toml": CARD})
    subject = {"form": "box", "template": "classic", "box": "name"}
    editor.set(subject, "size", "16")
    editor.set(subject, "italic", "true")
    editor.set(subject, "italic", None)
    assert written(path, "classic")["box"] == {"name": {"size": 16}}
    assert editor.attempt(subject | {"box": "band"}, "below", "text").status == 422  # which hangs on the band
    assert editor.attempt(subject, "left", "wide").status == 422


def test_boxes_are_added_reordered_and_removed_without_losing_a_looks_own(editor):
    path = editor.open({"a.toml": f'[deck]\ntemplate = "trading"\n{CARD}'})
    before = list(template(editor)[1])
    for kind in deckgen.schema()["$defs"]["Box"]["properties"]["kind"]["enum"]:
        change(editor, "add", kind=kind)
        assert list(template(editor)[1]) == [f"{kind}1", *before]
        assert template(editor)[1][f"{kind}1"]["kind"] == kind
        assert editor.fields({"form": "box", "template": "trading", "box": f"{kind}1"})
        change(editor, "remove", f"{kind}1")
    assert not written(path, "trading").get("box")
    change(editor, "raise", before[4])
    assert list(template(editor)[1]) == [*before[:3], before[4], before[3], *before[5:]]
    change(editor, "lower", before[4])
    assert list(template(editor)[1]) == before
    change(editor, "remove", "name")
    assert template(editor)[1]["name"]["rect"] is None
    change(editor, "restore", "name")
    assert template(editor)[1]["name"]["rect"]


def test_the_form_of_a_box_shows_what_the_layout_chose_and_can_set_it_back(editor):
    path = editor.open({"deck.toml": '[[card]]\nname = "Rope"\ntext = "Fifty feet."\n'})
    subject = {"form": "box", "template": "classic", "box": "text", "card": editor.deck["cards"][0][0]}
    assert [editor.fields(subject)[key]["value"] for key in ("size", "align")] == ["15", "center"]
    editor.set(subject, "size", "9.5")
    assert written(path, "classic")["box"]["text"] == {"size": 9.5}


def test_the_automatic_look_is_offered_beside_the_chosen_one(editor):
    def looks(top):
        editor.open({"deck.toml": top + CARD})
        found = editor.ask("looks", card=editor.deck["cards"][0][0])["looks"]
        return [look["name"] for look in found if look["chosen"]], {each["name"]: each["face"] for each in found}

    (none, faces), (classic, same) = looks(""), looks('deck.template = "classic"\n')
    assert (none, classic) == ([""], ["classic"]) and faces[""] == same[""] != faces["classic"]
    editor.set({"form": "deck"}, "deck.template", None)
    assert editor.ask("looks", card=editor.deck["cards"][0][0])["looks"][0]["chosen"]


def rects(editor, box):
    found = (editor.ask("template", card=card, side="front")["boxes"] for card, *_ in editor.deck["cards"])
    return [next(each["rect"] for each in boxes if each["name"] == box) for boxes in found]


@pytest.mark.parametrize(("card", "by"), [(1, 4), (0, -4)])
def test_a_picture_that_is_resized_on_one_card_goes_the_other_way_on_none(editor, card, by):
    cards = [f'[[card]]\nname = "C"\nart = "a.png"\ntext = "{"Some words. " * n}"\n' for n in (1, 22, 2)]
    editor.open({"deck.toml": "".join(cards), "a.png": png(size=(600, 900))})
    before = [rect[3] for rect in rects(editor, "picture")]
    editor.do("drag box", template="classic", box="picture", card=editor.deck["cards"][card][0], edges=[0, 0, 0, by])
    gains = [(rect[3] - was) / by for rect, was in zip(rects(editor, "picture"), before, strict=True)]
    assert (before[0] > 1.5 * before[1], min(gains) > -0.01, gains[card]) == (True, True, pytest.approx(1, abs=0.02))


def test_a_title_that_is_dragged_over_the_cost_ends_there_on_cards_with_none(editor):
    editor.open({"deck.toml": '[deck]\ntemplate = "classic"\n[[card]]\nname = "A"\ncost = 1\n[[card]]\nname = "B"'})
    left, _, width, _ = rects(editor, "name")[0]
    editor.do("drag box", template="classic", box="name", card=editor.card("A"), edges=[0, 0, 9, 0])
    assert [rect[0] + rect[2] for rect in rects(editor, "name")] == pytest.approx([left + width + 9] * 2, abs=0.05)


@pytest.mark.parametrize(
    ("more", "words"),
    [('template = "clasic"', '"classic"'), ('[template.classic.box.name]\ntext = "{nmae}"', '"name"')],
)
def test_a_misspelt_field_or_template_is_shown_with_the_template(editor, more, words):
    editor.open({"deck.toml": f'[[card]]\nname = "A"\n{more}'})
    shown = editor.ask("template", card=editor.card("A"), side="front")
    assert any(words in each["fix"] for each in [*shown["problems"], *shown["face"]["problems"]])
