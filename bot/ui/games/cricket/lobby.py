"""Choosing the length of a match before it starts."""

from bot.host.scene import Scene
from bot.ui.game import game_control
from bot.ui.messages.screen import Block, Button
from games.cricket.state import Format, Options
from games.cricket.view import View

# These are simulated turns a match, at seven seconds each. Hill's innings take about half as many.
_TURNS: dict[Format, int] = {"quick": 12, "short": 21, "one-day": 43, "test": 89}
_SECONDS_A_TURN = 7
_LABELS: dict[Format, str] = {"quick": "Quick", "short": "Short", "one-day": "One-day", "test": "Test"}


def minutes(options: Options) -> int:
    turns = _TURNS[options.format] * (0.55 if options.rules == "hill" else 1)
    return max(1, round(turns * _SECONDS_A_TURN / 60))


def extras(scene: Scene[View]) -> list[Block]:
    options: Options = scene.options
    innings = "Two innings" if options.innings == 4 else "One innings"
    length = f"about **{minutes(options)} min**" + (" a match" if scene.terms.matches > 1 else "")
    others = [
        Button(label, game_control(scene, "format", format))
        for format, label in _LABELS.items()
        if format != options.format
    ]
    return [f"{innings} each, of {options.wickets} wickets: {length}.\n-# Or change it to:", others]
