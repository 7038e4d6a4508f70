"""`/parlour`, for those who manage the server."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.host import chores
from bot.host.economy import chips
from bot.host.economy.amounts import parse_amount
from bot.store.rows import Dropped, GuildSettings
from bot.ui.handling import lookups
from bot.ui.handling.context import Context, context
from bot.ui.handling.slash import group
from bot.ui.handling.starting import human
from bot.ui.messages import permissions
from bot.ui.messages.screen import GOLD, Button, Screen, control
from bot.ui.messages.text import date, plain
from games.contract import Refusal
from games.registry import game_names, rules_for
from games.words import count, listed

# This only hides the commands, and a server can show them again, so the host checks as each one runs.
commands = group(
    "parlour", "Manage Parlour in this server", default_permissions=discord.Permissions(manage_guild=True)
)

Venue = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel

_NEW_TABLES_ONLY = "The table limits are for new tables. Those that are already open keep theirs."
_TAKES_EFFECT = {
    "starting_chips": "Members who have already seen or used this season's starting chips keep them.",
    "table_minimum": _NEW_TABLES_ONLY,
    "table_maximum": _NEW_TABLES_ONLY,
    "puzzle_channel": "A new puzzle comes at midnight UTC. One that has been posted stays where it is.",
}


@commands.command(description="Create chips for a member")
@app_commands.describe(member="Who gets them", amount="Such as 50, 1,000 or 2k")
async def grant(interaction: discord.Interaction, member: discord.Member, amount: str) -> None:
    ctx = context(interaction)
    granted = await ctx.host.write(chips.grant, ctx.caller, human(member, "grant chips to"), amount)
    await ctx.tell(f"Granted {count(granted, 'chip')} to {plain(member.display_name)}.")


@commands.command(description="Take free chips from a member")
@app_commands.describe(member="Who loses them", amount="Such as 50, 1,000, 2k, half or all")
async def take(interaction: discord.Interaction, member: discord.Member, amount: str) -> None:
    ctx = context(interaction)
    chips.require_manager(ctx.caller)
    person = human(member, "take chips from")
    # A refusal would show their balance.
    await lookups.wallet(ctx, person.id)
    taken = await ctx.host.write(chips.take, ctx.caller, person, amount)
    await ctx.tell(f"Took {count(taken, 'chip')} from {plain(member.display_name)}.")


@commands.command(description="Start a new season, with everybody back on the starting chips")
async def reset(interaction: discord.Interaction) -> None:
    ctx = context(interaction)
    season = await ctx.host.read(chips.resettable_season, ctx.caller)
    warning = (
        f"This ends season {season}. Everybody goes back to the starting chips, "
        "and the chip leaderboards are "
        "cleared. Ratings and records stay. It cannot be undone."
    )
    buttons = [
        Button("Start a new season", control("manage", "reset", season), "danger"),
        Button("Cancel", control("manage", "cancel")),
    ]
    await ctx.tell(Screen([warning, buttons], GOLD))


@commands.command(description="Show this server's settings, or change some")
@app_commands.describe(
    starting_chips="What each member starts a season with",
    daily_chips="What /chips daily gives; 0 turns it off",
    gift_limit="The most that a member may give away in a day; 0 stops gifts",
    computer_limit="The most that a member may win from the computer in a day",
    table_minimum="The lowest minimum that a Craps table may have",
    table_maximum="The highest maximum that a Craps table may have",
    allow_channel="Add a channel to those where games may be opened",
    remove_channel="Take a channel off that list; with none listed, any will do",
    game_on="Switch a game on",
    game_off="Switch a game off; games in progress play on",
    barred_role="Members with this role may not play",
    clear_barred_role="Let every role play again",
    motion="Whether boards play moving pictures, or show only stills",
    puzzle_channel="Post each day's Kings Cribbage puzzle here, with the last day's answer",
    clear_puzzle_channel="Stop posting the daily puzzle",
)
async def settings(
    interaction: discord.Interaction,
    starting_chips: str | None = None,
    daily_chips: str | None = None,
    gift_limit: str | None = None,
    computer_limit: str | None = None,
    table_minimum: str | None = None,
    table_maximum: str | None = None,
    allow_channel: Venue | None = None,
    remove_channel: Venue | None = None,
    game_on: str | None = None,
    game_off: str | None = None,
    barred_role: discord.Role | None = None,
    clear_barred_role: bool = False,
    motion: bool | None = None,
    puzzle_channel: discord.TextChannel | None = None,
    clear_puzzle_channel: bool = False,
) -> None:
    ctx = context(interaction)
    chips.require_manager(ctx.caller)
    typed = {
        "starting_chips": starting_chips,
        "daily_chips": daily_chips,
        "gift_limit": gift_limit,
        "computer_limit": computer_limit,
        "table_minimum": table_minimum,
        "table_maximum": table_maximum,
    }
    values: dict[str, Any] = {name: _amount(name, text) for name, text in typed.items() if text is not None}
    if barred_role is not None or clear_barred_role:
        values["barred_role"] = barred_role and barred_role.id
    if motion is not None:
        values["motion"] = motion
    if puzzle_channel is not None:
        _require_posting(puzzle_channel)
    if puzzle_channel is not None or clear_puzzle_channel:
        values["puzzle_channel"] = puzzle_channel and puzzle_channel.id
    switches = [
        ("channels", allow_channel and allow_channel.id, True),
        ("channels", remove_channel and remove_channel.id, False),
        ("games_off", game_off, True),
        ("games_off", game_on, False),
    ]
    chosen = await ctx.host.write(
        chips.change_settings, ctx.caller, values, [each for each in switches if each[1]]
    )
    if chosen.puzzle_channel and (puzzle_channel or game_on):
        ctx.puzzles.catch_up()
    notes = [f"⚠️ {_deleted(each)}" for each in chosen.dropped]
    notes += dict.fromkeys(_TAKES_EFFECT[name] for name in values if name in _TAKES_EFFECT)
    if game_off or allow_channel or remove_channel:
        notes.append("Games that are already open play on where they are.")
    await ctx.tell("\n\n".join(filter(None, [_described(chosen), "\n".join(notes)])))


@commands.command(description="Say which permissions Parlour is missing in a channel")
@app_commands.describe(channel="Default: this one")
async def check(interaction: discord.Interaction, channel: Venue | None = None) -> None:
    granted = channel.permissions_for(channel.guild.me) if channel else interaction.app_permissions
    where = f"<#{channel.id if channel else interaction.channel_id}>"
    if missing := permissions.missing(granted):
        advice = "Allow them for Parlour's role under Edit Channel, Permissions."
        return await context(interaction).tell(
            Screen([f"In {where}, Parlour lacks **{listed(missing)}**. {advice}"], GOLD)
        )
    return await context(interaction).tell(f"Parlour has every permission that it needs in {where}.")


async def pressed(ctx: Context, verb: str, args: Sequence[str]) -> None:
    if verb == "cancel":
        return await ctx.panel("Nothing was changed.")
    season = await ctx.host.write(chips.reset, ctx.caller, int(args[0]))
    ctx.host.tasks.start(chores.repeat(ctx.host, chips.hand_in_some), "handing in last season's chips")
    return await ctx.panel(f"Season {season} has begun. Everybody is back on the starting chips.")


def _amount(name: str, text: str) -> int:
    try:
        return parse_amount(text, allow_zero=True)
    except Refusal as refusal:
        raise Refusal(f"`{name}`: {refusal}") from None


def _require_posting(channel: discord.TextChannel) -> None:
    granted = channel.permissions_for(channel.guild.me)
    if lacking := permissions.missing(granted, ("view_channel", "send_messages")):
        raise Refusal(f"Parlour lacks {listed(lacking)} in {channel.mention}, so nothing was changed.")


def _deleted(note: Dropped) -> str:
    what = {"role": "barred role", "puzzle channel": "puzzle channel"}.get(note.what, "allowed channel")
    unnamed = f"{'An' if what == 'allowed channel' else 'The'} {what}"
    which = f"The {what} **{plain(note.name)}**" if note.name else unnamed
    outcome = {
        "channel": "",
        "last channel": " It was the last one listed, so games can now be opened in any channel.",
        "role": " Nobody is barred now.",
        "puzzle channel": " The daily puzzle is no longer posted.",
    }
    return f"{which} was deleted, and left these settings on {date(note.at)}.{outcome[note.what]}"


def _described(chosen: GuildSettings) -> str:
    games = [rules_for(name).title for name in game_names() if name not in chosen.games_off]
    return (
        "### Parlour's settings here\n"
        f"- Starting chips: **{chosen.starting_chips:,}**\n"
        f"- Daily chips: **{chosen.daily_chips:,}**\n"
        f"- Gifts a day: **{chosen.gift_limit:,}**\n"
        f"- Winnings from the computer a day: **{chosen.computer_limit:,}**\n"
        f"- Table limits: **{chosen.table_minimum:,}** to **{chosen.table_maximum:,}**\n"
        f"- Channels: {listed([f'<#{each}>' for each in chosen.channels]) or 'any'}\n"
        f"- Games on: {listed(games) or 'none'}\n"
        f"- Moving pictures: {'on' if chosen.motion else 'off'}\n"
        f"- Daily puzzle: {f'<#{chosen.puzzle_channel}>' if chosen.puzzle_channel else 'not posted'}\n"
        f"- May not play: {f'<@&{chosen.barred_role}>' if chosen.barred_role else 'nobody'}"
    )
