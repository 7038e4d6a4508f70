"""A member's way into one game, by a control or by a typed command."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic

import discord
from msgspec import Struct

from bot.host.desk import Stale
from bot.host.economy import chips
from bot.host.scene import Scene
from bot.host.tables import play
from bot.store.engine.errors import StorageError
from bot.ui.handling.context import Context, Services
from bot.ui.messages.request import caller_of
from games.contract import Refusal, ViewT
from games.record import Record


@dataclass(frozen=True)
class Press(Generic[ViewT]):
    ctx: Context
    game_id: int
    verb: str = ""
    args: Sequence[str] = ()

    @staticmethod
    async def typed(ctx: Context, game: str) -> "Press[Any]":
        """The game of that kind in the channel where a command was typed."""
        ctx.game_id = await ctx.host.read(play.game_here, ctx.caller, game)
        return Press(ctx, ctx.game_id)

    @staticmethod
    async def peek(interaction: discord.Interaction, game: str) -> Scene[Any] | None:
        """For autocomplete: the member's view of the live game of that kind in this channel, if any."""
        services: Services = interaction.extras["services"]
        caller = caller_of(interaction)
        try:
            scene = await services.host.read(
                lambda desk: play.look(desk, caller, play.game_here(desk, caller, game))
            )
        except (Refusal, StorageError):
            return None
        return scene if scene.status == "live" else None

    async def scene(self, *, finished: bool = False) -> Scene[ViewT]:
        """The game as the member may see it. It must be live, or with `finished`, over."""
        scene = self.ctx.scene = await self.ctx.host.read(play.look, self.ctx.caller, self.game_id)
        if scene.status == "over" and not finished:
            raise Stale("That game is over.")
        if scene.status != "over" and finished:
            raise Refusal("That game is still being played.")
        if scene.maybe_view is None:
            raise Refusal("That game has not been started.")
        return scene

    async def act(self, action: Struct, moment: str | None) -> Scene[ViewT]:
        """Commit an action, update the board, and give the member's new view.

        A press on the board has then been answered. One from a panel or a command has not, and its board
        follows in the background. A `moment` of None means whenever it arrives.
        """
        update = await self.ctx.change(play.act, self.game_id, action, moment)
        assert update.own is not None
        return update.own

    async def free_chips(self) -> int:
        return await self.ctx.host.read(chips.free_chips, self.ctx.caller)

    async def record(self) -> Record:
        """Refused until the game is over."""
        return await self.ctx.host.read_long(play.finished_record, self.ctx.caller, self.game_id)
