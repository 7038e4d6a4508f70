"""`/help`, `/rules` and `/play`."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import app_commands

from bot.host import admission
from bot.host.tables import play
from bot.ui.commands import tournament
from bot.ui.game import ui_for
from bot.ui.handling.context import Context, context
from bot.ui.handling.slash import command
from bot.ui.handling.starting import start_game
from bot.ui.messages.screen import Block, Button, Choice, Menu, Screen, control
from games.registry import GAME_NAMES, game_names, rules_for, spec_for, title_of

_HELP = """\
### Parlour
{number} table games, played with buttons. `/play` starts any of them, and `/rules` explains each.

{games}

**In a game**
`/games` finds or moves your games · `/game show` brings the board back down · \
`/game resign` gives up · `/notify` sets your pings
Turns play as moving pictures, which any player's press skips. \
A channel holds one game at a time. If you go quiet you get a reminder, then the bot moves for you. \
A game whose channel is locked or lost is paused, and `/games` brings it to another.

**Games night**
`/tournament create` · `show` · `history` · `withdraw` · `cancel`

**Chips**, which are play money
`/chips balance` · `daily` · `give` · `history` · `top`

**The club**
`/top` · `/profile` · `/game history` · `replay` · `verify` · `/privacy export` · `delete`

**Moderators**
`/game end` · `/parlour settings` · `check` · `grant` · `take` · `reset`"""

GAME_CHOICES = [app_commands.Choice(name=title_of(name), value=name) for name in game_names()]
"""For an option that picks a game. `offer_installed_games` brings it up to date."""


@command(name="help", description="What Parlour can do, and what to type")
async def help_command(interaction: discord.Interaction) -> None:
    games = "\n".join(map(_commands_line, game_names()))
    number = "Four old" if game_names() == GAME_NAMES else "Old and new"
    rules = [
        Button(f"{rules_for(name).title} rules", control("rules", "page", name, 0)) for name in game_names()
    ]
    await context(interaction).tell(Screen([_HELP.format(games=games, number=number), rules]))


@command(name="rules", description="How to play one of the games")
@app_commands.describe(game="Which game")
async def rules_command(interaction: discord.Interaction, game: str) -> None:
    await context(interaction).tell(_rules_page(game, 0))


@command(name="play", description="See the games, and start one in a press")
async def play_command(interaction: discord.Interaction) -> None:
    ctx = context(interaction)
    settings = await ctx.host.read(admission.server_settings, ctx.caller.guild_id)
    blocks: list[Block] = []
    for name in game_names():
        game_ui, title, off = ui_for(name), rules_for(name).title, name in settings.games_off
        about = (
            f"{title} is switched off in this server."
            if off
            else f"{game_ui.pitch} {game_ui.players} · {game_ui.length}"
        )
        start = [] if off else [Button(f"Play {title}", control("play", "start", name), "success")]
        blocks += [
            f"-# {game_ui.emoji} {about}",
            [*start, Button("Rules", control("rules", "open", name, 0))],
        ]
    await ctx.tell(Screen([*blocks, [tournament.new_button()]]))


async def quick_start(ctx: Context, verb: str, args: Sequence[str]) -> None:
    await start_game(ctx, ui_for(args[0]).quick_start())


async def turn_page(ctx: Context, verb: str, args: Sequence[str]) -> None:
    page = _rules_page(args[0], int(ctx.values[0] if verb == "pick" else args[1]))
    if len(args) > 2:
        # A board in play has no room for its number, its options and its seed's hash, so they are here.
        scene = await ctx.host.read(play.public_scene, int(args[2]), ctx.caller)
        facts = (
            f"Game {scene.id}",
            ui_for(scene.game).describe(scene.options),
            f"seed hash {scene.seed_hash}",
        )
        page = replace(page, blocks=[*page.blocks, "-# " + " · ".join(filter(None, facts))])
    await (ctx.tell(page) if verb == "open" else ctx.panel(page))


def rules_sections(game: str) -> list[tuple[str, str]]:
    """Each heading of a game's rules page, with its text. Text above the first heading joins the first."""
    page = spec_for(game).read_rules_page()
    top, *sections = f"\n{page}".split("\n## ")
    parts = [section.partition("\n") for section in sections]
    preface = top.strip().partition("\n")[2].strip()
    return [
        (heading, f"{preface}\n\n{text.strip()}".strip() if number == 0 else text.strip())
        for number, (heading, _, text) in enumerate(parts)
    ]


def _rules_page(game: str, number: int) -> Screen:
    sections = rules_sections(game)
    number = min(number, len(sections) - 1)
    heading, text = sections[number]
    choices = [Choice(name, str(page), chosen=page == number) for page, (name, _) in enumerate(sections)]
    onward = [
        Button(f"Next: {name}", control("rules", "page", game, number + 1), "primary")
        for name, _ in sections[number + 1 : number + 2]
    ]
    title = f"### {ui_for(game).emoji} {rules_for(game).title}: {heading}"
    return Screen(
        [f"{title}\n{text}", onward, Menu(control("rules", "pick", game), "Go to a section", choices)]
    )


def _commands_line(name: str) -> str:
    game_ui = ui_for(name)
    first, *others = (command.name for command in game_ui.commands.commands)
    typed = " · ".join([f"`/{name} {first}`", *(f"`{other}`" for other in others)])
    return f"{game_ui.emoji} **{rules_for(name).title}**\n{typed}"
