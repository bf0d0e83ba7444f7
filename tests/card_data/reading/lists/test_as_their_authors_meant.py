"""Lists that were written for other programs print what their authors meant."""

import json

import pytest
from listed import cards, flaws, listed, png, questions, report, says, sides, texts, xlsx
from printed import write

import deckgen


def test_keywords_gain_spaces(tmp_path):
    assert listed(tmp_path, "Name,Type\nAsh,tall_tree\n") == ["Ash | tall tree"]


def test_a_colour_means_the_same_on_every_sheet(tmp_path):
    def sheet(*kinds):
        return [["Name", "Type"], *([f"{kind} {n}", kind] for kind in kinds for n in (1, 2))]

    book = xlsx(tmp_path / "a.xlsx", {"Elf": sheet("Trap", "Tool"), "Orc": sheet("Tool", "Trap")})
    assert len({(card.type, card.color) for card in cards(book, sheets=["all"])}) == 2
    book = xlsx(tmp_path / "b.xlsx", {"Elf": sheet("Trap", "Tool"), "Orc": sheet("Tool")})
    assert len({(card.group, card.color) for card in cards(book, sheets=["all"])}) == 2


def test_a_card_with_no_title_takes_small_type_before_it_becomes_two(tmp_path):
    lines = "\n".join(["Who am I?"] * 31)
    assert len(texts(write(tmp_path, f'Question\n"{lines}"\n', "c.csv"), tmp_path)) == 1


def test_a_zero_that_few_cards_have_is_printed(tmp_path):
    rows = "Name,HP,AC,Speed,Power,Range,Rank,Hand\nAsh,1,2,3,4,5,6,0\nElm,2,2,3,4,5,6,\nOak,3,2,3,4,5,6,\n"
    assert listed(tmp_path, rows)[0].endswith("Hand: 0")


def test_cells_past_a_last_column_of_text_go_on_from_it(tmp_path):
    assert listed(tmp_path, "Name,Text\nAsh,cut,then parry\nElm,Wait.\n") == ["Ash | cut, then parry", "Elm | Wait."]
    assert [each.line for each in flaws(tmp_path / "c.csv")] == [2]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        (r"$E = mc^2$ and \(x_1 \leq \alpha\)", "E = mc² and x₁ ≤ α"),
        (r"\[\frac{a+1}{2b} = \sqrt{x^{y+z}}\]", "(a+1)/(2b) = √(x^(y+z))"),
        (r"$\frac{1}{2} m v^2$", "(1/2) m v²"),
        (r"$\nu \neq \nabla \times \text{flow}$", "ν ≠ ∇ × flow"),
        ("Pay $5 or $6, or 2$ or 3$.", "Pay $5 or $6, or 2$ or 3$."),
        (r"$\binom{n}{k}$ and $x^{2$", r"$\binom{n}{k}$ and $x^{2$"),
        ("Gain <b>Armour<b>.", "Gain Armour."),
        ("Pay <b> or <b>.", "Pay <b> or <b>."),
    ],
)
def test_formulas_and_slips(tmp_path, typed, printed):
    source = write(tmp_path, f'Name,Text\nAsh,"{typed}"\n', "c.csv")
    assert texts(source, tmp_path) == [f"Ash {printed}"]


def test_a_long_line_to_write_on_is_cut_to_fit(tmp_path):
    assert texts(write(tmp_path, f"Name,Text\nAsh,{'_' * 70}\n", "c.csv"), tmp_path) == [f"Ash {'_' * 36}"]


def test_blocks_of_rows_keep_their_columns(tmp_path):
    source = write(tmp_path, "".join(f"Tree {n},Oak\nHow tall?,{n} feet\n\n" for n in range(5)), "c.csv")
    assert "each=block" in [choice.map for choice in questions(source)[0].choices]
    assert says(cards(source, mapping="each=block,question=A,answer=B")[1]) == "Tree 1\nHow tall? -> Oak\n1 feet"


def test_a_minus_is_no_bullet(tmp_path):
    source = write(tmp_path, "Name,Points,Text\nAsh,- 2 pts,- 1 to hit\n", "c.csv")
    assert texts(source, tmp_path) == ["Ash POINTS - 2 pts - 1 to hit"]


def test_a_programs_keys_are_labelled_in_words(tmp_path):
    text = "- :name: Ash\n  :hp: 2\n  ToHit: 3\n  ArmL: 4\n"
    assert listed(tmp_path, text, "c.yml") == ["Ash | hp=2 | To Hit=3 | Arm L=4"]


