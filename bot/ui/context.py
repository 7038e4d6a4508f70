"""A request together with the services that its handler needs."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.host.desk import Caller, Desk
from bot.host.host import Host
from bot.host.scene import Scene, Update
from bot.ui.boards import Boards
from bot.ui.painter import Painter
from bot.ui.request import Request
from bot.ui.screen import Screen

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Services:
    host: Host
    boards: Boards
    painter: Painter


class Context(Request):
    def __init__(self, interaction: discord.Interaction, services: Services) -> None:
        super().__init__(interaction, services.host.tasks)
        self.host, self.boards, self.painter = services.host, services.boards, services.painter
        self.game_id: int | None = None
        """The game in question, once it is known, for the log."""
        self.scene: Scene[Any] | None = None
        """The game that the member has just looked at."""

    async def change(
        self, work: Callable[Concatenate[Desk, Caller, P], Update], *args: P.args, **kwargs: P.kwargs
    ) -> Update:
        """Commit a change to a game, then show it. A press on the board is answered by the new board."""
        updates = await self.host.change(work, self.caller, *args, **kwargs)
        await self.boards.show(updates, self)
        return updates[0]

    async def draw(self, drawing: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Make a picture or a screen off the event loop."""
        if self.painter.is_behind:
            await self.acknowledge()
        return await self.painter.run(drawing, *args, **kwargs)

    async def work_out(self, function: Callable[..., T], *args: Any) -> T:
        """Call a slow, pure, module-level function in the worker process."""
        return await self.host.worker.run_for(self.caller.id, function, *args)

    async def panel(self, what: str | Screen) -> None:
        if self.scene is not None:
            await self.boards.renew_token(self.scene, self)
        await super().panel(what)

    @property
    def values(self) -> list[str]:
        """What was picked in a menu, or typed in a form."""
        data: Any = self.interaction.data or {}
        if "components" not in data:
            return list(data.get("values", ()))
        return [(row.get("component") or row["components"][0]).get("value", "") for row in data["components"]]


Handler = Callable[[Context, str, Sequence[str]], Awaitable[None]]
"""Takes the verb and the arguments of a control."""


def context(interaction: discord.Interaction) -> Context:
    """The context of a slash command."""
    found: Context = interaction.extras["context"]
    return found
