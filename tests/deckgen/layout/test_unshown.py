"""Nothing that a deck gives vanishes without a word, and one cause is told once."""

import pytest
from printed import fronts, problems, write

import deckgen


def warnings(folder, text):
    return [(problem.card, problem.line, problem.message) for problem in problems(write(folder, text), "warning")]


def test_a_field_that_only_other_cards_show_is_warned_of_card_by_card(tmp_path):
    text = '[[card]]\nname="A"\ntemplate="prompt"\nfields={hp=3}\n[[card]]\nname="B"\nfields={hp=4}\n'
    ((card, line, message),) = warnings(tmp_path, text + '[[card]]\nname="C"\ntemplate="prompt"\nfields={hp=""}')
    assert (card, line) == ("A", 4) and '"hp"' in message


def test_a_field_that_a_cards_own_text_hides_is_warned_of(tmp_path):
    text = f'deck.text="{{effect}}"\n[[card]]\nname="A"\ntext="own"\nfields.effect="{"long " * 30}"\n'
    ((card, _, message),) = warnings(tmp_path, text + '[[card]]\nname="B"\nfields.effect="short"')
    assert card == "A" and '"effect"' in message


@pytest.mark.parametrize(
    ("block", "lost"),
    [
        ('kind = "text", text = "hi", rows = [["lost"]]', "rows"),
        ('kind = "break", text = "lost"', "text"),
        ('kind = "break", heading = "lost"', "heading"),
        ('rows = [["a"]], count = 4', "count"),
        ('count = 4, throws = "KIK7 DEF4"', "throws"),
        ('kind = "heading", text = "Hi", box.a.text = "lost"', "box"),
    ],
)
def test_a_block_warns_of_content_that_its_kind_does_not_print(tmp_path, block, lost):
    ((_, _, message),) = warnings(tmp_path, f"[[sheet]]\nblock = [{{ {block} }}]")
    assert f"does not print its {lost}" in message


@pytest.mark.parametrize(
    ("box", "lost"),
    [
        ('kind = "text", text = "hi", rows = [["lost"]]', "rows"),
        ('icon = "star", text = "lost"', "text"),
        ('kind = "shape", fill = "red", art = "a.png"', "art"),
        ('rows = [["a"]], last = 4', "last"),
    ],
)
def test_a_box_warns_of_content_that_its_kind_does_not_print(tmp_path, box, lost):
    ((_, line, message),) = warnings(tmp_path, f'template.t.box.a = {{ {box} }}\n[[card]]\nname="A"\ntemplate="t"')
    assert line == 1 and f"does not print its {lost}" in message


def test_the_list_of_valid_keys_is_whole(tmp_path):
    (problem,) = problems(write(tmp_path, 'template.t.box.n = { text = "{name}", zzz = 1 }\n[[card]]\nname = "A"'))
    listed = problem.fix.removeprefix("Use one of: ").rstrip(".").split(", ")
    assert set(listed) == set(deckgen.schema()["$defs"]["Box"]["properties"])


def test_a_list_of_choices_that_is_cut_says_so(tmp_path):
    deck = write(tmp_path, "".join(f'[[card]]\nname = "N{n}"\n' for n in range(130)))
    (problem,) = problems(deck, only=["zzz"])
    assert problem.fix.endswith("N99, and 30 more.")


def test_many_missing_pictures_are_one_error_with_a_count_and_the_first_places(tmp_path):
    for n in range(300):
        write(tmp_path, "", f"art/picture-{n}.jpg")
    cards = "".join(f'[[card]]\nname = "N{n}"\nart = "art/picture-{n}.png"\n' for n in range(300))
    (problem,) = problems(write(tmp_path, cards))
    assert (problem.kind, problem.line, problem.card, problem.fix) == ("art", 3, "N0", 'Did you mean "picture-0.jpg"?')
    assert "300 cards" in problem.message and '"N1" (line 6)' in problem.message and "295 more" in problem.message


def test_a_few_missing_pictures_are_each_named(tmp_path):
    cards = "".join(f'[[card]]\nname = "N{n}"\nart = "{n}.png"\n' for n in range(3))
    assert [problem.card for problem in problems(write(tmp_path, cards))] == ["N0", "N1", "N2"]


