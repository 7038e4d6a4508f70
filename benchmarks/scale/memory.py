"""What discord.py keeps in memory for each server that the bot is in."""

import asyncio
import tempfile
from pathlib import Path

import psutil

from tests.loopback.process import BotProcess
from tests.loopback.server import Loopback
from tests.loopback.world import Member, new_id

_SHARDS = 4
_CHANNELS, _ROLES = 30, 20


async def servers_mb(servers: int) -> float:
    many, few = await asyncio.gather(_bytes_held(_SHARDS + servers), _bytes_held(_SHARDS))
    return round((many - few) / 1e6, 1)


async def _bytes_held(servers: int) -> int:
    with tempfile.TemporaryDirectory(prefix="parlour-bench-") as folder:
        async with Loopback(_SHARDS) as server, BotProcess(server, Path(folder)) as bot:
            for _ in range(servers):
                (guild := server.add_guild()).roles = [new_id() for _ in range(_ROLES)]
                for number in range(_CHANNELS):
                    guild.add_channel(name=f"channel-{number}")
            await bot.start()
            # A shard's events arrive in order, so once it answers it has read all of its servers.
            for guild in server.guilds[-_SHARDS:]:
                for _ in range(20):
                    if await server.slash(Member("Ann"), guild.channels[0], "help").answer(3):
                        break
                else:
                    raise TimeoutError(f"shard {guild.shard} never answered")
            return int(psutil.Process(bot.process.pid).memory_info().rss)
