"""Puts faces on paper. Pure geometry."""
