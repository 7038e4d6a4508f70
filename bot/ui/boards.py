"""One writer for each board. It sends only the newest picture, one request at a time."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.host import play
from bot.host.host import Host
from bot.host.scene import Scene, Update
from bot.store import records
from bot.store.errors import StorageError
from bot.ui import permissions
from bot.ui.layout import board_screen
from bot.ui.painter import Painter
from bot.ui.request import DISCORD_ERRORS, Request, describe
from bot.ui.screen import Screen
from bot.ui.text import board_link, countdown
from games.contract import Refusal
from games.registry import rules_for
from games.words import listed

log = logging.getLogger(__name__)

BURIED_BY = 8
"""A board with this many messages below it is posted again at its next change."""

_TOKEN_SECONDS = 14 * 60
_RETRY_SECONDS = (2, 10, 30, 120, 600)
# With this many pictures waiting to be drawn, a press is acknowledged first and its picture follows.
_BUSY_BACKLOG = 12
_CHANNEL_GONE = 10003
# The message is gone, is too old to edit again, or is in a thread that only a new message revives.
_POST_AFRESH = (10008, 30046, 50083)


@dataclass(slots=True)
class _Board:
    game_id: int
    channel_id: int
    message_id: int | None
    version: int = 0
    unsent: Scene[Any] | None = None
    writing: bool = False
    repost: bool = False
    failures: int = 0
    buried_by: int = 0
    token: discord.Webhook | None = None
    """From the last press. Edits through it are outside Discord's overall rate limit."""
    token_expires: float = 0


