"""A label that the user gives a column is its header."""

import pytest
from editing import editor_in
from listed import cards, listed, png, questions, xlsx
from printed import problems, write

import deckgen
from card_data.common.errors import Mistake
from card_data.reading.lists.questions.answers import Answer, remember
from deckgen.cli.ticking import as_map

TREES = "Ash,700,200,2\nElm,100,900,1\nOak,300,500,3\n"


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("THROWDOWN_HOME", str(tmp_path / "home"))
    return write(tmp_path, TREES, "c.csv")


def stats(card):
    return [(stat.label, stat.value) for stat in card.stats]


def test_one_answer_gives_the_cards_that_a_header_would(source, tmp_path):
    asked = questions(source)[0]
    assert ("under what labels" in asked.message, "labels=C:Attack" in asked.fix) == (True, True)
    remember(source, Answer(question=asked.message, map=as_map(asked.ticks, "2=Attack 3=Defence 4=Copies")))
    wanted = cards(write(tmp_path, f"Name,Attack,Defence,Copies\n{TREES}", "headed.csv"))
    assert (cards(source), questions(source)) == (wanted, [])
    assert cards(deckgen.new(tmp_path / "d", source).outputs[0].path) == wanted
    source.write_text(TREES + "Yew,1,2,5\n")
    assert (cards(source)[-1].count, stats(cards(source, mapping="labels=2:Might")[0])[0]) == (5, ("Might", "700"))
    source.write_text(TREES.replace(",", ",x,", 3))
    assert cards(source)[0].count == 1


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("2=Hit points 3 = Level 2 -4", ["Hit points", "Level 2"]),
        ("2=Min, gold, 3=Max, gold; 4=Odds: 1", ["Min, gold", "Max, gold", "Odds: 1"]),
        ('1 2="Gain +1" 3=Größe', ["Gain +1", "Größe"]),
        ("2=D 3=B cost=4", ["D", "B"]),
        ("3=Guard", ["", "Guard", ""]),
    ],
)
def test_a_label_may_be_any_words(source, typed, labels):
    card = cards(source, mapping=as_map(questions(source)[0].ticks, typed))[0]
    assert stats(card) == list(zip(labels, ("700", "200", "2"), strict=False))


@pytest.mark.parametrize("typed", ["9=Luck", "0=Luck", "2=", "2=Luck 2=Wit", "2=Luck3=Wit", "Luck"])
def test_a_slip_at_the_terminal_is_refused(source, typed):
    with pytest.raises(Mistake):
        as_map(questions(source)[0].ticks, typed)


@pytest.mark.parametrize(
    ("mapping", "said"),
    [
        ("labels=B:Luck,C:luck", "Two columns"),
        ("labels=9:Luck", 'no column "9"'),
        ("labels=Luck", "labels=C:Attack"),
        ("3=Luck", "labels=C:Attack"),
    ],
)
def test_a_slip_in_map_is_an_error(source, mapping, said):
    (found,) = problems(source, "error", map=mapping)
    assert said in found.message + found.fix


def test_a_header_is_replaced_and_still_names_its_column(tmp_path):
    text = "Name,hp_max,blurb_1,f\nRat,3,Bite.,rat\n"
    write(tmp_path, png("red"), "rat.png")
    mapping = "show=Name,hp_max,Text,f,labels=hp_max:Health,blurb_1:Text,f:Image"
    (card,) = cards(write(tmp_path, text, "c.csv"), mapping=mapping)
    assert (stats(card), card.text, card.art) == ([("Health", "3")], "Bite.", "rat.png")
    assert listed(tmp_path, "Name,Luck,Wit\nRat,1,2\n", mapping="labels=Luck:Wit,Wit:Luck") == ["Rat | Wit=1 | Luck=2"]


def test_a_letter_is_for_the_sheet_with_no_header(tmp_path):
    sheets = {"Foes": [["Name", "Luck"], ["Rat", 7]], "Loot": [["Gem", 500], ["Cup", 200]]}
    found = cards(xlsx(tmp_path / "c.xlsx", sheets), mapping="sheet=Foes,Loot,labels=B:Worth")
    assert [stats(card)[0][0] for card in found] == ["Luck", "Worth", "Worth"]


def test_the_editor_keeps_labels_through_other_changes(source):
    with editor_in(source.parent, source.name) as editor:
        ticks = editor.ask("question")["ticks"]
        labels = ["labels=column B:Min, gold", "labels=column C:a=b, gold", "labels=column D:Copies"]
        editor.do("answer", maps=[*(tick["map"] for tick in ticks), *labels])
        assert (editor.ask("question"), source.read_text()) == (None, TREES)
        editor.set(editor.about("Ash"), "fields.Min, gold", "Some")
        editor.set({"form": "columns"}, "label.1.", "Attack")
        editor.part("rename", "field", "a=b, gold", "Guard")
        wanted = cards(source.with_suffix(".toml"))
        assert (stats(wanted[0]), wanted[0].count) == ([("Attack", "Some"), ("Guard", "200")], 2)
        assert editor.attempt({"form": "columns"}, "label.1.", "Guard").status != 200
        editor.do("copy list")
        assert cards(source.with_suffix(".toml")) == wanted


def test_a_column_on_the_back_can_be_unticked(source, tmp_path):
    source.write_text("Name,Text,Back title,Back mood,zz_top\nAsh,Go.,Come back,dim,1\n")
    side, asked = questions(source)
    with editor_in(tmp_path, "c.csv") as editor:
        editor.do("answer", maps=[side.choices[0].map])
        editor.do("answer", maps=[tick.map for tick in asked.ticks[:3]])
    remember(source, Answer(question=side.message, map=side.choices[0].map))
    remember(source, Answer(question=asked.message, map=as_map(asked.ticks, "1-3")))
    for deck in (source, tmp_path / "c.toml"):
        assert [(card.back.text, card.back.flavor) for card in cards(deck)] == [("Come back", "")]
