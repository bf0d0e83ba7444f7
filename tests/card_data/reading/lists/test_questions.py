"""What a list does not settle is asked, each choice gives what its label says, and the rest is one line."""

import json
import re

import pytest
from listed import LISTS, cards, listed, png, questions, report, says, sides, texts, xlsx
from PIL import Image
from printed import problems, run, write

import deckgen
from card_data.reading.loader import read_kit
from card_data.wording.markup import plain

LONG = "Until your next turn, each foe that comes near you must stop and think."
# Each list, and what its first question offers.
DOUBTFUL = {
    "a count with no header": ("Bread,Heal one.,12\nRope,Climb up.,6\n", {"count=": 2, "count=C": 18}),
    "a count under #": ("#,Name\n4,Ash\n2,Elm\n4,Oak\n", {"count=": 3, "count=#": 10}),
    "a count under Num": ("Name,Num\nAsh,8\nElm,4\nOak,4\n", {"count=": 3, "count=Num": 16}),
    "two counts": ("name,qty,copies\nA,3,2\n", {"count=qty": 3, "count=copies": 2, "count=": 1}),
    "lines that start with numbers": ("3 things you love.\n2 lies you told.\n", {"count=": 2, "count=A": 5}),
    "a word list": ("chat,cat\nchien,dog\n", {"question=A,answer=B": 2, "answer=": 2}),
    "a definition": ("Name,Definition\nKi,Inner force\n", {"answer=": 1, "question=Name,answer=Definition": 1}),
    "columns that are lists": (
        "Birds,Trees\nOwl,Ash\nJay,Elm\nTit,Oak\nHen,\nEmu,\n",
        {"each=row": 6, "each=cell": 10},
    ),
    "cards in columns": (
        "Name,Fox,Owl\nCost,1,2\nType,Beast,Bird\nText,Steal.,Look.\n",
        {"each=column": 2, "each=row": 3},
    ),
    "rows that go on": ("Name,Text\nFox,Steal.\n,Then run.\nOwl,Look.\n,Then fly.\n", {"each=row": 4, "each=name": 2}),
    "headings": (
        "Name,HP,Text\nBeasts,,\nFox,1,Steal.\nElk,2,Run.\nBirds,,\nOwl,1,Look.\n",
        {"headings=no": 5, "headings=yes": 3},
    ),
    "a header that is nearly known": ("Word/phrase\nApple pie\nBig Ben\nCat nap\n", {"header=0": 4, "header=1": 3}),
    "a designer's workings": (
        'Name,Text,Name length,Art prompt,Ratio,Hooks\nFox,Steal.,3,a sly fox at dusk,0.333333,"{""on"": 1}"\n'
        'Heron,Look.,5,a heron in reeds,1.666667,"{""on"": 2}"\n',
        {
            "show=Name,Text,Name length,Art prompt,Ratio": 2,
            "show=Name,Text": 2,
            "show=Name,Text,Name length,Art prompt,Ratio,Hooks": 2,
        },
    ),
    "a few blocks": (
        "Ash\nBurn.\n\nElm\nGrow.\n\nOak\nStand.\nFall.\n\nYew\nWait.\n",
        {"each=row": 9, "each=block": 4},
    ),
    "many titled blocks": (
        "".join(f"Card {n}\nDraw {n} cards from the deck.\nPass.\n\n" for n in range(14)),
        {"each=block": 14, "each=row": 42},
    ),
    "lines in two halves": ("dog - Hund\ncat - Katze\nowl - Eule\nelk - Elch\n", {"each=row": 4, "each=pair": 4}),
    "a program's words": (
        "Name,Text,Deck,Target,Export\n"
        + "".join(f"C{n},Go.,main_deck,foe_{n % 2},true\n" for n in range(6))
        + "D,Go.,,,ture",
        {"show=Name,Text,Target": 7, "show=Name,Text": 7, "show=Name,Text,Target,Deck,Export": 7},
    ),
    "what may be a program's": (
        "Name,Text,Target,Save key\nFox,Steal.,one_foe,Fox2\nOwl,Look.,all_foes,Owl7\nElk,Run.,one_foe,Elk1\n",
        {"show=Name,Text,Target,Save key": 3, "show=Name,Text": 3},
    ),
    "records that a formula made": (
        'Kind,Dare,JS\nsay,Sing a song,"{dare: ""Sing a song""},"\ndo,Hop twice,"{dare: ""Hop twice""},"\n',
        {"show=Kind,Dare": 2, "show=Kind,Dare,JS": 2},
    ),
    "a question and an unknown header": (
        "Question,Rep,Part\nmal,bad,Style\nles gains,earnings,Style\nun prêt,a loan,Style\nsans,without,Mots",
        {"question=Question,answer=Rep": 4, "answer=": 4},
    ),
    "few rows with a name": (
        "Title,Kind of roll,Value\nClumsy,Aim,1\n" + "".join(f",Evade,{n}\n" for n in range(2, 7)),
        {"nameless=yes": 6, "nameless=no": 1},
    ),
    "a lone word above a long list": (
        "Spanish,\n" + "".join(f"frío {n},cold {n}\n" for n in range(30)),
        {"headings=yes": 30, "headings=no": 31},
    ),
    "a column with no header": (
        "Name,Text,\nFox,Steal.,sly\nOwl,Look.,wise\n",
        {"show=Name,Text": 2, "show=Name,Text,column C": 2},
    ),
}


