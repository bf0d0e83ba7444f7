"""The model that `deckgen` prints and `resolve` plays by, its loader, and the built-in kits.

Its TOML keys are public. Its Python names are not: use `deckgen` and `resolve`.
"""

__all__: list[str] = []
