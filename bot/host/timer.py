"""The one timer that serves every deadline."""

import asyncio
import math
from collections.abc import Awaitable, Callable

from bot.runtime.tasks import Tasks


class Timer:
    def __init__(
        self, now: Callable[[], float], tasks: Tasks, tick: Callable[[], Awaitable[float | None]]
    ) -> None:
        """`tick` deals with all that is due, and returns when it is next wanted."""
        self._now, self._tasks, self._tick = now, tasks, tick
        self.is_running = False
        self._handle: asyncio.Handle | None = None
        self._due = math.inf
        self._ticking = False

    def start(self) -> None:
        self.stop()
        self.is_running = True
        self.ring_by(self._now())

    def stop(self) -> None:
        self.is_running, self._due = False, math.inf
        if self._handle is not None:
            self._handle.cancel()

    def ring_by(self, due: float) -> None:
        if due >= self._due or not self.is_running:
            return
        if self._handle is not None:
            self._handle.cancel()
        self._due = due
        loop, delay = asyncio.get_running_loop(), due - self._now()
        # What is already due takes no timer, since two that coincide can stall SimCord for seconds.
        self._handle = loop.call_later(delay, self._ring) if delay > 0 else loop.call_soon(self._ring)

    def _ring(self) -> None:
        self._due = math.inf
        if not self._ticking:
            self._ticking = True
            self._tasks.start(self._run(), "the clocks")

    async def _run(self) -> None:
        try:
            next_due = await self._tick()
        finally:
            self._ticking = False
        if next_due is not None:
            self.ring_by(next_due)