def test_the_unused_places_of_a_group_are_left_out(tmp_path):
    rows = "Name,Likes1,Hates1,Likes2,Hates2\n" + "".join(f"{name},sun,axe,none,none\n" for name in ("Ash", "Elm"))
    assert listed(tmp_path, rows)[0] == "Ash | Likes1: sun\u00a0· Hates1: axe"


def test_numbered_colours_belong_to_their_groups(tmp_path):
    rows = "Name,Color_1,Cost_1,Color_2,Cost_2\nAsh,R,1,B,2\nElm,G,3,R,4\n"
    assert listed(tmp_path, rows)[0] == "Ash | Color 1: R\u00a0· Cost 1: 1\nColor 2: B\u00a0· Cost 2: 2"


def test_headers_repeat_after_one_that_does_not(tmp_path):
    rows = "Name,Cost,Range,Speed,Cost,Effect,Cost,Effect\nAsh,1,2,3,4,Burn,5,Smoke\n"
    assert listed(tmp_path, rows)[0].endswith("Cost: 4\u00a0· Effect: Burn\nCost: 5\u00a0· Effect: Smoke")


def test_keys_that_are_phrases_are_lines_of_one_value(tmp_path):
    text = "- name: Ash\n  seats:\n    Board of the old mill: Chair\n    Friends of the well: Clerk\n"
    assert listed(tmp_path, text, "c.yaml") == ["Ash | Board of the old mill: Chair\nFriends of the well: Clerk"]


def test_a_cost_past_an_empty_column_is_no_note(tmp_path):
    rows = "Name,Text,,Cost,Need\nAsh,Burn.,,2,Dry\nElm,Grow.,,\nOak,Stand.,,\n"
    assert cards(write(tmp_path, rows, "c.csv"))[0].cost == "2"


def test_a_nested_text_is_labelled_by_what_it_describes(tmp_path):
    text = "- name: Eel\n  text: It lurks.\n  moves:\n    Coil Up:\n      desc: It holds one foe until it is hurt.\n"
    assert listed(tmp_path, text, "c.yaml") == ["Eel | It lurks.\nCoil Up: It holds one foe until it is hurt."]


def test_numbered_translations_are_no_choices(tmp_path):
    rows = "Word,Definition,Translation 1,Translation 2\nHund,dog,The dog barks.,My dog sleeps.\n"
    assert listed(tmp_path, rows)[0].startswith("Hund -> dog")


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        ("Name,Kind\nAsh,Tree\n", "Ash | Tree"),
        ("Name,Text,Flavor\nAsh,Burn.,null\n", "Ash | Burn."),
        ("Name,Yield\nMill,a>$**b+$**c\nPit,a>**b\n", "Mill | Yield=a>$**b+$**c"),
        ("Name,Text\nAsh,Deal **2** now.\nElm,Deal 2*X.\n", "Ash | Deal 2 now."),
        (",Gives,,Needs\nName,Oil,Ore,Oil,Tin\nMill,1,,2,\n", "Mill | Gives Oil=1 | Needs Oil=2"),
        ("tier,red,blue\n1,2,0\n1,0,3\n1,1,1\n2,4,0\n2,0,5\n", "tier 1 | red=2 | blue=0"),
        ("Name,Text,Back text\nAsh,Burn.,Smoulder.\n", "Ash | Burn. -> Smoulder."),
    ],
)
def test_a_card_says_what_its_row_does(tmp_path, rows, first):
    assert listed(tmp_path, rows)[0] == first


def test_columns_with_one_first_word_stay_together(tmp_path):
    long = "Draw two cards, and then discard one of them face down on the pile of any other player at the table."
    card = listed(tmp_path, f'Name,Day move,Day rule,Night move,Night rule\nOwl,Doze,"{long}",Hunt,"{long}"\n')[0]
    assert card.index("Doze") < card.index("Draw") < card.index("Hunt")


def test_a_record_with_two_whole_faces_has_a_back(tmp_path):
    record = "- {front: {name: Ash, desc: Burn.}, back: {name: Ember, desc: Glow.}}"
    assert listed(tmp_path, record, "c.yml") == ["Ash | Burn. -> Ember\nBack desc: Glow."]


def test_tables_that_marks_keep_apart_are_two(tmp_path):
    rows = "Cost,Effect,,Cost,Effect\n1,Burn it.,*,2,Douse it.\n3,Fan it.,*,4,Bury it.\n5,Feed it.,*\n"
    assert len(listed(tmp_path, rows)) == 5