def copies(source, **flags):
    return sum(card.count for card in cards(source, **flags))


@pytest.mark.parametrize(("text", "offered"), DOUBTFUL.values(), ids=DOUBTFUL)
def test_each_choice_gives_what_it_says_and_settles_the_question(tmp_path, text, offered):
    source = write(tmp_path, text, "c.csv")
    asked = questions(source)[0]
    assert [choice.map for choice in asked.choices] == list(offered)
    assert cards(source, mapping=asked.choices[0].map) == cards(source)
    for at, choice in enumerate(asked.choices):
        assert (
            int(re.search(r"(\d+) cards?$", choice.label)[1])
            == copies(source, mapping=choice.map)
            == offered[choice.map]
        )
        assert asked.message not in [each.message for each in questions(source, map=choice.map)]
        deck = deckgen.new(tmp_path / f"d{at}", source, options=deckgen.Options(map=choice.map)).outputs[0].path
        assert cards(deck) == cards(source, mapping=choice.map)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Qty,HP,Text,Notes\nFox,2,3,Steal.,weak?\nOwl,1,2,Look.,\n",
        "Question,Answer\nWhy?,Because.\n",
        "No,Name\n1,Ash\n2,Elm\n3,Oak\n",
        "4 Ember Fox\n2 Night Owl\n",
        "Name,Wood,Stone,Text\nMill,2,1,Grind.\nWell,0,3,Draw.\n",
        "id,name,level,school,casting_time,range,rarity,description\n1,Fog,1,Air,1 action,Self,Rare,Hide.\n",
    ],
)
def test_a_clear_list_gets_no_question_and_at_most_one_calm_line(tmp_path, text):
    result = run("build", write(tmp_path, text, "c.csv"), "-o", tmp_path / "out")
    assert (result.returncode, "warning" in result.stderr, result.stderr.count("\n") <= 1) == (0, False, True)


def test_the_calm_line_names_all_that_is_left_out(tmp_path):
    text = "My deck\n\nName,Text,Notes,Rare\nFox,A<br>B,weak?,FALSE\nOwl,Look.,,TRUE\n"
    (line,) = problems(write(tmp_path, text, "c.csv"), "warning")
    assert line.kind == "unused-column"
    assert [
        word for word in ("Notes (", "row 1 (a title)", "HTML", '"FALSE" under Rare') if word not in line.message
    ] == []


def test_no_list_gets_more_than_three(tmp_path):
    rows = [["Name", "Definition", "N", "pdf page"], ["Trees"], *([n, LONG, 2, 5] for n in ("Ash", "Elm", "Oak"))]
    assert len(questions(xlsx(tmp_path / "c.xlsx", {"One": rows, "Two": rows}))) == 3


