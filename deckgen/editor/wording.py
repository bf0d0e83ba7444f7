"""Keys and problems in a page's words. A page has controls and buttons, where a terminal has keys and flags."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from card_data.common.errors import Problem, Remedy
from card_data.reading.schema import schema

_LABELS = {
    "color": "Colour",
    "flavor": "Flavour",
    "count": "Copies",
    "art": "Picture",
    "art_fit": "Picture fit",
    "art_focus": "Focal point",
    "license": "Licence",
    "valign": "Align down",
    "stroke": "Outline",
    "stroke_width": "Outline width",
    "text_stroke": "Letter outline",
    "text_stroke_width": "Letter outline width",
    "tracking": "Letter spacing",
    "when": "Show when",
    "min_size": "Smallest size",
    "min_height": "Least height",
    "max_height": "Most height",
    "radius": "Corner radius",
    "span": "Across all columns",
    "per_player": "A set for each player",
    "box_art": "Cover picture",
    "hd_sides": "Hit dice: sides",
    "hd_divisor": "Hit dice: divisor",
}
# For keys whose every sentence of description is about a file or a flag.
_HELP = {
    "initiative": "A formula that each rolls, such as `1d20`. Or `seats`, or `sides`.",
    "spends": "What it takes from pools, hit or miss.",
    "group": "Cards of one group can share a look, a size and a back.",
    "per_player": "Print it for each of the Players, under Print.",
    "per_fighter": "Print it for each fighter, when it is filled in for a roster.",
    "size": "Its own size, such as `tarot` or `63x88mm`.",
    "font": "The name of an installed font, or of a font file in the deck's folder.",
}
_SENTENCE = re.compile(r"(?<=[.?]) (?=[A-Z`\[\"'-])")
_OF_A_TERMINAL = re.compile(r"(?<![\w-])--[a-z]|\w = |\[\[?[a-z.]+(NAME)?\]|deckgen [a-z]|TOML|`\{ ")
_KEYS = re.compile(
    r'(?:^|(?<=: )|(?<=Add )|(?<=Remove )|(?<=change )|(?<= or ))"[a-z_]+"(?:(?:,| or| and) "[a-z_]+")*'
    r'|\b[a-z]+_[a-z_]+\b(?![}"])'
)
_TO_TYPE = ('Use "', "Use one of:")  # such words are values, though some are spelt as keys are


def label_of(key: str) -> str:
    return _LABELS.get(key) or key.replace("_", " ").capitalize()


@cache
def _definitions() -> dict[str, Any]:
    found: dict[str, Any] = schema()["$defs"]
    return found


def schema_of(model: type[BaseModel]) -> dict[str, dict[str, Any]]:
    """Each key of a model, from the deck's JSON Schema."""
    keys: dict[str, dict[str, Any]] = _definitions()[model.__name__]["properties"]
    return keys


@cache
def _keys() -> frozenset[str]:
    return frozenset(key for each in _definitions().values() for key in each.get("properties", ()))


def _labelled(words: str) -> str:
    def label(found: re.Match[str]) -> str:
        key = found[0].strip('"')
        return label_of(key) if key in _keys() else found[0]

    if words.startswith(_TO_TYPE):
        return words
    return _KEYS.sub(lambda keys: re.sub(r'"[a-z_]+"|[a-z]+_[a-z_]+', label, keys[0]), words)


def _for_a_page(words: str) -> str:
    return " ".join(each for each in _SENTENCE.split(words) if not _OF_A_TERMINAL.search(each))


@cache
def help_of(key: str, description: str) -> str:
    words = _for_a_page(description) or (_HELP.get(key, "") if description else "")
    return re.sub(r"`([a-z]+_[a-z_]+)`", lambda found: label_of(found[1]), words)


def fix_json(message: str, fix: str) -> dict[str, Any]:
    """With the `switch` that a button would set, if there is one."""
    words, switch = (fix.on_page, fix.switch) if isinstance(fix, Remedy) else (_labelled(_for_a_page(fix)), None)
    message = re.sub(r"(?<![\w\"-])--([a-z]+)", lambda found: label_of(found[1]), _labelled(message))
    return {
        "message": message.replace("under [rules]", "in the rules").replace("[condition]", "rules"),
        "fix": words,
        "switch": switch and switch._asdict(),
    }


def problem_json(problem: Problem, in_the_file: bool = False) -> dict[str, Any]:
    """One that can be mended only `in_the_file` keeps its own words."""
    place = Path(problem.file).name if problem.file else ""
    if place and problem.line:
        place += f", line {problem.line}"
    words = {"message": problem.message, "fix": problem.fix} if in_the_file else fix_json(problem.message, problem.fix)
    return words | {"kind": problem.kind, "severity": problem.severity, "place": place, "card": problem.card or ""}
