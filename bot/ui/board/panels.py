"""Keeps private messages from pushing a board off a phone's screen, by deleting them once they are spent.

Only the token of the request that wrote a private message can change it, and that lasts fifteen minutes. So
nothing is stored: one that outlives its token, or a restart, stays until its member dismisses it.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import discord

from bot.host.host import Host
from bot.host.scene import Scene
from bot.runtime.by_channel import ByChannel
from bot.ui.board.board_message import TOKEN_SECONDS
from bot.ui.messages.request import Request
from bot.ui.messages.screen import Download
from bot.ui.messages.sending import DISCORD_ERRORS


@dataclass(frozen=True, slots=True)
class _Panel:
    id: int
    channel_id: int
    member_id: int
    request_id: int
    token: discord.Webhook
    expires: float
    game_id: int | None
    """The open game that it belongs to, and goes with."""
    is_spent: Callable[[Any], bool] | None


class Panels:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._oldest_first: OrderedDict[int, _Panel] = OrderedDict()
        self._in_channel: ByChannel[_Panel] = ByChannel()
        self._stills: dict[int, asyncio.TimerHandle] = {}
        """For each private message whose picture is moving, the timer that brings it to rest."""

    def take(self, request: Request) -> _Panel | None:
        """Leave the panel that was pressed to its request, until that is handed to `put_back`."""
        if not request.from_panel or (message := request.interaction.message) is None:
            return None
        self._cancel_still(message.id)
        panel = self._oldest_first.get(message.id)
        if panel is not None:
            self._forget(panel)
        return panel

    def put_back(self, request: Request, taken: _Panel | None, *, game_id: int | None) -> None:
        """Note what a request has left under a board, and delete what its member had there before."""
        caller, now = request.caller, self._host.now()
        # Another press on the same panel may have finished first, and put it back.
        pressed = request.interaction.message.id if request.interaction.message else None
        beside = (each for each in self._in_channel[caller.channel_id] if each.id != pressed)
        self._delete(
            each for each in beside if each.member_id == caller.id and each.request_id < caller.request_id
        )
        if taken is not None and taken.id not in request.shown_in_private and not request.has_dismissed:
            self._add(taken)
        for message_id, screen in request.shown_in_private.items():
            # A file may not have been saved yet.
            if not screen.is_kept and not any(isinstance(block, Download) for block in screen.blocks):
                whose = (message_id, caller.channel_id, caller.id, caller.request_id)
                token = request.interaction.followup
                self._add(_Panel(*whose, token, now + TOKEN_SECONDS, game_id, screen.is_spent))
        while self._oldest_first and (oldest := next(iter(self._oldest_first.values()))).expires < now:
            self._forget(oldest)

    def follow(self, scene: Scene[Any], *, has_ended: bool = False) -> None:
        """Delete the panels that a game has left behind."""
        own = (each for each in self._in_channel[scene.channel_id] if each.game_id == scene.id)
        self._delete(
            each
            for each in own
            if has_ended or (each.is_spent and scene.maybe_view is not None and each.is_spent(scene))
        )

    def rest_later(self, message_id: int, seconds: float, show_still: Callable[[], Awaitable[None]]) -> None:
        """Replace a private moving picture with its still, unless it is pressed or deleted first."""

        async def rest() -> None:
            if self._stills.pop(message_id, None):
                with suppress(*DISCORD_ERRORS):
                    await show_still()

        self._cancel_still(message_id)
        self._stills[message_id] = asyncio.get_running_loop().call_later(
            seconds, lambda: self._host.tasks.start(rest(), "bringing a panel to rest")
        )

    def close(self) -> None:
        while self._stills:
            self._stills.popitem()[1].cancel()

    def _cancel_still(self, message_id: int) -> None:
        if (still := self._stills.pop(message_id, None)) is not None:
            still.cancel()

    def _add(self, panel: _Panel) -> None:
        if (earlier := self._oldest_first.get(panel.id)) is not None:
            self._forget(earlier)
        self._oldest_first[panel.id] = panel
        self._in_channel.add(panel.channel_id, panel)

    def _forget(self, panel: _Panel) -> None:
        del self._oldest_first[panel.id]
        self._in_channel.discard(panel.channel_id, panel)

    def _delete(self, panels: Iterable[_Panel]) -> None:
        for panel in list(panels):
            self._forget(panel)
            self._cancel_still(panel.id)
            if self._host.now() < panel.expires:
                self._host.tasks.start(_delete(panel), "deleting a spent panel")


async def _delete(panel: _Panel) -> None:
    # Its member may have dismissed it already.
    with suppress(*DISCORD_ERRORS):
        await panel.token.delete_message(panel.id)
