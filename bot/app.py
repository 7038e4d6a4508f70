"""The Discord client, wired to the host. Every way of running it starts from `create_bot`."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord
from discord.ext import commands

from bot.host.admin import showing, upkeep
from bot.host.host import Host
from bot.settings import Settings
from bot.store.engine.database import Database
from bot.tidying import Tidying
from bot.ui.board.boards import Boards
from bot.ui.board.easels import Easel, ProcessEasel, ThreadEasel
from bot.ui.board.painter import Painter
from bot.ui.dispatch import Dispatcher
from bot.ui.handling.context import Services
from bot.ui.messages import shortcuts
from bot.ui.sync import sync_commands
from games.contract import Refusal

__all__ = ["Parlour", "create_bot"]

log = logging.getLogger(__name__)

_SHUTDOWN_SECONDS = 4


class Parlour(commands.AutoShardedBot):
    def __init__(self, settings: Settings, easel: Easel) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Dispatcher,
            # Messages arrive without their content, and are only counted, to tell when a board is buried.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shards,
        )
        shortcuts.skip_unread_parts(self)
        self.settings = settings
        # The time is looked up in discord.py on every call, so that a simulated Discord can move it.
        self.host = Host(
            Database(settings.database), lambda: discord.utils.utcnow().timestamp(), self._can_reach
        )
        self._painter = Painter(easel)
        self._boards = Boards(self, self.host, self._painter)
        self.host.announce = self._boards.announce
        assert isinstance(self.tree, Dispatcher)
        self._dispatcher = self.tree
        self._dispatcher.services = Services(self.host, self._boards, self._painter)
        self._offline_shards: set[int] = set()
        self._tidying = Tidying(self.host, self._present)
        self._started = self._stopping = False

    async def setup_hook(self) -> None:
        await self.host.database.open()
        await self._painter.easel.open()
        await sync_commands(self._dispatcher, self.host)

    async def close(self) -> None:
        """Finish the presses in hand, then release everything."""
        if not self._stopping:
            self._stopping = True
            self.host.sleep()
            self._tidying.stop()
            await self.host.close(_SHUTDOWN_SECONDS)
            self._boards.close()
            await self._painter.easel.close()
        # discord.py cannot close a sharded client that never logged in.
        with suppress(AttributeError):
            await super().close()

    async def on_ready(self) -> None:
        self._offline_shards.clear()
        self._wake()
        if not self._started and not self._stopping:
            self._started = True
            self._tidying.start()
            self.host.tasks.start(self._show_unshown(), "showing the latest boards again")

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._offline_shards.add(shard_id)
        self.host.sleep()

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._offline_shards.discard(shard_id)
        self._wake()

    on_shard_ready = on_shard_resumed

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._dispatcher.pressed(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        if not message.flags.ephemeral:
            self._boards.note_chat(message.channel.id, message.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        await self._keep_up(upkeep.channel_deleted, channel.guild.id, [channel.id, *threads])

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._keep_up(upkeep.channel_deleted, event.guild_id, [event.thread_id])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._keep_up(upkeep.removed_from, guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.host.write(upkeep.added_to, guild.id)

    def _can_reach(self, guild_id: int) -> bool:
        guild = self.get_guild(guild_id)
        return guild is not None and not guild.unavailable

    def _wake(self) -> None:
        if not self._offline_shards and not self._stopping:
            self.host.wake()

    async def _keep_up(self, work: Callable[..., None], *args: Any) -> None:
        # A refusal here means that a damaged game was set aside. The hourly tidy catches what is left.
        with suppress(Refusal):
            await self.host.write(work, *args)

    async def _show_unshown(self) -> None:
        for game_id in await self.host.read(showing.boards_to_redraw):
            await self._boards.catch_up(game_id)

    def _present(self) -> set[int] | None:
        return None if self._offline_shards else {guild.id for guild in self.guilds}


def create_bot(settings: Settings, *, drawing_process: bool = False) -> Parlour:
    """Build the bot. It opens its database when it logs in, and holds it until `await bot.close()`.

    With `drawing_process`, pictures are drawn in a child process, which puts a second core to use.
    """
    return Parlour(settings, ProcessEasel() if drawing_process else ThreadEasel())
