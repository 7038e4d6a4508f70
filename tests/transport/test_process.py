"""`parlour run` as an operator meets it."""

import asyncio
import signal
from urllib.parse import parse_qs, urlparse

import discord
import pytest

from bot import __version__
from bot.ui.board.renderers import ThreadRenderer
from bot.ui.messages.permissions import NEEDED
from tests.loopback import stored
from tests.loopback.limits import Fault
from tests.loopback.payloads import APPLICATION_ID
from tests.loopback.process import BotProcess
from tests.loopback.server import TOKEN
from tests.loopback.world import Member, until

pytestmark = pytest.mark.slow


def syncs(server):
    return sum(call.route == "put_commands" for call in server.calls)


async def test_sigterm_finishes_the_press_in_hand_and_leaves_a_tidy_database(bot, remote, server):
    await bot.start(LOOPBACK_UNHURRIED="1")
    table = await remote.table()
    retried = Fault(500, lambda call: call.route == "answer")
    server.faults.append(retried)
    press = server.press(table.members[0], table.channel.board, "Auto-play")
    await until(lambda: not retried.times)
    assert await bot.stop(signal.SIGTERM) == 0
    assert not bot.database.with_name("parlour.db-wal").exists()
    assert press.replies and remote.recorded(press) == 1
    assert [word for word in ("Traceback", "ERROR", "Unclosed") if word in bot.log] == []


async def test_a_second_process_on_the_database_is_refused_before_it_logs_in(bot, remote, server, tmp_path):
    await bot.start()
    async with BotProcess(server, tmp_path, name="second") as second:
        await second.spawn()
        assert await second.exit_code() == 1
    _version, line = second.log.splitlines()
    assert "another Parlour is already running" in line
    assert sum(call.route == "me" for call in server.calls) == 1
    assert remote.game(await remote.table(), "status") == "live"


async def test_a_bad_token_is_one_line(bot, server):
    await bot.spawn(DISCORD_TOKEN="not.the.token")
    assert await bot.exit_code() == 78
    _version, line = bot.log.splitlines()
    assert "Discord refused DISCORD_TOKEN" in line and "not.the.token" not in line
    assert [call.status for call in server.calls] == [401]


async def test_the_log_begins_with_the_version(bot):
    await bot.start()
    assert bot.log.splitlines()[0].endswith(f"Parlour {__version__} is starting")


async def test_an_unwritable_database_is_one_line(bot, server, tmp_path):
    (tmp_path / "a-file").touch()
    await bot.spawn(PARLOUR_DATABASE=str(tmp_path / "a-file" / "parlour.db"))
    assert await bot.exit_code() == 1
    _version, line = bot.log.splitlines()
    assert "cannot use the database" in line
    assert not server.calls


async def test_the_invite_link_asks_for_what_is_needed_and_no_more(bot):
    await bot.start()
    (link,) = (word for word in bot.log.split() if word.startswith("https://"))
    asked = parse_qs(urlparse(link).query)
    assert asked["client_id"] == [str(APPLICATION_ID)]
    assert asked["scope"] == ["bot applications.commands"]
    assert {name for name, on in discord.Permissions(int(asked["permissions"][0])) if on} == {
        "read_messages" if name == "view_channel" else name for name in NEEDED
    }


async def test_commands_are_synced_only_when_they_have_changed(bot, server):
    async def syncs_after_a_run():
        await bot.start()
        await bot.stop()
        return syncs(server)

    assert await syncs_after_a_run() == 1
    assert await syncs_after_a_run() == 1
    server.rest.commands.pop()
    assert await syncs_after_a_run() == 2
    stored.tamper(bot.database, "UPDATE meta SET value = 'an earlier release' WHERE key = 'commands'")
    assert await syncs_after_a_run() == 3


async def test_the_log_holds_neither_a_token_nor_a_live_seed(bot, remote, server):
    await bot.start(PARLOUR_LOG_LEVEL="DEBUG")
    table, damaged = await remote.table(), await remote.table()
    seeds = [remote.game(each, "seed") for each in (table, damaged)]
    for status, times in ((429, 1), (500, 1), (403, float("inf"))):
        server.faults.append(Fault(status, lambda call: call.route == "answer" or call.bucket, times))
    server.press(table.members[0], table.channel.board, "Auto-play")
    await until(lambda: "its board could not be shown" in bot.log)
    server.faults.clear()
    stored.tamper(bot.database, "UPDATE games SET state = seed WHERE channel_id = ?", damaged.channel.id)
    await server.press(damaged.members[0], damaged.channel.board, "Auto-play").reply()
    await bot.stop()
    assert f"game {remote.game(damaged, 'id')}: its stored state cannot be read" in bot.log
    assert [secret for secret in (TOKEN, "interaction-token", *seeds) if secret in bot.log] == []


async def test_a_backup_taken_in_mid_play_holds_every_earlier_move_and_plays_on(
    bot, remote, server, tmp_path
):
    await bot.start()
    table, target = await remote.table(), tmp_path / "copy.bak"
    await server.slash(Member("Zed"), table.channel, "chips daily").reply()
    for _ in range(5):
        await table.press().answer()
    earlier = stored.recorded(bot.database)
    backing_up = asyncio.create_task(bot.parlour("backup", target))
    for _ in range(300):
        assert await table.press().answer()
        if (await asyncio.wait([backing_up], timeout=0.1))[0]:
            break
    assert await backing_up == (0, f"Backed up to {target}\n")
    assert earlier and set(earlier) <= set(stored.recorded(target))
    assert "clean" in (await bot.parlour("audit", "--database", target))[1]

    await bot.stop()
    restored = tmp_path / "restored.db"
    assert (await bot.parlour("restore", target, "--database", restored))[0] == 0
    await bot.start(PARLOUR_DATABASE=str(restored))
    await until(lambda: stored.board_is_current(server, restored, 1), 40, "the restored board", 0.1)
    for _ in range(50):
        await table.press().answer()
        if len(stored.recorded(restored)) > len(stored.recorded(target)):
            break
    assert len(stored.recorded(restored)) > len(stored.recorded(target))


@pytest.mark.logs_errors
async def test_a_press_that_comes_as_the_bot_stops_leaves_no_work_behind(wire, monkeypatch):
    table, close = await wire.table(), ThreadRenderer.close

    async def close_after_a_press(renderer):
        wire.server.faults.append(retried := Fault(500, lambda call: call.route == "answer"))
        wire.server.press(table.members[0], table.channel.board, "Rules")
        await until(lambda: not retried.times)
        await close(renderer)

    monkeypatch.setattr(ThreadRenderer, "close", close_after_a_press)
    await wire.client.close()
    assert [each for each in asyncio.all_tasks() if "on_interaction" in each.get_name()] == []
