"""Dealing, covering and scoring, on stacked packs."""

import pytest

from games.contract import Refusal
from games.cricket.actions import Cover, Deal, Place, PlayOut
from games.cricket.grid import court_runs, coverable, sequences
from tests.games.cricket.stacked import BATTER, BOWLER, DEAD, Play, cards, innings


@pytest.mark.parametrize(
    ("grid", "found"),
    [
        ("5S 6H", [(0, 1)]),
        ("AS KH 10D", [(0, 1), (0, 2)]),
        ("2S 4H 5D", []),
        ("7S 7H 7D", [(0, 1, 2)]),
        ("7S 2H 2D 7H 8C 8D 7D", [(0, 3, 6)]),
        ("2H 2D 7S 8C 7H 8D 7D", [(2, 4, 6)]),
        ("7S 7H 2D 7D", []),
        ("KS 2H JD 2C QH", [(0, 2, 4)]),
        (DEAD, []),
    ],
)
def test_the_three_combinations(grid, found):
    assert coverable(cards(grid)) == found


def test_a_dead_grid_ends_the_turn_for_nine_runs():
    play = Play(BATTER, DEAD).deal()
    assert play.layout.grid == cards(DEAD)
    assert (play.first.runs, play.match.mover, play.match.in_turn) == (9, BOWLER, False)


def test_a_combination_interrupts_the_deal_and_each_card_is_seen_before_it_is_placed():
    play = Play(BATTER, "5S 2H 6D KC 8S").deal()
    assert play.layout.grid == cards("5S 2H 6D")
    play.do(Cover((0, 2)))
    assert (play.layout.pack[0], play.first.runs) == (*cards("KC"), 3)
    play.do(Place(2))
    assert (play.layout.grid, play.first.runs) == (cards("8S 2H KC"), 5)


@pytest.mark.parametrize("action", [Deal(), Cover((1, 2)), Place(1)])
def test_a_cover_is_finished_before_anything_else(action):
    play = Play(BATTER, "5S 5H 6D").deal().do(Cover((0, 2)))
    with pytest.raises(Refusal, match=r"Finish|must go on"):
        play.do(action)


def test_covering_one_combination_keeps_another_that_is_showing():
    play = Play(BATTER, "5S 6H 2D 3C 9S 8H 10C 10D").deal().cover(0, 1)
    assert play.layout.grid == cards("2D 3C")
    play.alter(piles=tuple((card,) for card in cards("2D 3C 9S 8H")), pack=cards("10C 10D")).cover(1, 3)
    assert play.layout.choices == [(0, 2)]


def test_dealing_on_gives_a_combination_up_but_a_later_one_may_share_its_card():
    play = Play(BATTER, "5S 6H 2D 6C").deal(2)
    assert play.layout.choices == [(0, 3)]
    with pytest.raises(Refusal, match="not a combination"):
        play.do(Cover((0, 1)))


def test_declining_on_a_full_grid_ends_the_turn():
    play = Play(BATTER, "2S 4H 6D 8C 10S 2H 4D 6C 3S").deal()
    assert play.match.in_turn
    assert play.deal().match.mover == BOWLER
    assert play.first.runs == 9


def test_a_dead_grid_on_the_last_card_of_the_pack_ends_the_turn():
    play = Play(BATTER, "2S 4H 6D 8C 10S 2H 4D 6C 3S").deal().alter(pack=cards("QS QH")).cover(3, 8)
    assert (play.match.mover, len(play.layout.piles)) == (BOWLER, 9)


def test_an_empty_pack_is_gathered_in_grid_order_and_cut_dropping_a_half_finished_cover():
    play = Play(BATTER, "5S 2H 6D").deal().alter(pack=cards("KC")).cover(0, 2)
    assert (play.layout.piles, play.layout.covering, play.layout.played) == ((), (), 4)
    assert play.layout.pack == cards("KC 2H 6D 5S")
    assert play.deal().layout.grid == cards("KC 2H 6D 5S")
    assert play.first.runs == play.layout.played == 8


@pytest.mark.parametrize(("before", "wickets"), [(18, 0), (19, 1), (20, 1), (21, 0), (40, 1), (61, 1)])
def test_every_twenty_first_card_of_the_bowlers_turn_takes_a_wicket(before, wickets):
    play = Play(BOWLER, "5S 6H 2D 2C").deal().alter(played=before).cover(0, 1)
    assert (len(play.first.wickets), play.first.runs) == (wickets, 0)


