"""Nobody loses a call or a match without being told why."""

import json
from random import Random

import discord
import pytest

from games.cards import FULL_PACK
from games.cricket.actions import Cover, Place, PlayOut
from games.cricket.state import TURNS_CHARTED
from tests.games.cricket.playing import challenge, move, mover, past_the_toss
from tests.games.cricket.stacked import BATTER, BOWLER, DEAD, Play, innings
from tests.support import messages
from tests.support.club import panel, private

COURT = "7S 7H JD QC KS 7D 2C 3C"
"""J-Q-K shows, and the first card to cover it can go on the jack, in line with two more sevens."""


async def show(club, play):
    await challenge(club)
    club.stack(play.match)
    await club.slash(club.ann, "game show")


def chase(pack, target, wickets_left, **options):
    played = (innings(BOWLER, target - 1, 10), innings(BATTER, 0, 10 - wickets_left))
    return Play(BATTER, pack, played=played, format="one-day", ask_blind=True, **options)


def in_mid_cover(play):
    return play.deal().do(Cover((2, 3, 4))).do(Place(2))


async def test_howzat_in_mid_cover_costs_nothing_and_is_upheld_once_the_cover_is_finished(club):
    await show(club, in_mid_cover(Play(BATTER, COURT)))
    assert "No line counts in mid-cover" in club.text()
    assert "the 7 of diamonds does not count yet" in await club.read()
    told = private(await club.press(club.bob, "Howzat!"))
    assert "cost you nothing" in told and "Call again" in told
    assert club.state().claims_left == 3
    await club.press(club.ann, "Left")
    await club.press(club.bob, "Howzat!")
    assert "**Run out!**" in club.text()
    await club.press(club.bob, "Howzat!")
    assert club.state().claims_left == 2


async def test_a_line_that_the_same_cover_broke_up_costs_nothing_either(club):
    await show(club, Play(BATTER, "7S 7H 4D 7D 2C").deal().cover(2, 0))
    assert "cost you nothing" in private(await club.press(club.bob, "Howzat!"))
    assert (club.state().claims_left, club.state().wickets_in_hand) == (3, 10)


async def test_a_winning_run_in_mid_cover_does_not_lose_the_match_to_a_call(club):
    await show(club, in_mid_cover(chase(COURT, 7, 1)))
    assert "press **Concede**" in private(await club.press(club.bob, "Howzat!"))
    await club.press(club.bob, "Concede")
    assert "Ann wins by 1 wicket" in club.text()


async def test_a_wrong_last_appeal_gets_its_verdict(club):
    await show(club, chase(DEAD, 3, 1).deal())
    await club.press(club.bob, "Howzat!")
    assert "**Not out:** Bob had no line to claim.\n🏆 **Ann wins by 1 wicket.**" in club.text()


async def test_being_asked_to_concede_looks_the_same_whether_or_not_howzat_would_succeed(club):
    await challenge(club)
    seen = []
    for pack in ("7S 7H 7D 2S 2H 2D", "7S 7H 3D 2S 2H 5D"):
        play = chase(pack, 6, 2)
        while play.match.phase == "play":
            play.deal()
        club.stack(play.match)
        await club.slash(club.ann, "game show")
        seen.append((len(play.match.unclaimed), club.text(), list(club.buttons()), club.picture()))
    assert [lines for lines, *_ in seen] == [2, 0]
    assert seen[0][1:] == seen[1][1:]
    assert "Concede" in club.buttons() and "Only 2 run-outs would save the match" in club.text()


def test_whether_the_bowler_is_asked_follows_from_the_count_of_cards_alone():
    random, asked = Random(1), {}
    for _ in range(400):
        pack = sorted(FULL_PACK, key=lambda card: card.rank + random.random() * 2)
        text = " ".join(str(card).translate(str.maketrans("♠♥♦♣", "SHDC")) for card in pack)
        play = chase(text, random.randint(3, 9), wickets := random.randint(1, 5)).do(PlayOut())
        if play.match.phase != "play":
            asked.setdefault((play.layout.played, wickets), set()).add(play.match.phase)
    assert set(map(len, asked.values())) == {1}
    assert set().union(*asked.values()) == {"last appeal", "over"}


@pytest.mark.parametrize("command", ["cricket solo", "cricket challenge"])
async def test_new_matches_ask_blind(club, command):
    await club.slash(club.ann, command)
    assert [json.loads(each)["ask_blind"] for (each,) in club.sql("SELECT options FROM games")] == [True]


@pytest.mark.parametrize(
    ("runs", "cost", "label", "result"),
    [
        (40, "That loses the match:** Bob wins by 10 runs", "Declare and lose", "Bob wins by 10 runs"),
        (50, "That ends the match as a tie", "Declare and tie", "tied"),
    ],
)
async def test_declaring_in_the_last_innings_says_what_it_costs(club, runs, cost, label, result):
    await show(club, Play(BATTER, played=(innings(BOWLER, 50, 10), innings(BATTER, runs)), format="one-day"))
    question = panel(await club.press(club.ann, "Declare"))
    assert cost in messages.text(question)
    await club.press(club.ann, label, question)
    assert f"Ann declared on {runs}" in club.text() and result in club.text()


async def test_an_earlier_declaration_gives_the_wickets_lost_and_the_target(club):
    await show(club, Play(BATTER, played=(innings(BATTER, 50, 3),), format="one-day"))
    question = private(await club.press(club.ann, "Declare"))
    assert "You give up 7 wickets, and then: Bob needs 51 to win" in question


async def test_the_board_says_why_howzat_has_gone(club):
    await show(club, Play(BATTER, "5S 6H").deal())
    for _ in range(3):
        await club.press(club.bob, "Howzat!")
    assert "Howzat!" not in club.buttons()
    assert "Three wrong calls: no more Howzat!" in club.text()
    assert "No more calls this innings" in private(await club.press(club.bob, "Look back"))


@pytest.mark.parametrize("seat", [BATTER, BOWLER])
async def test_under_hills_rules_both_players_are_told_that_lines_are_wickets(club, seat):
    await show(club, Play(seat, rules="hill"))
    assert "a line like 7-7-7 or 7-8-9" in club.text()


async def test_a_time_out_is_told_as_one_until_somebody_moves(club):
    await past_the_toss(club)
    late = mover(club).name.capitalize()
    await club.wait(91)
    await club.rest()
    assert f"{late} ran out of time, so the bot bowled" in club.text()
    await move(club)
    assert "ran out of time" not in club.text()


async def test_an_abandoned_match_has_no_cup(club):
    await past_the_toss(club)
    await club.slash(club.mod, "game end")
    assert "Match abandoned" in club.text() and "🏆" not in club.text()


def test_an_innings_that_never_ends_does_not_grow():
    play = Play(BOWLER, *[DEAD] * (TURNS_CHARTED + 10))
    while play.chance.packs:
        play.deal_out()
    assert (play.first.turns, len(play.first.progress)) == (TURNS_CHARTED + 10, TURNS_CHARTED)


async def test_a_pick_that_is_not_the_members_to_make_is_cleared_from_the_menu(club):
    await show(club, Play(BATTER, "5S 6H").deal())
    board = club.text(), club.buttons(), messages.menus(club.board())
    assert "not your turn" in private(await club.pick(club.bob, "Cover 5♠ 6♥"))
    answer = next(each for each in reversed(club.env.http_requests) if each.path.endswith("/callback"))
    assert answer.json["type"] == discord.InteractionResponseType.message_update.value
    assert (club.text(), club.buttons(), messages.menus(club.board())) == board
