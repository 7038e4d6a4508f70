"""What can be seen of a match. Only the order of the pack is secret, so every seat sees the same."""

from msgspec import Struct
from msgspec.structs import replace

from games.cards import Card
from games.contract import Seat
from games.cricket.grid import triples
from games.cricket.state import Layout, Match


class View(Struct, frozen=True):
    match: Match
    """Without its packs, and without the run-outs that a bowler must spot unaided."""
    showing: Card | None
    """The card waiting to be placed."""
    seat: Seat | None


def view_of(match: Match, seat: Seat | None) -> View:
    showing = match.layout.pack[0] if match.in_turn and match.layout.covering else None
    first, second = (layout and replace(layout, pack=()) for layout in match.layouts)
    return View(replace(match, layouts=(first, second), unclaimed=()), showing, seat)


def run_outs_to_spot(layout: Layout) -> int:
    """The lines that a watchful bowler finds on the board, less those already claimed."""
    grids = [snapshot.grid for snapshot in layout.snapshots]
    if not layout.covering:
        grids.append(layout.grid)
    lines = [{tuple(grid[place] for place in places) for places in triples(grid)} for grid in grids]
    shown = sum(len(now - before) for before, now in zip([set(), *lines], lines, strict=False))
    return shown - sum(layout.appeals)
