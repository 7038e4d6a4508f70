"""Whether a member may see a finished game: they played in it, or can see where it was played."""

from collections.abc import Iterable

import discord

from bot.store.models import Player
from bot.ui.handling.context import Context
from bot.ui.messages.sending import DISCORD_ERRORS


class Sight:
    """One member's, for one request. Each channel is looked into once."""

    def __init__(self, ctx: Context) -> None:
        self._interaction = ctx.interaction
        self._known = {ctx.caller.channel_id: True}

    async def shows(self, channel_id: int, players: Iterable[Player]) -> bool:
        if any(player.member_id == self._interaction.user.id for player in players):
            return True
        if channel_id not in self._known:
            try:
                self._known[channel_id] = await self._can_see(channel_id)
            except (*DISCORD_ERRORS, discord.ClientException):
                # It has been deleted, or the bot is shut out, so there is no telling who could see it.
                self._known[channel_id] = False
        return self._known[channel_id]

    async def _can_see(self, channel_id: int) -> bool:
        guild, member = self._interaction.guild, self._interaction.user
        if guild is None or not isinstance(member, discord.Member):
            return False
        if member.guild_permissions.administrator:
            return True
        # An archived thread is not kept in memory.
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        granted = channel.permissions_for(member)
        if granted.view_channel and isinstance(channel, discord.Thread) and channel.is_private():
            return granted.manage_threads or await channel.fetch_member(member.id) is not None
        return granted.view_channel
