"""Lists that were written for a program: loose headers, bookkeeping, other languages, tags and quizzes."""

import json

import pytest
from listed import cards, listed, report, says, texts
from printed import run, write

import deckgen

LONG = "Until your next turn, each foe that comes near you must stop and think."
FOUR = ("Ash", "Elm", "Oak", "Yew")
LISTS = {
    "text among other words": ("name,description_template\nAsh,Draw two.\n", ["Ash | Draw two."]),
    "flavour among other words": (
        "name,Funny quote,Main text\nAsh,It burns.,Draw two.\n",
        ["Ash | Draw two. | It burns."],
    ),
    "two short effects": (
        "name,Good effect,Bad effect\nAsh,Draw a card and then rest,Lose a card and then flee\n",
        ["Ash | Good effect: Draw a card and then rest\nBad effect: Lose a card and then flee"],
    ),
    "two long columns alike": (
        f'name,omen_upright,omen_reversed\nAsh,"{LONG}","{LONG}"\n',
        [f"Ash | Omen upright: {LONG}\nOmen reversed: {LONG}"],
    ),
    "an icon is no name": ("Icone,Texte\nanchor,Tu restes ici.\n", ["Tu restes ici."]),
    "settings": (
        "name,updated,active,lang,textcolor,saved\n" + "Ash,2020-01-02,true,en,light,2020-01-02T03:04:05Z\n" * 2,
        ["Ash", "Ash"],
    ),
    "a game's words for settings": ("name,Added,Active\nAsh,Foil,Burn\n", ["Ash | Added=Foil | Active=Burn"]),
    "serial numbers": (
        "uid,name,sort_order\n" + "".join(f"u{n},{name},{n}\n" for n, name in enumerate(FOUR)),
        list(FOUR),
    ),
    "a number that recurs": (
        "name,Number\n" + "".join(f"{name},{n % 2 + 1}\n" for n, name in enumerate(FOUR)),
        ["Ash | Number=1", "Elm | Number=2", "Oak | Number=1", "Yew | Number=2"],
    ),
    "two languages": ("name_en,name_fr,text_en,text_fr\nAsh,Frêne,Burn.,Brûle.\n", ["Ash | Burn."]),
    "details that say nothing": (
        "name,p,q,r,s,t,u,heal,draw\nAsh,1,1,1,1,1,1,0,2\nElm,1,1,1,1,1,1,3,0\n",
        [f"{name} | p=1 | q=1 | r=1 | s=1 | t=1 | u=1 | {x}" for name, x in (("Ash", "Draw: 2"), ("Elm", "Heal: 3"))],
    ),
    "a heading between the cards": ("name,hp\nAsh,1\n# Rare trees\nYew,2\n", ["Ash | hp=1", "Yew | hp=2"]),
    "bbcode": ("name,text\nAsh,Pay [b] for [color=red][i]two[/i][/color].\n", ["Ash | Pay [b] for two."]),
    "links": (
        'name,text\nAsh,"{@hit 4}: {@damage 1d6}, {@dc 12} or {@condition prone|core|fall}."\n',
        ["Ash | +4: 1d6, DC 12 or fall."],
    ),
    "character codes": ("name,text\nAsh,Burn\\59\\ rest\\13\\Draw\n", ["Ash | Burn; rest\nDraw"]),
    "a packed list": (
        "name,omens\nAsh,warmth;shelter;patience;renewal\n",
        ["Ash | warmth; shelter; patience; renewal"],
    ),
    "a note type and a sound": ("type,Front,Back\nBasic,ki,[sound:ki.mp3] tree\n", ["ki -> tree"]),
    "a question with no answer": ("Question,Depth\nWhat do you miss?,2\n", ["Depth=2 | What do you miss?"]),
    "numbered answers": (
        "pregunta,respuesta 1,respuesta 2,respuesta_correcta\n¿Cuál?,sol,luna,luna\n",
        ["¿Cuál?\nA: sol\nB: luna -> B: luna"],
    ),
    "an answer counted from 1": (
        "Question,Option1,Option2,Answer\nWhich?,Sun,Moon,2\n",
        ["Which?\nA: Sun\nB: Moon -> B: Moon"],
    ),
    "an answer that is a header": (
        "Question,optA,optB,Answer\nWhich?,Sun,Moon,optA\n",
        ["Which?\nA: Sun\nB: Moon -> A: Sun"],
    ),
    "an answer that is a number": (
        "Question,Option1,Option2,Answer\nHow many?,2,1,2\n",
        ["How many?\n1: 2\n2: 1 -> 2"],
    ),
    "a learner's score": (
        "Question,Answer,Correct,Wrong\nWhich?,Sun,3,1\n",
        ["Which? -> Sun\nCorrect: 3\nWrong: 1"],
    ),
    "a character to learn": ("character,pinyin,translation\n山,shan1,hill\n", ["山 -> hill\nPinyin: shan1"]),
    "a title that questions share": (
        "title,question\nSky,Why blue?\nSky,How high?\n",
        ["Sky | Why blue?", "Sky | How high?"],
    ),
    "a text line by line": ("title,line1,line2\nAsh,Burn one foe,and rest\n", ["Ash | Burn one foe\nand rest"]),
    "spare choices and a second key": (
        "Question,Correct Answer,Correct Index,Option A,Option B,Option C\nHot?,No,2,Yes,No,N/A\n",
        ["Hot?\nA: Yes\nB: No -> B: No"],
    ),
    "another form of a column": ("name,power,powerRaw\nAsh,2,2.0\n", ["Ash | power=2"]),
    "zeros with no header": (
        "Ash,1,1,1,1,1,1,0,2\nElm,2,2,2,2,2,2,0,3\n",
        ["Ash" + " | =1" * 6 + " | 0\xa0· 2", "Elm" + " | =2" * 6 + " | 0\xa0· 3"],
    ),
    "clues": (
        "answer,category,clue1,clue2,clue3\nOwl,Beast,I fly,I hunt,I hoot\n",
        ["Beast | Clue1: I fly\nClue2: I hunt\nClue3: I hoot -> Owl"],
    ),
}
MOON = "Which?\nA: Sun\nB: Moon, new -> B: Moon, new"
BOTH = ["Sun", "Moon, new"]
RECORDS = {
    "by its words": ([{"question": "Which?", "names": BOTH, "answer": BOTH[1]}], [MOON]),
    "marked": (
        [{"question": "Which?", "answers": [{"text": text, "isCorrect": text != "Sun"} for text in BOTH]}],
        [MOON],
    ),
    "counted from 0": (
        [{"question": "Which?", "answers": BOTH, "correctIndex": n} for n in (1, 0)],
        [MOON, "Which?\nA: Sun\nB: Moon, new -> A: Sun"],
    ),
    "under letters": ([{"question": "Which?", "options": dict(zip("ab", BOTH, strict=True)), "answer": "b"}], [MOON]),
}


