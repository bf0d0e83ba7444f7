"""Moved to `resolve.for_print`."""

from resolve.for_print import fastdraw_chance, metatoy_chance

__all__ = ["fastdraw_chance", "metatoy_chance"]
