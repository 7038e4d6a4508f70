"""What can be seen of a match. Only the order of the pack is secret, so every seat sees the same."""

from msgspec import Struct
from msgspec.structs import replace

from games.cards import Card
from games.contract import Seat
from games.cricket.grid import Grid, Places, triples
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


def grids_read(layout: Layout) -> list[Grid]:
    """The grid before each cover of a turn, and as it stands now. Any line that can be claimed is in one."""
    grids: list[Grid] = [snapshot.grid for snapshot in layout.snapshots]
    return grids if layout.covering else [*grids, layout.grid]


def lines_shown(layout: Layout) -> list[tuple[int, Places]]:
    """Each line of one rank, in order, with the number of the first of `grids_read` to show it."""
    found: list[tuple[int, Places]] = []
    before: dict[tuple[Card, ...], Places] = {}
    for number, grid in enumerate(grids_read(layout)):
        now = {tuple(grid[place] for place in places): places for places in triples(grid)}
        found += [(number, places) for cards, places in now.items() if cards not in before]
        before = now
    return found


def lines_claimed(layout: Layout) -> list[tuple[int, Places]]:
    """Those that have been rightly claimed, which are the only ones that a picture may point out."""
    return lines_shown(layout)[: sum(layout.appeals)] if any(layout.appeals) else []


def run_outs_to_spot(layout: Layout) -> int:
    """The lines that a watchful bowler has seen, less those already claimed."""
    return len(lines_shown(layout)) - sum(layout.appeals)
