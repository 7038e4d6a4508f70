"""Nobody wins, or escapes a loss, by keeping a player out of a game's channel or by timing its resumption."""

from datetime import timedelta

import discord
import pytest

from tests.games.cricket.playing import mover, past_the_toss
from tests.mishaps.test_pauses import DAY, bring_here
from tests.mishaps.test_players import settled

pytestmark = pytest.mark.usefixtures("daily_cleanups")


async def loses_sight(club, member):
    await club.deny(member, view_channel=True)


async def is_timed_out(club, member, seconds=20 * DAY):
    until = (club.env.now() + timedelta(seconds=seconds)).isoformat()
    await club.backend("edit_member", club.guild.id, member.id, {"timed_out_until": until})


async def den_of(club, members):
    """A channel that only they and the bot can see."""
    role = club.guild.create_role("Den", permissions=discord.Permissions.none())
    for id in (club.env.bot.user.id, *(each.id for each in members)):
        await club.backend("add_member_role", club.guild.id, id, role.id)
    sight = {role: True, club.guild.default_role: False}
    overwrites = {each: discord.PermissionOverwrite(view_channel=sees) for each, sees in sight.items()}
    return club.guild.create_text_channel("den", overwrites=overwrites)


async def staked(club):
    """The player whose turn it is, and their rival."""
    await past_the_toss(club, stake="100")
    return (club.ann, club.bob) if mover(club) is club.ann else (club.bob, club.ann)


async def play_alone(club, member):
    """For a quarter of an hour, in which an absent rival on the live clock would forfeit."""
    for _ in range(15):
        moves = [each for each in club.buttons() if each in ("Bat", "Bowl", "Bat first")]
        if moves and mover(club) is member:
            await club.press(member, moves[0])
        await club.wait(60)


@pytest.mark.parametrize("is_shut_out", [loses_sight, is_timed_out])
async def test_a_game_waits_one_week_in_all_for_a_player_who_is_shut_out(club, is_shut_out):
    absent, rival = await staked(club)
    step = club.state().step
    await club.slash(absent, "notify", pings="off")
    await is_shut_out(club, absent)
    await club.wait(3 * DAY)
    await club.press(rival, "Resume")
    await club.wait(3 * DAY)
    assert club.state().step == step and "cannot use its channel" in club.text()
    await club.wait(DAY + 600)
    await club.slash(rival, "game show")
    assert "Paused" not in club.text()
    await club.wait(DAY)
    assert club.state().step > step


async def test_whoever_ends_a_long_pause_cannot_run_out_an_absent_rivals_clock(club):
    cheat, rival = await staked(club)
    await is_timed_out(club, cheat, 80)
    await club.wait(9 * 3600)
    await club.press(cheat, "Resume")
    await play_alone(club, cheat)
    assert mover(club) is rival and club.chips(rival) == (900, 100)
    await club.wait(DAY + 3600)
    assert settled(club)


async def test_a_player_cannot_use_up_the_wait_that_is_due_to_their_rival(club):
    cheat, rival = await staked(club)
    await is_timed_out(club, cheat, 80)
    await club.wait(7 * DAY + 75)
    await loses_sight(club, rival)
    await play_alone(club, cheat)
    await club.wait(2 * DAY)
    assert club.chips(rival) == (900, 100) and "cannot use its channel" in club.text()


async def test_a_loser_who_hides_and_then_deletes_the_channel_gets_no_refund(club):
    cheat, rival = await staked(club)
    lost, club.channel = club.channel, club.guild.create_text_channel("other")
    for channel in (lost, club.channel):
        await club.deny(cheat, channel, view_channel=True)
    await club.wait(7 * DAY)
    await club.backend("delete_channel", lost.id)
    await club.wait(3600)
    assert "now in this channel" in await bring_here(club, rival, club.channel)
    await club.wait(2 * DAY)
    assert club.chips(rival) == (1100, 0)


async def test_moving_a_slow_game_renews_nobodys_clock(club):
    await club.slash(club.ann, "kings start", clock="day")
    for each in (club.bob, club.cat):
        await club.press(each, "Join")
    await club.press(club.ann, "Start")
    await club.wait(DAY - 600)
    channels = [club.guild.create_text_channel("other"), club.channel]
    for turn, each in enumerate((club.ann, club.bob, club.cat)):
        await bring_here(club, each, channels[turn % 2])
    await club.wait(700)
    assert club.sql("SELECT entries FROM games") == [(1,)]


@pytest.mark.parametrize("is_hidden", [False, True])
async def test_a_player_is_told_in_the_system_channel_only_of_a_public_game(club, is_hidden):
    system = club.guild.create_text_channel("general")
    await club.backend("edit_guild", club.guild.id, {"system_channel_id": system.id})
    club.channel = await den_of(club, [club.ann, club.bob]) if is_hidden else club.channel
    absent, _ = await staked(club)
    await loses_sight(club, absent)
    await club.wait(100)
    assert [each.content.startswith(f"<@{absent.id}>") for each in club.public(system)] == [True] * (
        not is_hidden
    )
