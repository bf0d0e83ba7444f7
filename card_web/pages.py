"""Serves a folder of our own HTML, scripts and styles."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from card_web.guard import STATIC, refusal

# Windows takes these from its registry, where a script is often plain text, which a browser will not run.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def page(request: Request, file: Path) -> HTMLResponse:
    """An HTML file, in which `{{static}}` stands for the address of its folder."""
    return HTMLResponse(file.read_text("utf-8").replace("{{static}}", f"{STATIC}/{request.state.token}"))


def static_route(folder: Path) -> Route:
    """Only the files that are there as the server starts can be asked for."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.suffix in _TYPES}

    async def send(request: Request) -> Response:
        if (path := files.get(request.path_params["name"])) is None:
            return refusal(404, "There is no such file.")
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    return Route(f"{STATIC}/{{name:path}}", send)
