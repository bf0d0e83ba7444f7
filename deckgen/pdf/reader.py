"""Reads PDFs through PDFium: pages as pixels, their words, and the notes that a build left in one."""

import ctypes
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import pypdfium2
from PIL import Image
from pypdfium2 import raw

from deckgen.drawing.geometry import Rect
from deckgen.pdf.record import PageWords, Word, Words

_MOST_MARKS = 3


def render(pdf: bytes, sizes: list[tuple[int, int]], first: int = 0) -> Iterator[Image.Image]:
    """Each page from the `first` as an RGB image of exactly the given pixels."""
    document = pypdfium2.PdfDocument(pdf)
    try:
        for index, (width, height) in enumerate(sizes, first):
            # Rendering by scale rounds up, and can give a pixel too many.
            page, bitmap = document[index], pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRx)
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
            yield bitmap.to_pil().convert("RGB")
            page.close()
    finally:
        document.close()


def page_sizes(pdf: bytes) -> list[tuple[float, float]]:
    """Each page's width and height in points."""
    document = pypdfium2.PdfDocument(pdf)
    try:
        return [document.get_page_size(index) for index in range(len(document))]
    finally:
        document.close()


def read_notes(pdf: Path, name: str) -> list[str] | None:
    """The document's properties `name`0, `name`1 and so on, or None if it is not a PDF."""
    try:
        document = pypdfium2.PdfDocument(pdf)
    except pypdfium2.PdfiumError:
        return None
    notes: list[str] = []
    try:
        while True:
            key = f"{name}{len(notes)}\0".encode()
            buffer = ctypes.create_string_buffer(raw.FPDF_GetMetaText(document, key, None, 0))
            raw.FPDF_GetMetaText(document, key, buffer, len(buffer))
            if len(buffer) <= 2:
                return notes
            notes.append(buffer.raw[:-2].decode("utf-16-le", "replace"))
    finally:
        document.close()


def page_count(pdf: Path) -> int:
    with suppress(pypdfium2.PdfiumError), closing(pypdfium2.PdfDocument(pdf)) as document:
        return len(document)
    return 0


def read_words(pdf: Path) -> Words:
    """The edge that the PDF says to flip on, if any, and each page's text in the order of drawing."""
    document = pypdfium2.PdfDocument(pdf)
    try:
        flip = {raw.DuplexFlipLongEdge: "long", raw.DuplexFlipShortEdge: "short"}
        return flip.get(raw.FPDF_VIEWERREF_GetDuplex(document), ""), [_page_words(page) for page in document]
    except pypdfium2.PdfiumError:
        return "", []
    finally:
        document.close()


def _page_words(page: Any) -> PageWords:
    (width, height), text = page.get_size(), page.get_textpage()
    words: list[Word] = []
    marks: list[list[tuple[float, float]]] = []
    matrices = [pypdfium2.PdfMatrix(1, 0, 0, -1, 0, height)]
    for item in page.get_objects(textpage=text):
        del matrices[item.level + 1 :]
        if item.level == 0:
            marks = []
        if item.type == raw.FPDF_PAGEOBJ_FORM:
            matrices.append(item.get_matrix().multiply(matrices[-1]))
        elif item.type == raw.FPDF_PAGEOBJ_TEXT:
            left, bottom, right, top = item.get_bounds()
            x, y = matrices[-1].on_point((left + right) / 2, (bottom + top) / 2)
            words.append(Word(x, y, item.extract()))
        elif item.type == raw.FPDF_PAGEOBJ_PATH and item.level == 1 and len(marks) < _MOST_MARKS:
            matrix = item.get_matrix().multiply(matrices[-1])
            marks.append([matrix.on_point(*point) for point in _points(item)])
    trim = None
    if box := page.get_trimbox(fallback_ok=False):
        trim = Rect(box[0], height - box[3], box[2] - box[0], box[3] - box[1])
    page.close()
    return PageWords(width, height, trim, words, marks)


def _points(path: Any) -> Iterator[tuple[float, float]]:
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(raw.FPDFPath_CountSegments(path)):
        raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, index), x, y)
        yield x.value, y.value
