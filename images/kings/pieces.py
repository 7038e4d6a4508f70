"""Tiles and the other small things that are pasted on the board."""

from functools import cache, lru_cache
from typing import Literal

from games.kings.tiles import Tile, can_turn, face, is_dark
from images.palette import CREAM, DEEP_FELT, FELT, GOLD, HOUSE_INKS, INK, NIGHT, RED, SAGE, Colour, Palette
from images.sketch import Sketch, Sprite

WALNUT: Colour = (74, 36, 26)
WALNUT_EDGE: Colour = (44, 20, 15)
WALNUT_RIM: Colour = (186, 132, 92)
IVORY_EDGE: Colour = (200, 182, 146)
OAK: Colour = (176, 126, 76)
SQUARE: Colour = (38, 112, 82)
SKY: Colour = (150, 216, 255)

PALETTE = Palette(
    HOUSE_INKS,
    {
        WALNUT: (CREAM, WALNUT_RIM, GOLD),
        DEEP_FELT: (SQUARE, WALNUT_EDGE, IVORY_EDGE, WALNUT_RIM, SKY),
        CREAM: (IVORY_EDGE,),
        NIGHT: (OAK, DEEP_FELT),
        SKY: (INK,),
    },
)

Mark = Literal["new", "recent", "idle"] | None


@cache
def tile_sprite(tile: Tile, size: int, ground: Colour, mark: Mark = None) -> Sprite:
    """A new tile has a gold frame, one from earlier in the round a folded corner, and an idle one a cross."""
    sketch = Sketch(size, size)
    # A sprite with no clear corners is pasted without a mask, which is much quicker.
    sketch.rounded((0, 0, size, size), 0, ground)
    colour, edge, ink = (WALNUT, WALNUT_EDGE, CREAM) if is_dark(tile) else (CREAM, IVORY_EDGE, INK)
    radius, inset = size * 0.14, size * 0.025
    framed = mark in ("new", "idle")
    if framed:
        inset = size * 0.13
        sketch.rounded((0, 0, size, size), radius, GOLD if mark == "new" else RED)
        sketch.rounded((inset - 2, inset - 2, size - 2 * inset + 4, size - 2 * inset + 4), radius * 0.7, INK)
        sketch.rounded((inset, inset, size - 2 * inset, size - 2 * inset), radius * 0.5, colour)
    else:
        side = size - 2 * inset
        sketch.rounded((inset, inset, side, side), radius, edge)
        rim = WALNUT_RIM if is_dark(tile) else None
        sketch.rounded((inset, inset, side, side - size * 0.07), radius, colour, rim, size * 0.025)
    if mark == "recent":
        corner = [(inset, inset), (size * 0.36, inset), (inset, size * 0.36)]
        sketch.polygon([(x * 1.16, y * 1.16) for x, y in corner], INK)
        sketch.polygon(corner, GOLD)
    height = size * (0.6 if face(tile) == "10" else 0.68) * (0.92 if framed else 1)
    baseline = size * (0.5 if framed else 0.47) + height * 0.33 - size * 0.05 * can_turn(tile)
    sketch.text((size / 2, baseline), face(tile), height, ink, "Bold")
    if can_turn(tile):
        under = baseline + size * 0.085
        sketch.line([(size * 0.37, under), (size * 0.63, under)], ink, size * 0.055)
    if mark == "idle":
        _cross(sketch, size * 0.8, size * 0.2, size * 0.2)
    return sketch.finish(PALETTE, ground)


@cache
def square_sprite(size: int, guide: bool, crowned: bool) -> Sprite:
    """An empty square. Guides are a shade lighter, so that the eye can follow a row or a column."""
    sketch = Sketch(size, size)
    sketch.rounded((1, 1, size - 2, size - 2), 5, SQUARE if guide else FELT)
    if crowned:
        _crown(sketch, size * 0.2, size * 0.24, size * 0.6, SAGE)
    return sketch.finish(PALETTE, DEEP_FELT)


@cache
def crown_sprite(width: int, colour: Colour, ground: Colour) -> Sprite:
    sketch = Sketch(width, width)
    _crown(sketch, 0, 0, width, colour)
    return sketch.finish(PALETTE, ground)


@lru_cache(maxsize=256)
def place_sprite(number: int, size: int, across: bool, down: bool) -> Sprite:
    """A place for a line's first tile, with a point on each side that the line can run on to."""
    sketch = Sketch(size, size)
    middle, reach = size / 2, size * 0.25
    centre = middle - size * 0.06 * (across or down)
    sketch.circle((centre, centre), size * (0.41 if across or down else 0.46), SKY)
    point = [(size * 0.7, centre - reach), (size, centre), (size * 0.7, centre + reach)]
    if across:
        sketch.polygon(point, SKY)
    if down:
        sketch.polygon([(y, x) for x, y in point], SKY)
    sketch.text(
        (centre, centre + size * 0.19), str(number), size * (0.6 if number < 100 else 0.45), INK, "Bold"
    )
    return sketch.finish(PALETTE, FELT)


def _cross(sketch: Sketch, x: float, y: float, radius: float) -> None:
    sketch.circle((x, y), radius, RED)
    for rise in (radius / 2, -radius / 2):
        sketch.line([(x - radius / 2, y - rise), (x + radius / 2, y + rise)], CREAM, radius * 0.35)


def _crown(sketch: Sketch, left: float, top: float, width: float, colour: Colour) -> None:
    outline = [(0.16, 0.7), (0.07, 0.24), (0.32, 0.46), (0.5, 0.1), (0.68, 0.46), (0.93, 0.24), (0.84, 0.7)]
    points = [(left + x * width, top + y * width) for x, y in outline]
    sketch.polygon(points, colour)
    for tip in points[1::2]:
        sketch.circle(tip, width * 0.07, colour)
    sketch.rounded((left + width * 0.16, top + width * 0.76, width * 0.68, width * 0.11), 1, colour)
