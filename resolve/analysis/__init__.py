"""Odds, best play and simulation, all worked out by running the engine."""