def test_json_has_choices_only_in_a_question():
    found = json.loads(run("check", "--json", LISTS / "headerless-count/cards.csv").stdout)
    line, question = found["problems"]
    assert (found["ok"], question["kind"], question["severity"]) == (True, "question", "warning")
    assert question.pop("choices") == [
        {"label": "No, one of each: 4 cards", "map": "count="},
        {"label": "Yes: 23 cards", "map": "count=A"},
    ]
    assert list(line) == list(question) == ["kind", "message", "fix", "file", "line", "card", "severity"]


def test_sheets_are_asked_about(tmp_path):
    source = LISTS / "many-sheets/deck.xlsx"
    printed = [texts(source, tmp_path, map=choice.map) for choice in questions(source)[0].choices]
    assert printed == [["Ash Ward"], ["Ash Ward", "Birch Bolt"], ["Birch Bolt"]]


def test_other_lists_beside_a_programs_cards_are_asked_about(tmp_path):
    tree = {"foes": [{"name": "Rat"}], "zones": [{"tint": "pale", "wall": "low"}, {"tint": "dim", "wall": "high"}]}
    source = write(tmp_path, json.dumps(tree), "c.json")
    assert [len(texts(source, tmp_path, map=choice.map)) for choice in questions(source)[0].choices] == [3, 1, 2]


def test_numbered_columns_that_do_not_go_together_are_no_groups(tmp_path):
    text = "Name,Gain1,Gain2,Lose1,Lose2\nA,wood,,ore,clay\nB,ore,wood,,\n"
    assert listed(tmp_path, text) == ["A | Gain1=wood | Lose1=ore | Lose2=clay", "B | Gain1=ore | Gain2=wood"]


def test_a_count_with_no_header(tmp_path):
    source = LISTS / "headerless-count/cards.csv"
    assert len(texts(source, tmp_path)) == 4
    assert texts(source, tmp_path, map="count=A")[11:13] == [
        "Bread Heal 1 or feed a mule",
        "Rope Climb one cliff or tie a foe",
    ]


def test_a_deck_list_has_its_sections_as_groups(tmp_path):
    source = LISTS / "decklist/deck.txt"
    assert texts(source, tmp_path, only=["Main"]) == ["Ember Fox"] * 4 + ["River Toad"] * 3 + ["Moss Golem"] * 2
    assert texts(source, tmp_path, only=["Sideboard"]) == ["Night Owl"] * 2 + ["Salt Crab"]
    assert cards(deckgen.new(tmp_path / "d", source).outputs[0].path) == cards(source)
    assert listed(tmp_path, "1 Ash\n2 Elm\n3 Oak\n", "c.txt") == ["1 Ash", "2 Elm", "3 Oak"]
    assert [(c.name, c.count) for c in cards(write(tmp_path, "Ash x2\n3x Elm\n", "c.txt"))] == [("Ash", 2), ("Elm", 3)]


def test_pairs_have_their_answers_behind(tmp_path):
    source = LISTS / "question-pairs/quiz.csv"
    (front, back), *others = sides(source, tmp_path)
    assert (front.count("?"), "Octopus" in front, len(others)) == (3, False, 3)
    assert back == "A1: Octopus B1: Mariana C1: Blue"
    apart = sides(source, tmp_path, map=questions(source)[0].choices[1].map)
    assert (len(apart), apart[1]) == (12, ("Sea Which trench is the deepest in any ocean?", "Mariana"))
    assert cards(deckgen.new(tmp_path / "d", source).outputs[0].path) == cards(source)


@pytest.mark.parametrize(
    ("header", "mapping"), [("Q1,Q2,A1,A2", ""), ("Foo,Bar,Baz,Qux", "header=1,question=Foo,Bar,answer=Baz,Qux")]
)
def test_pairs_may_stand_apart(tmp_path, header, mapping):
    ((front, back),) = sides(write(tmp_path, f"{header}\nWho?,When?,Bo,Today\n", "c.csv"), tmp_path, map=mapping)
    assert (front.split()[1::2], back.split()[1::2]) == (["Who?", "When?"], ["Bo", "Today"])


