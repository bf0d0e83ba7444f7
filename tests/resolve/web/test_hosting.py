"""Starting the server. Other networks are only ever mocked: every socket here is on loopback."""

import socket
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

import pytest
import segno
from hosted import hosted
from table_support import cli, roster_file

from card_web.serving import listen
from resolve.terminal import hosting

ADAPTERS = {
    "lo": ["127.0.0.1", ("::1", 0, 0)],
    "docker0": ["172.17.0.1"],
    "VirtualBox Host-Only Ethernet Adapter": ["192.168.56.1"],
    "Ethernet": ["169.254.3.4"],
    "Wi-Fi": [("fe80::1", 0, 2), "10.0.0.7"],
}


@contextmanager
def network(adapters):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips]) for name, ips in adapters.items()
    ]
    on_loopback = mock.Mock(side_effect=lambda port, usual, everywhere: listen(port, usual))
    with mock.patch("ifaddr.get_adapters", return_value=found), mock.patch.object(hosting, "listen", on_loopback):
        yield on_loopback


def started(*arguments, meanwhile=lambda *_: None):
    with mock.patch.object(hosting, "serve", meanwhile):
        return cli("serve", *arguments, "--no-browser")


def test_lan_offers_the_likeliest_address_first_and_answers_to_each():
    with network(ADAPTERS) as listened, hosted(roster_file(), "--lan") as host:
        port = host.server.port
        addresses = [f"http://{number}:{port}" for number in ("10.0.0.7", "192.168.56.1", "172.17.0.1")]
        assert (host.said["addresses"], listened.call_args.args[2]) == (addresses, True)
        assert host.said["join_url"] == f"{addresses[0]}/?token={host.said['join']}"
        assert [host.ask("/api/state", Host=f"{name}:{port}").status for name in ("10.0.0.7", "10.0.0.8")] == [200, 403]
        host.post("settings", address=addresses[1])
        host.post("settings", status=422, address="http://elsewhere.example")
        assert host.get("/api/page", "table")["invitation"]["url"].startswith(addresses[1])


def test_without_lan_it_stays_on_loopback_and_says_so():
    with network(ADAPTERS) as listened:
        result = started(roster_file(), "--port", 0)
    assert not listened.call_args.args[2] and "--lan" in result.out and "10.0.0.7" not in result.out


def test_several_addresses_no_network_and_a_forgotten_flag_each_get_a_message():
    with network(ADAPTERS):
        out = started(roster_file(), "--lan", "--port", 0).out
        assert "10.0.0.7 (Wi-Fi)" in out and "not encrypted" in out and "resolve serve --resume --lan" in out
        assert "resolve serve --resume --lan" in started("--resume").err
    with network({"lo": ["127.0.0.1"]}):
        assert "on no network" in started(roster_file(), "--lan", "--port", 0).err


def test_when_no_phone_comes_the_firewall_is_named():
    def at_once(seconds, hint, arguments):
        return mock.Mock(start=lambda: hint(*arguments))

    with network(ADAPTERS), mock.patch("threading.Timer", at_once):
        assert "firewall may be in the way" in started(roster_file(), "--lan", "--port", 0).err


def test_a_taken_port_is_explained_and_leaves_no_journal(data_folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = started(roster_file(), "--port", taken.getsockname()[1])
    assert (result.status, "another program" in result.err, list(data_folder.rglob("*.jsonl"))) == (2, True, [])


def test_resuming_on_another_port_says_what_the_players_must_do():
    with hosted(roster_file()) as host:
        host.join("Ana")
    with socket.create_server(("127.0.0.1", host.server.port)):
        assert "scan again" in started("--resume").err


def test_a_tunnels_name_is_accepted_and_no_other():
    with hosted(roster_file(), "--public-url", "https://Fight.example.org:443/") as host:
        assert host.said["join_url"].startswith("https://fight.example.org/?token=")
        assert host.ask("/api/state", Host="fight.example.org", Origin="https://fight.example.org").status == 200
        assert host.ask("/api/state", Host="fight.example.org", Origin="https://other.example.org").status == 403


@pytest.mark.parametrize(
    "arguments",
    [
        ["--public-url", "fight.example.org"],
        ["--public-url", "https://example.org/fight"],
        ["--public-url", "https://example.org:x"],
        ["--resume"],
        ["--resume", "--seed", "1"],
        ["--system", "chess"],
    ],
)
def test_bad_options_are_refused(arguments):
    result = started(*arguments, "--json")
    assert (result.status, result.json["ok"], bool(result.json["fix"])) == (2, False, True)


def test_the_terminals_code_is_the_addresses():
    url = "http://192.168.1.20:8713/?token=" + "5a" * 16
    halves = [[mark in ink for mark in row] for row in hosting.code_rows(url) for ink in ("▀█", "▄█")]
    code = [[bool(module) for module in row] for row in segno.make(url, error="l", micro=False).matrix]
    assert [row[2:-2] for row in halves[2:-3]] == code and not any(map(any, halves[:2] + halves[-3:]))


@pytest.mark.parametrize(
    ("code", "barred"),
    [
        ("from resolve.cli import main; main(['KIK7', 'DEF4'])", {"starlette", "uvicorn", "segno", "resolve.web"}),
        ("import resolve.terminal.hosting", {"reportlab", "PIL", "deckgen"}),
    ],
)
def test_each_command_imports_only_what_it_needs(code, barred):
    run = subprocess.run(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], capture_output=True, text=True
    )
    assert "resolve" in run.stdout.split() and not barred & set(run.stdout.split())
