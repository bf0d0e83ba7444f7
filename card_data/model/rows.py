"""How a TOML deck takes its cards from a list."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from card_data.model.cards import FileName
from card_data.model.types import Model, Whole, Words


def _names(value: object) -> object:
    """One name, which may hold a comma, or a list of them."""
    if isinstance(value, str | int):
        return [value] if value != "" else []
    return value


Names = Annotated[tuple[str, ...], BeforeValidator(_names)]


class Rows(Model):
    """The `[rows]` table: cards from a list."""

    file: FileName = Field(description="A CSV, TSV, `.xlsx`, `.xls`, `.ods`, JSON or YAML file.")
    sheet: Names = Field(
        (), description="The workbook's sheet. Default: the first that holds cards. Several, or `all`, become groups."
    )
    header: Annotated[int, Field(ge=0), Whole] | None = Field(
        None, description="The header's row, or 0 for none. Default: found by its shape."
    )
    columns: dict[str, str] = Field(default_factory=dict, description='Card key = column header: `name = "Spell"`.')
    question: str | None = Field(None, description="The column to print alone and large, for a prompt or a flash card.")
    answer: str | None = Field(None, description="The column to print on the back.")
    stats: Words | None = Field(None, description="The columns of the stat row. Past six, they start the text.")
    paragraphs: Words | None = Field(None, description="Columns to print with the text, each under its header.")
    skip: Words = Field((), description="Columns to leave out.")
    color_by: str | None = Field(None, description="A column whose values each get a colour.")
    guess: bool = Field(False, description="Place the other columns as for a list that is built directly.")
