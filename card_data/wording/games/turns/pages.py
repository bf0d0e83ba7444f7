"""The rules page, the character sheet and the foe cards of a game of one's own."""

from collections.abc import Callable, Iterable, Sequence

from card_data.common.errors import counted
from card_data.model.formula import TARGET, Formula
from card_data.model.places import Table
from card_data.model.systems.conditions import Test
from card_data.model.systems.pools import Pool
from card_data.model.systems.turns.book import TurnBook
from card_data.model.systems.turns.flaws import OWN
from card_data.wording.games import REFILLS
from card_data.wording.games.turns.tests import attempt, dice_words, named
from card_data.wording.markup import escape, tick_boxes

_MOST_ON_A_FOE, _MOST_IN_A_ROW = 12, 6
_SHOWN = ("actions", "reach", "fortitude")
_CENTRED = {"align": "center", "valign": "middle"}
_FRAME = {"radius": 2.5, "stroke": "{color}", "stroke_width": "1pt"}
_LABEL = _CENTRED | {
    "top": 0,
    "height": 6,
    "radius": 2.5,
    "corners": "top",
    "fill": "{color}",
    "size": 9,
    "min_size": 5,
    "weight": "bold",
    "caps": True,
}
_VALUE = _CENTRED | {
    "top": 6,
    "padding": 1,
    "min_size": 6,
    "weight": "black",
    "line_height": 1,
    "color": "{color} dark",
}


def _naturals(numbers: Sequence[int], beyond: str) -> str:
    ordered = sorted(set(numbers))
    if len(ordered) > 2 and ordered == list(range(ordered[0], ordered[-1] + 1)):
        return f"**{ordered[0]} to {ordered[-1]}**{beyond}"
    return "**" + " or ".join(map(str, ordered)) + f"**{beyond}"


def _test(book: TurnBook) -> Iterable[str]:
    rules = book.rules
    goal = {"at least": "that number or more", "above": "more than that number"}
    goal |= {"at most": "that number or less", "below": "less than that number"}
    if rules.counts:
        yield f"Roll as many **d{rules.sides}** as the card says, and count those that show **{rules.counts} or more**."
    elif rules.dice:
        adds = any(card.roll or (card.save and card.save.roll) for card in book.cards)
        yield f"Roll **{dice_words(book, ())}**{', and add what the card rolls' * adds}."
    else:
        yield "Roll what the card says."
    yield f"The card says what it needs: you succeed with **{goal[rules.succeeds]}**."
    if rules.counts or rules.low_is_good:
        yield "A bonus is that many more dice." if rules.counts else "A bonus always helps: it raises the number."
    if any(needs and rules.usual.rolls(needs) for needs in map(book.needs_of, book.cards)):
        yield "Dice in that number are the target’s to roll, and are never a critical or a fumble."
    natural = "A count of" if rules.counts else "A natural"
    better, worse = (" or less", " or more") if rules.low_is_good else (" or more", " or less")
    if rules.critical:
        yield f"{natural} {_naturals(rules.critical, better * rules.and_beyond)} is a critical, and always succeeds."
    if rules.fumble:
        yield f"{natural} {_naturals(rules.fumble, worse * rules.and_beyond)} is a fumble, and always fails."
    yield "Any division rounds down."
    yield "\n\nWith **Advantage**, roll one more die and drop the worst; with **Disadvantage**, drop the best."
    yield "They cancel one for one."
    for burden in rules.burdens:
        stats = " and ".join(escape(book.stat_names[name]) for name in burden.rolls)
        yield f"With {named(book, burden.stat)} of {named(book, burden.starts)} or more,"
        yield f"{stats} rolls have Disadvantage."


def _order(book: TurnBook) -> Iterable[str]:
    initiative = book.rules.initiative
    if isinstance(initiative, Test):
        of_a_foe = any(name.startswith(TARGET) for name in initiative.needs.names)
        test = attempt(book, [initiative.roll], initiative.needs)
        yield f"Each player character must {test}{', of the best enemy' * of_a_foe}."
        yield "Those who succeed act first, then the enemies, then the rest."
    elif isinstance(initiative, Formula):
        verb = "rolls" if book.rules.usual.rolls(initiative) else "goes by"
        yield f"Everyone {verb} **{named(book, initiative)}**. The highest acts first, and the earlier seat wins a tie."
    else:
        yield "One side acts, and then the next." if initiative == "sides" else "Fighters act in seat order."
    yield "The order holds for the whole fight."


