from itertools import combinations_with_replacement

import pytest
from cribbage_scorer.cribbage_scorer import show_calc_score

from games.kings.counting import count_hand
from games.kings.hands import count, hand_points, rank_points
from tests.games.kings.diagrams import tiles


def oracle(ranks):
    if len(ranks) < 2:
        return 0
    cards = list(zip(ranks, "VWXYZ", strict=False))
    return show_calc_score(cards[0], cards[1:])[0]


def test_every_hand_agrees_with_an_independent_scorer():
    hands = [hand for size in range(2, 6) for hand in combinations_with_replacement(range(1, 14), size)]
    scores = {hand: oracle(hand) for hand in hands if hand.count(hand[0]) < 5}
    assert len(scores) == 8554 - 13
    for hand, score in scores.items():
        assert sum(combination.points for combination in count(hand)) == score, hand
        all_add = all(scores.get(hand[:at] + hand[at + 1 :], 0) < score for at in range(len(hand)))
        assert rank_points(hand) == (score if all_add else 0), hand


@pytest.mark.parametrize(
    ("hand", "points"),
    [
        ("7 8", 2),
        ("6 7 8 9", 8),
        ("5 J Q K", 9),
        ("4D 4 5 6 6", 24),
        ("4 4 5 6 6", 34),
        ("KD K K K K", 20),
        ("3D 3 3 3 3", 22),
        ("5D 5 5 5 5", 40),
        ("4 5 6 8", 0),
        ("Q K A", 0),
        ("6 7 8 9 Q", 0),
        ("2 3 4 5 6 7", 0),
    ],
)
def test_known_hands(hand, points):
    assert hand_points(tiles(hand)) == points


@pytest.mark.parametrize(
    ("hand", "said"),
    [
        ("8 7", "fifteen 2"),
        ("6 7 8 9", "fifteen 2, fifteen 4 and a run of four is 8"),
        ("K K K", "three of a kind is 6"),
        ("JD JD QD KD 10D", "a pair is 2, a run of four is 6, a run of four is 10 and all dark is 20"),
    ],
)
def test_a_hand_is_counted_with_a_running_total(hand, said):
    assert count_hand(tiles(hand)) == said
