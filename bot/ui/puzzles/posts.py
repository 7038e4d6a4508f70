"""Makes each day's puzzle, and keeps its one public message up to date."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.host.club import puzzles
from bot.host.desk import DAY
from bot.host.host import Host
from bot.host.tables import opening
from bot.host.timer import Timer
from bot.store.engine.errors import StorageError
from bot.ui.board.board_message import BoardMessage
from bot.ui.board.pace import Pace
from bot.ui.board.painter import NO_PICTURE, Painter
from bot.ui.messages import permissions
from bot.ui.messages.sending import CHANNEL_GONE, DISCORD_ERRORS, describe, error_code
from bot.ui.puzzles.layout import results_screen
from games.contract import Refusal
from games.kings.puzzle import make_puzzle

log = logging.getLogger(__name__)

RETRY_SECONDS = 300

_Key = tuple[int, int]
"""A server and a day."""


class _Message(BoardMessage):
    """Its `game_id` is the day, made negative so that its nonce is no game's."""

    async def store_place(self, message_id: int) -> None:
        where = (self.channel.guild_id or 0, -self.game_id, self.channel.id, message_id)
        await self.host.write(puzzles.note_place, *where)


class PuzzlePosts:
    def __init__(self, client: discord.Client, host: Host, painter: Painter, pace: Pace) -> None:
        self._client, self._host, self._painter, self._pace = client, host, painter, pace
        self.timer = Timer(lambda: host.now(), host.tasks, self._tick)
        self._making: dict[_Key, asyncio.Task[None]] = {}
        self._showing: dict[_Key, bool] = {}
        """The messages that are being written, and whether each has changed again meanwhile."""

    @property
    def today(self) -> int:
        return int(self._host.now() // DAY)

    async def make(self, guild_id: int, day: int) -> None:
        """See that the day has a puzzle. All who ask at once wait for the same one."""
        key = (guild_id, day)
        if key not in self._making:
            self._making[key] = asyncio.create_task(self._make(guild_id, day))
            self._making[key].add_done_callback(lambda _: self._making.pop(key))
        await self._making[key]

    def show_soon(self, guild_id: int, day: int) -> None:
        self._host.tasks.start(self._show(guild_id, day), "showing a puzzle")

    def catch_up(self) -> None:
        """Post or redraw whatever is owed, in the background."""
        self._host.tasks.start(self._tick(), "the daily puzzles")

    async def _make(self, guild_id: int, day: int) -> None:
        if not await self._host.read(puzzles.is_made, guild_id, day):
            puzzle = await self._host.worker.run_aside(make_puzzle, bytes.fromhex(opening.new_seed()))
            await self._host.write(puzzles.keep, guild_id, day, puzzle)

    async def _tick(self) -> float:
        day, is_done = self.today, False
        try:
            for guild_id in await self._host.read_long(puzzles.unposted):
                # A refusal means that the server's data is being erased.
                with suppress(Refusal):
                    await self.make(guild_id, day)
                    await self._host.write(puzzles.post, guild_id, day)
                    await self._show(guild_id, day)
            for key in await self._host.read_long(puzzles.behind):
                await self._show(*key)
            is_done = not await self._host.read_long(puzzles.behind)
        except Exception as error:
            # Whatever went wrong, tomorrow's puzzles must still come.
            log.warning("the daily puzzles could not all be posted: %s", describe(error))
        due = (day + 1) * DAY if is_done else min((day + 1) * DAY, self._host.now() + RETRY_SECONDS)
        self.timer.ring_by(due)
        return due

    async def _show(self, guild_id: int, day: int) -> None:
        key = (guild_id, day)
        is_being_written, self._showing[key] = key in self._showing, True
        if is_being_written:
            return
        try:
            while self._showing[key]:
                self._showing[key] = False
                await self._write(guild_id, day)
        except (*DISCORD_ERRORS, StorageError, Refusal) as error:
            log.warning("server %d: its puzzle could not be shown: %s", guild_id, describe(error))
            self.timer.ring_by(self._host.now() + RETRY_SECONDS)
        finally:
            del self._showing[key]

    async def _write(self, guild_id: int, day: int) -> None:
        results = await self._host.read_long(puzzles.results, guild_id, day)
        place, guild = results.place, self._client.get_guild(guild_id)
        if place.shown >= place.version:
            return
        if place.channel_id is None or guild is None or await self._deliver(results, guild, place.channel_id):
            await self._host.write(puzzles.note_shown, guild_id, day, place.version)
        else:
            self.timer.ring_by(self._host.now() + RETRY_SECONDS)

    async def _deliver(self, results: puzzles.Results, guild: discord.Guild, channel_id: int) -> bool:
        """Return whether there is no more to do. A puzzle that has closed gets only one try."""
        is_open = results.day >= self.today - 1
        async with self._painter.turn():
            screen = await self._painter.paint(results_screen(results))
        await self._pace.wait()
        channel = self._client.get_partial_messageable(channel_id, guild_id=guild.id)
        message = _Message(
            self._host, -results.day, channel, results.place.message_id, needed=is_open, is_posted_once=True
        )
        fitted = permissions.fitted(screen, guild.get_channel_or_thread(channel_id), None)
        try:
            await message.show(fitted, None)
        except DISCORD_ERRORS as error:
            if error_code(error) == CHANNEL_GONE:
                # The next member to share gives it a new home.
                await self._host.write(puzzles.note_place, guild.id, results.day, None, None)
            elif is_open:
                raise
        return NO_PICTURE not in screen.blocks or not is_open
