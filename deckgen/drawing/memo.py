"""A bounded cache for the innermost loops."""

from collections.abc import Callable
from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class Memo(dict[_Key, _Value]):
    """Works each value out when it is first asked for, and starts afresh when it holds `most`.

    It is quicker than a cached function where a whole line of words is looked up with `map`.
    """

    def __init__(self, work_out: Callable[[_Key], _Value], most: int = 50_000) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
