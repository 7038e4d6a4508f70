"""Card Craps in Discord."""

from collections.abc import Sequence

from bot.host.scene import Scene
from bot.host.tables.lobby import options_of
from bot.store.models import Proposal, Terms
from bot.ui.game import Body, GameUI
from bot.ui.games.craps import commentary, controls, presses
from bot.ui.games.craps.commands import commands
from bot.ui.handling.press import Press
from games.craps.table import Options, View


class CrapsUI(GameUI[View]):
    name = "craps"
    emoji = "🎲"
    pitch = "One player throws two cards in place of dice, and everybody bets play chips on how they fall."
    players = "2 to 12 players, who come and go"
    length = "a minute a round, for as long as you like"
    commands = commands

    def quick_start(self) -> Proposal:
        return Proposal(self.name, options_of(Options()), Terms("at once"))

    def describe(self, options: Options) -> str:
        return f"Play chips only · bets from {options.minimum:,} to {options.maximum:,}"

    def board(self, scene: Scene[View]) -> Body:
        return Body(commentary.board_text(scene), controls.rows(scene))

    def story(self, view: View, names: Sequence[str]) -> str:
        return commentary.story(view.table, names)

    async def press(self, press: Press[View]) -> None:
        await presses.pressed(press)


UI = CrapsUI()
