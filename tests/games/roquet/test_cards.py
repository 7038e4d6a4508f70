"""Each card, played singly."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.testing.playout import Playout
from games.chance import Chance
from games.contract import Refusal
from games.roquet import RULES
from games.roquet.actions import Advance, Discard, Roquet, Run, StakeRoquet, TakePosition
from games.roquet.choices import sure_run
from games.roquet.pack import Card, full_pack
from games.roquet.state import Options
from tests.games.roquet.stacked import (
    CARDS,
    DOUBLE,
    ONE,
    POSITION,
    ROQUET,
    STAKE,
    cards,
    pegs,
    play,
    position,
)


def test_the_pack_has_stake_roquets_only_for_partners():
    assert [full_pack(True).count(card) for card in Card] == [30, 15, 20, 20, 15, 5]
    assert [full_pack(False).count(card) for card in Card] == [30, 15, 20, 20, 15, 0]


def test_anybody_may_deal_and_the_next_player_starts():
    states = [RULES.start(Options(), (False,) * 3, Chance(bytes([seed]))) for seed in range(20)]
    assert {(state.lawn.dealer, state.lawn.turn) for state in states} == {(0, 1), (1, 2), (2, 0)}
    assert [len(hand) for hand in states[0].hands] == [5, 5, 5]


@pytest.mark.parametrize(
    ("card", "mark", "steps_from_each_hole"),
    [
        ("1", "", "1111111011111110"),
        ("2", "", "2000020020000200"),
        ("S", "", "0000000100000001"),
        ("P", "", "0000000000000000"),
        ("R", "", "0000000000000000"),
        ("1", "*", "1111111-1111111-"),
        ("2", "*", "2111121-2111121-"),
        ("S", "*", "1111111-1111111-"),
        ("P", "*", "1111111-1111111-"),
        ("R", "*", "1111111-1111111-"),
    ],
)
def test_how_far_each_card_goes_from_each_hole(card, mark, steps_from_each_hole):
    for hole, steps in enumerate(steps_from_each_hole):
        state = position(f"{hole}{mark} 0", card + "PPPP", laps=2)
        if steps == "0":
            with pytest.raises(Refusal, match="will not advance you"):
                play(state, Advance(CARDS[card]))
        elif steps != "-":
            after = play(state, Advance(CARDS[card]))
            assert (pegs(after), after.lawn.turn) == (f"{hole + int(steps)} 0", 0)


def test_a_card_is_drawn_after_each_one_played():
    after = play(position("0 0", "1PPPP", draws="S"), Advance(ONE))
    assert (after.hands[0], after.played) == (cards("PPPPS"), cards("1"))


def test_position_ends_the_turn_and_lasts_until_the_next():
    after = play(position("2 0", "PPRRS", "RRRSS"), TakePosition())
    assert (pegs(after), after.lawn.turn) == ("2* 0", 1)
    after = play(after, Discard(STAKE), Advance(ROQUET))
    assert (pegs(after), after.lawn.turn, after.lawn.round) == ("3 0", 0, 2)


def test_a_roquet_takes_the_position_and_the_turn_goes_on():
    after = play(position("3 3* 3*", "RRPPP"), Roquet(2))
    assert (pegs(after), after.lawn.turn) == ("3* 3* 3", 0)
    assert pegs(play(after, Roquet(1), Advance(POSITION))) == "4 3 3"


def test_a_roquet_is_never_forced_and_may_come_before_an_advance():
    assert set(RULES.actions(position("3 3*", "1RPPP"), 0)) == {Advance(ONE), Roquet(1)}
    assert Discard(ROQUET) in RULES.actions(position("3 3*", "RRPPP"), 0)


def test_a_lapped_peg_is_at_the_same_step():
    assert pegs(play(position("3 19*", "RPPPP", laps=2), Roquet(1))) == "3* 19"


def test_the_same_player_is_not_roqueted_again_before_an_arch():
    after = play(position("3 3*", "RRPPP"), Roquet(1))
    with pytest.raises(Refusal, match="until you have made an arch"):
        play(after, Roquet(1))
    after = play(after, Advance(POSITION))
    after = replace(after, lawn=after.lawn.with_peg(1, progress=4, in_position=True))
    assert pegs(play(after, Roquet(1))) == "4* 4"


@pytest.mark.parametrize(
    ("lawn", "hand", "action", "reason"),
    [
        ("2 0", "PPPPP", Advance(ONE), "no one arch card"),
        ("2 0", "1PPPP", Discard(POSITION), "may not end your turn"),
        ("2 0", "1PPPP", TakePosition(), "may not end your turn"),
        ("2* 0", "RRSSS", Discard(STAKE), "may not end your turn"),
        ("15 0", "SPPPP", Discard(POSITION), "may not end your turn"),
        ("2* 0", "PPPPP", TakePosition(), "already in position"),
        ("7 0", "PPPPP", TakePosition(), "next step is a stake"),
        ("3 3", "RPPPP", Roquet(1), "in position"),
        ("3 4*", "RPPPP", Roquet(1), "same step"),
        ("3 11*", "RPPPP", Roquet(1), "same step"),
        ("3* 3", "RPPPP", Roquet(0), "your own peg"),
        ("3 3*", "RPPPP", Roquet(-1), "no such peg"),
        ("3 3*", "RPPPP", Roquet(2), "no such peg"),
        ("3 15", "RPPPP", StakeRoquet(1), "no stake roquet card"),
        ("2 0", "2PPPP", Run(), "no plain advance"),
        ("2* 0", "1PPPP", Run(), "choose a card"),
    ],
)
def test_refusals_name_the_cause(lawn, hand, action, reason):
    with pytest.raises(Refusal, match=reason):
        play(position(lawn, hand), action)


def test_nobody_plays_out_of_turn():
    with pytest.raises(Refusal, match="not your turn"):
        RULES.act(position("0 0", "1PPPP", "1PPPP"), 1, Advance(ONE), Chance(b""))


def test_a_discard_only_ends_the_turn():
    after = play(position("2 0", "2PPPP"), Discard(DOUBLE))
    assert (pegs(after), after.lawn.turn) == ("2 0", 1)


def test_a_run_prefers_a_double_and_plays_the_cards_that_it_draws():
    state = position("0 0", "112SP", draws="12")
    assert sure_run(state.lawn, state.hands[0]) == 4
    after = play(state, Run())
    assert (pegs(after), after.played, after.lawn.turn) == ("8 0", cards("21112S"), 0)


def test_a_run_stops_where_a_roquet_is_possible():
    assert pegs(play(position("0 3*", "2111R"), Run())) == "3 3*"
    assert pegs(play(position("0 3*", "2111P"), Run())) == "5 3*"


def test_the_played_cards_are_shuffled_into_an_empty_pack():
    state = position("2 0", "11PPP")
    state = replace(state, pack=state.pack[:1], played=state.pack[1:])
    state = play(state, Advance(ONE))
    assert (len(state.pack), len(state.played)) == (0, 90)
    after = play(state, Advance(ONE))
    assert (len(after.pack), after.played, len(after.hands[0])) == (90, (), 5)
    assert after.pack[:20] != state.played[1:21]


@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(st.booleans(), st.integers(1, 3), st.integers(0, 10**6), st.data())
def test_the_cards_in_play_always_add_up_to_the_pack(partners, laps, seed, data):
    options = Options(partners, laps)
    seats = data.draw(st.sampled_from(RULES.seat_counts(options)))
    for state in Playout(RULES, options, (False,) * seats, seed).run(400, mishaps=0.01).states:
        assert Counter(sum(state.hands, state.pack + state.played)) == Counter(full_pack(partners))
        assert [len(hand) for hand in state.hands] == [0 if peg.out else 5 for peg in state.lawn.pegs]
