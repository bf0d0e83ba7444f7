"""Finds a font for every character: the deck's, then a bundled one, then one of the machine's."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, Protocol

from card_data.common.errors import Mistake
from deckgen.drawing.memo import Memo
from deckgen.text.fonts import bundled
from deckgen.text.fonts.typeface import Choice, Typeface, choose
from deckgen.text.scripts import properties
from deckgen.text.shaping import Icon, Piece, Shaper, Voice

ICON_WIDTH = 1.05
_RAISED = "†‡"
_STAND_INS = {"\u2010": "-", "\u2011": "-"}
# Symbols that are drawn as the icon of that name, to match the icons beside them, unless the deck's fonts have them.
_DRAWN = {"♠": "spade", "♥": "heart", "❤": "heart", "♦": "diamond", "♣": "club", "★": "star", "⚔": "sword"}
_DRAWN |= {"✓": "check", "✔": "check", "✗": "cross", "✘": "cross", "⚡": "bolt", "☠": "skull"}


class NotPlain(Exception):
    """The word needs more than the first font, or more care than a space on each side."""


class Supply(Protocol):
    """What a chain draws on when its own fonts lack a character."""

    icon: Callable[[str], Icon]

    def han(self, language: str) -> str: ...
    def installed_for(self, character: str, han: str) -> Iterable[Sequence[Typeface]]: ...
    def note_installed(self, typeface: Typeface) -> None: ...


class Fragment(NamedTuple):
    """Text with no space or break in it. `before` and `after` are neighbours that its letters may join."""

    text: str
    right_to_left: bool = False
    before: str = ""
    after: str = ""


class _Stretch(NamedTuple):
    """Characters that are shaped together. With no `choice`, it is one that no font has or one drawn as an icon."""

    text: str
    choice: Choice | None
    script: str


class Chain:
    """Sets text in one voice. `own` are the fonts to try first, and end with the built-in one.

    `plain` gives the piece for a word or raises `NotPlain`, and `pieces` gives those for any fragment.
    """

    def __init__(self, own: Sequence[Choice], voice: Voice, supply: Supply) -> None:
        self._own, self._voice, self._supply = own, voice, supply
        self._shapers: dict[object, Shaper] = {}
        self._first = self._shaper(next(choice for choice in own if not choice.font.is_emoji))
        self.plain_font = self._first.font
        self._plain_characters: set[str] = set()
        self._choices = Memo(self._choice_for)
        self.plain = Memo(self._plain)
        self.pieces = Memo(self._pieces)
        self.space = Memo(self._space)

    def _shaper(self, choice: Choice, right_to_left: bool = False, raised: bool = False, han: str = "") -> Shaper:
        key = choice, right_to_left, raised, han
        if key not in self._shapers:
            voice = self._voice._replace(language=han) if han else self._voice
            self._shapers[key] = Shaper(choice, voice, right_to_left, raised, choice not in self._own)
        return self._shapers[key]

    def _has_plainly(self, character: str) -> bool:
        if not properties.is_simple(character):
            return False
        first = next((choice for choice in self._own if _has(choice, character)), None)
        return first is not None and first.font is self._first.font

    def _plain(self, word: str) -> Piece:
        if not self._plain_characters.issuperset(word):
            if word in ("†", "‡"):
                return self.pieces[Fragment(word)][0]
            if not all(map(self._has_plainly, set(word) - self._plain_characters)):
                raise NotPlain
            self._plain_characters.update(word)
        return self._first.shape(word)

    def _space(self, after: tuple[Shaper | None, bool]) -> Piece:
        """A space in one direction. It stays in the font of the word before it, whose maker chose its width."""
        shaper, right_to_left = after
        if shaper and shaper.cut.right_to_left == right_to_left and shaper.struck == self._voice.struck:
            return shaper.words[" "]
        return self._shaper(next(choice for choice in self._own if _has(choice, " ")), right_to_left).words[" "]

    @cached_property
    def _behind_icons(self) -> Shaper:
        return self._shaper(self._own[-1]).hidden()

    def icon(self, icon: Icon, text: str = properties.ICON) -> Piece:
        """An icon that stands for a typed symbol is copied as that symbol."""
        shaper, width = self._behind_icons, ICON_WIDTH + self._voice.tracking
        if text == properties.ICON:
            return Piece(text, (), shaper, width, icon=icon)
        return replace(shaper.stand_in(text, width), icon=icon)

    def _pieces(self, fragment: Fragment) -> tuple[Piece, ...]:
        stretches, pieces = self._stretches(fragment.text), []
        for index, (text, choice, script) in enumerate(stretches):
            if choice is None:
                pieces.append(self._without_a_font(text))
                continue
            han = self._supply.han(self._voice.language) if properties.is_east_asian(text[0]) else ""
            raised = script == _RAISED and not fragment.after.isspace()
            shaper = self._shaper(choice, fragment.right_to_left, raised, han)
            before = stretches[index - 1].text[-1] if index else fragment.before
            after = stretches[index + 1].text[0] if index + 1 < len(stretches) else fragment.after
            joins = fragment.right_to_left and (before.strip() or after.strip())
            pieces.append(shaper.shape(text, before, after) if joins else shaper.words[text])
        return tuple(pieces)

    def _stretches(self, text: str) -> list[_Stretch]:
        stretches: list[_Stretch] = []
        for cluster in properties.clusters("".join(c for c in text if not properties.is_control(c))):
            if cluster in _STAND_INS and not any(_has(choice, cluster) for choice in self._own):
                cluster = _STAND_INS[cluster]
            last = stretches[-1] if stretches else _Stretch("", None, "")
            if last.choice and _is_blank(cluster) and last.choice.font.has(" ") and not last.choice.font.is_emoji:
                choice: Choice | None = last.choice
            elif not (choice := self._choices[cluster]) and len(cluster) > 1 and not _is_drawn(cluster):
                # No one font has the letter and all its marks.
                stretches += [_Stretch(c, self._choices[c], "") for c in cluster if not properties.is_selector(c)]
                continue
            script = _RAISED if cluster in _RAISED else properties.script_of(cluster[0])
            if not script and choice not in self._own and last.choice and last.script and _has(last.choice, cluster):
                choice = last.choice  # scripts share some signs, and each font draws them to suit its own
            if choice and choice == last.choice and _go_together(last.script, script):
                stretches[-1] = _Stretch(last.text + cluster, choice, last.script or script)
            elif not all(map(properties.is_selector, cluster)):
                stretches.append(_Stretch(cluster, choice, script))
        return stretches

    def _choice_for(self, cluster: str) -> Choice | None:
        """The first font that has all of it. None for a symbol that is drawn as an icon, too."""
        choice = self.own_for(cluster)
        return choice if choice or _is_drawn(cluster) else self.fallback_for(cluster)

    def own_for(self, cluster: str) -> Choice | None:
        able = [choice for choice in self._own if _has(choice, cluster)]
        if properties.is_emoji(cluster):
            able.sort(key=lambda choice: not choice.font.colored)
        return able[0] if able else None

    def fallback_for(self, cluster: str) -> Choice | None:
        base = next((character for character in cluster if not properties.is_selector(character)), " ")
        han = self._supply.han(self._voice.language) if properties.is_east_asian(base) else "zh-hans"
        if choice := self._among(bundled.for_character(base, properties.is_emoji(cluster), han), cluster):
            return choice
        if choice := self._among(self._supply.installed_for(base, han), cluster):
            self._supply.note_installed(choice.typeface)
        return choice

    def _among(self, families: Iterable[Sequence[Typeface]], cluster: str) -> Choice | None:
        is_symbol = unicodedata.category(cluster[0]) in ("So", "Cn") or properties.is_emoji(cluster)
        for family in families:
            # A family's italic may lack what its upright has.
            if able := [typeface for typeface in family if typeface.maps(cluster[0])]:
                choice = choose(able, self._voice.weight, self._voice.italic)
                if _has(choice, cluster):
                    return choice._replace(slanted=False, thickened=False) if is_symbol else choice
        return None

    def _without_a_font(self, cluster: str) -> Piece:
        if _is_drawn(cluster):
            try:
                return self.icon(self._supply.icon(_DRAWN[cluster[0]]), cluster[0])
            except Mistake:
                pass  # the deck's own icon of that name is faulty
        return replace(self._shaper(self._own[-1]).words["?"], missing=cluster[0])


def _is_blank(cluster: str) -> bool:
    return unicodedata.category(cluster[0]) == "Zs" and cluster != "\u3000" and len(cluster) == 1


def _is_drawn(cluster: str) -> bool:
    return cluster.rstrip("\ufe0e\ufe0f") in _DRAWN


def _go_together(script: str, following: str) -> bool:
    if _RAISED in (script, following):
        return script == following
    return script == following or not script or not following


def _has(choice: Choice, cluster: str) -> bool:
    """HarfBuzz makes a space of any width from the plain one. An emoji font has digits only for its keycaps."""
    font = choice.font
    if font.is_emoji and cluster[0] < "\u2030" and not properties.is_emoji(cluster):
        return False
    return all(
        font.has(c) or properties.is_selector(c) or (c.isspace() and c > "\x85" and font.has(" ")) for c in cluster
    )
