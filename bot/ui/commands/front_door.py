"""`/play`: on one phone screen, whatever is waiting on the member, the games, the puzzle and a tournament."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.host import admission
from bot.host.club import puzzles
from bot.host.desk import Caller, Desk
from bot.host.scene import game_link
from bot.host.tables import own_games
from bot.host.tournaments import entries
from bot.store.models import Place
from bot.ui.commands import tournament
from bot.ui.game import ui_for
from bot.ui.handling.context import Context, context
from bot.ui.handling.offering import learn_button
from bot.ui.handling.slash import command
from bot.ui.handling.starting import start_game
from bot.ui.messages.fitting import lines, small
from bot.ui.messages.screen import Block, Button, Screen, control
from bot.ui.puzzles.layout import try_button
from games.registry import game_names, title_of

_MOST_LINKED = 2


@dataclass(frozen=True)
class _Tonight:
    games_off: Sequence[str]
    waiting: Sequence[Place]
    puzzle: str
    """The label of its button, if there is one."""
    tournament_id: int | None


@command(name="play", description="The games, whatever is waiting on you, today's puzzle and tournaments")
async def play_command(interaction: discord.Interaction) -> None:
    await _show(context(interaction))


async def pressed(ctx: Context, verb: str, args: Sequence[str]) -> None:
    await (_show(ctx) if verb == "open" else start_game(ctx, ui_for(args[0]).quick_start()))


def play_button() -> Button:
    return Button("Play", control("play", "open"), "success")


async def _show(ctx: Context) -> None:
    tonight = await ctx.host.read(_look, ctx.caller)
    blocks: list[Block] = []
    news = _waiting(tonight.waiting)
    for name in game_names():
        game_ui, title = ui_for(name), title_of(name)
        is_off = name in tonight.games_off
        about = f"{title} is switched off in this server." if is_off else game_ui.tagline or game_ui.pitch
        start = [] if is_off else [Button(f"Play {title}", control("play", "start", name), "success")]
        rules = Button("Rules", control("rules", "open", name, 0))
        learn = learn_button(name, "Learn", "secondary") or [rules]
        # The news shares a block with the first game, so that nine games fit Discord's 40 components.
        blocks += [lines(news, small(f"{game_ui.emoji} {about}")), [*start, *learn]]
        news = ""
    puzzle = [try_button(tonight.puzzle)] if tonight.puzzle else []
    await ctx.panel(Screen([*blocks, [*puzzle, _tournament_button(tonight.tournament_id)]]))


def _look(desk: Desk, caller: Caller) -> _Tonight:
    label = "Your puzzle result" if puzzles.has_tried_today(desk, caller) else "Today's puzzle"
    return _Tonight(
        admission.server_settings(desk, caller.guild_id).games_off,
        [game.place for game in own_games.of_member(desk, caller) if game.awaits_member],
        label if puzzles.is_on(desk, caller.guild_id) else "",
        entries.nearest(desk, caller),
    )


def _waiting(places: Sequence[Place]) -> str:
    links = [game_link(place) for place in places[:_MOST_LINKED]]
    more = ", and more in `/games`" if len(places) > _MOST_LINKED else ""
    return f"🔔 **Waiting on you:** {', '.join(links)}{more}" if links else ""


def _tournament_button(tournament_id: int | None) -> Button:
    if tournament_id is None:
        return tournament.new_button()
    return Button("See the tournament", control("tournament", "look", tournament_id), "primary", emoji="🏆")
