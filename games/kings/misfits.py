"""Why some tiles fit nowhere, shown by the place where they come nearest to fitting."""

from functools import lru_cache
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
from games.kings.slots import POINTS, WEIGHTS, Key, Slot, additions, ranks_in, slots
from games.kings.tiles import Tiles, rank_of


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

    def badness(slot: Slot) -> tuple[int, int, int]:
        """The fewer spoilt lines, idle tiles and crossings, the easier an example is to follow."""
        _, held, crossed = slot
        crossings = [tile not in additions(cross) for tile, cross in zip(line, crossed, strict=True) if cross]
        idle = 0 if POINTS[held + key] else _idle_count(held + key)
        return sum(crossings) + bool(idle), idle or sum(crossings), len(crossings)

    nearest = min((slot for slot in slots(board) if len(slot[0]) == len(line)), key=badness, default=None)
    return _misfit(board, tuple(zip(nearest[0], line, strict=True))) if nearest else None


@lru_cache(maxsize=1024)
def _idle_count(key: Key) -> int:
    return len(idle_ranks(ranks_in(key)))


def _misfit(board: Board, placing: Placing) -> Misfit:
    after = with_tiles(board, placing)
    runs = [run_through(after, square, direction) for square, _ in placing for direction in (ACROSS, DOWN)]
    hands = {run: tuple(after[square] for square in run) for run in runs if len(run) > 1}
    run, hand = next((run, hand) for run, hand in hands.items() if not hand_points(hand))
    idle = idle_ranks(ranks_of(hand))
    return Misfit(placing, hand, tuple(square for square in run if rank_of(after[square]) in idle))
