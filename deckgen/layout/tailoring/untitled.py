"""Alters the templates that have no title band: a prompt, a flash card's sides, a picture with no name, and a back."""

from functools import cached_property

from card_data.model.units import Length
from deckgen.art.finished import lies_sideways, own_bleed, share_lost
from deckgen.drawing.geometry import Rect
from deckgen.layout.job import Job
from deckgen.layout.tailoring.gauging import Contents, height_of, keeps_words_whole, letters, shared_size
from deckgen.layout.tailoring.pattern import Alterations, Pattern, alter
from deckgen.text.fitting import SMALLEST

# The largest type of each on a poker card.
LARGEST = {
    "phrase": 21,
    "phrase-short": 54,
    "phrase-long": 17,
    "answer": 24,
    "answer-short": 36,
    "answer-long": 16,
}
_LARGEST_NOTE, _LARGEST_CAPTION = 11, 20
_FULL = 0.7  # of its room, that a text may take
_NOTES = 0.27  # of the card's height, that the flavour may take
_WORD = 12  # letters: so few stay on one line
_USUAL_ART = 0.42
_MOST_LOST = 0.07  # of a picture that fills the card: more would cut into the title of one that is a card


class Phrased(Pattern):
    """Its words are as large as the deck's can be, and any picture takes the rest."""

    @cached_property
    def _measure(self) -> float:
        return self.width - self.mm(7).points

    def cramped(self, job: Job) -> Alterations:
        """A second card would have no title to say what it goes on from."""
        edge = self.mm(1.6)
        return alter("text", min_size=SMALLEST, line_height=1.1, left=edge, right=edge, top=edge, bottom=edge)

    def roomy(self, job: Job) -> Alterations:
        if not self.composer.content(job, "picture"):
            return self._lettered
        face = self.composer.contents(job)
        spare = self._room(face) - self._text_height(face.get("text", ""), self._text_size)
        if not self.is_cropped(job) and (art := self.picture(job)):
            spare = min(spare, self._measure * art.height / art.width)
        return self._lettered + alter("picture", height=Length(round(max(spare, self.height * _USUAL_ART))))

    def _text_height(self, text: str, size: float) -> float:
        return height_of(text, self.boxes["text"], size, self._measure) / _FULL

    def _room(self, face: Contents) -> float:
        taken = sum(self.line_height(face, name, self._measure) for name in ("type", "footer"))
        taken += self.line_height(face, "flavor", self._measure, self._note_size)
        return self.height - taken - self.mm(6 + 10 * ("stats" in face) + 5 * ("foot" in face)).points

    @cached_property
    def _note_size(self) -> float:
        def fits(face: Contents, size: float) -> bool:
            return self.line_height(face, "flavor", self._measure, size) <= self.height * _NOTES

        faces = [face for face in self.sample if "flavor" in face]
        return shared_size(self.boxes["flavor"].size, self.pt(_LARGEST_NOTE), faces, fits)

    @cached_property
    def _text_size(self) -> float:
        box = self.boxes["text"]

        def fits(face: Contents, size: float) -> bool:
            text, room = face["text"], self._room(face)
            room -= self.height * (0.55 if "picture" in face else 0.25 if "icon" in face else 0)
            if letters(text) <= _WORD and " " not in text:
                room = min(room, self._text_height("x", size))
            return self._text_height(text, size) <= room and keeps_words_whole(text, box, size * 1.1, self._measure)

        faces = [face for face in self.sample if "text" in face]
        return shared_size(box.size, self.pt(LARGEST[self.template]), faces, fits)

    @cached_property
    def _lettered(self) -> Alterations:
        return alter("text", size=self._text_size) + alter("flavor", size=self._note_size)


class Nameless(Pattern):
    """A picture that is not of the card's shape is shown whole, over any words."""

    def roomy(self, job: Job) -> Alterations:
        framed = self.framed(job)
        return framed and framed + alter("picture", above="name") + self._caption

    def framed(self, job: Job) -> Alterations:
        art, card, look = self.picture(job), Rect(0, 0, *self.size), job.scope.look
        if art is None or look is None or look.art_fit or look.art_bleed is not None or self.is_cropped(job):
            return ()
        if share_lost(art, own_bleed(art, card).round(card)) <= _MOST_LOST or lies_sideways(art, card, None):
            return ()
        frame = alter("picture", stroke="{color} dark", radius=self.mm(2.5).points, padding=self.mm(2).points)
        return alter("picture", fit="contain", bleed=False) + frame

    @cached_property
    def _caption(self) -> Alterations:
        box = self.boxes["text"]

        def fits(face: Contents, size: float) -> bool:
            return self.line_height(face, "text", self.width - 2 * box.padding, size) <= self.height * _NOTES

        size = shared_size(box.size, self.pt(_LARGEST_CAPTION), [face for face in self.sample if "text" in face], fits)
        return alter("text", size=size, align="center", weight="semibold", fill="") if size > box.size else ()


class Back(Nameless):
    """A picture that many backs share is a pattern, and fills them. One for each card is shown whole."""

    def roomy(self, job: Job) -> Alterations:
        pictures = {face["picture"] for face in self.sample if "picture" in face}
        return self.framed(job) if len(pictures) > max(2, len(self.sample) / 2) else ()
