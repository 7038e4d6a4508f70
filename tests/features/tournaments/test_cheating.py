"""Ways of winning a tournament, or of undoing its loss, that are not play."""

import json

import discord
import pytest

from tests.features.tournaments.night import Night
from tests.features.tournaments.test_fairness import reach_the_final, titles
from tests.host.admin.test_privacy import delete
from tests.mishaps.test_pauses import DAY, bring_here
from tests.mishaps.test_shutting_out import den_of
from tests.support import messages
from tests.support.club import panel, private


def moderator(club):
    role = club.guild.create_role("Moderators", permissions=discord.Permissions(manage_messages=True))
    return club.member("Max", roles=[role])


async def test_whoever_hurries_a_pot_cannot_then_enter_it(club, night):
    friend = club.member("Friend")
    await night.open(3, organiser=friend, entry="100", starts="7d")
    assert "Manage Messages" in private(await night.press(friend, "Start"))
    await night.press(club.mod, "Start")
    assert "no new entrants" in private(await club.press_stale(club.mod, "tournament:join:1", night.message))
    assert night.column("status") == "check-in" and "Join" not in messages.buttons(night.message)


async def test_a_private_thread_cannot_hold_a_pot(club):
    await club.backend("create_thread", club.channel.id, "table", club.ann.id, type=12)
    (thread,) = club.channel.threads
    for member_id in (club.env.bot.user.id, club.ann.id):
        await club.backend("add_thread_member", thread.id, member_id)
    assert "private thread" in private(await club.slash(club.ann, "tournament create", thread, entry="500"))
    await club.slash(club.ann, "tournament create", thread)
    assert club.sql("SELECT entry FROM tournaments") == [(0,)]


async def test_ready_and_withdrawals_alone_win_no_title_prize_or_rating(club, night):
    await night.begin(3, organiser=club.mod, prize="300", venue="here")
    (match,) = night.matches
    await night.ready(match)
    for member in (each for each in night.members[:3] if each is not match.players[0]):
        await club.press(member, "Yes, withdraw", panel(await club.slash(member, "tournament withdraw")))
    await night.settle()
    assert "no game was played" in night.text and club.chips(match.players[0])[0] in (0, 1000)
    assert not club.sql("SELECT 1 FROM rated_seats")


async def test_the_question_says_that_entries_come_back_if_nothing_is_played(club, night):
    await night.begin(entry="500")
    asked = messages.text(panel(await club.slash(club.bob, "tournament withdraw")))
    assert "500 chips comes back only if no game at all is played" in asked


async def test_a_final_whose_channel_is_deleted_is_played_out_elsewhere(club, night):
    final = await reach_the_final(night, club.dev, entry="500")
    await night.ready(final)
    await club.backend("delete_channel", club.channel.id)
    await club.wait(3600)
    assert night.chips() == [(500, 500)] * 4
    night.channel = club.guild.create_text_channel("elsewhere")
    await bring_here(club, final.players[0], night.channel)
    await club.wait(15)
    assert "Final" in night.bracket
    await night.win(night.matches[0], final.players[0])
    assert [club.chips(each) for each in final.players] == [(1900, 0), (1100, 0)]
    assert len(night.trophies) == 1


async def test_the_other_matches_follow_the_first_that_is_brought_out_of_a_deleted_channel(club, night):
    await night.begin(entry="100")
    first = night.matches[0]
    await club.backend("delete_channel", club.channel.id)
    night.channel = club.guild.create_text_channel("elsewhere")
    await bring_here(club, first.players[0], night.channel)
    await club.wait(15)
    await night.finish()
    assert club.chips(club.ann) == (1180, 0)


@pytest.mark.usefixtures("daily_cleanups")
async def test_a_leader_who_has_finished_keeps_their_place_when_nobody_plays_on_elsewhere(club, night):
    await night.begin(3, format="league", entry="100", venue="here")
    first, second, _ = (set(each["players"]) for each in json.loads(night.column("matches")))
    leader = night.members[(first & second).pop()]
    for _ in range(2):
        await night.win(night.matches[0], leader)
    await club.backend("delete_channel", club.channel.id)
    await club.wait(7 * DAY + 60)
    assert club.chips(leader) == (1110, 0) and night.column("ending") == "won"


async def test_a_beaten_moderator_cannot_cancel_by_deleting_their_data(club, night):
    night.members[3] = beaten = moderator(club)
    await reach_the_final(night, beaten, entry="500")
    await delete(club, beaten)
    assert "Manage Server" in private(await club.slash(beaten, "tournament cancel"))


