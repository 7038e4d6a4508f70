"""Keeping the board within one phone screen, by leaving out the words that are needed least."""

import re
import textwrap
from collections.abc import Sequence

from bot.host.scene import Scene
from bot.ui.games.craps import controls
from bot.ui.messages.text import plain
from games.craps.table import View
from images.canvas import WIDTH
from images.craps.felt import felt_height
from images.craps.players import players_height, shown_seats

# These are pixels on a phone 390 wide. The frame is all that Discord and the title put round the board.
_SCREEN, _FRAME, _SHOWN_WIDTH, _BUTTON_ROW = 620, 125, 265, 40
_LINE, _SMALL_LINE = 22, 19
_CHARACTERS, _SMALL_CHARACTERS = 31, 38
_NAME_CHARACTERS = 12
_WIDE = re.compile(r"[WMwm@%]|[^\x00-\u052f\u2000-\u206f]")


def brief(name: str) -> str:
    """A name that leaves room on its line for something to be said of it."""
    if len(_widened(name)) > _NAME_CHARACTERS:
        while len(_widened(name)) >= _NAME_CHARACTERS:
            name = name[:-1]
        name = name.rstrip() + "…"
    return plain(name)


def within_room(scene: Scene[View], lines: Sequence[str]) -> str:
    """As many lines as there is room for. A warning takes only one, and that much is always given."""
    table = scene.view.table
    picture = (felt_height(False) + players_height(len(shown_seats(table)))) * _SHOWN_WIDTH // WIDTH
    room = _SCREEN - _FRAME - picture - _BUTTON_ROW * sum(map(bool, controls.rows(scene)))
    if scene.due("turn", table.shooter) is not None:
        shooter = scene.players[table.shooter]
        missed = " (2 missed; 3 in a row forfeits)" if shooter.misses else ""
        room -= _height(f"-# {shooter.name}'s time runs out in 60 seconds{missed}")
    room = max(room, _LINE)
    kept = []
    for line in (part for each in lines for part in each.split("\n")):
        if (height := _height(line)) <= room:
            kept.append(line)
            room -= height
    return "\n".join(kept)


def _height(line: str) -> int:
    small = line.startswith("-# ")
    shown = re.sub(
        r"<t:\d+:R>", "in 10 seconds", line.removeprefix("-# ").replace("**", "").replace("\ufe0f", "")
    )
    wrapped = textwrap.wrap(_widened(shown), _SMALL_CHARACTERS if small else _CHARACTERS)
    return len(wrapped) * (_SMALL_LINE if small else _LINE)


def _widened(text: str) -> str:
    return _WIDE.sub("nn", text)
