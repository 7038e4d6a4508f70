"""Discord failing, and servers changing under a game."""

import pytest

from tests.mishaps.test_players import settled
from tests.support import messages
from tests.support.club import private


async def board_is_current(club):
    """A board posted afresh comes straight from the store."""
    shown = messages.alt_text(club.board())
    await club.slash(club.cat, "game show")
    return shown == messages.alt_text(club.board())


@pytest.mark.parametrize("status", [429, 500, 403])
async def test_a_move_stands_once_when_every_edit_fails_and_the_board_comes_back(club, table, status):
    move, entries, stale = await table.next_move(), table.entries(), club.picture()
    club.env.inject_error("POST", "/interactions/*", status=status)
    club.env.inject_error("PATCH", "*", status=status, times=None)
    await table.press(move)
    assert (table.entries(), club.picture()) == (entries + 1, stale)
    club.env.backend.faults.clear()
    await club.wait(3)
    assert table.entries() == entries + 1
    assert club.picture() != stale
    assert await board_is_current(club)


async def test_a_deleted_board_is_posted_again(club, table):
    await club.mod.delete(club.board())
    await club.slash(club.ann, "game show")
    await table.move()
    await club.mod.delete(club.board())
    await club.wait(200)
    assert await board_is_current(club)


async def test_a_finished_board_that_was_deleted_stays_deleted(club, table):
    await table.stop()
    await club.mod.delete(club.board())
    posted = len(club.public())
    await club.restart()
    assert len(club.public()) == posted


async def test_a_result_that_never_reached_its_board_is_shown_at_the_next_start_and_only_then(club, table):
    club.env.inject_error("PATCH", "*", status=500, times=None)
    await table.stop()
    # Other play goes on, so that this is far from the last change.
    await club.wait(120)
    await club.slash(club.cat, "roquet start", club.guild.create_text_channel("other"))
    assert "Rematch" not in club.buttons()
    await club.env.bot.close()
    club.env.backend.faults.clear()
    await club.restart()
    assert "Rematch" in club.buttons()
    sent = len(club.env.http_requests)
    await club.restart()
    assert [each.path for each in club.env.http_requests[sent:] if str(club.channel.id) in each.path] == []


async def test_nobody_times_out_while_their_server_is_unavailable(club, table):
    entries = table.entries()
    await club.backend("emit", "GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.wait(3000)
    assert table.entries() == entries


async def test_a_buried_board_moves_to_the_bottom(club, table):
    buried = club.board()
    for _ in range(8):
        await club.cat.send(club.channel, "chat")
    await table.move()
    assert club.public()[-1].id == club.board().id
    assert buried.id not in [message.id for message in club.public()]


async def test_a_game_whose_server_removes_the_bot_is_closed_and_settled(club, table):
    await club.backend("remove_guild", club.guild.id)
    assert settled(club)


async def test_without_attach_files_play_goes_on_as_text(club, table):
    await club.deny(attach_files=True)
    await club.slash(club.ann, "game show")
    assert not club.board().attachments
    assert "Parlour lacks Attach Files" in club.text()
    assert "**Attach Files**" in private(await club.slash(club.mod, "parlour check"))
    entries = table.entries()
    await club.wait(200)
    assert table.entries() > entries
    assert not club.board().attachments


async def test_without_send_messages_play_goes_on(club, table):
    assert "every permission" in private(await club.slash(club.mod, "parlour check"))
    await club.deny(send_messages=True)
    entries = table.entries()
    await table.move()
    assert table.entries() > entries
    assert "Parlour lacks Send Messages" in club.text()
    await club.wait(3600)
    assert "Rematch" in club.buttons()


async def test_a_deadline_long_after_the_last_press_still_updates_the_board(club, table):
    await table.move()
    await club.gateway_event("shard_disconnect", 0)
    await club.wait(16 * 60)
    await club.gateway_event("shard_resumed", 0)
    stale, entries = club.board(), table.entries()
    await club.wait(200)
    assert table.entries() > entries
    assert club.board().id == stale.id
    assert messages.text(club.board()) != messages.text(stale)
    assert await board_is_current(club)


@pytest.mark.parametrize("code", [30046, 50083], ids=["too old to edit", "in an archived thread"])
async def test_a_board_that_cannot_be_edited_is_posted_afresh(club, table, code):
    old = club.board()
    club.env.inject_error("PATCH", f"/channels/*/messages/{old.id}", status=400, code=code, times=None)
    await club.restart(outage=2 * 3600)
    await club.wait(1)
    assert club.board().id != old.id
    await table.move()
    assert await board_is_current(club)


async def test_moves_stay_outside_the_overall_rate_limit_after_a_restart(club, table):
    await club.wait(1)
    await table.move()
    await club.restart()
    sent = len(club.env.http_requests)
    for _ in range(3):
        await table.move()
    assert [each.path for each in club.env.http_requests[sent:] if each.path.startswith("/channels")] == []
