"""Staying under Discord's 50 requests a second. discord.py only backs off once it has been refused."""

import asyncio

_A_SECOND, _BURST = 35, 12


class Pace:
    def __init__(self) -> None:
        self._rested_at = 0.0
        self._one_at_a_time = asyncio.Lock()

    @property
    def has_room(self) -> bool:
        """Whether over half of a burst is still to be had."""
        return self._rested_at - asyncio.get_running_loop().time() < _BURST / _A_SECOND / 2

    async def wait(self, *, urgent: bool = False) -> None:
        """Wait until one more request may be sent. An `urgent` one, which a member awaits, goes first."""
        if urgent:
            return await self._take_slot()
        async with self._one_at_a_time:
            return await self._take_slot()

    async def _take_slot(self) -> None:
        now = asyncio.get_running_loop().time()
        self._rested_at = max(self._rested_at, now) + 1 / _A_SECOND
        if (delay := self._rested_at - now - _BURST / _A_SECOND) > 0:
            await asyncio.sleep(delay)
