"""From a user's files to a kit or a roster."""
