"""How a TOML deck takes its cards from a list."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from card_data.model.cards import FileName
from card_data.model.types import AnyCase, Model, Whole, Words


def _names(value: object) -> object:
    """One name, which may hold a comma, or a list of them."""
    if isinstance(value, str | int):
        return [value] if value != "" else []
    return value


Names = Annotated[tuple[str, ...], BeforeValidator(_names)]
Each = Literal["row", "cell", "column", "pair", "name", "block", "item"]
_Short = Annotated[str, Field(max_length=200)]


class Rows(Model):
    """The `[rows]` table: cards from a list."""

    file: FileName = Field(description="A CSV, TSV, `.xlsx`, `.xls`, `.ods`, JSON or YAML file.")
    sheet: Names = Field(
        (), description="The workbook's sheet. Default: the first that holds cards. Several, or `all`, become groups."
    )
    sheet_names: bool = Field(False, description="Print the name of each card's sheet at its foot.")
    header: Annotated[int, Field(ge=0), Whole] | None = Field(
        None, description="The header's row, or 0 for none. Default: found by its shape."
    )
    labels: dict[str, str] = Field(default_factory=dict, description='Headers to give columns: `C = "Attack"`.')
    legend: dict[_Short, _Short] = Field(
        default_factory=dict,
        max_length=200,
        description='What the list\'s own codes stand for: `"$G" = "gold"`. `"1 in Suit"` is a whole cell of a column.',
    )
    columns: dict[str, str] = Field(default_factory=dict, description='Card key = column header: `name = "Spell"`.')
    question: Names | None = Field(
        None, description="The column to print alone and large, for a prompt or a flash card. Or one for each answer."
    )
    answer: Names | None = Field(None, description="The column or columns to print on the back.")
    stats: Words | None = Field(None, description="The columns of the stat row. Past six, they start the text.")
    paragraphs: Words | None = Field(None, description="Columns to print with the text, each under its header.")
    together: Words | None = Field(None, description='Columns to print as one paragraph: `["Cost1+Action1"]`.')
    show: Words | None = Field(
        None,
        description="The only columns to print. Those for copies, colour and template work all the same. "
        "So does a group's, which also prints in the type if it is named here or in `keep`.",
    )
    keep: Words = Field((), description="Columns to print that a guess would leave out.")
    skip: Words = Field((), description="Columns to leave out.")
    color_by: str | None = Field(None, description="A column whose values each get a colour.")
    each: Annotated[Each, AnyCase] | None = Field(
        None,
        description="What makes one card. A `pair` is a question and its answer, a `name` all its rows, "
        "a `block` the lines up to an empty one, and an `item` a named record inside another.",
    )
    separator: Annotated[str, Field(max_length=5)] | None = Field(
        None, description="An unusual mark that parts each line into columns, such as `:`, or `space`."
    )
    needs: str | None = Field(
        None, description="A column that every card has. A row with a blank, 0 or no is left out."
    )
    headings: bool | None = Field(None, description="Whether rows that look like headings between the cards are so.")
    nameless: bool | None = Field(
        None, description="Whether rows with no name and no text, but other values, are cards."
    )
    pictures: FileName = Field(
        "",
        description="The folder that its pictures' paths start from, such as `..`. "
        "With no column of art, each card takes the picture there that is named after it.",
    )
    guess: bool = Field(False, description="Place the other columns as for a list that is built directly.")
