"""Looking back over a finished game for the points that a player missed."""

from heapq import nlargest
from itertools import pairwise

from msgspec import Struct

from games.contract import Seat
from games.kings import RULES
from games.kings.computer import choices
from games.kings.plays import Scored, judge
from games.kings.state import Move, View
from games.record import Record, Resign, WindUp, replay

MISSES_SHOWN = 5


class Miss(Struct, frozen=True):
    turn: int
    """Which of the player's own turns it was, from 1."""
    view: View
    """What the player saw before moving."""
    move: Move
    best: Scored

    @property
    def scored(self) -> int:
        return self.move.play.points if self.move.play else 0

    @property
    def missed(self) -> int:
        return self.best.points - self.scored


class Review(Struct, frozen=True):
    turns: int
    top_turns: int
    """Those on which nothing would have scored more."""
    scored: int
    possible: int
    misses: tuple[Miss, ...]
    """The biggest, biggest first."""


def review(record: Record, seat: Seat) -> Review:
    """Set each of a seat's turns against the top score that its rack had."""
    turns = scored = 0
    misses = []
    for entry, (before, after) in zip(record.entries, pairwise(replay(RULES, record)), strict=True):
        if isinstance(entry, Resign | WindUp) or before.table.to_play != seat:
            continue
        view, move = RULES.view(before, seat), after.table.recent[-1]
        turns += 1
        scored += move.play.points if move.play else 0
        if top := max(choices(view), key=lambda family: family.points, default=None):
            best = judge(view.table.board, view.rack, top.placing(), view.table.options.opening_bonus)
            if (miss := Miss(turns, view, move, best)).missed:
                misses.append(miss)
    possible = scored + sum(miss.missed for miss in misses)
    biggest = nlargest(MISSES_SHOWN, misses, key=lambda miss: miss.missed)
    return Review(turns, turns - len(misses), scored, possible, tuple(biggest))
