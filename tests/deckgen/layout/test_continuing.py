"""Text that is too long for one card continues on more."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from printed import assert_safe, build, fronts, problems, read, write

import deckgen

SENTENCES = [f"Sentence {n} tells of the long road to the {'far ' * (n % 5)}sea." for n in range(100, 190)]
LONG = " ".join(SENTENCES)


def deck(folder, text, keys="", top='deck.overflow = "continue"'):
    return write(folder, f'{top}\n[[card]]\nname = "Wish"\ntext = """{text}"""\n{keys}')


def bodies(pages):
    """Each card's words after its title, which must carry the right mark."""
    for number, page in enumerate(pages, 1):
        assert page.text.startswith(f"Wish {number}/{len(pages)} ")
        assert_safe(page)
    return [page.text.split(" ", 2)[2] for page in pages]


def test_a_toml_deck_stops_unless_it_asks_to_continue(tmp_path):
    (problem,) = problems(deck(tmp_path, LONG, top=""))
    assert (problem.kind, problem.card) == ("overflow", "Wish") and 'overflow = "continue"' in problem.fix
    assert problems(deck(tmp_path, LONG, 'overflow = "error"'))[0].kind == "overflow"
    assert problems(deck(tmp_path, LONG, 'overflow = "continue"', top="")) == []
    assert problems(deck(tmp_path, LONG, 'group = "g"', top='group.g.overflow = "continue"')) == []


def test_every_word_is_printed_once_and_each_card_ends_with_a_sentence(tmp_path):
    pages = fronts(deck(tmp_path, LONG), tmp_path)
    assert len(pages) > 2 and " ".join(bodies(pages)) == LONG
    assert all(page.text.endswith("sea.") for page in pages)
    assert len({page.chars[-1].size for page in pages}) == 1


def test_a_card_that_fits_is_not_marked(tmp_path):
    assert [page.text for page in fronts(deck(tmp_path, "Short."), tmp_path)] == ["Wish Short."]


def test_it_breaks_at_a_paragraph_if_one_is_near(tmp_path):
    text = "\n\n".join(f"{a} {b} End." for a, b in zip(SENTENCES[::2], SENTENCES[1::2], strict=True))
    assert all(body.endswith("End.") for body in bodies(fronts(deck(tmp_path, text), tmp_path)))


def test_stats_come_first_flavor_comes_last_and_copies_stay_whole(tmp_path):
    keys = 'type = "Cantrip"\nflavor = "Farewell."\nicon = "star"\nfields.range = "Touch"\ncount = 2\nback = "Rear"'
    pages = read(build(deck(tmp_path, " ".join(SENTENCES[:30]), keys), tmp_path, layout="single"))
    first, last, *again = (page.text for page in pages[::2])
    assert again == [first, last] and all("Rear" in page.text for page in pages[1::2])
    assert [word in first for word in ("Cantrip", "Touch", "Farewell")] == [True, True, False]
    assert [word in last for word in ("Cantrip", "Touch", "Farewell")] == [False, False, True]


def test_emphasis_that_spans_the_break_goes_on(tmp_path):
    pages = fronts(deck(tmp_path, f"*{LONG}*"), tmp_path)
    assert " ".join(bodies(pages)) == LONG
    assert all(re.search("It", page.chars[-1].font) for page in pages)


def test_a_template_with_no_title_marks_the_text(tmp_path):
    top = 'deck = { overflow = "continue", template = "t" }\ntemplate.t.box.words.text = "{text}"'
    pages = fronts(deck(tmp_path, LONG, top=top), tmp_path)
    assert [page.text.split()[-1] for page in pages] == [f"{n + 1}/{len(pages)}" for n in range(len(pages))]


def test_what_more_cards_cannot_mend_is_still_an_error(tmp_path):
    assert [problem.kind for problem in problems(deck(tmp_path, f"{LONG} {'x' * 200}"))] == ["overflow"]


def test_each_part_is_previewed_and_exported(tmp_path):
    source = deck(tmp_path, " ".join(SENTENCES[:40]))
    assert deckgen.preview(source, output=tmp_path).outputs[0].summary == "3 faces."
    deckgen.export("png", source, output=tmp_path, dpi=30)
    assert len({path.read_bytes() for path in tmp_path.glob("deck-png/fronts/*")}) == 2


@settings(max_examples=12)
@given(
    st.lists(
        st.sampled_from(["ward", "Storm.", "a", "ends!", "\n", "\n\n", "thunderous", "3"]), min_size=5, max_size=40
    ),
    st.integers(5, 25),
    st.sampled_from(["classic", "plain", "prompt", "framed"]),
    st.sampled_from(["poker", "mini", "tarot"]),
)
def test_no_word_is_lost_or_printed_twice(tmp_path_factory, words, times, template, size):
    folder, text = tmp_path_factory.mktemp("long"), "Go " + " ".join(words * times)
    top = f'deck = {{ overflow = "continue", template = "{template}", size = "{size}" }}'
    source = deck(folder, text[:2500], top=top)
    pages = fronts(source, folder)
    printed = bodies(pages) if len(pages) > 1 else [pages[0].text.removeprefix("Wish")]
    assert " ".join(printed).split() == text[:2500].split()


def test_text_for_more_than_fifty_cards_names_the_limit(tmp_path):
    (problem,) = problems(deck(tmp_path, "A line.\n" * 2400))
    assert (problem.kind, "limit of 50 cards" in problem.fix) == ("overflow", True)
