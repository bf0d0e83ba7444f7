"""`deckgen edit`: a local server, and the pages that show, change and print the deck in a folder."""
