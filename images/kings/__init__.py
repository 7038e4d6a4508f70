"""Kings Cribbage's pictures: the public board, and a player's own view of it."""

from images.kings.private import draw_rack
from images.kings.public import draw

__all__ = ["draw", "draw_rack"]
