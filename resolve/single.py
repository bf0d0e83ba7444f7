"""Moved to `resolve.for_print`."""

from resolve.fights.one_round import settle
from resolve.players.stand_ins import stand_ins_for

__all__ = ["settle", "stand_ins_for"]
