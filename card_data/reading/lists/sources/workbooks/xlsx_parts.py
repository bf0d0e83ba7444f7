"""The parts of an .xlsx file, in a form that openpyxl accepts."""

import re
from xml.etree.ElementTree import Element, fromstring

from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS

from card_data.reading.lists.sources.workbooks.archive import Archive

# openpyxl refuses a whole workbook for one value that it does not expect, as in a filter for text or a font's family.
# So it is not shown what no card needs.
_UNNEEDED = """
    bookViews customWorkbookViews definedNames calcPr fileVersion fileSharing workbookProtection pivotCaches extLst
    fills borders cellStyleXfs cellStyles dxfs tableStyles colors alignment protection
    color family charset scheme sz u vertAlign rPh phoneticPr
    sheetPr sheetViews customSheetViews sheetProtection conditionalFormatting dataValidations hyperlinks scenarios
    printOptions pageMargins pageSetup headerFooter rowBreaks colBreaks sortState filters customFilters
""".split()  # noqa: SIM905
_UNNEEDED_ELEMENT = re.compile(
    rf"<((?:\w++:)?(?:{'|'.join(_UNNEEDED)}))\b[^<>]*+(?:(?<=/)>|>.*?(?:</\1\s*>|\Z))".encode(), re.DOTALL
)
# The namespaces of Excel's "Strict Open XML", and the usual ones.
_STRICT = {
    "http://purl.oclc.org/ooxml/spreadsheetml/main": SHEET_MAIN_NS,
    "http://purl.oclc.org/ooxml/officeDocument/relationships": REL_NS,
}


class Parts:
    def __init__(self, archive: Archive) -> None:
        self.archive = archive

    def read(self, name: str) -> bytes:
        data = self.archive.xml(name)
        for old, new in _STRICT.items():
            data = data.replace(old.encode(), new.encode())
        return _UNNEEDED_ELEMENT.sub(b"", data)

    def tree(self, name: str) -> Element:
        return fromstring(self.read(name) or "<missing/>")

    def whole_tree(self, name: str) -> Element:
        """A part that is not for openpyxl."""
        return fromstring(self.archive.xml(name) or "<missing/>")

    def links(self, part: str) -> dict[str, tuple[str, str]]:
        """The parts that one part refers to: for each id, the kind of link and the part's name."""
        name = get_rels_path(part)
        links = get_dependents(self, name) if name in self.archive else ()
        return {link.Id: (link.Type.rpartition("/")[2], link.Target) for link in links}
