"""The lawn: nine arches, two stakes, the way round, and the pegs on it."""

import math
from collections import defaultdict
from functools import cache
from itertools import pairwise

from games.contract import Seat
from games.roquet.commentary import standing
from games.roquet.course import LAP
from games.roquet.state import Lawn
from images.canvas import Canvas
from images.palette import CREAM, DEEP_FELT, GOLD, NIGHT, Colour
from images.roquet.colours import CHALK, GRASS, MOWN, PALETTE, WOOD
from images.roquet.figures import PEG_SIZE, draw_arch, draw_arrowhead, draw_stake, peg_sprite
from images.sketch import Point, Sketch, Sprite

LAWN_WIDTH, LAWN_HEIGHT = 476, 812

_MIDDLE = (LAWN_WIDTH // 2, LAWN_HEIGHT // 2)
_FRAME = 8
_STRIPES = 13
_PEG_GAP = 46
_ROW = 4
_LANE = 24
"""How far the ways out and back lie from the middle, so that pegs on the two never meet."""

# Points are measured from the centre arch. The way back is the way out, turned half a circle.
# Each step starts at the hole where pegs wait for it, and ends at the next step's hole.
_WAY_OUT: tuple[tuple[Point, ...], ...] = (
    ((_LANE, 322),),
    ((_LANE, 240), (_LANE, 176)),
    ((104, 156), (168, 128), (168, 80)),
    ((104, 52), (_LANE - 4, 26), (_LANE - 4, -26)),
    ((104, -52), (168, -80), (168, -128)),
    ((104, -156), (_LANE, -176)),
    ((_LANE, -240),),
    ((_LANE, -322), (_LANE, -348), (0, -362), (-_LANE, -348)),
)
_WAY = (*_WAY_OUT, *(tuple((-x, -y) for x, y in step) for step in _WAY_OUT))
_ARCHES = (*((0, y) for y in (-281, -199, 0, 199, 281)), *((x, y) for x in (-168, 168) for y in (-104, 104)))
_STAKES = ((0, -366), (0, 366))


def paint_lawn(canvas: Canvas) -> None:
    """All that never changes, for the backdrop."""
    sketch = Sketch(LAWN_WIDTH, LAWN_HEIGHT, scale=2)
    width, height = LAWN_WIDTH - 2 * _FRAME, LAWN_HEIGHT - 2 * _FRAME
    sketch.rounded((_FRAME - 5, _FRAME - 5, width + 10, height + 10), 14, WOOD)
    sketch.rounded((_FRAME, _FRAME, width, height), 9, GRASS)
    for stripe in range(1, _STRIPES, 2):
        sketch.rounded((_FRAME, _FRAME + height * stripe // _STRIPES, width, height // _STRIPES), 0, MOWN)
    for step in range(LAP):
        sketch.line(_path(step), CHALK, 3)
    for step in range(LAP):
        sketch.circle(_path(step)[0], 6.5, NIGHT, CHALK, 2)
        _arrowhead(sketch, step, CHALK, 3)
    canvas.paste(sketch.finish(PALETTE, NIGHT), 0, 0)
    canvas.text(_MIDDLE[0] - 28, _MIDDLE[1] + 390, "Home stake", 22, CREAM, align="right")
    canvas.text(_MIDDLE[0] + 22, _MIDDLE[1] - 372, "Turning stake", 22, CREAM)
    canvas.text(_MIDDLE[0] + 28, _MIDDLE[1] + 390, "Start", 22, CREAM)
    _show_furniture(canvas)


def show_pegs(canvas: Canvas, lawn: Lawn) -> None:
    """The last run in gold, the arches and stakes over it, and then the pegs."""
    if lawn.stints and (last := lawn.stints[-1]).end > last.start:
        for progress in range(last.start, last.end):
            canvas.paste(*_trail(progress % LAP))
        _centred(canvas, _trail_start(), _WAY[last.start % LAP][0])
        _show_furniture(canvas)
    waiting = defaultdict(list)
    for seat, peg in enumerate(lawn.pegs):
        if not peg.out:
            waiting[peg.progress % LAP].append(seat)
    for step, seats in waiting.items():
        _show_group(canvas, lawn, step, seats)
    if lawn.ending == "home":
        winner = peg_sprite(lawn.turn, lawn.options.partners, "rover", GRASS)
        _centred(canvas, winner, _STAKES[1])


def _show_furniture(canvas: Canvas) -> None:
    for arch in _ARCHES:
        _centred(canvas, _arch(92 if arch[0] == 0 else 54), arch)
    for stake in _STAKES:
        _centred(canvas, _stake(), stake)


def _show_group(canvas: Canvas, lawn: Lawn, step: int, seats: list[Seat]) -> None:
    """Pegs at one hole stand in a tray, which reaches from the hole towards the edge of the lawn."""
    x, y = _WAY[step][0]
    outwards = 1 if x > 0 else -1
    rows = math.ceil(len(seats) / _ROW)
    columns = math.ceil(len(seats) / rows)
    span, half = (columns - 1) * _PEG_GAP, _PEG_GAP // 2 + 1
    if rows > 1:
        # Two rows would cover the arches, so they stand clear, joined to the hole by a neck.
        near = 66 if abs(x) < 66 else max(66, abs(x) - span // 2)
        if near > abs(x):
            canvas.panel(_area(outwards, abs(x) - 10, near, y, 12), DEEP_FELT, 12)
    else:
        near = max(abs(x) - span // 2, _LANE)
    if len(seats) > 1:
        canvas.panel(_area(outwards, near - half, near + span + half, y, half * rows), DEEP_FELT, half)
    left = min(outwards * near, outwards * (near + span))
    # Ringed and starred pegs go on last, so that no neighbour hides the mark.
    for place, seat in sorted(enumerate(seats), key=lambda pair: (bool(standing(lawn, pair[1])), -pair[0])):
        row, column = divmod(place, columns)
        sprite = peg_sprite(seat, lawn.options.partners, standing(lawn, seat), DEEP_FELT)
        _centred(canvas, sprite, (left + column * _PEG_GAP, y + (row - (rows - 1) / 2) * _PEG_GAP))


def _area(outwards: int, near: float, far: float, y: float, half_height: int) -> tuple[int, int, int, int]:
    left = _MIDDLE[0] + min(outwards * near, outwards * far)
    return int(left), int(_MIDDLE[1] + y - half_height), int(far - near), 2 * half_height


def _centred(canvas: Canvas, sprite: Sprite, at: Point) -> None:
    width, height = sprite.indexes.size
    canvas.paste(sprite, int(_MIDDLE[0] + at[0] - width // 2), int(_MIDDLE[1] + at[1] - height // 2))


def _path(step: int, origin: Point = _MIDDLE) -> list[Point]:
    """A step's way from its hole to the next, with the corners rounded off."""
    points = [(origin[0] + x, origin[1] + y) for x, y in (*_WAY[step], _WAY[(step + 1) % LAP][0])]
    for _ in range(3):
        cuts = [
            (ax + (bx - ax) * share, ay + (by - ay) * share)
            for (ax, ay), (bx, by) in pairwise(points)
            for share in (0.25, 0.75)
        ]
        points = [points[0], *cuts, points[-1]]
    return points


def _arrowhead(sketch: Sketch, step: int, ink: Colour, wire: float, origin: Point = _MIDDLE) -> None:
    """On the diagonals, where there is room, just short of the next hole."""
    if abs(_WAY[(step + 1) % LAP][0][0]) > _LANE:
        (ax, ay), (bx, by) = _path(step, origin)[-2:]
        heading = math.atan2(by - ay, bx - ax)
        tip = (bx - math.cos(heading) * 24, by - math.sin(heading) * 24)
        draw_arrowhead(sketch, tip, heading, 13, ink, wire)


@cache
def _trail(step: int) -> tuple[Sprite, int, int]:
    across, down = zip(*_path(step), strict=True)
    left, top = int(min(across)) - 14, int(min(down)) - 14
    sketch = Sketch(int(max(across)) + 14 - left, int(max(down)) + 14 - top)
    origin = (_MIDDLE[0] - left, _MIDDLE[1] - top)
    path = _path(step, origin)
    sketch.line(path, GOLD, 7)
    _arrowhead(sketch, step, GOLD, 6, origin)
    sketch.circle(path[0], 7.5, NIGHT, GOLD, 3)
    sketch.circle(path[-1], 7.5, NIGHT, GOLD, 3)
    return sketch.finish(PALETTE, GRASS), left, top


@cache
def _trail_start() -> Sprite:
    sketch = Sketch(PEG_SIZE, PEG_SIZE)
    sketch.circle((PEG_SIZE / 2, PEG_SIZE / 2), 11, GOLD)
    return sketch.finish(PALETTE, GRASS)


@cache
def _arch(width: int) -> Sprite:
    sketch, middle = Sketch(width + 20, 48), width / 2 + 10
    for foot in (10, width + 10):
        sketch.ellipse((foot - 8, 38, 16, 8), DEEP_FELT)
    draw_arch(sketch, (middle, 40), width, 33, DEEP_FELT, 10)
    draw_arch(sketch, (middle, 40), width, 33, CREAM, 6)
    return sketch.finish(PALETTE, GRASS)


@cache
def _stake() -> Sprite:
    sketch = Sketch(32, 58)
    sketch.ellipse((2, 47, 28, 10), DEEP_FELT)
    draw_stake(sketch, (16, 52), 13, 49)
    return sketch.finish(PALETTE, GRASS)
