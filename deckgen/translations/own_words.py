"""The words that the program itself prints on a sheet: the headings of a table of chances, and a worked round."""

from dataclasses import replace
from typing import Any

from card_data.model.design.sheets import Sheet
from card_data.model.kit import Kit, Translation
from deckgen.layout.sheets.odds_table import chance_cells
from deckgen.layout.sheets.worked import worked_round


class _Listener(dict[str, str]):
    """Translations that keep every phrase as it is, and note it."""

    def get(self, words: str, default: Any = None) -> str:
        return self.setdefault(words, words)


def own_words(kit: Kit, sheet: Sheet) -> list[str]:
    heard = _Listener()
    listening = replace(kit, translation=Translation("", kit.path, heard))
    for block in sheet.block:
        if block.kind == "chances":
            chance_cells(listening, block, [])
        elif block.kind == "round":
            worked_round(listening, block.throws, [])
    return list(heard)
