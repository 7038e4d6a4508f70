"""Card Cricket in Discord."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.host.scene import Scene
from bot.host.tables.lobby import options_of
from bot.store.models import Proposal, Terms
from bot.ui.game import Body, GameUI, Moving, labels
from bot.ui.games.cricket import commentary, controls, lobby, presses
from bot.ui.games.cricket.commands import challenge_menu, commands
from bot.ui.games.cricket.lesson import LESSON
from bot.ui.games.cricket.room import within_room
from bot.ui.games.menus import pickable_again
from bot.ui.handling.press import Press
from bot.ui.messages.screen import Block, Button
from bot.ui.messages.text import names, short_names
from games.cricket.state import Options
from games.cricket.view import View
from games.cricket.words import match_name
from images.cricket import alt
from images.cricket.motion import draw_motion


class CricketUI(GameUI[View]):
    name = "cricket"
    emoji = "🏏"
    pitch = "Cricket with a pack of cards: the batter's are runs, and the bowler's take wickets."
    tagline = "Deal cards for runs and wickets. 2 players, 2 minutes."
    players = "2 players"
    length = "2 minutes, or 10 for a Test"
    commands = commands
    member_menus = (challenge_menu,)
    lesson = LESSON

    def quick_start(self) -> Proposal:
        return Proposal(self.name, options_of(Options(format="short", ask_blind=True)), Terms("lobby"))

    def against_computer(self) -> Proposal:
        return replace(
            super().against_computer(), options=options_of(Options(format="short", caller=0, ask_blind=True))
        )

    def describe(self, options: Options) -> str:
        umpire = options.appeals == "umpire" and options.rules == "standard"
        return match_name(options) + (" · the umpire gives run-outs" if umpire else "")

    def board(self, scene: Scene[View]) -> Body:
        who = short_names(scene) if scene.view.match.innings else names(scene)
        story, prompt = self.story(scene.view, who), commentary.prompt(scene.view, who)
        rows = controls.rows(scene)
        return Body(within_room(scene, rows, story, prompt), rows)

    def story(self, view: View, names: Sequence[str]) -> str:
        return commentary.story(view.match, names)

    def read(self, view: View, names: Sequence[str]) -> Sequence[str]:
        return alt.read(view, names)

    def moving(self, scene: Scene[View], before: View) -> Moving:
        drawing = partial(draw_motion, before.match, scene.view.match, labels(scene.players))
        text = commentary.during(before.match, short_names(scene), scene.view.match.timed_out is not None)
        return Moving(drawing, Body(text, controls.moving_rows(scene, before.match)))

    def lobby_extras(self, scene: Scene[View]) -> Sequence[Block]:
        return lobby.extras(scene)

    def finished_buttons(self, scene: Scene[View]) -> list[Button]:
        return controls.look_back_button(scene)

    async def press(self, press: Press[View]) -> None:
        async with pickable_again(press):
            await presses.pressed(press)


UI = CricketUI()