def test_a_long_word_with_braces_can_break(tmp_path):
    word = "__plural_of_the_first_parameter_{1=blueprint|rest=blueprints}__"
    assert len(texts(write(tmp_path, f"Question,Answer\nHas {word}?,Yes\n", "c.csv"), tmp_path)) == 1


def test_a_misspelt_field_is_only_matched_with_what_can_print(tmp_path):
    source = write(tmp_path, "Name,Text\nAsh,Use {templat} or {cots}.\n", "c.csv")
    assert [each.fix for each in deckgen.check(source) if each.kind == "unknown-field"] == ["Did you mean {cost}?"]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("**_Swift:_** Run.", "Swift: Run."),
        ("Run.¶Hide.", "Run.\nHide."),
        ("\\pi \\approx 3", "π ≈ 3"),
        ("Run.\b", "Run."),
    ],
)
def test_other_marks_print_as_what_they_stand_for(tmp_path, cell, words):
    assert listed(tmp_path, f"Name,Text\nAsh,{cell}\n") == [f"Ash | {words}"]


def test_a_run_of_symbols_can_break(tmp_path):
    assert len(texts(write(tmp_path, f"Name,Text\nAsh,Gain {'[DragonGuild]' * 6}.\n", "c.csv"), tmp_path)) == 1


def test_many_short_lists_of_one_length_are_rows(tmp_path):
    rows = ", ".join(f'"{n}": ["word {chr(97 + n)}", "Wort {chr(97 + n)}"]' for n in (4, 0, 3, 1, 2))
    assert len(listed(tmp_path, f"{{{rows}}}", "c.json")) == 5


def test_rows_with_only_a_key_are_no_faults(tmp_path):
    for n in range(3):
        write(tmp_path, png("red"), f"card{n}.png")
    rows = "".join(f"card{n},Why {n}?,Because.\n" for n in range(3))
    source = write(tmp_path, f"id,Question,Answer\n{rows}card3,,\n", "c.csv")
    assert len(cards(source)) == 3
    assert not flaws(source)


def test_cards_that_are_named_for_colours_have_them(tmp_path):
    rows = "".join(f"{color},{rank}\n" for color in ("RED", "BLUE") for rank in ("ONE", "TWO", "SIX"))
    assert len({(card.name, card.color) for card in cards(write(tmp_path, "Name,Type\n" + rows, "c.csv"))}) == 2


def test_a_comment_of_several_lines_is_left_out_and_named(tmp_path):
    text = "Name;Luck\nAsh;1\n/*\nLuck: 1 low; 2 high; 3 top\n*/\nElm;2\n/* Oak;3\n"
    assert listed(tmp_path, text) == ["Ash | Luck=1", "Elm | Luck=2", "/* Oak | Luck=3"]
    assert "rows 3–5 (a comment)" in report(tmp_path / "c.csv")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("".join(f"Land {n} ::: Town {n}\n" for n in "abcde"), "Land a -> Town a"),
        ('"Name,Luck,Wit"\n' + "".join(f'"Ash {n},1,2"\n' for n in "abcde"), "Ash a | Luck=1 | Wit=2"),
        ("Name;Sides;Luck\nAsh;[up 1;down 2];3\n", "Ash | Sides=[up 1;down 2] | Luck=3"),
        ("*[[Ash]]\n*[[Elm (tree)|Elm]]\n", "Ash"),
        ("Name,Text\nAsh,Grow._x000d_Fall.\n", "Ash | Grow.\nFall."),
        ("Name,Text\nAsh,None\nElm,None\nOak,Grow.\n", "Ash"),
        ("Name,Text\nAsh,p {color: inherit}\n", "Ash | p {color: inherit}"),
    ],
)
def test_what_other_programs_leave_in_a_list_is_understood(tmp_path, text, first):
    assert listed(tmp_path, text)[0] == first
    assert texts(tmp_path / "c.csv", tmp_path)


def test_a_lone_quote_among_whole_rows_is_a_letter(tmp_path):
    assert listed(tmp_path, 'Name,Text,Luck\nAsh,"Grow,1\nElm,Fall,2\n') == [
        'Ash | Luck=1 | "Grow',
        "Elm | Luck=2 | Fall",
    ]


