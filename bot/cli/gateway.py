"""Staying connected to Discord's gateway, without using up the day's log-ins.

It wraps the one private function through which discord.py opens every connection, so only `parlour run`,
which owns its process, installs it.
"""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import discord
from discord.backoff import ExponentialBackoff
from discord.gateway import DiscordWebSocket, ReconnectWebSocket

log = logging.getLogger(__name__)


@contextmanager
def patient(bot: discord.AutoShardedClient) -> Iterator[None]:
    original, connect, log_ins = (
        vars(DiscordWebSocket)["from_client"],
        DiscordWebSocket.from_client,
        _LogIns(bot),
    )

    async def from_client(client: discord.Client, **options: Any) -> DiscordWebSocket:
        is_log_in, backoff = not options.get("resume"), ExponentialBackoff()
        if is_log_in:
            await log_ins.wait_for_turn()
        while True:
            try:
                socket = await connect(client, **options)
            # On this, discord.py tries a resume again with no pause, and gives up on a log-in for good.
            except ReconnectWebSocket:
                pause = backoff.delay()
                log.warning("the gateway hung up before its greeting; trying again in %.0f s", pause)
                await asyncio.sleep(pause)
            else:
                if is_log_in:
                    log_ins.note_one()
                return socket

    DiscordWebSocket.from_client = from_client  # type: ignore[method-assign]
    try:
        yield
    finally:
        DiscordWebSocket.from_client = original  # type: ignore[method-assign]


class _LogIns:
    """Discord resets the token of a bot that logs in too often in a day, and discord.py does not count.

    Discord's own count is used, since it includes the log-ins of earlier runs.
    """

    def __init__(self, bot: discord.AutoShardedClient) -> None:
        self._bot = bot
        # discord.py gives up on a connection after a minute, so a longer wait must outlive each try.
        self._next_at: float | None = None

    async def wait_for_turn(self) -> None:
        if self._next_at is None:
            self._next_at = time.monotonic() + await self._pause()
        await asyncio.sleep(self._next_at - time.monotonic())

    def note_one(self) -> None:
        self._next_at = None

    async def _pause(self) -> float:
        """No wait until half of the day's log-ins have gone. The rest are spread over what is left of it."""
        try:
            limits = await self._bot.fetch_session_start_limits()
        except discord.GatewayNotFound:
            # If the token is the cause, the gateway will say so.
            return 0
        if limits.remaining > limits.total // 2:
            return 0
        pause = limits.reset_after / 1000 / max(1, limits.remaining)
        log.warning("Discord allows %d more log-ins today, so the next waits %.0f s", limits.remaining, pause)
        return pause