def test_several_columns_go_on_the_back(tmp_path):
    source = write(tmp_path, "Name,Text,Lore,Home\nFox,Steal.,Sly.,Wood\n", "c.csv")
    ((front, back),) = sides(source, tmp_path, map="answer=Lore,Home")
    assert (front, sorted(back.split())) == ("Fox Steal.", ["Home:", "Sly.", "Wood"])


def test_numbered_groups_stay_together(tmp_path):
    source = LISTS / "numbered-groups/cards.csv"
    assert texts(source, tmp_path)[0] == (
        "Mill Pay1: 2 wood · Gain1: 1 flour · Need1: 1 river Action1: Grind one sack of grain for every worker here. "
        "Pay2: 3 stone Action2: Build a second wheel and grind twice each turn."
    )
    assert cards(deckgen.new(tmp_path / "d", source).outputs[0].path) == cards(source)
    own = write(tmp_path, "Name,Pay,Owe,Get,Lose\nMill,1,2,corn,wood\n", "c.csv")
    assert texts(own, tmp_path, map="together=Pay+Get,Owe+Lose") == ["Mill Pay: 1 · Get: corn Owe: 2 · Lose: wood"]


def test_settings_are_left_out_and_asked_about(tmp_path):
    source = LISTS / "settings-printed/cards.json"
    assert texts(source, tmp_path)[0] == "Tin Whistle Calls one dog."
    assert "PDF PAGE" in texts(source, tmp_path, map=questions(source)[0].choices[1].map)[0]


def test_an_index_is_left_out_and_named(tmp_path):
    source = LISTS / "order-list/cards.yaml"
    assert len(texts(source, tmp_path)) == 12
    assert "left out: clan_order" in problems(source, "warning")[0].message


def test_a_second_header_in_design_notes_is_no_card(tmp_path):
    source = LISTS / "design-notes/notes.csv"
    assert [text for text in texts(source, tmp_path) if "Goals" in text] == []
    assert "row 6" in questions(source)[0].message


def test_rows_that_lay_out_one_card_are_one_card(tmp_path):
    source = LISTS / "layout-rows/pips.csv"
    assert [text.split()[0] for text in texts(source, tmp_path)] == ["one", "two", "three"]
    assert (len(questions(source)), says(read_kit(source).entries[2].card)) == (2, "three | rank=3")


@pytest.mark.parametrize("above", ["# Exported: today\n# Source: Bo", "Exported: today"])
def test_export_details_above_one_column(tmp_path, above):
    assert texts(write(tmp_path, f"{above}\nName\nAsh\nElm\n", "c.csv"), tmp_path) == ["Ash", "Elm"]


@pytest.mark.parametrize("folder", [".", "art", "../img", "assets/cards"])
def test_pictures_named_after_the_cards_are_offered(tmp_path, folder):
    home = tmp_path / "data"
    (home / folder).mkdir(parents=True)
    home.mkdir(exist_ok=True)
    source = write(home, "Name,Text\nFire Bolt,Burn.\nOwl,Look.\nElk,Run.\n", "c.csv")
    for name in ("fire-bolt.png", "OWL.png"):
        Image.new("RGB", (600, 400), "red").save(home / folder / name)
    assert [card.art for card in cards(source)] == ["", "", ""]
    answer = questions(source)[0].choices[1].map
    assert answer == f"pictures={folder},show=Name,Text"
    assert [card.art.rpartition("/")[2] for card in cards(source, mapping=answer)] == ["fire-bolt.png", "OWL.png", ""]
    assert not questions(source, map=answer)
    assert [each.card for each in problems(source, "warning", map=answer) if each.kind == "art"] == ["Elk"]
    deck = deckgen.new(tmp_path / "deck", source, options=deckgen.Options(map=answer)).outputs[0].path
    assert [(deck.parent / card.art).is_file() for card in cards(deck)] == [True, True, False]


