"""Work that goes on in the background, kept track of so that a shutdown can wait for it."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, Any], name: str) -> asyncio.Task[Any]:
        task = asyncio.create_task(work, name=name)
        self.adopt(task)
        task.add_done_callback(_log_failure)
        return task

    def adopt(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def finish(self, seconds: float) -> None:
        """Wait that long for everything to end, then cancel the rest."""
        loop = asyncio.get_running_loop()
        give_up_at = loop.time() + seconds
        while (others := self._running - {asyncio.current_task()}) and loop.time() < give_up_at:
            await asyncio.wait(others, timeout=give_up_at - loop.time())
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)


def _log_failure(task: asyncio.Task[Any]) -> None:
    if not task.cancelled() and (error := task.exception()) is not None:
        log.error("%s failed", task.get_name(), exc_info=error)
