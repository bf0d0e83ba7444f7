"""The fighters at a glance: who is up, against whom, and how each of them stands."""

from collections.abc import Sequence

from card_data.model.roster import ki_pool, name_key
from resolve.autoplay import reviver
from resolve.display import WIDTH, Line, clip, table, width, wrap
from resolve.engine import order
from resolve.engine.rolls import def_of
from resolve.engine.state import State, default_target, side_name

_BRIEF_LINES = 6


def targets(state: State) -> dict[int, int]:
    """Whom each standing fighter would attack if they named nobody."""
    fighters, found = list(state.fighters), {}
    for seat in state.standing:
        if (target := default_target(fighters, seat)) is not None:
            found[seat] = target
            if state.rules.system == "fastdraw":  # all throw at once, so each counts those before
                fighters[seat] = fighters[seat]._replace(target=target)
    return found


def _notes(state: State, seat: int, target: int | None) -> list[str]:
    """A fighter's condition. `target` is given for one who is up, who in Metatoy also needs to know who is Close."""
    me, metatoy = state.fighters[seat], state.rules.system == "metatoy"

    def name(other: int | None) -> str:
        return "" if other is None else clip(state.fighters[other].name, 10)

    if me.down:
        return ["unconscious" if me.health else "down"]
    pairs = enumerate(zip(state.fighters, state.ranges[seat], strict=True)) if metatoy and target is not None else ()
    close = [name(n) for n, (f, moves) in pairs if not (moves or f.down or f.team == me.team or n == target)]
    notes = [
        me.grappled_by is not None and (f"pinned by {name(me.grappled_by)}" if metatoy else ""),
        me.grappled_by is not None and not metatoy and f"grip {me.grip} by {name(me.grappled_by)}",
        me.victim is not None and f"{'pins' if metatoy else 'holds'} {name(me.victim)}",
        me.aim is not None and f"aims at {name(me.aim)}",
        me.guard and "defends",
        me.drawn and "gun",
        me.pfb and f"PFb {me.pfb}",
        close and f"Close to {' '.join(close[:4])}",
    ]
    return [note for note in notes if isinstance(note, str) and note]


def board(state: State, columns: int = WIDTH - 1, height: int | None = None) -> list[Line]:
    """A row for each fighter, with `>` before those whose line is awaited; run together, if that is too tall."""
    seats = order.order(state) if state.rules.system == "metatoy" else state.present
    if height is None or len(seats) < height:
        lines = _rows(state, seats, columns)
        if height is None or len(lines) <= height:
            return lines
    up, aimed = awaited(state), targets(state)
    seats.sort(key=lambda seat: (seat not in up, state.fighters[seat].down))
    packed = [""]
    for seat in seats:
        entry = _brief(state, seat, aimed.get(seat) if seat in up else None)
        if packed[-1] and width(packed[-1]) + 3 + width(entry) > columns:
            packed.append("")
        packed[-1] += " | " * bool(packed[-1]) + entry
    most = max(height, _BRIEF_LINES)
    texts = [line for text in packed for line in wrap(text, columns)]
    return [("", text) for text in (texts if len(texts) <= most else [*texts[: most - 1], "and more: type status"])]


def _target(state: State, seat: int, target: int) -> str:
    apart = state.ranges[seat][target]
    distance = f" {state.rules.band(apart).title()}" if state.rules.system == "metatoy" else f" {apart} m" * bool(apart)
    # Until a FastDraw fighter first attacks, whom they take depends on what their allies throw in that round.
    me = state.fighters[seat]
    has_allies = any(other.team == me.team and other is not me and not other.down for other in state.fighters)
    enemies = sum(other.team != me.team and not other.down for other in state.fighters)
    unsettled = state.rules.system == "fastdraw" and me.target is None and has_allies and enemies > 1
    return clip(state.fighters[target].name, 10) + "?" * unsettled + distance


