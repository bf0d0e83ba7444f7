"""Values and keys as TOML text."""

import re
from collections.abc import Iterable
from typing import Any

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": "\\r"}
_CONTROL = r"\x00-\x08\x0b-\x1f\x7f"


def dotted(keys: Iterable[str | int]) -> str:
    """Without the numbers of array items, which TOML does not write."""
    return ".".join(key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _line(key) for key in keys if isinstance(key, str))


def written(value: Any, newline: str = "", like: str = "") -> str:
    """Text of several lines takes several if a `newline` is given. It keeps the quotes of `like` if it can."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, dict):
        pairs = ", ".join(f"{dotted([key])} = {written(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, str):
        return _text(value, newline, like)
    return str(value)


def _text(text: str, newline: str, like: str) -> str:
    is_literal = like.startswith("'") and not re.search(f"['{_CONTROL}]", text)
    if "\n" not in text or not newline:
        return f"'{text}'" if is_literal and "\n" not in text else _line(text)
    if is_literal:
        return f"'''\n{text}'''".replace("\n", newline)
    inner = re.sub(rf'[\\{_CONTROL}]|"(?="|\Z)', _escape, text)
    return f'"""\n{inner}"""'.replace("\n", newline)


def _line(text: str) -> str:
    return '"' + re.sub(rf'[\\"\n\t{_CONTROL}]', _escape, text) + '"'


def _escape(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0]) or f"\\u{ord(match[0]):04X}"
