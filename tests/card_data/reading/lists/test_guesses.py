"""Finding the table, and choosing what its columns are."""

import pytest
from listed import cards, flaws, listed, png, report, says, sides, texts
from printed import build, problems, read, refusal, run, write

from card_data.reading.loader import read_kit
from card_data.wording.markup import BOLD, ITALIC, parse

LONG = "Until your next turn, each foe that comes near you must stop and think."
SHAPES = {
    "unknown headers over numbers": ("Thing,Zing\nAsh,1\nElm,2\n", ["Ash | Zing=1", "Elm | Zing=2"]),
    "unknown headers over sentences": (f'Foo,Bar\nAsh,"{LONG}"\n', [f"Ash | {LONG}"]),
    "a title over unknown headers": ("My deck\n\nThing,Zing\nAsh,1\n", ["Ash | Zing=1"]),
    "a title as wide as the table": ("My deck,v2\nname,text\nAsh,x\n", ["Ash | x"]),
    "labelled lines above": ("Name:,Bo\nDate:,today\n\nname,text\nAsh,x\n", ["Ash | x"]),
    "headers in two rows": (",Stats,\nName,HP,Speed\nAsh,1,2\n", ["Ash | HP=1 | Speed=2"]),
    "no header, and a card called Name": (
        "Age,How old?\nName,Who are you?\n",
        ["Age | How old?", "Name | Who are you?"],
    ),
    "no header, under a title": ("Gear\n\nAxe,2,Chops.\nBow,3,Shoots.\n", ["Axe | =2 | Chops.", "Bow | =3 | Shoots."]),
    "a titled second table": ("name,text\nA,x\n\nFoes\nMonster,HP\nRat,2\n", ["A | x", "Rat | HP=2"]),
    "a second table with no gap": ("name,text\nA,x\nname,cost,text\nB,1,y\n", ["A | x", "B | (1) | y"]),
    "figures below": (
        "name,cost,text\nA,1,x\nB,2,y\n\nRarity,Share\nrare,1\nusual,1\n",
        ["A | (1) | x", "B | (2) | y"],
    ),
    "a gap and a card that costs X": (
        "name,cost\nA,1\n\nB,X\nC,2\nD,3\n",
        ["A | (1)", "B | (X)", "C | (2)", "D | (3)"],
    ),
    "totals to the side": ("name,text,,Total,2\nA,x,,Rare,1\nB,y,,,\n", ["A | x", "B | y"]),
    "a table beside": ("name,text,,name,text\nA,x,,C,z\nB,y,,,\n", ["A | x", "B | y", "C | z"]),
    "a note below": ("name,text\nA,x\nB,y\n\n,Ask Bo about these\n", ["A | x", "B | y"]),
    "a subtotal": ("name,hp\nA,1\nB,2\nSubtotal,3\nC,4\n", ["A | hp=1", "B | hp=2", "C | hp=4"]),
    "a card called Sum": ("name,cost\nAdd,2\nSum,1\n", ["Add | (2)", "Sum | (1)"]),
    "a markdown table": ("| Name | Text |\n|---|:---:|\n| A | x, y |\n", ["A | x, y"]),
    "commas in lines of prose": (
        "Run, then hide.\nSing.\nWave, bow, leave.\n",
        ["Run, then hide.", "Sing.", "Wave, bow, leave."],
    ),
    "commas under one header": ("Name\nAsh, the Grey\nElm, the Red\n", ["Ash, the Grey", "Elm, the Red"]),
    "decimal commas": ("Axt;1,5;Hackt.\nBogen;0,5;Trifft.\n", ["Axt | =1,5 | Hackt.", "Bogen | =0,5 | Trifft."]),
    "quotes that were not doubled": ('name,text\nA,"Say "go", then run"\nB,x\n', ['A | Say "go", then run', "B | x"]),
    "quotes with backslashes": ('name,text\nA,"Say \\"go\\" now"\n', ['A | Say "go" now']),
    "a quoted cell of two lines between tabs": ('name\ttext\nA\t"x\ny"\n', ["A | x\ny"]),
    "an export of flash cards": (
        "#separator:tab\n#html:true\nder Hund\tdog\ndas Ei\tegg\n",
        ["der Hund -> dog", "das Ei -> egg"],
    ),
}
ROLES = {
    "snake case": ("card_name,mana_cost,rules_text\nA,2,x\n", ["A | (2) | x"]),
    "a header with a note": ("Name (EN),Card Cost,Text [draft]\nA,2,x\n", ["A | (2) | x"]),
    "russian": ("Название;Стоимость;Описание\nИскра;2;Жжёт.\n", ["Искра | (2) | Жжёт."]),
    "japanese": ("カード名,コスト,効果\n火花,2,燃える。\n", ["火花 | (2) | 燃える。"]),
    "korean": ("이름,비용,효과\n불꽃,2,태운다.\n", ["불꽃 | (2) | 태운다."]),
    "an amount that is no count": ("Name,Amount\nHoard,500\n", ["Hoard | Amount=500"]),
    "size, shape and language": (
        "Name,Size,Shape,Language\nOrc,Big,Round,Orcish\n",
        ["Orc | Size=Big | Shape=Round | Language=Orcish"],
    ),
    "overflow": ("Name,Overflow\nDam,3\n", ["Dam | Overflow=3"]),
    "a card column of numbers": ("Card,Nom,Texte\n1,Brume,x\n", ["Brume | Card=1 | x"]),
    "the distinct column": (
        "Zot,Who,Pip\nred,Ash,1\nred,Elm,2\nred,Oak,3\nred,Yew,4\n",
        [f"{name} | Zot=red | Pip={n}" for n, name in enumerate(["Ash", "Elm", "Oak", "Yew"], 1)],
    ),
    "other long columns": (f'Name,Text,Higher levels\nA,x,"{LONG}"\n', [f"A | x\nHigher levels: {LONG}"]),
    "two occasions": (
        f'Name,On play,On death\nA,"{LONG}",\nB,,"{LONG}"\n',
        [f"A | On play: {LONG}", f"B | On death: {LONG}"],
    ),
    "more than six stats": (
        "Name,Source,A1,B1,C1,D1,E1,Level\nX,book,1,2,3,4,5,6\n",
        ["X | A1=1 | B1=2 | C1=3 | D1=4 | E1=5 | Level=6 | Source: book"],
    ),
    "term and definition": ("Term,Definition\nKi,Inner force\n", ["Ki -> Inner force"]),
    "name and definition": ("Name,Definition\nKi,Inner force\n", ["Ki | Inner force"]),
    "two languages": ("Français,English,Example\nchat,cat,Le chat dort.\n", ["chat -> cat\nExample: Le chat dort."]),
    "a word list with no header": ("chat,cat\nchien,dog\n", ["chat -> cat", "chien -> dog"]),
    "a quiz with no header": (
        "Which moon is blue?,Orrel\nWho rules it?,Bo\n",
        ["Which moon is blue? -> Orrel", "Who rules it? -> Bo"],
    ),
    "choices stay in front": (
        "Category,Question,A,B,Answer,Why\nSky,Which?,Sun,Moon,B,It is night.\n",
        ["Sky | Which?\nA: Sun\nB: Moon -> B: Moon\nWhy: It is night."],
    ),
    "a true or false quiz": ("Question,Answer\nIs ice hot?,FALSE\n", ["Is ice hot? -> FALSE"]),
    "prompts of two kinds": (
        "type,text\nDare,Sing a song.\nTruth,Tell a tale.\n",
        ["Dare | Sing a song.", "Truth | Tell a tale."],
    ),
    "codes that repeat": ("code,name\nX,A\nX,B\n", ["A | code=X", "B | code=X"]),
    "another program's icons": ("name,icon,template\nA,fa-bolt,tpl.html\n", ["A"]),
    "forbidden words": (
        "Ice,cold,rink,cube\nIce,berg,age,cream\nOwl,bird,night,hoot\n",
        ["Ice | cold\nrink\ncube", "Ice | berg\nage\ncream", "Owl | bird\nnight\nhoot"],
    ),
    "a dilemma": (
        "Description,Option1,Option2\nA fire starts.,Fight it,Flee\n",
        ["A fire starts.\nOption1: Fight it\nOption2: Flee"],
    ),
    "nothing but figures": ("id,who,gold\n1,Bo,2\n2,Bo,5\n", ["1 | who=Bo | gold=2", "2 | who=Bo | gold=5"]),
    "a row with no name": ("name,text\n,A spare rule.\nB,y\n", ["A spare rule.", "B | y"]),
    "named columns from Anki": (
        "#html:true\n#columns:Hanzi\tPinyin\tEnglish\tNotes\n山\tshān\thill\tTall.\n",
        ["山 -> hill\nPinyin: shān\nNotes: Tall."],
    ),
    "a label that the cell repeats": (f'Name,Text,Upgrade\nA,x,"Upgrade. {LONG}"\n', [f"A | x\nUpgrade. {LONG}"]),
    "long lists follow the text": (f'Name,Users,Text\nA,"{LONG}",x\n', [f"A | x\nUsers: {LONG}"]),
    "commands of TeX": ("name,text\nA,a \\neq b\\newline c\\nd\n", ["A | a \\neq b\nc\nd"]),
    "lines pasted from a page": (
        'name,text\nA,"' + "the ward hums and turns one blow aside and\n" * 3 + 'ends.\nThen draw."\n',
        ["A | " + "the ward hums and turns one blow aside and " * 3 + "ends.\nThen draw."],
    ),
    "words that games use too": (
        "Name,Row,Order,Path,Key,Link,Sound\nA,1,2,3,4,5,6\n",
        ["A | Row=1 | Order=2 | Path=3 | Key=4 | Link=5 | Sound=6"],
    ),
    "plurals, and a word for the back": ("Nom,Verso,Effets\nA,normal,x\n", ["A | Verso=normal | x"]),
    "a word and its reading": ("word,reading,example\n山,やま,山だ。\n", ["山 -> やま\nExample: 山だ。"]),
    "tables with no gap": (
        "Mazo,Nombre del Perfil,Poder\nUno,Ana,1\nMazo,Nombre del Arma,Poder\nDos,Hacha,2\n",
        ["Ana | Mazo=Uno | Poder=1", "Hacha | Mazo=Dos | Poder=2"],
    ),
    "cards above a header": (
        "".join(f"C{n},1,2,Hits {n}.\n" for n in range(4)) + "Name,Cost,Type,Text\nZ,1,Orc,x\n",
        [*(f"C{n} | =1 | =2 | Hits {n}." for n in range(4)), "Z | (1) | Orc | x"],
    ),
    "a french yes": ("nom,rare\nA,VRAI\nB,FAUX\n", ["A | rare=yes", "B"]),
}


