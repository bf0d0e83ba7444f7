"""One reader for each kind of file. Each gives sheets of rows of text, and knows nothing of cards."""
