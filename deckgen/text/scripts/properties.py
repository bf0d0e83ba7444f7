"""What the engine needs to know about characters and languages."""

import re
import unicodedata
from functools import lru_cache

# The regions whose forms of the Han characters differ, as Noto's font names spell them.
HAN_REGIONS = {"ja": "JP", "ko": "KR", "zh-hans": "SC", "zh-hant": "TC", "zh-hk": "HK"}
ICON = "\ufffc"  # stands for an icon in a paragraph's text
EMOJI_STYLE, KEYCAP = "\ufe0f", "\u20e3"
_RIGHT_TO_LEFT_LANGUAGES = {"ar", "arc", "arz", "ckb", "dv", "fa", "he", "iw", "ks", "nqo", "prs", "ps", "sd", "syr"}
_RIGHT_TO_LEFT_LANGUAGES |= {"ug", "ur", "yi"}
_RIGHT_TO_LEFT_SCRIPTS = {"adlm", "arab", "hebr", "nkoo", "rohg", "syrc", "thaa"}
_Ranges = tuple[tuple[int, int], ...]
_HANGUL: _Ranges = ((0x1100, 0x11FF), (0x3130, 0x318F), (0xA960, 0xA97F), (0xAC00, 0xD7FF))
_IDEOGRAPHIC: _Ranges = ((0x2E80, 0x9FFF), (0xF900, 0xFAFF), (0xFE30, 0xFE4F), (0xFF00, 0xFFEF), (0x20000, 0x3FFFF))
# Arabic, the Indic scripts and their neighbours, whose letters and marks reach far above and below the line.
_TALL: _Ranges = ((0x0600, 0x109F), (0x1780, 0x18AF), (0xFB50, 0xFDFF), (0xFE70, 0xFEFC))
# Those of them whose letters join, or hang from one line.
_JOINED: _Ranges = ((0x0600, 0x0A7F), (0x0F00, 0x0FFF), (0x1800, 0x18AF), (0xFB50, 0xFDFF), (0xFE70, 0xFEFC))
# These print nothing, but tell the font which form to use.
_SELECTORS: _Ranges = ((0x34F, 0x34F), (0x180B, 0x180F), (0x200C, 0x200D), (0xFE00, 0xFE0F), (0xE0020, 0xE01EF))
# These print nothing, and have done their work once a paragraph has its breaks and directions.
_CONTROLS: _Ranges = ((0xAD, 0xAD), (0x61C, 0x61C), (0x200B, 0x200B), (0x200E, 0x200F), (0x202A, 0x202E))
_CONTROLS += ((0x2060, 0x2069), (0xFEFF, 0xFEFF))
_SKIN_TONES: _Ranges = ((0x1F3FB, 0x1F3FF),)
_JAMO_ENDS: _Ranges = ((0x1160, 0x11FF),)
_known = lru_cache(maxsize=16384)


def _among(character: str, ranges: _Ranges) -> bool:
    code = ord(character)
    return any(low <= code <= high for low, high in ranges)


def is_hangul(character: str) -> bool:
    return _among(character, _HANGUL)


@_known
def is_east_asian(character: str) -> bool:
    return _among(character, _IDEOGRAPHIC + _HANGUL)


def is_joined(character: str) -> bool:
    return _among(character, _JOINED)


@_known
def is_tall(character: str) -> bool:
    return _among(character, _TALL)


@_known
def is_selector(character: str) -> bool:
    return _among(character, _SELECTORS)


@_known
def is_control(character: str) -> bool:
    return _among(character, _CONTROLS)


@_known
def attaches(character: str) -> bool:
    """Whether it belongs to the character before it."""
    is_mark = unicodedata.category(character).startswith("M") or character in "\u0e33\u0eb3"
    return is_mark or _among(character, _SELECTORS + _SKIN_TONES + _JAMO_ENDS)