async def test_a_hidden_tournament_does_not_take_the_servers_title(club, night):
    await night.begin(3, venue="here")
    await night.finish()
    role = club.guild.create_role("Den", permissions=discord.Permissions.none())
    await club.backend("add_member_role", club.guild.id, club.env.bot.user.id, role.id)
    members = [club.member(each, roles=[role]) for each in ("Eve", "Finn", "Gus")]
    overwrites = {role: discord.PermissionOverwrite(view_channel=True)}
    overwrites[club.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
    den = Night(club, club.guild.create_text_channel("den", overwrites=overwrites))
    den.members = members
    await den.begin(3, organiser=members[0], venue="here")
    await den.finish()
    await night.open(0)
    await den.open(0, organiser=members[0])
    assert "**Ann** holds the title" in night.text and "**Eve** holds the title" in den.text
    assert "Past" not in await titles(club, club.ann)


async def test_an_organiser_who_is_shut_out_of_the_channel_cannot_join(club):
    night = Night(club, club.guild.create_text_channel("den"))
    await night.open(3, organiser=club.dev, entry="100")
    await club.deny(club.dev, night.channel, view_channel=True)
    copy = panel(await club.slash(club.dev, "tournament show"))
    assert "join it there" in private(await club.press(club.dev, "Join", copy))


async def test_a_match_that_was_held_gives_until_the_time_that_was_promised(club, night):
    side = Night(club, club.guild.create_text_channel("side"))
    await side.begin(game="kings")
    await night.begin(entry="500")
    await side.cancel()
    await club.wait(49 * 60)
    assert [match.status for match in night.matches] == ["waiting"] * 2
    await club.wait(90)
    assert "by lot" in night.text


async def test_a_finalist_who_is_shut_out_does_not_forfeit_and_can_play_elsewhere(club, night):
    final = await reach_the_final(night, club.dev, entry="500")
    cheat, victim = final.players
    await club.deny(victim, view_channel=True)
    await club.press(cheat, "Ready", night.board(final))
    await club.wait(900)
    assert night.column("status") == "playing"
    final.channel = club.guild.create_text_channel("elsewhere")
    await bring_here(club, victim, final.channel)
    await club.press(victim, "Ready", night.board(final))
    await club.resign(cheat, final.channel)
    await night.settle()
    assert club.chips(victim) == (1900, 0)


async def test_a_tournament_does_not_follow_a_match_where_it_could_not_be_played(club, night):
    await night.begin(entry="100", venue="here")
    (first,) = night.matches
    den, side = await den_of(club, first.players), Night(club, club.guild.create_text_channel("side"))
    await side.open(0, organiser=club.dev)
    await club.backend("delete_channel", club.channel.id)
    club.channel = side.channel
    assert "cannot see this channel" in await bring_here(club, first.players[0], den)
    assert "already has one" in await bring_here(club, first.players[0], side.channel)


async def test_a_hidden_tournament_is_not_brought_into_the_open_and_a_manager_can_cancel_it(club):
    night = Night(club, await den_of(club, club.members))
    await night.begin(entry="100", venue="here")
    (first,) = night.matches
    await club.backend("delete_channel", night.channel.id)
    assert "a private one" in await bring_here(club, first.players[0], club.channel)
    await club.press(club.mod, "Cancel it", panel(await club.slash(club.mod, "tournament cancel")))
    assert night.chips() == [(1000, 0)] * 4


async def test_whoever_moves_a_tournament_hours_later_cannot_win_by_the_others_absence(club, night):
    await night.begin(3, entry="100", venue="here")
    (first,) = night.matches
    await club.backend("delete_channel", club.channel.id)
    await club.wait(9 * 3600)
    night.channel = club.guild.create_text_channel("elsewhere")
    await bring_here(club, first.players[0], night.channel)
    await club.wait(15)
    await night.win(night.matches[0])
    await club.press(first.players[0], "Ready", night.board(night.matches[0]))
    await club.wait(3600)
    assert night.column("status") == "playing"


async def test_a_live_night_waits_a_quarter_of_an_hour_for_a_player_however_busy_the_lists_are(club, night):
    await night.begin(3, entry="100", venue="here")
    (match,) = night.matches
    cheat, victim = match.players
    await club.deny(victim, view_channel=True)
    await club.press(cheat, "Ready", night.board(match))
    await club.wait(255)
    other = club.guild.create_text_channel("other")
    for _ in range(60):
        await cheat.slash(other, "chips top")
    await club.wait(600)
    assert "cannot use its channel" in messages.text(night.board(match))
    await club.wait(700)
    assert [each.id for each in night.matches] != [match.id]
