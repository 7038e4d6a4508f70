"""Opening a game, here or in a thread."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import discord

from bot.host.desk import Caller, Desk
from bot.host.economy import chips
from bot.host.economy.amounts import parse_amount
from bot.host.scene import Update
from bot.host.tables import lobby
from bot.store.models import Person, Proposal
from bot.ui.handling.context import Context
from bot.ui.messages import permissions
from bot.ui.messages.request import DISCORD_ERRORS, person_of
from bot.ui.messages.screen import GOLD, Button, Screen, control
from bot.ui.messages.sending import public_thread
from bot.ui.messages.text import board_link
from games.contract import Refusal
from games.registry import rules_for, title_of
from games.words import listed

CLOCK_HELP = "live (the default) gives a minute or two a move; day gives 24 hours and pings each turn"
STAKE_HELP = "Chips that each player puts up, for the winner to take: 100, 1k, half…"


async def start_game(ctx: Context, proposal: Proposal) -> None:
    await open_or_offer_thread(ctx, lobby.open_game, proposal)


async def open_or_offer_thread(
    ctx: Context, work: Callable[[Desk, Caller, Any], Update], what: object
) -> None:
    try:
        updates = await ctx.host.change(work, ctx.caller, what)
    except lobby.ChannelBusy as busy:
        return await _offer_thread(ctx, busy)
    ctx.note_joining(updates[0].scene)
    return await ctx.boards.show(updates, ctx, afresh=updates[0].scene.message_id is None)


async def read_stake(ctx: Context, typed: str | None) -> int:
    if typed is None:
        return 0
    return parse_amount(typed, await ctx.host.read(chips.free_chips, ctx.caller))


def human(member: discord.Member | discord.User, deed: str) -> Person:
    if member.bot:
        raise Refusal(f"You cannot {deed} a bot account.")
    return person_of(member)


async def start_in_thread(ctx: Context, proposal_id: int) -> None:
    caller, here = ctx.caller, ctx.interaction.channel
    parent = here.parent if isinstance(here, discord.Thread) else here
    if not isinstance(parent, discord.TextChannel):
        raise Refusal("Parlour cannot open a thread here. Start the game in another channel or post.")
    for who, granted in (
        ("Parlour lacks", ctx.interaction.app_permissions),
        ("You lack", ctx.interaction.permissions),
    ):
        if lacking := permissions.missing(granted, permissions.FOR_THREADS):
            raise Refusal(f"{who} {listed(lacking)} here. Start the game in another channel.")
    proposal = await ctx.host.write(lobby.take_offer, caller, proposal_id)
    name = f"{rules_for(proposal.game).title}: {caller.person.name}"
    try:
        thread = await public_thread(parent, name)
    except DISCORD_ERRORS:
        await ctx.host.write(lobby.keep_offer, caller, proposal, proposal_id)
        raise Refusal("Discord would not open a thread here. Try again, or use another channel.") from None
    await ctx.host.write(
        lobby.open_game, replace(caller, channel_id=thread.id, parent_id=parent.id), proposal
    )
    ctx.joined = proposal.game
    await ctx.panel(f"Your game is waiting in {thread.mention}.")


async def _offer_thread(ctx: Context, busy: lobby.ChannelBusy) -> None:
    caller, link = ctx.caller, board_link(busy.scene)
    await ctx.host.write(lobby.keep_offer, caller, busy.proposal)
    text = (
        f"This channel already has [a game of {title_of(busy.scene.game)}]({link}), "
        "and there is room for one at a time. You can play yours in a thread."
    )
    thread = Button("Start in a thread", control("game", "thread", caller.request_id), "primary")
    await ctx.tell(Screen([text, [thread, Button("Go to the board", link)]], GOLD))
