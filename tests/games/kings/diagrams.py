"""Positions written briefly."""

from functools import cache

from msgspec.structs import replace

from games.chance import Chance
from games.kings import RULES
from games.kings.board import ACROSS, DOWN, EMPTY_BOARD, onward, with_tiles
from games.kings.notation import read_square
from games.kings.state import Options, State
from games.kings.tiles import FACES, code, upright
from games.selfplay import self_play

_TILES = {code(tile): tile for tile in FACES}


def tiles(text):
    """`7L 8D`; a tile with no colour is light."""
    return tuple(_TILES.get(word) or _TILES[word + "L"] for word in text.split())


def rack(text):
    return tuple(sorted(map(upright, tiles(text))))


def line(text):
    """`G7 across 7 8`."""
    square, direction, rest = text.split(maxsplit=2)
    squares = onward(read_square(square), {"across": ACROSS, "down": DOWN}[direction])
    return tuple(zip(squares, tiles(rest), strict=False))


def board(*lines):
    return with_tiles(EMPTY_BOARD, sum(map(line, lines), ()))


def game(*racks, lines=(), bag="2 2 3 3 4 4", **options):
    """A state with seat 0 to play."""
    table = RULES.start(Options(**options), (False,) * len(racks), Chance(b"")).table
    return State(replace(table, board=board(*lines), to_play=0), tuple(map(rack, racks)), tiles(bag))


@cache
def played_out(seed, levels=("greedy", "easy")):
    return list(self_play(RULES, Options(), levels, Chance(bytes([seed]))))
