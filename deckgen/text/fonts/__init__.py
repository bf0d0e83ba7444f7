"""Font files in every format, the families that they form, and where to find one for each character."""

from deckgen.text.fonts.bundled import builtin_folder

__all__ = ["builtin_folder"]
