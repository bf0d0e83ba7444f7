"""A fight on disk, and where fights are kept."""
