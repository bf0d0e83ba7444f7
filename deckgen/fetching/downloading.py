"""Gets one file over http or https, whole or not at all, within the limits of size and time."""

import http.client
import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import NamedTuple
from urllib.parse import urljoin

from card_data.common import limits
from card_data.common.errors import Mistake, excerpt
from deckgen.fetching.addresses import Target, is_public, target_of

SILENT_SECONDS = 20.0
_HEADERS = {"User-Agent": "deckgen (throwdown-kit)", "Accept": "*/*", "Connection": "close"}
_REDIRECTS = (301, 302, 303, 307, 308)
_SHARE = 'Share it with "Anyone with the link", or publish it to the web.'
_AGAIN = "Check the address and your connection, and run it again."
_tls = cache(ssl.create_default_context)


class Download(NamedTuple):
    """`name` is the file name that the server gives, if any, and is not to be trusted."""

    data: bytes
    name: str


class _Watch:
    """Cuts a download off. A socket's own time-out would let a server send a byte at a time for ever."""

    def __init__(self) -> None:
        self.is_cut = False
        self._sockets: list[socket.socket] = []

    def add(self, connected: socket.socket) -> None:
        # TLS takes the socket over, so a copy is kept.
        self._sockets.append(connected.dup())
        self.check()

    def check(self) -> None:
        if self.is_cut:
            raise TimeoutError

    def cut(self) -> None:
        self.is_cut = True
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()


class Downloader:
    """It uses no proxy, since it must see the address that it is connected to. Threads may share one."""

    def __init__(self, allow_private: bool) -> None:
        self._allow_private = allow_private
        self._watches: set[_Watch] = set()

    def stop(self) -> None:
        """Cut off all that is under way."""
        for watch in list(self._watches):
            watch.cut()

    def get(self, url: str, progress: Callable[[int, int], None] | None = None) -> Download:
        """Raises `Mistake`, whose message does not hold the address."""
        watch = _Watch()
        self._watches.add(watch)
        timer = threading.Timer(limits.FETCH_SECONDS, watch.cut)
        timer.daemon = True
        timer.start()
        try:
            return self._follow(url, watch, progress)
        except (OSError, http.client.HTTPException) as error:
            raise _explained(error, watch.is_cut) from None
        finally:
            timer.cancel()
            watch.cut()
            self._watches.discard(watch)

    def _follow(self, url: str, watch: _Watch, progress: Callable[[int, int], None] | None) -> Download:
        for _ in range(limits.FETCH_REDIRECTS + 1):
            target = target_of(url)
            connection = http.client.HTTPConnection(target.host, target.port)
            connection.default_port = 443 if target.is_secure else 80
            connection.auto_open = False
            connection.sock = self._connect(target, watch)
            try:
                connection.request("GET", target.path, headers=_HEADERS)
                with connection.getresponse() as response:
                    if response.status not in _REDIRECTS or not response.getheader("Location"):
                        return _receive(response, watch, progress)
                    url = _redirected(url, response.getheader("Location", ""))
            finally:
                connection.close()
        raise Mistake(f"It redirects past the limit of {limits.FETCH_REDIRECTS} times.", "Use the file's own address.")

    def _check(self, address: str) -> None:
        if not self._allow_private and not is_public(address):
            message = "It leads to this computer or a private network, which is not fetched."
            raise Mistake(message, "If you trust the list and mean that, add --allow-private.")

    def _connect(self, target: Target, watch: _Watch) -> socket.socket:
        """The name is looked up once, and the very address that was checked is the one connected to."""
        found = socket.getaddrinfo(target.host, target.port, type=socket.SOCK_STREAM)
        for *_, address in found:
            self._check(str(address[0]))
        failure = OSError("it has no address")
        for family, kind, protocol, _, address in found:
            watch.check()
            try:
                return self._open(socket.socket(family, kind, protocol), address, target, watch)
            except ssl.SSLError:
                raise
            except OSError as error:
                failure = error
        raise failure

    def _open(self, plain: socket.socket, address: tuple[object, ...], target: Target, watch: _Watch) -> socket.socket:
        try:
            plain.settimeout(SILENT_SECONDS)
            plain.connect(address)
            self._check(plain.getpeername()[0])
            watch.add(plain)
            return _tls().wrap_socket(plain, server_hostname=target.host) if target.is_secure else plain
        except BaseException:
            plain.close()
            raise


def _redirected(url: str, location: str) -> str:
    try:
        # Headers are read as Latin-1, and servers write addresses in UTF-8.
        return urljoin(url, location.encode("latin-1").decode("utf-8", "replace"))
    except ValueError:
        raise Mistake("It redirects to something that is not a web address.", "Use the file's own address.") from None


def _receive(
    response: http.client.HTTPResponse, watch: _Watch, progress: Callable[[int, int], None] | None
) -> Download:
    if response.status != 200:
        fix = _SHARE if response.status in (401, 403) else _AGAIN
        words = http.client.responses.get(response.status, "")
        raise Mistake(f"The server answers {response.status} {words}".strip() + ".", fix)
    expected, data = response.length or 0, bytearray()
    while max(expected, len(data)) <= limits.FILE_BYTES and (piece := response.read1(2**16)):
        data += piece
        if progress:
            progress(len(data), max(expected, len(data)))
    watch.check()
    if max(expected, len(data)) > limits.FILE_BYTES:
        raise Mistake(f"The file is past the limit of {limits.FILE_BYTES // 2**20} MiB.", "Use a smaller one.")
    if len(data) < expected:
        raise http.client.IncompleteRead(b"")
    return Download(bytes(data), response.headers.get_filename() or "")


def _explained(error: Exception, is_cut: bool) -> Mistake:
    if is_cut:
        return Mistake(f"The download is past the limit of {limits.FETCH_SECONDS:g} seconds.", _AGAIN)
    if isinstance(error, TimeoutError):
        return Mistake(f"The server sent nothing for {SILENT_SECONDS:g} seconds.", _AGAIN)
    if isinstance(error, socket.gaierror):
        return Mistake("The server's name cannot be found.", _AGAIN)
    if isinstance(error, ssl.SSLCertVerificationError):
        return Mistake("The server's certificate cannot be trusted.", "Save the file from your browser.")
    if isinstance(error, http.client.HTTPException):
        return Mistake("The answer broke off, or is not HTTP.", _AGAIN)
    return Mistake(f"The connection failed: {excerpt(getattr(error, 'strerror', None) or error, 80)}.", _AGAIN)
