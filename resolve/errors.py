"""Why a typed line was refused."""

from card_data.common.errors import printable


class Refused(Exception):
    """The line changed nothing. `kind` is the `error_kind` of the JSON."""

    kind = "illegal"

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class Unreadable(Refused):
    """The line is not in the notation."""

    kind = "unreadable"


class Illegal(Refused):
    """The rules do not allow it."""


class Ambiguous(Refused):
    """The line could mean more than one thing."""

    kind = "ambiguous"


class Incomplete(Unreadable):
    """A FastDraw line has no throw for the seats in `missing`."""

    def __init__(self, message: str, missing: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.missing = missing
