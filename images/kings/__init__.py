"""Kings Cribbage's pictures: the public board, a player's own view of it, and a play counted out."""

from images.kings.private import draw_count, draw_rack
from images.kings.public import draw

__all__ = ["draw", "draw_count", "draw_rack"]
