"""`/cricket`."""

from collections import Counter
from itertools import chain
from typing import Literal

import discord
from discord import app_commands

from bot.host.club import standings
from bot.host.tables.lobby import options_of
from bot.store.models import Clock, Proposal, Terms
from bot.store.rows import COMPUTER, Rivalry, Score
from bot.ui.board.layout import series_line
from bot.ui.handling import presence
from bot.ui.handling.context import context
from bot.ui.handling.slash import group, member_menu
from bot.ui.handling.starting import CLOCK_HELP, STAKE_HELP, human, read_stake, start_game
from bot.ui.messages.text import board_link, date, member_name, names, plain
from games.cricket import RULES
from games.cricket.rules import RECORD_TITLES
from games.cricket.state import Appeals, Format, Options, TossKind, Variant

commands = group("cricket", "Card Cricket, for two")

_MATCH_HELP = {
    "format": "test (the default): two innings each; one-day: one; short: one of 5 wickets; quick: of 3",
    "rules": "standard (the default), or Derek Hill's, with more ways to get out",
    "series": "Best of how many matches (default 1)",
    "toss": "Call a coin (the default), or draw cards",
    "appeals": "claim (the default): the bowler must spot run-outs; umpire: they are given at once",
    "clock": CLOCK_HELP,
}
_MOST_RIVALS = 10


@commands.command(description="Challenge a member, or anybody, to Card Cricket")
@app_commands.describe(opponent="Leave this out to let anybody accept", stake=STAKE_HELP, **_MATCH_HELP)
async def challenge(
    interaction: discord.Interaction,
    opponent: discord.Member | None = None,
    format: Format = "test",
    rules: Variant = "standard",
    series: Literal[1, 3, 5] = 1,
    toss: TossKind = "coin",
    appeals: Appeals = "claim",
    clock: Clock = "live",
    stake: str | None = None,
) -> None:
    ctx = context(interaction)
    invited = human(opponent, "challenge") if opponent else None
    terms = Terms("challenge", clock, await read_stake(ctx, stake), series)
    options = options_of(Options(format, rules, toss, appeals, ask_blind=True))
    await start_game(ctx, Proposal(RULES.name, options, terms, invited))


@member_menu("Challenge to Cricket")
async def challenge_menu(interaction: discord.Interaction, member: discord.Member) -> None:
    options = options_of(Options("short", ask_blind=True))
    proposal = Proposal(RULES.name, options, Terms("challenge"), human(member, "challenge"))
    await start_game(context(interaction), proposal)


@commands.command(description="Play Card Cricket against the computer")
@app_commands.describe(**_MATCH_HELP)
async def solo(
    interaction: discord.Interaction,
    format: Format = "test",
    rules: Variant = "standard",
    series: Literal[1, 3, 5] = 1,
    toss: TossKind = "coin",
    appeals: Appeals = "claim",
    clock: Clock = "live",
) -> None:
    options = options_of(Options(format, rules, toss, appeals, caller=0, ask_blind=True))
    terms = Terms("at once", clock, matches=series)
    await start_game(context(interaction), Proposal(RULES.name, options, terms, computers=RULES.levels))


@commands.command(name="series", description="The series in progress, and the all-time head-to-head")
@app_commands.describe(member="Your tally against this member. Leave it out for all your opponents")
async def show_series(interaction: discord.Interaction, member: discord.Member | None = None) -> None:
    ctx = context(interaction)
    own_name = plain(ctx.caller.person.name)
    rival_id = member.id if member is not None and member.id != ctx.caller.id else None
    open_series, rivalries = await ctx.host.read_long(
        standings.head_to_head, ctx.caller, RULES.name, rival_id
    )
    lines = ["### 🏏 Card Cricket series"]
    for scene in open_series:
        stage = f"[match {scene.tally.match}, best of {scene.terms.matches}]({board_link(scene)})"
        lines.append(f"**In progress:** {' v '.join(names(scene))}, {stage}. {series_line(scene)}")
    if not open_series:
        lines.append("No series is in progress.")
    lines.append(f"**All time, for {own_name}**")
    shown = rivalries[:_MOST_RIVALS]
    sharing = Counter([ctx.caller.person.name, *(rivalry.name for rivalry in shown)])
    lines += [_rivalry(rivalry, sharing[rivalry.name] > 1) for rivalry in shown]
    if not rivalries:
        against = f" against {plain(member.display_name)}" if member and rival_id else ""
        lines.append(f"No finished matches{against} yet. Start one with `/cricket challenge`.")
    await ctx.post("\n".join(lines))


@commands.command(description="This server's best innings, scores and turns")
async def records(interaction: discord.Interaction) -> None:
    ctx = context(interaction)
    book = await presence.without_leavers(
        ctx,
        lambda: ctx.host.read_long(standings.record_book, ctx.caller, RULES.name, RECORD_TITLES),
        lambda found: chain.from_iterable(found.values()),
    )
    lines = ["### 🏏 Card Cricket records"]
    for title, feats in book.items():
        lines.append(f"**{title}**")
        for feat in feats:
            place = 1 + sum(other.value > feat.value for other in feats)
            lines.append(f"{place}. **{feat.value}** by {member_name(feat.name)}, {date(feat.set_at)}")
    if not book:
        lines.append(
            "The book is empty. Finish a match with `/cricket challenge` or `/cricket solo` to open it."
        )
    await ctx.post("\n".join(lines))


def _rivalry(rivalry: Rivalry, has_namesake: bool) -> str:
    name = "the computer" if rivalry.opponent_id == COMPUTER else member_name(rivalry.name)
    if has_namesake and rivalry.name is not None and rivalry.opponent_id > COMPUTER:
        # There are no seats to number here, but a mention opens the member's profile. It pings nobody.
        name = f"<@{rivalry.opponent_id}>"
    series = f" · series {_score(rivalry.series, 'drawn')}" if any(rivalry.series) else ""
    return f"- v **{name}**: matches {_score(rivalry.matches, 'tied')}{series}"


def _score(score: Score, level: str) -> str:
    return f"won {score.won}, lost {score.lost}" + (f", {level} {score.drawn}" if score.drawn else "")
