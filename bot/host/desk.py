"""What every piece of the host's work is handed, and who asked for it."""

from collections.abc import Callable
from dataclasses import dataclass, field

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

    @property
    def id(self) -> int:
        return self.person.id


@dataclass
class Desk:
    """One transaction, at one instant."""

    tx: Transaction
    now: float
    awake_since: float = 0
    """When the bot last came back online."""
    can_reach: Callable[[int], bool] = lambda guild_id: True
    """Whether a server's members can press anything just now."""
    updates: list[Update] = field(default_factory=list)
    """What to show once it has committed."""

    @property
    def day(self) -> int:
        """Daily limits turn over at midnight UTC."""
        return int(self.now // DAY)


class Stale(Refusal):
    """The control belongs to a moment that has passed."""
