"""Where a line may end, by the rules of each script. Every place is an offset into a paragraph's text."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate

from deckgen.drawing.memo import Memo
from deckgen.text.scripts import properties

SOFT_HYPHEN = "\xad"
# Each character is replaced by a letter for its class, and the rules are patterns of those letters.
_CLASSES = {
    " ": " ",
    "b": "\xad\u200b\u0f0b\u1361",  # a line may end after these
    "g": "\xa0\u2007\u202f\u2060\ufeff\u200d",  # glue
    "j": "-–—/\u2010\u05be",  # joints, where a word that is too wide may break
    "C": "、。，．・：；？！ー〜～々ゝゞヽヾ）〕］｝〉》」』】〙〗〟％\u3000｡｣､"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ",
    "c": "…‥’”,.:;?!)]}%»›†‡ๆฯ។៕ៗ၊။",  # like C, these start no line
    "O": "（〔［｛〈《「『【〘〖〝｢￥＄＋－",
    "o": "‘“([{«‹¿¡+−$£¥€",  # like O, these end no line
    "i": properties.ICON,
}
_CLASS_OF = {character: letter for letter, characters in _CLASSES.items() for character in characters}
# Thai, then Khmer and Lao, then Myanmar: scripts that put no spaces between words.
_UNSPACED = {"THAI": "T", "KHMER": "S", "LAO": "S", "MYANMAR": "Y"}
_UNSPACED_ENDS = "(?<=b)(?=[^ mcC])|(?<=[IC])(?=[^ mgcCb])|(?<=[^ goO])(?=[IO])"
# These patterns match the first of some spaces, and start with it because that is quickest to search for.
_FIRST_SPACE = re.compile(" (?<=[^ ] )")
# French sets a space before : ; ! ? and inside « ».
_FRENCH = re.compile(r" (?<!  )(?:(?<=[«‹] )(?<![\w.!?][«‹] )| *(?=[:;!?»›%.,…؟،]++(?![\w(])))")
# A number stays with the icon that it counts.
_COUNTED = re.compile(r" (?:(?<=\d )|(?<=\d[†%] )|(?<=\bX )) *(?=[^\w ])")
# A quick test for whatever those two, or a double space, may match in text with no icons.
MAY_BE_GLUED = re.compile(" (?:[ :;!?»›%.,…\u2190-\u2bff]|(?<=[«‹] ))")
# Myanmar breaks before a consonant that starts a syllable.
_SYLLABLE = "(?<=[\u1000-\u1038\u103a-\u103f])(?=[\u1000-\u102a](?!\u1037?[\u1039\u103a]))"
# Between these and what follows, or before a closing consonant, a syllable goes on.
_MID_SYLLABLE = "(?<=[เ-ไເ-ໄ\u17d2\u1039ัັົ])|(?=[ะาະາຽ]|.[์໌\u103a\u17cb])"
JOINTS, SYLLABLES, ANYWHERE = 1, 2, 3


def _class(code: int) -> str:
    character = chr(code)
    if character in _CLASS_OF:
        return _CLASS_OF[character]
    if properties.attaches(character):
        return "m"
    if properties.is_hangul(character):
        return "K"
    if properties.is_east_asian(character):
        return "I"
    if unicodedata.category(character) == "So" or "\U0001f300" <= character <= "\U0001faff":
        return "i"
    return _UNSPACED.get(properties.script_of(character), "a")


_CLASS_TABLE = Memo(_class)


def find_breaks(text: str) -> tuple[set[int], set[int]]:
    """Where a line may end, and the spaces at which it should not. A line ends before its spaces."""
    classes = text.translate(_CLASS_TABLE)
    ends = {match.start() for match in _FIRST_SPACE.finditer(text)}
    if any(letter in classes for letter in "bICO"):
        places = (match.start() for match in re.finditer(_UNSPACED_ENDS, classes))
        ends.update(at for at in places if not text[at - 1 : at + 1].isdecimal())  # ５００ is one number
    if "T" in classes:
        ends.update(_between_thai_words(text, classes))
    if "Y" in classes:
        ends.update(match.start() for match in re.finditer(_SYLLABLE, text))
    glued = glued_spaces(text)
    return ends - glued, glued


def glued_spaces(text: str) -> set[int]:
    glued = {match.start() for match in _FRENCH.finditer(text)}
    glued.update(match.start() for match in _COUNTED.finditer(text) if _CLASS_TABLE[ord(text[match.end()])] == "i")
    return glued


@cache
def _thai_words() -> Callable[[str], list[str]]:
    import budoux

    return budoux.load_default_thai_parser().parse


def _between_thai_words(text: str, classes: str) -> Iterator[int]:
    inside = re.compile(_MID_SYLLABLE)
    for run in re.finditer("T[Tmc]*", classes):
        words = _thai_words()(text[run.start() : run.end()])
        for end in accumulate(map(len, words[:-1]), initial=run.start()):
            if end > run.start() and classes[end] == "T" and not inside.match(text, end):
                yield end


def emergency_breaks(text: str, urgency: int) -> set[int]:
    """Where a word that is wider than its box may break: at `JOINTS`, also between `SYLLABLES`, or `ANYWHERE`."""
    whole = set(accumulate(map(len, properties.clusters(text))))
    if urgency == ANYWHERE:
        return whole
    classes = text.translate(_CLASS_TABLE)
    ends = {match.end() for match in re.finditer("(?<=[^ ])[ji](?![gc ])", classes)}
    # Khmer and Lao have no list of words to break by, so their long phrases always break at a syllable.
    letters = "KTSY" if urgency == SYLLABLES else "S"
    if starts := [match.start() for match in re.finditer(f"(?<=[^ goO])[{letters}]", classes)]:
        inside = re.compile(_MID_SYLLABLE)
        ends.update(start for start in starts if not inside.match(text, start))
    if urgency == SYLLABLES:
        ends.update(match.start() for match in re.finditer("(?<=[^ ])(?= )|(?<=[ji])(?!g)|(?<=m)(?=i)", classes))
    return ends & whole
