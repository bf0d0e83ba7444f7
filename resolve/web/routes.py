"""The routes, and which tokens may use each."""

import asyncio
import io
import re
from collections.abc import Callable, Collection
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, TypeVar

import segno
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from card_data.common import limits
from card_data.common.console import describe
from card_data.common.errors import InputError, Remedy, excerpt
from card_web import guard
from card_web.events import Changes
from card_web.guard import STATIC, address_of, holder_of, is_local
from card_web.pages import page, static_route
from resolve.errors import Illegal, Refused, Stale, Unreadable
from resolve.fights.campaign import recap_of_fight, recap_of_party
from resolve.fights.fight import Fight
from resolve.notation.words import find_fighter, tidy
from resolve.views.recap_pages import web_page
from resolve.views.reply import Json, accepted, refusal
from resolve.web.camp import Camp, camp, follow_kit, parties, reopened
from resolve.web.faces import Faces
from resolve.web.hands import form_json
from resolve.web.next_fight import Plan, fairness, next_fight, offer, trial
from resolve.web.room import Forbidden, Holder, Role
from resolve.web.rulings import Tap, request_for
from resolve.web.table import Table
from resolve.web.views import Views

PAGES = Path(__file__).with_name("pages")
_ANYONE: tuple[Role, ...] = ("referee", "table", "join", "seat")
_HAND_OVER = "On the referee's page there, choose Players, then Use another device."
_FONTS = ("Regular", "Bold", "Black")
_KEPT = {"Cache-Control": "private, max-age=86400"}
# A kit's picture is only ever an image: opened by itself, an SVG could otherwise run a script.
_INERT = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"}

B = TypeVar("B", bound=BaseModel)


class _Body(BaseModel):
    model_config = ConfigDict(strict=True)


class _Seat(_Body):
    fighter: str
    device: str = Field("", pattern=r"^([\w-]{16,64})?$")


class _Move(_Body):
    revision: int
    fighter: str | None = None


class _Pick(_Move):
    throw: str


class _Card(_Body):
    fighter: str
    card: str | None = None
    more: str = ""
    answers: dict[str, Annotated[list[Annotated[str, Field(max_length=200)]], Field(max_length=limits.FIGHTERS)]] = (
        Field({}, max_length=100)
    )


class _Play(_Card):
    revision: int


class _Ki(_Move):
    use: str


class _Line(_Body):
    revision: int
    line: str
    tap: str = Field("", max_length=64)


class _Settings(_Body):
    door_open: bool | None = None
    hide_health: bool | None = None
    address: str | None = None


class _Handover(_Body):
    open: bool


