"""Whatever goes wrong, a tournament reaches an end."""

import discord
import pytest

from bot.store.databases.opening import snapshot
from tests.features.tournaments.night import name
from tests.support import messages
from tests.support.club import panel, private
from tests.support.databases import audit_chips


async def test_a_tied_knockout_match_is_replayed_and_a_third_tie_goes_to_a_lot(night):
    await night.begin(3)
    (first,) = night.matches
    for _ in range(2):
        await night.tie(*night.matches)
        (replay,) = night.matches
        assert (replay.players, replay.channel.id) == (first.players, first.channel.id)
        assert "Semi-final, replay" in messages.text(night.board(replay))
    await night.tie(replay)
    assert "by lot" in night.text
    await night.finish()


async def test_if_nobody_ever_comes_lots_decide_every_match_and_all_are_refunded(club, night):
    await night.begin(entry="100")
    await club.wait(310)
    assert "by lot" in night.text and "a lot decides" in club.text(club.channel.threads[0])
    await club.wait(310)
    assert sorted(night.chips()) == [(1000, 0)] * 4
    assert "no game was played" in night.text and not night.trophies


async def test_players_who_are_ready_but_never_move_are_also_left_to_a_lot(club, night):
    await night.begin(3)
    await night.ready(*night.matches)
    while night.matches[0].channel is not club.channel:
        await club.wait(60)
    assert "by lot" in night.text


async def test_a_player_who_comes_beats_one_who_does_not(club, night):
    await night.begin(3)
    (match,) = night.matches
    await club.press(match.players[1], "Ready", night.board(match))
    await club.wait(305)
    assert "**{1}** beat {0} by forfeit".format(*map(name, match.players)) in night.text


async def withdraws(club, member):
    asked = panel(await club.slash(member, "tournament withdraw"))
    assert "forfeited" in private(await club.press(member, "Yes, withdraw", asked))


async def is_barred(club, member):
    role = club.guild.create_role("Barred", permissions=discord.Permissions.none())
    await club.slash(club.mod, "parlour settings", barred_role=role)
    await club.backend("add_member_role", club.guild.id, member.id, role.id)


async def leaves_the_server(club, member):
    club.guild.remove_member(member)


async def deletes_their_data(club, member):
    done = await club.press(member, "Delete my data", panel(await club.slash(member, "privacy delete")))
    assert "has been deleted" in private(done)


GOINGS = [withdraws, is_barred, leaves_the_server, deletes_their_data]


@pytest.mark.parametrize("when", ["called", "in mid-match", "between rounds"])
@pytest.mark.parametrize("goes", GOINGS)
async def test_somebody_who_goes_forfeits_and_the_next_round_opens(club, night, goes, when):
    await night.begin(entry="100", clock="day")
    first, second = night.matches
    goer, opponent = first.players
    if when != "called":
        await (night.ready(first) if when == "in mid-match" else night.win(first))
    await goes(club, goer)
    await club.wait(3610)
    await night.win(second)
    if when == "between rounds":
        assert f"**{name(second.players[0])}** is the champion" in night.text
    else:
        assert night.matches[0].players == [opponent, second.players[0]]
        await night.finish()
    assert '"forfeit"' in night.column("matches")
    runner_up = 120 if when == "between rounds" and goes is not deletes_their_data else 0
    assert sum(club.chips(each)[0] for each in club.members if each is not goer) == 3100 - runner_up
    if goes is deletes_their_data:
        assert name(goer) not in night.text + night.bracket + repr(club.sql("SELECT * FROM entrants"))


async def test_if_everybody_goes_it_is_called_off_and_refunded(club, night):
    await night.begin(3, entry="100")
    for member in club.members[:3]:
        club.guild.remove_member(member)
    await club.wait(70)
    assert "all its players have gone" in night.text
    assert night.chips()[:3] == [(1000, 0)] * 3


@pytest.mark.parametrize("goes", [leaves_the_server, deletes_their_data])
async def test_the_organisers_going_stops_nothing(club, night, goes):
    await night.open(3, organiser=club.dev)
    await goes(club, club.dev)
    await night.press(club.bob, "Start")
    await night.settle()
    await night.finish()


async def test_one_that_nobody_starts_does_not_hold_its_entries_for_ever(club, night):
    await night.open(entry="100")
    await club.wait(86_400 + 400)
    assert night.chips() == [(1000, 0)] * 4


async def test_a_match_that_a_moderator_ends_is_played_again(club, night):
    await night.begin(3)
    (match,) = night.matches
    await night.ready(match)
    await club.slash(club.mod, "game end", match.channel)
    await night.settle()
    assert night.matches[0].players == match.players and night.matches[0].id != match.id
    await night.finish()


@pytest.mark.parametrize("has_begun", [False, True])
@pytest.mark.parametrize("fate", ["deleted", "locked"])
async def test_a_match_whose_thread_is_lost_moves_to_the_channel(club, night, fate, has_begun):
    await night.begin(3)
    (match,) = night.matches
    if has_begun:
        await night.ready(match)
    await (club.lock(match.channel) if fate == "locked" else club.backend("delete_channel", match.channel.id))
    await night.settle()
    (moved,) = night.matches
    assert (moved.id, moved.channel) == (match.id, club.channel)
    await night.finish()


