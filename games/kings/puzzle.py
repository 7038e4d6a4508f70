"""A puzzle: a position from a game between computers, in which the best play is well hidden."""

from itertools import count, islice

from msgspec import Struct

from games.chance import Chance
from games.kings.board import Board, Placing
from games.kings.plays import Scored, judge
from games.kings.rules import Kings
from games.kings.search import families
from games.kings.state import Options, Player, State, Table, View
from games.kings.tiles import Tiles, upright
from games.selfplay import self_play

OBVIOUS_TILES = 2
"""The obvious play is the best that can be made with this many tiles or fewer."""
LEAD_OVER_OBVIOUS, LEAD_OVER_NEXT = 8, 2
"""How far the best play must beat the obvious one, and any play of other tiles."""

# Before these turns the board offers little, and after them it is hard to take in on a phone.
_FIRST_TURN, _LAST_TURN = 6, 18


class Puzzle(Struct, frozen=True):
    board: Board
    rack: Tiles
    best: Scored

    @property
    def view(self) -> View:
        """The position as whoever tries it sees it, which has nothing of the answer."""
        return View(Table(Options(), self.board, (Player(),), 0, ()), 0, (len(self.rack),), 0, self.rack)

    def score(self, placing: Placing) -> Scored:
        return judge(self.board, self.rack, placing)


def make_puzzle(seed: bytes) -> Puzzle:
    """The first position that will do, in games played from that seed."""
    chances = (Chance(seed).aside(f"puzzle {number}") for number in count())
    games = (self_play(Kings(), Options(), ("easy", "greedy"), chance) for chance in chances)
    states = (state for game in games for state in islice(game, _FIRST_TURN, _LAST_TURN + 1))
    return next(filter(None, map(_puzzle_of, states)))


def _puzzle_of(state: State) -> Puzzle | None:
    board, rack = state.table.board, state.racks[state.table.to_play]
    found = list(families(board, rack))
    small = [family.points for family in found if len(family.tiles) <= OBVIOUS_TILES]
    if not small:
        return None
    best = max(found, key=lambda family: family.points)
    used = sorted(map(upright, best.tiles))
    others = (family.points for family in found if sorted(map(upright, family.tiles)) != used)
    if best.points < max(max(small) + LEAD_OVER_OBVIOUS, max(others, default=0) + LEAD_OVER_NEXT):
        return None
    # Tapping the whole rack is the first thing that anybody tries, so that would be no puzzle.
    return Puzzle(board, rack, judge(board, rack, best.placing())) if len(used) < len(rack) else None
