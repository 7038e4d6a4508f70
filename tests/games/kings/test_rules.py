import pytest

from games.chance import Chance
from games.contract import Best, Briefing, Refusal
from games.kings import RULES
from games.kings.state import Options, Pass, Play, Swap
from games.kings.tiles import FULL_BAG, rank_of, upright
from tests.games.kings.diagrams import game, line, played_out, rack, tiles


def act(state, *actions):
    for action in actions:
        state = RULES.act(state, state.table.to_play, action, Chance(b"")).state
    return state


def resign(state, seat):
    return RULES.resign(state, seat, Chance(b"")).state


@pytest.mark.parametrize(
    ("placing", "cause"),
    [
        (line("J7 across Q"), r"In 6-7-8-9-Q \(F7–J7 across\), the Q adds nothing"),
        (line("F8 down Q A"), r"In 6-Q-A \(F7–F9 down\), the A, the 6 and the Q add nothing"),
        (line("G8 across 5 Q"), r"In 7-5 \(G7–G8 down\)"),
        (line("D7 across A 5"), r"A-5-6-7-8-9 \(D7–I7 across\) would be 6 tiles long"),
        (line("F8 down 9") + line("F10 down 5"), "gap at F9"),
        (line("F8 down 9") + line("G9 down 5"), "one row or one column"),
        (line("M1 down 5") + line("A2 down Q"), "one row or one column"),
        (line("A1 across 5 Q"), "nothing is next to A1–B1"),
        (line("F7 across 5"), "already a tile on F7"),
        (line("E7 across 5") + line("E7 across Q"), "Only one tile fits on E7"),
        (line("E7 across 5D"), "no dark 5"),
        (line("F8 down 6 9"), "only one light 6"),
        (((169, tiles("5")[0]),), "off the board"),
        (((0, 99),), "no such tile"),
        ((), "at least one tile"),
    ],
)
def test_a_refusal_names_its_cause(placing, cause):
    with pytest.raises(Refusal, match=cause):
        act(game("A 5 6 Q K", "2 2", lines=["F7 across 6 7 8 9"]), Play(placing))


def test_the_opening_takes_two_tiles_anywhere_and_its_bonus_is_an_option():
    with pytest.raises(Refusal, match="at least two"):
        act(game("7 8", "2"), Play(line("G7 across 7")))
    for bonus, scores in ((False, [2, 2]), (True, [12, 2])):
        state = game("7 8", "7 K", opening_bonus=bonus)
        state = act(state, Play(line("A1 down 8 7")), Play(line("B1 across 7")))
        assert [player.score for player in state.table.players] == scores


def test_a_play_scores_every_hand_and_bonus_then_draws():
    state = act(game("4 4 5 6 6", "2", lines=["G6 down 9D"]), Play(line("G7 across 6 4 4 5 6")))
    assert state.table.players[0].score == 24 + 10 + 10 + 2
    assert (state.racks[0], state.bag, state.table.to_play) == (rack("2 2 3 3 4"), tiles("4"), 1)


def test_a_swap_draws_before_the_old_tiles_go_back():
    state = act(game("A J Q K K", "5", bag="2 3"), Swap(tiles("K K")))
    assert (state.racks[0], sorted(state.bag)) == (rack("A 2 3 J Q"), list(tiles("K K")))
    for bag, cause in (("2 3", "holds only 2"), ("", "bag is empty")):
        with pytest.raises(Refusal, match=cause):
            act(game("A J Q K K", "5", bag=bag), Swap(tiles("Q K K")))


def test_going_out_ends_the_game_and_racks_are_lost_to_nobody():
    outcome = RULES.outcome(act(game("7 8", "A 9 K", "3", bag=""), Play(line("G7 across 7 8"))))
    assert (outcome.scores, outcome.places) == ((2, -17, -3), (1, 3, 2))
    assert Best(0, "Highest play", 2) in outcome.bests


@pytest.mark.parametrize(("bag", "turns"), [("", 2), ("2", 6)])
def test_rounds_with_no_tile_laid_end_the_game_and_a_tie_is_shared(bag, turns):
    state = act(game("K", "Q", bag=bag), *[Pass()] * (turns - 1))
    assert RULES.outcome(state) is None
    assert RULES.outcome(act(state, Pass())).winners == (0, 1)


def test_a_play_starts_the_count_of_idle_rounds_again():
    state = act(game("K", "7 8 2"), *[Pass()] * 5, Play(line("G7 across 7 8")), *[Pass()] * 5)
    assert RULES.outcome(state) is None


def test_the_others_play_on_after_a_resignation():
    state = resign(game("7 8", "K", "Q", "J"), 1)
    assert RULES.turns(state) == RULES.turns(game("7 8", "K", "Q", "J"))
    state = act(state, Play(line("G7 across 7 8")))
    assert state.table.to_play == 2
    state = resign(state, 2)
    assert state.table.to_play == 3
    assert RULES.outcome(resign(state, 0)).places == (2, 2, 2, 1)


def test_the_lowest_draw_starts():
    for seed in range(40):
        table = RULES.start(Options(), (False,) * 4, Chance(bytes([seed]))).table
        assert rank_of(table.first_draw[table.to_play]) == rank_of(min(table.first_draw))


def test_no_tile_is_made_or_lost():
    for state in played_out(0):
        everywhere = [*filter(None, state.table.board), *state.bag, *sum(state.racks, ())]
        assert sorted(map(upright, everywhere)) == list(FULL_BAG)


def choice(state, level):
    return act(state, RULES.computer(RULES.view(state, 0), Briefing(level), Chance(b""))).table.recent[-1]


@pytest.mark.parametrize("level", RULES.levels)
def test_a_computer_with_no_play_swaps_what_it_can_or_passes(level):
    assert choice(game("A 3 7 10 K", "2", bag="2 2"), level).swapped == 2
    assert choice(game("A 3 7 10 K", "2", bag=""), level).kind == "pass"


def test_greedy_takes_the_top_score_and_easy_does_not():
    state = game("4 4 5 6 6", "2")
    assert choice(state, "greedy").play.points == 44
    assert choice(state, "easy").play.points < 10
