"""FastDraw: everyone throws at once."""
