"""Cards from CSV, TSV and XLSX files, as people save them."""

import datetime
import zipfile

import openpyxl
import pytest
from listed import flaws, texts
from printed import fronts, problems, write

CLEAN = 'name,count,text\nÉpée,2,"Cut, then; “parry”"\nMend,,Heal\nGone,0,x\n'
CARDS = ["Épée Cut, then; “parry”"] * 2 + ["Mend Heal"]
SEMICOLONS = 'name;count;text\nÉpée;2;"Cut, then; “parry”"\nMend;;Heal\nGone;0;x\n'


def workbook(folder, rows, prepare=lambda book: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    prepare(book)
    book.save(folder / "cards.xlsx")
    return folder / "cards.xlsx"


SAVED = {
    "clean": CLEAN,
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a bom": CLEAN.encode("utf-16-le"),
    "windows-1252": CLEAN.encode("cp1252"),
    "semicolons": SEMICOLONS,
    "sep line": "sep=;\n" + SEMICOLONS,
    "tabs": "name\tcount\ttext\nÉpée\t2\tCut, then; “parry”\nMend\t\tHeal\n",
    "title rows": "My spells, second printing\nTitle,Spells\n\n" + CLEAN,
    "empty rows and columns": "\n,,,\n" + CLEAN.replace("\n", ",,\n,,,,\n"),
    "other names": CLEAN.replace("name,count,text", " TITLE ,Qty,Description"),
    "@count": CLEAN.replace("count", "@count"),
    "spaces": 'name , count , text\nÉpée , 2 , "Cut, then; “parry”" \nMend , , Heal\n',
    "a float count": CLEAN.replace(",2,", ",2.0,"),
    "an exponent": CLEAN.replace(",2,", ",2E+00,"),
    "a pasted block": f"```csv\n{CLEAN}```\n",
    "a hidden column": CLEAN.replace("text", "text,_cost").replace("Heal", "Heal,4"),
    "a total": CLEAN + "Total,3,\n",
    "a repeated header": CLEAN.replace("Mend", "name,count,text\nMend"),
    "an id column": 'id,name,copies,text\n7,Épée,2,"Cut, then; “parry”"\n8,Mend,,Heal\n',
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_an_ordinary_file_gives_the_clean_result(tmp_path, data):
    assert texts(write(tmp_path, data, "Cards.CSV"), tmp_path) == CARDS


def test_an_id_is_never_a_count(tmp_path):
    assert texts(write(tmp_path, "id,name\n7,A\n", "c.csv"), tmp_path) == ["A"]


@pytest.mark.parametrize("count", ["-1", "−1", "1.5", "1.000", "two"])
def test_a_bad_count_names_its_row(tmp_path, count):
    (problem,) = flaws(write(tmp_path, f'Spells\n\nname,qty,text\nA,1,"x\ny"\nB,{count},z\n', "c.csv"))
    assert (problem.line, problem.card, "count" in problem.message) == (6, "B", True)


@pytest.mark.parametrize(
    ("text", "said", "line"),
    [
        ("name,cost\nA,1,2\n", "more cells", 2),
        ('name,text\nA,"open\nB,x\n', "quote", 2),
        ("name,text\nA,#REF!\n", "formula", 2),
    ],
)
def test_a_doubtful_file_names_the_cause(tmp_path, text, said, line):
    (problem,) = problems(write(tmp_path, text, "c.csv"))
    assert (said in problem.message, problem.line) == (True, line)


def test_a_toml_deck_stops_at_a_doubtful_column(tmp_path):
    deck = write(tmp_path, 'rows = "c.csv"')
    for text, said in (
        ("name,qty,copies\nA,1,2\n", "could be the number"),
        ("name,hp,HP\nA,1,2\n", "columns are headed"),
        ("name,color\nA,red\nB,bule\n", "not a colour"),
    ):
        write(tmp_path, text, "c.csv")
        (problem,) = problems(deck)
        assert said in problem.message


def test_short_columns_become_stats_and_the_rest_are_reported(tmp_path):
    deck = write(tmp_path, 'rows = "c.csv"')
    write(
        tmp_path,
        f"Name,Level,Casting Time,Notes,Lore,Text,Power\nA,3,1 action,todo,{'long ' * 20},Deal {{power}},9\n",
        "c.csv",
    )
    assert texts(deck, tmp_path) == ["A LEVEL 3 CASTING TIME 1 action Deal 9"]
    assert [problem.message for problem in problems(deck, "warning")] == [
        "Columns printed as stats: Level, Casting Time.",
        "Unused columns: Notes, Lore.",
    ]


def test_a_toml_deck_maps_columns_and_overrides_rows(tmp_path):
    write(tmp_path, "Zauber;Anzahl;Name;Code\nFeuer;2;Ada;F\n", "data/c.csv")
    deck = write(
        tmp_path,
        '[rows]\nfile = "data/c.csv"\ncolumns = { name = "zauber", count = "Anzahl", by = "Name" }\n'
        '[[card]]\ncode = "F"\ntext = "by {by}"',
    )
    assert texts(deck, tmp_path) == ["F Feuer by Ada"] * 2


def test_rows_can_carry_mechanics(tmp_path):
    write(tmp_path, "code,name,damage,test\nJAB,Jab,STR-1,+2\n", "c.csv")
    page = fronts(write(tmp_path, 'system = "fastdraw"\nrows = "c.csv"'), tmp_path)[0]
    assert "DAMAGE STR − 1† TEST +2†" in page.text


def test_a_workbook_reads_as_it_shows(tmp_path):
    def prepare(book):
        book.active["D3"].number_format = "0%"
        book.active.merge_cells("C3:C4")
        book.create_sheet("Notes", 0).append(["just a note"])

    rows = [
        ["Spells"],
        ["Name", "Qty", "Type", "Odds", "Day"],
        ["A", 2.0, "Fire", 0.25, datetime.datetime(2020, 1, 2)],
        [7, None, None, 0.1 + 0.2],
    ]
    assert texts(workbook(tmp_path, rows, prepare), tmp_path) == ["A Fire ODDS 25% DAY 2020-01-02 0:00:00"] * 2 + [
        "7 Fire ODDS 0.3"
    ]


def test_a_formula_gives_its_saved_result_or_an_error(tmp_path):
    path = workbook(tmp_path, [["name", "count"], ["A", "=1+2"]])
    (problem,) = problems(path)
    assert ("formula" in problem.message, problem.line) == (True, 2)
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as new:
        for name in old.namelist():
            new.writestr(
                name, old.read(name).replace(b"</f><v></v>", b"</f><v>3</v>").replace(b"</f><v />", b"</f><v>3</v>")
            )
    assert texts(tmp_path / "saved.xlsx", tmp_path) == ["A"] * 3


@pytest.mark.parametrize(
    ("data", "name"), [(b"PK\x03\x04junk", "c.xlsx"), (b"\xd0\xcf\x11\xe0", "c.xls"), (b"", "c.csv")]
)
def test_a_file_that_is_no_table_is_refused(tmp_path, data, name):
    (problem,) = problems(write(tmp_path, data, name))
    assert problem.file.endswith(name)
    assert problem.fix


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (1 / 3, "0%", "33%"),
        (1500, '#,##0" gp"', "1,500 gp"),
        (2, "+0;-0;0", "+2"),
        (-2, "+0;-0;0", "-2"),
        (0.125, "# ?/?", "1/8"),
        (2.5, "0.00", "2.50"),
        (2.5, "0", "3"),
        (7, "000", "007"),
        (-4, "[$€-407] 0.#", "-€ 4"),
        (12, "0.00E+00", "1.20E+01"),
    ],
)
def test_a_number_prints_as_its_cell_shows_it(tmp_path, value, style, text):
    path = workbook(
        tmp_path, [["name", "text"], ["A", value]], lambda book: setattr(book.active["B2"], "number_format", style)
    )
    assert texts(path, tmp_path) == [f"A {text}"]