@pytest.mark.parametrize(("text", "expected"), LISTS.values(), ids=LISTS)
def test_a_list_gives_these_cards(tmp_path, text, expected):
    assert listed(tmp_path, text) == expected


@pytest.mark.parametrize(("records", "expected"), RECORDS.values(), ids=RECORDS)
def test_a_quiz_of_records(tmp_path, records, expected):
    assert listed(tmp_path, json.dumps(records), "c.json") == expected


def test_a_prompt_with_a_colon_is_no_record(tmp_path):
    prompts = ["Sing a song.", "Choose: left or right?", "Tell a tale."]
    assert listed(tmp_path, "".join(f"- {prompt}\n" for prompt in prompts), "c.yaml") == prompts


def test_the_right_answer_hides_among_the_wrong_ones(tmp_path):
    rows = "".join(f"Which {n}?,yes{n},no{n},nay{n}\n" for n in range(12))
    places = set()
    for n, card in enumerate(listed(tmp_path, f"Question,Correct answer,Wrong 1,Wrong 2\n{rows}")):
        front, back = card.split(" -> ")
        choices = front.split("\n")[1:]
        assert {choice[3:] for choice in choices} == {f"yes{n}", f"no{n}", f"nay{n}"}
        assert back.endswith(f"yes{n}")
        places.add(choices.index(back))
    assert places == {0, 1, 2}


