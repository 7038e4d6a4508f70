"""On the day clock, Cricket goes an innings a visit."""

import pytest

from games.chance import Chance
from games.cricket import RULES
from games.cricket.state import Options
from games.selfplay import self_play
from games.verify import verify_file
from tests.games.cricket.visiting import DAY, HOUR, accepted, batter, is_open, look_in_twice_a_day, pings
from tests.support import messages
from tests.support.club import panel, private


async def test_whoever_accepts_bats_at_once_and_nothing_is_dealt_until_they_do(club):
    await accepted(club)
    assert batter(club) is club.bob and pings(club) == []
    assert list(club.buttons()) == ["Start batting", "Bat it out", "Rules"]
    await club.wait(HOUR)
    assert club.state().innings[0].turns == 0


@pytest.mark.parametrize("rules", ["standard", "hill"])
async def test_each_turn_is_seen_and_the_bot_bowls_until_the_innings_is_over(club, rules):
    await accepted(club, rules=rules, format="quick")
    club.waits_for_rest = False
    await club.press(club.bob, "Start batting")
    assert club.is_moving()
    await club.rest()
    while len(club.state().innings) == 1:
        assert pings(club) == [] and "Howzat!" not in club.buttons()
        await (club.press(club.bob, "Bat") if "Bat" in club.buttons() else club.wait(2.1))
        await club.rest()
    await club.wait(HOUR)
    assert len(pings(club, club.ann)) == 1 and club.state().innings[1].turns == 0


async def test_bat_it_out_works_while_the_bot_is_about_to_bowl_and_after_it_has(club):
    await accepted(club, format="one-day", rules="hill")
    drawn = club.buttons()["Bat it out"]
    await club.press(club.bob, "Start batting")
    assert "The bot bowls next" in club.text() and club.buttons()["Bat it out"] == drawn
    await club.press_stale(club.bob, drawn)
    assert batter(club) is club.ann


@pytest.mark.parametrize("control", ["game:withdraw:2", "cricket:format:2:test", "game:days:2"])
async def test_a_series_cannot_be_changed_or_called_off_between_its_matches(club, control):
    await accepted(club, series=3, stake="100")
    await club.press(club.bob, "Bat it out")
    await club.press(club.ann, "Bat it out")
    before = club.sql("SELECT version FROM games")
    assert private(await club.press_stale(club.ann, control))
    assert club.sql("SELECT version FROM games") == before and club.chips(club.ann) == (900, 100)


async def test_neither_moving_a_series_nor_a_lesson_earns_another_day(club):
    await accepted(club, series=3)
    await club.wait(DAY - 30)
    await club.slash(club.bob, "learn", game="cricket")
    await club.wait(HOUR)
    await club.press(club.ann, "Bat it out")
    await club.wait(DAY - HOUR)
    elsewhere = club.guild.create_text_channel("other")
    listed = panel(await club.slash(club.ann, "games", elsewhere))
    await club.press(club.ann, "Bring it here", listed)
    await club.wait(HOUR + 1)
    assert "Start batting" in club.buttons(elsewhere)


async def test_one_ping_tells_the_story_and_the_target_and_brings_the_board_down(club):
    await accepted(club)
    await club.press(club.bob, "Bat it out")
    runs, (ping,), board = club.state().innings[0].runs, pings(club), club.board()
    assert ping.content.startswith(f"<@{club.ann.id}>, Bob made **{runs}**")
    assert f"You need {runs + 1} to win" in ping.content and not ping.flags.components_v2
    await club.press(club.ann, "Take my turn", ping)
    assert club.public()[-1].id == club.board().id != board.id
    assert [each.id for each in club.public()] == [ping.id, club.board().id]


async def test_the_innings_can_be_watched_in_private_and_is_a_still_with_motion_off(club):
    await accepted(club)
    await club.press(club.bob, "Bat it out")
    shown = panel(await club.press(club.ann, "Watch the innings"))
    assert club.is_moving(shown) and f"all out for {club.state().innings[0].runs}" in messages.alt_text(shown)
    await club.slash(club.mod, "parlour settings", motion=False)
    assert not club.is_moving(panel(await club.press(club.ann, "Watch the innings")))


