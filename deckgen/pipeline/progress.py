"""How a long task says how far it has come."""

from collections.abc import Callable

# Told what is being done, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


def quiet(task: str, done: int, total: int) -> None:
    """The progress of a build that shows none."""
