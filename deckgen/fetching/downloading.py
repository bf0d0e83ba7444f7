"""Gets one file over http or https, whole or not at all, within the limits of size and time."""

import socket
import ssl
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import closing
from email.message import Message
from email.utils import collapse_rfc2231_value
from http.client import responses
from typing import NamedTuple
from urllib.parse import urljoin

import truststore
import urllib3
from urllib3 import exceptions
from urllib3.connection import HTTPConnection, HTTPSConnection

from card_data.common import limits
from card_data.common.errors import Mistake, excerpt
from deckgen.fetching.addresses import is_public

SILENT_SECONDS = 20.0
_SHARE = 'Share it with "Anyone with the link", or publish it to the web.'
_AGAIN = "Check the address and your connection, and run it again."
_BY_HAND = "Save the file from your browser."
_Progress = Callable[[int, int], None]


class Download(NamedTuple):
    """`name` is the file name that the server gives, if any, and is not to be trusted."""

    data: bytes
    name: str


class _Public(HTTPConnection):
    def _new_conn(self) -> socket.socket:
        """The name is looked up once, and the very address that was checked is the one connected to."""
        found = [str(each[4][0]) for each in socket.getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)]
        if not all(map(is_public, found)):
            message = "It leads to this computer or a private network, which is not fetched."
            raise Mistake(message, "If you trust the list and mean that, add --allow-private.")
        for address in found[:-1]:
            try:
                return socket.create_connection((address, self.port), SILENT_SECONDS)
            except OSError:
                continue
        return socket.create_connection((found[-1], self.port), SILENT_SECONDS)


class _PublicPool(urllib3.HTTPConnectionPool):
    ConnectionCls = _Public


class _SecurePublicPool(urllib3.HTTPSConnectionPool):
    ConnectionCls = type("_SecurePublic", (_Public, HTTPSConnection), {})


class Downloader:
    """It uses no proxy, since it must see the address that it is connected to. Threads may share one."""

    def __init__(self, allow_private: bool) -> None:
        self._allow_private, self._stopped = allow_private, False

    def stop(self) -> None:
        """Give up all that is under way."""
        self._stopped = True

    def get(self, url: str, progress: _Progress | None = None) -> Download:
        """Raises `Mistake`, whose message does not hold the address."""
        result: Future[Download] = Future()
        end = time.monotonic() + limits.FETCH_SECONDS

        def is_wanted() -> bool:
            return not self._stopped and time.monotonic() < end

        def download() -> None:
            try:
                result.set_result(self._download(url.strip(), is_wanted, progress))
            except Exception as error:
                result.set_exception(_explained(error))

        # A socket's own time-out would let a server send a byte at a time for ever, so the wait is for a thread.
        threading.Thread(target=download, daemon=True).start()
        while not wait([result], 0.1).done:
            if not is_wanted():
                raise _too_slow()
        return result.result()

    def _download(self, url: str, is_wanted: Callable[[], bool], progress: _Progress | None) -> Download:
        with urllib3.PoolManager(
            headers={"User-Agent": "deckgen (throwdown-kit)", "Accept": "*/*"},
            timeout=SILENT_SECONDS,
            ssl_context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        ) as pools:
            if not self._allow_private:
                pools.pool_classes_by_scheme = {"http": _PublicPool, "https": _SecurePublicPool}
            # urllib3 would read each redirect's body to its end, however long that is.
            for _ in range(limits.FETCH_REDIRECTS + 1):
                _check(url)
                with closing(pools.request("GET", url, retries=False, redirect=False, preload_content=False)) as answer:
                    if not (location := answer.get_redirect_location()):
                        return _receive(answer, is_wanted, progress)
                url = urljoin(url, location)
        raise Mistake(f"It redirects past the limit of {limits.FETCH_REDIRECTS} times.", _BY_HAND)


def _check(url: str) -> None:
    if not url.lower().startswith(("http://", "https://")):
        raise exceptions.URLSchemeUnknown("")
    if urllib3.util.parse_url(url).auth:
        raise Mistake("An address with a name and a password is not fetched.", _BY_HAND)


def _receive(response: urllib3.BaseHTTPResponse, is_wanted: Callable[[], bool], progress: _Progress | None) -> Download:
    if response.status != 200:
        fix = _SHARE if response.status in (401, 403) else _AGAIN
        raise Mistake(f"The server answers {response.status} {responses.get(response.status, '')}".strip() + ".", fix)
    expected, data = response.length_remaining or 0, bytearray()
    while max(expected, len(data)) <= limits.FILE_BYTES:
        if not (piece := response.read1(2**16)):
            return Download(bytes(data), _file_name(response.headers.get("Content-Disposition", "")))
        if not is_wanted():
            raise _too_slow()
        data += piece
        if progress:
            progress(len(data), max(expected, len(data)))
    raise Mistake(f"The file is past the limit of {limits.FILE_BYTES // 2**20} MiB.", "Use a smaller one.")


def _file_name(disposition: str) -> str:
    """The real name is in `filename*`, which is parsed to a tuple. Beside it, `filename` is a stand-in in ASCII."""
    header = Message()
    header["Content-Disposition"] = disposition
    names = [value for key, value in header.get_params([], "Content-Disposition") if key == "filename"]
    return collapse_rfc2231_value(max(names, key=lambda name: isinstance(name, tuple), default=""))


def _too_slow() -> Mistake:
    return Mistake(f"The download is past the limit of {limits.FETCH_SECONDS:g} seconds.", _AGAIN)


def _explained(error: BaseException) -> BaseException:
    """By its first cause, which urllib3 wraps in errors of its own."""
    causes = [error]
    while cause := causes[-1].__cause__ or causes[-1].__context__:
        causes.append(cause)
    told = [
        (exceptions.URLSchemeUnknown, "Only http and https are fetched.", "Save the file yourself."),
        (exceptions.LocationValueError, "It is not a web address.", "Copy it again from your browser."),
        (TimeoutError, f"The server sent nothing for {SILENT_SECONDS:g} seconds.", _AGAIN),
        (socket.gaierror, "The server's name cannot be found.", _AGAIN),
        (ssl.SSLCertVerificationError, "The server's certificate cannot be trusted.", _BY_HAND),
        (
            OSError,
            f"The connection failed: {excerpt(getattr(causes[-1], 'strerror', None) or causes[-1], 80)}.",
            _AGAIN,
        ),
        (exceptions.HTTPError, "The answer broke off, or is not HTTP.", _AGAIN),
        (ValueError, "It is not a web address.", "Copy it again from your browser."),
    ]
    if isinstance(error, Mistake):
        return error
    found = (Mistake(message, fix) for kind, message, fix in told if any(isinstance(each, kind) for each in causes))
    return next(found, error)
