"""Other programs' tags in a list's text: BBCode, Anki's sounds, nanDECK's codes, and a rules database's links."""

import re
from collections.abc import Callable

from card_data.common.errors import Mistake
from card_data.model.units import parse_color
from card_data.reading.lists.cards.elements import from_elements
from card_data.reading.lists.cards.html import from_html
from card_data.reading.lists.cards.tex import from_tex
from card_data.reading.lists.vocabulary import spaced
from card_data.wording.markup import BOLD, COLOR_MARK, ITALIC, styled
from card_data.wording.pipe_tables import has_table

_PAIR = re.compile(
    r"\[(?P<tag>b|i|u|center|color|url|size|font_size|latex)(=[^\]]{0,200})?\](?P<words>.{0,2000}?)\[/(?P=tag)\]",
    re.DOTALL,
)
_SOUND = re.compile(r"\[sound:[^\]]{1,200}\]")
# {@damage 1d6}, and {@spell mend|source|words to show}
_LINK = re.compile(r"\{@(?P<tag>\w{1,20}) (?P<parts>[^{}]{1,500})\}")
# nanDECK writes what would end a value by its character's number.
_CHARACTERS = {"13": "\n", "34": '"', "44": ",", "59": ";"}
_CODE = re.compile(rf"\\({'|'.join(_CHARACTERS)})\\")
_QUOTE = re.compile(r"""(?<!\\)\\(?=['"](?![aeiouAEIOU{]))""")  # a program's escape, and no accent of LaTeX's
_PACKED = re.compile(r"(?<=[^\W\d_]{2})[;,|](?=[^\W\d_]{2})")
_BAR = re.compile(
    r"(?P<kept>\{[^{}]{0,200}\}|\[[^\[\]]{0,200}\]|(?<=\w)\([^()]{0,40}\)|<[^<>]{0,200}>|(?<!\w)\|\w{1,3}\|(?!\w)|(?<=[0-9])\|(?=[-+]?[0-9])"
    r"|(?<!\w)\w\|(?=\w(?!\w)))|(?<=[.!?:]) ?\|++(?![A-Z][A-Z ]{1,11}\|) ?|(?<=[^\s|])\|++(?=[^\s_^])"
)
_NEW_LINE = re.compile(r"(?<![0-9])%n|%n(?![a-z])|(?<=\S)¶(?![\s0-9])|_x000[dD]_\n?")
_FIELD = re.compile(r"\{\{ ?(?P<word>\w{1,40})(?: #(?P<row>[0-9]{1,5}))? ?\}\}")
_STRING = "\"([^\"]*)\"|'([^']*)'"
_ARRAY = re.compile(rf"\[ *+(?:(?:{_STRING}) *+,? *+)*+\]")
_FIELD_PAIR = rf"(?:{_STRING}) *+: *+(?:{_STRING}|(-?[0-9.]++))"
_RECORD = re.compile(rf"\{{ *+(?:{_FIELD_PAIR} *+,? *+)*+\}}")
_ITALIC = re.compile(r"(?<![^\s(*])_(?![^\W_]*\d[^\W_]*_)([^\W_][^_\n]{0,200})(?<=\S)_(?![^\s).,;:!?*])")
_SYMBOL = re.compile(r"(?<![\w:]):([a-z][a-z_-]{1,30}):(?!\w)")  # Squib's, and any chat program's
_WIKI_ITEM = re.compile(r"[*#]+ ?\[\[(?:[^][|]*\|)?([^][|]+)\]\]")
_DEEPEST = 4


def without_tags(text: str, is_markup: bool) -> str:
    """Only a tag that closes is one, as [b] alone may be a game's symbol."""
    if is_markup and (elements := from_elements(text)) != text:
        text = from_html(elements, is_markup)
    text = from_tex(with_breaks(text), is_markup)
    if link := _WIKI_ITEM.fullmatch(text):
        text = link[1]
    if is_markup:
        text = COLOR_MARK.sub(_own_color, text) if "{col" in text else text
        text = _SYMBOL.sub(lambda match: styled([(match[1].replace("_", " "), BOLD)]), text)
        text = _ITALIC.sub(lambda match: styled([(match[1], ITALIC)]), text)
    if "[" not in text and "{@" not in text and "\\" not in text:
        return text
    bare = _QUOTE.sub("", _CODE.sub(lambda match: _CHARACTERS[match[1]], _SOUND.sub("", text)))
    for _ in range(_DEEPEST):
        bare = _LINK.sub(_link, _PAIR.sub(_pair, bare) if "[/" in bare else bare)
    return text if bare == text else from_html(bare, is_markup).strip()


def _own_color(match: re.Match[str]) -> str:
    """A card about CSS may say `{color: inherit}`, and means just those letters."""
    try:
        parse_color((match[1] or "red").strip())
    except Mistake:
        return f"\\{match[0]}"
    return match[0]


def is_array(text: str) -> bool:
    return bool(_ARRAY.fullmatch(text) or _RECORD.fullmatch(text))


def from_array(text: str) -> str:
    """`['Draw 1', 'Gain 2']` is a line for each, and `{"stone": 1}` is stone 1."""
    if text.startswith("{"):
        pairs = re.findall(_FIELD_PAIR, text)
        return ", ".join(
            f"{spaced(k1 or k2)} {(v1 or v2 or number).replace('_', ' ')}" for k1, k2, v1, v2, number in pairs
        )
    items = [double or single for double, single in re.findall(_STRING, text)]
    return ("\n" if any(" " in item for item in items) else ", ").join(items)


def with_breaks(text: str) -> str:
    """Squib writes a new line as %n, Excel as _x000D_, and some people as ¶."""
    return _NEW_LINE.sub("\n", text) if "%n" in text or "¶" in text or "_x0" in text else text


def filled_in(text: str, value_of: Callable[[str, str], str], is_markup: bool) -> str:
    """`{{ name }}` is that column, of this row or of row `#7`. `{{FIRE}}` stands for a symbol, and is its word."""

    def filled(match: re.Match[str]) -> str:
        word = match["word"]
        is_symbol = word.isalpha() and not match["row"]
        return value_of(word, match["row"] or "") or (styled([(word, BOLD * is_markup)]) if is_symbol else match[0])

    return _FIELD.sub(filled, text)


def unpacked(text: str) -> str:
    """A program's `red;green;blue` gains the spaces at which its lines can break."""
    if "://" in text or "{" in text or has_table(text):
        return text
    return _PACKED.sub(lambda match: " | " if match[0] == "|" else f"{match[0]} ", text)


def bars_as_breaks(text: str) -> str:
    """A bar that touches its words, or follows a sentence, is a program's line break. One between numbers is not."""
    if "|" not in text or has_table(text) or text.startswith("|"):
        return text
    return _BAR.sub(lambda match: match["kept"] or "\n" * min(2, match[0].count("|")), text).strip()


def _pair(match: re.Match[str]) -> str:
    tag = match["tag"]
    return f"<{tag}>{match['words']}</{tag}>" if tag in ("b", "i") else match["words"]


def _link(match: re.Match[str]) -> str:
    tag, parts = match["tag"], match["parts"].split("|")
    if tag in ("b", "i"):
        return f"<{tag}>{parts[0]}</{tag}>"
    if tag == "dc":
        return f"DC {parts[0]}"
    if tag == "hit" and parts[0].isdecimal():
        return f"+{parts[0]}"
    return parts[2] if len(parts) > 2 and parts[2] and tag not in ("filter", "book") else parts[0]
