"""Putting names, times and links into Discord's Markdown."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from operator import add
from typing import Any

from bot.host.scene import Scene
from bot.host.scene import board_link as board_link
from bot.store.models import Player
from bot.store.rows import LogLine
from bot.ui.messages.fitting import cut_short
from images.names import numbered_names

_MARKUP = re.compile(r"[\\*_~`|>#\[\]]")
# Five lines of the log must fit one message, whatever they say.
_LONGEST_DEED = 280
_INVISIBLE = "\u200b"
# These marks would reverse the direction of the rest of the line.
_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """A member's text, made so that it cannot format, link or ping."""
    visible = "".join(" " if unicodedata.category(c) == "Cc" else c for c in text.translate(_DIRECTION_MARKS))
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(visible.split()))
    unlinked = re.sub(r"[@<:]", rf"\g<0>{_INVISIBLE}", escaped)
    # At the start of a line these would begin a list.
    return re.sub(r"^(?=-|\d+\.)", _INVISIBLE, unlinked)


def plain_pages(lines: Sequence[str], letters: int) -> list[str]:
    """The lines as plain text, in pages of up to so many letters."""
    pages: list[str] = []
    for line in (plain(each)[:letters] for each in lines if each):
        if pages and len(pages[-1]) + len(line) < letters:
            pages[-1] += f"\n{line}"
        else:
            pages.append(line)
    return pages


def member_name(name: str | None) -> str:
    """A name from the store, which has none for a member whose data was deleted."""
    return "a former member" if name is None else plain(name)


def names(scene: Scene[Any]) -> list[str]:
    """Each seat's name, safe to put in a message. Like names are numbered as they are in the pictures."""
    return [plain(name) for name in seat_labels(scene.players)]


def short_names(scene: Scene[Any]) -> list[str]:
    """The same for a board in play, where a long name is cut."""
    return [plain(name) for name in seat_labels(scene.players, short=True)]


def seat_labels(players: Sequence[Player], *, short: bool = False) -> tuple[str, ...]:
    """The names without escapes, for a button or a menu."""
    return name_labels(tuple((player.name, player.username) for player in players), short)


@lru_cache(maxsize=2048)
def name_labels(people: tuple[tuple[str, str], ...], short: bool) -> tuple[str, ...]:
    """The same for any (display name, username) pairs."""
    cut = cut_short if short else add
    drawn = numbered_names(people)
    written = [cut(name, number) for (name, _), (_, number) in zip(people, drawn, strict=True)]
    # Two names that the font cannot draw are told apart by the labels that stand in for them.
    return tuple(
        label if written.count(label) == 1 else cut(name, number)
        for label, (name, number) in zip(written, drawn, strict=True)
    )


def countdown(at: float) -> str:
    """Discord shows this as `in 2 minutes`, and keeps it up to date."""
    return f"<t:{round(at)}:R>"


def date(at: float) -> str:
    return f"<t:{round(at)}:d>"


def log_line(line: LogLine) -> str:
    """Each person is both named and mentioned, since the mention of somebody who has left shows no name."""

    def who(member_id: int | None, name: str | None) -> str:
        if member_id is None or member_id < 0:
            return "a former member"
        return f"**{plain(name)}** (<@{member_id}>)" if name else f"<@{member_id}>"

    deed = textwrap.shorten(line.deed, _LONGEST_DEED).replace(
        "{member}", who(line.member_id, line.member_name)
    )
    why = f" · Reason: {plain(line.reason)}"[:_LONGEST_DEED] if line.reason else ""
    return f"{who(line.manager_id, line.manager_name)} {deed}.\n-# <t:{round(line.at)}:f>{why}"
