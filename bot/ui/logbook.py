"""Posts each line of the log in its server's log channel, in order, and pings nobody."""

import logging

import discord

from bot.host import logbook
from bot.host.desk import DAY
from bot.host.host import Host
from bot.host.timer import Timer
from bot.store.engine.errors import StorageError
from bot.store.rows import LogLine
from bot.ui.board.pace import Pace
from bot.ui.messages.screen import GREY, Screen
from bot.ui.messages.sending import CHANNEL_GONE, DISCORD_ERRORS, describe, error_code
from bot.ui.messages.text import log_line

log = logging.getLogger(__name__)

RETRY_SECONDS = 300
_LINES_A_READ = 20


class LogPosts:
    def __init__(self, client: discord.Client, host: Host, pace: Pace) -> None:
        self._client, self._host, self._pace = client, host, pace
        self.timer = Timer(lambda: host.now(), host.tasks, self._post_all)
        self._has_news = False

    def announce(self) -> None:
        self._has_news = True
        self.timer.ring_by(self._host.now())

    async def _post_all(self) -> float | None:
        self._has_news, after_id, refused = False, 0, set[int]()
        try:
            while owed := await self._host.read(logbook.owed, after_id, _LINES_A_READ):
                for channel_id, line in owed:
                    after_id = line.id
                    if channel_id in refused or not await self._post(channel_id, line):
                        refused.add(channel_id)
                    else:
                        await self._host.write(logbook.strike_off, line.id)
        except StorageError:
            return self._host.now() + RETRY_SECONDS
        if self._has_news:
            return self._host.now()
        return self._host.now() + RETRY_SECONDS if refused else None

    async def _post(self, channel_id: int, line: LogLine) -> bool:
        """Return whether there is no more to do. After a day it is given up, as `/parlour log` has it."""
        await self._pace.wait()
        channel, screen = self._client.get_partial_messageable(channel_id), Screen([log_line(line)], GREY)
        try:
            await channel.send(**screen.for_sending(), nonce=f"log:{line.id}:{round(line.at) % 10**6}")
        except DISCORD_ERRORS as error:
            log.warning("channel %d: a line of the log could not be posted: %s", channel_id, describe(error))
            return error_code(error) == CHANNEL_GONE or self._host.now() - line.at > DAY
        return True
