"""Every cell of a list is on a card, or in a row or a column that the report names."""

import csv
import io
import json
import random
import re

import pytest
from listed import texts, xlsx
from printed import build, read, write

import deckgen
from card_data.reading.loader import read_kit

HEADERS = ["Name", "Title", "Text", "Wirkung", "Type", "Cost", "Qty", "Level", "Notes", "ID", "Question", "Answer"]
HEADERS += ["English", "Deutsch", "Flavor", "Foo", "Bar", "Zed", ""]


def scribble(rng):
    """Rows as people leave them. Each word is different, so that it can be looked for."""
    numbers = iter(range(1000, 9999))

    def word():
        return f"W{next(numbers)}w"

    kinds = [word, word, lambda: str(next(numbers)), lambda: " ".join(word() for _ in range(rng.randint(3, 14))) + "."]
    rows = []
    for _ in range(rng.choice([1, 1, 2])):
        rows += [[word()] for _ in range(rng.choice([0, 0, 1, 2]))] + [[]] * rng.randint(0, 1)
        headers = rng.sample(HEADERS, rng.randint(1, 9))
        fill = [(lambda: rng.choice("0112")) if header == "Qty" else rng.choice(kinds) for header in headers]
        if rng.random() < 0.8:
            rows.append(headers)
        for _ in range(rng.randint(1, 7)):
            row = [make() if rng.random() < 0.93 else "" for make in fill]
            rows.append(rng.choice([row] * 12 + [[], headers, [*row, "", word()], [word()]]))
        rows += [*rng.choice([[], [["Total", "9999"]], [[], [f"{word()} is a note below"]]]), []]
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def save(rows, folder, rng):
    if rng.random() < 0.15:
        return xlsx(folder / "c.xlsx", {"S": rows})
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",;\t")).writerows(rows)
    return write(folder, text.getvalue(), "c.csv")


def lines_named(problems):
    named = set()
    for problem in problems:
        for match in re.findall(r"rows? ([\d–, ]+)", problem.message):
            for first, last in re.findall(r"(\d+)(?:–(\d+))?", match):
                named.update(range(int(first), int(last or first) + 1))
    return named


def check(rows, kit, printed):
    notes = [problem for problem in kit.warnings if problem.kind != "question"]
    unused = " ".join(problem.message for problem in kit.warnings if problem.kind == "unused-column")
    named = lines_named(notes)
    for line, row in enumerate(rows, 1):
        tables = [reading for reading in kit.lists if line in reading.card_lines]
        if not tables and any(row):
            is_header = any(reading.header_line == line for reading in kit.lists)
            is_unwanted = any((line, "no copies") in reading.left_out for reading in kit.lists)
            assert line in named or (not notes and (is_header or is_unwanted)), line
            continue
        for position, cell in enumerate(row):
            if len(cell) > 3 and not all(word in printed for word in cell.split()):
                (column,) = {c for reading in tables for c in reading.columns if c.position == position}
                assert (column.role, column.label in unused) == ("unused", True), (line, cell)


def test_every_cell_is_on_a_card_or_in_the_report(tmp_path):
    read_whole = printed_whole = 0
    for seed in range(300):
        rng = random.Random(seed)
        rows = scribble(rng)
        kit = read_kit(source := save(rows, tmp_path, rng))
        if kit.faults:
            assert all(problem.fix and problem.line for problem in kit.faults)
            continue
        shown = [entry.card for entry in kit.entries if entry.card.count]
        printed = " ".join(card.model_dump_json() for card in shown)
        if seed % 10 == 0 and shown:
            pages = read(build(source, tmp_path / source.suffix[1:], layout="single"))
            printed = "".join(page.text for page in pages).replace(" ", "")
            printed_whole += 1
        try:
            check(rows, kit, printed)
        except AssertionError as error:
            pytest.fail(f"seed {seed}: {error}\n{json.dumps(rows)}")
        read_whole += 1
    assert (read_whole > 120, printed_whole > 8) == (True, True)


def test_any_shape_of_any_list_is_read_or_refused_with_a_fix(tmp_path):
    read_whole = 0
    for seed in range(60):
        rng = random.Random(seed)
        source = save(scribble(rng), tmp_path, rng)
        for mapping in ("each=cell", "each=column", "each=name", "each=pair", "headings=yes"):
            kit = read_kit(source, mapping=mapping)
            assert all(problem.fix for problem in kit.faults), (seed, mapping)
            assert sum(problem.kind == "question" for problem in kit.warnings) <= 3
            read_whole += not kit.faults
    assert read_whole > 200


def test_a_deck_made_from_a_list_has_the_same_cards(tmp_path):
    compared = 0
    for seed in range(100):
        rng = random.Random(seed)
        kit = read_kit(source := save(scribble(rng), tmp_path, rng))
        if not kit.faults:
            deck = read_kit(deckgen.new(tmp_path / str(seed), source).outputs[0].path)
            assert [entry.card for entry in deck.entries] == [entry.card for entry in kit.entries], seed
            compared += 1
    assert compared > 40


def test_new_writes_the_guesses_and_they_can_be_changed(tmp_path):
    source = write(tmp_path, "Zauber;Stufe;Wirkung;Notiz\nFunke;1;Brennt.;alt\n", "Liste.csv")
    deck = deckgen.new(tmp_path / "magic", source).outputs[0].path
    text = deck.read_text("utf-8")
    for said in ('name = "Zauber"', 'text = "Wirkung"', 'stats = ["Stufe"]', 'skip = ["Notiz"]'):
        assert said in text
    assert texts(deck, tmp_path) == ["Funke STUFE 1 Brennt."]
    deck.write_text(text.replace('["Stufe"]', '["Notiz"]').replace('skip = ["Notiz"]', ""), "utf-8")
    assert texts(deck, tmp_path) == ["Funke NOTIZ alt Brennt."]
