"""Why a line is not valid TOML, in words for someone who typed it."""

import re
from pathlib import Path

import tomli

from card_data.common.errors import Problem

_CAUSES = [
    (r"(^|[=\[,])\s*[“”‘’„]|=\s*\"[^\"]*[“”]\s*$", "It has curly quotes.", 'Type straight ones: "like this".'),
    (r"[\u00a0\u200b\u3000]", "It has an invisible or no-break space.", "Type the line again with plain spaces."),
    (r'"[^"]*\\', "A backslash in double quotes starts an escape.", "Use / in paths, or 'single quotes'."),
    (r"=\s*(?i:true|false|yes|no)\s*$", "TOML knows only true and false, in lower case.", "Write true or false."),
    (r"^```", "It is the fence round a pasted block of code.", "Remove it, and the one at the end."),
    (r"=\s*[−–]\d", "It has a typographic minus.", "Type a plain -."),
    (r"=\s*[-+]?\d+,\d+\s*$", "It has a decimal comma.", "Write a point, as in 2.5."),
    (r"^\s*[\w ]+:", "It has a colon where TOML wants =.", 'Write key = "value".'),
    (r"^\s*(//|;)", "TOML comments start with #.", "Start the line with #."),
    (r"=\s*(#.*)?$", "The value is missing.", 'Put one after the =, in quotes if it is text: "#b8322a".'),
    (r'=\s*"[^"]*$', "The closing quote is missing.", 'Add it. Text of several lines goes between """ and """.'),
    (r"=\s*[^\s\"'\[{]", "Text needs quotes.", 'Write key = "value".'),
]


def syntax_problem(path: Path, text: str, error: tomli.TOMLDecodeError) -> Problem:
    lines = text.split("\n")
    line = lines[min(error.lineno, len(lines)) - 1][:2000]
    cause, fix = f"{error.msg} (column {error.colno}).", "Check the quotes, commas and brackets here."
    if "twice" in error.msg:
        fix = "Each card or fighter starts with double brackets, as in [[card]]; any other table appears once."
    elif "overwrite" in error.msg.lower():
        cause, fix = "This key is given twice.", "Remove one, or start a new [[card]] or [[fighter]] above it."
    else:
        cause, fix = next(((why, how) for pattern, why, how in _CAUSES if re.search(pattern, line)), (cause, fix))
    return Problem("syntax", f"This line is not valid TOML. {cause}", fix, str(path), error.lineno)
