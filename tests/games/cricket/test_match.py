"""The toss, appeals and results, on stacked packs."""

from statistics import fmean

import pytest

from games.chance import Chance
from games.contract import Briefing, Refusal
from games.cricket import RULES
from games.cricket.actions import Call, Concede, Declare, Elect, Howzat
from games.cricket.rules import moves
from games.cricket.simulate import simulate
from games.cricket.state import Options, Wicket
from games.cricket.view import run_outs_to_spot
from games.cricket.words import situation
from games.selfplay import self_play
from tests.games.cricket.stacked import BATTER, BOWLER, DEAD, Play, Stacked, cards, innings

LINE_THEN_DEAD = "7S 7H 7D 2C 10S 2H 8D 6C 8S"


def result(play):
    return situation(play.match, ["Ann", "Bob"])


def chase(pack, target, wickets=0, **options):
    played = (innings(BOWLER, target - 1, 10), innings(BATTER, 0, wickets))
    return Play(BATTER, pack, played=played, format="one-day", **options)


def test_one_call_wins_the_coin_and_the_other_loses_it():
    start = RULES.start(Options(), (False, False), Chance(b"toss"))
    after = [RULES.act(start, 1, Call(coin), Chance(b"toss")).state for coin in ("heads", "tails")]
    assert {match.toss.winner for match in after} == {0, 1}
    assert all(match.mover == match.toss.winner for match in after)


def test_cutting_for_the_toss_has_aces_high_and_draws_again_on_a_tie():
    match = RULES.start(Options(toss="cards"), (False, False), Stacked("9S 9H", "KS AH"))
    assert (match.toss.winner, match.toss.cards) == (1, cards("KS AH"))


@pytest.mark.parametrize(
    ("rules", "bat", "batter", "first"),
    [("standard", True, 1, 0), ("standard", False, 0, 1), ("hill", True, 1, 1)],
)
def test_the_bowler_goes_first_except_under_hills_rules(rules, bat, batter, first):
    match = RULES.start(Options(toss="cards", rules=rules), (False, False), Stacked("KS AH"))
    match = RULES.act(match, 1, Elect(bat), Stacked()).state
    assert (match.batter, match.mover) == (batter, first)


def test_a_claim_counts_from_when_the_line_showed():
    play = Play(BATTER, LINE_THEN_DEAD).deal_out()
    assert play.first.wickets == ()
    play.do(Howzat(), BOWLER)
    assert play.first.wickets == (Wicket(3, 0, "run out"),)
    assert play.first.batsmen(10) == [3, 6]


def test_a_claim_in_mid_turn_lets_the_turn_go_on():
    play = Play(BATTER, LINE_THEN_DEAD).deal().do(Howzat(), BOWLER)
    assert (play.match.mover, play.match.in_turn, len(play.first.wickets)) == (BATTER, True, 1)


def test_runs_after_the_last_wicket_are_struck_off():
    play = (
        Play(BATTER, LINE_THEN_DEAD, played=(innings(runs=100, wickets=9),)).deal_out().do(Howzat(), BOWLER)
    )
    assert (play.first.runs, len(play.first.wickets), play.match.batter) == (102, 10, BOWLER)


def test_each_claim_takes_one_line():
    play = Play(BATTER, "7S 7H 7D 8S 8H 8D 2C 10S 2H").deal_out()
    for _ in range(3):
        play.do(Howzat(), BOWLER)
    assert ([wicket.runs for wicket in play.first.wickets], play.first.wrong_claims) == ([3, 6], 1)


def test_the_chance_to_claim_ends_with_the_bowlers_next_card():
    play = Play(BATTER, LINE_THEN_DEAD, DEAD, DEAD).deal_out().deal()
    with pytest.raises(Refusal, match="nothing to appeal"):
        play.do(Howzat(), BOWLER)
    assert play.deal().do(Howzat(), BOWLER).first.wickets == ()


def test_after_three_wrong_claims_there_are_no_more():
    play = Play(BATTER, DEAD, DEAD, LINE_THEN_DEAD).deal()
    for _ in range(3):
        play.do(Howzat(), BOWLER)
    with pytest.raises(Refusal, match="three wrong claims"):
        play.deal().deal_out().do(Howzat(), BOWLER)


def test_the_batter_cannot_appeal():
    with pytest.raises(Refusal, match="Only the bowler"):
        Play(BATTER, LINE_THEN_DEAD).deal().do(Howzat(), BATTER)


