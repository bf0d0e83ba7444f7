"""One face to be laid out."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from card_data.common.errors import Mistake
from card_data.model.cards import Stat
from card_data.model.units import RGB
from card_data.wording.fields import Scope, names_in
from deckgen.drawing.colors import GREY, read_color
from deckgen.drawing.faults import Fault, fault_of
from deckgen.layout.assets import Assets
from deckgen.layout.paints.fills import Blend, Ink, read_fill

T = TypeVar("T")


class Job(NamedTuple):
    """`folder_of` gives the file that wrote a field, or else the given box: art is found from there.

    `own_stats` gives the stat row of a card that lists none.
    """

    assets: Assets
    scope: Scope
    folder_of: Callable[[str, str], Path]
    own_stats: Callable[[Scope], Sequence[Stat]] = lambda scope: ()

    def filled(self, written: str) -> str:
        """A template's text with its fields put in. One that the card lacks is empty."""
        if field := _sole_field(written):
            return self.scope.get(field) or ""
        return self.scope.fill(written, "").strip()

    def color(self, written: str, faults: list[Fault]) -> RGB | None:
        """A colour as a template writes it, such as `{color} 15%`. One that cannot be read is a fault, and grey."""
        return self._read(written, read_color, GREY, faults)

    def fill(self, written: str, faults: list[Fault]) -> Ink | Blend | None:
        """Likewise, but it may be see-through or a gradient."""
        grey: Ink | Blend = Ink(GREY)
        return self._read(written, read_fill, grey, faults)

    def _read(self, written: str, read: Callable[[str], T | None], grey: T, faults: list[Fault]) -> T | None:
        text = self.scope.fill(written, "")
        if not text or (written.startswith("{") and text.startswith(" ")):
            return None  # `{tone} 15%` with no tone
        try:
            return read(text)
        except Mistake as error:
            faults.append(fault_of(error))
            return grey


@lru_cache(maxsize=1024)
def _sole_field(written: str) -> str:
    """The field, if the text is that and no more, as most are."""
    fields = names_in(written)
    return fields[0] if fields and written == f"{{{fields[0]}}}" else ""
