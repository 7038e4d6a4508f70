"""What can be seen of a match. Only the order of the pack is secret, so every seat sees the same."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.cards import Card
from games.contract import Seat
from games.cricket.grid import Grid, Places, triples
from games.cricket.highlights import starts_new_grid
from games.cricket.state import Layout, Match
from games.packing import Packed


class View(Packed, frozen=True):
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


def showed_a_line_that_does_not_count(layout: Layout) -> bool:
    """Whether three of a rank lay in a line in the middle of a cover, and have not been read as one since."""
    shown = {line for grid in _grids_in_mid_cover(layout) for line in _lines_of(grid)}
    return not shown.issubset(line for grid in grids_read(layout) for line in _lines_of(grid))


def _grids_in_mid_cover(layout: Layout) -> Iterator[Grid]:
    if layout.covering:
        yield layout.grid
    if len(layout.balls) < layout.played:
        return
    cards: dict[int, Card] = {}
    for index, ball in enumerate(layout.balls):
        if starts_new_grid(layout, index):
            cards.clear()
        cards[ball.place] = ball.card
        if len(ball.covering) > 1:
            yield tuple(cards.values())


def _lines_of(grid: Grid) -> Iterator[tuple[Card, ...]]:
    return (tuple(grid[place] for place in places) for places in triples(grid))
