"""Reads PDFs through PDFium: pages as pixels, and the notes that a build left in one."""

import ctypes
from collections.abc import Iterator

import pypdfium2
from PIL import Image


def render(pdf: bytes, sizes: list[tuple[int, int]]) -> Iterator[Image.Image]:
    """Each page as an RGB image of exactly the given pixels."""
    document = pypdfium2.PdfDocument(pdf)
    try:
        for index, (width, height) in enumerate(sizes):
            # Rendering by scale rounds up, and can give a pixel too many.
            page, bitmap = document[index], pypdfium2.PdfBitmap.new_native(width, height, pypdfium2.raw.FPDFBitmap_BGRx)
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            pypdfium2.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, 0)
            yield bitmap.to_pil().convert("RGB")
            page.close()
    finally:
        document.close()


def read_notes(pdf: bytes, name: str) -> list[str] | None:
    """The document's properties `name`0, `name`1 and so on, or None if it is not a PDF."""
    try:
        document = pypdfium2.PdfDocument(pdf)
    except pypdfium2.PdfiumError:
        return None
    notes: list[str] = []
    try:
        while True:
            key = f"{name}{len(notes)}\0".encode()
            buffer = ctypes.create_string_buffer(pypdfium2.raw.FPDF_GetMetaText(document, key, None, 0))
            pypdfium2.raw.FPDF_GetMetaText(document, key, buffer, len(buffer))
            if len(buffer) <= 2:
                return notes
            notes.append(buffer.raw[:-2].decode("utf-16-le", "replace"))
    finally:
        document.close()
