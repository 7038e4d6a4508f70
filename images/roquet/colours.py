"""The lawn's colours, and the pegs'."""

from images.palette import CREAM, DEEP_FELT, GOLD, HOUSE_INKS, INK, NIGHT, RED, WINE, Colour, Palette

GRASS: Colour = (44, 118, 70)
MOWN: Colour = (54, 130, 78)
CHALK: Colour = (128, 184, 136)
WOOD: Colour = (176, 124, 72)

BLUE: Colour = (40, 96, 206)
BLACK: Colour = (22, 22, 28)
YELLOW: Colour = (252, 218, 48)
GREEN: Colour = (104, 214, 120)
ORANGE: Colour = (250, 140, 40)
BROWN: Colour = (128, 78, 42)

PEGS = (
    (BLUE, CREAM),
    (RED, CREAM),
    (BLACK, CREAM),
    (YELLOW, INK),
    (GREEN, INK),
    (ORANGE, INK),
    (BROWN, CREAM),
    (CREAM, INK),
)
"""Each seat's peg, and the ink of its letter."""

PALETTE = Palette(
    HOUSE_INKS,
    {GRASS: (MOWN, CHALK, CREAM, GOLD, NIGHT), MOWN: (CHALK, CREAM), DEEP_FELT: (NIGHT,)},
    {colour: (ink, NIGHT, CREAM) for colour, ink in PEGS},
    {WOOD: (NIGHT, CREAM), WINE: (GOLD, CREAM)},
)
