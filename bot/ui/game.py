"""What the Discord layer asks of each game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from discord import app_commands

from bot.host.scene import Scene
from bot.store.models import Player, Proposal
from bot.ui.messages.screen import Block, Button, Drawing, control
from games.contract import ViewT
from images.names import picture_names

if TYPE_CHECKING:
    from bot.ui.handling.press import Press


@dataclass(frozen=True)
class Body:
    """A game's part of its live board, below the title and the picture."""

    text: str
    """What has just happened, and what to press."""
    controls: Sequence[Block]
    """At most 32 components, counting rows. Rules joins the last row if there is room."""


class GameUI(ABC, Generic[ViewT]):
    """`bot.ui.NAME.UI`. Everything but `press` is pure, and must be quick."""

    name: ClassVar[str]
    emoji: ClassVar[str]
    pitch: ClassVar[str]
    """One sentence for somebody who has never heard of the game."""
    players: ClassVar[str]
    length: ClassVar[str]
    commands: app_commands.Group
    side_names: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def quick_start(self) -> Proposal:
        """What one press in `/play` opens."""

    @abstractmethod
    def describe(self, options: Any) -> str:
        """The options in a few words, or nothing if there is nothing to say."""

    @abstractmethod
    def board(self, scene: Scene[ViewT]) -> Body:
        """The live board, from an onlooker's view."""

    @abstractmethod
    def story(self, view: ViewT, names: Sequence[str]) -> str:
        """What has just happened, or the result. It captions the finished board and each step of a replay."""

    @abstractmethod
    async def press(self, press: "Press[ViewT]") -> None:
        """Handle one of this game's controls. Raising `Refusal` tells the presser why not."""

    def lobby_extras(self, scene: Scene[ViewT]) -> Sequence[Block]:
        """Advice and controls of the game's own, for its lobby."""
        return ()

    def finished_buttons(self, scene: Scene[ViewT]) -> list[Button]:
        return []

    def drawing(self, view: ViewT, players: tuple[Player, ...]) -> Drawing:
        return partial(import_module(f"images.{self.name}").draw, view, labels(players))


def game_control(scene: Scene[Any], verb: str, *args: object) -> str:
    """The id of a control that comes back to the game's `press`."""
    return control(scene.game, verb, scene.id, *args)


def labels(players: Sequence[Player]) -> tuple[str, ...]:
    """Each seat's name, for a picture."""
    return _labels(tuple((player.name, player.username) for player in players))


_labels = lru_cache(maxsize=2048)(picture_names)


@cache
def ui_for(name: str) -> GameUI[Any]:
    game_ui: GameUI[Any] = import_module(f"bot.ui.games.{name}").UI
    return game_ui
