"""A typed line once it is shaped, ready to be broken to any width. Every length here is in ems."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from operator import attrgetter

from deckgen.text.scripts.breaks import emergency_breaks
from deckgen.text.shaping import Piece

_WIDTH, _ROOM = attrgetter("width"), attrgetter("room")


def edges_of(pieces: list[Piece], crowded: bool = False) -> list[float]:
    return list(accumulate(map(_ROOM if crowded else _WIDTH, pieces), initial=0.0))


@dataclass(slots=True)
class Paragraph:
    """`pieces` are in reading order, and `edges` are where each starts. The other lists count in pieces.

    A row may stop at one of the `ends`, where it gains any of the `hyphens`. It stops at a `glued` space only
    if the text would not fit otherwise, and at an `emergency` end only within a word that is too wide.
    """

    pieces: list[Piece]
    edges: list[float]
    ends: Sequence[int]
    is_uniform: bool = False  # its pieces are words of one shaper, with one space between each two
    glued: Sequence[int] = ()
    hyphens: Mapping[int, Piece] | None = None
    levels: Sequence[int] = ()  # of the bidirectional algorithm; none if all runs from left to right
    starts_right: bool = False
    rise: float = 0.0
    drop: float = 0.0
    is_tall: bool = False
    bullet: "Paragraph | None" = None
    gap: bool = False  # a blank line comes before it
    trail: float = 0.0  # the tracking after a row's last letter, which takes no room
    is_crowded: bool = False
    emergency: Sequence[int] = ()
    _finer: "dict[int, Paragraph] | None" = field(default=None, repr=False)

    def crowd(self) -> None:
        """Counts each piece's `room` in place of its width, so that kerning never costs a row."""
        if (edges := edges_of(self.pieces, True))[-1] < self.edges[-1] - 1e-9:
            self.edges, self.is_crowded, self._finer = edges, True, None

    def hyphen_room(self, end: int) -> float:
        return self.hyphens[end].width if self.hyphens and end in self.hyphens else 0.0

    def word_at(self, start: int) -> str:
        """The text from a piece to the next place where a row may end."""
        at = bisect_right(self.ends, start)
        return "".join(piece.text for piece in self.pieces[start : self.ends[at] if at < len(self.ends) else None])

    def finer(self, urgency: int) -> "Paragraph":
        """The same text with its pieces cut at the emergency breaks of that urgency."""
        if self._finer is None:
            self._finer = {}
        if urgency not in self._finer:
            self._finer[urgency] = self._cut(urgency)
        return self._finer[urgency]

    def _cut(self, urgency: int) -> "Paragraph":
        cuts = sorted(emergency_breaks("".join(piece.text for piece in self.pieces), urgency))
        pieces: list[Piece] = []
        levels: list[int] = []
        moved, start = [0], 0  # `moved` is where each piece went
        for index, piece in enumerate(self.pieces):
            end = start + len(piece.text)
            if inner := cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]:
                bounds = pairwise([start, *inner, end])
                parts = [piece.shaper.words[piece.text[low - start : high - start]] for low, high in bounds]
            else:
                parts = [piece]
            pieces += parts
            if self.levels:
                levels += [self.levels[index]] * len(parts)
            moved.append(len(pieces))
            start = end
        allowed = set(cuts)
        offsets = accumulate(len(piece.text) for piece in pieces)
        return replace(
            self,
            pieces=pieces,
            edges=edges_of(pieces, self.is_crowded),
            ends=[moved[end] for end in self.ends],
            glued=[moved[end] for end in self.glued],
            hyphens={moved[end]: hyphen for end, hyphen in (self.hyphens or {}).items()},
            is_uniform=False,
            levels=levels,
            emergency=[index for index, offset in enumerate(offsets, 1) if offset in allowed],
            _finer=None,
        )