async def test_nobody_plays_the_other_sides_innings(club):
    await accepted(club)
    spent = club.buttons()["Bat it out"]
    for label in ("Start batting", "Bat it out"):
        assert "not your innings" in private(await club.press(club.ann, label))
    await club.press(club.bob, "Bat it out")
    assert "moved on" in private(await club.press_stale(club.ann, spent))
    assert "not your innings" in private(await club.press(club.bob, "Bat it out"))
    assert club.state().innings[1].turns == 0


async def test_it_is_staked_rated_tallied_and_verified_like_any_match(club):
    await accepted(club, stake="100")
    await club.press(club.bob, "Bat it out")
    await club.press(club.ann, "Bat it out")
    winner = club.state().result.winner
    purses = [club.chips(each)[0] for each in (club.ann, club.bob)]
    assert purses == {0: [1100, 900], 1: [900, 1100], None: [1000, 1000]}[winner]
    assert len(club.sql("SELECT * FROM rated_seats")) == 2 and club.sql("SELECT * FROM tallies")
    (ping,) = pings(club)
    assert ping.content.startswith(f"<@{club.bob.id}>, **")
    exported = panel(await club.slash(club.ann, "game verify"))
    verify_file(club.picture(exported))


async def test_a_missed_visit_is_batted_by_the_bot_and_a_second_in_a_row_forfeits_the_series(club):
    await accepted(club, series=5, stake="100")
    await club.wait(DAY + 1)
    assert "the bot batted for Bob" in pings(club, club.ann)[0].content
    await club.press(club.ann, "Bat it out")
    await club.press(club.ann, "Next match")
    await club.press(club.ann, "Bat it out")
    assert "you forfeit" in pings(club, club.bob)[-1].content
    # Looking is not batting.
    await club.press(club.bob, "Watch the innings")
    await club.wait(DAY + 1)
    assert "Bob missed two visits in a row" in club.text()
    assert club.chips(club.ann) == (1100, 0) and not is_open(club)


async def test_a_result_that_both_missed_names_its_winner_and_says_you_to_neither(club):
    await accepted(club)
    await club.press(club.bob, "Bat it out")
    await club.wait(DAY + 1)
    (ping,) = pings(club)
    verdict = {0: "Ann won.", 1: "Bob won.", None: "It was a tie."}[club.state().result.winner]
    assert ping.content.count("<@") == 2 and verdict in ping.content and "you" not in ping.content.lower()


async def test_a_result_goes_with_the_next_innings_or_by_itself_if_none_follows(club):
    await accepted(club, series=5)
    await club.press(club.bob, "Bat it out")
    await club.press(club.ann, "Bat it out")
    assert pings(club) == []
    await club.wait(16 * 60)
    (ping,) = pings(club)
    assert ping.content.startswith(f"<@{club.bob.id}>") and "in match 1 **" in ping.content
    await club.press(club.bob, "Next match")
    assert batter(club) is club.bob and pings(club) == []
    await club.press(club.bob, "Bat it out")
    assert "In match 2, Bob made" in pings(club, club.ann)[0].content


async def test_a_match_against_the_computer_or_on_the_live_clock_is_not_by_visits(club):
    await club.slash(club.ann, "cricket solo", clock="day")
    assert "Heads" in club.buttons()
    await accepted(club, clock="live")
    assert "Heads" in club.buttons()


@pytest.mark.parametrize(
    ("format", "series", "most_days", "most_visits", "most_pings"),
    [("short", 1, 1.5, 2, 3), ("test", 1, 2.5, 4, 5), ("short", 5, 3.5, 6, 7), ("test", 5, 10, 16, 20)],
)
@pytest.mark.usefixtures("daily_cleanups")
async def test_friends_at_opposite_hours_finish_soon(
    club, format, series, most_days, most_visits, most_pings
):
    await club.slash(club.ann, "cricket challenge", opponent=club.bob, format=format, series=series)
    hours, visits = await look_in_twice_a_day(club)
    assert hours <= most_days * 24 and visits <= most_visits and len(club.pings()) <= most_pings
    assert club.sql("SELECT DISTINCT ending FROM games") == [("played",)]
    assert club.sql("SELECT max(time_outs) FROM seats") == [(0,)]


def test_a_match_by_visits_has_no_toss_and_the_umpire_gives_its_run_outs():
    *_, last = self_play(RULES, Options(first_visit=1), RULES.levels * 2, Chance(bytes(32), ()))
    assert last.toss is None and last.innings[0].batter == 1
    assert any(wicket.how == "run out" for innings in last.innings for wicket in innings.wickets)