@pytest.mark.parametrize("is_drawn", [False, True])
@pytest.mark.usefixtures("daily_cleanups")
async def test_one_that_loses_its_channel_before_any_game_is_called_off_and_refunded(club, night, is_drawn):
    await (night.begin if is_drawn else night.open)(entry="100")
    await club.backend("delete_channel", club.channel.id)
    await club.wait((7 * 86_400 + 60) * is_drawn)
    assert night.column("ending") == "no channel"
    assert night.chips() == [(1000, 0)] * 4


async def test_a_deleted_message_is_posted_again(club, night):
    await night.begin()
    await club.backend("delete_message", club.channel.id, night.message.id)
    await night.win(night.matches[0])
    assert "who resigned" in night.text


async def test_an_entrant_at_their_limit_of_open_games_still_gets_their_matches(club, night):
    for number in range(20):
        club.channel = club.guild.create_text_channel(f"room-{number}")
        if not (await club.slash(club.ann, "cricket solo", clock="day")).response.attachments:
            break
    assert "already" in private(await club.slash(club.ann, "cricket solo"))
    await night.begin()
    assert "Semi-final" in private(await club.slash(club.ann, "games"))
    await night.finish()


async def play_league(night, beats):
    while matches := night.matches:
        pair = [name(each)[0] for each in matches[0].players]
        assert night.column("status") == "playing" and not night.trophies
        await night.win(matches[0], matches[0].players["".join(pair) not in beats.split()])


async def test_a_three_way_tie_shares_the_title_and_the_pot(night):
    await night.begin(format="league", entry="100")
    await play_league(night, "AB BC CA AD BD CD")
    assert "**Ann**, **Bob** and **Cat** share the title" in night.text
    assert night.chips() == [(1034, 0), (1033, 0), (1033, 0), (900, 0)]


async def test_players_who_are_level_are_split_by_their_own_match(night):
    await night.begin(format="league", entry="100")
    await play_league(night, "BA AC AD BD CB DC")
    assert "1, Bob, 4 points; 2, Ann, 4 points" in night.bracket
    assert night.chips()[:2] == [(1020, 0), (1180, 0)]


async def test_a_tie_in_a_league_is_a_point_each(night):
    await night.begin(3, format="league")
    await night.tie(*night.matches)
    assert "tied with" in night.text and night.bracket.count(", 1 point") == 2


async def test_a_restart_at_every_step_loses_and_doubles_nothing(club, night):
    await night.open(entry="100")
    await club.restart()
    await night.press(club.ann, "Start")
    while night.column("status") != "over":
        await club.restart()
        await night.settle()
        await night.win(night.matches[0])
    await club.restart()
    await night.settle()
    assert (len(club.channel.threads), len(night.trophies)) == (2, 1)
    assert club.sql("SELECT count(*) FROM games") == [(3,)]


async def test_an_announcement_that_discord_refuses_is_made_later(club, night):
    await night.begin(3)
    await night.win(*night.matches)
    (final,) = night.matches
    await night.ready(final)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=400, times=None)
    await night.win(final)
    assert not night.trophies
    club.env.backend.faults.clear()
    await club.restart()
    await night.settle()
    assert len(night.trophies) == 1


async def test_a_new_season_waits_for_a_pot(club, night):
    await night.open(entry="100")
    assert "`/tournament cancel`" in private(await club.slash(club.mod, "parlour reset"))


@pytest.mark.logs_errors
async def test_one_whose_stored_state_is_damaged_is_set_aside_and_refunded(club, night):
    await night.begin(entry="100")
    club.sql("UPDATE tournaments SET matches = '[{'")
    await club.wait(200)
    assert night.chips() == [(1000, 0)] * 4 and "set aside" in night.text


@pytest.mark.parametrize(
    ("is_over", "damage", "repair", "report"),
    [
        (False, "tournaments SET prize = 1", "tournaments SET prize = 0", "but its pot is 301"),
        (False, "tournaments SET due_at = NULL", "tournaments SET due_at = 1e12", "has no deadline"),
        (False, "tournaments SET status = 'open'", "tournaments SET status = 'playing'", "is not in play"),
        (
            True,
            "entrants SET winnings = winnings + 1",
            "entrants SET winnings = winnings - 1",
            "paid out 303",
        ),
        (True, "entrants SET winnings = 200 - winnings", "entrants SET winnings = 200 - winnings", "changed"),
    ],
)
async def test_the_audit_notices(club, night, is_over, damage, repair, report):
    await night.begin(3, entry="100")
    if is_over:
        await night.finish()
    club.sql(f"UPDATE {damage}")
    with snapshot(club.database) as tx:
        assert report in " ".join(audit_chips(tx).differences)
    club.sql(f"UPDATE {repair}")