def _advantage(state: State, seat: int) -> int:
    """What a FastDraw fighter's next attack gains from their bank and their grip."""
    me = state.fighters[seat]
    gripping = state.rules.system == "fastdraw" and me.victim is not None
    return me.bank + (state.rules.fastdraw.rules.grip_bonus if gripping else 0)


def _brief(state: State, seat: int, target: int | None) -> str:
    me, edge = state.fighters[seat], _advantage(state, seat)
    health = "" if me.down or state.rules.system == "ki" else f"{me.health}/{me.max_health}"
    parts = [health, f"Ki {me.ki}" * bool(ki_pool(me.stats)), f"+{edge}" * bool(edge), *_notes(state, seat, target)]
    text = f"{clip(me.name, 14)} {', '.join(filter(None, parts))}"
    return text if target is None else f"> {text}, at {_target(state, seat, target)}"


def _rows(state: State, seats: Sequence[int], columns: int) -> list[Line]:
    rules, aimed = state.rules, targets(state)
    if not seats:
        return []
    if rules.system == "ki":
        party = [state.fighters[seat] for seat in seats]
        cells = [[clip(f.name, 40), f"{f.ki}/{ki_pool(f.stats)}", str(f.pfb or "-")] for f in party]
        return [("", line) for line in table([["Name", "Ki", "PFb"], *cells], (1, 2))]
    metatoy = rules.system == "metatoy"
    up = awaited(state)
    rows = [["  Fighter", "Side", "Health", "Ki", "DEF" if metatoy else "Adv", "Target", ""]]
    for seat in seats:
        me, edge = state.fighters[seat], _advantage(state, seat)
        rows.append(
            [
                ("> " if seat in up else "  ") + clip(me.name, 14),
                clip(side_name(state, seat), 7) if me.side or metatoy else "-",
                f"{me.health}/{me.max_health}",
                f"{me.ki}/{pool}" if (pool := ki_pool(me.stats)) else "-",
                str(def_of(rules, me)) if metatoy else f"+{edge}" if edge else "-",
                _target(state, seat, aimed[seat]) if seat in aimed else "",
                "",
            ]
        )
    head, *body = table(rows, (2, 3, 4))
    indent = max(map(width, [head, *body])) + 2
    lines = [("quiet", head)]
    for seat, text in zip(seats, body, strict=True):
        style = "strong" if seat in up else "quiet" if state.fighters[seat].down else ""
        own = _notes(state, seat, aimed.get(seat) if seat in up else None)
        notes = ", ".join(own + ["auto"] * (state.fighters[seat].auto and not state.fighters[seat].down))
        if notes and indent + width(notes) > columns:
            lines += [(style, text), *((style, line) for line in wrap(notes, columns, "    ", "    "))]
        else:
            lines.append((style, (text + " " * (indent - width(text)) + notes).rstrip()))
    return lines


def awaited(state: State) -> list[int]:
    """The seats whose throws, or whose turn, the next line gives."""
    if state.over or state.rules.system == "ki":
        return []
    if state.rules.system == "metatoy":
        return [place[0]] if (place := order.up(state)) else []
    return [seat for seat in state.standing if not state.fighters[seat].auto]


def guidance(state: State) -> list[str]:
    """What the table should know before the next line."""
    notes, seats = [], awaited(state)
    if (seat := reviver(state)) is not None:
        use = next(use for use in state.rules.ki.cards if use.kind == "revive")
        name = state.fighters[seat].name
        notes.append(f"{name} has the Ki to get up: ki {name_key(name)} {use.code}")
    if state.over and state.round:
        notes.append(f"The fight is over: {state.winner or 'nobody'} won. Type log for the story, or quit.")
    elif state.over:
        notes.append("A fight needs two sides. Type: add NAME side=SIDE")
    elif state.rules.system != "ki" and all(state.fighters[seat].auto for seat in seats):
        notes.append("Type auto to let the program play on.")
    return notes
