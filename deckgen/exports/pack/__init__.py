"""The print-and-play zip."""
