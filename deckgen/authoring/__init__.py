"""The commands that help to write a deck: `new`, `translate` and `icons`."""
