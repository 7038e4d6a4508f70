"""Clearing a menu's pick. Discord keeps one that is answered with a new message, and ignores its repeat."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import discord

from bot.ui.handling.context import Context
from bot.ui.messages.request import DISCORD_ERRORS
from bot.ui.messages.screen import Screen


class _AsItIs(Screen):
    """An edit that changes nothing, so it cannot land over a newer board."""

    def as_json(self) -> tuple[dict[str, Any], list[discord.File]]:
        return {"allowed_mentions": {"parse": []}}, []


async def clear_pick(ctx: Context) -> None:
    """If the press was on a menu, answer it with an update. Whatever is said next follows up."""
    if ctx.interaction.type is discord.InteractionType.component and ctx.values:
        with suppress(*DISCORD_ERRORS):
            await ctx.replace(_AsItIs(()))


@asynccontextmanager
async def pickable_again(ctx: Context) -> AsyncIterator[None]:
    """A pick that is refused, or that fails, can be made again."""
    try:
        yield
    except Exception:
        await clear_pick(ctx)
        raise
