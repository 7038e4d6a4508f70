"""Where things lie on the lawn. The way out runs to the right along the bottom, and back along the top."""

from functools import cache

from games.roquet.course import LAP

LAWN_WIDTH, LAWN_HEIGHT = 720, 440
MIDDLE = (LAWN_WIDTH // 2, LAWN_HEIGHT // 2)
MARKS_A_STEP = 8

Spot = tuple[int, int]

# Each step has a hole, where pegs wait for it, and a gate, where they pass its arch or hit its stake.
# Both are measured from the centre arch. Every hole has a column to itself, so that a crowd has room.
_WAY_OUT = (
    ((-282, 34), (-244, 10)),
    ((-206, 34), (-168, 10)),
    ((-130, 100), (-87, 142)),
    ((-44, 100), (0, 10)),
    ((44, 100), (87, 142)),
    ((130, 100), (168, 10)),
    ((206, 34), (244, 10)),
    ((282, 34), (314, 0)),
)
_LOOP = [(MIDDLE[0] + way * x, MIDDLE[1] + way * y) for way in (1, -1) for step in _WAY_OUT for x, y in step]
_STAKE_REACH = 328


def hole(progress: int) -> Spot:
    return _LOOP[2 * (progress % LAP)]


def fixture(progress: int) -> Spot:
    """Where the arch or the stake of a step stands. The ways out and back share those on the middle line."""
    x, y = _LOOP[2 * (progress % LAP) + 1]
    if y == MIDDLE[1]:
        return MIDDLE[0] + (_STAKE_REACH if x > MIDDLE[0] else -_STAKE_REACH), y
    return x, MIDDLE[1] if abs(y - MIDDLE[1]) < 20 else y


def along(steps: float) -> tuple[float, float]:
    """The point so many steps along a smooth curve through every hole and gate."""
    whole, part = divmod(2 * steps, 1)
    a, b, c, d = (_LOOP[(int(whole) + offset) % len(_LOOP)] for offset in (-1, 0, 1, 2))

    def between(a: int, b: int, c: int, d: int) -> float:
        return b + part * (c - a + part * (2 * a - 5 * b + 4 * c - d + part * (3 * (b - c) + d - a))) / 2

    return between(a[0], b[0], c[0], d[0]), between(a[1], b[1], c[1], d[1])


def mark(number: int) -> Spot:
    """One of the points, `MARKS_A_STEP` to a step, at which a travelling peg is drawn."""
    return _marks()[number % (LAP * MARKS_A_STEP)]


@cache
def _marks() -> list[Spot]:
    points = (along(number / MARKS_A_STEP) for number in range(LAP * MARKS_A_STEP))
    return [(round(x), round(y)) for x, y in points]
