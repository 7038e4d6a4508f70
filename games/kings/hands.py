"""Counting a cribbage hand."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from typing import Literal, NamedTuple

from games.kings.tiles import Tiles, is_dark, pips, rank_of

LONGEST_HAND = 5
BONUS = 10

Ranks = tuple[int, ...]


class Combination(NamedTuple):
    kind: Literal["fifteen", "kind", "run"]
    ranks: Ranks
    points: int


def ranks_of(hand: Tiles) -> Ranks:
    return tuple(sorted(map(rank_of, hand)))


def count(ranks: Ranks) -> list[Combination]:
    """All that scores among some sorted ranks, in the order in which it is called out."""
    return [*_fifteens(ranks), *_kinds(ranks), *_runs(ranks)]


def idle_ranks(ranks: Ranks) -> list[int]:
    """Those that are in no fifteen, pair or run."""
    return _idle(ranks, count(ranks))


@cache
def rank_points(ranks: Ranks) -> int:
    """What some sorted ranks score, or 0 if any of them adds nothing."""
    found = count(ranks)
    return 0 if _idle(ranks, found) else sum(combination.points for combination in found)


def is_flush(hand: Tiles) -> bool:
    return len(hand) == LONGEST_HAND and len(set(map(is_dark, hand))) == 1


def hand_points(hand: Tiles) -> int:
    """What a hand scores with its colour bonus, or 0 if it may not be made."""
    points = rank_points(ranks_of(hand)) if len(hand) <= LONGEST_HAND else 0
    return points and points + BONUS * is_flush(hand)


def _idle(ranks: Ranks, found: list[Combination]) -> list[int]:
    return sorted(set(ranks).difference(*(combination.ranks for combination in found)))


def _fifteens(ranks: Ranks) -> Iterator[Combination]:
    values = [pips(rank) for rank in ranks]
    for size in range(2, len(ranks) + 1):
        totals = list(map(sum, combinations(values, size)))
        if 15 in totals:
            for total, chosen in zip(totals, combinations(ranks, size), strict=True):
                if total == 15:
                    yield Combination("fifteen", chosen, 2)


def _kinds(ranks: Ranks) -> Iterator[Combination]:
    for rank in dict.fromkeys(ranks):
        if (copies := ranks.count(rank)) > 1:
            yield Combination("kind", (rank,) * copies, copies * (copies - 1))


def _runs(ranks: Ranks) -> Iterator[Combination]:
    for low in dict.fromkeys(ranks):
        if low - 1 not in ranks:
            high = low
            while high + 1 in ranks:
                high += 1
            if high - low >= 2:
                for run in product(*([rank] * ranks.count(rank) for rank in range(low, high + 1))):
                    yield Combination("run", run, len(run))
