"""The `deckgen` command."""