def test_a_rounded_count_a_date_and_a_hidden_row_do_not_pass_unseen(tmp_path):
    def prepare(book):
        book.active["B2"].number_format = "0"
        book.active.row_dimensions[3].hidden = True

    path = workbook(
        tmp_path, [["name", "count", "text"], ["A", 1.5], ["B", 1], ["C", 1, datetime.date(2026, 1, 4)]], prepare
    )
    assert [problem.line for problem in flaws(path)] == [2]
    assert [problem.line for problem in problems(path, "warning") if problem.line] == [2, 3, 4]


def test_a_field_in_one_cards_text_is_still_a_stat_on_the_others(tmp_path):
    deck = write(tmp_path, "Name,Charges,Ritual,Text\nA,3,FALSE,Has {charges}\nB,9,TRUE,Plain\n", "c.csv")
    assert texts(deck, tmp_path) == ["A Has 3", "B CHARGES 9 RITUAL yes Plain"]


def test_a_deck_chooses_the_stats_and_the_text_of_every_row(tmp_path):
    write(tmp_path, "Name,Cost,Level,Range,Does,Higher\nA,Reaction,3,Touch,Burns.,More.\n", "c.csv")
    deck = write(tmp_path, 'rows = "c.csv"\n[deck]\nstats = ["range"]\ntext = "{does} {higher}"')
    assert texts(deck, tmp_path) == ["A Reaction RANGE Touch Burns. More."]


def test_a_card_that_reads_like_a_header_is_a_card(tmp_path):
    rows = "Sword,Item\nMana,Item\nRope,Item\n"
    assert [text.split()[0] for text in texts(write(tmp_path, "Name,Class\n" + rows, "c.csv"), tmp_path)] == [
        "Sword",
        "Mana",
        "Rope",
    ]
    assert texts(write(tmp_path, "What,Kind\n" + rows, "c.csv"), tmp_path)[1:] == ["Item Mana", "Item Rope"]


def test_a_styled_cell_far_to_the_right_is_no_column(tmp_path):
    path = workbook(tmp_path, [["name"], ["A"]], lambda book: setattr(book.active["XFD2"], "number_format", "0.0"))
    assert texts(path, tmp_path) == ["A"]
