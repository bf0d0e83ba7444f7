"""`resolve serve`: from the last pick going in to the reveal reaching the last of 30 pages, on loopback."""

import http.client
import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlsplit

PAGES, ROUNDS = 30, 11
SIDES = "".join(
    f'[[fighter]]\nname = "{side}"\nside = "{side}"\ncount = {PAGES // 2}\nhealth = 100000\n'
    for side in ("Red", "Blue")
)


def post(port: int, path: str, token: str, body: dict[str, Any]) -> Any:
    with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST", path, json.dumps(body), {"Authorization": f"Bearer {token}"})
        answer = json.load(connection.getresponse())
    assert answer["ok"], answer
    return answer


def stream(port: int, token: str) -> socket.socket:
    page = socket.create_connection(("127.0.0.1", port), timeout=60)
    page.sendall(f"GET /api/events?token={token} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    return page


def read_until(page: socket.socket, mark: bytes) -> None:
    """Up to the end of the event that holds `mark`."""
    data = b""
    while b"\n\n" not in data.partition(mark)[2]:
        more = page.recv(2**20)
        assert more, "the server closed a stream"
        data += more


def rows(work: Path) -> Iterator[tuple[str, float, float, str, float]]:
    """Each page holds one fighter, so the round has 30 throws too."""
    (work / "served.toml").write_text(SIDES)
    command = [sys.executable, "-P", "-m", "resolve", "serve", work / "served.toml"]
    command += ["--port", "0", "--no-browser", "--json"]
    home = os.environ | {"THROWDOWN_HOME": str(work / "served")}
    times = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=home) as server, ExitStack() as stack:
        stack.callback(server.terminate)
        assert server.stdout
        said = json.loads(server.stdout.readline())
        port = urlsplit(said["url"]).port
        names = [f"{side}{number + 1}" for side in ("Red", "Blue") for number in range(PAGES // 2)]
        seats = [post(port, "/api/join", said["join"], {"fighter": name})["token"] for name in names]
        pages = [stack.enter_context(stream(port, seat)) for seat in seats]
        for revision in range(ROUNDS):
            for seat in seats[:-1]:
                post(port, "/api/pick", seat, {"revision": revision, "throw": "KIK"})
            for page in pages:
                read_until(page, f'"waiting":["{names[-1].lower()}"]'.encode())
            started = time.perf_counter()
            post(port, "/api/pick", seats[-1], {"revision": revision, "throw": "PUN"})
            for page in pages:
                read_until(page, f'"revision":{revision + 1},'.encode())
            times.append((time.perf_counter() - started) * 1000)
    yield f"Last pick to the reveal on {PAGES} pages, against the budget", median(times), 100, "ms", 1
