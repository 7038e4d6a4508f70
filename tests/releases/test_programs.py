"""The bot in a program of somebody else's, on SimCord as it comes, without the tests' own speed-ups."""

import simcord

from bot.app import create_bot
from bot.settings import Settings


async def test_starting_waits_for_no_timer(tmp_path):
    env = simcord.Env(create_bot(Settings(database=tmp_path / "parlour.db")))
    before = env.now()
    await env.start()
    try:
        # SimCord moves its clock only to fire a timer, and gives up on a start that takes five seconds.
        assert env.now() == before
    finally:
        await env.bot.close()
        await env.shutdown()
