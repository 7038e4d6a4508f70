"""What the hard computer sees that the greedy one does not."""

import random

from games.chance import Chance
from games.contract import Briefing
from games.kings import RULES
from games.kings.leaves import worth
from games.kings.search import families
from tests.games.kings.diagrams import played_out, rack


def after(state, level):
    seat = state.table.to_play
    action = RULES.computer(RULES.view(state, seat), Briefing(level), Chance(b""))
    return RULES.act(state, seat, action, Chance(b"")).state


def test_hard_leaves_the_next_player_less():
    def replies(level):
        draws = random.Random(0)
        return sum(
            max((family.points for family in families(board, tuple(draws.sample(state.bag, 5)))), default=0)
            for state in played_out(0)[2:18:2]
            for board in [after(state, level).table.board] * 10
        )

    assert replies("hard") < replies("greedy")


def test_hard_would_rather_keep_tiles_that_work_together():
    assert worth(rack("5 5")) > worth(rack("7 8")) > worth(rack("7 8D")) > worth(rack("2 KD"))


def test_hard_finishes_better_once_the_bag_is_empty():
    def lead(state, level):
        seat = state.table.to_play
        while not state.table.ending:
            state = after(state, level if state.table.to_play == seat else "greedy")
        return state.table.players[seat].score - state.table.players[1 - seat].score

    endings = [next(state for state in played_out(seed) if not state.bag) for seed in range(3)]
    assert sum(lead(state, "hard") - lead(state, "greedy") for state in endings) > 0
