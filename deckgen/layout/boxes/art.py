"""A box that holds a picture from a file."""

from card_data.model.cards import Look
from card_data.model.templates import Box
from card_data.wording.fields import names_in
from deckgen.art.placing import place_art
from deckgen.art.raster import ArtError
from deckgen.drawing import paths
from deckgen.drawing.colors import BLACK
from deckgen.drawing.face import Drawn, Group
from deckgen.drawing.faults import Fault, fault_of
from deckgen.layout.assets import Artwork
from deckgen.layout.boxes.slot import Slot
from deckgen.layout.job import Job


def content(job: Job, box: Box, faults: list[Fault]) -> str:
    return job.filled(box.art)


def _field(box: Box) -> str:
    return next(iter(names_in(box.art)), "")


def _artwork(job: Job, name: str, box: Box, file: str) -> Artwork:
    return job.assets.picture(file, job.folder_of(_field(box), name))


def _owner(job: Job, box: Box) -> Look | None:
    """The card, if this is its own art, which its `art_fit` and `art_bleed` are about."""
    return job.scope.look if _field(box) == "art" else None


def _fit(job: Job, box: Box) -> str:
    owner = _owner(job, box)
    return (owner and owner.art_fit) or box.fit


def draw(job: Job, slot: Slot, file: str) -> Drawn:
    box, owner = slot.box, _owner(job, slot.box)
    faults: list[Fault] = []
    try:
        item = place_art(
            _artwork(job, slot.name, box, file).picture,
            slot.rect,
            cover=_fit(job, box) == "cover",
            own_bleed=owner.art_bleed if owner else None,
            bleeds=slot.bleeds,
            color=job.color("{color}", faults) or BLACK,
            faded=job.assets.low_ink,
            faults=faults,
        )
    except ArtError as error:
        return Drawn([], slot.rect, slot.most, [fault_of(error)])
    if box.radius and not any(slot.bleeds):
        item = Group([item], clip=paths.rectangle(slot.rect, box.radius, box.corners))
    return Drawn([item], slot.rect, slot.most, faults)


def shown(job: Job, name: str, box: Box, file: str) -> object:
    try:
        return _artwork(job, name, box, file).identity, _fit(job, box), box.rotate
    except ArtError:
        return ""
