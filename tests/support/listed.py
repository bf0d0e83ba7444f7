"""Writes lists, and reads back the cards that they give."""

import io
import zipfile

import xlsxwriter
from PIL import Image
from printed import FIXTURES, build, fronts, read, write

import deckgen
from card_data.common.errors import Flaw
from card_data.reading.loader import read_kit
from card_data.wording.markup import plain

LISTS = FIXTURES / "lists"


def texts(source, folder, **options):
    """The words on each printed front."""
    return [page.text for page in fronts(source, folder, **options)]


def cards(source, **flags):
    kit = read_kit(source, **flags)
    assert not kit.faults
    return [entry.card for entry in kit.entries]


def says(card):
    """A card in one line, its parts between bars, and its back after an arrow."""
    stats = [f"{plain(stat.label)}={plain(stat.value)}" for stat in card.stats or ()]
    name = "" if card.template.startswith("phrase") else card.name
    parts = [name, card.cost and f"({card.cost})", plain(card.type), *stats, plain(card.text), plain(card.flavor)]
    back = f" -> {plain(f'{card.back.text}{chr(10)}{card.back.flavor}')}" if card.back and card.back.text else ""
    return " | ".join(filter(None, parts)) + back


def listed(folder, text, name="c.csv", **flags):
    return [says(card) for card in cards(write(folder, text, name), **flags)]


def report(source, **flags):
    return " ".join(problem.message for problem in read_kit(source, **flags).warnings)


def flaws(source, **flags):
    """What prints at home with a warning, and stops a pack."""
    return [problem for problem in read_kit(source, **flags).warnings if isinstance(problem, Flaw)]


def questions(source, **options):
    found = deckgen.check(source, options=deckgen.Options(**options))
    return [problem for problem in found if problem.kind == "question"]


def sides(source, folder, **options):
    """The words on each printed front, and those on its back."""
    pages = [page.text for page in read(build(source, folder, layout="single", **options))]
    return list(zip(pages[::2], pages[1::2], strict=True))


def png(color, size=(750, 1050)):
    data = io.BytesIO()
    Image.new("RGB", size, color).save(data, "PNG")
    return data.getvalue()


def rezipped(path, change):
    """The bytes of a workbook, each of whose parts has been through `change`, with its name."""
    data = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return data.getvalue()


def xlsx(path, sheets, prepare=lambda book, sheet: None):
    """`sheets` holds each sheet's rows by its name. `prepare` gets the first."""
    with xlsxwriter.Workbook(path, {"strings_to_urls": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
        prepare(book, book.worksheets()[0])
    return path
