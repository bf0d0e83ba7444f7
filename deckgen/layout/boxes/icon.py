"""A box that holds an icon, in the box's colour."""

from card_data.model.design.templates import Box
from deckgen.art.errors import ArtError
from deckgen.art.placing import place_icon
from deckgen.drawing.face import Drawn
from deckgen.drawing.faults import Fault, fault_of
from deckgen.drawing.pictures import Raster
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.boxes.text import icon_identity
from deckgen.layout.job import Job


def content(job: Job, box: Box, faults: list[Fault]) -> str:
    return job.filled(box.icon).lower()


def draw(job: Job, slot: Slot, icon: str) -> Drawn:
    try:
        picture = job.assets.icon(icon).picture
    except ArtError as error:
        return Drawn([], slot.rect, slot.most, [fault_of(error)])
    outline = slot.box.outline and job.assets.low_ink
    faults = picture.faults if isinstance(picture, Raster) else ()
    return Drawn([place_icon(picture, slot.rect, slot.color, outline)], slot.rect, slot.most, faults)


def shown(job: Job, name: str, box: Box, icon: str) -> object:
    return icon_identity(job, icon), box.rotate
