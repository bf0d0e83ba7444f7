"""Writes pages as a PDF. The same pages always give the same bytes."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import md5
from typing import Any

from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from deckgen.drawing.face import Group, Page
from deckgen.pdf.images import Images
from deckgen.pdf.painter import Painter, number, stream
from deckgen.text.fonts import builtin_font

# A fixed date keeps builds identical, whatever the clock and SOURCE_DATE_EPOCH say.
_DATE = "D:20000101000000+00'00'"
_PDF_X = "PDF/X-1a:2003"
_PRESS = "CGATS TR 001"


@dataclass(frozen=True)
class Properties:
    """`duplex` is `long` or `short` for a two-sided file. `press` makes it CMYK PDF/X-1a."""

    title: str
    author: str = ""
    bleed: float = 0.0
    duplex: str = ""
    press: bool = False
    notes: Mapping[str, str] = field(default_factory=dict)


@lru_cache(maxsize=16)
def _box(*edges: float) -> str:
    return f"[{' '.join(map(number, edges))}]"


def _string(text: str) -> Any:
    # ReportLab escapes a character at a time, which is slow for the long record of faces.
    return f"({text})" if re.fullmatch("[0-9a-f: ]+", text) else pdfdoc.PDFString(text)


class _Info(pdfdoc.PDFInfo):
    def __init__(self, keys: Mapping[str, str]) -> None:
        super().__init__()
        self._keys = keys

    def format(self, document: Any) -> Any:
        keys = {key: _string(value) for key, value in self._keys.items() if value}
        return pdfdoc.PDFDictionary({**keys, "Trapped": "/False"}).format(document)


def write_pdf(pages: Iterable[Page], properties: Properties, images: Images | None = None) -> bytes:
    """The finished file. There must be at least one page."""
    # Without a font of ours to start from, every file would name Helvetica and not embed it.
    initial = builtin_font("Regular").source
    pdfmetrics.registerFont(initial)
    canvas = Canvas("", initialFontName=initial.fontName, invariant=1, pdfVersion=(1, 4))  # type: ignore[arg-type]
    document: Any = canvas._doc  # type: ignore[attr-defined]
    document.signature = md5(usedforsecurity=False)  # the file's ID, which would otherwise start from the date
    painter = Painter(document, images or Images(), properties.bleed, properties.press)
    for index, page in enumerate(pages):
        content, resources = painter.paint([Group(page.items, (1, 0, 0, -1, 0, page.height))])
        document.signature.update(content)
        if page.bookmark:
            canvas.bookmarkPage(str(index))
            canvas.addOutlineEntry(page.bookmark, str(index))
        sheet: Any = pdfdoc.PDFPage()
        sheet.MediaBox = _box(0, 0, page.width, page.height)
        sheet.Contents, sheet.Resources = stream(content), resources
        if page.trim is not None:
            sheet.BleedBox = sheet.MediaBox
            sheet.TrimBox = _box(page.trim, page.trim, page.width - page.trim, page.height - page.trim)
        document.addPage(sheet)
    info = {"Title": properties.title, "Author": properties.author, "Creator": "deckgen", "Producer": "ReportLab"}
    info |= {"CreationDate": _DATE, "ModDate": _DATE, **properties.notes}
    if properties.press:
        info |= {"GTS_PDFXVersion": _PDF_X, "GTS_PDFXConformance": _PDF_X}
        _add_output_intent(document)
    else:
        preferences = {"PrintScaling": "/None", "DisplayDocTitle": "true"}
        if properties.duplex:
            preferences["Duplex"] = f"/DuplexFlip{properties.duplex.title()}Edge"
        document.Catalog.ViewerPreferences = pdfdoc.PDFDictionary(preferences)
    document.info = _Info(info)
    return bytes(document.GetPDFData(canvas))


def _add_output_intent(document: Any) -> None:
    intent = {
        "Type": "/OutputIntent",
        "S": "/GTS_PDFX",
        "OutputConditionIdentifier": pdfdoc.PDFString(_PRESS),
        "OutputCondition": pdfdoc.PDFString("SWOP"),
        "Info": pdfdoc.PDFString(_PRESS),
        "RegistryName": pdfdoc.PDFString("http://www.color.org"),
    }
    # The catalog writes only the keys that it lists.
    document.Catalog.__NoDefault__ = [*document.Catalog.__NoDefault__, "OutputIntents"]
    document.Catalog.OutputIntents = pdfdoc.PDFArray([pdfdoc.PDFDictionary(intent)])
