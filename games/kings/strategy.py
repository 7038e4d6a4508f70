"""The hard computer: a play's score, plus what it keeps, less what it opens up for the next player."""

from collections import Counter
from heapq import nlargest
from statistics import fmean

from games.chance import Chance
from games.kings.board import Board, Placing, with_tiles
from games.kings.leaves import worth
from games.kings.search import Family, Rack, families
from games.kings.slots import Key, additions, slots
from games.kings.state import Action, Play, View
from games.kings.tiles import FULL_BAG, RACK_SIZE, Tiles, cost, upright, without

# The budget of work. Each round tries the plays still in the running against so many more racks.
ROUNDS = ((10, 8), (4, 12), (2, 20))
_HOPELESS = 8
"""A play this far behind before the replies are counted is not tried."""
_ENDGAME_PLAYS = 24

Shape = tuple[Key, int, tuple[Key, ...]]
"""All that decides what a slot is worth: the tiles in its line, its size and what crosses it."""


def weigh_up(view: View, found: list[Family], chance: Chance) -> Action:
    board, unseen = view.table.board, _unseen(view)
    if not view.bag:
        return Play(_best_ending(view, found, chance.shuffle(unseen)))
    merits = _shortlist(view, found)
    shapes = {placing: _shapes(with_tiles(board, placing)) for placing in merits}
    replies: dict[Placing, list[int]] = {placing: [] for placing in merits}
    # Among several rivals, a point denied to the next one is worth only a share of a point scored.
    caution = 1 / (len(view.table.playing) - 1)
    running = list(merits)
    for plays, racks in ROUNDS:
        running = running[:plays]
        if len(running) == 1:
            break
        rivals = _Rivals(_deal(unseen, racks, chance))
        common = set.intersection(*(shapes[placing] for placing in running))
        anyway = rivals.top_scores(common, [0] * racks)
        for placing in running:
            replies[placing] += rivals.top_scores(shapes[placing] - common, anyway)
        running.sort(key=lambda placing: caution * fmean(replies[placing]) - merits[placing])
    return Play(running[0])


class _Rivals:
    """Some racks that the next player might hold."""

    def __init__(self, racks: list[Tiles]) -> None:
        self._racks = [Rack(tiles) for tiles in racks]
        self._scores: dict[Shape, list[int]] = {}

    def top_scores(self, shapes: set[Shape], at_least: list[int]) -> list[int]:
        """The most that each rack can score in any of these slots."""
        return list(map(max, zip(at_least, *map(self._in_slot, shapes), strict=True)))

    def _in_slot(self, shape: Shape) -> list[int]:
        if shape not in self._scores:
            held, size, crossed = shape
            crosses = sorted(map(additions, crossed), key=len)
            self._scores[shape] = [rack.top_score(held, size, crosses) for rack in self._racks]
        return self._scores[shape]


def _shapes(board: Board) -> set[Shape]:
    return {(held, len(squares), tuple(filter(None, crossed))) for squares, held, crossed in slots(board)}


def _shortlist(view: View, found: list[Family]) -> dict[Placing, float]:
    """The most promising plays, best first, each with its score plus the worth of what it keeps."""

    def merit(family: Family) -> float:
        return family.points + worth(without(view.rack, family.tiles))

    leaders = nlargest(ROUNDS[0][0], found, key=merit)
    merits = {}
    for family in leaders:
        if merit(family) > merit(leaders[0]) - _HOPELESS:
            placings = family.placings()
            for placing in (placings[0], placings[len(placings) // 2], placings[-1]):
                merits[placing] = merit(family)
    return dict(list(merits.items())[: ROUNDS[0][0]])


def _unseen(view: View) -> Tiles:
    seen = Counter(upright(tile) for tile in (*view.table.board, *view.rack) if tile)
    return tuple((Counter(FULL_BAG) - seen).elements())


def _deal(unseen: Tiles, count: int, chance: Chance) -> list[Tiles]:
    """Racks dealt through the whole pile before it is shuffled again, so that every tile has its turn."""
    racks: list[Tiles] = []
    while len(racks) < count:
        pile = chance.shuffle(unseen)
        racks += [pile[top : top + RACK_SIZE] for top in range(0, len(pile) - RACK_SIZE + 1, RACK_SIZE)]
    return racks[:count]


def _best_ending(view: View, found: list[Family], unseen: Tiles) -> Placing:
    """With the bag empty the unseen tiles are on the other racks, so plays can be tried to the end."""
    seats = view.table.playing
    mine = seats.index(view.table.to_play)
    racks = [view.rack]
    for seat in seats[mine + 1 :] + seats[:mine]:
        racks.append(unseen[: view.rack_sizes[seat]])
        unseen = unseen[view.rack_sizes[seat] :]
    leaders = nlargest(_ENDGAME_PLAYS, found, key=lambda family: _haste(family, racks))
    return max(leaders, key=lambda family: _play_out(view.table.board, racks, family)).placing()


def _haste(family: Family, racks: list[Tiles]) -> int:
    """A play's appeal near the end, for the first of these racks."""
    tiles = family.tiles
    if len(tiles) == len(racks[0]):
        return family.points + sum(map(cost, racks))
    return family.points + cost(tiles) // 2


def _play_out(board: Board, racks: list[Tiles], first: Family) -> float:
    """How much the first rack gains on the others if it makes this play and all then play hastily."""
    racks, gains = list(racks), [0] * len(racks)
    play: Family | None = first
    turn = passes = 0
    while True:
        passes = 0 if play else passes + 1
        if play:
            board = with_tiles(board, play.placing())
            racks[turn] = without(racks[turn], play.tiles)
            gains[turn] += play.points
        if not racks[turn] or passes == len(racks):
            own, *others = (gain - cost(rack) for gain, rack in zip(gains, racks, strict=True))
            return own - fmean(others)
        turn = (turn + 1) % len(racks)
        in_order = racks[turn:] + racks[:turn]
        play = max(families(board, racks[turn]), key=lambda family: _haste(family, in_order), default=None)
