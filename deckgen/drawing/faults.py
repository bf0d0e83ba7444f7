"""What went wrong on one face."""

from typing import NamedTuple

from card_data.common.errors import Mistake
from deckgen.drawing.geometry import Rect


class Fault(NamedTuple):
    """`box` is the box that has it, `rect` where that lies, and `field` the card key to blame, if any.

    Faults with the same `cause` are told as one, however many cards have them. `subjects` are what each is about:
    a file's name, or the characters that no font has.
    """

    kind: str
    message: str
    fix: str = ""
    warning: bool = False
    box: str = ""
    field: str = ""
    rect: Rect | None = None
    cause: str = ""
    subjects: tuple[str, ...] = ()


def fault_of(mistake: Mistake) -> Fault:
    return Fault(mistake.kind, mistake.message, mistake.fix, cause=mistake.cause, subjects=mistake.subjects)
