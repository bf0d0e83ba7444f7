"""Where fighters stand, for code that sets up a position of its own."""

from resolve.engine.core.state import Fighter, Rules, State


def face_to_face(rules: Rules, first: Fighter, second: Fighter, distance: int) -> State:
    """Two fighters alone, in seats 0 and 1, this far apart."""
    return State(rules, distance, (first, second), ((0, distance), (distance, 0)))
