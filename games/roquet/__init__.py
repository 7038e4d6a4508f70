"""Parlor Roquet."""

from games.roquet.rules import ParlorRoquet

RULES = ParlorRoquet()
