"""The pictures of an .xlsx workbook: those placed in a cell, and those that float over one.

openpyxl reads none of the first kind, and drops all of the second if a shape that it does not know lies among them.
"""

from xml.etree.ElementTree import Element

from card_data.model.lists import Framing
from card_data.reading.lists.sources.workbooks.archive import all_named, attributes, first_named
from card_data.reading.lists.sources.workbooks.filling import Filling
from card_data.reading.lists.sources.workbooks.xlsx_parts import Parts

_UNITS_PER_POINT, _UNITS_PER_DEGREE = 12700, 60000


def in_cells(parts: Parts) -> dict[str, str]:
    """The picture for each value of a cell's `vm`. Excel reaches it through five tables, each indexing the next."""
    relations = "xl/richData/richValueRel.xml"
    if relations not in parts.archive:
        return {}
    links = parts.links(relations)
    members = [links[attributes(each)["id"]][1] for each in all_named(parts.whole_tree(relations), "rel")]
    structures = all_named(parts.whole_tree("xl/richData/rdrichvaluestructure.xml"), "s")
    keys = [[key.get("n") for key in structure] for structure in structures]
    values = all_named(parts.whole_tree("xl/richData/rdrichvalue.xml"), "rv")
    metadata = parts.whole_tree("xl/metadata.xml")
    blocks = [int(block.get("i", 0)) for block in all_named(metadata, "rvb")]
    found = {}
    for number, record in enumerate(all_named(first_named(metadata, "valueMetadata"), "rc"), 1):
        value = values[blocks[int(record.get("v", 0))]]
        named = dict(zip(keys[int(value.get("s", 0))], value, strict=False))
        if (index := named.get("_rvRel:LocalImageIdentifier")) is not None:
            found[str(number)] = members[int(index.text or 0)]
    return found


def place_floating(parts: Parts, drawing: str, filling: Filling) -> None:
    links = parts.links(drawing)
    for anchor in parts.whole_tree(drawing):
        start, end = first_named(anchor, "from"), first_named(anchor, "to")
        shapes = [shape for kind in ("pic", "sp") for shape in all_named(anchor, kind)]
        pictures = [(shape, blip) for shape in shapes if (blip := first_named(shape, "blip")) is not None]
        if start is None or not pictures:
            filling.sheet.has_lost_pictures |= bool(pictures)
            continue
        line, top = _number(start, "row") + 1, _number(start, "rowOff") / _UNITS_PER_POINT
        size = next((int(each.get("cy", 0)) for each in all_named(anchor, "ext") if each.get("cy")), 0)
        rows = None if end is None else _number(end, "row") + 1 - line
        if rows != 0:
            # A row that fits itself to its text states no height, but a picture that ends in the next one tells it.
            within = (size - _number(end, "rowOff")) / _UNITS_PER_POINT if rows == 1 else 0
            line = filling.line_under(line, top, size / _UNITS_PER_POINT, top + within if within > 0 else None)
        for shape, blip in pictures:
            _, member = links.get(attributes(blip).get("embed", ""), ("", ""))
            filling.place_picture(line, _number(start, "col"), member, parts.archive.picture(member), _framing(shape))


def _framing(shape: Element) -> Framing:
    cut, placed = attributes(first_named(shape, "srcRect")), attributes(first_named(shape, "xfrm"))
    edges = (cut.get(edge, "0") for edge in "ltrb")
    return Framing(
        cuts=tuple(float(edge[:-1]) / 100 if edge.endswith("%") else int(edge) / 100_000 for edge in edges),
        is_mirrored=placed.get("flipH") in ("1", "true"),
        is_flipped=placed.get("flipV") in ("1", "true"),
        degrees=int(placed.get("rot", 0)) / _UNITS_PER_DEGREE % 360,
    )


def _number(corner: Element | None, name: str) -> int:
    element = first_named(corner, name)
    return 0 if element is None else max(0, int(element.text or 0))
