"""What a deck, a kit and a roster are, once they have been read."""