def _turn(book: TurnBook) -> Iterable[str]:
    actions, moves = book.rules.fighter.get("actions"), book.rules.moves
    if actions is None:
        yield "You have **one move and one action**, in either order."
    else:
        yield f"You have **one move**, and as many **actions** as your {escape(book.stat_names['actions'])} stat."
    yield "Playing a card is an action.\n\nA move is one step toward or away from a fighter."
    yield f"On the same step you are **Close**; up to {moves.short} apart is **Short**,"
    yield f"up to {moves.medium} **Medium**, and any more **Long**. Enemies start at {book.rules.distance.title()}."


def _damage(book: TurnBook) -> Iterable[str]:
    rules, health = book.rules, escape(book.health_word)
    yield "A hit does the card’s damage, at least 0."
    if any("margin" in (*card.damage.names, *card.heal.names) for card in book.cards):
        yield "The **margin** is how far your roll beat its number."
    if rules.critical and rules.critical_multiplier > 1 and any(book.is_rolled(c) and c.damage for c in book.cards):
        what = "rolls the dice" if rules.critical_damage == "dice" else "counts it"
        yield f"A critical {what} **{rules.critical_multiplier} times**."
    if any(card.save and card.save.damage == "half" for card in book.cards):
        yield "A save that halves it rounds down."
    if rules.reduce:
        yield f"Last, take off **{named(book, rules.reduce)}**."
    if rules.fall:
        yield f"\n\nAt 0 {health} an enemy dies. A player character must"
        yield f"{attempt(book, [rules.fall.roll], rules.fall.needs).replace('their ', '')}:"
        yield f"success leaves them unconscious with {rules.save_health} {health}, and failure dead."
    else:
        yield f"\n\nAt 0 {health} a fighter is **down**, until they are healed."
    yield "The fight ends when one side is left standing."


def _titled_pools(book: TurnBook) -> Iterable[tuple[str, Pool]]:
    """All but those that count a card's uses."""
    uses = {card.code.lower() for card in book.cards if card.uses}
    labelled = ((escape(book.pool_label(pool.name)), pool) for pool in book.pools if pool.name not in uses)
    return ((f"**{label[:1].upper()}{label[1:]}**", pool) for label, pool in labelled)


def _pools(book: TurnBook) -> Iterable[str]:
    for title, pool in _titled_pools(book):
        blood = f" What it lacks can be paid in {escape(book.health_word)}, but never your last point." * pool.blood
        yield f"\n- {title} holds {named(book, pool.size)}, {REFILLS[pool.refill]}.{blood}"


def _blank_pools(book: TurnBook) -> Iterable[str]:
    return (f"\n{title} {tick_boxes('15')}" for title, _ in _titled_pools(book))


def _stats(book: TurnBook) -> Iterable[str]:
    names, fighter = book.stat_names, book.rules.fighter
    derived = {name: value for name, value in fighter.items() if isinstance(value, Formula) and value.names}
    plain = [f"{names[name]} {value}" for name, value in fighter.items() if name in names and name not in derived]
    yield escape(f"Unless a sheet says otherwise: {', '.join(plain)}.") + "\n"
    yield from (f"\n- **{escape(names[name])}** is {named(book, value)}." for name, value in derived.items())


def _character(book: TurnBook) -> Iterable[str]:
    rules, health = book.rules, escape(book.health_word)
    if rules.classes:
        yield f"Choose a **class**, and roll its {health}."
    if rules.new_attributes:
        best, *others = rules.new_attributes
        where = "one of its attributes" if rules.classes else "one attribute"
        yield f"Put **{best}** in {where}" + (
            f", and share **{', '.join(map(str, others))}** among the rest." if others else "."
        )
    for name, kind in rules.classes.items():
        best_in = " or ".join(book.stat_names[stat] for stat in kind.attributes)
        dice = f"{health} {named(book, kind.health)}; resting dice {named(book, kind.rest)}"
        yield f"\n- **{escape(name.capitalize())}:** {escape(best_in)}{'; ' * bool(best_in)}{dice}."