@pytest.mark.parametrize(("text", "expected"), (SHAPES | ROLES).values(), ids=SHAPES | ROLES)
def test_a_list_gives_these_cards(tmp_path, text, expected):
    assert listed(tmp_path, text) == expected


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("名前,効果\n火花,敵に一点のダメージ。\n", "cp932"),
        ("名称,效果\n火花,对敌人造成一点伤害。\n", "gbk"),
        ("name,text\nИскра,Наносит одну единицу урона выбранному существу противника.\n", "cp1251"),
        ("Nazwa,Treść\nŻar,Płonie.\n", "cp1250"),
    ],
)
def test_excels_other_encodings(tmp_path, text, encoding):
    assert listed(tmp_path, text.encode(encoding)) == [text.split("\n")[1].replace(",", " | ")]


def test_a_long_value_in_a_stat_column_is_a_paragraph_on_its_own_card(tmp_path):
    found = listed(tmp_path, f'Name,Time,Text\nA,1 turn,x\nB,1 turn,x\nC,1 day,x\nD,"{LONG} {LONG}",x\n')
    assert found[2:] == ["C | Time=1 day | x", f"D | Time: {LONG} {LONG}\nx"]


@pytest.mark.parametrize(("times", "count"), [(18, 1), (30, 2)])
def test_an_answer_too_long_for_a_back_goes_on_behind_the_same_question(tmp_path, times, count):
    source = write(tmp_path, f'Question,Answer\nWhy?,"{f"{LONG} " * times}"\nHow?,So.\n', "c.csv")
    fronts, backs = zip(*sides(source, tmp_path), strict=True)
    assert (fronts, " ".join(backs).count("think.")) == (("Why?",) * count + ("How?",), times)
    assert [f"{n}/2" in back for n, back in enumerate(backs, 1)] == [count > 1] * count + [False]
    assert not problems(source, "warning")[1:]