def test_headers_that_come_again_are_groups(tmp_path):
    source = write(tmp_path, "Name,Cost,Effect,Cost,Effect\nFox,1,Steal a card.,3,Run away.\nOwl,2,Look.,,\n", "c.csv")
    assert [plain(card.text) for card in cards(source)] == [
        "Cost: 1\xa0· Effect: Steal a card.\nCost: 3\xa0· Effect: Run away.",
        "Cost: 2\xa0· Effect: Look.",
    ]


def test_a_comma_in_a_sentence_that_was_not_quoted_stays_in_it(tmp_path):
    rows = "Name,Text,HP\nFox,Steal, then run, then hide.,2\nOwl,Look.,1\nElk,Run,fast,3\n"
    source = write(tmp_path, rows, "c.csv")
    assert texts(source, tmp_path) == ["Fox HP 2 Steal, then run, then hide.", "Owl HP 1 Look."]
    assert [each.line for each in deckgen.check(source) if "more cells" in each.message] == [2, 4]


def test_blocks_and_halves_keep_their_words(tmp_path):
    blocks = write(tmp_path, "Ash\nBurn it.\nThen, run.\n\nElm\nGrow tall.\n", "a.txt")
    assert [(c.name, c.text) for c in cards(blocks, mapping="each=block")] == [
        ("Ash", "Burn it.\nThen, run."),
        ("Elm", "Grow tall."),
    ]
    halves = write(tmp_path, "dog - Hund\ncat - Katze - Kater\nowl - Eule\nelk - Elch\n", "b.txt")
    assert [(c.text, c.back.text) for c in cards(halves, mapping="each=pair")][:2] == [
        ("dog", "Hund"),
        ("cat", "Katze - Kater"),
    ]


def test_a_sheet_that_lists_the_others_is_not_taken_for_the_cards(tmp_path):
    names = ("verbs", "nouns", "places")
    sheets = {name: [["front", "back"], [f"{name} 1", "one"]] for name in names}
    source = xlsx(
        tmp_path / "c.xlsx", {"index": [["name", "text"], *([name, "About them."] for name in names)]} | sheets
    )
    assert [card.text for card in cards(source, mapping=questions(source)[0].choices[1].map)] == [
        f"{n} 1" for n in names
    ]


def test_lists_with_the_same_keys_are_all_cards_and_a_rare_word_keeps_its_label(tmp_path):
    source = write(
        tmp_path, "red: {A: {fuel: 1}, B: {fuel: 2}}\nblue: {C: {fuel: 3, recall: self}, D: {fuel: 4}}", "c.yml"
    )
    assert [(c.name, [plain(s.label) for s in c.stats], c.text) for c in cards(source)] == [
        ("A", ["fuel"], ""),
        ("B", ["fuel"], ""),
        ("C", ["fuel", "recall"], ""),
        ("D", ["fuel"], ""),
    ]


def test_a_text_that_is_a_list_keeps_its_lines(tmp_path):
    source = write(tmp_path, '[{"name": "Bolt", "text": ["Deal 3", "Draw 1"], "tags": ["a", "b"]}]', "c.json")
    assert cards(source)[0].text == "Deal 3\nDraw 1"


def test_lists_that_only_name_the_cards_can_be_left_out(tmp_path):
    text = "cards: [{name: Fire bolt, text: Burn.}]\nknight: [Fire bolt]\nmonk: [Fire bolt]"
    source = write(tmp_path, text, "c.yml")
    assert [card.text for card in cards(source, mapping=questions(source)[0].choices[1].map)] == ["Burn."]


def test_a_word_that_starts_every_header_is_in_no_label(tmp_path):
    source = write(
        tmp_path,
        "item-title,item-level,item-bulk,item-description\nAxe,2,1,It cuts deep.\nBow,3,2,It shoots far.",
        "c.csv",
    )
    assert texts(source, tmp_path)[0] == "Axe LEVEL 2 BULK 1 It cuts deep."


