"""Input past each limit, and small input that asks for a great deal, in processes capped in memory and processor time.

A refusal must say what is listed for it and give a fix, with no traceback, and leave its files as they were. A server
must answer with a 4xx and go on. `python bench/excesses.py [WORD]...` prints each case, or those that a word names.
"""

import http.client
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlsplit

import psutil
from excess_cases import ACCEPTED, BAND, COMMANDS, DUEL, EDITOR, LINES, PLAIN, TABLE, VAST, Content
from excess_files import MIB

BUDGET_SECONDS, BUDGET_MIB = 2, 500
CAP_SECONDS, CAP_BYTES = 10, 1024 * MIB


class Outcome(NamedTuple):
    name: str
    seconds: float
    mebibytes: float
    said: str
    fault: str


def capped(command: str, folder: Path, seconds: int = CAP_SECONDS, **streams: Any) -> psutil.Popen:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    home = {"THROWDOWN_HOME": f"{folder}-data", "DECKGEN_CACHE": f"{folder}-cache", "XDG_CONFIG_HOME": f"{folder}-data"}
    words = [sys.executable, "-P", "-m", *command.split()]
    return psutil.Popen(words, cwd=folder, env=os.environ | home, preexec_fn=cap, text=True, **streams)


def peak(process: psutil.Popen) -> tuple[int, float, float]:
    """Waits for it. Its exit status, its processor time, and the most memory that it held, in MiB."""
    _, ended, usage = os.wait4(process.pid, 0)
    mebibytes = usage.ru_maxrss / (MIB if sys.platform == "darwin" else 1024)
    return os.waitstatus_to_exitcode(ended), usage.ru_utime + usage.ru_stime, mebibytes


def fault_in(said: str, says: str, is_refused: bool) -> str:
    if "Traceback" in said:
        return "a traceback"
    if is_refused == (says == ACCEPTED):
        return "refused" if is_refused else "not refused"
    if not re.search(says, said):
        return f'it does not say "{says}"'
    if "limit" in said and not re.search(r"limit.*[.?] \w|\. Use .*limit", said):
        return "it gives no fix"
    return ""


def put(folder: Path, name: str, content: Content, here: str = "") -> None:
    """A name with `{0..N}` in it stands for so many files."""
    path, data = folder / name, content() if callable(content) else content
    path.parent.mkdir(parents=True, exist_ok=True)
    if many := re.search(r"\{0\.\.(\d+)\}", name):
        for number in range(int(many[1])):
            each = str(path).replace(many[0], str(number))
            if number % 1000:  # a link is many times quicker to make
                os.link(str(path).replace(many[0], str(number - 1)), each)
            else:
                Path(each).write_bytes(data or b"")
    elif isinstance(data, int):
        with path.open("wb") as file:
            file.truncate(data)
    else:
        path.write_bytes(data if isinstance(data, bytes) else data.replace("HERE", here).encode())


def files_in(folder: Path) -> dict[str, tuple[int, int]]:
    paths = (os.path.join(top, name) for top, _, names in os.walk(folder) for name in names)
    return {path: (stat.st_size, stat.st_mtime_ns) for path in paths for stat in [os.stat(path)]}


