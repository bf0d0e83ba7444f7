"""Server-sent events: each open page is sent its own view of things whenever they change."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from starlette.responses import Response, StreamingResponse

from card_data.common import limits
from card_web.guard import refusal

_HEARTBEAT = 10.0  # seconds between `ping` events, by whose absence a page can tell that its connection is dead


class Changes:
    """A page that falls behind skips to the latest view, so nothing piles up for a phone that is asleep."""

    def __init__(self) -> None:
        self._listeners: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}
        self._closed = False

    def tell(self) -> None:
        """Say that something has changed. Any thread may call it."""
        for changed, loop in list(self._listeners.items()):
            with suppress(RuntimeError):  # the loop has stopped
                loop.call_soon_threadsafe(changed.set)

    def close(self) -> None:
        """End every stream, which would otherwise keep the server from stopping."""
        self._closed = True
        self.tell()

    def stream(self, view: Callable[[], object | None], encode: Callable[[object], str] = json.dumps) -> Response:
        """Sends `view()` as JSON at once, and again each time that it differs. A view of None ends the stream."""
        if len(self._listeners) >= limits.OPEN_PAGES:
            return refusal(429, f"The server is past the limit of {limits.OPEN_PAGES} open pages. Close some.")
        return StreamingResponse(
            self._events(view, encode), media_type="text/event-stream", headers={"X-Accel-Buffering": "no"}
        )

    async def _events(self, view: Callable[[], object | None], encode: Callable[[object], str]) -> AsyncIterator[str]:
        changed, last, ping_at = asyncio.Event(), "", time.monotonic() + _HEARTBEAT
        self._listeners[changed] = asyncio.get_running_loop()
        try:
            yield "retry: 1000\n\n"
            while not self._closed and (seen := view()) is not None:
                if (text := encode(seen)) != last:
                    last = text
                    yield f"data: {text}\n\n"
                try:
                    await asyncio.wait_for(changed.wait(), ping_at - time.monotonic())
                except TimeoutError:  # by the clock, or its delay would tell of changes that this page may not see
                    ping_at = time.monotonic() + _HEARTBEAT
                    yield "event: ping\ndata: {}\n\n"
                changed.clear()
        finally:
            del self._listeners[changed]
