"""The guard that both servers stand behind, tried on a small server of its own."""

import contextlib
import errno
import json
import signal
import socket
from unittest import mock

import pytest
from browsing import served
from systems import needs_ctrl_c

from card_data.common.errors import InputError
from card_web.serving import listen

SERVER = """
import json, sys
from pathlib import Path
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route
from card_web.events import Changes
from card_web.guard import Guard, holder_of, new_token
from card_web.pages import page, static_route
from card_web.serving import listen, serve

folder, token, changes, bodies = Path(sys.argv[1]), new_token(), Changes(), []

async def post(request):
    bodies.append(len(await request.body()))
    changes.tell()
    return JSONResponse(request.state.holder)

routes = [
    Route("/", lambda request: page(request, folder / "pages/index.html")),
    Route("/post", post, methods=["POST"]),
    Route("/events", lambda request: changes.stream(lambda: bodies)),
    static_route(folder / "pages"),
]
guard = Guard(Starlette(routes=routes), lambda given: holder_of(given, {token: "me"}), public_url="https://t.example/x")
listener = listen(0, 0)
print(json.dumps({"url": "http://%s:%d/?token=%s" % (*listener.getsockname(), token)}), flush=True)
serve(guard, listener, changes.close)
"""


@pytest.fixture
def server(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/index.html").write_text('<script type="module" src="{{static}}/app.js"></script>')
    (tmp_path / "pages/app.js").write_text("document.title = 'ran'")
    (tmp_path / "secret.js").write_text("secret")
    with served("-c", SERVER, tmp_path) as running:
        yield running


def test_every_request_needs_the_token(server):
    token = server.token
    assert server.said["url"].startswith("http://127.0.0.1:")
    assert [server.ask(path, token="").status for path in ("/", "/events", "/static/app.js", "/nothing")] == [401] * 4
    assert [server.ask("/", token=wrong).status for wrong in (token[:-1], token + "0", "é")] == [401] * 3
    assert [server.ask(path, token="").status for path in (f"/?token={token}", f"/static/{token}/app.js")] == [200] * 2
    assert server.ask("/post", b"").json == "me"
    assert server.ask(f"/static/{token}/../secret.js").status == 404


def test_a_foreign_host_or_origin_is_refused(server):
    own = f"localhost:{server.port}"
    for host in ("evil.example", f"localhost.evil.example:{server.port}", "evil@localhost", "[", ""):
        assert server.ask("/", Host=host).status == 403
    for origin in ("http://evil.example", "null", "http://localhost:1", "http://t.example"):
        assert server.ask("/post", b"", Host=own, Origin=origin).status == 403
    assert server.ask("/post", b"", Host=own, Origin=f"http://{own}").status == 200
    assert server.ask("/post", b"", Host="t.example", Origin="https://t.example").status == 200


def test_a_body_past_the_limit_is_refused_whether_or_not_it_says_its_length(server):
    assert server.ask("/post", b"", **{"Content-Length": str(2**20 + 1)}).status == 413
    assert server.ask("/post", iter([b"x" * 2**19, b"x" * 2**19, b"x"])).status == 413
    assert server.ask("/post", b"x" * 2**20).status == 200


def test_guessing_is_slowed_and_does_not_lock_the_owner_out(server):
    assert 429 in (server.ask("/", token=str(guess)).status for guess in range(500))
    assert server.ask("/").status == 200


@pytest.mark.parametrize("stopped", [False, pytest.param(True, marks=needs_ctrl_c)])
def test_a_stream_follows_changes_and_does_not_hold_up_ctrl_c(server, stopped):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(f"GET /events?token={server.token} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        views = (json.loads(line[5:]) for line in connection.makefile() if line.startswith("data:"))
        assert next(views) == []
        server.ask("/post", b"abc")
        assert next(views) == [3]
        if stopped:
            server.process.send_signal(signal.SIGINT)
            assert (server.process.wait(30), server.process.stderr.read()) == (0, "")


def test_a_page_runs_its_own_script_and_no_other(server, browser):
    page = browser.new_page()
    page.goto(server.said["url"])
    page.evaluate("document.body.innerHTML = `<img src=x onerror=\"document.title = 'injected'\">`")
    page.wait_for_load_state("networkidle")
    assert page.title() == "ran"


def test_a_taken_port_is_named_unless_none_was_asked_for():
    with listen(0, 0) as first:
        port = first.getsockname()[1]
        with pytest.raises(InputError, match=f"Port {port} cannot be used: another program"):
            listen(port, 0)
        with listen(None, port) as second:
            assert second.getsockname()[1] != port


def test_a_server_comes_back_to_its_port_while_an_old_connection_lingers():
    with listen(0, 0) as first, socket.create_connection(first.getsockname()):
        port = first.getsockname()[1]
        with first.accept()[0]:
            first.close()
            with listen(port, 0) as second:
                assert second.getsockname()[1] == port


@pytest.mark.parametrize("system", ["darwin", "win32"])
@pytest.mark.parametrize("everywhere", [True, False])
def test_a_loopback_server_and_one_on_every_network_never_share_a_port(system, everywhere):
    bound = {}

    class Socket(contextlib.AbstractContextManager):
        """As those systems' documents have it: only the very same address is taken."""

        def bind(self, address):
            if address in bound.values():
                raise OSError(errno.EADDRINUSE, "in use")
            bound[self] = address

        def close(self, *_):
            bound.pop(self, None)

        __exit__ = close
        setsockopt = listen = mock.Mock()

    with mock.patch("socket.socket", Socket), mock.patch("sys.platform", system):
        first = listen(8713, 0, everywhere)
        with pytest.raises(InputError, match="another program"):
            listen(8713, 0, not everywhere)
        assert bound[listen(None, 8713, not everywhere)][1] == 0
    assert bound[first] == ("0.0.0.0" if everywhere else "127.0.0.1", 8713)
