"""A block's text, line by line. A list item that is indented further than the one before it nests under that one."""

from typing import NamedTuple

from card_data.wording import markup
from deckgen.drawing.colors import BLACK
from deckgen.drawing.face import moved
from deckgen.drawing.faults import Fault
from deckgen.layout.job import Job
from deckgen.layout.sheets.strips import Piece
from deckgen.layout.tables import Strip
from deckgen.text.fitting import SetLine, set_lines
from deckgen.text.measuring import Style
from deckgen.text.scripts.properties import reads_right_to_left

KEPT_WHOLE = 8  # a text or a paragraph of up to this many lines is never split
_INDENT = 1.4  # ems for each level
_LEAST_STEP = 2  # spaces: one more than the item above is a slip of the hand
_DEEPEST = 0.5  # of the column


class _Run(NamedTuple):
    """Lines at one depth. `gap` is true if a blank line came before them."""

    depth: int
    gap: bool
    lines: list[str]


def paragraphs(job: Job, text: str, width: float, size: float, faults: list[Fault]) -> list[Piece]:
    def set_at(words: str, room: float) -> list[SetLine]:
        return set_lines(job.assets.typesetter, words, Style(), room, size, BLACK, faults)

    lines: list[SetLine] = []
    for depth, gap, typed in _runs(text):
        words, indent = "\n".join(typed), min(depth * _INDENT * size, width * _DEEPEST)
        own = set_at(words, width - indent)
        if indent and not reads_right_to_left(words, job.assets.kit.deck.language):
            own = [line._replace(items=[moved(line.items, indent, 0)]) for line in own]
        if lines and own:
            own[0] = own[0]._replace(space=set_at("- i\n\n- i" if gap else "- i\n- i", width)[-1].space)
        lines += own
    pieces = []
    for number, line in enumerate(lines, 1):
        goes_on = line.place < line.of - 1 and (line.of <= KEPT_WHOLE or line.place == 0)
        pieces.append(Piece(Strip(line.height, line.items), line.space, goes_on or number < len(lines) <= KEPT_WHOLE))
    return pieces


def _runs(text: str) -> list[_Run]:
    runs = [_Run(0, False, [])]
    indents: list[int] = []  # of the items that are open, outermost first
    gap = False
    for line in text.split("\n"):
        if line.strip():
            indent = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
            is_item = any(parsed.bullet for parsed in markup.parse(line))
            indents = [outer for outer in indents if is_item and outer + _LEAST_STEP <= indent]
            if len(indents) != runs[-1].depth:
                runs.append(_Run(len(indents), gap, []))
            if is_item:
                indents.append(indent)
        gap = not line.strip()
        runs[-1].lines.append(line)
    return runs
