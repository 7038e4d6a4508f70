"""Keeping words short enough for one phone screen. Heights are estimates, in the phone's pixels."""

import re

from bot.host.scene import Scene
from bot.ui.messages.text import plain
from games.kings.state import View

_LINE, _LETTERS_A_LINE = 22, 31
_SMALL_LINE, _LETTERS_A_SMALL_LINE = 18, 36
_ROOM_ON_BOARD = 140
"""What the picture, a one-line title and a row of buttons leave for the text and the clock."""
_CLOCK = "'s time runs out in 3 minutes"
_WIDE = re.compile("[MWmw@\u2100-\U0010ffff]")
"""Signs that are about twice as wide as an ordinary letter."""
_NAME_HEAD, _NAME_TAIL = 8, 4


def lines(*each: str) -> str:
    return "\n".join(filter(None, each))


def small(text: str) -> str:
    return text and f"-# {text}"


def short_names(scene: Scene[View]) -> list[str]:
    """A long name loses its middle, since its end often tells it from a similar one."""
    return [
        plain(
            name if len(name) <= _NAME_HEAD + _NAME_TAIL + 1 else f"{name[:_NAME_HEAD]}…{name[-_NAME_TAIL:]}"
        )
        for name in (player.name for player in scene.players)
    ]


def height(text: str) -> int:
    return sum(
        _SMALL_LINE * _wrapped(line[3:], _LETTERS_A_SMALL_LINE)
        if line.startswith("-# ")
        else _LINE * _wrapped(line, _LETTERS_A_LINE)
        for line in text.splitlines()
    )


def room_on_board(scene: Scene[View]) -> int:
    """The height left for a live board's text, after its title and its clock."""
    mover, terms = scene.players[scene.view.table.to_play], scene.terms
    more_lines = bool(mover.misses) + bool(terms.stake or terms.clock == "day")
    return _ROOM_ON_BOARD - height(small(mover.name + _CLOCK)) - _SMALL_LINE * more_lines


def _wrapped(line: str, width: int) -> int:
    """How many lines one takes, when broken between words."""
    rows, used = 1, -1
    for word in line.replace("*", "").split(" "):
        letters = len(word) + len(_WIDE.findall(word))
        if used > 0 and used + 1 + letters > width:
            rows, used = rows + 1, -1
        more, used = divmod(used + 1 + letters, width + 1)
        rows += more
    return rows
