"""Whatever a deck gives either reaches the paper or is named in a problem. Each value here is a word of its own."""

import csv
import io
import json
import random

import pytest
from printed import fronts, problems, read, write

import deckgen

HEADERS = ["Name", "Text", "Type", "Cost", "Flavor", "Power", "Range", "Lore", "Notes", "Answer", "Upgrade", "Rarity"]
KEYS = ["text", "type", "cost", "flavor"]
FIELDS = ["power", "lore", "weight"]
READY_MADE = ["classic", "plain", "prompt", "picture", "phrase", "trading", "spell", "full-art", "item", "party"]


class Words:
    """Made-up words, each given once."""

    def __init__(self, rng):
        self._rng, self._count = rng, 0

    def take(self, most=1):
        words = []
        for _ in range(self._rng.randint(1, most)):
            self._count += 1
            words.append("q" + "".join("bdfgkmnprs"[int(digit)] for digit in f"{self._count:03}") + "x")
        return " ".join(words)


def template(rng, names):
    """One of a user's own: some of the names have a box, which may be hidden, or lie in one that is."""
    boxes = ['gone = { kind = "shape", when = "never" }']
    for place, name in enumerate(rng.sample(names, rng.randint(1, min(6, len(names))))):
        hiding = rng.choice(["", "", "", 'when = "not art", ', 'when = "art", ', 'inside = "gone", '])
        text = rng.choice([f"{{{name}}}"] * 3 + [f"{{if low_ink}}{{{name}}}"])
        boxes.append(f'b{place} = {{ {hiding}top = {place * 13}, height = 13, size = 7, text = "{text}" }}')
    return "[template.own.box]\n" + "\n".join(boxes)


def printed_and_told(source, folder, **options):
    result = deckgen.build(source, output=folder / "out", options=deckgen.Options(layout="single", **options))
    assert set(result.problems) == set(deckgen.check(source, options=deckgen.Options(**options)))
    pages = [page.text.casefold().replace(" ", "") for output in result.outputs for page in read(output.path)]
    return "".join(pages), [problem for problem in result.problems if problem.kind != "columns"]


def is_printed(value, paper):
    return all(word in paper for word in value.split())


@pytest.mark.parametrize("seed", range(60))
def test_each_cell_of_a_random_list_is_printed_or_its_column_is_named(tmp_path, seed):
    rng = random.Random(seed)
    words, headers = Words(rng), ["Name", *rng.sample(HEADERS[1:], rng.randint(1, 7))]
    lengths = {header: 1 if header in ("Name", "Cost") else rng.choice([1, 1, 2, 9]) for header in headers}
    rows = [[words.take(lengths[h]) if h == "Name" or rng.random() < 0.8 else "" for h in headers] for _ in range(4)]
    text = io.StringIO()
    csv.writer(text).writerows([headers, *rows])
    source, options = write(tmp_path, text.getvalue(), "c.csv"), {}
    if seed % 3 == 1:
        options["look"] = rng.choice(READY_MADE)
    elif seed % 3 == 2:
        source = write(
            tmp_path, f'rows = "c.csv"\ndeck.template = "own"\n{template(rng, [h.lower() for h in headers])}'
        )
    paper, told = printed_and_told(source, tmp_path, **options)
    said = " ".join(problem.message for problem in told)
    said += " ".join(p.message.partition("eft out")[2] for p in deckgen.check(source) if p.kind == "columns")
    lost = {h for row in rows for h, cell in zip(headers, row, strict=True) if not is_printed(cell, paper)}
    assert [header for header in lost if header not in said] == []
    unshown = " ".join(problem.message for problem in told if problem.kind == "unshown")
    assert [header for header in headers if f'"{header}"' in unshown and header not in lost] == []


