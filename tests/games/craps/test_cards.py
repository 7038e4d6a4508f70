"""The pack, the throw, cutting, changing packs and passing the cards."""

from collections import Counter

import pytest

from games.contract import Refusal
from games.craps import RULES
from games.craps.actions import ChangePack, Cut, Pass, Ready, Throw
from games.craps.pack import CARDS, PACK, ways_without
from games.craps.table import State
from tests.games.craps.table import ANN, BOB, CAT, DAN, Bench


def test_a_full_pack_throws_each_total_the_known_number_of_ways():
    assert Counter(Counter(PACK).values()) == {2: 24}
    ways = ways_without("")
    assert ways.throws == 1128
    assert [ways.totals[total] for total in range(2, 13)] == [28, 64, 92, 128, 156, 192, 156, 128, 92, 64, 28]
    assert ways.identical == dict.fromkeys(range(2, 13, 2), 4)


def test_the_chances_shown_are_those_of_the_cards_left():
    bench = Bench()
    bench.throw(8, "4H 6S", "4H 5S", 2)
    ranks = [CARDS[letter].rank for letter in bench.state.pack]
    totals = Counter(first + second for place, first in enumerate(ranks) for second in ranks[place + 1 :])
    assert ways_without(bench.table.gone).totals == totals


@pytest.mark.parametrize("total", [7, 2, 8])
def test_come_out_cards_go_back_and_the_shooter_keeps_the_cards(total):
    bench = Bench()
    bench.throw(total)
    assert sorted(bench.state.pack) == sorted(PACK)
    assert (bench.table.shooter, bench.table.point) == (ANN, 8 if total == 8 else 0)


@pytest.mark.parametrize(("decider", "shooter"), [(8, ANN), (7, BOB)])
def test_throws_for_a_point_stay_out_until_the_decision(decider, shooter):
    bench = Bench()
    bench.throw(8, 5)
    bench.stack("6H 6H")
    rest = bench.state.pack[2:]
    bench.act(ANN, Throw())
    assert (bench.state.pack, len(bench.table.gone)) == (rest, 4)
    bench.throw(decider)
    assert sorted(bench.state.pack) == sorted(PACK)
    assert (bench.table.shooter, bench.table.point, bench.table.gone) == (shooter, 0, "")


def test_a_pack_that_runs_out_is_shuffled_and_the_point_stands():
    bench = Bench()
    bench.throw(5)
    bench.state = State(bench.table, "".join(sorted(PACK)))
    bench.ring()
    for _ in range(23):
        bench.act(ANN, Throw())
    assert len(bench.state.pack) == 2
    bench.act(ANN, Throw())
    assert (len(bench.state.pack), bench.table.point, bench.table.gone) == (48, 5, "")


def test_the_right_to_cut_closes_in_on_the_shooters_left():
    bench = Bench(4)
    bench.act(ANN, Pass())
    pack = bench.state.pack
    bench.act(ANN, Cut())
    assert bench.state.pack != pack
    assert bench.state.pack in pack * 2
    for seat, reason in ((ANN, "already cut"), (BOB, "nearer")):
        with pytest.raises(Refusal, match=reason):
            bench.act(seat, Cut())
    bench.act(CAT, Cut())
    with pytest.raises(Refusal, match="nearer"):
        bench.act(DAN, Cut())
    bench.throw(7)
    bench.act(BOB, Cut())
    bench.throw(8)
    with pytest.raises(Refusal, match="only before a come-out"):
        bench.act(CAT, Cut())


def test_the_other_pack_comes_in_just_before_the_next_come_out():
    bench = Bench()
    pack = bench.state.pack
    bench.act(BOB, ChangePack())
    assert bench.table.second_pack
    assert bench.state.pack != pack
    with pytest.raises(Refusal, match="just come in"):
        bench.act(BOB, ChangePack())
    bench.throw(8)
    bench.act(BOB, ChangePack())
    bench.throw(5)
    assert (bench.table.second_pack, len(bench.state.pack)) == (True, 46)
    bench.throw(8)
    assert not bench.table.second_pack


def test_the_cards_can_be_passed_only_between_decisions_and_unfaded():
    bench = Bench(3)
    bench.bet(ANN, "centre", 50)
    bench.act(ANN, Pass())
    assert (bench.table.shooter, bench.free[ANN]) == (BOB, 0)
    with pytest.raises(Refusal, match="Only the shooter"):
        bench.act(ANN, Pass())
    bench.bet(BOB, "centre", 50)
    bench.lay(CAT, "flat", 1)
    with pytest.raises(Refusal, match="must throw"):
        bench.act(BOB, Pass())
    bench.throw(8)
    with pytest.raises(Refusal, match="while a point is on"):
        bench.act(BOB, Pass())
    bench.throw(8)
    bench.act(BOB, Pass())
    assert bench.table.shooter == CAT


@pytest.mark.parametrize("live", [True, False])
def test_the_bot_throws_when_everybody_passes_on_a_live_bet(live):
    bench = Bench(3)
    if live:
        bench.bet(ANN, "flat", 10)
        bench.lay(BOB, "flat", 10)
    for seat in (ANN, BOB, CAT):
        assert not bench.table.throw_is_coming
        bench.act(seat, Pass())
    bench.ring()
    assert bench.table.throws == live


def test_a_throw_waits_for_bets_before_a_come_out_and_once_a_point_is_set():
    bench = Bench(3)
    bench.stack(8)
    bench.act(ANN, Throw())
    bench.act(BOB, Ready())
    assert bench.table.throws == 0
    assert not RULES.turns(bench.state)
    bench.bet(CAT, "flat", 5)
    assert bench.table.point == 8
    bench.stack(5)
    bench.act(ANN, Throw())
    assert bench.table.throws == 1
    bench.ring()
    bench.stack(6)
    bench.act(ANN, Throw())
    assert bench.table.throws == 3


def test_a_late_centre_bet_gives_the_others_their_time_again():
    bench = Bench()
    bench.ring()
    bench.bet(ANN, "centre", 10)
    bench.act(ANN, Throw())
    assert bench.table.throws == 0
    bench.leave(BOB)
    assert (bench.table.throws, bench.table.called) == (0, False)


@pytest.mark.parametrize("goes", [Bench.time_out, lambda bench: bench.leave(ANN)])
def test_the_bot_finishes_for_a_missing_shooter_and_then_the_cards_pass(goes):
    bench = Bench(3)
    bench.bet(ANN, "centre", 10)
    bench.lay(BOB, "flat", 10)
    bench.throw(8)
    bench.stack(5)
    goes(bench)
    assert not RULES.turns(bench.state)
    bench.throw(8)
    assert (bench.free[ANN], bench.table.shooter, bench.table.deserted) == (10, BOB, False)


@pytest.mark.parametrize("goes", [Bench.time_out, lambda bench: bench.leave(ANN)])
def test_with_nothing_live_a_missing_shooter_just_loses_the_cards(goes):
    bench = Bench(3)
    bench.bet(ANN, "centre", 10)
    goes(bench)
    assert (bench.table.throws, bench.table.shooter, bench.free[ANN]) == (0, BOB, 0)


def test_an_idle_shooter_who_comes_back_keeps_the_cards():
    bench = Bench()
    bench.throw(8)
    bench.stack(5)
    bench.time_out()
    bench.stack(8)
    bench.act(ANN, Throw())
    assert (bench.table.point, bench.table.shooter) == (0, ANN)
