"""Why a line or a command was refused."""

from card_data.common.errors import printable


class Refused(Exception):
    """Nothing has changed. `kind` is the `error_kind` of the JSON, and `rule` the id of the rule that forbids it.

    `message` says what is wrong, with no full stop if a rule follows it, and `fix` what to do about it.
    """

    kind = "illegal"

    def __init__(self, message: str, fix: str = "", rule: str = "") -> None:
        self.message, self.fix, self.rule = printable(message), printable(fix.strip()), printable(rule)
        super().__init__(self.message, self.fix, self.rule)

    def __str__(self) -> str:
        reason = f"{self.message} ({self.rule})." if self.rule else self.message
        return f"{reason} {self.fix}".strip()


class Unreadable(Refused):
    """The line is not in the notation."""

    kind = "unreadable"


class UnknownWord(Unreadable):
    """`word`, as it was typed, is no card and no command."""

    def __init__(self, message: str, fix: str = "", word: str = "") -> None:
        super().__init__(message, fix)
        self.word = word


class Incomplete(Unreadable):
    """A FastDraw line has no throw for the seats in `missing`."""

    def __init__(self, message: str, fix: str = "", rule: str = "", missing: tuple[int, ...] = ()) -> None:
        super().__init__(message, fix, rule)
        self.missing = missing


class Illegal(Refused):
    """The rules do not allow it."""


class Stale(Illegal):
    """The command was made for a revision of the fight that has since been played on."""


class Ambiguous(Refused):
    """The line could mean more than one thing."""

    kind = "ambiguous"
