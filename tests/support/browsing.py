"""Runs a server as a user would, and asks it things: by HTTP on loopback, or through a real Chromium."""

import http.client
import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

import pytest
from systems import PYTHON

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Server(NamedTuple):
    """`said` is the first line that it printed."""

    process: subprocess.Popen
    said: dict

    @property
    def port(self):
        return urlsplit(self.said["url"]).port

    @property
    def token(self):
        return parse_qs(urlsplit(self.said["url"]).query)["token"][0]

    def ask(self, path, body=None, token=None, method=None, **headers):
        """A body that is not bytes goes as JSON. An empty token is left out."""
        token = self.token if token is None else token
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        if isinstance(body, dict | list):
            body, headers = json.dumps(body).encode(), {"Content-Type": "application/json"} | headers
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, {k.lower(): v for k, v in response.getheaders()}, response.read())
        finally:
            connection.close()


@contextmanager
def served(*arguments, **keywords):
    """`python ARGUMENTS…`, which must print its address as JSON."""
    process = subprocess.Popen(
        [*PYTHON, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        **keywords,
    )
    try:
        first = process.stdout.readline()
        assert first, process.stderr.read()
        yield Server(process, json.loads(first))
    finally:
        process.kill()
        assert "Traceback" not in process.communicate()[1]


def lacking(what):
    """CI must have everything. Elsewhere the test is skipped, and says why."""
    if os.environ.get("REQUIRE_BROWSER"):
        pytest.fail(what)
    pytest.skip(what)


@contextmanager
def chromium():
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        lacking("no browser was found: install Chromium, or name one with CHROMIUM=")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


def inaccessible(page):
    """What axe finds wrong with the page as it stands."""
    if not AXE.exists():
        lacking("axe-core was not found: run npm install")
    page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run()")["violations"]
    return [(each["id"], [node["target"] for node in each["nodes"]]) for each in found]
