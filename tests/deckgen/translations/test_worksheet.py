"""The translator's file: what is written, what is kept, and how it may be saved."""

import random

import pytest
from printed import build, fronts, problems, refusal, write
from translated import rows_of, save, translated

import deckgen
from card_data.common import limits

CARD = '[[card]]\nname = "{}"\ntext = """{}"""\n'
SPARK = CARD.format("Spark", "Deal 3 damage.\nThen “rest”, at −1.")
FRENCH = {"Deck": "Jeu", "Spark": "Étincelle", "Deal 3 damage.\nThen “rest”, at −1.": "Infligez 3 dégâts; puis, repos."}


def update(folder, text):
    rows = rows_of(deckgen.translate(write(folder, text), "fr").outputs[0].path)
    return [row for row in rows if not row["where"].startswith("template box-")]


def test_each_phrase_has_one_row_that_says_where_it_is(tmp_path):
    rows = update(tmp_path, CARD.format("A", "Run.") + CARD.format("B", "Run.") + CARD.format("C", "2d6 + {cost}"))
    assert list(rows[0]) == ["source", "translation", "where"]
    assert [row["source"] for row in rows] == ["Deck", "A", "Run.", "B", "C"]
    assert rows[2]["where"] == "A: text | B: text"


@pytest.mark.parametrize("text", ["=SUM(A1)", "+2 to hit", "- one\n- two", "@home", "True", "March 3", "'=quoted"])
def test_no_cell_is_a_formula_and_the_text_comes_back(tmp_path, text):
    deck = write(tmp_path, CARD.format("=Name", text))
    path = translated(deck, lambda phrase: phrase + " ok")
    assert rows_of(path)[2]["source"] == "'" + text
    deckgen.translate(deck, "fr")
    assert not any(cell.startswith(tuple("=+-@")) for row in rows_of(path) for cell in row.values())
    assert fronts(deck, tmp_path, language="fr")[0].text.startswith("=Name ok")
    assert problems(deck, "warning", language="fr") == []


def test_a_changed_line_is_marked_and_its_old_translation_is_not_printed(tmp_path):
    deck = write(tmp_path, SPARK)
    path = translated(deck, FRENCH)
    for _ in range(2):
        *_, new, old = update(tmp_path, SPARK.replace("3", "4"))
        assert (new["translation"], new["where"]) == ("", "CHANGED: Spark: text")
        assert (old["translation"], old["where"]) == ("Infligez 3 dégâts; puis, repos.", "OLD: Spark: text")
    assert "Étincelle Deal 4 damage." in fronts(deck, tmp_path, language="fr")[0].text
    assert [(row["translation"], row["where"]) for row in update(tmp_path, SPARK)][2:] == [
        ("Infligez 3 dégâts; puis, repos.", "Spark: text")
    ]
    before = path.read_bytes()
    update(tmp_path, SPARK)
    assert path.read_bytes() == before


def test_a_renamed_card_is_matched_by_its_words(tmp_path):
    translated(write(tmp_path, SPARK), FRENCH)
    rows = update(tmp_path, SPARK.replace("Spark", "Sparks"))
    assert [row["where"] for row in rows[1:]] == ["CHANGED: Sparks: name", "OLD: Spark: name", "Sparks: text"]


def test_no_work_is_lost_however_the_deck_changes(tmp_path):
    rng, work = random.Random(1), set()
    path = tmp_path / "deck.fr.csv"
    for step in range(12):
        cards = (CARD.format(f"Card {rng.randrange(5)}", f"Take {rng.randrange(9)} coins.") for _ in range(3))
        rows = update(tmp_path, "".join(cards))
        assert work <= {(row["source"], row.get(key)) for row in rows for key in ("translation", "notes")}
        for number, row in enumerate(rows):
            row.setdefault("notes", "")
            key = rng.choice(["translation", "notes"])
            row[key] = row[key] or f"work {step} {number}"
            work.add((row["source"], row[key]))
        rng.shuffle(rows)
        save(path, rows)


