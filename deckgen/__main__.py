"""`python -m deckgen`."""

from deckgen.cli.commands import main

main()
