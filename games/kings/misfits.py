"""Why some tiles fit nowhere, shown by the place where they come nearest to fitting."""

from heapq import nsmallest
from typing import NamedTuple

from games.kings.board import (
    ACROSS,
    DOWN,
    EMPTY_BOARD,
    Board,
    Placing,
    Square,
    centred,
    run_through,
    with_tiles,
)
from games.kings.hands import hand_points, idle_ranks, ranks_of
from games.kings.slots import POINTS, WEIGHTS, Slot, additions, slots
from games.kings.tiles import Tiles, rank_of

_PLACES_COMPARED = 8
"""Finding the idle tiles is slow, so it is done only for the places that spoil the fewest lines."""


class Misfit(NamedTuple):
    """A play that would be refused, and one line that it spoils."""

    placing: Placing
    hand: Tiles
    idle: tuple[Square, ...]
    """The squares of that line whose tiles would be in no fifteen, pair or run."""


def nearest_miss(board: Board, line: Tiles) -> Misfit | None:
    """For tiles that have no place. It is None if the board has no room for so many, whatever they are."""
    if board == EMPTY_BOARD:
        return _misfit(board, tuple(zip(centred(len(line)), line, strict=True))) if len(line) > 1 else None
    key = sum(map(WEIGHTS.__getitem__, line))

    def badness(slot: Slot) -> tuple[int, int]:
        _, held, crossed = slot
        crossings = [tile not in additions(cross) for tile, cross in zip(line, crossed, strict=True) if cross]
        # Among equals, the place that makes the fewest lines is the easiest to follow.
        return sum(crossings) + (not POINTS[held + key]), len(crossings)

    nearest = nsmallest(
        _PLACES_COMPARED, (slot for slot in slots(board) if len(slot[0]) == len(line)), badness
    )
    misses = [
        _misfit(board, tuple(zip(slot[0], line, strict=True)))
        for slot in nearest
        if badness(slot)[0] == badness(nearest[0])[0]
    ]
    return min(misses, key=lambda miss: len(miss.idle), default=None)


def _misfit(board: Board, placing: Placing) -> Misfit:
    after = with_tiles(board, placing)
    runs = [run_through(after, square, direction) for square, _ in placing for direction in (ACROSS, DOWN)]
    hands = {run: tuple(after[square] for square in run) for run in runs if len(run) > 1}
    run, hand = next((run, hand) for run, hand in hands.items() if not hand_points(hand))
    idle = idle_ranks(ranks_of(hand))
    return Misfit(placing, hand, tuple(square for square in run if rank_of(after[square]) in idle))
