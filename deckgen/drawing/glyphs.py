"""Text as it is drawn."""

from typing import TYPE_CHECKING, Any, NamedTuple

from card_data.model.units import RGB

if TYPE_CHECKING:
    from deckgen.text.fonts import Cut


class GlyphRun(NamedTuple):
    """Characters in one font, size and colour, from `x` along the baseline `y`."""

    x: float
    y: float
    font: "Cut"
    size: float
    color: RGB
    text: str

    def content(self) -> Any:
        return self.x, self.y, self.font.key, self.size, self.color, self.text
