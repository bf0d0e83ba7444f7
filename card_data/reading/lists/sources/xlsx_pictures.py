"""The pictures of an .xlsx workbook: those placed in a cell, and those that float over one."""

from xml.etree.ElementTree import Element

from card_data.reading.lists.sources.sheet import Filling
from card_data.reading.lists.sources.zipped import Archive, all_named, attributes, first_named

_UNITS_PER_POINT = 12700
_USUAL_HEIGHT = 15.0


def in_cells(archive: Archive) -> dict[str, str]:
    """The picture for each value of a cell's `vm`. Excel reaches it through five tables, each indexing the next."""
    relations = "xl/richData/richValueRel.xml"
    if relations not in archive:
        return {}
    links = archive.links(relations)
    members = [links[attributes(each)["id"]][1] for each in all_named(archive.tree(relations), "rel")]
    structures = all_named(archive.tree("xl/richData/rdrichvaluestructure.xml"), "s")
    keys = [[key.get("n") for key in structure] for structure in structures]
    values = all_named(archive.tree("xl/richData/rdrichvalue.xml"), "rv")
    metadata = archive.tree("xl/metadata.xml")
    blocks = [int(block.get("i", 0)) for block in all_named(metadata, "rvb")]
    found = {}
    for number, record in enumerate(all_named(first_named(metadata, "valueMetadata"), "rc"), 1):
        value = values[blocks[int(record.get("v", 0))]]
        named = dict(zip(keys[int(value.get("s", 0))], value, strict=False))
        if (index := named.get("_rvRel:LocalImageIdentifier")) is not None:
            found[str(number)] = members[int(index.text or 0)]
    return found


def place_floating(archive: Archive, sheet: str, heights: dict[int, float], filling: Filling) -> None:
    """Give each picture to the cell under its top left corner."""
    for kind, part in archive.links(sheet).values():
        drawing = archive.tree(part) if kind == "drawing" else None
        if drawing is None:
            continue
        links = archive.links(part)
        for anchor in drawing:
            corner = first_named(anchor, "from")
            for picture in all_named(anchor, "blip"):
                _, member = links.get(attributes(picture).get("embed", ""), ("", ""))
                if corner is None or member not in archive:
                    filling.sheet.has_lost_pictures = True
                    continue
                line = _number(corner, "row") + 1
                # A picture that was dragged into place often starts at the foot of the row above.
                if _number(corner, "rowOff") > 0.75 * heights.get(line, _USUAL_HEIGHT) * _UNITS_PER_POINT:
                    line += 1
                filling.place_picture(line, _number(corner, "col"), member, archive.picture(member))


def _number(corner: Element, name: str) -> int:
    element = first_named(corner, name)
    return 0 if element is None else max(0, int(element.text or 0))