def test_the_umpire_gives_a_run_out_at_once():
    assert Play(BATTER, LINE_THEN_DEAD, appeals="umpire").deal().first.wickets == (Wicket(3, 0, "run out"),)


def test_the_match_stops_on_the_winning_run():
    play = chase(DEAD, target=5, wickets=3).deal()
    assert (result(play), play.layout.played) == ("Ann wins by 7 wickets", 5)


def test_a_wide_can_be_the_winning_run():
    play = Play(
        BOWLER, "JS QH KD", played=(innings(BOWLER, 0, 10), innings(wickets=9)), format="one-day"
    ).deal()
    assert result(play) == "Ann wins by 1 wicket"


@pytest.mark.parametrize(
    ("answer", "outcome"), [(Howzat(), "Bob wins by 2 runs"), (Concede(), "Ann wins by 1 wicket")]
)
def test_a_winning_run_waits_while_a_claim_could_undo_it(answer, outcome):
    play = chase(LINE_THEN_DEAD, target=5, wickets=9).deal(2)
    assert (play.match.phase, play.match.mover) == ("last appeal", BOWLER)
    assert result(play.do(answer)) == outcome


def test_being_asked_to_concede_does_not_show_that_there_was_a_line():
    play = chase(DEAD, target=5, wickets=9).deal()
    assert play.match.phase == "last appeal"
    assert result(play.do(Howzat())) == "Ann wins by 1 wicket"


def test_a_card_that_takes_the_last_wicket_does_not_score_the_winning_run():
    assert result(chase(LINE_THEN_DEAD, target=3, wickets=9, appeals="umpire").deal()) == "Match tied"


@pytest.mark.parametrize(
    ("totals", "outcome"),
    [
        ((100, 301, 150), "Bob wins by an innings and 51 runs"),
        ((100, 300, 200), "Bob needs 1 to win, 10 wickets left"),
        ((300, 100, 50, 249), "Ann wins by 1 run"),
        ((300, 100, 50, 250), "Match tied"),
        ((300, 100), "Ann leads by 200, 10 wickets left"),
    ],
)
def test_how_a_test_stands_when_an_innings_closes(totals, outcome):
    played = tuple(innings(number % 2, runs) for number, runs in enumerate(totals))
    assert result(Play(played[-1].batter, played=played).do(Declare())) == outcome


def test_a_quick_innings_is_three_wickets():
    play = Play(BATTER, LINE_THEN_DEAD, played=(innings(wickets=2),), format="quick", appeals="umpire").deal()
    assert len(play.match.innings) == 2


@pytest.mark.parametrize("play", [Play(BOWLER), Play(BATTER, "5S 6H").deal()])
def test_only_a_batter_who_has_yet_to_deal_may_declare(play):
    with pytest.raises(Refusal, match="start of a turn"):
        play.do(Declare())


def test_the_board_shows_every_line_that_can_be_claimed():
    lines = 0
    for seed in range(8):
        for match in self_play(RULES, Options(), ["normal"] * 2, Chance(bytes([seed]))):
            if match.phase == "play" and match.appeal_is_open:
                assert run_outs_to_spot(RULES.view(match, None).match.layouts[match.batter]) == len(
                    match.unclaimed
                )
                lines += len(match.unclaimed)
    assert lines > 10


def test_the_computer_claims_a_line_that_was_broken_up_by_another_cover():
    play = Play(BATTER, "7S 7H 7D 4C 2C 10S 2H 8D 6C 8S 6S").deal(2).cover(0, 3).deal_out()
    assert RULES.computer(RULES.view(play.match, BOWLER), Briefing("normal"), Stacked()) == Howzat()


def test_an_unhurried_turn_is_about_twenty_seven_cards():
    turns = []
    for seed in range(1500):
        play = Play(BATTER)
        play.chance = Chance(b"turns", [str(seed)])
        while play.match.mover == BATTER:
            play.do(moves(play.match)[1])
        turns.append(play.layout)
    assert fmean(turn.played for turn in turns) == pytest.approx(26.9, abs=1.8)
    assert fmean(turn.played > 52 for turn in turns) == pytest.approx(0.1, abs=0.03)


@pytest.mark.parametrize(("rules", "runs", "turns"), [("standard", 320, 23), ("hill", 160, 12)])
def test_simulated_innings_are_the_known_size(rules, runs, turns):
    figures = simulate((Chance(b"innings", [str(seed)]) for seed in range(25)), rules=rules)
    assert figures["runs_per_innings"] == pytest.approx(runs, rel=0.13)
    assert figures["turns_per_innings"] == pytest.approx(turns, rel=0.13)
