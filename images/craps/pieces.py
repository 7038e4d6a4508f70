"""The table's colours and its small sprites."""

from functools import cache

from images.canvas import Canvas
from images.cards import draw_suit
from images.palette import (
    CREAM,
    DEEP_FELT,
    FELT,
    GOLD,
    HOUSE_INKS,
    INK,
    NIGHT,
    RED,
    SAGE,
    WINE,
    Colour,
    Palette,
)
from images.sketch import Sketch, Sprite

NAVY: Colour = (36, 72, 138)
PALETTE = Palette(
    HOUSE_INKS, {CREAM: (NAVY,), DEEP_FELT: (WINE, FELT, NIGHT), FELT: (WINE,), NIGHT: (DEEP_FELT,)}
)

PUCK = 104
TOKEN = 44


class Tile(Canvas):
    """A small canvas that is drawn once and then pasted whole."""

    def sprite(self) -> Sprite:
        return Sprite(self._image, None)


@cache
def puck(point: int) -> Sprite:
    """The marker that shows the point, dark while none is on."""
    sketch, middle = Sketch(PUCK, PUCK), PUCK / 2
    face, rim, ink = (CREAM, GOLD, INK) if point else (NIGHT, SAGE, CREAM)
    sketch.circle((middle, middle), middle, face)
    for start in range(11, 371, 45):
        sketch.arc((0, 0, PUCK, PUCK), start, start + 23, RED if point else rim, 7)
    if point:
        sketch.text((middle, 38), "POINT", 22, ink, "Bold")
        sketch.text((middle, 84), str(point), 58, ink, "Black")
    else:
        sketch.text((middle, 49), "COME", 24, ink, "Bold")
        sketch.text((middle, 74), "OUT", 24, ink, "Bold")
    return sketch.finish(PALETTE, DEEP_FELT)


@cache
def token(total: int, shooter_wins: bool | None, sets_point: bool) -> Sprite:
    """A past throw: a gold disc for a win, a dark square for a loss, a ring for a point set."""
    sketch, middle = Sketch(TOKEN, TOKEN), TOKEN / 2
    if shooter_wins is False:
        sketch.rounded((1, 1, TOKEN - 2, TOKEN - 2), 6, WINE, CREAM, 2)
    else:
        sketch.circle((middle, middle), middle, GOLD if shooter_wins else DEEP_FELT)
    if sets_point:
        sketch.circle((middle, middle), middle, None, CREAM, 3)
    sketch.text((middle, 31), str(total), 26, INK if shooter_wins else CREAM, "Bold")
    return sketch.finish(PALETTE, FELT)


@cache
def total_disc(total: int) -> Sprite:
    sketch = Sketch(88, 88)
    sketch.circle((44, 44), 44, NIGHT, GOLD, 4)
    sketch.text((44, 63), str(total), 58, GOLD, "Black")
    return sketch.finish(PALETTE, FELT)


@cache
def pack_back(second: bool, width: int, height: int, ground: Colour) -> Sprite:
    """The two packs differ in pattern as well as colour."""
    sketch, margin = Sketch(width, height), width * 0.07
    sketch.rounded((0, 0, width, height), width * 0.11, CREAM)
    inside = (margin, margin, width - 2 * margin, height - 2 * margin)
    sketch.rounded(inside, width * 0.06, NAVY if second else WINE)
    draw_suit(sketch, "C" if second else "D", (width / 2, height / 2), height * 0.4, CREAM)
    return sketch.finish(PALETTE, ground)


@cache
def shooter_mark() -> Sprite:
    sketch = Sketch(32, 28)
    sketch.rounded((0, 0, 18, 25), 3, GOLD)
    sketch.rounded((10, 1, 22, 28), 4, CREAM, DEEP_FELT, 2)
    draw_suit(sketch, "D", (21, 15), 14, RED)
    return sketch.finish(PALETTE, DEEP_FELT)