def test_characters_that_no_font_has_are_one_error_for_the_deck(tmp_path):
    cards = "".join(f'[[card]]\nname = "N{n}"\ntext = "{chr(0x10FF00 + n % 2)}"\n' for n in range(9))
    (problem,) = problems(write(tmp_path, cards))
    assert problem.kind == "missing-glyph"
    assert all(words in problem.message for words in ("U+10FF00", "U+10FF01", "9 cards"))


@pytest.mark.parametrize(
    ("card", "message", "fix"),
    [
        ('art = "St. Elmo.png"', 'There is no file "St. Elmo.png".', "Paths start from the folder of deck.toml."),
        (
            'color = "dk. red"',
            '"color": "dk. red" is not a colour.',
            'Write it like "#b8322a", or use a name such as "teal".',
        ),
    ],
)
def test_a_full_stop_in_a_users_value_does_not_split_the_message_from_its_fix(tmp_path, card, message, fix):
    (problem,) = problems(write(tmp_path, f'[[card]]\nname = "A"\n{card}'))
    assert (problem.message, problem.fix) == (message, fix)


def test_a_box_widens_before_its_words_shrink(tmp_path):
    box = 'text = "{text}", right = 0, top = 0, width = 5, max_width = 40, height = 6.2, size = 11, line_height = 1'
    deck = f'template.t.box.p = {{ {box} }}\n[[card]]\nname = "A"\ntemplate = "t"\ntext = "1{"{icon:flame}" * 4}2"'
    one, two = fronts(write(tmp_path, deck), tmp_path)[0].chars
    assert (one.size, one.y) == (11, two.y) and two.x - one.x > 4 * 11


def test_emphasis_round_an_empty_field_prints_no_stars(tmp_path):
    text = '[deck]\ntext = "Go *{mood}* **{type}** now"\n[[card]]\nname = "A"\nfields.mood = ""\n'
    text += '[[card]]\nname = "B"\nfields.mood = "far"\n'
    assert [page.text for page in fronts(write(tmp_path, text), tmp_path)] == ["A Go now", "B Go far now"]


A_GAME = 'system = "turns"\n[[card]]\ncode = "HIT"\nname = "Hit"\ndamage = 1\n'


@pytest.mark.parametrize(
    "text",
    [
        'deck.back.name = "{deck.name}"\n[[card]]\nname = "A"',
        'deck.name = "My {deck.author}"\n[[card]]\nname = "A"',
        '[[card]]\nname = "A"\nback = "{name}"',
        '[[card]]\nname = "Level {rank}"\nfields.rank = 1',
        '[[card]]\nname = "{icon:heart} A"',
        '[[card]]\nname = "A"\ncost = "{price}"',
        '[[card]]\nname = "A"\ntext = "Deal {wounds}."',
        'keyword.burn.name = "Burn {cost}"\n[[card]]\nname = "A"\ntext = "{burn}"',
        A_GAME + 'note = "They drop {damage} coins."',
        A_GAME + 'inflicts = "ill"\n[condition.ill]\ntext = "Lose {harm}."',
        A_GAME + '[[foe]]\nname = "Rat"\nabout = "It has {fighter.health}."',
    ],
)
def test_a_placeholder_that_reaches_paper_is_warned_of(tmp_path, text):
    ((_, _, message),) = warnings(tmp_path, text)
    assert "prints as typed" in message


def test_a_stat_of_no_field_is_warned_of(tmp_path):
    text = '[[card]]\nname = "A"\nfields.power = 1\nstats = ["power", { label = "Speed", value = "{sped}" }]'
    assert warnings(tmp_path, text) == [("A", 4, 'No card has a field "sped".')]


def test_symbols_and_filled_costs_are_no_placeholders(tmp_path):
    text = """[[card]]\nname = "{X} Bolt"\ncost = "{2}{G}"\ntext = '{T}: say \\{hello}.'\n"""
    assert not warnings(tmp_path, text + '[[card]]\nname = "B"\ncost = "{gems}"\nfields.gems = 2')
