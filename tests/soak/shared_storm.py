"""The same storm over two processes and a standby, on a PostgreSQL server that also crashes."""

import asyncio
import itertools
import time
from contextlib import asynccontextmanager

from tests.loopback.process import BotProcess
from tests.loopback.world import until
from tests.soak import mishaps
from tests.soak.storm import Storm


@asynccontextmanager
async def crashed_servers(storm):
    await asyncio.to_thread(storm.postgres.crash)
    try:
        yield
        # The longer of these outlasts a lease.
        await asyncio.sleep(storm.random.choice((0, 1, 12)))
    finally:
        await asyncio.to_thread(storm.postgres.start)


class SharedStorm(Storm):
    """`bots` holds the owner of each shard, and then the standby, which waits for the next to be killed."""

    def __init__(self, folder, seed, postgres):
        super().__init__(folder, seed)
        self.postgres, address = postgres, postgres.new_address()
        self.bots = [BotProcess(self.server, folder, database=address, shards=[each]) for each in (0, 1, 0)]
        self.bot = self.bots[0]
        others = (mishaps.locked_threads, mishaps.refused_uploads, mishaps.stepped_clocks)
        self._mishaps = itertools.cycle(
            [each for other in others for each in (crashed_servers, other)] + [None]
        )

    async def _timed_start(self):
        began = time.monotonic()
        await asyncio.gather(*(bot.start() for bot in self.bots[:2]))
        start_up = time.monotonic() - began
        await self._start_standby()
        return start_up

    async def _start_standby(self):
        before = self.bot.log.count("standing by")
        await self.bots[-1].spawn()
        await until(lambda: self.bot.log.count("standing by") > before, 60, "the standby", 0.2)

    async def _live_and_die(self, start_up):
        standby = self.bots[-1]
        (shard,) = standby.shards
        self.bot = self.bots[shard]
        await self._live()
        if self.counts["kills"] % 4 == 2:
            self.counts["standbys_killed"] += 1
            await self._kill(standby)
        else:
            await self._kill(killed := self.bot)
            died_at = time.monotonic()
            await until(standby.shards_held, 90, "the standby to take over", 0.1)
            seconds = round(time.monotonic() - died_at, 1)
            self.counts["slowest_takeover_seconds"] = max(self.counts["slowest_takeover_seconds"], seconds)
            self.bot = self.bots[shard] = standby
            self.bots[-1], killed.shards = killed, [1 - shard]
        await self._start_standby()
