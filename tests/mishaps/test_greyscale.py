"""On a phone with no colour, things that differ must still look different."""

import io
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from games.cards import SUITS, Card
from games.chance import Chance
from games.kings import RULES
from games.kings.tiles import tile_of
from images.canvas import Canvas
from images.cards import card_face
from images.cricket.scoreboard import PALETTE as CRICKET
from images.kings import draw, pieces
from images.kings.grid import _LEFT, _TOP, CELL, GRID_HEIGHT
from images.kings.public import _FOOT
from images.palette import FELT
from images.roquet.colours import GRASS
from images.roquet.colours import PALETTE as ROQUET
from images.roquet.figures import peg_sprite


def on_a_phone(palette, paint):
    canvas = Canvas(palette, 120, FELT, width=120)
    paint(canvas)
    return Image.open(io.BytesIO(canvas.picture("").png)).convert("L").reduce(2)


def pasted(palette, sprites):
    return [
        on_a_phone(palette, lambda canvas, sprite=sprite: canvas.paste(sprite, 0, 0)) for sprite in sprites
    ]


def coordinates():
    empty = RULES.view(RULES.start(RULES.options_type(), (False, False), Chance(b"grey")), None)
    board = Image.open(io.BytesIO(draw(empty, ("Ann", "Bob")).png)).convert("L")
    top = board.height - _FOOT - GRID_HEIGHT
    columns = [board.crop((_LEFT + n * CELL, top, _LEFT + (n + 1) * CELL, top + _TOP)) for n in range(13)]
    return [label.reduce(2) for label in columns]


LOOKALIKES = {
    "suits": lambda: pasted(CRICKET, [card_face(CRICKET, Card(7, suit), 98, 104, FELT) for suit in SUITS]),
    "tiles": lambda: pasted(
        pieces.PALETTE,
        [pieces.tile_sprite(tile_of(rank, dark), 50, FELT) for rank in (6, 9) for dark in (False, True)],
    ),
    "pegs": lambda: pasted(ROQUET, [peg_sprite(seat, False, "", GRASS) for seat in range(8)]),
    "coordinates": coordinates,
}


@pytest.mark.parametrize("kind", LOOKALIKES)
def test_they_can_be_told_apart_in_grey_at_half_size(kind):
    for one, other in combinations(LOOKALIKES[kind](), 2):
        plainly_different = sum(ImageChops.difference(one, other).histogram()[64:])
        assert plainly_different >= 4
