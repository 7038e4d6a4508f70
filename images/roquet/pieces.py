"""The things that lie on the lawn. They are plain values, so a moving picture can tell which have changed."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from PIL import Image

from games.contract import Seat
from games.roquet import course
from games.roquet.state import Lawn
from images.palette import CREAM, DEEP_FELT, GOLD, NIGHT, RED
from images.roquet import track
from images.roquet.colours import GRASS, PALETTE
from images.roquet.figures import PEG_SIZE, draw_stake, draw_star, peg_looks, peg_sprite
from images.roquet.track import Spot
from images.sketch import Sketch, Sprite

_PEG_GAP = 46
_COLUMN = 4
_FURTHEST = track.MIDDLE[1] - 38
"""How far from the middle line a peg may stand."""


class Piece(NamedTuple):
    """A cached sprite, and the box that it fills."""

    maker: Callable[..., Sprite]
    details: tuple[Any, ...]
    left: int
    top: int
    right: int
    bottom: int

    @property
    def sprite(self) -> Sprite:
        return self.maker(*self.details)


def trail(start: int, end: int) -> list[Piece]:
    """Gold footprints from one mark to another."""
    footprints = _footprints()
    marks = range(max(start, end - len(footprints)), end)
    return [piece for number in marks if (piece := footprints[number % len(footprints)])]


@cache
def fixture(step: int) -> Piece:
    x, y = track.fixture(step)
    if course.at_stake(step):
        return _centred((x + 8 * (step == course.LAP - 1), y - 30), _stake, step == course.LAP - 1)
    return _centred((x, y - 15), _arch)


def peg(lawn: Lawn, seat: Seat, at: Spot, look: str = "") -> Piece:
    left, top = at[0] - PEG_SIZE // 2, at[1] - PEG_SIZE // 2
    details = (seat, lawn.options.partners, look, DEEP_FELT)
    return Piece(peg_sprite, details, left, top, left + PEG_SIZE, top + PEG_SIZE)


def burst(at: Spot, radius: int) -> Piece:
    return _centred(at, _burst, radius)


def spots(lawn: Lawn) -> dict[Seat, Spot]:
    """Where each peg stands. Those at one hole queue towards the edge, in two files if more than four."""
    found = {}
    for step, seats in _crowds(lawn).items():
        x, y = track.hole(step)
        files = math.ceil(len(seats) / _COLUMN)
        outwards = 1 if course.outward(step) else -1
        length = (math.ceil(len(seats) / files) - 1) * _PEG_GAP
        nearest = min(abs(y - track.MIDDLE[1]), _FURTHEST - length)
        for place, seat in enumerate(seats):
            rank, file = divmod(place, files)
            across = file * _PEG_GAP - (files - 1) * _PEG_GAP // 2
            found[seat] = (x + across, track.MIDDLE[1] + outwards * (nearest + rank * _PEG_GAP))
    if lawn.ending == "home":
        found[lawn.turn] = track.mark(last_mark(lawn, lawn.length))
    return found


def standing_pegs(lawn: Lawn, but: tuple[Seat, ...] = ()) -> list[Piece]:
    """Every peg but those that are moving, with a tray under each crowd."""
    where, trays = spots(lawn), []
    for seats in _crowds(lawn).values():
        if len(seats) > 1:
            across, down = zip(*(where[seat] for seat in seats), strict=True)
            middle = ((min(across) + max(across)) // 2, (min(down) + max(down)) // 2)
            trays.append(_centred(middle, _tray, max(across) - min(across), max(down) - min(down)))
    looks = {seat: look for seat, look in enumerate(peg_looks(lawn)) if seat in where and seat not in but}
    # Marked pegs go on last, so that no neighbour hides the mark.
    in_order = sorted(looks, key=lambda seat: bool(looks[seat]))
    return [*trays, *(peg(lawn, seat, where[seat], looks[seat]) for seat in in_order)]


def at_rest(lawn: Lawn) -> list[Piece]:
    """The latest run, and the pegs."""
    return [*latest_trail(lawn), *standing_pegs(lawn)]


def latest_trail(lawn: Lawn) -> list[Piece]:
    if not lawn.stints:
        return []
    return trail(lawn.stints[-1].start * track.MARKS_A_STEP, last_mark(lawn, lawn.stints[-1].end))


def last_mark(lawn: Lawn, progress: int) -> int:
    """Where a run to that step stops: at its hole, or at the end of the course against the home stake."""
    return progress * track.MARKS_A_STEP - (track.MARKS_A_STEP // 2 if progress == lawn.length else 0)


def _crowds(lawn: Lawn) -> dict[int, list[Seat]]:
    crowds: dict[int, list[Seat]] = {}
    for seat, each in enumerate(lawn.pegs):
        if not each.out:
            crowds.setdefault(each.progress % course.LAP, []).append(seat)
    return crowds


def _centred(at: Spot, maker: Callable[..., Sprite], *details: Any) -> Piece:
    width, height = maker(*details).indexes.size
    left, top = at[0] - width // 2, at[1] - height // 2
    return Piece(maker, details, left, top, left + width, top + height)


@cache
def _footprints() -> list[Piece | None]:
    """One for each mark, except where the leg of an arch or a stake is in front."""
    fixtures = Image.new("1", (track.LAWN_WIDTH, track.LAWN_HEIGHT))
    for piece in map(fixture, range(course.LAP)):
        fixtures.paste(1, (piece.left, piece.top), piece.sprite.mask)
    footprints: list[Piece | None] = []
    for number in range(course.LAP * track.MARKS_A_STEP):
        x, y = track.mark(number)
        hidden = fixtures.crop((x - 3, y - 3, x + 3, y + 3)).getbbox()
        footprints.append(None if hidden else _centred((x, y), _dot, 5 if number % track.MARKS_A_STEP else 9))
    return footprints


@cache
def _dot(radius: int) -> Sprite:
    sketch = Sketch(2 * radius + 2, 2 * radius + 2)
    sketch.circle((radius + 1, radius + 1), radius, GOLD)
    return sketch.finish(PALETTE, GRASS)


@cache
def _tray(across: int, down: int) -> Sprite:
    sketch = Sketch(across + 54, down + 54, scale=2)
    sketch.rounded((0, 0, across + 54, down + 54), 27, DEEP_FELT)
    return sketch.finish(PALETTE, GRASS)


@cache
def _burst(radius: int) -> Sprite:
    sketch = Sketch(2 * radius, 2 * radius, scale=2)
    for share, colour in ((1, RED), (0.82, GOLD), (0.5, CREAM)):
        draw_star(sketch, (radius, radius), radius * share, colour, rays=10, waist=0.58)
    return sketch.finish(PALETTE, GRASS)


@cache
def _arch() -> Sprite:
    """It is seen from one side and above, with a foot on either side of the way."""
    sketch, near, far = Sketch(56, 74), (10, 66), (46, 50)
    for x, y in (near, far):
        sketch.ellipse((x - 9, y - 3, 18, 9), DEEP_FELT)
    bend = (math.pi * part / 16 for part in range(17))
    top = [(28 - 18 * math.cos(turn), 24 + 5 * math.cos(turn) - 17 * math.sin(turn)) for turn in bend]
    for ink, wire in ((DEEP_FELT, 10), (CREAM, 6)):
        sketch.line([near, *top, far], ink, wire)
    return sketch.finish(PALETTE, GRASS)


@cache
def _stake(home: bool) -> Sprite:
    """The home stake flies a chequered flag."""
    sketch, middle = Sketch(48 if home else 32, 96), 16
    sketch.ellipse((middle - 14, 82, 28, 11), DEEP_FELT)
    draw_stake(sketch, (middle, 88), 15, 84)
    if home:
        for square in range(9):
            down, across = divmod(square, 3)
            box = (middle + 8 + 8 * across, 5 + 8 * down, 8, 8)
            sketch.rounded(box, 0, CREAM if square % 2 else NIGHT)
    return sketch.finish(PALETTE, GRASS)
