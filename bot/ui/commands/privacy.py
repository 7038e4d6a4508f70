"""`/privacy` and `/notify`."""

import asyncio
from collections.abc import Sequence

import discord
import msgspec
from discord import app_commands

from bot.host.admin import privacy
from bot.store.rows import Notify
from bot.ui.handling.context import Context, context
from bot.ui.handling.slash import command, group
from bot.ui.messages.screen import GOLD, Button, Download, Screen, control

commands = group("privacy", "What Parlour keeps about you in this server")

_WARNING = """\
This deletes your name, chips, ratings, records and settings in this server, and cannot be undone.
Your games stay in other people's history, with you as “Former member”. Messages already posted stay too.
You will not be given this season's starting chips, or today's daily chips, a second time."""
_PINGS = {
    "off": "You get no reminders and no turn pings, even on the day clock. Your clock still runs.",
    "reminders": "You get one reminder when time is short, and a ping for each turn on the day clock.",
    "every turn": "You get a ping whenever it becomes your turn, and a reminder when time is short.",
}


@commands.command(description="Get a file of everything that Parlour keeps about you here")
async def export(interaction: discord.Interaction) -> None:
    ctx = context(interaction)
    kept = await ctx.host.read_long(privacy.export, ctx.caller)
    file = await asyncio.to_thread(Download.of_json, "parlour-export.json", kept)
    await ctx.tell(Screen(["This is everything that Parlour keeps about you in this server.", file]))


@commands.command(description="Delete everything that Parlour keeps about you here")
async def delete(interaction: discord.Interaction) -> None:
    ctx = context(interaction)
    await ctx.host.read(privacy.check_deletable, ctx.caller)
    buttons = [
        Button("Delete my data", control("privacy", "delete"), "danger"),
        Button("Cancel", control("privacy", "cancel")),
    ]
    await ctx.tell(Screen([_WARNING, buttons], GOLD))


@command(name="notify", description="Choose when Parlour pings you in this server")
@app_commands.describe(pings="off, reminders (the default) or every turn. Leave it out to see your setting")
async def notify_command(interaction: discord.Interaction, pings: Notify | None = None) -> None:
    await _choose_pings(context(interaction), pings)


async def pressed(ctx: Context, verb: str, args: Sequence[str]) -> None:
    if verb == "pings":
        await _choose_pings(ctx, msgspec.convert(args[0], Notify))
    elif verb == "delete":
        await ctx.host.write(privacy.delete, ctx.caller)
        await ctx.panel("Your data in this server has been deleted.")
    else:
        await ctx.panel("Nothing was deleted.")


async def _choose_pings(ctx: Context, choice: Notify | None) -> None:
    if choice is None:
        choice = await ctx.host.read(privacy.chosen_pings, ctx.caller)
    else:
        await ctx.host.write(privacy.choose_pings, ctx.caller, choice)
    buttons = [
        Button(each.capitalize(), control("privacy", "pings", each)) for each in _PINGS if each != choice
    ]
    await ctx.panel(Screen([f"🔔 {_PINGS[choice]}", buttons]))