def contents_of(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Excessive(BaseHTTPRequestHandler):
    """Answers `fetch` with a start, and then the same bytes for as long as it listens."""

    def do_GET(self) -> None:
        start, again = {
            "stated": (b"HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n", b"a"),
            "endless": (b"HTTP/1.1 200 OK\r\n\r\n", b"a"),
            "redirect": (b"HTTP/1.1 302 Found\r\nLocation: /redirect\r\n\r\n", b"a"),
        }[self.path.split("/")[1]]
        with suppress(OSError):
            self.wfile.write(start)
            while True:
                self.wfile.write(again * 2**16)


def commands(work: Path, is_wanted: Callable[[str], bool]) -> Iterator[Outcome]:
    with ThreadingHTTPServer(("127.0.0.1", 0), Excessive) as server, ExitStack() as stack:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        stack.callback(server.shutdown)
        here, folder = f"http://127.0.0.1:{server.server_port}", work / "excess"
        for command, beside, cases in COMMANDS:
            for label, content, says in cases:
                name = f"{command.partition(' ')[0]} {command.split()[1]}, {label}"
                if not is_wanted(name):
                    continue
                file = label if label.startswith(("cards/", "icons/")) else label.rpartition("/")[2]
                put(folder, file, content, here)
                for other, text in beside.items():
                    put(folder, other, text.replace("FILE", file))
                before = files_in(folder)
                with tempfile.TemporaryFile("w+") as output:
                    typed = command.replace("FILE", file).replace("HERE", here)
                    process = capped(typed, folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
                    status, seconds, mebibytes = peak(process)
                    output.seek(0)
                    said = output.read()
                fault = fault_in(said, says, status != 0) if status in (0, 1, 2) else f"it ended with {status}"
                if status and files_in(folder) != before:
                    fault = "its files changed"
                yield Outcome(name, seconds, mebibytes, said, fault)
                shutil.rmtree(folder)


class Running:
    """A prompt or a server, which takes one case after another. Its memory is known only for them all."""

    def __init__(self, command: str, folder: Path) -> None:
        self.name, self.folder, self._errors = " ".join(command.split()[:2]), folder, Path(f"{folder}-errors")
        with self._errors.open("w") as errors:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": errors}
            self.process = capped(f"{command} --json", folder, 6 * CAP_SECONDS, bufsize=1, **pipes)

    def type(self, line: str) -> tuple[bool, str]:
        self.process.stdin.write(f"{line}\n")
        answer = json.loads(self.process.stdout.readline())
        return not answer["ok"], answer.get("error", "")

    def tried(self, name: str, says: str, attempt: Callable[[], tuple[bool, str]]) -> Outcome:
        before, started = contents_of(self.folder), sum(self.process.cpu_times()[:4])
        is_refused, said = attempt()
        seconds = sum(self.process.cpu_times()[:4]) - started
        fault = fault_in(said, says, is_refused)
        if is_refused and contents_of(self.folder) != before:
            fault = "its files changed"
        return Outcome(f"{self.name}, {name[:40]}", seconds, 0, said, fault)

    def ended(self) -> Outcome:
        self.process.terminate()
        mebibytes, said = peak(self.process)[2], self._errors.read_text()
        return Outcome(f"{self.name}, all its cases", 0, mebibytes, said, fault_in(said, ACCEPTED, False))


@contextmanager
def running(command: str, folder: Path, text: str) -> Iterator[Running]:
    put(folder, "start.toml", text)
    each = Running(command, folder)
    try:
        yield each
    finally:
        with suppress(psutil.Error):
            each.process.kill()


def ask(port: int, token: str, path: str, body: Any = None) -> tuple[int, bytes]:
    headers, body = {"Authorization": f"Bearer {token}"}, body() if callable(body) else body
    if isinstance(body, int):
        headers, body = headers | {"Content-Length": str(body)}, b""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        data = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path.replace("TOKEN", token), data, headers)
        response = connection.getresponse()
        return response.status, response.read()


def refused(port: int, token: str, path: str, body: Any) -> tuple[bool, str]:
    """Whether it was refused with a 4xx by a server that still serves, and in what words."""
    status, answer = ask(port, token, path, body)
    if status >= 500 or ask(port, token, "/")[0] != 200:
        sys.exit(f"{path[:40]} was answered with {status}, and that was no 4xx or was the last answer.")
    if status < 400:
        return False, ""
    said = {"fix": ""} | json.loads(answer)
    return True, f"{said['error'].removesuffix(said['fix'] or '').strip()} {said['fix']}"


def ordered(port: int, token: str, choices: dict[str, object]) -> tuple[bool, str]:
    """An order is taken at once, and is refused by the process that prints it."""
    job = json.loads(ask(port, token, "/api/order", {"order": {"what": "cards", "choices": choices}})[1])["job"]
    while not any((made := json.loads(ask(port, token, "/api/job", {"job": job})[1])).values()):
        time.sleep(0.1)
    return not made["files"], " ".join(f"{each['message']} {each['fix']}" for each in made["problems"])


def crowded(port: int, token: str, path: str, count: int) -> tuple[bool, str]:
    """Asks until it is refused. Streams are left open meanwhile."""
    with ExitStack() as stack:
        for _ in range(count):
            connection = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)))
            connection.request("GET", f"{path}?token={token}")
            response = connection.getresponse()
            if response.status == 429:
                return True, json.load(response)["error"]
            if not path.endswith("events"):
                connection.close()
    return False, ""