class Site:
    """`reached` says that some other device has made a request."""

    def __init__(self, table: Table, views: Views) -> None:
        self.table, self.views, self.changes, self.reached = table, views, Changes(), False
        self._faces, self._trying = Faces(table.fight.roster), asyncio.Lock()

    def holder(self, token: str) -> Holder | None:
        """For the guard."""
        room, handed = self.table.room, self.views.handover.token
        return room.holder(token) or holder_of(token, {handed: Holder("referee", room.store.referee, was_handed=True)})

    def app(self) -> Starlette:
        """It must stand behind the guard, which says whose each request is."""
        routes = [
            self._get("/", _ANYONE, lambda request, _: page(request, PAGES / "index.html")),
            self._get("/api/state", _ANYONE, lambda _, holder: self.views.state(holder)),
            self._get("/api/page", _ANYONE, lambda _, holder: self.views.page(holder)),
            self._get("/api/events", _ANYONE, self._events),
            self._get("/api/cards", _ANYONE, lambda *_: self._faces.json),
            self._get("/api/setup", ["referee"], lambda *_: offer(self.table.fight)),
            self._get("/api/parties", ["referee"], lambda *_: parties(self.table.fight)),
            self._get("/api/lines", ["referee"], lambda *_: self.views.lines()),
            self._get(f"{STATIC}/recap", ["referee", "seat"], self._recap),
            Route("/api/fairness", self._fairness, methods=["POST"]),
            self._post("/api/camp", ["referee"], Camp, self._make_camp),
            self._post("/api/follow", ["referee"], Camp, lambda _, body: follow_kit(self.table.fight, body)),
            self._post("/api/reopen", ["referee"], _Move, self._reopen),
            self._get(f"{STATIC}/pictures/{{number}}", _ANYONE, self._picture),
            self._get(f"{STATIC}/fonts/{{weight}}", _ANYONE, _font),
            self._get(f"{STATIC}/invitation", ["referee", "table"], self._invitation),
            self._get(f"{STATIC}/handover", ["referee"], self._handover_code),
            self._post("/api/handover", ["referee"], _Handover, self._hand_over),
            self._post("/api/join", ["join"], _Seat, self._join),
            self._post("/api/pick", ["seat"], _Pick, self._pick),
            self._post("/api/form", ["seat", "referee"], _Card, self._form),
            self._post("/api/move", ["seat", "referee"], _Play, self._move),
            self._post("/api/auto", ["referee"], _Move, self._leave),
            self._post("/api/ruling", ["referee"], Tap, self._rule),
            self._post("/api/ki", ["seat"], _Ki, self._spend),
            self._post("/api/free", ["referee", "seat"], _Seat, self._free),
            self._post("/api/line", ["referee"], _Line, self._line),
            self._post("/api/late", ["referee"], _Move, self._late),
            self._post("/api/settings", ["referee"], _Settings, self._settings),
            self._post("/api/fight", ["referee"], Plan, self._begin),
            static_route(PAGES),
        ]
        kinds = (Refused, InputError, OSError, HTTPException, ClientDisconnect)
        return Starlette(routes=routes, exception_handlers=dict.fromkeys(kinds, _failure))

    def _admit(self, request: Request, roles: Collection[Role]) -> Holder:
        """The token is looked up again, since a seat may be freed while its request is on the way."""
        holder = self.holder(request.state.token)
        if holder is None or holder.role not in roles:
            raise Forbidden("This address does not allow that.")
        is_here = is_local(request.scope)
        self.reached = self.reached or not is_here
        if holder.was_handed:
            if self.views.handover.device is None:
                self.changes.tell()  # the code leaves the referee's screen
            if not self.views.handover.admits(address_of(request.scope)):
                raise Forbidden("Another device has used this address.", _HAND_OVER)
        elif holder.role == "referee" and not is_here:
            raise Forbidden("This address works only on the computer that runs the fight.", _HAND_OVER)
        return holder

    def _get(self, path: str, roles: Collection[Role], answer: Callable[[Request, Holder], Json | Response]) -> Route:
        async def endpoint(request: Request) -> Response:
            result = answer(request, self._admit(request, roles))
            return result if isinstance(result, Response) else JSONResponse(result)

        return Route(path, endpoint)

    def _post(
        self, path: str, roles: Collection[Role], kind: type[B], act: Callable[[Holder, B], Json | None]
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            data = await request.body()
            holder, body = self._admit(request, roles), _read(kind, data)
            if isinstance(body, _Move | _Play | _Line | Tap | Plan | Camp):
                self.table.check(body.revision)
            if isinstance(body, _Move | _Play | _Line | Tap) and self.catch_up():
                raise Stale("The party was changed elsewhere, so nothing was played.", "Look again: this is how it is.")
            result = act(holder, body)
            if kind is not _Card:  # a form changes nothing, and nobody else may learn that it was opened
                self.changes.tell()
            return JSONResponse(result or self.views.state(holder))

        return Route(path, endpoint, methods=["POST"])

    def _events(self, request: Request, holder: Holder) -> Response:
        def view() -> Json | None:
            return self.views.page(holder) if self.holder(request.state.token) else None

        return self.changes.stream(view, lambda seen: to_json(seen).decode())  # json would slow a reveal by a sixth

    def _picture(self, request: Request, holder: Holder) -> Response:
        number = request.path_params["number"]
        if not re.fullmatch("[0-9]{1,9}", number) or int(number) >= len(self._faces.pictures):
            raise HTTPException(404)
        try:
            data, kind = self._faces.pictures[int(number)].read()
        except InputError:
            raise HTTPException(404) from None
        return Response(data, media_type=kind, headers=_INERT | {"Cache-Control": "private, max-age=600"})

    def _invitation(self, request: Request, holder: Holder) -> Response:
        if holder.role != "referee" and not self.table.room.store.door_open:
            raise Forbidden("The referee has shut the door.")
        return _code(self.views.join_url)

    def _handover_code(self, request: Request, holder: Holder) -> Response:
        if not self.views.handover.token:
            raise HTTPException(404)
        return _code(self.views.handover_url)

    def _hand_over(self, holder: Holder, body: _Handover) -> Json:
        if holder.was_handed:
            raise Forbidden("Only the computer that runs the fight can hand it over.")
        handover = self.views.handover
        if not body.open:
            handover.take_back()
            return accepted()
        handover.offer()
        return accepted(token=handover.token, url=self.views.handover_url)

    def _join(self, holder: Holder, body: _Seat) -> Json:
        state = self.table.state
        seat = find_fighter(state, tidy(body.fighter))
        token = self.table.room.join(state, seat, body.device)
        return accepted(token=token, fighter=state.fighters[seat].name)

    def _pick(self, holder: Holder, body: _Pick) -> None:
        self.table.pick(holder, body.fighter, body.throw)

    def _form(self, holder: Holder, body: _Card) -> Json:
        return form_json(self.table.form(holder, body.fighter, (body.card, body.more), body.answers)[1])

    def _move(self, holder: Holder, body: _Play) -> None:
        self.table.move(holder, body.fighter, (body.card, body.more), body.answers)

    def _leave(self, holder: Holder, body: _Move) -> None:
        self.table.leave_to_program(body.fighter or "")

    def _rule(self, holder: Holder, body: Tap) -> Json:
        return self.views.state(holder, self.table.rule(request_for(self.table.state, body)))

    def _spend(self, holder: Holder, body: _Ki) -> None:
        self.table.spend(holder, body.fighter, body.use)

    def _free(self, holder: Holder, body: _Seat) -> None:
        table = self.table
        if holder.role == "seat":
            table.own_seat(holder, body.fighter)
        table.room.free(table.state, find_fighter(table.state, tidy(body.fighter)))

    def _line(self, holder: Holder, body: _Line) -> Json:
        return self.views.state(holder, self.table.line(body.line, body.tap))

    def _late(self, holder: Holder, body: _Move) -> None:
        self.table.go_without(body.fighter)

    def _settings(self, holder: Holder, body: _Settings) -> None:
        if body.address is not None and body.address not in self.views.addresses:
            raise Illegal(f'This server is not at "{excerpt(body.address)}".')
        self.table.room.keep(**body.model_dump(exclude_none=True))

    def _begin(self, holder: Holder, body: Plan) -> None:
        self._go_on(next_fight(self.table.fight, body, self.table.next_seed))

    def _make_camp(self, holder: Holder, body: Camp) -> None:
        self._go_on(camp(self.table.fight, body, self.table.next_seed))

    def _reopen(self, holder: Holder, body: _Move) -> None:
        self._go_on(reopened(self.table.fight))

    def catch_up(self) -> bool:
        """Between fights, open the party afresh if it has been changed elsewhere. Raises `Refused` or `InputError`."""
        fight = self.table.fight
        if is_behind := fight.between_fights and fight.is_behind_party():
            self._go_on(camp(fight, Camp(revision=self.table.revision), self.table.next_seed))
            self.changes.tell()
        return is_behind

    def _go_on(self, fight: Fight) -> None:
        self.table.begin(fight)
        self._faces = Faces(fight.roster)

    async def _fairness(self, request: Request) -> Response:
        data = await request.body()
        self._admit(request, ["referee"])
        async with self._trying:
            return JSONResponse(await run_in_threadpool(fairness, trial(self.table.fight, _read(Plan, data))))

    def _recap(self, request: Request, holder: Holder) -> Response:
        fight = self.table.fight
        recap = recap_of_party(fight.party_kept) if fight.party_kept else recap_of_fight(fight)
        return Response(
            web_page(recap), media_type="text/html", headers={"Content-Disposition": "attachment; filename=recap.html"}
        )


def _read(kind: type[B], data: bytes) -> B:
    try:
        return kind.model_validate_json(data)
    except ValidationError as error:
        first, needed = (
            error.errors()[0],
            (f'"{key}"' for key, field in kind.model_fields.items() if field.is_required()),
        )
        place = f'"{excerpt(first["loc"][0])}"' if first["loc"] else "The request"
        if first["type"] == "too_long":
            raise Unreadable(f"{place} is past the limit of {first['ctx']['max_length']:,}.", "Use fewer.") from None
        fix = f"Send a JSON object with {' and '.join(needed) or 'the settings to change'}."
        raise Unreadable(f"{place} cannot be used: {first['msg']}.", fix) from None


def _code(url: str) -> Response:
    picture = io.BytesIO()
    segno.make(url, micro=False).save(picture, kind="svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


def _font(request: Request, holder: Holder) -> Response:
    """The cards' own typeface, from its package."""
    spec, weight = find_spec("font_source_sans_pro"), request.path_params["weight"]
    if weight not in _FONTS or spec is None or spec.origin is None:
        raise HTTPException(404)
    path = Path(spec.origin).with_name("files") / f"SourceSansPro-{weight}.otf"
    return Response(path.read_bytes(), media_type="font/otf", headers=_KEPT)


async def _failure(request: Request, error: Any) -> Response:
    if isinstance(error, Refused):
        status = 409 if isinstance(error, Stale) else 403 if isinstance(error, Forbidden) else 422
        is_tapped = request.url.path in ("/api/ruling", "/api/move", "/api/ki") and status == 422
        return JSONResponse(refusal(error) | ({"error": f"{error.message.rstrip('.')}."} if is_tapped else {}), status)
    if isinstance(error, InputError):
        first = next(problem for problem in error.problems if problem.severity == "error")
        fix = first.fix.on_page if isinstance(first.fix, Remedy) and first.kind == "party" else first.fix
        return JSONResponse(refusal(Unreadable(first.message, fix)), 422)
    if isinstance(error, OSError):
        reason = describe(error) if request.state.holder.role == "referee" else "Tell the referee."
        return guard.refusal(507, f"That could not be saved, so it was not played. {reason}")
    if isinstance(error, HTTPException):
        return guard.refusal(error.status_code, error.detail)
    return guard.refusal(400, "The request was cut short.")
