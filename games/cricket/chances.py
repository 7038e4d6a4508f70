"""Each side's chance of winning, from the score, the wickets in hand and whose turn it is.

It takes every run-out to be claimed, and nobody to declare. `runs_to_come.json` holds how many more runs an
innings brings from each position, as 100 equally likely numbers. `python -m tests.games.cricket.fit_chances`
writes it.
"""

from bisect import bisect_left, bisect_right
from functools import cache
from importlib.resources import files
from itertools import repeat

import msgspec

from games.contract import Seat
from games.cricket.grid import GRID_SIZE
from games.cricket.state import Match, Variant

_LINES_A_CARD = 0.0035
"""Run-outs for each card of a turn beyond its first nine, over 5,000 simulated turns."""


def chance_of_winning(match: Match, seat: Seat) -> float:
    """From 0 to 1. A tie counts as half a win."""
    if match.result is not None:
        return 0.5 if match.result.winner is None else float(match.result.winner == seat)
    if not match.innings:
        return 0.5
    batters = 1.0 if match.phase == "last appeal" else _batters_chance(match)
    return batters if seat == match.batter else 1 - batters


def _batters_chance(match: Match) -> float:
    layout, pending = match.last_turn, 0.0
    if layout is not None and match.appeal_is_open and match.claims_left and not layout.appeals:
        # The bar must not know whether there was a line, so it goes by the length of the turn alone.
        pending = _LINES_A_CARD * min(max(layout.played - GRID_SIZE, 0), 80)
    as_it_stands = _with_wickets(match, match.wickets_in_hand)
    if not pending:
        return as_it_stands
    return as_it_stands + pending * (_with_wickets(match, match.wickets_in_hand - 1) - as_it_stands)


def _with_wickets(match: Match, wickets: int) -> float:
    options = match.options
    lead = match.total(match.batter) - match.total(match.bowler)
    this_innings = _runs_to_come(options.rules, wickets, match.mover == match.batter) if wickets else [0]
    replies = _later_innings(options.rules, options.wickets, options.innings - len(match.innings))
    totals = [lead + runs for runs in this_innings]
    halves = sum(sum(map(bisect, repeat(replies), totals)) for bisect in (bisect_left, bisect_right))
    return halves / (2 * len(totals) * len(replies))


@cache
def _later_innings(rules: Variant, wickets: int, innings: int) -> list[int]:
    """How far ahead the side that starts them comes out, over so many whole innings. The list is sorted."""
    if innings == 0:
        return [0]
    first = _runs_to_come(rules, wickets, batter_to_play=rules == "hill")
    replies = _later_innings(rules, wickets, innings - 1)
    margins = sorted(runs - reply for runs in first for reply in replies)
    return margins[len(replies) // 2 :: len(replies)]


def _runs_to_come(rules: Variant, wickets: int, batter_to_play: bool) -> list[int]:
    return _table()[f"{rules} {'batter' if batter_to_play else 'bowler'} {wickets}"]


@cache
def _table() -> dict[str, list[int]]:
    saved = files("games.cricket").joinpath("runs_to_come.json").read_bytes()
    return msgspec.json.decode(saved, type=dict[str, list[int]])
