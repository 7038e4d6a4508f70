"""Rovers, the stake roquet, and how a side wins."""

import pytest

from games.chance import Chance
from games.contract import Refusal, StandIn
from games.roquet import RULES
from games.roquet.actions import Advance, Discard, Roquet, Run, StakeRoquet
from games.roquet.state import Options
from tests.games.roquet.stacked import ONE, POSITION, STAKE, STAKE_ROQUET, pegs, play, position, resign


def partners(*args, **more):
    return position(*args, partners=True, **more)


def test_sides_are_even():
    assert RULES.seat_counts(Options(partners=True)) == (4, 6, 8)


@pytest.mark.parametrize(
    ("lawn", "hand", "action", "reason"),
    [
        ("3 0 3* 0", "RPPPP", Roquet(2), "partner"),
        ("15 0 3* 0", "RPPPP", Roquet(2), "partner"),
        ("15 4 0 0", "RPPPP", Roquet(1), "in position"),
        ("3 0 15 0", "XPPPP", StakeRoquet(2), "partner"),
        ("3 14 0 0", "XPPPP", StakeRoquet(1), "Only a rover"),
        ("3 15 0 0", "X1PPP", StakeRoquet(1), "may not end your turn"),
    ],
)
def test_refusals_name_the_cause(lawn, hand, action, reason):
    with pytest.raises(Refusal, match=reason):
        play(partners(lawn, hand), action)


def test_a_rover_need_not_play_a_stake_card_and_a_run_does_not():
    state = play(partners("13 0 0 0", "2SPPP"), Run())
    assert state.lawn.is_rover(0)
    after = play(state, Discard(POSITION))
    assert (pegs(after), after.lawn.turn) == ("15 0 0 0", 1)


def test_nobody_is_a_rover_before_the_last_lap():
    state = partners("15 0 0 0", "SPPPP", laps=2)
    assert set(RULES.actions(state, 0)) == {Run(), Advance(STAKE)}


def test_a_rover_roquets_anywhere_and_again_and_takes_no_position():
    state = play(partners("15 2* 0 9*", "RRRPP", "PPPPP"), Roquet(1), Roquet(3))
    assert (pegs(state), state.lawn.turn) == ("15 2 0 9", 0)
    state = play(state, Discard(POSITION))
    for _ in range(3):
        state = RULES.time_out(state, state.lawn.turn, Chance(b"")).state
    assert state.lawn.pegs[1].in_position
    assert not play(state, Roquet(1)).lawn.pegs[1].in_position


def test_staking_out_early_wins_nothing_and_ends_your_turns():
    state = play(partners("15 7 7 7", "SPPPP", "PPPPP", "1PPPP", "11111"), Advance(STAKE))
    assert (RULES.outcome(state), state.lawn.pegs[0].out) == (None, "staked out")
    state = play(state, Discard(POSITION), Discard(ONE), Discard(ONE))
    assert (state.lawn.turn, state.lawn.round) == (1, 2)
    with pytest.raises(Refusal, match="no more turns"):
        RULES.act(state, 0, Run(), Chance(b""))


def test_a_stake_roquet_puts_a_rover_out_and_ends_the_turn():
    after = play(partners("3 15 0 0", "XPPPP"), StakeRoquet(1))
    assert (after.lawn.pegs[1].out, after.lawn.turn, RULES.outcome(after)) == ("put out", 2, None)


def test_a_rover_may_stake_roquet_while_holding_a_stake_card():
    assert play(partners("15 15 0 0", "XSPPP"), StakeRoquet(1)).lawn.pegs[1].out == "put out"


def test_a_stake_roquet_card_makes_an_arch_from_position():
    assert pegs(play(partners("3* 0 0 0", "XPPPP"), Advance(STAKE_ROQUET))) == "4 0 0 0"


def test_the_last_player_of_a_side_is_safe_and_can_still_win():
    state = play(partners("3 15 3 15", "XPPPP", "PPPPP", "XPPPP", "S1111"), StakeRoquet(1))
    with pytest.raises(Refusal, match="last player of their side"):
        play(state, StakeRoquet(3))
    assert RULES.outcome(play(state, Discard(POSITION), Advance(STAKE))).places == (2, 1, 2, 1)


def test_a_side_wins_only_when_all_the_others_are_rovers():
    assert RULES.outcome(play(partners("15 0 15 0 14 0", "SPPPP"), Advance(STAKE))) is None
    outcome = RULES.outcome(play(partners("15 0 15 0 15 0", "SPPPP"), Run()))
    assert (outcome.places, outcome.sides) == ((1, 2, 1, 2, 1, 2), (0, 1, 0, 1, 0, 1))


def test_a_computer_stands_in_and_the_player_who_left_comes_last():
    step = RULES.resign(partners("15 0 15 0", "SPPPP"), 0, Chance(b""))
    assert (step.events, step.state.lawn.turn) == ((StandIn(0),), 0)
    assert RULES.outcome(play(step.state, Run())).places == (3, 2, 1, 2)


def test_a_side_that_has_all_resigned_loses():
    assert RULES.outcome(resign(partners("9 0 9 0"), 0, 1, 2)).places == (2, 2, 2, 1)
