"""The table's colours and its small sprites."""

import math
from functools import cache

from games.cards import RANK_NAMES, Suit
from games.craps.pack import CARDS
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
    WINE,
    Colour,
    Palette,
)
from images.sketch import Sketch, Sprite

NAVY: Colour = (36, 72, 138)
BRIGHT_FELT: Colour = (34, 112, 78)
DEEP_WINE: Colour = (92, 24, 38)
PALE_GOLD: Colour = (252, 218, 122)
PALETTE = Palette(
    HOUSE_INKS,
    {
        CREAM: (NAVY,),
        DEEP_FELT: (WINE, FELT, NIGHT, RED),
        FELT: (WINE, BRIGHT_FELT),
        NIGHT: (DEEP_FELT, RED),
        DEEP_WINE: (CREAM, GOLD, NIGHT),
        GOLD: (PALE_GOLD, WINE, NIGHT),
    },
)

PUCK = 60
TOKEN = 46
DISC = 100
CHIP = 64
CARD_SIZE = (126, 176)


class Tile(Canvas):
    """A small canvas that is drawn once and then pasted whole."""

    def sprite(self) -> Sprite:
        return Sprite(self._image, None)


@cache
def card(letter: str) -> Sprite:
    """Only the four suits are sketched, since a whole card this large would take longer than a board."""
    shown, (width, height) = CARDS[letter], CARD_SIZE
    blank, tile = _suit_card(shown.suit), Tile(PALETTE, height, CREAM, width)
    tile.paste(blank, 0, 0)
    tile.text(width // 2, 82, RANK_NAMES[shown.rank], 92, RED if shown.is_red else INK, "Bold", "centre")
    return Sprite(tile.indexes(), blank.mask)


@cache
def _suit_card(suit: Suit) -> Sprite:
    width, height = CARD_SIZE
    sketch = Sketch(width, height, scale=3)
    sketch.rounded((0, 0, width, height), width * 0.11, CREAM)
    draw_suit(sketch, suit, (width / 2, height * 0.73), height * 0.35, RED if suit in "HD" else INK)
    # One dark edge suits every ground.
    return sketch.finish(PALETTE, DEEP_FELT)


@cache
def puck(point: int) -> Sprite:
    """The marker that shows the point."""
    sketch, middle = Sketch(PUCK, PUCK), PUCK / 2
    _draw_chip(sketch, PUCK, CREAM, RED)
    sketch.text((middle, middle + 13), str(point), 40, INK, "Black")
    return sketch.finish(PALETTE, DEEP_FELT)


@cache
def chip(face: Colour) -> Sprite:
    sketch, rim = Sketch(CHIP, CHIP), WINE if face in (GOLD, CREAM) else CREAM
    _draw_chip(sketch, CHIP, face, rim)
    sketch.circle((CHIP / 2, CHIP / 2), CHIP / 2, None, NIGHT, 2)
    draw_suit(sketch, "D", (CHIP / 2, CHIP / 2), CHIP * 0.45, rim)
    return sketch.finish(PALETTE, NIGHT)


def _draw_chip(sketch: Sketch, size: int, face: Colour, rim: Colour) -> None:
    sketch.circle((size / 2, size / 2), size / 2, face)
    for start in range(11, 371, 45):
        sketch.arc((0, 0, size, size), start, start + 23, rim, 6)


@cache
def token(total: int, shooter_wins: bool | None, sets_point: bool) -> Sprite:
    """A past throw: a gold disc for a win, a dark square for a loss, a ring for a point set."""
    sketch, middle = Sketch(TOKEN, TOKEN), TOKEN / 2
    if shooter_wins is False:
        sketch.rounded((1, 1, TOKEN - 2, TOKEN - 2), 6, WINE, CREAM, 2)
    else:
        sketch.circle((middle, middle), middle, GOLD if shooter_wins else FELT)
    if sets_point:
        sketch.circle((middle, middle), middle, None, CREAM, 3)
    sketch.text((middle, middle + 10), str(total), 30, INK if shooter_wins else CREAM, "Bold")
    return sketch.finish(PALETTE, DEEP_FELT)


@cache
def total_disc(total: int) -> Sprite:
    sketch, middle = Sketch(DISC, DISC), DISC / 2
    sketch.circle((middle, middle), middle, NIGHT)
    sketch.circle((middle, middle), middle - 3, None, GOLD, 4)
    sketch.text((middle, middle + 22), str(total), 68, GOLD, "Black")
    return sketch.finish(PALETTE, NIGHT)


@cache
def pack_back(second: bool, width: int, height: int, ground: Colour) -> Sprite:
    """The two packs differ in pattern as well as colour."""
    sketch, margin = Sketch(width, height), width * 0.06
    sketch.rounded((0, 0, width, height), width * 0.11, CREAM)
    for inset, fill, outline in ((margin, NAVY if second else WINE, None), (2 * margin, None, GOLD)):
        box = (inset, inset, width - 2 * inset, height - 2 * inset)
        sketch.rounded(box, width * 0.06, fill, outline, 2)
    draw_suit(sketch, "C" if second else "D", (width / 2, height / 2), height * 0.36, CREAM)
    return sketch.finish(PALETTE, ground)


@cache
def shooter_mark() -> Sprite:
    sketch = Sketch(32, 28)
    sketch.rounded((0, 0, 18, 25), 3, GOLD)
    sketch.rounded((10, 1, 22, 28), 4, CREAM, DEEP_FELT, 2)
    draw_suit(sketch, "D", (21, 15), 14, RED)
    return sketch.finish(PALETTE, DEEP_FELT)


@cache
def star() -> Sprite:
    sketch = Sketch(32, 32)
    corners = ((math.tau * corner / 10, 7 if corner % 2 else 16) for corner in range(10))
    sketch.polygon(((16 + far * math.sin(turn), 17 - far * math.cos(turn)) for turn, far in corners), GOLD)
    return sketch.finish(PALETTE, NIGHT)
