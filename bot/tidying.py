"""The hourly tidy."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress

from bot.host.admin import upkeep
from bot.host.host import Host
from games.contract import Refusal

_TIDY_SECONDS = 3600


class Tidying:
    def __init__(self, host: Host, present: Callable[[], Collection[int] | None]) -> None:
        """`present` gives the servers that the bot is in, or None while that is not known."""
        self._host, self._present = host, present
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(
            _TIDY_SECONDS, lambda: self._host.tasks.start(self._tidy(), "the hourly tidy")
        )

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    async def _tidy(self) -> None:
        self.start()
        if (present := self._present()) is not None:
            for guild_id in await self._host.write(upkeep.tidy, present):
                # A refusal here means that a damaged game was set aside. The next tidy catches what is left.
                with suppress(Refusal):
                    await self._host.write(upkeep.removed_from, guild_id)
