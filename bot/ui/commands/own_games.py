"""`/games`: a member's open games, and moving or leaving one from wherever they are."""

from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.host.listings import own_games
from bot.host.listings.own_games import OwnGame
from bot.host.scene import game_link
from bot.host.tables import ending, pauses, play
from bot.ui.board.summaries import WHY_PAUSED, end_of_pause
from bot.ui.commands.game import after_leaving
from bot.ui.handling.context import Context, context
from bot.ui.handling.resigning import ask_before_resigning
from bot.ui.handling.slash import command
from bot.ui.messages import permissions
from bot.ui.messages.fitting import lines, small
from bot.ui.messages.screen import GOLD, Block, Button, Screen, UnknownControl, control
from bot.ui.messages.sending import DISCORD_ERRORS
from bot.ui.messages.text import countdown, plain, round_name, seat_labels
from games.language import tr, tr_n
from games.words import listed

_MOST_NAMED = 2
_GAMES_A_PAGE = 8


@command(name="games", description="Your open games in this server: find one, bring it here, or resign")
async def games_command(interaction: discord.Interaction) -> None:
    await _show(context(interaction))


async def pressed(ctx: Context, verb: str, args: Sequence[str]) -> None:
    if verb == "list":
        return await _show(ctx, page=int(args[0]) if args else 0)
    ctx.game_id = game_id = int(args[0])
    match verb:
        case "here":
            await _bring_here(ctx, game_id)
        case "ask":
            await _ask(ctx, game_id)
        case "resign":
            await _show(ctx, after_leaving(await ctx.change(ending.confirm_resigning, game_id)))
        case _:
            raise UnknownControl
    return None


async def _show(ctx: Context, news: str = "", page: int = 0) -> None:
    games = await ctx.host.read(own_games.of_member, ctx.caller)
    last_page = max(len(games) - 1, 0) // _GAMES_A_PAGE
    page = min(max(page, 0), last_page)
    blocks: list[Block] = [news, "" if games else tr("You have no open games here. `/play` starts one.")]
    for game in games[page * _GAMES_A_PAGE :][:_GAMES_A_PAGE]:
        blocks += [lines(_heading(game), small(_state(game))), _buttons(game, ctx.caller.channel_id)]
    turning = [
        Button(label, control("games", "list", to))
        for label, to in ((tr("Back"), page - 1), (tr("More"), page + 1))
        if 0 <= to <= last_page
    ]
    await ctx.panel(Screen([*blocks, turning]))


def _heading(game: OwnGame) -> str:
    others = [
        plain(name) for seat, name in enumerate(seat_labels(game.players, short=True)) if seat != game.seat
    ]
    if len(others) > _MOST_NAMED:
        others = [others[0], tr_n("{n} more", "{n} more", len(others) - 1)]
    company = " " + tr("with {names}", names=listed(others)) if others else ""
    return f"{'🔔 ' if game.awaits_member else ''}**{game_link(game.place)}**{company}"


def _state(game: OwnGame) -> str:
    when = countdown(game.clock.due) if game.clock else ""
    if not game.is_installed:
        return tr("Paused until this game is installed again.")
    if game.pause is not None and game.clock is not None:
        return f"{WHY_PAUSED[game.pause]()} {end_of_pause(game.pause, game.clock.due)}"
    if game.seat is None:
        return tr("A challenge to you. It expires {when}.", when=when)
    if game.clock is None or game.clock.kind in ("computer", "timer"):
        return tr("In play.")
    if game.clock.kind == "gathering" and game.terms.round:
        awaited = (
            tr("Press **Ready** there, or forfeit {when}.", when=when)
            if game.awaits_member
            else tr("Your opponent forfeits {when}.", when=when)
        )
        return f"{round_name(game.terms.round)}. {awaited}"
    if game.clock.kind == "gathering" and game.is_under_way:
        return tr("The next match starts {when}.", when=when)
    if game.clock.kind == "gathering":
        return tr("Not started. It closes {when}.", when=when)
    if game.awaits_member:
        return tr("**Your turn.** Time runs out {when}.", when=when)
    mover = plain(seat_labels(game.players, short=True)[int(game.clock.name)])
    return tr("{name}'s time runs out {when}.", name=mover, when=when)


def _buttons(game: OwnGame, channel_id: int) -> list[Button]:
    if game.seat is None or not game.is_installed:
        return []
    is_here = game.place.channel_id == channel_id
    bring = Button(
        tr("Resume") if is_here else tr("Bring it here"), control("games", "here", game.id), "primary"
    )
    leave = Button(tr("Resign") if game.is_contest else tr("Leave"), control("games", "ask", game.id))
    return [bring, leave] if game.can_move and (game.pause or not is_here) else [leave]


async def _bring_here(ctx: Context, game_id: int) -> None:
    is_hidden = permissions.is_hidden(ctx.interaction.guild, ctx.interaction.channel)
    others = await ctx.host.read(pauses.check_movable, ctx.caller, game_id, is_hidden=is_hidden)
    old = await ctx.host.read(play.public_scene, game_id, ctx.caller)
    if old.channel_id != ctx.caller.channel_id:
        await permissions.require_playable(ctx.interaction, others)
    update = await ctx.change(pauses.bring_here, game_id, is_hidden=is_hidden)
    is_moved = update.scene.channel_id != old.channel_id
    await _show(ctx, tr("The game is now in this channel.") if is_moved else tr("The game is going again."))
    if is_moved and old.message_id is not None and old.pause != "deleted":
        moved = Screen(
            [tr("This game has moved to {channel}.", channel=f"<#{update.scene.channel_id}>")], GOLD
        )
        board = ctx.interaction.client.get_partial_messageable(old.channel_id).get_partial_message(
            old.message_id
        )
        # If the old board cannot be changed, a press on it says where the game has gone.
        with suppress(*DISCORD_ERRORS):
            await board.edit(**moved.for_editing())


async def _ask(ctx: Context, game_id: int) -> None:
    if (game := await _find(ctx, game_id)) is None:
        return await _show(ctx, tr("You are no longer in that game."))
    if not game.is_contest:
        return await _show(ctx, after_leaving(await ctx.change(own_games.leave, game_id)))
    text = await ctx.host.read(ending.resignation_question, ctx.caller, game_id)
    return await ask_before_resigning(
        ctx, text, control("games", "resign", game_id), control("games", "list")
    )


async def _find(ctx: Context, game_id: int) -> OwnGame | None:
    games = await ctx.host.read(own_games.of_member, ctx.caller)
    return next((game for game in games if game.id == game_id and game.seat is not None), None)
