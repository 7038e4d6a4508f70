"""The commands and controls that belong to no one game."""

from typing import Any

from discord import app_commands

from bot.ui.commands import game, guide
from bot.ui.context import Handler

COMMANDS: tuple[app_commands.Group | app_commands.Command[Any, ..., Any], ...] = (
    game.commands,
    guide.help_command,
    guide.rules_command,
    guide.play_command,
)

CONTROLS: dict[str, Handler] = {
    "game": game.pressed,
    "rules": guide.turn_page,
    "play": guide.quick_start,
}
