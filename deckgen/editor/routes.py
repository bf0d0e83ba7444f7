"""What the editor's pages ask of the server. These routes are private to them."""

from collections.abc import Callable
from pathlib import Path

from starlette.responses import FileResponse, Response

from card_data.common.errors import Mistake
from card_data.model.types import Model
from deckgen.editor import artwork, game_views, playtest_views, starting, uploads, views
from deckgen.editor.changes.applying import form_of
from deckgen.editor.changes.cells import table_json
from deckgen.editor.changes.fields import Json
from deckgen.editor.changes.requests import Change, Side, Subject
from deckgen.editor.deck import OpenDeck
from deckgen.editor.folders import rosters_in
from deckgen.editor.odds import chances_json
from deckgen.editor.printing import Choices, Order, rosters_for
from deckgen.editor.session import Session
from deckgen.editor.version import Gone
from deckgen.pipeline.options import Options
from deckgen.pipeline.paper.offsets import save_offset, saved_offset

_MOST_AT_ONCE = 100
_FOR_GOOD = {"Cache-Control": "private, max-age=86400, immutable"}


class Asked(Model):
    """All that a request may say. Each route reads what it needs, and a file comes as the body."""

    serial: int | None = None
    card: int = 0
    cards: tuple[int, ...] = ()
    side: Side = "front"
    step: int | None = None
    hand: int | None = None
    maps: tuple[str, ...] = ()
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
    phones: bool = False
    resume: bool = False


