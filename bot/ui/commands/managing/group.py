"""The group that all of a manager's commands are in."""

import discord

from bot.ui.handling.slash import group

# This only hides the commands, and a server can show them again, so the host checks as each one runs.
commands = group(
    "parlour", "Manage Parlour in this server", default_permissions=discord.Permissions(manage_guild=True)
)

Venue = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel
