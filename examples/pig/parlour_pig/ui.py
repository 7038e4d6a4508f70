"""Pig's command, its buttons and its commentary."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot import plugin
from bot.plugin import Body, Button, Clock, GameUI, Press, Proposal, Scene, Terms, game_control
from parlour_pig.lesson import LESSON
from parlour_pig.rules import Move, Options, State

commands = plugin.group("pig", "Pig: roll a die for as long as you dare")


@commands.command(description="Open a lobby for Pig")
@app_commands.describe(stake=plugin.STAKE_HELP, clock=plugin.CLOCK_HELP)
async def start(interaction: discord.Interaction, stake: str | None = None, clock: Clock = "live") -> None:
    ctx = plugin.context(interaction)
    await plugin.start_game(
        ctx, Proposal("pig", {}, Terms("lobby", clock, await plugin.read_stake(ctx, stake)))
    )


class PigUI(GameUI[State]):
    name, emoji, players, length = "pig", "🐷", "2 to 4 players", "5 minutes"
    pitch = "Roll a die for as long as you dare: a 1 loses everything that you have not banked."
    commands, lesson = commands, LESSON

    def quick_start(self) -> Proposal:
        return Proposal("pig", {}, Terms("lobby"))

    def describe(self, options: Options) -> str:
        return ""

    def board(self, scene: Scene[State]) -> Body:
        view = scene.view
        roll = Button("Roll", game_control(scene, "roll", view.moves), "success")
        hold = Button(f"Hold {view.at_risk}", game_control(scene, "hold", view.moves), "primary")
        return Body(self.story(view, plugin.names(scene)), [[roll, hold] if view.at_risk else [roll]])

    def story(self, view: State, names: Sequence[str]) -> str:
        if view.over:
            return "Nobody wins." if view.winner is None else f"🏆 **{names[view.winner]} wins.**"
        if view.last is None:
            return f"**{names[view.mover]}** rolls first."
        seat, die, points = view.last
        news = {0: f"banked {points}", 1: f"rolled a **1** and lost {points}"}.get(die, f"rolled a {die}")
        return f"{names[seat]} {news}. **{names[view.mover]}** to play."

    async def press(self, press: Press[State]) -> None:
        await press.act(Move("hold" if press.verb == "hold" else "roll"), moment=press.args[0])


UI = PigUI()