@_known
def is_simple(character: str) -> bool:
    """Whether it runs from left to right, stands alone, and is no place to break a line."""
    if not (character < "\u0530" or "\u1e00" <= character <= "\u1fff" or "\u2010" <= character < "\u2e80"):
        return False
    return not (attaches(character) or is_control(character)) and character not in "†‡"


@_known
def script_of(character: str) -> str:
    """A word that is the same for the letters of one script, and empty for all but letters."""
    if unicodedata.category(character) not in ("Lu", "Ll", "Lt", "Lo"):
        return ""
    return "LATIN" if character < "\u0250" else unicodedata.name(character, "CJK").partition(" ")[0]


def clusters(text: str) -> list[str]:
    """What a reader takes for one character: a letter with its marks, a conjunct, a flag, or a joined emoji."""
    import regex

    found: list[str] = regex.findall(r"\X", text)
    return found


def is_emoji(cluster: str) -> bool:
    """Whether it asks to be drawn as an emoji, rather than as a plain symbol."""
    if EMOJI_STYLE in cluster or KEYCAP in cluster or "\U0001f1e6" <= cluster[0] <= "\U0001faff":
        return "\ufe0e" not in cluster
    is_symbol = unicodedata.category(cluster[0]) == "So"
    return is_symbol and (len(cluster) > 2 or any(_among(character, _SKIN_TONES) for character in cluster))


def capitals(text: str, language: str) -> str:
    """Turkish keeps the dot on its i, and Greek drops its accents."""
    primary = _subtags(language)[0]
    if primary in ("tr", "az"):
        text = text.replace("i", "İ")
    elif primary == "el":
        text = re.sub("(?<=[Α-ω\u0308])\u0301", "", unicodedata.normalize("NFD", text))
    return text.upper()


@lru_cache(maxsize=64)
def _subtags(language: str) -> list[str]:
    return re.split("[-_]", language.lower())


@lru_cache(maxsize=64)
def is_right_to_left(language: str) -> bool:
    primary, *rest = _subtags(language)
    script = next((subtag for subtag in rest if len(subtag) == 4), None)
    return script in _RIGHT_TO_LEFT_SCRIPTS if script else primary in _RIGHT_TO_LEFT_LANGUAGES


def needs_reordering(text: str) -> bool:
    if text.isascii():
        return False
    return not {"R", "AL", "AN", "RLE", "RLO", "RLI"}.isdisjoint(map(unicodedata.bidirectional, text))


def reads_right_to_left(text: str, language: str = "") -> bool:
    """With no such language, most of its words decide. The first of them settles a tie."""
    if is_right_to_left(language):
        return True
    if not needs_reordering(text):
        return False
    votes = []
    for word in text.split():
        kinds = (kind for kind in map(unicodedata.bidirectional, word) if kind in ("L", "R", "AL"))
        if kind := next(kinds, None):
            votes.append(kind != "L")
    return 2 * sum(votes) > len(votes) or (2 * sum(votes) == len(votes) and any(votes[:1]))


def han_of_language(language: str) -> str:
    """A key of `HAN_REGIONS`, or nothing for a language that does not use those characters."""
    primary, *rest = _subtags(language)
    if primary not in ("zh", "yue"):
        return primary if primary in HAN_REGIONS else ""
    if "hans" in rest:
        return "zh-hans"
    if primary == "yue" or {"hk", "mo"}.intersection(rest):
        return "zh-hk"
    return "zh-hant" if {"hant", "tw"}.intersection(rest) else "zh-hans"


def han_of_text(text: str) -> str:
    """A guess at a key of `HAN_REGIONS`: from kana or Hangul, or else from the national code that holds most of it."""
    characters = "".join(set(filter(is_east_asian, set(text))))
    kana = sum(script_of(character) in ("HIRAGANA", "KATAKANA") for character in characters)
    hangul = sum(map(is_hangul, characters))
    if kana or hangul:
        return "ja" if kana >= hangul else "ko"
    codes = {"zh-hans": "gb2312", "zh-hant": "big5", "ja": "shift_jis"}
    return max(codes, key=lambda han: len(characters.encode(codes[han], "ignore")))