def _recovery(book: TurnBook) -> Iterable[str]:
    rules, health = book.rules, escape(book.health_word)
    heals = f"gives back your resting dice of {health}" if rules.classes else "heals nothing"
    yield f"A **short rest** follows a fight, and {heals}. A **long rest** gives back all your {health}."
    if rules.classes:
        yield f"\n\nA new **level** adds a roll of your resting dice to your {health}."
    if rules.level_points:
        most = f", up to {rules.most_attribute} in any" if rules.most_attribute else ""
        yield f"Each even level brings **{counted(rules.level_points, 'attribute point')}**{most}."


def _ki(book: TurnBook) -> Iterable[str]:
    if "fortitude" in book.rules.fighter:
        yield f"Everyone has as much **Ki** as their {escape(book.stat_names['fortitude'])}, and any rest refills it."
        yield "The Ki cards say what it buys. Spent straight after the hit, it gets up anyone who has just fallen."


def _difficulties(book: TurnBook) -> Iterable[str]:
    if named_numbers := book.rules.difficulties.items():
        yield escape(", ".join(f"{name} {number}" for name, number in named_numbers)) + "."


_ABOUT: dict[str, Callable[[TurnBook], Iterable[str]]] = {
    "test": _test,
    "order": _order,
    "turn": _turn,
    "damage": _damage,
    "pools": _pools,
    "blank_pools": _blank_pools,
    "stats": _stats,
    "ki": _ki,
    "character": _character,
    "recovery": _recovery,
    "difficulties": _difficulties,
}


def about(book: TurnBook, topic: str) -> str | None:
    """One part of the rules, as markup."""
    return " ".join(_ABOUT[topic](book)).replace(" \n", "\n").strip() if topic in _ABOUT else None


def _tiles(stats: Sequence[Table], height: int, size: int) -> tuple[Table, int]:
    """A diagram's boxes for some stats, in rows that are as even as they can be, and its height."""
    rows = -(-len(stats) // _MOST_IN_A_ROW)
    across, boxes = -(-len(stats) // (rows or 1)), {}
    for place, stat in enumerate(stats):
        (row, column), tile = divmod(place, across), f"tile_{place}"
        where = {"left": f"{column * 101 / across:.2f}%", "width": f"{101 / across - 1.01:.2f}%"}
        boxes[tile] = where | {"kind": "shape", "top": row * (height + 2), "height": height} | _FRAME
        boxes[f"{tile}_label"] = {"inside": tile, "text": stat["label"]} | _LABEL
        boxes[f"{tile}_value"] = {"inside": tile, "text": stat["value"], "size": size} | _VALUE
    return boxes, max(1, rows * (height + 2) - 2)


def parts(book: TurnBook) -> Table:
    """The lists of stats that the pages show."""
    names, first = book.stat_names, list(book.attributes)
    others = [name for name in book.rules.fighter if name not in first and (name not in OWN or name in _SHOWN)]

    def listed(stats: Iterable[str]) -> list[Table]:
        return [{"label": escape(names.get(name, name)), "value": f"{{fighter.{name}}}"} for name in stats]

    on_foes = [*first, *others]
    tiles, rest = listed(on_foes[:_MOST_ON_A_FOE]), listed(on_foes[_MOST_ON_A_FOE:])
    large, small = _tiles(listed(first), 24, 28), _tiles(listed(others), 17, 17)
    actions = "" if "actions" in others else "{if fighter.actions}**Actions** {fighter.actions}"
    held = "{if fighter.knows}**Knows:** {fighter.knows}.\n{if fighter.items}**Has:** {fighter.items}."
    health, left = escape(names["health"]), "{fighter.health_left} of {fighter.health}"
    return {
        "@health_heading": f"{{if fighter.health}}{health}: {left}\n{{if not fighter.health}}{health}",
        "@foe_stats": tiles,
        "@foe_text": "\n".join(filter(None, (", ".join(f"**{s['label']}** {s['value']}" for s in rest), actions))),
        "@known": f"{held}\n{actions}".strip(),
        **dict(zip(("@attribute_boxes", "@attribute_height"), large, strict=True)),
        **dict(zip(("@other_boxes", "@other_height"), small, strict=True)),
        "@has_attributes": "" if first else "never",
        "@has_others": "" if others else "never",
    }