def test_colours_by_name_and_by_faction(tmp_path):
    green, red = cards(write(tmp_path, "Nombre,Color\nA,Verde\nB,Rojo\n", "c.csv"))
    assert (green.color, red.color, green.stats) == ("#2e7d43", "#b8322a", ())
    for header in ("Color", "Faction", "Type"):
        found = cards(write(tmp_path, f"Name,{header}\nA,Empire\nB,Rebels\nC,Empire\nD,Rebels\n", "c.csv"))
        assert found[0].color == found[2].color != found[1].color == found[3].color
        assert "Rebels" in says(found[1])
        assert f"colours follow {header}" in report(tmp_path / "c.csv")
    assert {card.color for card in cards(tmp_path / "c.csv", mapping="color=")} == {""}


def test_html_is_honoured_and_other_tags_stay(tmp_path):
    text = "<p>A <b>big <i>red</i></b> &amp; <attack> <B> &bogus; &#42;x&#42;</p><ul>\n<li> one</li><li>two</li></ul>"
    text += "C:\\new"
    (card,) = cards(write(tmp_path, f'name,text\nR&amp;D,"{text}"\n', "c.csv"))
    first, one, two, last = parse(card.text)
    assert first.spans == [
        ("A ", 0),
        ("big", BOLD),
        (" ", 0),
        ("red", BOLD | ITALIC),
        (" & <attack> <B> &bogus; *x*", 0),
    ]
    assert [(line.bullet, line.spans[0][0]) for line in (one, two, last)] == [
        ("•", "one"),
        ("•", "two"),
        ("", "C:\\new"),
    ]
    assert card.name == "R&D"