@pytest.mark.parametrize(
    ("encoding", "separator"), [("utf-8", ","), ("cp1252", ";"), ("utf-16", "\t"), ("utf-8-sig", ";")]
)
def test_it_is_read_as_programs_save_it(tmp_path, encoding, separator):
    deck = write(tmp_path, SPARK)
    path = translated(deck, FRENCH)
    rows = [{"Where": r["where"], " Translation": r["translation"], "SOURCE": r["source"]} for r in rows_of(path)]
    save(path, rows, encoding, delimiter=separator)
    for _ in range(2):
        assert fronts(deck, tmp_path, language="fr")[0].text == "Étincelle Infligez 3 dégâts; puis, repos."
        deckgen.translate(deck, "fr")
    assert f'"source"{separator}' in path.read_text("utf-8")


def test_a_code_page_is_read_and_the_file_is_kept(tmp_path):
    deck = write(tmp_path, SPARK)
    path = translated(deck, {"Spark": "Искра"}, "ru")
    save(path, rows_of(path), "cp1251")
    saved = path.read_bytes()
    assert fronts(deck, tmp_path, language="ru")[0].text.startswith("Искра")
    deckgen.translate(deck, "ru")
    assert (tmp_path / "deck.ru.csv.1.bak").read_bytes() == saved and rows_of(path)[1]["translation"] == "Искра"


@pytest.mark.parametrize("text", [SPARK, CARD.format("Spark", "Plain.")])
def test_letters_lost_in_saving_are_refused(tmp_path, text):
    deck = write(tmp_path, text)
    path = translated(deck, {"Spark": "火花"}, "ja")
    save(path, rows_of(path), "cp1252")
    assert "question marks" in refusal(lambda: build(deck, tmp_path, language="ja"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Text\nÉtincelle,Zap\n", "no columns"),
        ('"source,translation,where";\n"Spark,,Spark: name";Étincelle\n', "opened as one"),
        ("source,translation,where\nSpark,Oui, non,Spark: name\n", "more cells"),
        ('source,translation,where\nSpark,"Oui,Spark: name\n', "double quote"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_alone(tmp_path, text, cause):
    deck, path = write(tmp_path, SPARK), write(tmp_path, text, "deck.fr.csv")
    assert cause in refusal(lambda: deckgen.translate(deck, "fr"))
    assert cause in refusal(lambda: build(deck, tmp_path, language="fr"))
    assert path.read_bytes() == text.encode()


def test_two_translations_of_one_line_are_refused_and_both_kept(tmp_path):
    deck = write(tmp_path, SPARK)
    path = write(tmp_path, "source,translation,where\nSpark,Une,\nSpark,Deux,\n", "deck.fr.csv")
    assert f"{path}:3:" in refusal(lambda: build(deck, tmp_path, language="fr"))
    assert {"Une", "Deux"} <= {row["translation"] for row in update(tmp_path, SPARK)}


def test_a_translation_is_not_printed_as_a_list_over_its_edition(tmp_path):
    (tmp_path / "spells.toml").write_text('[[card]]\nname = "Spark"\n')
    deckgen.translate(tmp_path / "spells.toml", "fr")
    (problem,) = deckgen.check(tmp_path / "spells.fr.csv")
    assert (problem.severity, "--language fr" in problem.fix) == ("error", True)
    (tmp_path / "words.fr.csv").write_text("source,translation\ndog,chien\ncat,chat\n")
    assert deckgen.build(tmp_path / "words.fr.csv", output=tmp_path).outputs[0].summary.startswith("2 cards")


@pytest.mark.parametrize(
    ("columns", "piece", "times", "said"),
    [
        (0, "\n", 1_000_001, "1,000,000 lines"),
        (0, "a,", 200_000, "500 columns"),
        (400, "a\n", 13_000, "5,000,000 cells"),
        (0, "a", 200_000, "20,000 characters"),
    ],
)
def test_a_translation_past_a_limit_is_refused_and_left_alone(tmp_path, columns, piece, times, said):
    text = "source,translation,where" + ",note" * columns + "\n" + piece * times
    path = write(tmp_path, text, "deck.fr.csv")
    with pytest.raises(deckgen.InputError, match=said):
        deckgen.translate(write(tmp_path, SPARK), "fr")
    assert path.read_text() == text


def test_no_translation_is_written_that_could_not_be_read_again(tmp_path, monkeypatch):
    path = write(tmp_path, "source,translation\nSpark,Feu\n", "deck.fr.csv")
    monkeypatch.setattr(limits, "PHRASES", 3)
    with pytest.raises(deckgen.InputError, match="3 lines"):
        deckgen.translate(write(tmp_path, SPARK), "fr")
    assert path.read_text() == "source,translation\nSpark,Feu\n"
