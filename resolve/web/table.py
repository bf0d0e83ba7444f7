"""A served fight: picks, turns and the referee's lines on their way to the one writer.

It is used from the server's event loop alone, so each request is whole before the next begins.
"""

from collections.abc import Mapping
from contextlib import closing, suppress
from hashlib import sha256
from typing import NamedTuple

from resolve.engine import game_of
from resolve.engine.commands import Move, Spend
from resolve.engine.state import State
from resolve.errors import Ambiguous, Illegal, Refused, Stale
from resolve.fights.fight import Fight, closed_on_failure
from resolve.fights.journals.journal import Journal
from resolve.notation.forms import Answers, Form, Part, forms_of
from resolve.notation.requests import Request, Rewrite, Undo
from resolve.notation.words import find_fighter, find_ki, key_of, listing, tidy
from resolve.views.reply import Reply
from resolve.web import picks
from resolve.web.hands import form_for
from resolve.web.room import Forbidden, Holder, Room
from resolve.web.store import Pick, write_store

_NOTICES = {"undo": "took back the last line", "redo": "played a line again", "fix": "corrected a line"}


class _Entered(NamedTuple):
    """The referee's picks for some fighters at once, with any that each replaced."""

    names: str
    replaced: dict[str, Pick | None]


class Table:
    """`notice` is what every page is told of the last line, besides its events."""

    def __init__(self, fight: Fight, room: Room) -> None:
        self.fight, self.room, self.notice = fight, room, ""
        self.state: State = fight.state
        self._last_throws: object = None
        self._entered: list[_Entered] = []  # the referee's picks since the last line
        # A kill can leave the store one line behind. Further than that, the fight went on elsewhere.
        if fight.revision - (kept_at := room.store.revision) not in (0, 1):
            self._hold({})
        self._hold(picks.still_standing(self.state, room.store.picks))
        self._after(Reply(self.state))
        if fight.revision == kept_at:
            own = (key for key, pick in room.store.picks.items() if pick.by == room.store.referee)
            self._entered = [_Entered(key, {key: None}) for key in own]

    @property
    def revision(self) -> int:
        """It goes on counting from one fight to the next, so that a page of the last fight is stale."""
        return self.room.store.earlier + self.fight.revision

    @property
    def next_seed(self) -> int:
        """For a new fight: as secret as the table's own seed, which it does not give away, and as repeatable."""
        return int.from_bytes(sha256(f"{self.room.store.deal} {self.revision}".encode()).digest()[:16])

    @property
    def waiting(self) -> list[int]:
        """The seats whose pick or turn is still to come from a person."""
        state, picked = self.state, self.room.store.picks
        awaited = game_of(state).awaited(state)
        return [seat for seat in awaited if not state.fighters[seat].auto and key_of(state, seat) not in picked]

    def check(self, revision: int) -> None:
        """Raises `Stale`."""
        if revision != self.revision:
            raise Stale("The fight has moved on since this page last heard, so nothing was played.", "Look again.")

    def own_seat(self, holder: Holder, name: str | None) -> int:
        """The fighter that a phone means. With one, it need not name them."""
        held = self.room.held(self.state, holder.token)
        if name is not None:
            seat = find_fighter(self.state, tidy(name))
            if seat not in held:
                raise Forbidden(f"{self.state.fighters[seat].name} is not yours to play.")
            return seat
        if not held:
            raise Illegal("None of your fighters is in this fight.")
        awaited = [seat for seat in held if seat in game_of(self.state).awaited(self.state)] or held
        if len(awaited) > 1:
            names = listing(self.state.fighters[seat].name for seat in awaited)
            raise Ambiguous(f"That could be for {names}.", 'Name one as "fighter".')
        return awaited[0]

    def pick(self, holder: Holder, name: str | None, text: str) -> None:
        """A phone's move as it would be typed."""
        forms, text = forms_of(self.state), tidy(text)
        seat = self._player(holder, name, forms.named_in(self.state, text))
        self._make(seat, forms.read_own(self.state, seat, text), holder.token)

    def form(self, holder: Holder, name: str, codes: tuple[str | None, str], answers: Answers) -> tuple[int, Form]:
        """The inputs of a fighter's card, as far as they have been answered."""
        is_referee = holder.role == "referee"
        seat = find_fighter(self.state, tidy(name)) if is_referee else self._player(holder, name, None)
        return seat, form_for(self.state, self.fight.head.played, seat, codes, answers, is_referee)

    def move(self, holder: Holder, name: str, codes: tuple[str | None, str], answers: Answers) -> None:
        """A move that was tapped together."""
        seat, form = self.form(holder, name, codes, answers)
        if form.move is None:
            raise Illegal(f"{form.says.rstrip('.')}.")
        self._make(seat, form.move, holder.token)

    def leave_to_program(self, name: str) -> None:
        """The program chooses one fighter's next move."""
        seat = find_fighter(self.state, tidy(name))
        self._make(seat, forms_of(self.state).automatic(self.state, seat), self.room.store.referee)

    def _make(self, seat: int, move: Move | Part, by: str) -> None:
        if isinstance(move, Part):
            self._take({seat: move}, by)
        else:
            self.rule(move)

    def rule(self, request: Request | Rewrite) -> Reply:
        """Play a request that was not typed."""
        if isinstance(request, Undo) and (reply := self._undo_no_line()):
            return reply
        return self._after(self.fight.submit(request))

    def _undo_no_line(self) -> Reply | None:
        """Take back the last thing entered, if it is one that the journal does not have."""
        if self._waiting_entry():
            return self._withdraw()
        return self.fight.take_back_answer() if self.fight.kit_answer else None

    def _waiting_entry(self) -> _Entered | None:
        """The last thing that the referee entered, if that is a pick which still waits as they made it."""
        store = self.room.store
        while self._entered:
            if any(key in store.picks and store.picks[key].by == store.referee for key in self._entered[-1].replaced):
                return self._entered[-1]
            self._entered.pop()
        return None

    @property
    def last_entered(self) -> str:
        """What Undo would take back."""
        entry = self._waiting_entry()
        return f"the pick for {entry.names}" if entry else self.fight.last_line or self.fight.kit_answer

    def _without(self, entry: _Entered) -> dict[str, Pick]:
        store = self.room.store
        own = {
            key: was
            for key, was in entry.replaced.items()
            if key in store.picks and store.picks[key].by == store.referee
        }
        return {key: pick for key, pick in {**store.picks, **own}.items() if pick}

    def _withdraw(self) -> Reply:
        self.room.keep(picks=self._without(self._entered[-1]))
        return Reply(self.state, (), f"Undone: the pick for {self._entered.pop().names}.", command="undo")

    def _mend(self, entry: _Entered, text: str) -> Reply:
        """`fix` for a pick that waits. Throws with no name are for the same fighters."""
        state = self.state
        seats = [seat for seat in state.standing if key_of(state, seat) in entry.replaced]
        parts = forms_of(state).parts_in(
            state, None, text, seats, [seat for seat in state.standing if seat not in seats]
        )
        if not parts or not set(parts) <= set(seats):
            number = self.fight.head.number
            fix = f"To mend the line before it, type fix #{number} first." if number else ""
            raise Illegal(f"The last thing entered is the pick for {entry.names}, and that is none for them.", fix)
        self._take(parts, self.room.store.referee)
        names = listing((state.fighters[seat].name for seat in parts), "and")
        return Reply(self.state, (), f"In place of the pick for {names}.", command="fix")

    def _player(self, holder: Holder, given: str | None, typed: str | None) -> int:
        seat = self.own_seat(holder, typed if given is None else given)
        if typed is not None and self.own_seat(holder, typed) != seat:
            raise Ambiguous("That names two fighters.", "Name one.")
        if self.state.fighters[seat].auto:
            raise Illegal(f"The program is playing {self.state.fighters[seat].name}.", "Ask the referee for them back.")
        return seat

    def spend(self, holder: Holder, name: str | None, code: str) -> None:
        """Ki by itself."""
        self.rule(Spend(self.own_seat(holder, name), (find_ki(self.state.rules, tidy(code)),)))

    def line(self, text: str, tap: str) -> Reply:
        """Any line of the prompt. Throws for only some of the fighters are kept as their picks.

        That leaves the revision as it is, so the same ones again with the same `tap` are taken for a double tap.
        """
        state, text, head = self.state, tidy(text), self.fight.head
        if self._last_throws == (self.revision, text, tap):
            return Reply(state)
        word, _, rest = text.partition(" ")
        if text.lower() == "undo" and (undone := self._undo_no_line()):
            return undone
        if (entry := self._waiting_entry()) and word.lower() == "fix" and not rest.startswith("#"):
            return self._mend(entry, rest)
        parts = forms_of(state).parts_in(state, head.before, text, self.waiting, self.room.held(state))
        if not parts:
            before, reply = self.revision, self.fight.play(text)
            if reply.command == "quit":
                raise Illegal("Every line is saved already.", "To stop the server, press Ctrl-C in its terminal.")
            return reply if self.revision == before else self._after(reply)
        sent, reply = (self.revision, text, tap), self._take(parts, self.room.store.referee)
        self._last_throws = sent
        return reply

    def go_without(self, name: str | None) -> None:
        """Go on without one who has not picked, or all such. A pick that has just come in stands."""
        state = self.state
        late = [seat for seat in self.waiting if name is None or seat == find_fighter(state, tidy(name))]
        if late:
            self._take({seat: forms_of(state).late_part(state, seat) for seat in late}, self.room.store.referee)

    def _take(self, parts: Mapping[int, Part], by: str) -> Reply:
        state = self.state
        made = {key_of(state, seat): picks.as_pick(state, seat, part, by) for seat, part in parts.items()}
        held = self.room.store.picks | made
        if all(key_of(state, seat) in held for seat in self.waiting):
            return self._reveal(held)
        replaced = {key: self.room.store.picks.get(key) for key in made}
        self.room.keep(picks=held, revision=self.fight.revision)
        if by == self.room.store.referee:
            self._entered.append(_Entered(listing((state.fighters[seat].name for seat in parts), "and"), replaced))
        return Reply(state)

    def _reveal(self, held: Mapping[str, Pick]) -> Reply:
        try:
            parts = picks.parts_of(self.state, held)
            reply = self.fight.submit(
                forms_of(self.state).joined(self.state, parts, self.room.store.deal, self.revision)
            )
        except Refused as reason:  # throws that are each legal may pass a limit together
            self.room.keep(picks={})
            self.notice = f"The round could not be settled, so everyone picks again. {reason}"
            return Reply(self.state, (), self.notice)
        return self._after(reply)

    def _hold(self, held: Mapping[str, Pick]) -> None:
        self.room.store = self.room.store.model_copy(update={"picks": held, "revision": self.fight.revision})

    def _after(self, reply: Reply) -> Reply:
        """A line is in the journal. The store need follow only if picks outlast it."""
        state, before = reply.state, self.room.store.picks
        if state.rules is self.state.rules and state.rules.between:
            with suppress(OSError):  # the line is played, and the player can take the seat again
                self.room.follow(self.state, state)
        is_same_round, self.state, self._entered = state.round == self.state.round, state, []
        held = picks.still_standing(state, before)
        self._hold(held)
        self.notice = f"The referee {_NOTICES[reply.command]}." if reply.command in _NOTICES else ""
        if len(held) < len(before) and is_same_round and not state.over:
            self.notice = f"{self.notice} That changes what can be thrown, so some must pick again.".strip()
        if held:
            with suppress(OSError):  # the line is played, and a store that is one behind still resumes
                self.room.keep()
                if not self.waiting:
                    revealed = self._reveal(held)
                    return revealed._replace(events=(*reply.events, *revealed.events))
        return reply

    def begin(self, fight: Fight) -> None:
        """Go on to another fight with the same phones. Its seats reach the disk first, so a kill cannot part them."""
        changes = {"picks": {}, "revision": fight.revision, "earlier": self.revision + 1}
        store = self.room.store.model_copy(update=changes)
        with closed_on_failure(fight):
            if (path := fight.path) is None:
                with closing(Journal.in_data_folder(fight.roster.system)) as journal:
                    path = journal.path
            write_store(path, store)
            if fight.path is None:
                fight.record(path)
            fight.remember(at_once=True)
        self.fight.close()
        self.fight, self.room = fight, Room(store, path)
        self._after(Reply(fight.state))