def test_a_cost_holds_icons(tmp_path):
    (printed,) = texts(write(tmp_path, "name,cost\nA,2{icon:coin}\n", "c.csv"), tmp_path)
    assert sorted(printed.split()) == ["2", "A"]


def test_pictures_are_found_below_the_list_or_all_left_out(tmp_path):
    source = write(tmp_path, "name,image\nA,a.png\nB,C:\\art\\B.PNG\nC,c\n", "c.csv")
    assert [card.art for card in cards(source)] == ["", "", ""]
    assert "image (none of its pictures" in report(source)
    write(tmp_path, png("red"), "images/a.png")
    assert ["rows 3–4" in problem.message for problem in flaws(source)] == [True]
    write(tmp_path, png("red"), "images/b.png")
    write(tmp_path, png("red"), "c.png")
    assert [card.art for card in cards(source)] == ["images/a.png", "images/b.png", "c.png"]
    assert '"images/a.png" is used. That goes for 3 rows' in report(source)


@pytest.mark.parametrize(
    ("mapping", "expected"),
    [
        ("name=Zwei,text=Eins", ["b | Drei, x=3 | a"]),
        (["name=Eins", "cost=Drei, x", "skip=Zwei"], ["a | (3)"]),
        ("name=B,stats=A,C", ["b | Eins=a | Drei, x=3"]),
        ("front=Zwei,answer=Eins,skip=3", ["b -> a"]),
        ("title=Eins,text=,paragraphs=Zwei", ["a | Drei, x=3 | Zwei: b"]),
        ("header=0,name=A,text=B,skip=C", ["Eins | Zwei", "a | b"]),
    ],
)
def test_map_overrules_the_guesses(tmp_path, mapping, expected):
    assert listed(tmp_path, 'Eins,Zwei,"Drei, x"\na,b,3\n', mapping=mapping) == expected


@pytest.mark.parametrize(
    ("mapping", "said"),
    [
        ("name=Nmae", 'Did you mean "Name"'),
        ("nmae=Name", 'Did you mean "name"'),
        ("Name", "does not say what the column is"),
        ("name=Name,text=Name", "cannot be both"),
        ("header=top", "a row's number"),
    ],
)
def test_a_wrong_map_says_how_to_mend_it(tmp_path, mapping, said):
    assert said in refusal(lambda: read_kit(write(tmp_path, "Name,Text\nA,x\n", "c.csv"), mapping=mapping))


