"""Starting the server. Other networks are only ever mocked: every socket here is on loopback."""

import json
import socket
from contextlib import contextmanager
from pathlib import Path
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
        answers = [host.ask("/", token=host.token("join"), Host=f"{name}:{port}") for name in ("10.0.0.7", "10.0.0.8")]
        assert [answer.status for answer in answers] == [200, 403]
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
        for origin, status in (("https://fight.example.org", 200), ("https://other.example.org", 403)):
            assert host.ask("/", token=host.token("join"), Host="fight.example.org", Origin=origin).status == status


@pytest.mark.parametrize("options", [["--lan"], ["--public-url", "https://fight.example.org"]])
def test_the_screen_with_the_players_code_lacks_the_referees_address_which_a_command_gives(options):
    assert cli("referee").status == 2
    with network(ADAPTERS):
        shown = started(roster_file(), *options, "--port", 0, "--journal", "j.jsonl")
    seats = json.loads(Path("j.seats.json").read_bytes())
    assert seats["join"] in shown.out and seats["referee"] not in shown.out + shown.err
    cli("fight", roster_file())
    url = f"http://127.0.0.1:{seats['port']}/?token={seats['referee']}"
    assert url in cli("referee").out and cli("referee", "j.jsonl", "--json").json["url"] == url


PHONE = {"Pretend": "10.0.0.20", "Host": "10.0.0.7"}
ELSEWHERE = [
    PHONE,
    {"Pretend": "10.0.0.20"},  # which names 127.0.0.1 as its host
    {"Host": "fight.example.org"},
    {"X-Forwarded-For": "203.0.113.5"},  # a tunnel that puts its own target in Host
    {"Forwarded": "for=203.0.113.5"},
]


@pytest.fixture
def open_table():
    with network(ADAPTERS), hosted(roster_file(), "--lan", "--public-url", "https://fight.example.org") as host:
        yield host


@pytest.mark.parametrize("headers", ELSEWHERE)
def test_the_referees_powers_reach_another_device_only_by_a_handover(open_table, headers):
    host, line = open_table, {"revision": 0, "line": "hurt bo 1"}
    tries = [("/", None), ("/api/state", None), ("/api/line", line), ("/api/handover", {"open": True})]
    assert [host.ask(*each, **headers).status for each in tries] == [403] * 4
    handed = host.post("handover", open=True)["token"]
    assert [host.ask(*each, **headers).status for each in tries] == [403] * 4
    assert [host.ask(*each, handed, **headers).status for each in tries] == [200, 200, 200, 403]
    assert host.token("referee").encode() not in host.ask("/api/page", token=handed, **headers).body
    assert host.state()["fighters"]["Bo"]["health"] == 9


def test_a_handover_is_for_one_device_and_lasts_until_it_is_taken_back(open_table):
    host = open_table
    for who in ("table", "join"):
        host.post("handover", who, 403, open=True)
    replaced, handed = (host.post("handover", open=True)["token"] for _ in range(2))
    host.post("fight", system="fastdraw")
    assert [host.ask("/", token=token, **PHONE).status for token in (replaced, handed)] == [401, 200]
    assert host.ask("/", token=handed, Pretend="10.0.0.21").status == 403
    host.post("handover", open=False)
    assert host.ask("/", token=handed, **PHONE).status == 401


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
