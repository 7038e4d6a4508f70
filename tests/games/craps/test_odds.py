"""Every line of the odds table on a stacked pack, and the same wins and losses from `crapssim`."""

import random

import crapssim
import pytest
from crapssim.bet import Come, HardWay, PassLine
from crapssim.strategy.tools import NullStrategy

from games.craps.pack import CARDS
from tests.games.craps.table import ANN, BOB, CAT, Bench

POINT_ODDS = {4: (2, 1), 10: (2, 1), 5: (3, 2), 9: (3, 2), 6: (6, 5), 8: (6, 5)}
HARD_ODDS = {4: (8, 1), 10: (8, 1), 6: (10, 1), 8: (10, 1)}
ONE_THROW_ODDS = {2: (35, 1), 3: (17, 1), 4: (11, 1), 5: (8, 1), 6: (31, 5), 7: (5, 1)}
ONE_THROW_ODDS |= {12: (35, 1), 11: (17, 1), 10: (11, 1), 9: (8, 1), 8: (31, 5)}


def pair(total):
    return f"{total // 2}H {total // 2}S"


def twins(total):
    return f"{total // 2}H {total // 2}H"


def other_point(number):
    return 9 if number == 5 else 5


def lines():
    """Kind, number, odds, throws before the bet, throws after it, and whether the right side wins."""
    for kind, before in (("centre", []), ("flat", []), ("come", [5])):
        for total in (7, 11, 2, 3, 12):
            yield kind, 0, (1, 1), before, [total], total in (7, 11)
        for point in POINT_ODDS:
            yield kind, 0, (1, 1), before, [point, 11, 2, point], True
            yield kind, 0, (1, 1), before, [point, 12, 7], False
    for number, odds in POINT_ODDS.items():
        for kind, point in (("point", number), ("off-number", other_point(number))):
            yield kind, number, odds, [point], [11, 3, number], True
            yield kind, number, odds, [point], [11, 3, 7], False
        point = other_point(number)
        yield "off-number", number, odds, [point], [point, number], True
        yield "off-number", number, odds, [point], [point, 7], False
    for number, odds in HARD_ODDS.items():
        yield "point", number, POINT_ODDS[number], [number], [pair(number)], True
        for before in ([], [5]):
            yield "hardway", number, odds, before, [11, pair(number)], True
            yield "hardway", number, odds, before, [11, number], False
            yield "hardway", number, odds, before, [11, 7], False
    for before in ([], [5]):
        for total, odds in ONE_THROW_ODDS.items():
            yield "one-throw", total, odds, before, [total], True
            yield "one-throw", total, odds, before, [14 - total if total != 7 else 8], False
            yield "one-throw", 0, (8, 1), before, [total], total in (2, 3, 12)


@pytest.mark.parametrize(("kind", "number", "odds", "before", "after", "right_wins"), list(lines()))
def test_each_line_pays_its_odds(kind, number, odds, before, after, right_wins):
    bench, (laid, backed) = Bench(), odds
    bench.throw(*before)
    bench.bet(ANN, kind, 3 * backed, number)
    bench.lay(BOB, kind, 3 * laid, number)
    assert not bench.table.offers
    bench.throw(*after[:-1])
    assert bench.table.net == (0, 0)
    bench.throw(after[-1])
    won = 3 * laid if right_wins else -3 * backed
    assert (bench.free[ANN], bench.free[BOB]) == bench.table.net == (won, -won)
    assert not +bench.held


@pytest.mark.parametrize(
    ("point", "risk", "lay", "paid"), [(4, 1, 2, 4), (10, 1, 2, 4), (6, 5, 6, 12), (8, 5, 6, 12)]
)
def test_a_double_hardway_doubles_a_point_bet_from_chips_held_at_the_start(point, risk, lay, paid):
    bench = Bench()
    bench.throw(point)
    bench.bet(ANN, "point", risk, point)
    bench.lay(BOB, "point", lay, point)
    assert bench.held == {ANN: risk, BOB: paid}
    bench.throw(twins(point))
    assert bench.free == {ANN: paid, BOB: -paid}


def test_no_other_bet_doubles():
    bench = Bench(3)
    bench.throw(5)
    for kind, number, risk, lay in (("off-number", 8, 5, 6), ("come", 0, 10, 10)):
        bench.bet(BOB, kind, risk, number)
        bench.lay(CAT, kind, lay, number)
    bench.throw(5)
    bench.bet(ANN, "centre", 100)
    bench.lay(CAT, "centre", 100)
    bench.throw(twins(8))
    assert bench.table.net == (0, 6, -6)
    for kind, risk, lay in (("hardway", 1, 10), ("one-throw", 5, 31)):
        bench.bet(BOB, kind, risk, 8)
        bench.lay(CAT, kind, lay, 8)
    bench.throw(twins(8))
    assert bench.table.recent[-1].verdict == "double hardway"
    assert bench.table.net == (100, 47, -147)


def crapssim_wins(bet, before, after):
    """Whether the bet wins at a casino table, checking that only the last throw decides it."""
    table = crapssim.Table()
    player = table.add_player(1000, NullStrategy())
    table.fixed_run(before)
    player.add_bet(bet)
    table.fixed_run(after[:-1])
    assert len(player.bets) == 1
    assert player.total_player_cash == 1000
    table.fixed_run(after[-1:])
    assert player.total_player_cash != 1000
    return player.total_player_cash > 1000


@pytest.mark.parametrize(
    ("kind", "number"), [("centre", 0), ("flat", 0), ("come", 0), *(("hardway", n) for n in HARD_ODDS)]
)
def test_crapssim_agrees_on_who_wins_and_when(kind, number):
    seeds, seen = random.Random(f"{kind} {number}"), set()
    for _ in range(60):
        bench, dice = Bench(seed=seeds.randbytes(8)), []

        def throw(wanted=None, bench=bench, dice=dice):
            bench.throw(
                wanted or " ".join(f"{str(CARDS[c])[0]}{CARDS[c].suit}" for c in bench.state.pack[:2])
            )
            dice.append([CARDS[letter].rank for letter in bench.table.recent[-1].cards])

        if kind == "come":
            throw(seeds.choice(list(POINT_ODDS)))
        before = len(dice)
        bench.bet(ANN, kind, 1, number)
        bench.lay(BOB, kind, 10, number, take=True)
        while bench.table.matches:
            throw()
        bet = HardWay(number, 1) if number else Come(1) if kind == "come" else PassLine(1)
        assert crapssim_wins(bet, dice[:before], dice[before:]) == (bench.free[ANN] > 0)
        seen.add(bench.free[ANN] > 0)
    assert seen == {True, False}
