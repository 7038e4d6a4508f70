"""Clearing a menu's pick. Discord keeps one that is answered with a new message, and ignores its repeat."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import discord

from bot.host.scene import Update
from bot.host.tables import play
from bot.store.engine.errors import StorageError
from bot.ui.handling.press import Press
from bot.ui.messages.screen import Screen
from games.contract import Refusal

_Panel = Callable[[Press[Any]], Awaitable[Screen]]


async def clear_pick(press: Press[Any], panel: _Panel | None = None) -> None:
    """Answer a pick by showing its board, or its `panel`, afresh. Whatever is said next follows up."""
    ctx = press.ctx
    if ctx.interaction.type is not discord.InteractionType.component or not ctx.values:
        return
    with suppress(Refusal, StorageError):
        if not ctx.from_panel:
            scene = await ctx.host.read(play.public_scene, press.game_id, ctx.caller)
            await ctx.boards.show([Update(scene)], ctx)
        elif panel is not None:
            await ctx.panel(await panel(press))


@asynccontextmanager
async def pickable_again(press: Press[Any], panel: _Panel | None = None) -> AsyncIterator[None]:
    """A pick that is refused, or that cannot be saved, can be made again."""
    try:
        yield
    except (Refusal, StorageError):
        await clear_pick(press, panel)
        raise
