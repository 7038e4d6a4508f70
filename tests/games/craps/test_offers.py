"""Amounts, matching, withdrawing, seats, and the computer's answers."""

import pytest

from games.contract import Left, Refusal
from games.craps import RULES
from games.craps.actions import Bet, Cover, Dismiss, Throw, Withdraw
from games.craps.book import MOST_OFFERS
from games.craps.computer import has_clear_edge
from games.craps.stakes import most_to_risk, open_wagers
from games.craps.table import Match
from games.craps.wagers import CENTRE, FLAT, Wager
from tests.games.craps.table import ANN, BOB, CAT, DAN, Bench


def test_an_amount_is_rounded_down_to_whole_units_and_all_to_what_can_be_held():
    bench = Bench(minimum=10)
    bench.throw(6)
    bench.lay(BOB, "point", 10, 6)
    assert bench.held[BOB] == 12
    bench.lay(ANN, "point", most_to_risk(bench.table, ANN, Wager("point", 6), False, 1000), 6)
    assert bench.held[ANN] == 996
    assert most_to_risk(bench.table, BOB, Wager("point", 6), False, 10**6) == 9994


@pytest.mark.parametrize(
    ("point", "seat", "bet", "reason"),
    [
        (0, BOB, Bet("flat", 0, True, 4), "minimum is 5"),
        (0, BOB, Bet("flat", 0, True, -1), "minimum is 5"),
        (0, BOB, Bet("flat", 0, True, 101), "maximum is 100"),
        (0, BOB, Bet("one-throw", 2, False, 34), "least you can risk is 35"),
        (0, BOB, Bet("one-throw", 13, True, 10), "one of these numbers"),
        (0, BOB, Bet("hardway", 5, True, 10), "4, 6, 8, 10"),
        (0, BOB, Bet("flat", 4, True, 10), "takes no number"),
        (0, BOB, Bet("centre", 0, True, 10), "Only the shooter"),
        (0, BOB, Bet("centre", 0, False, 10), "Nobody else has an offer"),
        (0, ANN, Bet("centre", 0, False, 10), "fade yourself"),
        *((0, BOB, Bet(kind, 0, True, 10), "needs a point") for kind in ("point", "come", "off-number")),
        *((8, ANN, Bet(kind, 0, True, 10), "before a come-out") for kind in ("centre", "flat")),
        (8, BOB, Bet("point", 6, True, 10), "The point is 8"),
        (8, BOB, Bet("off-number", 8, True, 10), "8 is the point"),
        (8, CAT, Bet("come", 0, True, 10), "not at the table"),
        (8, BOB, Cover(()), "Only the computer"),
    ],
)
def test_a_bet_that_cannot_be_made_is_refused_with_the_cause(point, seat, bet, reason):
    bench = Bench(minimum=5, maximum=100)
    bench.throw(point or 7)
    with pytest.raises(Refusal, match=reason):
        bench.act(seat, bet)


def test_the_maximum_counts_earlier_bets_and_the_minimum_spares_a_remainder():
    bench = Bench(3, minimum=10, maximum=100)
    bench.bet(ANN, "centre", 100)
    bench.lay(BOB, "flat", 97)
    with pytest.raises(Refusal, match="you have 97 on this one"):
        bench.lay(BOB, "flat", 10)
    bench.lay(CAT, "flat", 3, take=True)
    assert not bench.table.offers


def test_offers_match_centre_first_then_oldest_first_and_never_their_maker():
    bench = Bench(4)
    bench.bet(CAT, "flat", 30)
    bench.bet(BOB, "flat", 30)
    bench.bet(DAN, "flat", 30)
    bench.bet(ANN, "centre", 20)
    bench.lay(CAT, "flat", 60)
    assert bench.table.matches == (
        Match(CENTRE, ANN, CAT, 20),
        Match(FLAT, BOB, CAT, 30),
        Match(FLAT, DAN, CAT, 10),
    )
    assert [(offer.seat, offer.units) for offer in bench.table.offers] == [(CAT, 30), (DAN, 20)]


def test_a_centre_bet_is_faded_by_those_already_against_and_only_up_to_its_size():
    bench = Bench(3)
    bench.lay(BOB, "flat", 30)
    bench.bet(ANN, "centre", 50)
    bench.lay(CAT, "centre", 500)
    assert bench.table.matches == (Match(CENTRE, ANN, BOB, 30), Match(CENTRE, ANN, CAT, 20))
    assert bench.held[CAT] == 20


