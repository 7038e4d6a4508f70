"""What the Discord layer asks of each game."""

from abc import abstractmethod
from typing import Any, ClassVar, cast

from discord import app_commands

from bot.host.scene import Scene
from bot.store.models import Proposal
from bot.ui.board.parts import BoardParts, parts_for
from bot.ui.board.parts import Body as Body
from bot.ui.board.parts import Moving as Moving
from bot.ui.board.parts import labels as labels
from bot.ui.handling.press import Press
from bot.ui.messages.screen import control
from games.contract import ViewT


class GameUI(BoardParts[ViewT]):
    """A game's side of Discord: the parts of its board, its commands, and what its controls do."""

    players: ClassVar[str]
    """How many can play, as `/play` words it."""
    length: ClassVar[str]
    """How long a game takes, as `/play` words it."""
    commands: app_commands.Group

    @abstractmethod
    def quick_start(self) -> Proposal:
        """What one press in `/play` opens."""

    @abstractmethod
    async def press(self, press: Press[ViewT]) -> None:
        """Handle one of this game's controls. Raising `Refusal` tells the presser why not."""


def game_control(scene: Scene[Any], verb: str, *args: object) -> str:
    """The id of a control that comes back to the game's `press`."""
    return control(scene.game, verb, scene.id, *args)


def ui_for(name: str) -> GameUI[Any]:
    return cast(GameUI[Any], parts_for(name))
