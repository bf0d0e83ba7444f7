"""Reads pictures: pixels and vectors."""
