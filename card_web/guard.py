"""Stands before every route of a local server, so that only its own pages and its own people reach it.

A request must name one of the server's own hosts, come from no other site's page, and carry a token: as
`Authorization: Bearer TOKEN`, as `?token=`, or for a page's files in a path that starts `/static/TOKEN/`. There are no
cookies, since a browser would send those to every other server on the machine.
"""

import secrets
import time
from collections.abc import Callable, Collection, Mapping
from typing import TypeVar
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from card_data.common import limits

T = TypeVar("T")
LOOPBACK = frozenset({"127.0.0.1", "localhost", "::1"})
STATIC = "/static"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; font-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}
_FORWARDING = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
_BURST_SECONDS = 5
_GUESSES = 5  # requests a second with a wrong token, from one address
_MOST_CALLERS = 4096


def new_token() -> str:
    """Hex, so that it never starts with a hyphen and a double click selects all of it."""
    return secrets.token_hex(16)


def holder_of(token: str, holders: Mapping[str, T]) -> T | None:
    """Looks a token up in a time that does not tell how much of it was right."""
    given, found = token.encode("utf-8", "replace"), None
    for known, holder in holders.items():
        if secrets.compare_digest(known.encode(), given):
            found = holder
    return found


def refusal(status: int, message: str) -> JSONResponse:
    return JSONResponse({"version": 1, "ok": False, "error": message, "error_kind": "illegal"}, status)


def address_of(scope: Scope) -> str:
    """Where a request came from. For one that came through a tunnel, that is this computer."""
    return str((scope.get("client") or ("",))[0])


def is_local(scope: Scope) -> bool:
    """Whether a request was made on this computer. A tunnel's come from loopback too, but name it or its client."""
    headers = Headers(scope=scope)
    is_direct = _name_of(headers.get("host", "").lower()) in LOOPBACK and not any(map(headers.get, _FORWARDING))
    return is_direct and address_of(scope) in LOOPBACK


class _Allowance:
    """So many requests a second for each caller, and a few seconds' worth at once."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._left: dict[object, tuple[float, float]] = {}

    def take(self, caller: object) -> bool:
        now, most = time.monotonic(), self._rate * _BURST_SECONDS
        left, then = self._left.pop(caller, (most, now))
        left = min(most, left + (now - then) * self._rate)
        if len(self._left) >= _MOST_CALLERS:
            del self._left[next(iter(self._left))]
        self._left[caller] = (left - 1 if left >= 1 else left), now
        return left >= 1


class Guard:
    """`holder` says whose a token is, or None. A route finds the answer in `request.state.holder`.

    `hosts` are the names and addresses that the server goes by. `public_url` is that of a tunnel to it.
    `most_bytes` is the largest body that a path accepts.
    """

    def __init__(
        self,
        app: ASGIApp,
        holder: Callable[[str], object | None],
        hosts: Collection[str] = LOOPBACK,
        public_url: str = "",
        most_bytes: Callable[[str], int] = lambda path: limits.REQUEST_BYTES,
    ) -> None:
        self._app, self._holder, self._most_bytes = app, holder, most_bytes
        public = urlsplit(public_url.lower())
        self._hosts = {host.lower() for host in hosts} | set(filter(None, [public.hostname]))
        self._public_origin = f"{public.scheme}://{public.netloc}" if public_url else None
        self._requests, self._guesses = _Allowance(limits.REQUESTS_A_SECOND), _Allowance(_GUESSES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["type"] != "http":
            return None

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Content-Security-Policy", _POLICY)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        most = self._most_bytes(scope["path"])
        app = self._refusal(scope, most) or self._app
        await app(scope, _limited(receive, most), send_guarded)

    def _refusal(self, scope: Scope, most: int) -> JSONResponse | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if _name_of(host) not in self._hosts:
            return refusal(403, "This server does not go by that name. Use the address that it printed.")
        if origin is not None and origin.lower() not in (f"http://{host}", self._public_origin):
            return refusal(403, "Another site's page may not use this server.")
        address, token = address_of(scope), _take_token(scope, headers)
        holder = self._holder(token) if token else None
        if not (self._guesses.take(address) if holder is None else self._requests.take((address, token))):
            rate = _GUESSES if holder is None else limits.REQUESTS_A_SECOND
            response = refusal(429, f"That is past the limit of {rate} requests a second. Wait a moment.")
            response.headers["Retry-After"] = "1"
            return response
        if holder is None:
            return refusal(401, "This address is incomplete or out of date. Use the one that the server printed.")
        length = headers.get("content-length", "0")
        if not length.isdecimal() or len(length) > 18 or int(length) > most:
            return refusal(413, _too_large(most))
        scope["state"] = {**scope.get("state", {}), "holder": holder, "token": token}
        return None


def _name_of(host: str) -> str | None:
    try:
        return None if "@" in host or "/" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _take_token(scope: Scope, headers: Headers) -> str:
    """The request's token. One that is part of the path is taken out of it."""
    if scope["path"].startswith(f"{STATIC}/"):
        token, _, rest = scope["path"].removeprefix(f"{STATIC}/").partition("/")
        scope["path"] = f"{STATIC}/{rest}"
        return str(token)
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else QueryParams(scope["query_string"]).get("token", "")


def _too_large(most: int) -> str:
    return f"The request is past the limit of {most / 2**20:g} MiB. Send something smaller."


def _limited(receive: Receive, most: int) -> Receive:
    """A body that does not state its length is counted as it comes."""
    seen = 0

    async def counted() -> Message:
        nonlocal seen
        message = await receive()
        seen += len(message.get("body", b""))
        if seen > most:
            raise HTTPException(413, _too_large(most))
        return message

    return counted
