"""`parlour run` reaching Discord, and reaching it again."""

import os
import ssl
import subprocess

import pytest
from aiohttp import web

from tests import CHECKOUT
from tests.loopback.process import BotProcess
from tests.loopback.world import until

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("mishaps", [[503, "hang up"], ["hang up", "hang up"]], ids=["log-in", "resume"])
async def test_a_gateway_that_fails_as_the_bot_reconnects_is_tried_again(bot, remote, server, mishaps):
    await bot.start()
    table = await remote.table()
    server.gateway.mishaps += mishaps
    server.gateway.drop(0)
    await bot.connected([0])
    assert not server.gateway.mishaps
    assert server.gateway.identified + server.gateway.resumed == 2
    press = server.press(table.members[0], table.channel.board, "Auto-play")
    await press.reply()
    assert remote.recorded(press) == 1


async def test_with_no_log_ins_left_the_bot_waits_and_can_still_be_stopped(bot, server):
    server.gateway.log_ins["remaining"] = 0
    await bot.spawn()
    await until(lambda: "allows 0 more log-ins today, so the next waits 86400 s" in bot.log, 60)
    assert await bot.stop() == 0
    assert server.gateway.identified == 0
    assert "Traceback" not in bot.log


async def test_the_last_log_ins_are_spread_over_the_rest_of_the_day(bot, server):
    await bot.start()
    server.gateway.log_ins |= {"remaining": 10, "reset_after": 10_000}
    server.gateway.drop(0, resumable=False)
    await bot.connected([0])
    assert "allows 10 more log-ins today, so the next waits 1 s" in bot.log
    assert server.gateway.identified == 2


async def test_a_certificate_that_cannot_be_verified_is_named(server, tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    runner = web.AppRunner(web.Application())
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    server.port = runner.addresses[0][1]
    async with BotProcess(server, tmp_path) as bot:
        await bot.spawn(LOOPBACK_SCHEME="https")
        assert await bot.exit_code() == 1
    await runner.cleanup()
    _version, line = bot.log.splitlines()
    assert "certificate cannot be verified: self" in line


async def test_too_old_an_sqlite_is_refused_before_logging_in(bot, server, tmp_path):
    # Python runs this file as it starts, if it is on the path.
    (tmp_path / "sitecustomize.py").write_text("import sqlite3; sqlite3.sqlite_version_info = (3, 34, 1)")
    await bot.spawn(PYTHONPATH=os.pathsep.join(map(str, (tmp_path, CHECKOUT))))
    assert await bot.exit_code() == 1
    _version, line = bot.log.splitlines()
    assert "Parlour needs 3.36 or later" in line
    assert not server.calls and not bot.database.exists()
