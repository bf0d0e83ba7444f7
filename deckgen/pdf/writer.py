"""Writes pages as a PDF. The same pages always give the same bytes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from deckgen.drawing.face import Group, Page
from deckgen.pdf.document import Document, number, text
from deckgen.pdf.images import Images
from deckgen.pdf.painter import Painter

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
    language: str = ""


@lru_cache(maxsize=16)
def _box(*edges: float) -> str:
    return f"[{' '.join(map(number, edges))}]"


class Writer:
    """Writes one PDF. Its `lettering` may be given text before there are any pages."""

    def __init__(self, images: Images, bleed: float, cmyk: bool = False) -> None:
        self._document = Document()
        self._painter = Painter(self._document, images, bleed, cmyk)
        self.lettering = self._painter.lettering

    def write(self, pages: Iterable[Page], properties: Properties) -> bytes:
        """The finished file. There must be at least one page."""
        document = self._document
        for page in pages:
            content, resources = self._painter.paint([Group(page.items, (1, 0, 0, -1, 0, page.height))])
            keys = {"Contents": document.add_stream(content), "Resources": resources}
            document.add_page(keys | _boxes(page), page.bookmark)
        self._painter.finish()
        return document.finish(_info(properties), _catalog(properties))


def write_pdf(pages: Iterable[Page], properties: Properties, images: Images | None = None) -> bytes:
    return Writer(images or Images(), properties.bleed, properties.press).write(pages, properties)


def _boxes(page: Page) -> dict[str, str]:
    whole = _box(0, 0, page.width, page.height)
    if page.trim is None:
        return {"MediaBox": whole}
    trimmed = _box(page.trim, page.trim, page.width - page.trim, page.height - page.trim)
    return {"MediaBox": whole, "BleedBox": whole, "TrimBox": trimmed}


def _info(properties: Properties) -> dict[str, object]:
    info = {"Title": properties.title, "Author": properties.author, "Creator": "deckgen", "Producer": "ReportLab"}
    info |= {"CreationDate": _DATE, "ModDate": _DATE, **properties.notes}
    if properties.press:
        info |= {"GTS_PDFXVersion": _PDF_X, "GTS_PDFXConformance": _PDF_X}
    return {key: text(value) for key, value in info.items() if value} | {"Trapped": "/False"}


def _catalog(properties: Properties) -> dict[str, object]:
    catalog: dict[str, object] = {"Lang": text(properties.language)} if properties.language else {}
    if properties.press:
        intent = {
            "Type": "/OutputIntent",
            "S": "/GTS_PDFX",
            "OutputConditionIdentifier": text(_PRESS),
            "OutputCondition": text("SWOP"),
            "Info": text(_PRESS),
            "RegistryName": text("http://www.color.org"),
        }
        return catalog | {"OutputIntents": [intent]}
    preferences = {"PrintScaling": "/None", "DisplayDocTitle": "true"}
    if properties.duplex:
        preferences["Duplex"] = f"/DuplexFlip{properties.duplex.title()}Edge"
    return catalog | {"ViewerPreferences": preferences}