def test_a_name_that_fits_no_title_starts_the_text(tmp_path):
    long = "Go on to the next station and pay " * 6 + "twice"
    source = write(tmp_path, f"Name,Text\nAsh,Grow.\nElm,Fall.\n{long},Move.\n", "c.csv")
    assert long in texts(source, tmp_path)[2]


def test_a_programs_single_quotes_do_not_print(tmp_path):
    assert listed(tmp_path, "Name,Rank\nAsh,'2'\nElm,'Ace'\nOak,'King'\n")[1] == "Elm | Rank=Ace"
    assert listed(tmp_path, "Name,Text\nAsh,'Hm.'\nElm,'No!'\nOak,'So.'\n")[1] == "Elm | 'No!'"


def test_figures_before_a_name_are_no_deck_list(tmp_path):
    assert listed(tmp_path, "0 3 Ralph\n1 2 Venyr\n0 1 Clyde\n70 2 Mira\n", "c.txt")[0] == "Ralph | =0 | =3"


def test_a_card_may_have_a_dash_before_each_key(tmp_path):
    text = "".join(f"{name.lower()}:\n  - name: {name}\n  - text: Go.\n  - turn: 2\n" for name in ("Seer", "Mason"))
    assert listed(tmp_path, text, "c.yaml") == ["Seer | turn=2 | Go.", "Mason | turn=2 | Go."]


def test_a_word_between_bars_stays(tmp_path):
    assert listed(tmp_path, "Name,Text\nAsh,Why? |ACT| Go.\n") == ["Ash | Why? |ACT| Go."]


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("clue_side,answer_side\nMove left,h\nMove down,j\n", "Move left -> h"),
        ("Carta,Cantidad\nAs,0\nRey,0\n", "As | Cantidad=0"),
        (r"Name,Text" "\n" r"Sets,$\overline{T} \subseteq \mathbb{R}^2 \mapsto x$", "Sets | T̅ ⊆ ℝ² ↦ x"),
    ],
)
def test_more_ways_to_write_a_list(tmp_path, text, card):
    assert listed(tmp_path, text)[0] == card


def test_a_label_that_the_user_gave_is_printed(tmp_path):
    text = "Name,up,down\nFool,A new road lies open.,You stand still at a crossing and wait for too long a time.\n"
    assert "Reversed: You stand" in listed(tmp_path, text, mapping="labels=down:Reversed")[0]


def test_a_card_may_be_one_record_further_in(tmp_path):
    text = '[{"type": "chance", "contents": {"name": "Move", "text": "Go on."}}]'
    assert listed(tmp_path, text, "c.json") == ["Move | chance | Go on."]


def test_a_prompt_keeps_its_placeholder_for_a_name(tmp_path):
    assert texts(write(tmp_path, "{NAME} sings a song.\nAll point.\n", "c.txt"), tmp_path)[0] == "{NAME} sings a song."


def test_cards_of_figures_go_by_a_column_that_they_all_have(tmp_path):
    assert listed(tmp_path, "Green,Red,Tier\n1,,7\n,2,8\n,1,9\n")[1] == "8 | Red=2"


def test_a_bar_in_a_formula_stays(tmp_path):
    others = "".join(f"Why {n}?,So.\n" for n in range(9))
    assert listed(tmp_path, f"Question,Answer\nSize?,1/|ab|f\n{others}")[0] == "Size? -> 1/|ab|f"
    assert listed(tmp_path, "Name,Text\nAsh,Pr(rain|cloud) is high|Draw.\n") == ["Ash | Pr(rain|cloud) is high\nDraw."]


def test_a_word_list_may_be_headed_in_norwegian(tmp_path):
    assert listed(tmp_path, "ord;betydning\nser;å være\ntener;å ha\n") == ["ser -> å være", "tener -> å ha"]


EXPORT = '[{"type": "header"}, {"type": "table", "name": "deck", "data": [{"name": "Ash"}, {"name": "Elm"}]}]'


@pytest.mark.parametrize(
    ("name", "text", "card"),
    [
        ("c.json", EXPORT, "Ash"),
        ("c.json", '[{"nome": "Ash", "stats": {"ataque": 9, "magia": 7}}]', "Ash | ataque=9 | magia=7"),
        ("c.json", '[{"nome": "Ash", "dons": {"ataque": 9, "magia": 7}}]', "Ash | dons ataque=9 | dons magia=7"),
        ("c.txt", "1. Jump\n2. Sing a song\n3. Hop\n4. Rest\n", "Jump"),
        ("c.tsv", 'Name\tText\nAsh\t{"stone" : 1, "gives": "raw_goods"}\n', "Ash | stone 1, gives raw goods"),
    ],
)
def test_a_programs_wrapping_does_not_print(tmp_path, name, text, card):
    assert listed(tmp_path, text, name)[0] == card


