"""The fighters at a glance: who is up, against whom, and how each of them stands."""

from collections.abc import Sequence

from card_data.model.roster import ki_pool, name_key
from resolve.engine import game_of, items, pools
from resolve.engine.ki import reviver
from resolve.engine.state import State, side_name
from resolve.views.display import WIDTH, Line, clip, conditions_of, has_ki, out_as, table, width, wrap
from resolve.views.wording import wording_of

_BRIEF_LINES = 6


def _reserves(state: State, seat: int) -> list[str]:
    """PFb, Ki that waits, and what is left of each pool. A card's own uses are told once one is spent."""
    me, book = state.fighters[seat], state.rules.book
    has, uses = pools.left(me), {card.code.lower() for card in book.fighting_cards if card.uses}
    shown = ((name, size) for name, size in me.pools if name not in uses or has[name] < size)
    left = (f"{name.upper() if name in uses else book.pool_label(name)} {has[name]}/{size}" for name, size in shown)
    return [*[f"PFb {me.pfb}"] * bool(me.pfb), *(f"{use.code} waits" for use in me.primed), *left]


def notes_on(state: State, seat: int, target: int | None) -> list[str]:
    """A fighter's condition. `target` is given for one who is up."""
    me, wording = state.fighters[seat], wording_of(state)

    def name(other: int | None) -> str:
        return "" if other is None else clip(state.fighters[other].name, 10)

    if me.down:
        return [out_as(me), *(() if me.dead else conditions_of(me))]
    notes = conditions_of(me)
    if me.grappled_by is not None:
        notes.append(wording.held.format(name=name(me.grappled_by), level=me.grip))
    if me.victim is not None:
        notes.append(wording.holds.format(name=name(me.victim)))
    return [*notes, *wording.notes(state, seat, target), *_reserves(state, seat)]


def in_order(state: State) -> list[int]:
    """The seats in the order of play, and then the dead, who have no place in it."""
    return sorted(game_of(state).order(state), key=lambda seat: state.fighters[seat].dead)


def board(state: State, columns: int = WIDTH - 1, height: int | None = None) -> list[Line]:
    """A row for each fighter, with `>` before those whose line is awaited; run together, if that is too tall."""
    game, seats = game_of(state), in_order(state)
    if height is None or len(seats) < height:
        lines = _rows(state, seats, columns)
        if len(lines) > len(seats) + 1:
            lines = min(lines, _rows(state, seats, columns, terse=True), key=len)
        if height is None or len(lines) <= height:
            return lines
    up, aimed = game.awaited(state), game.targets(state)
    seats.sort(key=lambda seat: (seat not in up, state.fighters[seat].down))
    packed = [""]
    for seat in seats:
        entry = _brief(state, seat, aimed.get(seat) if seat in up else None)
        if packed[-1] and width(packed[-1]) + 3 + width(entry) > columns:
            packed.append("")
        packed[-1] += f" | {entry}" if packed[-1] else entry
    most = max(height, _BRIEF_LINES)
    texts = [line for text in packed for line in wrap(text, columns)]
    return [("", text) for text in (texts if len(texts) <= most else [*texts[: most - 1], "and more: type status"])]


def _target(state: State, seat: int, target: int) -> str:
    text, apart = clip(state.fighters[target].name, 10), state.apart(seat, target)
    if game_of(state).target_may_change(state, seat):
        text += "?"
    return f"{text} {wording_of(state).range_to(state, apart)}".rstrip()


def _brief(state: State, seat: int, target: int | None) -> str:
    me, parts = state.fighters[seat], []
    if state.rules.system.fights and not me.down:
        parts.append(f"{me.health}/{me.max_health}")
    if ki_pool(me.stats):
        parts.append(f"Ki {me.ki}")
    if figure := wording_of(state).brief(state, seat):
        parts.append(figure)
    text = f"{clip(me.name, 14)} {', '.join([*parts, *notes_on(state, seat, target)])}"
    return text if target is None else f"> {text}, at {_target(state, seat, target)}"