def test_a_toml_deck_keeps_the_columns_that_it_prints_itself(tmp_path):
    write(tmp_path, f'Name,Amount,Beschreibung,Faction,Lore\nA,3,x,Elf,"{LONG}"\n', "c.csv")
    deck = write(tmp_path, 'rows = "c.csv"\n[deck]\nstats = []\ntext = "Gain {amount}: {beschreibung}"')
    assert texts(deck, tmp_path) == ["A Gain 3: x"]
    assert texts(deck, tmp_path, map="name=Faction") == ["Elf Gain 3: x"]


def test_a_frame_is_not_the_art_and_a_code_is_not_the_name(tmp_path):
    for name in ("frame", "af", "al", "dz"):
        write(tmp_path, png("red"), f"{name}.png")
    rows = [("AF", "Afghanistan", 3), ("AL", "Albania", 2), ("DZ", "Algeria", 5)]
    text = "".join(f"{iso},{land},frame.png,{iso.lower()}.png,{n}\n" for iso, land, n in rows)
    card = cards(write(tmp_path, f"iso,land,Base image,Flag image,Balance\n{text}", "c.csv"))[0]
    assert (card.name, card.art, card.stats[-1].value) == ("Afghanistan", "af.png", "3")


def test_a_first_line_that_starts_with_a_gap_is_a_card(tmp_path):
    assert listed(tmp_path, "_ #blessed\n_ is a good question.\n", "c.txt") == ["_ #blessed", "_ is a good question."]


def test_marks_that_repeat_their_headers_do_not_hide_the_header(tmp_path):
    marks = ["V", "S", "M", "Bard", "Cleric", "Druid", "Paladin", "Ranger", "Warlock", "Wizard"]
    rows = [[f"Hex {n}", str(n), *(mark * ((n + at) % 2) for at, mark in enumerate(marks))] for n in range(6)]
    text = "\n".join(map(",".join, [["Spell Name", "Level", *marks], *rows]))
    assert [card.name for card in cards(write(tmp_path, text, "c.csv"))] == [f"Hex {n}" for n in range(6)]


def test_a_data_merges_picture_column_is_the_art(tmp_path):
    write(tmp_path, png("red"), "fox.png")
    assert cards(write(tmp_path, "@File,Name\n/Users/me/fox.png,Fox\n", "c.csv"))[0].art == "fox.png"


def test_a_long_list_of_phrases_deep_in_a_file_is_cards(tmp_path):
    phrases = [f"They own {n} cats" for n in range(50)]
    source = write(tmp_path, f"sets: [{{name: Base, piles: [{{name: Red, items: {phrases}}}]}}]", "c.yml")
    assert [card.text for card in cards(source)] == phrases


def test_the_parts_of_a_long_side_keep_their_lines(tmp_path):
    source = write(tmp_path, '- {front: {name: Gang, desc: "Many.\\n", tips: [Flank]}, back: Scatter.}', "c.yml")
    assert says(cards(source)[0]) == "Gang: Many.\ntips Flank -> Scatter."


def test_one_answer_that_is_an_array_stays_as_typed(tmp_path):
    rows = "Question,Answer\nlist('a')?,['a']\nlen('a')?,One\nbool('a')?,Yes\n"
    assert listed(tmp_path, rows)[0] == "list('a')? -> ['a']"


def test_a_long_answer_repeats_no_front_where_no_backs_print_and_is_named_in_a_reprint(tmp_path):
    source = write(tmp_path, f'Question,Answer\nWhy?,"{f"{LONG} " * 30}"\nHow?,So.\n', "c.csv")
    assert read(build(source, tmp_path / "a", layout="fronts"))[0].text.count("Why?") == 1
    earlier = build(source, tmp_path / "b")
    source.write_text(source.read_text().replace(' "\n', ' At last."\n'))
    assert "Why?" in run("build", source, "-o", tmp_path / "c", "--changed-since", earlier).stdout
    assert "warning" not in run("build", source, "-o", tmp_path / "a", "--layout", "fronts").stderr