def test_only_the_waiting_part_can_be_withdrawn_and_it_lapses_at_the_throw():
    bench = Bench()
    bench.bet(ANN, "centre", 50)
    bench.lay(BOB, "flat", 20)
    bench.act(ANN, Withdraw("centre", 0, True))
    with pytest.raises(Refusal, match="cannot be taken back"):
        bench.act(ANN, Withdraw("centre", 0, True))
    bench.bet(BOB, "hardway", 5, 4)
    bench.throw(8)
    assert (bench.held, bench.table.offers) == ({ANN: 20, BOB: 20}, ())


def test_one_player_cannot_flood_the_table_with_offers():
    bench = Bench()
    for _ in range(MOST_OFFERS):
        bench.bet(ANN, "flat", 1)
        bench.bet(BOB, "flat", 1)
    with pytest.raises(Refusal, match="offers waiting"):
        bench.bet(ANN, "flat", 1)


def test_a_bet_goes_stale_by_a_throw_or_its_makers_own_bet_and_nothing_else():
    bench, bet = Bench(3), Bet("one-throw", 7, True, 5)
    moments = [RULES.moment(bench.state, seat, bet) for seat in (BOB, CAT, 99)]
    bench.act(BOB, bet)
    assert [RULES.moment(bench.state, seat, bet) in moments for seat in (BOB, CAT, 99)] == [False, True, True]
    bench.throw(7)
    assert RULES.moment(bench.state, CAT, bet) not in moments


def test_a_full_table_has_room_again_when_somebody_leaves():
    bench = Bench(12)
    with pytest.raises(Refusal, match="full"):
        bench.sit(12)
    bench.leave(BOB)
    bench.sit(12)
    bench.leave(DAN)
    bench.sit(BOB)
    assert bench.table.from_shooters_left == [1, 2, *range(4, 13), 0]


def with_computer():
    bench = Bench(1)
    bench.sit(BOB, computer=True)
    return bench


def test_the_computer_covers_within_its_allowance_counting_the_double():
    bench = with_computer()
    bench.throw(4)
    bench.bet(ANN, "point", 50, 4)
    bench.bet(ANN, "come", 50)
    bench.let_computer_answer({ANN: 103})
    assert RULES.exposure(bench.state, BOB) == {ANN: 103} == {ANN: bench.held[BOB]}
    assert bench.table.player(ANN).declined.reason == "cap"
    assert [turn.seat for turn in RULES.turns(bench.state)] == [ANN]
    bench.bet(ANN, "come", 50)
    bench.let_computer_answer({})
    assert RULES.exposure(bench.state, BOB) == {ANN: 103}


def test_no_bet_has_a_clear_edge_on_a_full_pack():
    bench = with_computer()
    for total in (7, 4, 4, 5, 5, 6):
        bench.throw(total)
        for wager in open_wagers(bench.table):
            assert not has_clear_edge(bench.table, wager, True)
            assert not has_clear_edge(bench.table, wager, False)


@pytest.mark.parametrize(
    ("kind", "number", "right", "covered"),
    [
        ("one-throw", 12, True, False),
        ("one-throw", 12, False, True),
        ("one-throw", 2, False, False),
        ("one-throw", 2, True, True),
        ("point", 4, False, False),
        ("point", 4, True, True),
        ("off-number", 10, True, False),
        ("hardway", 10, True, False),
    ],
)
def test_the_computer_declines_a_card_counter(kind, number, right, covered):
    bench = with_computer()
    bench.throw(4, 2, 2, 3, 3)
    bench.bet(ANN, kind, 70, number, right)
    bench.let_computer_answer({ANN: 10_000})
    declined = bench.table.player(ANN).declined
    assert (bool(bench.table.matches), declined and declined.reason) == (covered, None if covered else "edge")


def test_the_computer_shoots_in_its_turn_but_answers_the_last_bet_first():
    bench = with_computer()
    bench.throw(8, 7)
    bench.stack(11)
    bench.bet(ANN, "flat", 10)
    assert bench.table.throws == 2
    bench.let_computer_answer({ANN: 10})
    assert bench.free == {ANN: 10, BOB: -10}
    with pytest.raises(Refusal, match="Only the shooter"):
        bench.act(ANN, Throw())


def test_the_computer_can_be_sent_away_once_its_bets_are_decided():
    bench = with_computer()
    with pytest.raises(Refusal, match="already at the table"):
        bench.sit(CAT, computer=True)
    bench.bet(ANN, "centre", 10)
    bench.let_computer_answer({ANN: 10})
    with pytest.raises(Refusal, match="stays until"):
        bench.act(ANN, Dismiss())
    bench.throw(8, 7)
    assert bench.act(ANN, Dismiss()) == (Left(BOB),)
    assert bench.table.shooter == ANN
