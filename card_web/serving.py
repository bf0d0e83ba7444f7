"""Starts a local server, and stops it cleanly."""

import errno
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

import uvicorn
from starlette.types import ASGIApp

from card_data.common.errors import refusal

_TAKEN = (errno.EADDRINUSE, 10048)  # the second of each is Windows'
_FORBIDDEN = (errno.EACCES, 10013)
_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"


def _socket() -> socket.socket:
    """One that can come straight back to its port, while the last server's connections linger.

    On Windows a plain one can: there SO_REUSEADDR would share a port that is in use, and SO_EXCLUSIVEADDRUSE would
    keep it from the next server.
    """
    made = socket.socket()
    if sys.platform != "win32":
        made.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    made.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return made


def listen(port: int | None, usual: int, everywhere: bool = False) -> socket.socket:
    """A socket on loopback, or on every network. With no `port`, the `usual` one if it is free, and else any."""
    if port is not None and not 0 <= port <= 65535:
        raise refusal(f"There is no port {port}.", "Use 1024 to 65535, or 0 for any that is free.")
    address, other = (_EVERYWHERE, _LOOPBACK) if everywhere else (_LOOPBACK, _EVERYWHERE)
    number = usual if port is None else port
    listener = _socket()
    try:
        if number and sys.platform != "linux":  # only Linux keeps a port on loopback and on every network as one
            with _socket() as trial:
                trial.bind((other, number))
        listener.bind((address, number))
        listener.listen(128)
    except OSError as error:
        listener.close()
        if error.errno not in (*_TAKEN, *_FORBIDDEN):
            raise
        if port is None:
            return listen(0, 0, everywhere)
        why = "another program is using it" if error.errno in _TAKEN else "this computer keeps it for itself"
        raise refusal(f"Port {port} cannot be used: {why}.", "Choose another, or leave --port out.") from None
    return listener


def open_browser(url: str) -> None:
    """On a thread, since some systems wait until the browser is closed."""

    def browse() -> None:
        with suppress(webbrowser.Error):
            webbrowser.open(url)

    threading.Thread(target=browse, daemon=True).start()


def serve(app: ASGIApp, listener: socket.socket, stopping: Callable[[], None]) -> None:
    """Answer until Ctrl-C, and then return. `stopping` is called first, to end any streams."""

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            stopping()
            super().handle_exit(sig, frame)

    # A log of requests would hold the tokens.
    config = uvicorn.Config(
        app,
        loop="asyncio",
        http="h11",
        ws="none",
        access_log=False,
        log_level="error",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    is_main = threading.current_thread() is threading.main_thread()
    if sys.platform != "win32" and is_main and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))  # its window has been closed
    with listener, suppress(KeyboardInterrupt):
        Server(config).run([listener])
