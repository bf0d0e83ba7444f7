"""How a TOML deck takes its cards from a list."""

from pydantic import Field

from card_data.model.cards import FileName
from card_data.model.types import Model


class Rows(Model):
    """The `[rows]` table: cards from a spreadsheet."""

    file: FileName = Field(description="A `.csv`, `.tsv` or `.xlsx` file.")
    sheet: str = Field("", description="The workbook's sheet. Default: the first that holds cards.")
    columns: dict[str, str] = Field(default_factory=dict, description='Card key = column header: `name = "Spell"`.')
