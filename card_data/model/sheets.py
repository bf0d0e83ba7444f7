"""Full pages, such as rules and trackers: their keys and their blocks."""

from typing import Annotated, Literal

from pydantic import Field

from card_data.common import limits
from card_data.model.cards import Points, Text
from card_data.model.templates import Box, Tabular, TypeSize
from card_data.model.types import AnyCase, Model, Number
from card_data.model.units import MM

BlockKind = Literal["text", "heading", "table", "ticks", "diagram", "chances", "round", "break"]


class Block(Tabular):
    """One `[[sheet.block]]`."""

    kind: Annotated[BlockKind, AnyCase] = Field("text", description="What the block holds. `break` ends the column.")
    when: str = Field("", description="Show it only if this holds.")
    span: bool = Field(False, description="Run across all the columns.")
    heading: Text = Field("", description="A heading above it.")
    text: Text = Field("", description="Its text, or an introduction to its table.")
    note: Text = Field("", description="Smaller text under it.")
    color: str = Field("", description="Default: the sheet's.")
    count: Text = Field("10", description="Ticks: how many boxes.")
    height: Points = Field(30 * MM, description="Diagram: its height.")
    box: dict[str, Box] = Field(default_factory=dict, description="Diagram: boxes, as in a template.")
    bonuses: tuple[Number, ...] = Field((0,), max_length=30, description="Chances: bonuses, or in FastDraw leads.")
    targets: dict[str, Number] = Field(
        default_factory=dict, max_length=30, description="Chances: target numbers by name."
    )
    throws: str = Field("", description="Round: FastDraw throws, worked out by the resolver.")


class Sheet(Model):
    """One `[[sheet]]`: full pages of blocks."""

    title: Text = Field("", description="Default: the deck's name.")
    subtitle: Text = Field("", description="A line under the title.")
    icon: str = Field("", description="A picture beside the title.")
    footer: Text = Field("", description="At the foot of each page.")
    color: str = Field("{color}", description="Of the title band and headings.")
    columns: int = Field(1, ge=1, le=6, description="Blocks flow down each in turn.")
    landscape: bool = Field(False, description="Turn the paper on its side.")
    size: TypeSize = Field(10.5, description="Type size in points.")
    min_size: TypeSize = Field(8.0, description="The least size, when shrinking to `pages`.")
    pages: int = Field(0, ge=0, le=limits.SHEET_PAGES, description="Shrink the type to try to fit this many pages.")
    block: tuple[Block, ...] = Field((), description="Its blocks, in order.")
