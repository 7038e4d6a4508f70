"""Card Cricket in Discord."""

from collections.abc import Sequence

from bot.host.scene import Scene
from bot.host.tables.lobby import options_of
from bot.store.models import Proposal, Terms
from bot.ui.game import Body, GameUI
from bot.ui.games.cricket import commentary, controls
from bot.ui.games.cricket.commands import commands
from bot.ui.handling.press import Press
from bot.ui.messages.text import names
from games.cricket.state import Options
from games.cricket.view import View
from games.cricket.words import match_name


class CricketUI(GameUI[View]):
    name = "cricket"
    emoji = "🏏"
    pitch = (
        "Keep covering cards in a grid for as long as you can: the batter's cards are runs, "
        "and the bowler's take wickets."
    )
    players = "2 players"
    length = "3 minutes for a quick match, 15 for a Test"
    commands = commands

    def quick_start(self) -> Proposal:
        return Proposal(self.name, options_of(Options(format="quick")), Terms("lobby"))

    def describe(self, options: Options) -> str:
        umpire = options.appeals == "umpire" and options.rules == "standard"
        return match_name(options) + (" · the umpire gives run-outs" if umpire else "")

    def board(self, scene: Scene[View]) -> Body:
        who = names(scene)
        text = "\n".join(filter(None, [self.story(scene.view, who), commentary.prompt(scene.view, who)]))
        return Body(text, controls.rows(scene))

    def story(self, view: View, names: Sequence[str]) -> str:
        return commentary.story(view.match, names)

    async def press(self, press: Press[View]) -> None:
        await controls.pressed(press)


UI = CricketUI()
