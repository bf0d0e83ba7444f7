"""Serves a folder of our own HTML, scripts and styles."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from card_web.guard import STATIC, refusal

# Windows takes these from its registry, where a script is often plain text, which a browser will not run.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_KIT = Path(__file__).with_name("kit")


def page(request: Request, file: Path) -> HTMLResponse:
    """An HTML file, in which `{{static}}` stands for the address of its folder."""
    return HTMLResponse(file.read_text("utf-8").replace("{{static}}", f"{STATIC}/{request.state.token}"))


def static_route(folder: Path) -> Route:
    """A site's files, with the scripts that both sites share as its `kit/`. Only those there now can be asked for."""
    found = ((root, path) for root, top in ((folder, folder), (_KIT.parent, _KIT)) for path in top.rglob("*"))
    files = {path.relative_to(root).as_posix(): path for root, path in found if path.suffix in _TYPES}

    async def send(request: Request) -> Response:
        if (path := files.get(request.path_params["name"])) is None:
            return refusal(404, "There is no such file.")
        return Response(path.read_bytes(), media_type=_TYPES[path.suffix])

    return Route(f"{STATIC}/{{name:path}}", send)
