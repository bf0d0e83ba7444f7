"""`fetch`, against a server of the test's own on loopback. Any other address is tried only on pretended sockets."""

import io
import socket
import ssl
import sys
import threading
from contextlib import suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme
from listed import LISTS, png, texts, xlsx
from printed import build, images, problems, refusal, run, write

import deckgen
from card_data.common import limits
from deckgen.fetching import downloading
from deckgen.fetching.addresses import file_address, is_public

WIDE = 900, 600  # not a whole card, which would hide the name


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        status, headers, body = self.server.pages.get(self.path, (404, {}, b""))
        self.send_response(status)
        length = {"Content-Length": len(body)} if isinstance(body, bytes) else {}
        for name, value in (length | headers).items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            for piece in [body] if isinstance(body, bytes) else body:
                self.wfile.write(piece)

    def log_message(self, *arguments):
        """Say nothing."""


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as own:
        own.pages, own.asked, own.url = (
            {"/a.png": (200, {}, png("red", WIDE))},
            [],
            f"http://127.0.0.1:{own.server_port}",
        )
        own.over = threading.Event()
        threading.Thread(target=own.serve_forever, args=(0.01,), daemon=True).start()
        yield own
        own.over.set()
        own.shutdown()


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Whatever the code under test does, no other name is looked up, so no other address is reached."""
    look_up = socket.getaddrinfo

    def guarded(host, *rest, **keywords):
        assert host == "127.0.0.1"
        return look_up(host, *rest, **keywords)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


def pictured(folder, *addresses):
    return write(folder, "name,image\n" + "".join(f"C{n},{url}\n" for n, url in enumerate(addresses)), "c.csv")


def files(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def test_pictures_are_saved_once_and_then_print_offline(tmp_path, server):
    server.pages["/moved?id=%C3%A9%20b"] = (302, {"Location": "b"}, b"")
    server.pages["/b"] = (200, {}, png("blue", WIDE))
    source = pictured(tmp_path, f"{server.url}/a.png", f"{server.url}/moved?id=é%20b", f"{server.url}/a.png")
    assert (images(build(source, tmp_path)), server.asked) == ([], [])
    told = []
    result = deckgen.fetch(source, allow_private=True, progress=lambda *step: told.append(step[1:]))
    assert ("2 pictures fetched" in result.outputs[0].summary, told) == (True, [(1, 2), (2, 2)])
    assert not deckgen.fetch(source, allow_private=True).outputs
    colors = {image.convert("RGB").getpixel((5, 5)) for image in images(build(source, tmp_path))}
    assert (colors, len(server.asked), problems(source, "warning")) == ({(255, 0, 0), (0, 0, 255)}, 3, [])


def test_the_command_saves_a_list_with_its_pictures(tmp_path, server):
    named = {"Content-Disposition": 'attachment; filename="../../My spells.csv"'}
    server.pages["/export"] = (200, named, f"name,image\nA,{server.url}/a.png\n".encode())
    done = run("fetch", f"{server.url}/export", "-o", tmp_path / "deck", "--allow-private")
    assert done.returncode == 0, done.stderr
    (saved,) = (tmp_path / "deck").glob("*.csv")
    assert ("spells" in saved.name, len(files(tmp_path)), len(images(build(saved, tmp_path)))) == (True, 2, 1)


def test_a_workbook_is_fetched_again_and_the_earlier_one_kept(tmp_path, server):
    old, new = ((LISTS / name).read_bytes() for name in ("cells/notes-err.xlsx", "many-sheets/deck.xlsx"))
    for data in (old, new):
        server.pages["/pub"] = (200, {}, data)
        saved = deckgen.fetch(f"{server.url}/pub", output=tmp_path, allow_private=True).outputs[0].path
    assert [path.read_bytes() for path in (tmp_path / "fetched/earlier").iterdir()] == [old]
    for data, said in ((new[:900], "not a whole workbook"), (b"<!DOCTYPE html><p>Sign in", "a web page")):
        server.pages["/pub"] = (200, {}, data)
        assert said in refusal(lambda: deckgen.fetch(f"{server.url}/pub", output=tmp_path, allow_private=True))
    assert (saved.name, texts(saved, tmp_path)) == ("cards.xlsx", ["Ash Ward"])


@pytest.mark.parametrize("order", [1, -1])
def test_a_list_gets_its_real_name_and_not_the_stand_in(tmp_path, server, order):
    for path, name in (("/a", "%E7%81%AB.csv"), ("/b", "%E6%B0%B4.csv")):
        names = ['filename=".csv"', f"filename*=UTF-8''{name}"][::order]
        server.pages[path] = (200, {"Content-Disposition": f"attachment; {'; '.join(names)}"}, b"name\nA")
        deckgen.fetch(server.url + path, output=tmp_path, allow_private=True)
    assert files(tmp_path) == ["水.csv", "火.csv"]


def test_a_list_from_elsewhere_is_not_replaced(tmp_path, server):
    server.pages |= {"/a": (200, {}, b"name\nA"), "/b": (200, {}, b"name\nB")}
    deckgen.fetch(f"{server.url}/a", output=tmp_path / "fetched-before", allow_private=True)
    write(tmp_path, "name\nA", "own/cards.csv")
    for folder in (tmp_path / "fetched-before", tmp_path / "own"):
        assert "not replaced" in refusal(partial(deckgen.fetch, f"{server.url}/b", output=folder, allow_private=True))
        assert (files(folder), (folder / "cards.csv").read_bytes()) == (["cards.csv"], b"name\nA")


def test_a_workbook_of_several_tabs_says_so(tmp_path, server):
    book = xlsx(tmp_path / "b.xlsx", {"Spells": [["Name"], ["Ash"]], "Items": [["Name"], ["Rope"]]})
    server.pages["/export?gid=7"] = (200, {}, book.read_bytes())
    (saved,) = deckgen.fetch(f"{server.url}/export?gid=7", output=tmp_path, allow_private=True).outputs
    assert "Spells, Items" in saved.summary and "--sheet" in saved.summary


@pytest.mark.parametrize("allow_private", [True, False])
def test_https_is_held_to_the_systems_certificates(tmp_path, server, monkeypatch, allow_private):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    accept = server.get_request

    def secured():
        connection, address = accept()
        return context.wrap_socket(connection, server_side=True), address

    server.get_request, server.pages["/c.csv"] = secured, (200, {}, b"name\nA")
    monkeypatch.setattr(downloading, "is_public", lambda address: address == "127.0.0.1")
    url = server.url.replace("http", "https") + "/c.csv"
    fetch = partial(deckgen.fetch, url, output=tmp_path / "got", allow_private=allow_private)
    assert "certificate" in refusal(fetch)
    if sys.platform == "linux":  # elsewhere, trust is not a file that a test can name
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
        assert fetch().outputs[0].path.read_bytes() == b"name\nA"


def dripping(server, seconds):
    while not server.over.wait(seconds):
        yield b"x"


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda _: (404, {}, b""), "404 Not Found"),
        (lambda _: (200, {"Content-Length": 9000}, png("red", WIDE)[:99]), "broke off"),
        (lambda _: (200, {"Transfer-Encoding": "chunked"}, [b"8\r\n\x89PNG\r\n\x1a\n\r\n"]), "broke off"),
        (lambda _: (200, {}, b"<html><svg></svg>"), "not a PNG"),
        (lambda _: (200, {"Content-Length": 2**40}, b""), "limit of 1 MiB"),
        (lambda _: (200, {}, iter(lambda: b"x" * 2**16, None)), "limit of 1 MiB"),
        (lambda _: (302, {"Location": "/bad"}, b""), "redirects past"),
        (lambda _: (302, {"Location": "/bad"}, iter(lambda: b"x" * 2**16, None)), "redirects past"),
        (lambda _: (302, {"Location": "file:///nothing-here.png"}, b""), "Only http and https"),
        (lambda _: (302, {"Location": "ftp://127.0.0.1/a.png"}, b""), "Only http and https"),
        (lambda server: (200, {}, dripping(server, 0.02)), "limit of 1.5 seconds"),
        (lambda server: (200, {}, dripping(server, 30)), "sent nothing"),
    ],
)
def test_a_failure_leaves_no_file_and_spares_the_others(tmp_path, server, monkeypatch, answer, said):
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    monkeypatch.setattr(limits, "FETCH_SECONDS", 1.5 if "seconds" in said else 20)
    monkeypatch.setattr(downloading, "SILENT_SECONDS", 1 if said == "sent nothing" else 20)
    server.pages["/bad"] = answer(server)
    source = pictured(tmp_path, f"{server.url}/bad", f"{server.url}/a.png")
    assert said in refusal(lambda: deckgen.fetch(source, allow_private=True))
    assert [path.read_bytes() for path in (tmp_path / "fetched").iterdir()] == [png("red", WIDE)]


def test_the_limits_on_all_pictures_together(tmp_path, server, monkeypatch):
    server.pages["/b.png"] = server.pages["/a.png"]
    source = pictured(tmp_path, f"{server.url}/a.png", f"{server.url}/b.png")
    monkeypatch.setattr(limits, "FETCH_PICTURES", 1)
    assert ("limit of 1" in refusal(lambda: deckgen.fetch(source, allow_private=True)), server.asked) == (True, [])
    monkeypatch.setattr(limits, "FETCH_PICTURES", 2)
    monkeypatch.setattr(limits, "FETCH_BYTES", len(png("red", WIDE)) + 1)
    assert "in all" in refusal(lambda: deckgen.fetch(source, allow_private=True))
    assert len(files(tmp_path / "fetched")) == 1


def test_loopback_is_refused_without_the_flag(tmp_path, server):
    source = pictured(tmp_path, *(f"{server.url}/{n}.png" for n in range(9)))
    said = refusal(lambda: deckgen.fetch(source))
    assert (said.count("--allow-private"), "and 6 more" in said) == (1, True)
    assert (server.asked, files(tmp_path)) == ([], ["c.csv"])


@pytest.mark.parametrize("url", ["file:///nothing-here.csv", "ftp://127.0.0.1/c.csv", "data:text/csv,name"])
def test_only_http_and_https_are_fetched(tmp_path, url):
    assert "Only http and https" in refusal(lambda: deckgen.fetch(url, output=tmp_path, allow_private=True))


class Pretended:
    """A socket that reaches nothing. It records where it was told to go, and answers with a redirect."""

    def __init__(self, log, peer):
        self.log, self.peer = log, peer
        log.append(f"connect {peer}")

    def sendall(self, data):
        self.log.append(f"send {self.peer}")

    def makefile(self, mode):
        return io.BytesIO(b"HTTP/1.1 302 Found\r\nLocation: http://inner.invalid/\r\nContent-Length: 0\r\n\r\n")

    def ignore(self, *arguments):
        """There is nothing to set or close."""

    settimeout = shutdown = close = ignore


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ({"outer.invalid": ["1.2.3.4"], "inner.invalid": ["10.0.0.7"]}, ["connect 1.2.3.4", "send 1.2.3.4"]),
        ({"outer.invalid": ["1.2.3.4", "169.254.169.254"]}, []),
    ],
    ids=["after a redirect", "among a name's addresses"],
)
def test_a_private_address_is_refused(tmp_path, monkeypatch, names, expected):
    log = []
    monkeypatch.setattr(socket, "socket", None)
    monkeypatch.setattr(socket, "create_connection", lambda address, _: Pretended(log, address[0]))
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda host, port, **_: [(2, 1, 6, "", (ip, port)) for ip in names[host]]
    )
    assert "private network" in refusal(lambda: deckgen.fetch("http://outer.invalid/c.csv", output=tmp_path))
    assert log == expected


def test_which_addresses_are_public():
    private = "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.100.100.200 192.0.0.192 224.0.0.1"
    private += " 168.63.129.16 255.255.255.255 :: ::1 fe80::1%eth0 fd00:ec2::254 fec0::1 ff02::1 ::ffff:127.0.0.1"
    private += " ::10.0.0.1 64:ff9b::a00:1 2002:7f00:1:: 2001::1"
    assert [address for address in private.split() if is_public(address)] == []
    assert all(map(is_public, ["1.2.3.4", "172.32.0.1", "2600::1", "::ffff:1.2.3.4", "64:ff9b::102:304"]))


@pytest.mark.parametrize(
    ("page", "file"),
    [
        ("d/K-1_x/edit?usp=sharing", "d/K-1_x/export?format=xlsx"),
        ("u/1/d/K/edit?gid=42#gid=42", "d/K/export?format=xlsx&gid=42"),
        ("d/e/2PACX-K/pubhtml", "d/e/2PACX-K/pub?output=xlsx"),
        ("d/e/2PACX-K/pubhtml?gid=7&single=true", "d/e/2PACX-K/pub?output=xlsx&gid=7&single=true"),
        ("d/e/2PACX-K/pub?gid=0&output=csv", "d/e/2PACX-K/pub?gid=0&output=csv"),
    ],
)
def test_a_google_sheets_page_stands_for_its_file(page, file):
    start = "https://docs.google.com/spreadsheets/"
    assert file_address(start + page) == start + file
    other = f"https://docs.google.com.invalid/spreadsheets/{page}"
    assert file_address(other) == other
