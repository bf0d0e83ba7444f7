"""The editor as a guarded web application."""

import asyncio
import errno
import gc
import json
import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from card_data.common import limits
from card_data.common.console import describe
from card_data.common.errors import InputError, Mistake
from card_data.model.builtin import SHIPPED
from card_data.reading.loader import read_kit
from card_web.guard import Guard, holder_of, new_token, refusal
from card_web.pages import page, static_route
from card_web.serving import listen, open_browser, serve
from deckgen.editor.changes.cells import Clash
from deckgen.editor.routes import Asked, Routes
from deckgen.editor.session import Session
from deckgen.editor.wording import fix_json
from deckgen.pipeline.sources import deck_beside

_PAGES = Path(__file__).with_name("pages")
_USUAL_PORT = 8731
_FILE_ROUTES = ("upload", "drop")
_STATUSES = {"clash": 409, "broken": 409, "overtaken": 409, "gone": 410, "disk": 507, "request": 400}


def _json(value: object, status: int = 200) -> Response:
    """In ASCII, so that half a surrogate pair in a file's name does no harm."""
    return Response(json.dumps(value), status, media_type="application/json")


def _failure(kind: str, message: str, fix: str = "", **more: str) -> Response:
    words = fix_json(message, fix)
    return _json({"ok": False, "kind": kind, "error": words.pop("message"), **words, **more}, _STATUSES.get(kind, 422))


def _unreadable(error: ValidationError) -> Response:
    if any(each["type"] == "string_too_long" for each in error.errors(include_url=False)):
        return _failure("request", f"The text is past the limit of {limits.TEXT_CHARS:,} characters.", "Shorten it.")
    if any(each["type"] == "too_long" for each in error.errors(include_url=False)):
        return _failure(
            "request", f"That is past the limit of {limits.CELLS_AT_ONCE:,} cells at once.", "Change fewer."
        )
    return _failure("request", "The request cannot be read.", "Reload the page.")


def _answer(route: Callable[[], object]) -> Response:
    try:
        answer = route()
    except Clash as clash:
        return _failure(clash.kind, clash.message, theirs=clash.theirs)
    except Mistake as error:
        return _failure(error.kind, error.message, error.fix)
    except InputError as error:
        return _failure("value", error.problems[0].message, error.problems[0].fix)
    except OSError as error:
        if error.errno == errno.ENAMETOOLONG:
            return _failure("value", "The name is past this disk's limit of length.", "Shorten it.")
        return _failure("disk", describe(error).removeprefix("error: "))
    return answer if isinstance(answer, Response) else _json(answer)


def application(session: Session, token: str) -> Guard:
    routes = Routes(session)

    async def api(request: Request) -> Response:
        name, is_post = request.path_params["name"], request.method == "POST"
        query = {key: value for key, value in request.query_params.items() if key != "token"}
        route: Callable[[], object]
        try:
            body = await request.body()
            if is_post and name in _FILE_ROUTES:
                route = partial(routes.upload if name == "upload" else routes.drop, Asked.model_validate(query), body)
            elif found := (routes.reading | routes.writing if is_post else routes.reading).get(name):
                route = partial(found, Asked.model_validate_json(body) if is_post else Asked.model_validate(query))
            else:
                return _failure("request", "There is no such request.")
        except ValidationError as error:
            return _unreadable(error)
        except HTTPException as error:  # from the guard, which counts a body as it comes
            return refusal(error.status_code, error.detail)
        except ClientDisconnect:
            return _failure("request", "The request was cut short.")
        return await session.work(partial(_answer, route))

    async def home(request: Request) -> Response:
        return page(request, _PAGES / "index.html")

    async def events(_: Request) -> Response:
        return session.changes.stream(session.news)

    async def news(_: Request) -> Response:
        return JSONResponse(session.news())

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        following = asyncio.create_task(session.keep_up())
        yield
        following.cancel()
        session.close()

    def most_bytes(path: str) -> int:
        return limits.FILE_BYTES if path.removeprefix("/api/") in _FILE_ROUTES else limits.REQUEST_BYTES

    own = [
        Route("/", home),
        Route("/events", events),
        Route("/news", news),
        Route("/api/{name}", api, methods=["GET", "POST"]),
    ]
    app = Starlette(routes=[*own, static_route(_PAGES)], lifespan=lifespan)
    return Guard(app, lambda given: holder_of(given, {token: True}), most_bytes=most_bytes)


def _session(source: str | None, allow: Sequence[Path]) -> Session:
    """A file that is missing is refused at once. One that has an error opens, and the page shows it."""
    allow = [Path(os.path.abspath(folder)) for folder in allow]
    if source is None or (source.lower() in SHIPPED and not Path(source).is_file()):
        session = Session(Path.cwd(), allow)
        if source:
            session.open(source.lower())
        return session
    path = Path(os.path.abspath(source))
    if not path.is_file():
        read_kit(source)
    session = Session(path.parent, allow)
    session.open(deck_beside(path) or path)
    return session


def edit(source: str | None, allow: Sequence[Path], port: int | None, browse: bool, say: Callable[[str], None]) -> None:
    """Serve until Ctrl-C. `say` is given the address. Raises `InputError`."""
    session, token = _session(source, allow), new_token()
    listener = listen(port, _USUAL_PORT)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/?token={token}"
    # Reading a deck makes many objects and few cycles, and a search of them would hold up an edit.
    gc.freeze()
    gc.set_threshold(200_000, 20, 20)
    gc.enable()
    say(url)
    if browse:
        open_browser(url)
    try:
        serve(application(session, token), listener, session.changes.close)
    finally:
        session.close()
