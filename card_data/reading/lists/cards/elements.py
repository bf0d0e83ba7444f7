"""The lines of the RPG Cards generator, such as `property | Range | 30 ft`, as a card's text."""

import re

_LINE = re.compile(r"(?P<kind>[a-z][a-z0-9_]*) *(?:\|(?P<parts>.*))?")
_LABELLED = ("property", "description")
_KNOWN = (*_LABELLED, "subtitle", "text", "bullet", "section", "rule", "fill")
_UNWORDED = ("rule", "ruler", "fill", "picture", "icon", "table_end")


def from_elements(text: str) -> str:
    """Gives HTML, which those lines may hold too."""
    if "|" not in text:
        return text
    lines = [(line, _LINE.fullmatch(line.strip())) for line in text.split("\n") if line.strip()]
    known = sum(bool(match and match["parts"] and match["kind"] in _KNOWN) for _, match in lines)
    if not known or sum(bool(match) for _, match in lines) < max(2, len(lines) / 2):
        return text
    return "\n".join(filter(None, (_worded(match) if match else line for line, match in lines)))


def _worded(line: re.Match[str]) -> str:
    kind, parts = line["kind"], [part.strip() for part in (line["parts"] or "").split("|") if part.strip()]
    if line["parts"] is None and kind not in (*_KNOWN, *_UNWORDED) and "_" not in kind:
        return kind  # a word of the card's own
    if not parts or kind in _UNWORDED:
        return ""
    if kind in _LABELLED and len(parts) > 1:
        return f"<b>{parts[0].rstrip(':')}:</b> {' · '.join(parts[1:])}"
    form = {"subtitle": "<i>{}</i>", "section": "<b>{}</b>", "bullet": "- {}"}.get(kind, "{}")
    return form.format(" · ".join(parts))
