"""How cards go on paper."""

from typing import NamedTuple

from card_data.model.units import MM


class Press(NamedTuple):
    """How cards go on paper, in points. `paper` is upright. `offset` moves the backs right and down.

    `machine` is set if a cutting machine will cut the sheets, and so needs its marks on them.
    """

    paper: tuple[float, float]
    paper_name: str
    layout: str
    flip: str
    bleed: float
    offset: tuple[float, float]
    margin: float
    machine: bool = False

    @property
    def typed_offset(self) -> str:
        """The offset as `--offset` takes it."""
        return "{:g},{:g}".format(*(round(by / MM, 2) for by in self.offset))
