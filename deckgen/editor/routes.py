"""What the editor's pages ask of the server. These routes are private to them."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from starlette.responses import FileResponse, Response

from card_data.common.errors import Mistake
from card_data.model.types import Model
from deckgen.editor import artwork, starting, uploads, views
from deckgen.editor.changes.applying import Change, Subject, form_of
from deckgen.editor.changes.fields import Json
from deckgen.editor.odds import chances_json
from deckgen.editor.printing import Choices, Order
from deckgen.editor.session import Session
from deckgen.editor.version import Gone
from deckgen.pipeline.options import Options
from deckgen.pipeline.paper.offsets import save_offset

_MOST_AT_ONCE = 100
_FOR_GOOD = {"Cache-Control": "private, max-age=86400, immutable"}


class Asked(Model):
    """All that a request may say. Each route reads what it needs, and a file comes as the body."""

    serial: int | None = None
    card: int = 0
    cards: tuple[int, ...] = ()
    side: Literal["front", "back"] = "front"
    words: str = ""
    name: str = ""
    folder: str = ""
    subject: Subject | None = None
    change: Change | None = None
    order: Order | None = None
    choices: Choices = Choices()
    landscape: bool = False
    job: int = 0
    file: int = 0
    page: int = 0
    pixels: int = 400
    bleed: bool = False


class Routes:
    """Each runs on the session's thread, and raises `Mistake` or `InputError`."""

    def __init__(self, session: Session) -> None:
        self._session, self._pictures = session, session.pictures
        self.reading: dict[str, Callable[[Asked], object]] = {
            each.__name__: each
            for each in (
                *(self.deck, self.start, self.faces, self.card, self.form, self.search, self.template, self.looks),
                *(self.chances, self.icons, self.art, self.gallery, self.picture, self.job, self.page, self.download),
            )
        }
        self.writing: dict[str, Callable[[Asked], object]] = {
            each.__name__: each
            for each in (self.open, self.new, self.change, self.undo, self.redo, self.order, self.offset)
        }

    def deck(self, _: Asked) -> Json:
        deck = self._session.deck
        return {"deck": deck and views.deck_json(deck)}

    def start(self, _: Asked) -> Json:
        return starting.start_json(self._session.folder, self._pictures)

    def faces(self, asked: Asked) -> Json:
        deck = self._session.opened()
        cards = [card for card in asked.cards[:_MOST_AT_ONCE] if card in deck.readable()[0].entries]
        return {str(card): views.sides_json(deck, self._pictures, card) for card in cards}

    def card(self, asked: Asked) -> Json:
        return views.card_json(self._session.opened(), self._pictures, asked.card)

    def form(self, asked: Asked) -> list[Json]:
        sections = form_of(*self._session.opened().readable(), asked.subject or Subject(form="deck"))
        return [section.as_json() for section in sections]

    def search(self, asked: Asked) -> list[int]:
        return views.found(self._session.opened(), asked.words)

    def template(self, asked: Asked) -> Json:
        return views.template_json(self._session.opened(), self._pictures, asked.card, asked.side)

    def looks(self, asked: Asked) -> list[Json]:
        return views.looks_json(self._session.opened(), self._pictures, asked.card)

    def chances(self, asked: Asked) -> list[Json]:
        deck = self._session.opened()
        version = deck.readable()[0]
        return [] if deck.broken else chances_json(version.kit, version.entry(asked.card))

    def icons(self, asked: Asked) -> list[Json]:
        return artwork.icons_json(self._session.opened().readable()[1], self._pictures, asked.words)

    def _beside(self, card: int) -> Path:
        """The file from which a card's pictures are named, or else the deck's."""
        deck = self._session.opened()
        version = deck.readable()[0]
        place = version.own_place(version.entries[card]) if card in version.entries else None
        return place.source.path if place else deck.folder / "deck.toml"

    def art(self, asked: Asked) -> Json:
        faces = self._session.opened().readable()[1]
        return artwork.art_json(faces, self._pictures, asked.name, self._beside(asked.card))

    def gallery(self, asked: Asked) -> list[str]:
        return artwork.pictures_in(self._beside(asked.card).parent)

    def picture(self, asked: Asked) -> Response:
        if (data := self._pictures.jpeg(asked.name, asked.pixels, asked.bleed)) is None:
            raise Gone("This picture has been forgotten.")
        return Response(data, media_type="image/jpeg", headers=_FOR_GOOD)

    def job(self, asked: Asked) -> Json:
        return self._session.printer.job(asked.job).as_json()

    def page(self, asked: Asked) -> Response:
        data = self._session.printer.job(asked.job).page(abs(asked.file), abs(asked.page), asked.pixels)
        return Response(data, media_type="image/jpeg", headers=_FOR_GOOD)

    def download(self, asked: Asked) -> Response:
        path = self._session.printer.job(asked.job).file(abs(asked.file))
        return FileResponse(path, filename=path.name)

    def open(self, asked: Asked) -> Json:
        self._session.open(starting.source_named(asked.name, self._session.folder))
        return self.deck(asked)

    def new(self, asked: Asked) -> Json:
        self._session.open(starting.new_deck(asked.name, asked.words, self._session.folder))
        return self.deck(asked)

    def change(self, asked: Asked) -> Json:
        if asked.change is None:
            raise Mistake("The request names no change.")
        return self._session.opened(asked.serial).change(asked.change) | self.deck(asked)

    def undo(self, asked: Asked) -> Json:
        self._session.opened(asked.serial).undo()
        return self.deck(asked)

    def redo(self, asked: Asked) -> Json:
        self._session.opened(asked.serial).redo()
        return self.deck(asked)

    def order(self, asked: Asked) -> Json:
        job = self._session.printer.start(asked.order or Order(what="cards"), self._session.opened(asked.serial))
        return {"job": job.number}

    def offset(self, asked: Asked) -> Json:
        save_offset(Options(flip=asked.choices.flip, offset=asked.choices.offset), landscape=asked.landscape)
        return {}

    def upload(self, asked: Asked, data: bytes) -> Json:
        """A picture for the open deck."""
        deck, beside = self._session.opened(asked.serial), self._beside(asked.card).parent
        path = uploads.keep_picture(asked.name, data, beside / "art", deck.folder)
        return {"name": path.relative_to(beside).as_posix()}

    def drop(self, asked: Asked, data: bytes) -> Json:
        """A file for a new deck. The first makes a folder named after `words`, and the rest name that `folder`."""
        root = self._session.folder
        into = root / asked.folder if asked.folder else starting.new_folder(asked.words, root)
        if asked.folder and into not in self._session.dropped:
            raise Mistake("Files can be dropped only into the folder that was made for them.")
        keep = uploads.keep_picture if uploads.is_picture(asked.name) else uploads.keep_list
        try:
            path = keep(asked.name, data, into, root)
        finally:
            if into.is_dir() and not any(into.iterdir()):
                into.rmdir()
        self._session.dropped.add(into)
        return {"folder": into.name, "path": path.relative_to(root).as_posix()}
