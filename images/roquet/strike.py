"""A roquet, frame by frame. The striker draws back and charges, and the victim is sent flying."""

from typing import NamedTuple

from games.roquet.actions import Roquet, StakeRoquet
from games.roquet.beats import Beat
from images.roquet import pieces, track
from images.roquet.pieces import Piece
from images.roquet.track import Spot

_BACKSWING, _TOUCHING, _KNOCKED = 100, 42, 110
_EDGE = 40
_HURRIED_SECONDS = 1.0

# Each frame has the striker's place, the victim's, the radius of the flash, and a share of the time.
# A striker goes from its hole (0) back (1) and in (2). A victim goes from its hole (0) to where it falls (1).
_IN_FULL = (
    (0.6, 0, 0, 0.05),
    (1, 0, 0, 0.17),
    (1.5, 0, 0, 0.03),
    (2, 0, 40, 0.04),
    (2, 0.45, 60, 0.09),
    (2, 0.8, 60, 0.04),
    (2, 1, 60, 0.5),
    (2, 0.5, 0, 0.08),
)
_HURRIED = ((1, 0, 0, 0.2), (2, 1, 40, 0.8))


class Frame(NamedTuple):
    pieces: list[Piece]
    is_the_blow: bool
    """Whether it is the first in which the victim flies."""
    seconds: float


def strike(beat: Beat, play: Roquet | StakeRoquet) -> list[Frame]:
    lawn, where = beat.before, pieces.spots(beat.before)
    x, y = where[play.target]
    # The blow is struck towards the middle, where there is room to fly.
    way = 1 if x < track.MIDDLE[0] else -1
    drawn_back, touching = _on_lawn(x - way * _BACKSWING, y), _on_lawn(x - way * _TOUCHING, y)
    fallen = _on_lawn(x + way * _KNOCKED, y + (40 if y > track.MIDDLE[1] else -40))
    unhurt = "in position" if isinstance(play, Roquet) else "rover"
    frames, flying = [], False
    for swing, flight, radius, share in _HURRIED if beat.seconds < _HURRIED_SECONDS else _IN_FULL:
        leg = (where[beat.seat], drawn_back, swing) if swing <= 1 else (drawn_back, touching, swing - 1)
        flash = [pieces.burst((x, y), radius)] if radius else []
        victim = pieces.peg(
            lawn, play.target, _between((x, y), fallen, flight), "roqueted" if flight else unhurt
        )
        striker = pieces.peg(lawn, beat.seat, _between(*leg))
        frames.append(Frame([*flash, victim, striker], flight > 0 and not flying, beat.seconds * share))
        flying = flight > 0
    return frames


def _between(start: Spot, end: Spot, part: float) -> Spot:
    return round(start[0] + (end[0] - start[0]) * part), round(start[1] + (end[1] - start[1]) * part)


def _on_lawn(x: int, y: int) -> Spot:
    return min(max(x, _EDGE), track.LAWN_WIDTH - _EDGE), min(max(y, _EDGE), track.LAWN_HEIGHT - _EDGE)
