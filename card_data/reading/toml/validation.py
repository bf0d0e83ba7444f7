"""Checks a table against a model, and words each fault for someone who is not a programmer."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from card_data.common import limits
from card_data.common.errors import Mistake, Problem, closest, excerpt, suggest
from card_data.model.places import KeyPath

M = TypeVar("M", bound=BaseModel)
# Makes a problem at a key of the table: (keys, kind, message, fix).
Blame = Callable[[KeyPath, str, str, str], Problem]

_WANTED = {
    "int": "a whole number, such as 2",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text in quotes",
    "tuple": "a list, such as [1, 2], or tables under [[double brackets]]",
    "list": "a list, such as [1, 2], or tables under [[double brackets]]",
    "dict": "a table, such as { key = 1 }",
    "model": "a table, such as { key = 1 }",
}
# What CSS and other card tools call a box's keys, and how each is written here.
_MEANT = {
    "bold": ("weight", '"bold"'),
    "font_weight": ("weight", '"bold"'),
    "font_size": ("size", "12"),
    "font_family": ("font", '"Cinzel"'),
    "uppercase": ("caps", "true"),
    "letter_spacing": ("tracking", '"0.1em"'),
    "text_color": ("color", '"white"'),
    "background": ("fill", '"teal"'),
    "gradient": ("fill", '"linear-gradient(white, teal)"'),
    "border": ("stroke", '"black"'),
    "border_width": ("stroke_width", '"1pt"'),
    "image": ("art", '"art/fire.png"'),
    "angle": ("rotate", "15"),
    "alpha": ("opacity", "0.5"),
    "sides": ("points", "5"),
    "x": ("left", "10"),
    "y": ("top", "10"),
}


def validate(model: type[M], table: object, blame: Blame, problems: list[Problem]) -> M | None:
    """The table as a model, or None after adding every fault to `problems`."""
    try:
        return model.model_validate(table)
    except ValidationError as error:
        for fault in error.errors(include_url=False):
            problems.append(blame(fault["loc"], *_word(model, dict(fault))))
        return None


def _word(model: type[BaseModel], fault: dict[str, Any]) -> tuple[str, str, str]:
    kind, keys, context = fault["type"], fault["loc"], fault.get("ctx", {})
    key = next((key for key in reversed(keys) if isinstance(key, str) and key != "[key]"), "This")
    given = f'"{key}" is "{excerpt(fault["input"])}".'
    if kind == "extra_forbidden":
        known = _known_keys(model, keys[:-1])
        if "kind" in known and key in _MEANT and _MEANT[key][0] in known:
            return "unknown-key", f'Unknown key "{key}".', "Write it like {} = {}.".format(*_MEANT[key])
        if "fields" in known and not closest(key, known):
            return "unknown-key", f'Unknown key "{key}".', f"Your own keys go in fields: fields = {{ {key} = … }}."
        return "unknown-key", f'Unknown key "{key}".', suggest(key, known)
    if kind == "missing":
        return "missing-key", f'"{key}" is missing.', f"Add a line such as {key} = …"
    if kind == "value_error":
        error = context["error"]
        mistake = error if isinstance(error, Mistake) else Mistake(str(error))
        return mistake.kind, f'"{key}": {mistake.message}' if keys else mistake.message, mistake.fix
    if kind == "literal_error":
        return "value", given, f"Use {context['expected']}.".replace("'", '"')
    if kind == "string_too_long":
        most = context.get("max_length", limits.TEXT_CHARS)
        return "limit", f'"{key}" is past the limit of {most:,} characters.', "Shorten it."
    if kind == "too_long":
        return "limit", f'"{key}" is past the limit of {context["max_length"]:,} entries.', "Use fewer."
    if kind == "less_than_equal":
        return "limit", f"{given} That is past the limit of {context['le']:,}.", "Use a smaller number."
    if kind == "greater_than_equal":
        return "value", given, f"It must be {context['ge']:,} or more."
    wanted = _WANTED.get(kind.partition("_")[0])
    return "value", given, f"It must be {wanted}." if wanted else f"{fault['msg']}."


def _known_keys(model: type[BaseModel], keys: KeyPath) -> list[str]:
    for key in keys:
        field = next((f for name, f in model.model_fields.items() if (f.alias or name) == key), None)
        model = (field and _model_in(field.annotation)) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
