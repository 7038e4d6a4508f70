"""Keeps each tournament's message up to date, and makes its announcements. Its requests never overlap."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.host.host import Host
from bot.host.tournaments import progress, scenes, showing
from bot.host.tournaments.scenes import TournamentScene
from bot.store.engine.errors import StorageError
from bot.store.tournaments.models import Status, Tournament
from bot.ui.board import delivery
from bot.ui.board.board_message import BoardMessage
from bot.ui.board.pace import Pace
from bot.ui.board.painter import NO_PICTURE, Painter
from bot.ui.messages import permissions
from bot.ui.messages.request import Request
from bot.ui.messages.screen import GOLD, GREY, Screen
from bot.ui.messages.sending import CHANNEL_GONE, DISCORD_ERRORS, describe, error_code
from bot.ui.tournaments.errands import Errands
from bot.ui.tournaments.layout import announcement, tournament_screen
from games.contract import Refusal

log = logging.getLogger(__name__)

# Changes that come faster than a channel may be edited wait this long, and share one edit.
_MERGING_SECONDS = 2
_NOT_SHOWN = "The tournament is saved, but could not be shown just now. Parlour will keep trying."


class _Message(BoardMessage):
    async def store_place(self, message_id: int) -> None:
        await self.host.write(showing.note_message, self.game_id, message_id)


@dataclass(slots=True)
class _Board:
    id: int
    message: _Message | None = None
    status: Status | None = None
    """What its message last showed."""
    is_behind: bool = False
    is_wanted_afresh: bool = False
    writing: bool = False
    failures: int = 0
    timer: asyncio.TimerHandle | None = None

    def stop_waiting(self) -> None:
        if self.timer is not None:
            self.timer.cancel()
            self.timer = None


class TournamentBoards:
    def __init__(self, client: discord.Client, host: Host, painter: Painter, pace: Pace) -> None:
        self._client, self._host, self._painter, self._pace = client, host, painter, pace
        self._errands = Errands(client, host, pace)
        self._boards: dict[int, _Board] = {}

    def announce(self, tournaments: Mapping[int, bool]) -> None:
        """Show changes in the background. A handler that calls `show` straight after its commit is first."""
        for tournament_id, look_up_players in tournaments.items():
            self._host.tasks.start(self._catch_up(tournament_id), f"tournament {tournament_id}: showing it")
            if look_up_players:
                self._errands.look_up_players(tournament_id)

    async def empty_outbox(self) -> None:
        """Deliver what was promised before the bot last stopped."""
        for tournament_id in await self._host.read_long(showing.unfinished):
            await self._catch_up(tournament_id)

    async def show(self, tournament_id: int, request: Request | None = None, *, afresh: bool = False) -> None:
        """Show a tournament, as the answer to a press on its message or, with `afresh`, to any request."""
        board = self._boards.setdefault(tournament_id, _Board(tournament_id))
        board.is_behind, board.is_wanted_afresh = True, board.is_wanted_afresh or afresh
        if board.writing:
            return
        board.writing = True
        try:
            while board.is_behind:
                board.is_behind = False
                await self._deliver(board, request)
                request = None
        except Refusal:
            # Its server's data has been erased.
            self._forget(board)
        except (*DISCORD_ERRORS, StorageError) as error:
            log.warning("tournament %d: it could not be shown: %s", tournament_id, describe(error))
            await self._failed(board, error)
            if request is not None and afresh:
                with suppress(*DISCORD_ERRORS):
                    await request.tell(Screen([_NOT_SHOWN], GOLD))
        finally:
            board.writing = False

    def close(self) -> None:
        for board in list(self._boards.values()):
            self._forget(board)

    async def _catch_up(self, tournament_id: int) -> None:
        board = self._boards.get(tournament_id)
        if board is not None and board.failures and board.timer is not None:
            # A message that Discord refuses is left to its next try, but must not hold the matches up.
            with suppress(Refusal, StorageError):
                self._errands.make_threads((await self._host.read(scenes.scene, tournament_id)).tournament)
        else:
            await self.show(tournament_id)

    async def _deliver(self, board: _Board, request: Request | None) -> None:
        board.stop_waiting()
        scene = await self._host.read(scenes.scene, board.id)
        tournament = scene.tournament
        if self._client.get_guild(tournament.guild_id) is None:
            return self._forget(board)
        self._errands.make_threads(tournament)
        message = board.message = board.message or self._message_of(tournament)
        if request is not None and not board.is_wanted_afresh:
            request = await _on_own_message(message, tournament, request)
        if request is not None or board.is_wanted_afresh or tournament.shown < tournament.version:
            if (
                request is None
                and board.status == tournament.status
                and self._should_merge(message, tournament)
            ):
                return self._show_later(board, _MERGING_SECONDS)
            if not await self._write(board, message, scene, request):
                return await self._failed(board, None)
        board.failures = 0
        if tournament.status == "over" and not board.is_behind:
            self._forget(board)
        return None

    def _should_merge(self, message: _Message, tournament: Tournament) -> bool:
        """The threads of a first round come one after another, and their links share an edit."""
        is_just_drawn = self._host.now() - tournament.since < _MERGING_SECONDS
        is_opening = is_just_drawn and any(match.stage == "needs thread" for match in tournament.matches)
        return is_opening or not message.can_spare_edits

    async def _write(
        self, board: _Board, message: _Message, scene: TournamentScene, request: Request | None
    ) -> bool:
        """Return whether all was shown, which it is not if the picture could not be drawn."""
        tournament = scene.tournament
        message.repost, board.is_wanted_afresh = board.is_wanted_afresh, False
        message.needed = tournament.status != "over" or scene.owes_announcement
        screen = await self._ready(tournament_screen(scene), tournament, request)
        await message.show(screen, request)
        board.status, tournament.message_id = tournament.status, message.id
        if scene.owes_announcement:
            if scene.to_ping or tournament.ending == "won":
                news = await self._ready(announcement(scene), tournament, None)
                await message.send(news, f"{tournament.id}:{tournament.status}")
            await self._host.write(showing.note_announced, tournament.id, tournament.status)
        if NO_PICTURE in screen.blocks:
            return False
        await self._host.write(showing.note_shown, tournament.id, tournament.version, message.id)
        return True

    async def _ready(self, screen: Screen, tournament: Tournament, request: Request | None) -> Screen:
        """Paint a screen, and wait for a turn to send it."""
        async with self._painter.turn():
            screen = await self._painter.paint(screen)
        if request is None:
            await self._pace.wait()
        guild = self._client.get_guild(tournament.guild_id)
        channel = guild.get_channel_or_thread(tournament.channel_id) if guild else None
        return permissions.fitted(screen, channel, request.interaction if request else None)

    def _message_of(self, tournament: Tournament) -> _Message:
        channel = self._client.get_partial_messageable(tournament.channel_id, guild_id=tournament.guild_id)
        return _Message(self._host, tournament.id, channel, tournament.message_id, is_posted_once=True)

    async def _failed(self, board: _Board, error: BaseException | None) -> None:
        board.failures += 1
        self._show_later(board, delivery.retry_seconds(board.failures))
        is_gone = error is not None and error_code(error) == CHANNEL_GONE
        if board.message is not None and (is_gone or board.failures > delivery.TRIES_FOR_A_DAY):
            with suppress(Refusal, StorageError):
                if is_gone:
                    channel = board.message.channel
                    await self._host.write(progress.lose_channel, channel.guild_id or 0, channel.id)
                if await self._host.write(showing.give_up, board.id):
                    self._forget(board)

    def _show_later(self, board: _Board, seconds: float) -> None:
        board.stop_waiting()
        board.timer = asyncio.get_running_loop().call_later(
            seconds, lambda: self._host.tasks.start(self.show(board.id), f"tournament {board.id}: showing it")
        )

    def _forget(self, board: _Board) -> None:
        board.stop_waiting()
        if self._boards.get(board.id) is board:
            del self._boards[board.id]


async def _on_own_message(message: _Message, tournament: Tournament, request: Request) -> Request | None:
    """A crash or a refused deletion can leave a tournament with two messages. The newer one is kept."""
    if (pressed := request.public_message_id) is None:
        return None
    if pressed > (message.id or 0):
        await message.move_to(pressed)
    if pressed == message.id:
        return request
    with suppress(*DISCORD_ERRORS):
        await request.replace(Screen([f"The {scenes.tournament_link(tournament)} was posted again."], GREY))
    return None