class Boards:
    def __init__(self, client: discord.Client, host: Host, painter: Painter) -> None:
        self._client, self._host, self._painter = client, host, painter
        self._boards: dict[int, _Board] = {}
        self._in_channel: dict[int, _Board] = {}
        self._retries: dict[int, asyncio.TimerHandle] = {}

    def announce(self, updates: Sequence[Update]) -> None:
        """Show changes in the background."""
        if updates:
            self._host.tasks.start(
                self._write_all([self._queue(update) for update in updates]), _task_name(updates)
            )

    async def show(self, updates: Sequence[Update], request: Request, *, afresh: bool = False) -> None:
        """Show changes, with the first as the answer to a request where it can be."""
        first, *others = [self._queue(update) for update in updates]
        first.repost |= afresh
        pressed = request.public_message_id
        if pressed is not None and first.message_id is None and not afresh:
            # The bot was stopped between posting this board and noting where.
            first.message_id = pressed
            await self._note_message(first)
        on_board = pressed is not None and pressed == first.message_id
        if not on_board and not first.repost:
            self._host.tasks.start(self._write_all([first, *others]), _task_name(updates))
            return
        if first.writing or (on_board and self._painter.backlog >= _BUSY_BACKLOG):
            await request.acknowledge()
            if on_board:
                self._keep_token(first, request)
        await self._write(first, request)
        await self._write_all(others)

    async def catch_up(self, game_id: int, request: Request | None = None) -> None:
        """Draw a board again if it may be behind the store, as after a restart or a failure."""
        board = self._boards.get(game_id)
        if board is None or board.failures:
            scene = await self._host.read(play.public_scene, game_id, request.caller if request else None)
            if self._client.get_guild(scene.guild_id) is not None:
                self.announce([Update(scene)])

    def note_chat(self, channel_id: int, message_id: int) -> None:
        board = self._in_channel.get(channel_id)
        if board is not None and message_id > (board.message_id or message_id):
            board.buried_by += 1

    def close(self) -> None:
        for retry in self._retries.values():
            retry.cancel()

    def _queue(self, update: Update) -> _Board:
        """Called as soon as a transaction returns, so changes arrive here in the order of their commits."""
        scene = update.scene
        board = self._boards.get(scene.id)
        if board is None:
            board = self._boards[scene.id] = _Board(scene.id, scene.channel_id, scene.message_id)
        if scene.status != "over":
            self._in_channel[scene.channel_id] = board
        if scene.version >= board.version and (update.redraw or board.failures or not board.version):
            board.version, board.unsent = scene.version, scene
        if update.pings:
            self._host.tasks.start(self._ping(board, update), f"game {scene.id}: a ping")
        return board

    async def _write_all(self, boards: Sequence[_Board]) -> None:
        for board in boards:
            await self._write(board, None)

    async def _write(self, board: _Board, request: Request | None) -> None:
        if board.writing:
            return
        board.writing = True
        try:
            while board.unsent is not None:
                scene, screen = await self._painter.run(_draw_newest, board)
                if board.unsent is scene:
                    board.unsent = None
                await self._deliver(board, scene, self._within_permissions(screen, scene, request), request)
                request = None
                if scene.status == "over" and board.unsent is None and not board.failures:
                    self._forget(board)
        finally:
            board.writing = False

    async def _deliver(
        self, board: _Board, scene: Scene[Any], screen: Screen, request: Request | None
    ) -> None:
        try:
            if not await self._moved(board, screen, request):
                await self._edit_or_post(board, screen, request)
            board.failures = 0
        except DISCORD_ERRORS as error:
            log.warning("game %d: its board could not be shown: %s", board.game_id, describe(error))
            if getattr(error, "code", 0) == _CHANNEL_GONE:
                self._forget(board)
                if scene.status != "over":
                    await self._host.write(play.close, board.game_id)
            else:
                self._retry_later(board, scene)

    async def _moved(self, board: _Board, screen: Screen, request: Request | None) -> bool:
        """Post the board at the bottom if it is new, asked for or buried, and say whether that was done."""
        if board.message_id is None:
            await self._post(board, screen, request)
            return True
        if board.repost or board.buried_by >= BURIED_BY:
            with suppress(*DISCORD_ERRORS):
                await self._post(board, replace(screen, pings=()), request)
                return True
        return False

    async def _edit_or_post(self, board: _Board, screen: Screen, request: Request | None) -> None:
        assert board.message_id is not None
        if request is not None and request.public_message_id == board.message_id:
            self._keep_token(board, request)
            try:
                return await request.replace(screen)
            except DISCORD_ERRORS:
                await request.acknowledge()
        if board.token is not None and self._host.now() < board.token_expires:
            with suppress(*DISCORD_ERRORS):
                await board.token.edit_message(board.message_id, **screen.for_editing())
                return None
        board.token = None
        try:
            await self._channel(board).get_partial_message(board.message_id).edit(**screen.for_editing())
        except discord.HTTPException as error:
            if error.code not in _POST_AFRESH:
                raise
            await self._post(board, replace(screen, pings=()), None)
        return None

    async def _post(self, board: _Board, screen: Screen, request: Request | None) -> None:
        old_id, new_id = board.message_id, None
        board.repost, board.buried_by = False, 0
        if request is not None:
            with suppress(*DISCORD_ERRORS):
                new_id = await request.post(screen)
                self._keep_token(board, request)
        if new_id is None:
            new_id = (await self._channel(board).send(**screen.for_sending())).id
            board.token = None
        board.message_id = new_id
        await self._note_message(board)
        if old_id is not None:
            with suppress(*DISCORD_ERRORS):
                await self._channel(board).get_partial_message(old_id).delete()

    async def _note_message(self, board: _Board) -> None:
        game_id, message_id = board.game_id, board.message_id or 0
        try:
            await self._host.write(lambda desk: records.set_message(desk.tx, game_id, message_id))
        except StorageError as error:
            log.error("game %d: its board's place could not be saved: %s", game_id, error)

    async def _ping(self, board: _Board, update: Update) -> None:
        title, link = (
            rules_for(update.scene.game).title,
            board_link(replace(update.scene, message_id=board.message_id)),
        )
        for ping in update.pings:
            news = "it is your turn" if ping.kind == "turn" else "the table is waiting for you"
            text = (
                f"<@{ping.member_id}>, {news} in [{title}]({link}). Your time runs out {countdown(ping.due)}."
            )
            only_them = discord.AllowedMentions(
                everyone=False, roles=False, users=[discord.Object(ping.member_id)]
            )
            try:
                await self._channel(board).send(text, allowed_mentions=only_them, suppress_embeds=True)
            except DISCORD_ERRORS as error:
                log.warning(
                    "game %d: a %s ping could not be sent: %s", board.game_id, ping.kind, describe(error)
                )

    def _within_permissions(self, screen: Screen, scene: Scene[Any], request: Request | None) -> Screen:
        channel = request.interaction.channel if request else self._known_channel(scene)
        if request is not None:
            granted = request.interaction.app_permissions
        elif isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me is not None:
            granted = channel.permissions_for(channel.guild.me)
        else:
            return screen
        lacking = permissions.missing_for_play(granted, isinstance(channel, discord.Thread))
        if not lacking:
            return screen
        note = (
            f"-# ⚠️ Parlour lacks {listed(lacking)} here. Play goes on, "
            "but ask a moderator to run `/parlour check`."
        )
        noted = replace(screen, blocks=[*screen.blocks, note])
        return noted if granted.attach_files else noted.as_text()

    def _known_channel(self, scene: Scene[Any]) -> object:
        guild = self._client.get_guild(scene.guild_id)
        return guild.get_channel_or_thread(scene.channel_id) if guild else None

    def _keep_token(self, board: _Board, request: Request) -> None:
        board.token, board.token_expires = request.interaction.followup, self._host.now() + _TOKEN_SECONDS

    def _retry_later(self, board: _Board, scene: Scene[Any]) -> None:
        board.failures += 1
        if (waiting := self._retries.pop(board.game_id, None)) is not None:
            waiting.cancel()
        if board.failures <= len(_RETRY_SECONDS):
            delay = _RETRY_SECONDS[board.failures - 1]
            self._retries[board.game_id] = asyncio.get_running_loop().call_later(
                delay, self._retry, board.game_id
            )
        elif scene.status == "over":
            self._forget(board)

    def _retry(self, game_id: int) -> None:
        async def again() -> None:
            with suppress(Refusal):
                await self.catch_up(game_id)

        del self._retries[game_id]
        self._host.tasks.start(again(), f"game {game_id}: showing its board again")

    def _forget(self, board: _Board) -> None:
        self._boards.pop(board.game_id, None)
        if self._in_channel.get(board.channel_id) is board:
            del self._in_channel[board.channel_id]

    def _channel(self, board: _Board) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(board.channel_id)


def _draw_newest(board: _Board) -> tuple[Scene[Any], Screen]:
    """Look only when the painter gets to it, so that pictures already out of date are never drawn."""
    scene = board.unsent
    assert scene is not None
    return scene, board_screen(scene)


def _task_name(updates: Sequence[Update]) -> str:
    return f"game {updates[0].scene.id}: showing its board"
