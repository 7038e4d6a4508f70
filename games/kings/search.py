"""Finding every legal play."""

from collections.abc import Iterator
from itertools import combinations, permutations, product
from math import factorial, prod
from typing import NamedTuple

from games.kings.board import EMPTY_BOARD, Board, Placing, Square, onward
from games.kings.hands import BONUS, hand_points
from games.kings.slots import POINTS, WEIGHTS, Key, additions, slots
from games.kings.tiles import RACK_SIZE, Tile, Tiles, turned

Crosses = list[dict[Tile, int]]
"""For each square with a hand across it, the tiles that it takes and what they score there."""


class Family(NamedTuple):
    """Plays that score the same, and differ only in the order of the tiles that nothing crosses."""

    points: int
    """Without the opening bonus, which is the same for every play."""
    crossed_squares: tuple[Square, ...]
    crossed_tiles: Tiles
    free_squares: tuple[Square, ...]
    free_tiles: Tiles

    @property
    def tiles(self) -> Tiles:
        return self.crossed_tiles + self.free_tiles

    @property
    def size(self) -> int:
        free = self.free_tiles
        return factorial(len(free)) // prod(factorial(free.count(tile)) for tile in set(free))

    def placing(self, order: Tiles | None = None) -> Placing:
        tiles = self.crossed_tiles + (order or self.free_tiles)
        return tuple(sorted(zip(self.crossed_squares + self.free_squares, tiles, strict=True)))

    def placings(self) -> list[Placing]:
        return [self.placing(order) for order in dict.fromkeys(permutations(self.free_tiles))]


class Offer(NamedTuple):
    """One place for some chosen tiles."""

    squares: tuple[Square, ...]
    line: Tiles
    """The tiles in the order, and the way up, that they would lie there."""
    points: int
    """Without the opening bonus."""


class Rack:
    """A rack, with every selection from it worked out once."""

    def __init__(self, tiles: Tiles) -> None:
        ways_up = {tuple(sorted(way)) for way in product(*({tile, turned(tile)} for tile in tiles))}
        self.faces = frozenset(tile for way in ways_up for tile in way)
        self._selections = [
            [
                (sum(map(WEIGHTS.__getitem__, chosen)), chosen)
                for chosen in sorted({chosen for way in ways_up for chosen in combinations(way, size)})
            ]
            for size in range(RACK_SIZE + 1)
        ]
        self._completions: dict[tuple[Key, int], list[tuple[int, Tiles]]] = {}

    def completions(self, held: Key, size: int) -> list[tuple[int, Tiles]]:
        """The selections of a size that make a hand with the held tiles, and their scores, best first."""
        found = self._completions.get((held, size))
        if found is None:
            bonus = BONUS * (size == RACK_SIZE)
            found = self._completions[held, size] = [
                (points + bonus, chosen)
                for key, chosen in self._selections[size]
                if (points := POINTS[held + key])
            ]
            found.sort(reverse=True)
        return found

    def top_score(self, held: Key, size: int, crosses: Crosses) -> int:
        """The most that this rack can score in one slot."""
        if any(map(self.faces.isdisjoint, crosses)):
            return 0
        found = self.completions(held, size)
        if not (found and crosses):
            return found[0][0] if found else 0
        top = 0
        for points, chosen in found:
            for extra, _, _ in _assignments(crosses, chosen):
                top = max(top, points + extra)
        return top


def families(board: Board, tiles: Tiles) -> Iterator[Family]:
    """Every legal play is in exactly one of these."""
    rack = Rack(tiles)
    for squares, held, crossed in slots(board):
        crosses = [additions(cross) for cross in crossed if cross]
        if any(map(rack.faces.isdisjoint, crosses)) or not (found := rack.completions(held, len(squares))):
            continue
        bound = tuple(square for square, cross in zip(squares, crossed, strict=True) if cross)
        free = tuple(square for square in squares if square not in bound)
        for points, chosen in found:
            for extra, placed, rest in _assignments(crosses, chosen):
                yield Family(points + extra, bound, placed, free, rest)


def places(board: Board, line: Tiles) -> list[tuple[Square, ...]]:
    """The squares of every play that lays just these tiles in this order, as the board is read."""
    key = sum(map(WEIGHTS.__getitem__, line))
    return sorted(
        squares
        for squares, held, crossed in slots(board)
        if len(squares) == len(line)
        and POINTS[held + key]
        and all(not cross or tile in additions(cross) for tile, cross in zip(line, crossed, strict=True))
    )


def offers(board: Board, line: Tiles) -> list[Offer]:
    """Every place that takes just these tiles, best first.

    They lie as given wherever that is legal. Elsewhere they take the order and way up that scores most.
    """
    rack, key = Rack(line), sum(map(WEIGHTS.__getitem__, line))
    found = []
    for squares, held, crossed in slots(board):
        if len(squares) != len(line) or not (hands := rack.completions(held, len(line))):
            continue
        as_given = [additions(cross).get(tile, 0) for tile, cross in zip(line, crossed, strict=True) if cross]
        if POINTS[held + key] and all(as_given):
            bonus = BONUS * (len(line) == RACK_SIZE)
            found.append(Offer(squares, line, POINTS[held + key] + sum(as_given) + bonus))
            continue
        crosses = [additions(cross) for cross in crossed if cross]
        ways = [
            (points + extra, placed, rest)
            for points, chosen in hands
            for extra, placed, rest in _assignments(crosses, chosen)
        ]
        if ways:
            points, placed, rest = max(ways)
            bound, free = iter(placed), iter(rest)
            found.append(Offer(squares, tuple(next(bound if cross else free) for cross in crossed), points))
    return sorted(found, key=lambda offer: (-offer.points, offer.squares))


def fitting_orders(board: Board, line: Tiles) -> list[Tiles]:
    """Each order of just these tiles, the same way up, that has a place."""
    if board == EMPTY_BOARD:
        return sorted(set(permutations(line))) if len(line) > 1 and hand_points(line) else []
    if len(set(line)) < 2:
        return [line] if line and places(board, line) else []
    whole = (family for family in families(board, line) if sorted(family.tiles) == sorted(line))
    return sorted({tuple(tile for _, tile in placing) for family in whole for placing in family.placings()})


def first_squares(board: Board, tiles: Tiles, direction: int | None) -> list[Square]:
    """Where a play from this rack can start, going one way or either."""
    spans = {tuple(sorted(each.crossed_squares + each.free_squares)) for each in families(board, tiles)}
    return sorted({span[0] for span in spans if not direction or span[-1] in onward(span[0], direction)})


def _assignments(crosses: Crosses, chosen: Tiles) -> list[tuple[int, Tiles, Tiles]]:
    """Each way to fill the crossed squares: what the crossing hands score, the tiles used and the rest."""
    ways: list[tuple[int, Tiles, Tiles]] = [(0, (), chosen)]
    for cross in crosses:
        ways = [
            (points + cross[tile], (*placed, tile), rest[:index] + rest[index + 1 :])
            for points, placed, rest in ways
            for index, tile in enumerate(rest)
            if tile in cross and rest.index(tile) == index
        ]
        if not ways:
            break
    return ways
