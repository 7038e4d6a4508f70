"""Parlor Roquet: croquet with cards, for two to eight, singly or as partners."""

from games.roquet.rules import ParlorRoquet

RULES = ParlorRoquet()
