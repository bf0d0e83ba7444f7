"""Turns a card or a sheet into a face, with its problems."""
