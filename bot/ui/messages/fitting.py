"""Keeping words within one phone screen. Heights are estimates, in pixels on a phone 390 wide."""

import re
import textwrap
from functools import lru_cache

from images.fonts import final_number

LINE, SMALL_LINE = 22, 19
_LETTERS, _SMALL_LETTERS = 31, 37
_NAME_LETTERS = 12
# These signs are about twice as wide as an ordinary letter.
_WIDE = re.compile(r"[WMwm@%]|[^\x00-\u052f\u2000-\u206f]")


def lines(*each: str) -> str:
    return "\n".join(filter(None, each))


def small(text: str) -> str:
    return text and f"-# {text}"


def height(text: str) -> int:
    return sum(map(_line_height, text.splitlines()))


def cut_short(name: str, ending: str = "") -> str:
    """A name that leaves room on its line for something to be said of it. A number at its end is kept."""
    if len(_widened(name + ending)) <= _NAME_LETTERS:
        return name + ending
    ending = ending or final_number(name)
    while len(_widened(name + ending)) >= _NAME_LETTERS - 1:
        name = name[:-1]
    return f"{name.rstrip()}…{ending}"


@lru_cache(maxsize=1024)
def _line_height(line: str) -> int:
    is_small = line.startswith("-# ")
    shown = line.removeprefix("-# ").replace("*", "").replace("\ufe0f", "")
    shown = _widened(re.sub(r"<t:\d+:R>", "in 10 seconds", shown))
    rows = len(textwrap.wrap(shown, _SMALL_LETTERS if is_small else _LETTERS))
    return rows * (SMALL_LINE if is_small else LINE)


def _widened(text: str) -> str:
    return _WIDE.sub("nn", text)
