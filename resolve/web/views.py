"""The fight as each token may see it. This is the only way out for a pick, and it leads to its maker alone."""

from collections.abc import Callable, Collection, Hashable
from typing import Any, TypeVar, cast

from resolve.fights.party.store import lost_words
from resolve.notation.forms import Answers, forms_of
from resolve.notation.words import key_of
from resolve.views.reply import Json, Reply, event_json
from resolve.views.telling import sentences
from resolve.views.wording import wording_of
from resolve.web import board
from resolve.web.handover import Handover
from resolve.web.hands import hand
from resolve.web.hiding import without_health
from resolve.web.picks import parts_of
from resolve.web.room import Holder
from resolve.web.sheets import catalogue, sheet_json
from resolve.web.store import Store
from resolve.web.table import Table

T = TypeVar("T")
_MOST_LINES = 300


class Views:
    """What many pages share is worked out once for each revision. `addresses` are where phones can reach the server."""

    def __init__(self, table: Table, addresses: list[str], port: int) -> None:
        self._table, self.addresses, self._port = table, addresses, port
        self.handover = Handover()
        self._revision = table.revision
        self._made: dict[Hashable, Any] = {}
        self._seating: Json = {}
        self._seating_for: Store | None = None  # every line, pick and join makes a new store

    def _once(self, key: Hashable, make: Callable[[], T]) -> T:
        if self._revision != self._table.revision:
            self._revision, self._made = self._table.revision, {}
        if key not in self._made:
            self._made[key] = make()
        return cast(T, self._made[key])

    def _names(self, seats: Collection[int]) -> list[str]:
        return [self._table.state.fighters[seat].name for seat in seats]

    def _picks(self, holder: Holder) -> dict[int, tuple[Json, str, Answers]]:
        state = self._table.state
        own = {key: pick for key, pick in self._table.room.store.picks.items() if pick.by == holder.token}
        return {seat: forms_of(state).reopened(state, seat, part) for seat, part in parts_of(state, own).items()}

    def state(self, holder: Holder, reply: Reply | None = None) -> Json:
        """The public JSON: that of the last line, or of a `reply` to the referee."""
        table = self._table
        state, room = table.state, table.room
        hidden = self._names(room.hidden(state, holder))
        result = reply.to_json() if reply else self._once(("state", *sorted(hidden)), lambda: self._fight(hidden))
        return result | {
            "revision": table.revision,
            "waiting": self._names(table.waiting),
            "role": holder.role,
            "yours": self._names(room.held(state, holder.token)),
            "free": self._names(room.free_seats(state)),
            "picks": {state.fighters[seat].name: pick[0] for seat, pick in self._picks(holder).items()},
        }

    def _fight(self, hidden: Collection[str]) -> Json:
        result = Reply(self._table.state).to_json()
        result["events"] = [event_json(event) for event in without_health(self._table.fight.head.played.events, hidden)]
        for name in result["fighters"].keys() & hidden:
            result["fighters"][name] |= {"health": None, "max_health": None}
        return result

    def page(self, holder: Holder) -> Json:
        """All that a page draws. Fighters are known there by their typed names."""
        table = self._table
        state, room, store, head = table.state, table.room, table.room.store, table.fight.head
        hidden, yours = room.hidden(state, holder), room.held(state, holder.token)

        def keys(seats: Collection[int]) -> list[str]:
            return [key_of(state, seat) for seat in seats]

        def hand_of(seat: int) -> Json:
            return self._once(("hand", seat), lambda: hand(state, head.played, seat))

        def sheet_of(seat: int) -> Json:
            return self._once(("sheet", seat), lambda: sheet_json(state, seat))

        if self._seating_for is not store:
            seats = {"waiting": table.waiting, "seated": room.held(state), "free": room.free_seats(state)}
            self._seating, self._seating_for = {name: keys(each) for name, each in seats.items()}, store

        playable = state.present if holder.role == "referee" else yours
        view = self._once(("board", hidden), lambda: board.board(state, head, hidden)) | {
            "role": holder.role,
            "fight": store.earlier,
            "revision": table.revision,
            "notice": table.notice,
            **self._seating,
            "door_open": store.door_open,
            "yours": keys(yours),
            "hands": {key_of(state, seat): hand_of(seat) for seat in playable},
            "sheets": {key_of(state, seat): sheet_of(seat) for seat in playable},
            "picks": [
                {"key": key_of(state, seat), "card": facts["card"], "says": says, "answers": answers}
                for seat, (facts, says, answers) in self._picks(holder).items()
            ],
        }
        if holder.role == "referee" or (holder.role == "table" and store.door_open):
            view["invitation"] = {"url": self.join_url, "reaches_phones": bool(self.addresses)}
        if holder.role == "referee":
            # Whoever starts a fight from the editor or on this page sees no terminal.
            doubts = [*table.fight.warnings, *(() if table.fight.revision else table.fight.roster.warnings[:3])]
            view["referee"] = {
                "hide_health": store.hide_health,
                "addresses": self.addresses,
                "address": self.address,
                "table_token": store.table,
                "handover": self._handover_stage if self.addresses and not holder.was_handed else None,
                "last_line": table.last_entered,
                "party": str(table.fight.party_kept or ""),
                "coming": [f"{each.name}, in round {each.stats['arrives']}" for each in state.coming],
                "warnings": [*(problem.message for problem in doubts), *lost_words(table.fight.unkept)],
                **self._once("catalogue", lambda: catalogue(state)),
                "conditions": list(state.rules.conditions),
                "example": wording_of(state).example(state, table.fight.is_pending),
            }
        return view

    def lines(self) -> Json:
        """Each line in force, for the referee to choose one to mend."""
        told = self._table.fight.told()[1:][-_MOST_LINES:]
        lines = [
            {
                "number": step.number,
                "line": step.line,
                "told": [text for _, text in sentences(events, step.played.state, 3)],
            }
            for step, events in told
        ]
        return {"lines": lines}

    @property
    def address(self) -> str:
        """The one that the code leads to: the referee's choice, or else the likeliest."""
        chosen = self._table.room.store.address
        return chosen if chosen in self.addresses else next(iter(self.addresses), f"http://127.0.0.1:{self._port}")

    @property
    def _handover_stage(self) -> str:
        return "none" if not self.handover.token else "offered" if self.handover.device is None else "taken"

    @property
    def handover_url(self) -> str:
        """The referee's page for another device."""
        return f"{self.address}/?token={self.handover.token}"

    @property
    def join_url(self) -> str:
        """What the code holds."""
        return f"{self.address}/?token={self._table.room.store.join}"