def prompt(work: Path) -> Iterator[Outcome]:
    with running("resolve fight start.toml --journal f.jsonl", work / "prompt", f'system = "metatoy"\n{DUEL}') as fight:
        for number in range(50):
            fight.type(f"tag bo mark{number}")
        fight.type("add Rat count=198 side=rats health=100000")
        for line, says in (*LINES, ("tag bo more", "50"), ("add Bat", "200"), ("hit rats 100d1000", ACCEPTED)):
            yield fight.tried(line, says, partial(fight.type, line))
        yield fight.ended()


def editor(work: Path) -> Iterator[Outcome]:
    with running("deckgen edit start.toml --port 0 --no-browser", work / "editor", PLAIN["deck.toml"]) as server:
        url = urlsplit(json.loads(server.process.stdout.readline())["url"])
        port, token = url.port, parse_qs(url.query)["token"][0]
        face = re.search(rb'"picture": "([^"]+)"', ask(port, token, "/api/card?card=1")[1])[1].decode()
        for path, body, says in EDITOR:
            yield server.tried(path, says, partial(refused, port, token, path.replace("FACE", face), body))
        for choices, says in (
            ({"players": VAST}, "100"),
            ({"bleed": "9999"}, "10 mm"),
            ({"paper": "9x9999mm"}, "1500"),
        ):
            yield server.tried(f"/api/order {choices}", says, partial(ordered, port, token, choices))
        yield server.tried("open pages", "250 open pages", partial(crowded, port, token, "/events", 251))
        yield server.ended()


def table(work: Path) -> Iterator[Outcome]:
    for name, text in BAND.items():
        put(work / "table", name, text)
    with running("resolve serve start.toml --port 0 --no-browser --journal f.jsonl", work / "table", DUEL) as server:
        said = json.loads(server.process.stdout.readline())
        url = urlsplit(said["url"])
        port, referee = url.port, parse_qs(url.query)["token"][0]
        seat = json.loads(ask(port, said["join"], "/api/join", {"fighter": "ana"})[1])["token"]
        tokens = {"/api/join": said["join"], "/api/pick": seat, "/api/ki": seat}
        for path, body, says in TABLE:
            yield server.tried(path, says, partial(refused, port, tokens.get(path, referee), path, body))
        yield server.tried("open pages", "250 open pages", partial(crowded, port, seat, "/api/events", 251))
        yield server.tried("requests", "200 requests", partial(crowded, port, referee, "/api/none", 5000))
        yield server.ended()


def outcomes(work: Path, words: list[str]) -> Iterator[Outcome]:
    yield from commands(work, lambda name: not words or any(word in name for word in words))
    for part in (prompt, editor, table):
        if not words or part.__name__ in words:
            yield from part(work)


def rows(work: Path) -> Iterator[tuple[str, float, float, str, float]]:
    tried = list(outcomes(work, []))
    if faults := [f"{each.name}: {each.fault}\n{each.said[-500:]}" for each in tried if each.fault]:
        sys.exit("\n".join(faults))
    slowest, largest = max(tried, key=lambda each: each.seconds), max(tried, key=lambda each: each.mebibytes)
    count = sum(not each.name.endswith("all its cases") for each in tried)
    yield f"Slowest of {count} excesses (`{slowest.name}`), against the budget", slowest.seconds, BUDGET_SECONDS, "s", 1
    yield f"Largest of them (`{largest.name}`), against the budget", largest.mebibytes, BUDGET_MIB, "MiB", 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name, seconds, mebibytes, said, fault in outcomes(Path(scratch), sys.argv[1:]):
            is_over = seconds > BUDGET_SECONDS or mebibytes > BUDGET_MIB
            verdict = fault or ("over the budget" if is_over else "ok")
            print(f"{name:46} {seconds:5.2f} s {mebibytes:4.0f} MiB  {verdict}: {said.strip()[-150:]!r}", flush=True)
