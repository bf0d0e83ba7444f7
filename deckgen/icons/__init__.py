"""Icons by name: a deck's own, the built-in ones, and those of the installed packs."""
