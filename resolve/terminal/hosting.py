"""Starting `resolve serve`, and telling the referee how the players can reach it."""

import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import segno

from card_data.common.errors import InputError, excerpt
from card_web.guard import LOOPBACK, Guard
from card_web.serving import listen, open_browser, serve
from resolve.engine.dice import secret_seed
from resolve.errors import Illegal, Refused, Unreadable
from resolve.fights.fight import Fight
from resolve.fights.journals.saved_fights import latest_first
from resolve.terminal.output import is_dumb, is_terminal, print_json, print_lines, progress_bar, warn
from resolve.terminal.playing import name_unless_latest
from resolve.views.reply import accepted
from resolve.web.addresses import Address, local_addresses
from resolve.web.room import Room
from resolve.web.routes import Site
from resolve.web.store import Store, read_store
from resolve.web.table import Table
from resolve.web.views import Views

_USUAL_PORT = 8713
_PATIENCE = 60.0  # seconds with no phone, before the likely causes are printed
_FIREWALLS = {
    "win32": "allow Python on private networks in Windows Security, and mark this Wi-Fi as Private",
    "darwin": "allow Python in System Settings, Network, Firewall",
}
_BLACK_ON_WHITE, _PLAIN = "\x1b[30;107m", "\x1b[0m"


class Reach(NamedTuple):
    """Who can reach the server."""

    port: int | None
    lan: bool
    public_url: str


def checked_url(typed: str) -> str:
    """A tunnel's address as a browser names it in `Origin`."""
    if not typed:
        return ""
    try:
        parts = urlsplit(typed.strip().lower())
        usual = parts.port == {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and not (parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc):
            return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual else parts.netloc}"
    except (ValueError, KeyError):
        pass
    fix = "Give the tunnel's whole address, with nothing after the name: https://fight.example.org"
    raise Unreadable(f'--public-url cannot be "{excerpt(typed, 80)}".', fix)


def host(fight: Fight, journal: Path | None, seed: int | None, reach: Reach, browse: bool, as_json: bool) -> None:
    """Serve a fight until Ctrl-C. One that is new is kept in `journal`, once there is a port for it."""
    with fight:
        if not fight.roster.game.fights:
            raise Illegal("This is the Ki tracker's journal.", "Open it with `resolve ki`.")
        kept = read_store(fight.path) if fight.path else None
        found = local_addresses() if reach.lan else []
        with listen(reach.port, (kept and kept.port) or _USUAL_PORT, reach.lan) as listener:
            port = listener.getsockname()[1]
            path = fight.path or fight.record(journal)
            fight.remember(at_once=True)
            room = Room(kept or Store(deal=secret_seed() if seed is None else seed), path)
            room.keep(port=port, lan=reach.lan, public_url=reach.public_url)
            with progress_bar() as progress:
                fight.prepare(progress)
            table = Table(fight, room)
            addresses = [*filter(None, [reach.public_url]), *(f"http://{each.number}:{port}" for each in found)]
            site = Site(table, Views(table, addresses, port))
            with suppress(Refused, InputError):  # the fight's own warning says why not
                site.catch_up()
            app = Guard(site.app(), site.holder, LOOPBACK | {each.number for each in found}, reach.public_url)
            url = _announce(site, found, as_json)
            warn([*table.fight.warnings, *_doubts(kept, reach, port, found)])
            if browse:
                open_browser(url)
            timer = threading.Timer(_PATIENCE, _hint_if_alone, (site, port))
            timer.daemon = True
            if found:
                timer.start()
            try:
                serve(app, listener, site.changes.close)
            finally:
                timer.cancel()
                table.fight.close()
    if not as_json:
        again = f"resolve serve --resume{name_unless_latest(table.room.journal)}{_flags(table.room.store)}"
        print_lines([f"Every line and pick is saved. To go on: {again}"])


def print_referee(journal: Path | None, as_json: bool) -> None:
    """The address of the referee's page, for a fight that is being served: by default the latest that has been."""
    store = next(filter(None, map(read_store, [journal] if journal else latest_first())), None)
    if store is None:
        raise Illegal(f"{journal or 'No fight'} has {'not ' if journal else ''}been served.", "Start `resolve serve`.")
    if as_json:
        print_json(accepted(url=store.referee_url, kits=[]))
    else:
        print_lines([f"Referee:  {store.referee_url}", "It works on this computer, while `resolve serve` runs."])


def _flags(store: Store) -> str:
    return (" --lan" if store.lan else "") + (f" --public-url {store.public_url}" if store.public_url else "")


def _announce(site: Site, found: list[Address], as_json: bool) -> str:
    """Print the addresses, and return the referee's."""
    store, views = site.table.room.store, site.views
    url, screen = store.referee_url, f"{views.address}/?token={store.table}"
    if as_json:
        tokens = {"referee": store.referee, "join": store.join, "table": store.table}
        places = {"join_url": views.join_url, "addresses": views.addresses, "journal": str(site.table.room.journal)}
        print_json(accepted(url=url, **tokens, **places))
        return url
    if views.addresses and is_terminal(sys.stdout) and not is_dumb():
        print("\n".join(f"{_BLACK_ON_WHITE}{row}{_PLAIN}" for row in code_rows(views.join_url)))
    lines = [f"Players:  {views.join_url}", f"Table:    {screen}"]
    if views.addresses:  # the players are shown this screen
        lines.append("Referee:  not shown here. For its address, type `resolve referee` in another window.")
    else:
        lines.append(f"Referee:  {url}")
        lines.append("Only this computer can open these. For phones, start it with --lan.")
    if len(found) > 1:
        others = ", ".join(f"{each.number} ({each.adapter})" for each in found)
        lines.append(f"This computer has several addresses: {others}.")
        lines.append("If the code leads nowhere, choose another under Players on the referee's page.")
    if found:
        lines.append("Phones must be on the same network. Its traffic is not encrypted. If a firewall asks, allow it.")
    print_lines([*lines, "Ctrl-C stops it."])
    return url


def code_rows(url: str) -> list[str]:
    """A QR code in half blocks, for dark ink on a light ground."""
    rows = [list(row) for row in segno.make(url, error="l", micro=False).matrix_iter(border=2)]
    rows.append([0] * len(rows))
    pairs = zip(rows[::2], rows[1::2], strict=False)
    return ["".join(" ▄▀█"[2 * high + low] for high, low in zip(*pair, strict=True)) for pair in pairs]


def _doubts(kept: Store | None, reach: Reach, port: int, found: list[Address]) -> list[str]:
    doubts = []
    if reach.lan and not found:
        doubts.append("This computer is on no network. Join the players' Wi-Fi or a phone's hotspot, and start again.")
    if kept and kept.phones and kept.port != port:
        why = "is taken" if reach.port is None else "was used before"
        doubts.append(f"Port {kept.port} {why}, and this is port {port}: free the seats, and have everyone scan again.")
    if kept and ((kept.lan and not reach.lan) or (kept.public_url and not reach.public_url)):
        doubts.append(
            f"The phones cannot come back unless you start it as before: resolve serve --resume{_flags(kept)}"
        )
    return [f"warning: {doubt}" for doubt in doubts]


def _hint_if_alone(site: Site, port: int) -> None:
    if not site.reached:
        firewall = _FIREWALLS.get(sys.platform, f"open TCP port {port}")
        warn(
            [
                "No phone has reached this computer yet. If one has tried:",
                f"  A firewall may be in the way: {firewall}.",
                "  Guest and public Wi-Fi often keep devices apart: use a phone's hotspot, and switch off any VPN.",
            ]
        )
