"""Surprise, leaving a fight, and coming back (EN1, EN2, MT17)."""

from resolve.engine import conditions
from resolve.engine.game import Game
from resolve.engine.scene import Scene
from resolve.engine.state import SURPRISED
from resolve.errors import Illegal


def surprise(scene: Scene, seats: tuple[int, ...]) -> None:
    if SURPRISED not in scene.rules.conditions:
        raise Illegal(
            "This fight keeps the rules that it began with, which have no surprise", "Tag them stunned.", "EN1"
        )
    if scene.round or scene.start.over:
        scene.check_open()
        fix = "Undo to the start, and name them all in one line. For a lost turn now, tag them surprised."
        raise Illegal("Surprise comes before the first round", fix, "EN1")
    for seat in seats:
        conditions.give(scene, None, seat, SURPRISED, 1, "EN1")


def leave(scene: Scene, seats: tuple[int, ...], how: str) -> None:
    """`how` is `fled` or `yielded`."""
    scene.check_open()
    for seat in seats:
        if (me := scene.fighters[seat]).down:
            raise Illegal(f"{me.name} {me.plight}", rule="EN2")
        scene.say(how, "EN2", seat, None, "{actor} flees" if how == "fled" else "{actor} yields")
        scene.take_out(seat)
        scene.change(seat, left=how)


def revive(game: Game, scene: Scene, seat: int) -> None:
    """One who is dead, down or has left is in the fight again, with 1 health if they had none."""
    me = scene.fighters[seat]
    if not me.down:
        raise Illegal(f"{me.name} is not down", rule=scene.cites.down)
    back = me._replace(down=False, dead=False, left="", health=me.health or 1)
    scene.fighters[seat] = game.revivable(back, False)
    wording = "{actor} is alive again" if me.dead else "{actor} is back up" if me.has_fallen else "{actor} is back"
    scene.say("revive", scene.cites.down, seat, None, wording + ", with {amount} {health}", amount=back.health)
