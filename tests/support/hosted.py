"""`resolve serve` on a thread of the test's own process, asked over loopback as any client would ask it."""

import queue
import threading
from contextlib import contextmanager
from unittest import mock

import uvicorn
from browsing import Server

from resolve.cli import main

QUIETLY = ["--no-browser", "--json"]


class Host:
    """`seats` holds a token for each name that has joined."""

    def __init__(self, server, seats=None):
        self.server, self.said, self.seats = server, server.said, dict(seats or {})
        self.ask = server.ask

    def token(self, who):
        return self.seats.get(who) or self.said[who]

    def state(self, who="referee"):
        return self.get("/api/state", who)

    def get(self, path, who="referee"):
        answer = self.ask(path, token=self.token(who))
        assert answer.status == 200, answer.body
        return answer.json

    def post(self, path, who="referee", status=200, **body):
        if "revision" not in body:
            body["revision"] = self.state()["revision"]
        answer = self.ask(f"/api/{path}", body, self.token(who))
        assert status in (None, answer.status), answer.body
        return answer.json

    def join(self, *names, **body):
        for name in names:
            self.seats[name] = self.post("join", "join", fighter=name, **body)["token"]
        return self

    def pick(self, who, throw, status=200, **body):
        return self.post("pick", who, status, throw=throw, **body)

    def line(self, line, status=200, **body):
        return self.post("line", "referee", status, line=line, **body)


@contextmanager
def hosted(*arguments, port=("--port", "0"), seats=None, seeded=True):
    news = queue.Queue()
    if seeded and not {"--seed", "--resume"} & set(arguments):
        arguments = (*arguments, "--seed", 1)

    def serve(app, listener, stopping):
        async def from_anywhere(scope, receive, send):
            """The header `Pretend` makes a request seem to come from that address."""
            if address := dict(scope["headers"]).get(b"pretend"):
                scope["client"] = (address.decode(), 50_000)
            await app(scope, receive, send)

        server = uvicorn.Server(
            uvicorn.Config(from_anywhere, proxy_headers=False, log_level="error", lifespan="off", ws="none", http="h11")
        )
        news.put((server, stopping))
        server.run([listener])

    def run():
        try:
            main(["serve", *map(str, arguments), *port, *QUIETLY])
        except BaseException as error:
            news.put(error)

    thread = threading.Thread(target=run, daemon=True)
    with (
        mock.patch("resolve.terminal.hosting.serve", serve),
        mock.patch("resolve.terminal.hosting.print_json", news.put),
    ):
        thread.start()
        said = news.get(timeout=60)
        assert isinstance(said, dict), said
        server, stopping = news.get(timeout=60)
    try:
        yield Host(Server(None, said), seats)
    finally:
        stopping()
        server.should_exit = True
        thread.join()


def draws(state):
    """Each fighter's draw in the last round, read from their total, where REACT is 3 and nothing else is added."""
    return {event["actor"]: event["amount"] - 3 for event in state["events"] if event["type"] == "throw"}