def test_the_count_does_not_carry_over_to_the_next_turn():
    play = Play(BOWLER, *[DEAD] * 6).deal(6)
    assert (play.first.wickets, play.first.runs) == ((), 27)


def test_the_last_wicket_ends_the_innings_in_mid_cover():
    play = Play(BOWLER, "5S 6H", played=(innings(wickets=9),)).deal().alter(played=20).cover(0, 1)
    assert (play.layout.played, play.match.batter, play.match.mover) == (21, BOWLER, BATTER)


@pytest.mark.parametrize(
    ("mover", "pack", "runs", "wides", "byes"),
    [
        (BATTER, "JS QH KD", 4, 0, 0),
        (BATTER, "JS QS KS", 6, 0, 0),
        (BOWLER, "JS QH KD", 1, 1, 0),
        (BOWLER, "JS QS KS", 1, 1, 0),
        (BOWLER, "7S 7H 7D", 4, 0, 4),
        (BATTER, "7S 7H 7D", 3, 0, 0),
    ],
)
def test_three_card_combinations_score_before_they_are_covered(mover, pack, runs, wides, byes):
    first = Play(mover, pack).deal().first
    assert (first.runs, first.wides, first.byes, first.wickets) == (runs, wides, byes, ())


def test_a_combination_scores_once_but_a_new_card_makes_a_new_one():
    play = Play(BOWLER, "JS QH KD 2C KC").deal(2)
    assert (play.layout.played, play.first.wides) == (5, 2)


def test_the_grid_is_not_read_in_mid_cover():
    play = Play(BOWLER, "5S 5H 6D 5D 2C").deal().cover(2, 0)
    assert (play.layout.grid, play.first.byes) == (cards("2C 5H 5D"), 0)


@pytest.mark.parametrize(
    ("grid", "fresh", "runs"),
    [
        ("JS JH QH QS KS", [4], 3),
        ("JS JH QH QS KS KD", [4, 5], 4),
        ("JS QS QH KS KH", [3, 4], 3),
        ("JS QS KS JH QD KC", [5], 1),
        ("JS QS KS 2H", [3], 0),
    ],
)
def test_courts_are_grouped_to_score_most_with_no_card_used_twice(grid, fresh, runs):
    assert court_runs(cards(grid), fresh, one_suit_runs=3) == runs


def test_a_card_that_takes_the_last_wicket_gives_away_no_wide():
    play = (
        Play(BOWLER, "5S 6H JD QC KS", played=(innings(wickets=9),))
        .deal()
        .cover(0, 1)
        .alter(played=20)
        .deal()
    )
    assert (play.first.runs, len(play.first.wickets)) == (0, 10)


def test_playing_out_steers_a_batters_card_away_from_a_line():
    play = Play(BATTER, "7S 7H 2D 9C 7D 8S 10S 10H 2H 6D 6C").do(PlayOut())
    assert (play.layout.snapshots[0].covered, play.layout.grid[2:4]) == ((2, 3), cards("8S 7D"))


@pytest.mark.parametrize(
    ("line", "counts"),
    [("AS 2H 3D", True), ("QS KH AD", True), ("9S 8H 7D", True), ("KS AH 2D", False), ("2S 4H 3D", False)],
)
def test_a_sequence_lies_in_order_with_the_ace_at_either_end(line, counts):
    assert bool(sequences(cards(line))) == counts


@pytest.mark.parametrize("mover", [BATTER, BOWLER])
@pytest.mark.parametrize(("pack", "how"), [("7S 7H 7D", "run out"), ("JS QS KS", "sequence")])
def test_under_hills_rules_a_line_is_a_wicket_on_either_turn_and_scores_nothing(mover, pack, how):
    first = Play(mover, pack, rules="hill").deal().first
    assert ([wicket.how for wicket in first.wickets], first.runs) == ([how], 3 if mover == BATTER else 0)


def test_under_hills_rules_courts_can_be_covered_but_a_sequence_cannot():
    assert Play(BATTER, "QS JS KS", rules="hill").deal().layout.choices == [(0, 1, 2)]
    play = Play(BATTER, "2S 3H 4D 10C 10S 2H 4H 6C 6S", rules="hill").deal()
    assert (play.layout.played, len(play.first.wickets)) == (9, 1)
