"""Covering sensibly, from nothing but the cards that are showing."""

from games.cards import Card
from games.chance import Chance
from games.cricket import turn
from games.cricket.grid import LINES, Grid, Places, courts
from games.cricket.state import Match


def play_out(match: Match, chance: Chance) -> Match:
    """Finish the mover's turn. Old records replay through this, so a change needs a new rules version."""
    if not match.in_turn:
        match = turn.deal(match, chance)
    hill = match.options.rules == "hill"
    while match.in_turn:
        layout = match.layout
        if layout.covering:
            wants_lines = hill and not layout.batting
            at = _best_place(layout.grid, layout.covering, layout.pack[0], hill, wants_lines)
            match = turn.place(match, at, chance)
        elif choices := layout.choices:
            match = turn.cover(match, _best_cover(layout.grid, choices), chance)
        else:
            match = turn.deal(match, chance)
    return match


def _best_cover(grid: Grid, choices: list[Places]) -> Places:
    """Clear as many cards as possible, spending tens and spare courts on aces before a J-Q-K is broken."""
    in_courts = {place for places in courts(grid) for place in places}
    return max(choices, key=lambda places: (len(places), not in_courts.intersection(places)))


def _best_place(grid: Grid, open_places: Places, card: Card, hill: bool, wants_lines: bool) -> int:
    def lines_made(at: int) -> tuple[int, int]:
        laid = [*grid[:at], card, *grid[at + 1 :]]
        settled = [
            line
            for line in LINES
            if at in line and all(place == at or place not in open_places for place in line)
        ]
        made = sum(
            _is_wicket([laid[place] for place in line], hill) for line in settled if line[2] < len(laid)
        )
        pairs = sum(
            place != at and place < len(laid) and place not in open_places and laid[place].rank == card.rank
            for line in LINES
            if at in line
            for place in line
        )
        return made, pairs

    return (max if wants_lines else min)(open_places, key=lines_made)


def _is_wicket(line: list[Card], hill: bool) -> bool:
    return bool(turn.dismissals(line, (0,), hill))