def test_texts_that_pass_the_limit_only_together_cost_their_row_alone(tmp_path):
    long = "Go on and on. " * 900
    source = write(tmp_path, f"Name,Love,Work\nAsh,{long},{long}\nElm,Be kind to all.,Rest a while.\n", "c.csv")
    assert ([card.name for card in cards(source)], len(flaws(source))) == (["Elm"], 1)


def test_a_stray_array_is_unwrapped_and_an_empty_box_stays(tmp_path):
    text = "Name\tText\nAsh\t['red', 'blue']\nElm\t[ ]\nOak\tGo.\nYew\tStop.\nFir\tWait.\n"
    assert listed(tmp_path, text, "c.tsv")[:2] == ["Ash | red, blue", "Elm | [ ]"]


def test_an_answer_that_is_only_an_escape_prints(tmp_path):
    source = write(tmp_path, "Question,Answer\nNewline?,\\n\nQuote?,\\'\nSlash?,\\\\\n", "c.csv")
    assert [back for _, back in sides(source, tmp_path)] == ["\\n", "\\'", "\\\\"]


def test_ankis_export_gives_its_notes_and_their_formulas(tmp_path):
    notes = [{"fields": ["Half?", r"[$]\frac{1}{2}[/$]"]}, {"fields": ["Square?", "[$$]x^2[/$$]"]}]
    deck = {"__type__": "Deck", "name": "Sums", "note_models": [{"name": "Basic"}], "notes": notes}
    text = json.dumps({"__type__": "Deck", "name": "All", "children": [deck], "notes": []})
    assert listed(tmp_path, text, "deck.json") == ["Half? -> 1/2", "Square? -> x²"]
    assert "note_models" in report(tmp_path / "deck.json")


def test_colons_between_figures_part_columns(tmp_path):
    text = "".join(f"{gem} : {n}0 : 70\n" for n, gem in enumerate(("Ruby", "Onyx", "Jade", "Opal"), 7))
    assert listed(tmp_path, text, "c.txt")[0] == "Ruby | =70 | =70"


@pytest.mark.parametrize(
    ("name", "text", "first"),
    [
        ("c.csv", "Question,Answer\n:wq!,:save\n:quit,:stop\n:edit,:open\n", ":wq! -> :save"),
        ("c.tsv", "Question\tAnswer\nA list?\t['a','b']\nA map?\t{'a': 1}\nOne?\t1\n", "A list? -> ['a','b']"),
        ("c.csv", "Question,Answer\nFour?,[$]2+2[/$]\n", "Four? -> 2+2"),
        ("c.txt", "'Let it be'\n'Hey you'\n'So long'\n", "'Let it be'"),
        ("c.txt", "3+4\n5+1\n2+9\n7+7\n", "3+4"),
        ("c.txt", "".join(f"Count from {n} to {n}0\n" for n in range(1, 5)), "Count from 1 to 10"),
        ("c.txt", 'Say "hi there"\nSing "so long"\nShout "go on"\nHum "la la"\n', 'Say "hi there"'),
        ("c.txt", "3 100 Gold\n2 500 Gold\n4 50 Silver\n1 10 Copper\n", "100 Gold"),
    ],
)
def test_what_only_looks_like_a_programs_stays(tmp_path, name, text, first):
    assert listed(tmp_path, text, name)[0] == first


def test_a_lines_number_goes_to_its_foot_only_if_the_numbers_count(tmp_path):
    counted = cards(write(tmp_path, "1. Jump\n2. Go to card 4\n3. Hop\n4. Rest\n", "a.txt"))
    assert (counted[3].text, counted[3].fields) == ("Rest", {"Footer": "4"})
    assert "4" in texts(tmp_path / "a.txt", tmp_path)[3]
    assert cards(write(tmp_path, "1. Mai\n3. Oktober\n25. Dezember\n6. Januar\n", "b.txt"))[1].text == "3. Oktober"


def test_a_record_that_holds_no_others_stays_a_card(tmp_path):
    text = '[{"name": "Den", "members": [{"name": "Rat"}, {"name": "Bat"}]}, {"name": "Well", "text": "Deep."}]'
    assert listed(tmp_path, text, "c.json", mapping="each=item") == ["Rat | set=Den", "Bat | set=Den", "Well | Deep."]