@pytest.mark.parametrize(
    ("header", "values", "counts"),
    [
        ("Copies per deck", "2313", [2, 3, 1, 3]),
        ("Ilość w talii", "2313", [2, 3, 1, 3]),
        ("Num", "1234", [1, 1, 1, 1]),
        ("Num", "1212", [1, 1, 1, 1]),
        ("Draw count", "2313", [1, 1, 1, 1]),
    ],
)
def test_counts_under_looser_headers(tmp_path, header, values, counts):
    rows = "".join(f"{name},{value}\n" for name, value in zip(FOUR, values, strict=True))
    assert [card.count for card in cards(write(tmp_path, f"name,{header}\n{rows}", "c.csv"))] == counts


def test_mapping_the_name_chooses_the_language(tmp_path):
    text = "name_en,name_fr,text_en,text_fr\nAsh,Frêne,Burn.,Brûle.\n"
    assert listed(tmp_path, text, mapping="name=name_fr") == ["Frêne | Brûle."]
    assert "name_fr, text_fr (another language)" in report(tmp_path / "c.csv")


def test_a_cost_too_long_for_its_badge_starts_the_text(tmp_path):
    source = write(tmp_path, "name,cost,text\nAsh,discard+exhaust+sacrifice,Burn.\n", "c.csv")
    assert texts(source, tmp_path) == ["Ash Cost: discard+exhaust+sacrifice Burn."]


@pytest.mark.parametrize("look", ["party", "spell", "trading"])
def test_a_look_prints_a_prompt_once(tmp_path, look):
    source = write(tmp_path, f'type,text\nDare,Hum a tune.\nDare,"{LONG}"\nDare,"{LONG * 4}"\n', "c.csv")
    short, longer, longest = (text.lower() for text in texts(source, tmp_path, look=look))
    assert (short.count("hum a tune"), longer.count("until"), longest.count("until")) == (1, 1, 4)
    assert "…" not in longer + longest


@pytest.mark.parametrize("name", ["details that say nothing", "a packed list", "two languages", "numbered answers"])
def test_a_deck_made_from_a_list_has_its_cards(tmp_path, name):
    text, expected = LISTS[name]
    assert run("new", tmp_path / "d", "--from", write(tmp_path, text, "c.csv")).returncode == 0
    assert [says(card) for card in cards(tmp_path / "d" / "d.toml")] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My riddles\nQ: Why?\nA:Because.\nTruly.\nQ: Who?\nA: Bo\n", ["Why? -> Because.\nTruly.", "Who? -> Bo"]),
        ("Q Why?\nA Because.\n\nQ Who?\nA Bo\n", ["Why? -> Because.", "Who? -> Bo"]),
        (
            "Name: Ash\nHP: 2\nText: Burn.\n\nName: Elm\nText: Grow.\nHP: 3\n",
            ["Ash | HP=2 | Burn.", "Elm | HP=3 | Grow."],
        ),
        (
            "Truth: Why?\nDare: Hop.\nTruth: Who?\nDare: Sing.\n",
            ["Truth: Why?", "Dare: Hop.", "Truth: Who?", "Dare: Sing."],
        ),
    ],
)
def test_labelled_lines(tmp_path, text, expected):
    assert listed(tmp_path, text, "c.txt") == expected
    assert run("new", tmp_path / "d", "--from", tmp_path / "c.txt").returncode == 0
    assert [says(card) for card in cards(tmp_path / "d" / "d.toml")] == expected


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Pay :gold_coin: to any foe (_or yourself_).", "Pay gold coin to any foe (or yourself)."),
        ("Say ``open up'' twice.", "Say “open up” twice."),
        ("Odds 1:2:3 for _ and _ or max_hp_gain.", "Odds 1:2:3 for _ and _ or max_hp_gain."),
    ],
)
def test_symbols_and_italics(tmp_path, typed, printed):
    source = write(tmp_path, f"Name,Text\nAsh,{typed}\n", "c.csv")
    assert texts(source, tmp_path) == [f"Ash {printed}"]
    assert [each.kind for each in deckgen.check(source)] in ([], ["html"])


def test_a_record_goes_by_its_key_in_words(tmp_path):
    tree = {key: {"info": {"range": "Self"}, "text": "Burn."} for key in ("fire_bolt", "fog")}
    source = write(tmp_path, json.dumps(tree), "c.json")
    assert texts(source, tmp_path) == ["fire bolt RANGE Self Burn.", "fog RANGE Self Burn."]
    assert "unshown" not in [each.kind for each in deckgen.check(source)]