def _rows(state: State, seats: Sequence[int], columns: int, terse: bool = False) -> list[Line]:
    """A `terse` table makes room for long notes, by leaving out the sides and who is `auto`."""
    system, game, wording = state.rules.system, game_of(state), wording_of(state)
    if not seats:
        return []
    if not system.fights:
        party = [state.fighters[seat] for seat in seats]
        cells = [[clip(f.name, 40), f"{f.ki}/{ki_pool(f.stats)}", str(f.pfb or "-")] for f in party]
        return [("", line) for line in table([["Name", "Ki", "PFb"], *cells], (1, 2))]
    up, aimed = game.awaited(state), game.targets(state)
    rows = [
        [
            "  Fighter",
            "Side",
            state.rules.book.health_label or "Health",
            "Ki",
            wording.figure(state, seats[0])[0],
            "Target",
            f"Round {game.next_round(state)}" if not state.over else "",
        ]
    ]
    for seat in seats:
        me = state.fighters[seat]
        rows.append(
            [
                ("> " if seat in up else "  ") + clip(me.name, 14),
                clip(side_name(state, seat), 7) if me.side or state.rules.book.unsided else "-",
                f"{me.health}/{me.max_health}",
                f"{me.ki}/{pool}" if (pool := ki_pool(me.stats)) else "-",
                wording.figure(state, seat)[1],
                _target(state, seat, aimed[seat]) if seat in aimed else "",
                "",
            ]
        )
    title, rows[0][-1] = rows[0][-1], ""
    shown = [at for at, heading in enumerate(rows[0]) if heading or at == len(rows[0]) - 1]
    shown = [at for at in shown if (at != 1 or not terse) and (at != 3 or has_ki(state))]
    head, *body = table([[row[at] for at in shown] for row in rows], [n for n, at in enumerate(shown) if 1 < at < 5])
    indent = max(map(width, [head, *body])) + 2
    lines = [
        ("quiet", (head + " " * (indent - width(head)) + title).rstrip() if indent + len(title) <= columns else head)
    ]
    for seat, text in zip(seats, body, strict=True):
        style = "strong" if seat in up else "quiet" if state.fighters[seat].down else ""
        own = notes_on(state, seat, aimed.get(seat) if seat in up else None)
        if state.fighters[seat].auto and not state.fighters[seat].down and not terse:
            own.append("auto")
        notes = ", ".join(own)
        if notes and indent + width(notes) > columns >= width(text) + 2 + width(notes):
            lines.append((style, f"{text}  {notes}"))
        elif notes and indent + width(notes) > columns:
            lines += [(style, text), *((style, line) for line in wrap(notes, columns, "    ", "    "))]
        else:
            lines.append((style, (text + " " * (indent - width(text)) + notes).rstrip()))
    return lines


def party_board(state: State, columns: int = WIDTH - 1) -> list[Line]:
    """A row for each hero between fights."""
    if not state.rules.system.fights:
        return board(state, columns)
    rows = [["Hero", state.rules.book.health_label or "Health", "Ki", ""]]
    for seat in state.present:
        me = state.fighters[seat]
        ki = f"{me.ki}/{pool}" if (pool := ki_pool(me.stats)) else "-"
        notes = [*[out_as(me)] * me.down, *conditions_of(me), *_reserves(state, seat), *items.listed(state.rules, me)]
        rows.append([clip(me.name, 20), f"{me.health}/{me.max_health}", ki, ", ".join(notes)])
    head, *body = table(rows, (1, 2)) if has_ki(state) else table([[*row[:2], row[3]] for row in rows], (1,))
    return [("quiet", head), *(("", line) for text in body for line in wrap(text, columns, rest="    "))]


def guidance(state: State) -> list[str]:
    """What the table should know before the next line."""
    notes, seats = [], game_of(state).awaited(state)
    if (seat := reviver(state)) is not None:
        use = next(use for use in state.rules.ki.cards if use.kind == "revive")
        name = state.fighters[seat].name
        notes.append(f"{name} has the Ki to get up: ki {name_key(name)} {use.code}")
    if state.coming:
        notes.append(
            "Still to come: "
            + ", ".join(f"{each.name} in round {each.stats['arrives']}" for each in state.coming)
            + "."
        )
    if state.rules.between:
        notes.append("This is between fights, so whatever is changed here lasts.")
    elif state.over and state.round:
        notes.append(f"The fight is over: {state.winner or 'nobody'} won. Type log for the story, or quit.")
    elif state.over:
        notes.append("A fight needs two sides. Type: add NAME side=SIDE")
    elif state.rules.system.fights and all(state.fighters[seat].auto for seat in seats):
        notes.append("Type auto to let the program play on.")
    return notes
