"""The two things that the host's functions are given: the transaction, and the member who asked."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any

from bot.host.scene import Update
from bot.store.engine.files import Transaction
from bot.store.models import Person
from games.contract import Refusal

DAY = 86_400


@dataclass(frozen=True)
class Caller:
    """A member who has typed a command or pressed a control."""

    person: Person
    guild_id: int
    channel_id: int
    request_id: int
    parent_id: int | None = None
    """The channel that holds the thread, if they are in one."""
    role_ids: frozenset[int] = frozenset()
    manages_messages: bool = False
    manages_server: bool = False
    on_board: bool = False
    """Whether they pressed a control on a public message."""
    joined_at: float | None = None
    """When they joined the server."""
    reason: str = ""
    """What a manager has given as the reason, for the log."""

    @property
    def id(self) -> int:
        return self.person.id


def _usual_hooks() -> tuple[Callable[[Any], None], ...]:
    # A desk made without a host must still pay stakes. The hooks import this module, hence the late look-up.
    hooks: tuple[Callable[[Any], None], ...] = resolve_name("bot.host.hooks:END_HOOKS")
    return hooks


@dataclass
class Desk:
    """One database transaction, with its time and the updates to show after it commits."""

    tx: Transaction
    now: float
    awake_since: float = 0
    """When the bot last came back online."""
    can_reach: Callable[[int], bool] = lambda guild_id: True
    """Whether a server's members can press anything just now."""
    updates: list[Update] = field(default_factory=list)
    """The changed games, whose boards are shown after the commit."""
    end_hooks: tuple[Callable[[Any], None], ...] = field(default_factory=_usual_hooks)
    """Each is called in turn with a `GameEnd` when a game closes. `Host` supplies its own."""
    back_since: Callable[[int], float] = lambda guild_id: 0
    """When a server last came back within reach."""
    waited: float = 0
    """How many seconds the work was queued for."""
    tournaments: dict[int, bool] = field(default_factory=dict)
    """Those that may owe Discord something after the commit, and whether to look each one's players up."""
    wake_by: float = math.inf
    """The earliest deadline that has been set for something other than a game."""
    owes_log: bool = False
    """Whether a line has been added that a log channel should get."""

    @property
    def day(self) -> int:
        """Daily limits turn over at midnight UTC."""
        return int(self.now // DAY)


class Stale(Refusal):
    """A refusal because the game has changed since the pressed control was drawn."""


class GameOver(Stale):
    """Its words are followed by the result and a link, wherever the game is known."""

    def __init__(self) -> None:
        super().__init__("That game is over.")
