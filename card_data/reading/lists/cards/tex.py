"""LaTeX that is left in a list's text. A command of its author's own, such as `\\Damage`, is its word in bold."""

import re

from card_data.reading.lists.cards.maths import from_maths, sign_for
from card_data.wording.markup import BOLD, ITALIC, styled

_STYLES = {"emph": ITALIC, "textit": ITALIC, "textsl": ITALIC, "textbf": BOLD, "mathbf": BOLD}
_WRAPPERS = (*_STYLES, "underline", "text", "textsc", "texttt", "textrm", "textsf", "mathrm", "mbox", "url")
_WORDS = {"og": "«\u00a0", "fg": "\u00a0»", "ldots": "…", "dots": "…", "par": "\n\n", "oe": "œ", "LaTeX": "LaTeX"}
_WORDS |= {"textregistered": "®", "SymbReg": "®", "texttrademark": "™", "copyright": "©", "euro": "€", "ss": "ß"}
_WORDS |= dict.fromkeys(("noindent", "centering", "small", "large", "footnotesize", "smallskip", "medskip"), "")
_WORDS |= {"hfill": "", "vfill": "\n", "newline": "\n", "linebreak": "\n", "item": "\n- ", "quad": " "}
_SPACE = re.compile(
    r"\\vspace\*?\{[^{}]*\}|\\rule\{\\(?:text|line)width\}\{[^{}]*\}|\\(?:begin|end)\{(?:itemize|center)\}"
)
_BREAK = re.compile(r"(?<=[.:!?}]) ?\\\\ ?\n?")
_PICTURE = re.compile(r"\\includegraphics(?:\[[^\]]{0,80}\])?\{(?:[^{}]{0,200}/)?([^{}/.]{1,80})(?:\.\w+)?\}")
# A gap to fill in, which each author defines for themselves.
_BLANK = re.compile(
    r"\\(?:underline\{\\hspace\{[^{}]*\}\}|rule\{[^{}]*\}\{[^{}]*\}|(?i:blank|underl)[a-z]*+(?:\{\}|(?!\{)))"
)
_WRAPPED = re.compile(rf"\\({'|'.join(_WRAPPERS)})\{{([^{{}}]{{0,2000}})\}}")
_BARE = re.compile(r"\\([A-Za-z]{2,20})(?![A-Za-z])(\{\})?")
_OWN = re.compile(
    r"\$[^$\n]{1,200}\$|(?<![\w\\])\\([A-Z][A-Za-z]{2,39}|[a-mo-z][a-z]{1,39})(?:\{\}|\\(?= )|(?![\w{\\]))"
)
_OWN_WITH_PARTS = re.compile(r"\$[^$\n]{1,200}\$|(?<![\w\\])\\([A-Za-z]{3,40})((?:\{[^{}]{1,500}\}){1,6})")
_MATHS = re.compile(r"[dt]?frac|sqrt|vec|hat|bar|dot|tilde|overline|binom|math\w+|begin|end|operatorname")
_TIE = re.compile(r"(?<=[A-Za-zÀ-ӿ])~(?=[A-Za-zÀ-ӿ«—])")  # not in 3~5, or in scripts that have it for a range
_QUOTED = re.compile(r"(?<!`)``([^`]{1,500}?)(?:''|\")(?![^`]*``(?!\w))")
_DEEPEST = 4


def from_tex(text: str, is_markup: bool) -> str:
    text = from_maths(_QUOTED.sub(r"“\1”", text), is_markup)
    if "~" in text and "://" not in text and "\\" not in text:
        return _TIE.sub("\u00a0", text)
    if "\\" not in text or re.search(r"\b[A-Za-z]:\\", text):  # a path
        return text
    bare = _PICTURE.sub(r"[\1]", _SPACE.sub("\n", _BREAK.sub("\n", text)))
    bare = _BARE.sub(lambda match: _WORDS.get(match[1], match[0]), _BLANK.sub("_____", bare))
    for _ in range(_DEEPEST):
        bare = _WRAPPED.sub(lambda match: styled([(match[2], _STYLES.get(match[1], 0) * is_markup)]), bare)
    if not re.search(r"\\[(\[]", bare):  # formulas in another notation
        bare = _OWN.sub(lambda match: _own(match[1], is_markup) if match[1] else match[0], bare)
        bare = _OWN_WITH_PARTS.sub(lambda match: _with_parts(match, is_markup), bare)
    bare = re.sub(r"\\([%&#_$])", r"\1", bare)
    if bare != text:
        bare = re.sub(r"(?<=\w)~(?=[\w:;!?])", "\u00a0", re.sub(r" ?\\\\ ?\n?", "\n", bare))
    return re.sub(" ?\u00a0 ?", "\u00a0", bare).strip() if bare != text else text


def _own(command: str, is_markup: bool) -> str:
    return sign_for(command) or styled([(command, BOLD * is_markup)])


def _with_parts(match: re.Match[str], is_markup: bool) -> str:
    if not match[1] or _MATHS.fullmatch(match[1]):
        return match[0]
    return f"{styled([(match[1], BOLD * is_markup)])} {match[2][1:-1].replace('}{', ' ')}"
