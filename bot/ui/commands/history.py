"""Finished games: `/game history`, `replay` and `verify`."""

import asyncio
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.host.club import standings
from bot.host.scene import Scene
from bot.host.tables import play
from bot.ui.commands.game import commands
from bot.ui.game import ui_for
from bot.ui.handling.context import Context, context
from bot.ui.handling.starting import human
from bot.ui.messages.paging import PAGE_SIZE, pager
from bot.ui.messages.screen import GOLD, GREY, Button, Choice, Download, Menu, Screen, Style, control
from bot.ui.messages.text import date, member_name, plain, short_names
from games import verify as verification
from games.contract import Refusal
from games.record import Record
from games.registry import game_names, rules_for, title_of
from games.words import count, listed

_NUMBER_HELP = "The game's number, from its board or /game history (default: the last one here, or your last)"
_MOST_NAMED = 3


@commands.command(description="List a member's finished games")
@app_commands.describe(member="Whose games (default: yours)")
async def history(interaction: discord.Interaction, member: discord.Member | None = None) -> None:
    ctx = context(interaction)
    await ctx.tell(await _history(ctx, human(member, "look up").id if member else ctx.caller.id, 0))


@commands.command(description="Step through a finished game privately, with every hand open")
@app_commands.describe(game=_NUMBER_HELP)
async def replay(interaction: discord.Interaction, game: app_commands.Range[int, 1] | None = None) -> None:
    ctx = context(interaction)
    await ctx.tell(await _replay(ctx, game, 0))


@commands.command(description="Check a finished game's deal, and get its record")
@app_commands.describe(game=_NUMBER_HELP)
async def verify(interaction: discord.Interaction, game: app_commands.Range[int, 1] | None = None) -> None:
    ctx = context(interaction)
    await ctx.tell(await _verify(ctx, game))


async def pressed(ctx: Context, verb: str, args: Sequence[str]) -> None:
    match verb:
        case "page":
            await ctx.panel(await _history(ctx, int(args[0]), int(args[1])))
        case "pick":
            await ctx.tell(await _replay(ctx, int(ctx.values[0]), 0))
        case "verify":
            await ctx.tell(await _verify(ctx, int(args[0])))
        case _:
            await ctx.panel(await _replay(ctx, int(args[0]), int(args[1])))


async def _finished(ctx: Context, game_id: int | None) -> tuple[Scene[Any], Record]:
    ctx.game_id = game_id or await ctx.host.read_long(standings.last_finished, ctx.caller)
    record = await ctx.host.read_long(play.finished_record, ctx.caller, ctx.game_id)
    return await ctx.host.read(play.public_scene, ctx.game_id, ctx.caller), record


async def _history(ctx: Context, member_id: int, page: int) -> Screen:
    name, found = await ctx.host.read_long(
        standings.history, ctx.caller, member_id, page * PAGE_SIZE, PAGE_SIZE + 1
    )
    if not found:
        raise Refusal("There are no finished games to list yet. Start one with `/play`.")
    lines, choices = [f"### {member_name(name)}'s games"], []
    for game in found[:PAGE_SIZE]:
        own = next(player for player in game.players if player.member_id == member_id)
        others = [player.name for player in game.players if player is not own]
        if len(others) > _MOST_NAMED:
            others = [*others[: _MOST_NAMED - 1], f"{len(others) - _MOST_NAMED + 1} others"]
        places = {player.place for player in game.players}
        result = (
            "Played"
            if own.place is None
            else "Tied"
            if places == {1}
            else "Won"
            if own.place == 1
            else "Lost"
        )
        title, company = title_of(game.name), f"with {listed(others)}" if others else "alone"
        emoji = ui_for(game.name).emoji if game.name in game_names() else "⏸️"
        lines.append(f"{emoji} **{result}** {title} {plain(company)}")
        lines.append(f"-# Game {game.id} · {date(game.updated_at)}")
        choices.append(Choice(f"Game {game.id}: {title}", str(game.id), f"{result} {company}"[:100]))
    menu = Menu(control("history", "pick"), "Replay one", choices)
    return Screen(
        ["\n".join(lines), menu, pager(page, len(found) > PAGE_SIZE, "history", "page", member_id)], GREY
    )


async def _replay(ctx: Context, game_id: int | None, step: int) -> Screen:
    scene, record = await _finished(ctx, game_id)
    last, game_ui = len(record.entries), ui_for(scene.game)
    step = max(0, min(step, last))
    view = await ctx.work_out(verification.view_after, record, step)

    def go(label: str, verb: str, to: int) -> list[Button]:
        style: Style = "primary" if verb == "next" else "secondary"
        leads_on = max(0, min(to, last)) != step
        return [Button(label, control("history", verb, scene.id, to), style)] if leads_on else []

    verify = Button("Verify", control("history", "verify", scene.id))
    return Screen(
        [
            f"-# {game_ui.emoji} Replay of game {scene.id} · step {step} of {last}",
            game_ui.drawing(view, scene.players),
            # Next comes first and the story last, so that the button stays under the thumb.
            [*go("Next", "next", step + 1), *go("Skip 10", "skip", step + 10), *go("Back", "back", step - 1)],
            [*go("Start", "first", 0), *go("End", "last", last), verify],
            game_ui.story(view, short_names(scene)),
        ],
        GREY,
    )


async def _verify(ctx: Context, game_id: int | None) -> Screen:
    scene, record = await _finished(ctx, game_id)
    try:
        await ctx.work_out(verification.verify, record, scene.seed_hash, scene.digest)
        verdict = (
            f"✅ The seed fits its hash, and {count(len(record.entries), 'action')} replay to "
            "the same result."
        )
    except verification.NotVerified as error:
        verdict = f"❌ This game does not verify: {error}."
    text = (
        f"### Game {scene.id}: {rules_for(scene.game).title}\n{verdict}\n"
        f"**Seed hash**, shown before play\n`{scene.seed_hash}`\n**Seed**\n`{scene.seed}`\n"
        f"**Record digest**, shown on the finished board\n`{scene.digest}`\n"
        "-# Anybody can check this file on their own computer with `parlour verify FILE`."
    )
    file = await asyncio.to_thread(
        lambda: Download.of_json(f"parlour-game-{scene.id}.json", verification.export(record))
    )
    return Screen([text, file], GOLD)