@pytest.mark.parametrize("seed", range(40))
def test_each_key_and_field_of_a_random_deck_is_printed_or_named_once(tmp_path, seed):
    rng = random.Random(seed)
    words, name = Words(rng), rng.choice([*READY_MADE, *["own"] * 10])
    card = {key: words.take() for key in rng.sample(KEYS, 3)}
    card |= {f"fields.{key}": words.take(rng.choice([1, 14])) for key in rng.sample(FIELDS, 2)}
    keys = "\n".join(f"{key} = {json.dumps(value)}" for key, value in card.items())
    deck = write(tmp_path, f'[[card]]\nname = "A"\ntemplate = "{name}"\n{keys}\n{template(rng, KEYS + FIELDS)}')
    paper, told = printed_and_told(deck, tmp_path)
    for key, value in card.items():
        naming = [problem for problem in told if problem.kind == "unshown" and key.split(".")[-1] in problem.message]
        assert len(naming) == (not is_printed(value, paper)), key


def test_a_number_in_the_text_does_not_stand_for_a_stat_that_is_lost(tmp_path):
    write(tmp_path, "Name,Text,Cost\nAsh,Deal 3 damage.,3", "c.csv")
    boxes = 'a = { text = "{name} {text}" }\nb = { kind = "shape", when = "cost" }'
    (problem,) = problems(write(tmp_path, f'rows = "c.csv"\ndeck.template = "t"\n[template.t.box]\n{boxes}'), "warning")
    assert (problem.line, problem.card, '"Cost"' in problem.message) == (2, "Ash", True)


@pytest.mark.parametrize("seed", range(20))
def test_each_text_of_a_random_rulebook_and_box_is_printed_or_named(tmp_path, seed):
    rng = random.Random(seed)
    words = Words(rng)
    sheet = {"subtitle": words.take(3), "footer": words.take(3)}
    block = {key: words.take(4) for key in rng.sample(["heading", "text", "note", "caption"], 3)}
    box = {key: words.take(rng.choice([2, 200])) for key in rng.sample(["tagline", "blurb", "players", "time"], 2)}
    sheet["band"], block["kind"] = rng.choice(["none", "sheet-band", "own"]), rng.choice(["text", "break", "cards"])
    tables = {"[deck.fields]": box, "[[card]]": {"name": "A"}, "[[sheet]]": sheet, "[[sheet.block]]": block}
    text = "".join(f"{head}\n" + "".join(f'{k} = "{v}"\n' for k, v in keys.items()) for head, keys in tables.items())
    text = text.replace("[[sheet]]\n", "[[sheet]]\nband_height = 30\n")
    text += template(rng, ["title", "subtitle"]) + rng.choice(["", '\n[template.box-back.box]\nblurb.when = "never"'])
    deck = write(tmp_path, text)
    paper, told = printed_and_told(deck, tmp_path)
    made = deckgen.box(deck, output=tmp_path)
    paper += read(made.outputs[0].path)[0].text.casefold().replace(" ", "")
    said = " ".join(problem.message for problem in (*told, *made.problems))
    given = {key: value for key, value in (sheet | block | box).items() if key not in ("band", "kind")}
    assert [key for key, value in given.items() if not is_printed(value, paper) and key not in said] == []


def test_a_sheet_counts_the_cards_and_names_a_field_that_only_a_card_has(tmp_path):
    blocks = '[[sheet.block]]\ntext = "Holds [{deck.total}]. [{card.number}]"\n[[sheet.block]]\neach = "cards"\n'
    deck = write(tmp_path, f'[[card]]\nname = "Rope"\ncount = 3\n[[sheet]]\n{blocks}row = ["{{name}}", "[{{count}}]"]')
    result = deckgen.build(deck, output=tmp_path)
    assert "Holds [3]. [] Rope [3]" in read(result.outputs[1].path)[0].text
    assert ["{card.number}" in problem.message for problem in result.problems] == [True]


@pytest.mark.parametrize(
    ("cost", "printed"), [("2{G}", "2gold"), ("{G} or *{R}", "gold or *{R}"), ("{2}{W}", "{2}{W}")]
)
def test_a_cost_fills_the_fields_that_exist(tmp_path, cost, printed):
    deck = write(tmp_path, f'deck.fields.G = "gold"\n[[card]]\nname = "A"\ncost = "{cost}"')
    assert fronts(deck, tmp_path)[0].text in (f"{printed} A", f"A {printed}")
