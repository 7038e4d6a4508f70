"""Parlor Roquet's tally-board, and a player's hand."""

from images.roquet.board import draw
from images.roquet.hand import draw_hand

__all__ = ["draw", "draw_hand"]
