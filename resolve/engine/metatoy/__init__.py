"""Metatoy: fighters take turns."""
