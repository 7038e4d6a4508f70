"""Where a game's board is in Discord, and the cheapest way to get a screen onto it."""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace

import discord

from bot.host.admin import showing
from bot.host.host import Host
from bot.store.engine.errors import StorageError
from bot.ui.messages import shortcuts
from bot.ui.messages.request import DISCORD_ERRORS, Request
from bot.ui.messages.screen import Screen

log = logging.getLogger(__name__)

BURIED_BY = 8
"""A board with this many messages below it is posted again at its next change."""

_TOKEN_SECONDS = 14 * 60
_EDIT_WINDOW_SECONDS, _BUSY_EDITS = 5, 3
# The message is gone, is too old to edit again, or is in a thread that only a new message revives.
_POST_AFRESH = (10008, 30046, 50083)


@dataclass(slots=True)
class BoardMessage:
    host: Host
    game_id: int
    channel: discord.PartialMessageable
    id: int | None
    repost: bool = False
    buried_by: int = 0
    needed: bool = True
    """Whether the board should be posted again if its message has been deleted."""
    _token: discord.Webhook | None = None
    _token_expires: float = 0
    _edited_at: tuple[float, ...] = ()

    @property
    def can_spare_edits(self) -> bool:
        """Discord allows about five edits in five seconds, and a moving picture takes two."""
        return sum(self.host.now() - at < _EDIT_WINDOW_SECONDS for at in self._edited_at) < _BUSY_EDITS

    def has_token(self, for_seconds: float = 0) -> bool:
        """Whether the last press's token lasts that long. Edits through it escape Discord's overall limit."""
        return self._token is not None and self.host.now() + for_seconds < self._token_expires

    def keep_token(self, request: Request) -> None:
        self._token, self._token_expires = request.interaction.followup, self.host.now() + _TOKEN_SECONDS

    def follow(self, earlier: "BoardMessage") -> None:
        """Borrow the previous match's token, which can post this board even without Send Messages."""
        if self.id is None and earlier.channel.id == self.channel.id:
            self._token, self._token_expires = earlier._token, earlier._token_expires

    def was_pressed(self, request: Request | None) -> bool:
        return request is not None and self.id is not None and request.public_message_id == self.id

    async def show(self, screen: Screen, request: Request | None) -> None:
        """Edit or post the board. It raises one of `DISCORD_ERRORS` only when every way has failed."""
        if self.id is None:
            return await self._post(screen, request)
        screen = replace(screen, pings=())
        if self.repost or self.buried_by >= BURIED_BY:
            with suppress(*DISCORD_ERRORS):
                return await self._post(screen, request)
        if request is not None and self.was_pressed(request):
            self.keep_token(request)
            try:
                return await request.replace(screen)
            except DISCORD_ERRORS:
                await request.acknowledge()
        return await self._edit(self.id, screen)

    async def move_to(self, message_id: int) -> None:
        self.id = message_id
        try:
            await self.host.write(showing.note_message, self.game_id, message_id)
        except StorageError as error:
            log.error("game %d: its board's place could not be saved: %s", self.game_id, error)

    async def _edit(self, message_id: int, screen: Screen) -> None:
        self._edited_at = (self.host.now(), *self._edited_at)[:_BUSY_EDITS]
        if self._token is not None and self.has_token():
            with suppress(*DISCORD_ERRORS):
                await shortcuts.edit_with_token(self._token, message_id, screen)
                return
        self._token = None
        try:
            await self.channel.get_partial_message(message_id).edit(**screen.for_editing())
        except discord.HTTPException as error:
            if error.code not in _POST_AFRESH:
                raise
            if self.needed:
                await self._post(screen, None)

    async def _send(self, screen: Screen) -> int:
        try:
            sent = await self.channel.send(**screen.for_sending())
        except discord.Forbidden:
            if self._token is None or not self.has_token():
                raise
            # A follow-up needs no Send Messages.
            return int((await self._token.send(**screen.for_sending(), wait=True)).id)
        self._token = None
        return sent.id

    async def _post(self, screen: Screen, request: Request | None) -> None:
        old_id, new_id = self.id, None
        self.repost, self.buried_by = False, 0
        if request is not None:
            with suppress(*DISCORD_ERRORS):
                new_id = await request.post(screen)
                self.keep_token(request)
        if new_id is None:
            new_id = await self._send(screen)
        await self.move_to(new_id)
        if old_id is not None:
            with suppress(*DISCORD_ERRORS):
                await self.channel.get_partial_message(old_id).delete()