@pytest.mark.parametrize(("header", "form"), [("GameIcon", "{}"), ("icon_url", "artist/{}"), ("Image", "old/{}.png")])
def test_pictures_that_a_column_names_are_offered_from_a_folder_above(tmp_path, header, form):
    rows = "".join(f"C{n},Go.,{form.format(name)}\n" for n, name in enumerate(("oakk", "elmm", "yeww", "oakk")))
    source = write(tmp_path, f"Name,Text,{header}\n{rows}", "data/c.csv")
    for name in ("oakk", "elmm", "yeww"):
        write(tmp_path, png("red"), f"img/{name}.png")
    assert [card.art for card in cards(source)] == [""] * 4
    found = cards(source, mapping=questions(source)[0].choices[1].map)
    assert [card.art for card in found] == [f"../img/{name}.png" for name in ("oakk", "elmm", "yeww", "oakk")]


def test_a_value_that_starts_with_a_dash_keeps_it(tmp_path):
    source = write(tmp_path, "Name,Text,Save\nFox,Steal.,- or half", "c.csv")
    assert "Save: - or half" in texts(source, tmp_path, map="paragraphs=Save")[0]


def test_blocks_leave_hidden_rows_out_and_records_whole(tmp_path):
    rows = [["Ash"], ["Burn it all."], ["Secret"], [], ["Elm"], ["Grow up tall."]]
    book = xlsx(tmp_path / "c.xlsx", {"A": rows}, lambda _, sheet: sheet.set_row(2, options={"hidden": True}))
    assert [card.text for card in cards(book, mapping="each=block,answer=")] == ["Burn it all.", "Grow up tall."]
    records = write(tmp_path, '[{"name": "Ash"}, {"name": "Elm"}]', "c.json")
    assert [card.name for card in cards(records, mapping="each=block")] == ["Ash", "Elm"]


def answered(source, label):
    """The cards after the choice whose label starts so."""
    (choice,) = [each for asked in questions(source) for each in asked.choices if each.label.startswith(label)]
    return [says(card) for card in cards(source, mapping=choice.map)]


def test_spaces_may_part_the_columns(tmp_path):
    quoted = write(tmp_path, "".join(f'"Red {n}" "Go on" {n}\n' for n in (7, 70, 700, 9)), "a.txt")
    assert says(cards(quoted)[0]) == "Red 7 | Go on | =7"
    bare = write(tmp_path, "".join(f"{tree} {n}\n" for n, tree in enumerate(("Ash", "Elm", "Oak", "Yew"), 70)), "b.txt")
    assert (says(cards(bare)[0]), answered(bare, "Yes")[0]) == ("Ash 70", "Ash | =70")


def test_the_cards_may_be_the_records_inside_each(tmp_path):
    heroes = "".join(f"  - {{name: Hero {n}, level: {n}}}\n" for n in range(1, 5))
    text = "".join(f"- quest: {q}\n  heroes:\n{heroes}  foes:\n  - {{name: Rat, level: 9}}\n" for q in ("Bog", "Cave"))
    found = answered(write(tmp_path, text, "c.yaml"), "Yes")
    assert (len(found), found[4]) == (10, "Rat | level=9 | category=foes | quest=Bog")


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Name,Kind,Text,HP\nAsh,Tree,Go.,1\nElm,Tree,Go.,2\nTrees in all,,,3\nOak,Tree,Go.,3\n", "Kind"),
        ("Name,Text,Print?\nAsh,Go.,yes\nYew,Go.,no\nElm,Go.,yes\nOak,Go.,yes\n", "Print?"),
    ],
)
def test_a_column_may_tell_the_cards_from_other_rows(tmp_path, text, label):
    source = write(tmp_path, text, "c.csv")
    assert len(cards(source)) == 4
    assert [card[:3] for card in answered(source, f"Only the rows that have {label}")] == ["Ash", "Elm", "Oak"]
    assert "nothing in the column that every card has" in report(source, mapping=f"needs={label}")
