"""A large deck is the same bytes, with the same problems, on any number of cores."""

import json
import random
import subprocess
import sys

import pytest
from printed import make_font, picture, read, write

import deckgen
from deckgen.layout.cards.faces import CardLayout
from deckgen.pipeline import fronts

WORDS = [
    "foe",
    "office",
    "**burn**",
    "*cold*",
    "+1 {icon:shield}",
    "2†",
    "♥",
    "☖",
    "سيف",
    "क्षति",
    "骨",
    "{power}",
    "zz",
]


def deck_of(folder, head="", last=""):
    rng = random.Random(1)
    make_font(folder / "z.ttf", "z")
    cards = (
        f'[[card]]\nname = "C{number}"\ncolor = "{rng.choice(["red", "teal", f"#1020{number % 256:02x}"])}"\n'
        f"fields.power = {number % 7}\ncount = {rng.choice([1, 1, 2])}\n"
        f"text = {json.dumps(' '.join(rng.choices(WORDS, k=400 if number == 69 else rng.randint(3, 9))))}\n"
        for number in range(83)
    )
    return write(folder, f'[deck]\nfont = "z.ttf"\noverflow = "continue"\n{head}\n{"".join(cards)}{last}')


@pytest.fixture
def team(monkeypatch):
    """Lets a small deck have workers. It records them, and the fronts that they gave."""
    seen = {"processes": [], "adopted": 0}
    start, adopt = subprocess.Popen.__init__, CardLayout.adopt

    def start_and_note(self, *arguments, **keywords):
        start(self, *arguments, **keywords)
        seen["processes"].append(self)
        seen.get("meddle", id)(self)

    def count(self, front):
        seen["adopted"] += 1
        return adopt(self, front)

    monkeypatch.setattr(fronts, "CARDS_EACH", 20)
    monkeypatch.setattr(fronts, "_HEAD_START", 0)
    monkeypatch.setattr(subprocess.Popen, "__init__", start_and_note)
    monkeypatch.setattr(CardLayout, "adopt", count)
    return seen


def built(deck, cores, monkeypatch):
    monkeypatch.setenv("DECKGEN_CORES", str(cores))
    result = deckgen.build(deck, output=deck.parent / "out")
    return result.outputs[0].path.read_bytes(), result.problems, result.outputs[0].summary


def test_any_number_of_cores_gives_the_same_bytes_and_warnings(tmp_path, team, monkeypatch):
    deck = deck_of(tmp_path, last='[[card]]\nname = "Odd"\ntext = "{pwer}"')
    alone = built(deck, 1, monkeypatch)
    assert (team["processes"], "Odd" in {problem.card for problem in alone[1]}) == ([], True)
    for cores in (2, 4):
        team.update(processes=[], adopted=0)
        assert built(deck, cores, monkeypatch) == alone
        assert (len(team["processes"]), team["adopted"] > 35) == (cores - 1, True)


def test_a_large_deck_prints_and_copies_as_it_would_if_it_were_small(tmp_path, team, monkeypatch):
    def seen(pdf):
        return [(page.text, picture(pdf, number).tobytes()) for number, page in enumerate(read(pdf))]

    deck = deck_of(tmp_path)
    large = built(deck, 2, monkeypatch)[0]
    monkeypatch.setattr(fronts, "CARDS_EACH", 1000)
    small = built(deck, 2, monkeypatch)[0]
    assert (team["adopted"] > 35, large != small, seen(large)) == (True, True, seen(small))


def test_workers_that_gave_a_glyph_another_code_are_passed_over(tmp_path, team, monkeypatch):
    """Both symbols are copied from one hidden glyph, and a worker meets them in the other order."""
    cards = (f'[[card]]\nname = "C{number}"\ntext = "a {"♥" if number < 20 else "♠"}"\n' for number in range(40))
    deck = write(tmp_path, "".join(cards))
    alone = built(deck, 1, monkeypatch)
    assert (built(deck, 2, monkeypatch), len(team["processes"]), team["adopted"]) == (alone, 1, 0)
    text = "".join(page.text for page in read(alone[0]))
    assert (text.count("♥"), text.count("♠")) == (20, 20)


@pytest.mark.parametrize("last", ['template = "odd"', 'text = "\U0010fffd"'])
def test_a_fault_in_a_workers_share_is_still_told(tmp_path, team, monkeypatch, last):
    deck = deck_of(
        tmp_path, '[template.odd]\nbox.a = { text = "{name}", font = "no.ttf" }', f'[[card]]\nname = "Z"\n{last}'
    )
    monkeypatch.setenv("DECKGEN_CORES", "2")
    errors = [problem.kind for problem in deckgen.check(deck) if problem.severity == "error"]
    assert (errors, len(team["processes"])) == (["font" if "odd" in last else "missing-glyph"], 1)


def test_a_dead_or_unstartable_worker_costs_only_time(tmp_path, team, monkeypatch):
    deck = deck_of(tmp_path)
    alone = built(deck, 1, monkeypatch)
    team["meddle"] = subprocess.Popen.kill
    assert built(deck, 2, monkeypatch) == alone
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no-python"))
    assert built(deck, 2, monkeypatch) == alone


def test_an_interrupt_leaves_no_process(tmp_path, team, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(CardLayout, "fronts", interrupt)
    with pytest.raises(KeyboardInterrupt):
        built(deck_of(tmp_path), 3, monkeypatch)
    assert [process.poll() is not None for process in team["processes"]] == [True, True]


def test_workers_lay_a_list_of_prompts_out_as_the_build_does(tmp_path, team, monkeypatch):
    prompts = write(tmp_path, "Question,Answer\n" + "".join(f"Q{n},A{n}\n" for n in range(83)), "cards.csv")
    assert built(prompts, 1, monkeypatch) == built(prompts, 2, monkeypatch) and team["adopted"] > 35
