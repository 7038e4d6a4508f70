"""The lawn: nine arches, two stakes, the way round, and the pegs on it."""

import math
from functools import cache

from games.roquet.course import LAP
from games.roquet.state import Lawn
from images.canvas import Canvas
from images.palette import NIGHT
from images.roquet import pieces, track
from images.roquet.colours import CHALK, GRASS, MOWN, PALETTE, WOOD
from images.roquet.figures import draw_arrowhead
from images.roquet.track import LAWN_HEIGHT, LAWN_WIDTH
from images.sketch import Sketch, Sprite

_FRAME = 9
_STRIPES = 13
_POINTS_A_STEP = 24
# These are the long straights, which have room for an arrow.
_ARROWS = (1.8, 3.24, 3.8, 5.24)


def paint_lawn(canvas: Canvas, top: int = 0) -> None:
    canvas.paste(bare_lawn(), 0, top)


def show_pegs(canvas: Canvas, lawn: Lawn, top: int = 0) -> None:
    for piece in pieces.at_rest(lawn):
        canvas.paste(piece.sprite, piece.left, top + piece.top)


@cache
def bare_lawn() -> Sprite:
    """All that never changes."""
    sketch = Sketch(LAWN_WIDTH, LAWN_HEIGHT, scale=2)
    width, height = LAWN_WIDTH - 2 * _FRAME, LAWN_HEIGHT - 2 * _FRAME
    sketch.rounded((_FRAME - 5, _FRAME - 5, width + 10, height + 10), 16, WOOD)
    sketch.rounded((_FRAME, _FRAME, width, height), 11, GRASS)
    for stripe in range(1, _STRIPES, 2):
        sketch.rounded((_FRAME + width * stripe // _STRIPES, _FRAME, width // _STRIPES, height), 0, MOWN)
    sketch.line([track.along(point / _POINTS_A_STEP) for point in range(LAP * _POINTS_A_STEP + 1)], CHALK, 4)
    for step in range(LAP):
        sketch.circle(track.hole(step), 8, NIGHT, CHALK, 2.5)
    for steps in (half + arrow for half in (0, LAP // 2) for arrow in _ARROWS):
        behind, tip = track.along(steps - 0.05), track.along(steps)
        draw_arrowhead(sketch, tip, math.atan2(tip[1] - behind[1], tip[0] - behind[0]), 16, CHALK, 5)
    canvas = Canvas(PALETTE, LAWN_HEIGHT, NIGHT)
    canvas.paste(sketch.finish(PALETTE, NIGHT), 0, 0)
    for piece in map(pieces.fixture, range(LAP)):
        canvas.paste(piece.sprite, piece.left, piece.top)
    return Sprite(canvas.indexes(), None)
