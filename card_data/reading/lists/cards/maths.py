"""Writes a LaTeX formula on one line, as `\\frac{a+1}{2}` is (a+1)/2. One that it cannot write stays as typed."""

import re
import unicodedata
from contextlib import suppress
from html.entities import html5

from card_data.wording.markup import escape

_FORMULA = re.compile(
    r"\$\$([^$]{1,400})\$\$|\$(?! )([^$\n]{1,400})(?<! )\$(?![0-9A-Z])|\\\((.{1,400}?)\\\)|\\\[(.{1,400}?)\\\]"
    r"|\[\$\$?\](?P<ankis>.{1,400}?)\[/\$\$?\]"
)
_MATHEMATICAL = re.compile(r"\\[A-Za-z]|[\w)}]\^|\b[A-Za-z]_[\w{]|^[A-Za-z]$")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_SIGNS = {"times": "×", "cdot": "·", "div": "÷", "pm": "±", "leq": "≤", "le": "≤", "geq": "≥", "ge": "≥", "neq": "≠"}
_SIGNS |= {"to": "→", "infty": "∞", "sim": "~", "in": "∈", "cup": "∪", "cap": "∩", "sum": "∑", "prod": "∏", "int": "∫"}
_SIGNS |= {"partial": "∂", "exists": "∃", "ldots": "…", "dots": "…", "cdots": "…", "mid": "|", "|": "‖", "circ": "°"}
_SIGNS |= dict.fromkeys(("left", "right", "!", "big", "Big", "limits", "displaystyle"), "") | {"ast": "∗", "perp": "⊥"}
_SIGNS |= dict.fromkeys(("quad", "qquad", ",", ";", " "), " ") | {sign: sign for sign in "{}%&#_$"}
_FUNCTIONS = ("sin", "cos", "tan", "log", "ln", "exp", "min", "max", "arg", "lim", "det", "sup", "inf", "dim")
_ALPHABETS, _SIGN_KINDS = {"mathbb": "opf", "mathcal": "scr"}, ("Sm", "Ps", "Pe")
_UPRIGHT = ("text", "textbf", "textit", "mathrm", "mathbf", "mathit", "operatorname")
_ACCENTS = {"bar": "\u0304", "hat": "\u0302", "tilde": "\u0303", "dot": "\u0307"}
_SMALL = {
    "^": dict(zip("0123456789+-=()ni°", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ°", strict=True)),
    "_": dict(zip("0123456789+-=()aeiknmtx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢₖₙₘₜₓ", strict=True)),
}
_DEEPEST = 30


class _Unwritable(Exception):
    pass


def sign_for(command: str) -> str:
    """What a command such as `approx` or `pi` stands for by itself, if anything."""
    with suppress(_Unwritable):
        if len(sign := _part([f"\\{command}"], 0).strip()) == 1:
            return sign
    return ""


def from_maths(text: str, is_markup: bool) -> str:
    """A command, a power or an index tells a formula from two prices, or from brackets that were escaped."""

    def written(match: re.Match[str]) -> str:
        formula = next(filter(None, match.groups()))
        if match["ankis"] or _MATHEMATICAL.search(formula) or (match[2] is None and "=" in formula):
            with suppress(_Unwritable):
                tokens = _TOKEN.findall(f"{{{formula}}}")[::-1]
                line = " ".join(_part(tokens, 0).split())
                if not tokens:
                    return escape(line) if is_markup else line
        return match[0]

    return _FORMULA.sub(written, text)


def _part(tokens: list[str], depth: int) -> str:
    """Takes a sign, a command with its arguments, or a group off the end of the list."""
    if not tokens or depth > _DEEPEST:
        raise _Unwritable
    token = tokens.pop()
    if token == "{":
        parts = []
        while tokens[-1:] != ["}"]:
            parts.append(_part(tokens, depth + 1))
        tokens.pop()
        return "".join(parts)
    if token in _SMALL:
        part, small = _part(tokens, depth + 1), _SMALL[token]
        return "".join(small[sign] for sign in part) if set(part) <= small.keys() else token + _as_one(part)
    return _command(token[1:], tokens, depth + 1) if token.startswith("\\") else token


def _command(name: str, tokens: list[str], depth: int) -> str:
    if name in _SIGNS:
        return _SIGNS[name]
    if name in _FUNCTIONS:
        return f" {name}"
    if name in _UPRIGHT:
        return _part(tokens, depth)
    if name in ("frac", "dfrac", "tfrac"):
        fraction = f"{_as_one(_part(tokens, depth))}/{_as_one(_part(tokens, depth))}"
        following = next((token for token in reversed(tokens) if token != " "), "}")
        return fraction if following in "}=+-,.)<>" else f"({fraction})"
    if name == "sqrt" and tokens[-1:] != ["["]:
        return f"√{_as_one(_part(tokens, depth))}"
    if name in _ACCENTS and len(letter := _part(tokens, depth).strip()) == 1:
        return unicodedata.normalize("NFC", letter + _ACCENTS[name])
    if name in _ALPHABETS and (letter := html5.get(f"{_part(tokens, depth)}{_ALPHABETS[name]};", "")):
        return letter
    if name == "overline":
        return "".join(sign + "\u0305" * sign.isalnum() for sign in _part(tokens, depth))
    # HTML took the longer names of its signs from TeX.
    if len(name) > 4 and len(sign := html5.get(f"{name};", "")) == 1 and unicodedata.category(sign) in _SIGN_KINDS:
        return sign
    greek = name.removeprefix("var").upper().replace("LAMBDA", "LAMDA")
    try:
        return unicodedata.lookup(f"GREEK {'CAPITAL' if name[:1].isupper() else 'SMALL'} LETTER {greek}")
    except KeyError:
        raise _Unwritable from None


def _as_one(part: str) -> str:
    part = part.strip()
    return part if part.isdecimal() or len(part) == 1 else f"({part})"
