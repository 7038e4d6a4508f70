"""Slots: the stretches of a board that a play could fill, whatever is on the rack.

A hand's score does not depend on its order, so some tiles are known here by one number, their *key*:
the sum of their weights. Joining two sets of tiles is then an addition, and scoring them a look-up.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

from games.cards import RANK_NAMES
from games.kings.board import ACROSS, DOWN, EMPTY_BOARD, SIZE, Board, Square
from games.kings.hands import BONUS, LONGEST_HAND, Ranks, rank_points
from games.kings.tiles import FACES, Tile, is_dark, rank_of

Key = int
"""In base 6: how many light tiles, how many dark, then how many of each rank."""
Slot = tuple[tuple[Square, ...], Key, tuple[Key, ...]]
"""Its empty squares, the tiles already in its line, and those that cross each empty square (0 if none)."""

WEIGHTS = {0: 0} | {tile: 6 ** (rank_of(tile) + 1) + 6 ** is_dark(tile) for tile in FACES}
_FULL = -1
_COLOURS = 36
_FLUSHES = (LONGEST_HAND, 6 * LONGEST_HAND)


class _Points(dict[Key, int]):
    """What each hand of up to five tiles scores, or 0 if it may not be made. Filled as it is asked."""

    def __missing__(self, key: Key) -> int:
        ranks, colours = divmod(key, _COLOURS)
        points = _points_of_ranks(ranks)
        self[key] = points = points and points + BONUS * (colours in _FLUSHES)
        return points


POINTS = _Points()


@cache
def _points_of_ranks(digits: int) -> int:
    return rank_points(ranks_in(digits * _COLOURS))


def ranks_in(key: Key) -> Ranks:
    digits = key // _COLOURS
    ranks: Ranks = ()
    for rank in RANK_NAMES:
        digits, copies = divmod(digits, 6)
        ranks += (rank,) * copies
    return ranks


@lru_cache(maxsize=4096)
def additions(cross: Key) -> dict[Tile, int]:
    """Each tile that can join these, with the score of the hand that it makes."""
    if cross == _FULL:
        return {}
    return {tile: points for tile in FACES if (points := POINTS[cross + WEIGHTS[tile]])}


def slots(board: Board) -> Iterator[Slot]:
    """Every play fills exactly one of these."""
    opening = board == EMPTY_BOARD
    rows = [board[first : first + SIZE] for first in range(0, len(board), SIZE)]
    columns = [board[first::SIZE] for first in range(SIZE)]
    for direction, lines, others in ((ACROSS, rows, columns), (DOWN, columns, rows)):
        crossings = zip(*map(_neighbours, others), strict=True)
        for number, (line, crosses) in enumerate(zip(lines, crossings, strict=True)):
            yield from _line_slots(line, crosses, number, direction, opening)


def forget_lines() -> None:
    """Drop what is remembered of particular boards, so that a benchmark meets each one afresh."""
    _line_slots.cache_clear()
    _neighbours.cache_clear()


@lru_cache(maxsize=512)
def _neighbours(line: bytes) -> tuple[Key, ...]:
    """For each empty square of a line, the tiles in that line which a tile laid there would join."""
    keys = [0] * SIZE
    if any(line):
        for place, tile in enumerate(line):
            if not tile:
                joined = line[:place].rpartition(b"\0")[2] + line[place + 1 :].partition(b"\0")[0]
                keys[place] = sum(map(WEIGHTS.__getitem__, joined)) if len(joined) < LONGEST_HAND else _FULL
    return tuple(keys)


@lru_cache(maxsize=256)
def _line_slots(
    line: bytes, crosses: tuple[Key, ...], number: int, direction: int, opening: bool
) -> list[Slot]:
    found: list[Slot] = []
    if not (opening or any(line) or any(crosses)):
        return found
    origin = number * (ACROSS + DOWN - direction)
    for first in range(SIZE - 1):
        if first and line[first - 1]:
            continue
        squares: tuple[Square, ...] = ()
        crossed: tuple[Key, ...] = ()
        held = 0
        for last in range(first, min(first + LONGEST_HAND, SIZE)):
            if line[last]:
                held += WEIGHTS[line[last]]
            elif crosses[last] and not additions(crosses[last]):
                break
            else:
                squares += (origin + last * direction,)
                crossed += (crosses[last],)
            if last == first or not squares or (last + 1 < SIZE and line[last + 1]):
                continue
            # A lone tile that makes a hand each way is one play, which counts as across.
            if direction == DOWN and len(squares) == 1 and crossed[0]:
                continue
            if held or opening or any(crossed):
                found.append((squares, held, crossed))
    return found
