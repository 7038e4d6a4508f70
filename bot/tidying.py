"""The hourly tidy, which also finishes any chore that a stop or a full disk cut short."""

import asyncio
import logging
from collections.abc import Callable, Collection

from bot.host import chores
from bot.host.admin import upkeep
from bot.host.host import Host
from bot.store.engine.errors import StorageError

log = logging.getLogger(__name__)

_TIDY_SECONDS = 3600


class Tidying:
    def __init__(self, host: Host, present: Callable[[], Collection[int] | None]) -> None:
        """`present` gives the servers that the bot is in, or None while that is not known."""
        self._host, self._present = host, present
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._wait_an_hour()
        self._host.tasks.start(self._finish_chores(), "unfinished chores")

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _wait_an_hour(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(
            _TIDY_SECONDS, lambda: self._host.tasks.start(self._tidy(), "the hourly tidy")
        )

    async def _tidy(self) -> None:
        self._wait_an_hour()
        try:
            await self._check_servers()
            await chores.repeat(self._host, upkeep.drop_expired)
        except StorageError as error:
            log.error("the hourly tidy stopped, because %s", error)
        await self._finish_chores()

    async def _check_servers(self) -> None:
        after_id: int | None = 0
        while after_id is not None and (present := self._present()) is not None:
            unnoticed, after_id = await self._host.write(upkeep.check_servers, present, after_id)
            for guild_id in unnoticed:
                await chores.leave(self._host, guild_id)

    async def _finish_chores(self) -> None:
        try:
            await chores.finish_all(self._host)
        except StorageError as error:
            log.warning("unfinished chores will wait for the next hourly tidy, because %s", error)
