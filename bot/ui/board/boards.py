"""Keeps each board up to date. A board's requests never overlap, so an old picture cannot land last."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.host.admin import showing, upkeep
from bot.host.host import Host
from bot.host.scene import Ping, Scene, Update
from bot.host.tables import play
from bot.store.engine.errors import StorageError
from bot.ui.board.animator import Animator
from bot.ui.board.board_message import BoardMessage
from bot.ui.board.layout import board_screen, ping_text
from bot.ui.board.pace import Pace
from bot.ui.board.painter import Painter
from bot.ui.messages import permissions
from bot.ui.messages.request import DISCORD_ERRORS, Request, describe
from bot.ui.messages.screen import Screen, notifying
from games.contract import Refusal

log = logging.getLogger(__name__)

_RETRY_SECONDS = (2, 10, 30, 120, 600)
# A token with less than this left is worth one extra request to renew.
_TOKEN_MARGIN_SECONDS = 240
_CHANNEL_GONE = 10003

_Drawn = tuple[Scene[Any], Screen, float]
"""A scene, its screen, and how many seconds its picture moves for."""


@dataclass(slots=True)
class _Board:
    message: BoardMessage
    version: int = 0
    unsent: Scene[Any] | None = None
    writing: bool = False
    failures: int = 0
    retry: asyncio.TimerHandle | None = None
    rest: asyncio.TimerHandle | None = None
    """Set while a moving picture plays, to replace it with the still."""
    pings: tuple[Ping, ...] = ()
    next_match: "_Board | None" = None
    """This and `pings` are held back while a picture moves, since either would give its result away."""

    def stop_waiting_to_rest(self) -> None:
        if self.rest is not None:
            self.rest.cancel()
            self.rest = None


class Boards:
    def __init__(self, client: discord.Client, host: Host, painter: Painter) -> None:
        self._client, self._host, self._painter = client, host, painter
        self._pace, self._animator = Pace(), Animator(painter)
        self._boards: dict[int, _Board] = {}
        self._in_channel: dict[int, _Board] = {}

    def announce(self, updates: Sequence[Update], *, urgent: bool = False) -> None:
        """Show changes in the background, in order."""
        if updates:
            self._write_later([self._queue(update) for update in updates], urgent)

    async def show(self, updates: Sequence[Update], request: Request, *, afresh: bool = False) -> None:
        """Show changes, with the first as the answer to a request where it can be."""
        first, *others = [self._queue(update) for update in updates]
        message = first.message
        message.repost |= afresh
        if message.id is None and request.public_message_id is not None and not afresh:
            # The bot was stopped between posting this board and noting where.
            await message.move_to(request.public_message_id)
        if not message.was_pressed(request) and not afresh:
            return self._write_later([first, *others], urgent=True)
        if first.writing or (self._painter.is_behind and not afresh):
            await self._acknowledge(message, request)
        await self._write(first, request)
        return await self._write_all([first, *others], urgent=True)

    async def renew_token(self, scene: Scene[Any], request: Request) -> None:
        """Keep the token of a press that opens a panel, so that moves from the panel can edit the board."""
        if scene.status == "live" and request.public_message_id is not None:
            message = self._board(scene).message
            if message.was_pressed(request) and not message.has_token(_TOKEN_MARGIN_SECONDS):
                await self._acknowledge(message, request)

    async def catch_up(self, game_id: int, request: Request | None = None) -> None:
        """Draw a board again if it may be behind the store, as after a restart or a failure."""
        board = self._boards.get(game_id)
        if board is None or board.failures or not board.version:
            with suppress(Refusal):
                scene = await self._host.read(play.public_scene, game_id, request.caller if request else None)
                if self._client.get_guild(scene.guild_id) is not None:
                    self._board(scene).message.needed = scene.status != "over" or board is not None
                    self.announce([Update(scene)], urgent=request is not None)

    def note_chat(self, channel_id: int, message_id: int) -> None:
        board = self._in_channel.get(channel_id)
        if board is not None and message_id > (board.message.id or message_id):
            board.message.buried_by += 1

    def close(self) -> None:
        for board in list(self._boards.values()):
            self._forget(board)

    def _board(self, scene: Scene[Any]) -> _Board:
        if scene.id not in self._boards:
            channel = self._client.get_partial_messageable(scene.channel_id)
            self._boards[scene.id] = _Board(BoardMessage(self._host, scene.id, channel, scene.message_id))
            if scene.status != "over":
                self._in_channel[scene.channel_id] = self._boards[scene.id]
        return self._boards[scene.id]

    def _queue(self, update: Update) -> _Board:
        """Note the scene to show next. Changes arrive here in the order of their commits."""
        scene, board = update.scene, self._board(update.scene)
        if scene.version >= board.version and (update.redraw or board.failures):
            board.version, board.unsent = scene.version, scene
            board.stop_waiting_to_rest()
        if scene.status == "over" and not update.redraw:
            board.unsent = None
            self._forget(board)
        if scene.motion is None:
            self._send_pings(board, scene, update.pings)
        else:
            board.pings += update.pings
        return board

    def _send_pings(self, board: _Board, scene: Scene[Any], pings: Sequence[Ping]) -> None:
        for ping in pings:
            text = ping_text(replace(scene, message_id=board.message.id), ping)
            self._host.tasks.start(self._ping(board.message, ping, text), f"game {scene.id}: a ping")

    async def _acknowledge(self, message: BoardMessage, request: Request) -> None:
        await request.acknowledge()
        if message.was_pressed(request):
            message.keep_token(request)

    def _write_later(self, boards: Sequence[_Board], urgent: bool) -> None:
        name = f"game {boards[0].message.game_id}: showing its board"
        self._host.tasks.start(self._write_all(boards, urgent), name)

    async def _write_all(self, boards: Sequence[_Board], urgent: bool) -> None:
        for earlier, board in zip([None, *boards], boards, strict=False):
            in_series = earlier is not None and earlier.message.channel.id == board.message.channel.id
            if earlier is not None and in_series and (earlier.rest or earlier.writing):
                earlier.next_match = board
                continue
            if board.unsent is not None and not board.writing and not board.message.has_token():
                await self._pace.wait(urgent=urgent)
            if earlier is not None:
                board.message.follow(earlier.message)
            await self._write(board, None)

    async def _write(self, board: _Board, request: Request | None) -> None:
        if board.writing:
            return
        board.writing = True
        try:
            while board.unsent is not None:
                if (drawn := await self._moving(board, request) or await self._still(board)) is None:
                    break
                scene, screen, seconds = drawn
                if board.unsent is scene:
                    board.unsent = None
                await self._deliver(board, scene, screen, request)
                request = None
                if board.unsent is None and seconds:
                    self._rest_later(board, scene, seconds)
                elif board.unsent is None:
                    self._after_still(board, scene)
        finally:
            board.writing = False
            if board.rest is None and (following := board.next_match) is not None:
                board.next_match = None
                self._write_later([board, following], urgent=True)

    async def _moving(self, board: _Board, request: Request | None) -> _Drawn | None:
        scene, message = board.unsent, board.message
        if scene is None or not self._animator.has_time_for(scene, self._host.now()):
            return None
        # The answer to a press counts against no limit, and leaves a fresh token for the still.
        within_limits = message.was_pressed(request) or (
            message.can_spare_edits and (message.has_token(_TOKEN_MARGIN_SECONDS) or self._pace.has_room)
        )
        if board.failures or not within_limits:
            return None
        if not permissions.may_attach(self._channel(scene), request.interaction if request else None):
            return None
        drawn = await self._animator.draw(scene)
        return (scene, *drawn) if drawn and board.unsent is scene else None

    async def _still(self, board: _Board) -> _Drawn | None:
        async with self._painter.turn():
            # The scene is picked only now, so that changes made during the wait share one picture.
            if (scene := board.unsent) is None:
                return None
            return scene, await self._painter.paint(board_screen(scene)), 0

    def _rest_later(self, board: _Board, scene: Scene[Any], seconds: float) -> None:
        # If the moving picture was refused, the still is tried at once, and only its failures count.
        wait, board.failures = 0 if board.failures else seconds, 0
        if self._boards.get(scene.id) is board:
            still = [Update(replace(scene, motion=None))]
            board.rest = asyncio.get_running_loop().call_later(
                wait, lambda: self.announce(still, urgent=True)
            )

    def _after_still(self, board: _Board, scene: Scene[Any]) -> None:
        running = {deadline.due for deadline in scene.deadlines}
        self._send_pings(board, scene, [ping for ping in board.pings if ping.due in running])
        board.pings = ()
        if scene.status == "over" and not board.failures:
            self._forget(board)
            self._host.tasks.start(self._note_shown(scene.id), f"game {scene.id}: noting its last board")

    def _channel(self, scene: Scene[Any]) -> permissions.Channel | None:
        guild = self._client.get_guild(scene.guild_id)
        return guild.get_channel_or_thread(scene.channel_id) if guild else None

    async def _deliver(
        self, board: _Board, scene: Scene[Any], screen: Screen, request: Request | None
    ) -> None:
        screen = permissions.fitted(screen, self._channel(scene), request.interaction if request else None)
        began = self._host.now()
        try:
            await board.message.show(screen, request)
            board.failures = 0
            self._animator.note_upload(self._host.now() - began)
        except DISCORD_ERRORS as error:
            log.warning("game %d: its board could not be shown: %s", scene.id, describe(error))
            if getattr(error, "code", 0) != _CHANNEL_GONE:
                return self._retry_later(board, scene)
            self._forget(board)
            await self._host.write(upkeep.channel_deleted, scene.guild_id, [scene.channel_id])
        return None

    async def _note_shown(self, game_id: int) -> None:
        # At worst, the board is shown once more after a restart.
        with suppress(StorageError):
            await self._host.write(showing.note_result_shown, game_id)

    async def _ping(self, message: BoardMessage, ping: Ping, text: str) -> None:
        await self._pace.wait()
        try:
            if ping.due > self._host.now():
                await message.channel.send(
                    text, allowed_mentions=notifying([ping.member_id]), suppress_embeds=True
                )
        except DISCORD_ERRORS as error:
            log.warning(
                "game %d: a %s ping could not be sent: %s", message.game_id, ping.kind, describe(error)
            )

    def _retry_later(self, board: _Board, scene: Scene[Any]) -> None:
        game_id = scene.id
        board.failures += 1
        if board.retry is not None:
            board.retry.cancel()
        if board.failures <= len(_RETRY_SECONDS):
            board.retry = asyncio.get_running_loop().call_later(
                _RETRY_SECONDS[board.failures - 1],
                lambda: self._host.tasks.start(
                    self.catch_up(game_id), f"game {game_id}: showing its board again"
                ),
            )
        elif scene.status == "over":
            self._forget(board)

    def _forget(self, board: _Board) -> None:
        if board.retry is not None:
            board.retry.cancel()
        board.stop_waiting_to_rest()
        self._boards.pop(board.message.game_id, None)
        if self._in_channel.get(board.message.channel.id) is board:
            del self._in_channel[board.message.channel.id]
