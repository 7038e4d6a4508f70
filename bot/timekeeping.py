"""Keeping the game clocks fair across outages, restarts, and steps of the machine's clock."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress

from bot.host.admin import downtime
from bot.host.host import Host
from bot.host.tables.deadlines import LONG_SECONDS
from bot.runtime.clock import Clock
from bot.store.engine.errors import StorageError

log = logging.getLogger(__name__)

_NOTE_AWAKE_SECONDS = 3600


class Timekeeping:
    def __init__(self, host: Host, clock: Clock) -> None:
        self._host, self._clock = host, clock
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._host.wake()
        self._host.tasks.start(self._after_start(), "checking the clocks")

    def stop(self) -> None:
        self._host.sleep()
        if self._timer is not None:
            self._timer.cancel()

    def hear(self, sent_at: float) -> None:
        """Set the time by Discord's. The clocks that were running then start again."""
        if step := self._clock.hear(sent_at):
            log.warning("the time has been moved by %+.0f seconds to match Discord's", step)
            self._host.wake()
            self._host.tasks.start(self._make_up_for(step, None), "restarting the clocks")

    def lose(self, guild_ids: Collection[int]) -> None:
        self._host.outages.lose(guild_ids, self._host.now())

    def regain(self, guild_ids: Collection[int]) -> None:
        now = self._host.now()
        if long_away := {each for each in guild_ids if self._host.outages.regain(each, now) >= LONG_SECONDS}:
            self._host.tasks.start(self._make_up_for(LONG_SECONDS, long_away), "restarting the clocks")

    async def _after_start(self) -> None:
        asleep = await self._host.read(downtime.seconds_asleep)
        await self._make_up_for(asleep, None)
        await self._note_awake()

    async def _make_up_for(self, seconds: float, guild_ids: Collection[int] | None) -> None:
        """Short clocks see to themselves as they fall due. These would fall due too soon, or far too late."""
        if seconds >= LONG_SECONDS:
            await self._host.restart_clocks(await self._host.read_long(downtime.day_clocks, guild_ids))
        else:
            await self._host.restart_clocks(await self._host.read_long(downtime.set_in_the_future))

    async def _note_awake(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(
            _NOTE_AWAKE_SECONDS, lambda: self._host.tasks.start(self._note_awake(), "noting the time")
        )
        with suppress(StorageError):
            await self._host.write(downtime.note_awake)
