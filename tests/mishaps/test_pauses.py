"""A game that cannot be played where it is keeps its stakes and its score, and can be moved."""

import pytest

from tests.games.cricket.playing import challenge, mover, past_the_toss
from tests.games.kings import playing as kings
from tests.mishaps.tables import TABLES, Craps
from tests.mishaps.test_players import settled
from tests.support import messages
from tests.support.club import panel, private

DAY = 86_400


@pytest.fixture(params=TABLES)
async def threaded(request, club):
    """A table in a thread of `club.parent`."""
    await club.backend("create_thread", club.channel.id, "table", club.ann.id)
    club.parent, (club.channel,) = club.channel, club.channel.threads
    table = TABLES[request.param](club)
    await table.begin()
    return table


def stakes(club):
    return club.chips(club.ann), club.chips(club.bob)


async def bring_here(club, member, channel):
    listing = await club.slash(member, "games", channel)
    return private(await club.press(member, "Bring it here", panel(listing)))


async def test_a_locked_thread_pauses_its_game_and_unlocking_gives_a_full_turn(club, threaded):
    await club.wait(30)
    entries, held = threaded.entries(), stakes(club)
    await club.lock(club.channel)
    await club.wait(900)
    assert (threaded.entries(), stakes(club)) == (entries, held)
    told = club.public(club.parent)[-1].content
    assert "is paused" in told and f"<@{club.ann.id}>" in told and f"<@{club.bob.id}>" in told
    await club.lock(club.channel, False)
    assert "going again" in club.public()[-1].content
    await club.wait(55)
    assert threaded.entries() == entries
    await club.wait(200)
    assert threaded.entries() > entries


async def test_a_lock_that_is_seen_only_in_refusals_pauses_before_a_turn_is_lost(club, threaded):
    await club.wait(30)
    entries, held = threaded.entries(), stakes(club)
    await club.restart()
    for method in ("POST", "PATCH"):
        club.env.inject_error(method, f"/channels/{club.channel.id}/*", status=403, code=160005, times=None)
    await club.wait(3600)
    assert (threaded.entries(), stakes(club)) == (entries, held)
    assert "its thread is locked" in private(await club.slash(club.ann, "games", club.parent))


async def test_a_game_is_brought_out_of_a_locked_thread_and_its_old_board_says_where(club, threaded):
    thread, move = club.channel, await threaded.next_move()
    old = club.board()
    await club.lock(thread)
    assert "now in this channel" in await bring_here(club, club.ann, club.parent)
    club.channel = club.parent
    assert club.public()[-1].content.startswith(f"<@{club.bob.id}>, your game")
    await club.lock(thread, False)
    refusal = private(await club.press_stale(move.member, move.custom_id, old))
    assert f"/{club.parent.id}/{club.board().id}" in refusal
    entries = threaded.entries()
    await threaded.move()
    assert threaded.entries() > entries


@pytest.mark.parametrize("while_offline", [False, True])
@pytest.mark.usefixtures("daily_cleanups")
async def test_a_deleted_channel_pauses_its_game_for_a_week(club, table, while_offline):
    held, elsewhere = stakes(club), club.guild.create_text_channel("elsewhere")
    if while_offline:
        await club.env.bot.close()
        club.env.backend.subscribers.clear()
        club.env.backend.delete_channel(club.channel.id)
        await club.restart()
    else:
        await club.backend("delete_channel", club.channel.id)
    await club.wait(7 * DAY - 60)
    assert stakes(club) == held
    assert "its channel was deleted" in private(await club.slash(club.bob, "games", elsewhere))
    await club.wait(600)
    assert settled(club)
    # By the rules of Craps, a table that closes is first thrown out.
    assert isinstance(table, Craps) or stakes(club) == ((1000, 0), (1000, 0))


async def test_deleting_the_channel_does_not_escape_a_lost_series(club):
    await challenge(club, format="quick", series=3, stake="1,000")
    await club.resign(club.ann)
    lost, club.channel = club.channel, club.guild.create_text_channel("elsewhere")
    await club.backend("delete_channel", lost.id)
    await bring_here(club, club.bob, club.channel)
    assert "Bob leads the series 1–0" in club.text()
    await club.press(club.bob, "Next match")
    while club.chips(club.bob)[1]:
        await club.resign(club.ann)
    assert stakes(club) == ((0, 0), (2000, 0))


async def test_a_pause_touches_no_other_game(club):
    await past_the_toss(club)
    other = club.guild.create_text_channel("other")
    await club.slash(club.cat, "cricket solo", other)
    await club.backend("delete_channel", other.id)
    entries = club.sql("SELECT count(*) FROM entries WHERE game_id = 1")
    await club.wait(91)
    assert club.sql("SELECT count(*) FROM entries WHERE game_id = 1") > entries


async def test_a_game_is_not_brought_where_a_player_cannot_see_it_or_another_is_playing(club):
    await past_the_toss(club)
    hidden, busy = (club.guild.create_text_channel(name) for name in ("hidden", "busy"))
    await club.deny(club.bob, hidden, view_channel=True)
    assert f"<@{club.bob.id}> cannot see this channel" in await bring_here(club, club.ann, hidden)
    await club.slash(club.cat, "cricket solo", busy)
    assert f"/{busy.id}/{club.board(busy).id}" in await bring_here(club, club.ann, busy)
    assert club.sql("SELECT channel_id FROM games WHERE id = 1") == [(club.channel.id,)]


async def test_moving_a_game_earns_its_mover_no_time(club):
    await past_the_toss(club)
    slow, step = mover(club), club.state().step
    await club.wait(80)
    await bring_here(club, slow, club.guild.create_text_channel("other"))
    await club.wait(11)
    assert club.state().step > step


async def test_where_the_bot_has_no_access_the_board_comes_through_the_press_in_hand(club):
    await kings.begin(club)
    table, old = TABLES["kings"](club), club.board()
    move = await table.next_move()
    await club.restart()
    for method in ("POST", "PATCH", "DELETE"):
        club.env.inject_error(method, f"/channels/{club.channel.id}/*", status=403, code=50001, times=None)
    await table.press(move)
    assert club.board().id != old.id
    assert f"mention <@{club.env.bot.user.id}> to add it" in club.text()
    assert messages.alt_text(club.board()) != messages.alt_text(old)


@pytest.mark.parametrize("threaded", ["cricket"], indirect=True)
async def test_a_paused_board_says_why_and_only_a_players_press_resumes_it(club, threaded):
    await club.lock(club.channel)
    assert "Paused**, because its thread is locked" in club.text()
    assert "not playing" in private(await club.press(club.cat, "Resume"))
    await club.press(club.ann, "Resume")
    assert "time runs out" in club.text()


async def test_a_game_cannot_be_moved_to_and_fro_to_ping_a_rival(club):
    await past_the_toss(club)
    channels = [club.guild.create_text_channel("other"), club.channel]
    answers = [await bring_here(club, club.ann, channels[turn % 2]) for turn in range(6)]
    assert ["now in this channel" in each for each in answers] == [True] * 5 + [False]
