import json
from itertools import permutations, product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.contract import Refusal
from games.kings.board import ACROSS, DOWN, onward
from games.kings.plays import judge
from games.kings.position import read_position, solve
from games.kings.search import Rack, families, places
from games.kings.slots import additions, slots
from games.kings.tiles import FULL_BAG, turned
from tests.games.kings.diagrams import board, played_out, rack

CASES = json.loads((Path(__file__).parent / "positions.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: str(case["plays"]))
def test_known_positions(case):
    solution = solve(read_position(case["position"]))
    assert (solution.plays, solution.best) == (case["plays"], case["best"])


def lines_from(held):
    orders = {order for size in range(1, len(held) + 1) for order in permutations(held, size)}
    return {way for order in orders for way in product(*({tile, turned(tile)} for tile in order))}


def by_trial(squares, held):
    """Put every line on every square each way, and keep what the judge allows."""
    legal, lines = {}, lines_from(held)
    for first, direction in product(range(169), (ACROSS, DOWN)):
        empty = [square for square in onward(first, direction) if not squares[square]]
        for line in lines:
            if not squares[first] and len(line) <= len(empty):
                try:
                    play = judge(squares, held, tuple(zip(empty, line, strict=False)))
                except Refusal:
                    continue
                legal[play.placing] = play.points
    return legal


def check_against_the_judge(squares, held):
    legal, found = by_trial(squares, held), list(families(squares, held))
    assert {placing: family.points for family in found for placing in family.placings()} == legal
    assert sum(family.size for family in found) == len(legal)
    offered = [tuple(zip(at, line, strict=True)) for line in lines_from(held) for at in places(squares, line)]
    assert sorted(offered) == sorted(legal)
    quick = Rack(held)
    tops = [
        quick.top_score(key, len(empty), [additions(cross) for cross in crossed if cross])
        for empty, key, crossed in slots(squares)
    ]
    assert max(tops) == max(legal.values(), default=0)


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2), st.integers(0, 40), st.lists(st.sampled_from(FULL_BAG), min_size=2, max_size=3))
def test_the_search_finds_just_what_the_judge_allows(seed, turn, held):
    states = played_out(seed)
    check_against_the_judge(states[turn % len(states)].table.board, tuple(held))


def test_the_search_agrees_with_the_judge_on_a_whole_rack():
    check_against_the_judge(board("A1 across 4 5 6", "C1 down 6 9D"), rack("4 4 5 5 6"))
