"""A cell's runs of bold, italic and struck-out text."""

from card_data.wording.markup import Span, styled


def emphasis(runs: list[Span]) -> tuple[str, int]:
    """The cell's text, and its style as a whole. Runs that differ are marked in the text instead."""
    if len(runs) == 1:
        return runs[0]
    styles = {style for text, style in runs if text.strip()}
    if len(styles) > 1:
        return styled(runs), 0
    return "".join(text for text, _ in runs), styles.pop() if styles else 0
