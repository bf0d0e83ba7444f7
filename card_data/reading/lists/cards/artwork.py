"""Gives a row's card its art and the picture on its back."""

import re
from functools import cached_property

from card_data.common.errors import excerpt
from card_data.model.lists import UNUSED
from card_data.model.places import Table
from card_data.reading.lists.cards.composing import LONGEST_TITLE
from card_data.reading.lists.cards.pictures import Pictures
from card_data.reading.lists.columns.matching import Plan
from card_data.reading.lists.columns.namesakes import key_of, keys_of, namesakes
from card_data.reading.lists.contents import is_address, is_picture, standing
from card_data.reading.lists.notes import Notes
from card_data.reading.lists.sources.sheet import Picture, Row

_BETWEEN = re.compile(r" ?[,;|\n] ?(?=\S)")


class Artwork:
    def __init__(self, plan: Plan, pictures: Pictures, notes: Notes) -> None:
        self._plan, self._pictures, self._notes = plan, pictures, notes
        art = plan.having("art")  # it may be no more than a key, after which some pictures happen to be named
        self._is_keyed = bool(art and art.reason == "guess" and not plan.contents(art).are_pictures)
        self._namesakes = namesakes(plan, pictures.album) if plan.setting.rows.pictures else ()

    @cached_property
    def _named(self) -> dict[str, str]:
        """The picture of each card that has one named after it."""
        album, keys = self._pictures.album, keys_of(self._plan, self._namesakes) if self._namesakes else []
        found, exact = album.paired(keys), album.exact(keys)
        found |= album.misspelt(keys, found)
        for key in (key for key in reversed(found) if key not in exact):
            self._notes.stood_in("picture", excerpt(key), found[key])
        return {key: self._pictures.in_start(file) for key, file in found.items()}

    def add(self, card: Table, row: Row, name: str, has_words: bool) -> bool:
        """False if the card is nothing but a picture that is missing."""
        placed = {card.get("art"), card.get("back"), *card.get("fields", {}).values()}
        for cell in row.cells[self._plan.table.columns.start : self._plan.table.columns.stop]:
            if isinstance(cell, Picture) and cell not in placed and not self._is_declined(cell, row):
                if "art" in card or "art" in self._plan.barred:
                    self._notes.add("spare picture", row.line)
                else:
                    card["art"] = cell
        self._part_pictures(card, row.line)
        for key in ("art", "back"):
            if not (cell := card.get(key, "")) or (key == "back" and not is_picture(cell) and not is_address(cell)):
                continue
            found = self._pictures.find(cell if isinstance(cell, Picture) else standing(cell))
            if found is None and is_address(cell) and key == "art" and self._namesakes:
                found = self._named.get(key_of(row, self._namesakes))
            if found is None and is_address(cell):
                self._notes.add("not fetched", row.line)
                del card[key]
                if key == "art" and not name:
                    card["name"] = cell.rpartition("/")[2][:LONGEST_TITLE] or "?"
            elif found is None and self._plan.setting.is_lenient and "{" not in cell:
                fault, is_lost = self._pictures.fault(standing(cell)), key == "art" and not has_words
                if key == "art" and self._is_keyed:
                    self._notes.add("only a key" if is_lost else "unpictured", row.line, name, excerpt(cell))
                else:
                    cause = "only a picture" if is_lost else "no picture"
                    self._notes.add(cause, row.line, name, fault.message, fault.fix)
                if is_lost:
                    return False
                del card[key]
            else:
                card[key] = found or str(cell)
                if not is_address(cell) and not _is_where_said(card[key], cell, self._plan.setting.rows.pictures):
                    self._notes.add("found nearby", row.line, name, card[key])
        if "art" not in card and self._plan.setting.rows.pictures and self._plan.lacks("art"):
            if self._namesakes and (named := self._named.get(key_of(row, self._namesakes))):
                card["art"] = named
            elif "back" not in card:
                self._notes.add("no namesake", row.line, name, self._plan.setting.rows.pictures)
        return True

    def _part_pictures(self, card: Table, line: int) -> None:
        """Of several in a cell, the first is the art. The second is the back, if its name says so."""
        first, *rest = _BETWEEN.split(card.get("art", ""))
        if rest and self._pictures.find(first) and not self._pictures.find(card["art"]):
            card["art"] = first
            if "back" in rest[0].lower() and "back" not in card and (back := self._pictures.find(rest[0])):
                card["back"], rest = back, rest[1:]
            if rest:
                self._notes.add("spare picture", line)

    def _is_declined(self, picture: Picture, row: Row) -> bool:
        """Whether it stands only in columns of pictures that the user left out, and none was kept."""
        own = [column for column in self._plan.columns.values() if row.cell(column.position) == picture]
        is_off = (
            c.role == UNUSED and c.reason in ("asked", "not chosen") and self._plan.contents(c).are_pictures
            for c in own
        )
        return bool(own) and all(is_off) and not self._plan.having("art")


def _is_where_said(found: str, cell: str, start: str) -> bool:
    path = cell.replace("\\", "/").casefold()
    return found.replace("\\", "/").casefold() in (path, f"{start.casefold()}/{path.lstrip('/')}")