class Routes:
    """Each runs on the session's thread, and raises `Mistake` or `InputError`."""

    def __init__(self, session: Session) -> None:
        self._session, self._pictures = session, session.pictures
        self.reading: dict[str, Callable[[Asked], object]] = {
            each.__name__: each
            for each in (
                *(self.deck, self.start, self.faces, self.card, self.form, self.search, self.template, self.looks),
                *(self.chances, self.icons, self.art, self.gallery, self.picture, self.job, self.page, self.download),
                *(self.table, self.groups, self.tuck_box, self.rulebook, self.rules, self.question, self.answer),
                *(self.rosters, self.saved_offset, self.fights, self.tabletop, self.stats, self.versions),
            )
        }
        self.writing: dict[str, Callable[[Asked], object]] = {
            each.__name__: each
            for each in (self.open, self.new, self.change, self.undo, self.redo, self.order, self.offset, self.fight)
        }

    def _open(self, asked: Asked) -> OpenDeck:
        return self._session.opened(asked.serial)

    def deck(self, asked: Asked) -> Json:
        is_open = (asked.serial or self._session.latest) in self._session.decks
        return {"deck": views.deck_json(self._open(asked)) if is_open else None}

    def start(self, _: Asked) -> Json:
        return starting.start_json(self._session.folder, self._pictures)

    def faces(self, asked: Asked) -> Json:
        deck = self._open(asked)
        cards = [card for card in asked.cards[:_MOST_AT_ONCE] if card in deck.readable()[0].entries]
        return {str(card): views.sides_json(deck, self._pictures, card) for card in cards}

    def card(self, asked: Asked) -> Json:
        return views.card_json(self._open(asked), self._pictures, asked.card)

    def form(self, asked: Asked) -> list[Json]:
        sections = form_of(*self._open(asked).readable(), asked.subject or Subject(form="deck"))
        return [section.as_json() for section in sections]

    def search(self, asked: Asked) -> list[int]:
        return views.found(self._open(asked), asked.words)

    def template(self, asked: Asked) -> Json:
        return views.template_json(self._open(asked), self._pictures, asked.card, asked.side)

    def looks(self, asked: Asked) -> Json:
        return views.looks_json(self._open(asked), self._pictures, asked.card)

    def table(self, asked: Asked) -> Json:
        return table_json(self._open(asked).readable()[0])

    def groups(self, asked: Asked) -> list[Json]:
        return game_views.groups_json(self._open(asked))

    def tuck_box(self, asked: Asked) -> Json | None:
        return game_views.tuck_box_json(self._open(asked), self._pictures)

    def rulebook(self, asked: Asked) -> Json:
        return game_views.rulebook_json(self._open(asked), self._pictures)

    def rules(self, asked: Asked) -> Json:
        return game_views.rules_json(self._open(asked))

    def tabletop(self, asked: Asked) -> Json:
        return playtest_views.tabletop_json(self._open(asked), self._pictures)

    def stats(self, asked: Asked) -> Json:
        return playtest_views.stats_json(self._open(asked), asked.name, asked.maps, asked.hand)

    def versions(self, asked: Asked) -> list[str]:
        return playtest_views.versions_json(self._open(asked))

    def question(self, asked: Asked) -> Json | None:
        return game_views.question_json(self._open(asked))

    def answer(self, asked: Asked) -> Json:
        return game_views.answer_json(self._open(asked), self._pictures, asked.maps)

    def rosters(self, asked: Asked) -> list[tuple[str, str]]:
        return rosters_for(self._open(asked))

    def saved_offset(self, asked: Asked) -> tuple[float, float]:
        return saved_offset(asked.choices.flip, asked.landscape)

    def fights(self, _: Asked) -> Json:
        """What a fight can start from, and the address of any that is running."""
        root = self._session.folder
        return {
            "rosters": [path.relative_to(root).as_posix() for path in rosters_in(root)],
            "url": self._session.fight.url,
        }

    def fight(self, asked: Asked) -> Json:
        """From the roster that is named, if any, and with a `serial` by that deck's rules."""
        root, arguments = self._session.folder, ["--lan"] * asked.phones
        if asked.resume:
            arguments.append("--resume")
        elif asked.name:
            arguments.append(str(starting.source_named(asked.name, root)))
        if asked.serial and not asked.resume:
            kit = self._open(asked).readable()[0].kit
            arguments += ["--system", kit.system or ""] if kit.builtin else ["--kit", str(kit.path)]
        self._session.fight.start(root, arguments)
        return self.fights(asked)

    def chances(self, asked: Asked) -> list[Json]:
        deck = self._open(asked)
        version = deck.readable()[0]
        return [] if deck.broken else chances_json(version.kit, version.entry(asked.card))

    def icons(self, asked: Asked) -> list[Json]:
        return artwork.icons_json(self._open(asked).readable()[1], self._pictures, asked.words)

    def _beside(self, asked: Asked) -> Path:
        """The file from which a card's pictures are named, or else the deck's."""
        deck = self._open(asked)
        version = deck.readable()[0]
        place = version.own_place(version.entries[asked.card]) if asked.card in version.entries else None
        return place.source.path if place else deck.folder / "deck.toml"

    def art(self, asked: Asked) -> Json:
        faces = self._open(asked).readable()[1]
        return artwork.art_json(faces, self._pictures, asked.name, self._beside(asked))

    def gallery(self, asked: Asked) -> list[str]:
        return artwork.pictures_in(self._beside(asked).parent)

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
        return {"deck": views.deck_json(self._session.open(starting.source_named(asked.name, self._session.folder)))}

    def new(self, asked: Asked) -> Json:
        path = starting.new_deck(asked.name, asked.words, self._session.folder)
        return {"deck": views.deck_json(self._session.open(path))}

    def change(self, asked: Asked) -> Json:
        """Any `card` comes back drawn. Asking for it and its picture would add a third to the wait for each key."""
        if asked.change is None:
            raise Mistake("The request names no change.")
        deck = self._open(asked)
        done = deck.change(asked.change)
        chosen = views.drawn_json(deck, self._pictures, asked.card, asked.pixels)
        return done | {"deck": views.deck_json(deck) | {"chosen": chosen}}

    def undo(self, asked: Asked) -> Json:
        self._open(asked).undo(asked.step)
        return self.deck(asked)

    def redo(self, asked: Asked) -> Json:
        self._open(asked).redo()
        return self.deck(asked)

    def order(self, asked: Asked) -> Json:
        job = self._session.printer.start(asked.order or Order(what="cards"), self._open(asked))
        return {"job": job.number}

    def offset(self, asked: Asked) -> Json:
        save_offset(Options(flip=asked.choices.flip, offset=asked.choices.offset), landscape=asked.landscape)
        return {}

    def upload(self, asked: Asked, data: bytes) -> Json:
        """A picture for the open deck."""
        deck, beside = self._open(asked), self._beside(asked).parent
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
