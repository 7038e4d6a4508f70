"""Review: after the game, each player's biggest misses, for their eyes only."""

from functools import partial

from bot.host.scene import Scene
from bot.ui.game import game_control
from bot.ui.games.kings.commentary import told
from bot.ui.handling.press import Press
from bot.ui.messages.screen import GOLD, Choice, Menu, Screen
from games.contract import Refusal
from games.kings.review import Review, review
from games.kings.state import View
from games.words import count
from images.kings import draw_rack


async def show_review(press: Press[View], number: int) -> None:
    scene = await press.scene(finished=True)
    if scene.seat is None:
        raise Refusal("Review shows a player their own turns, and you did not play in this game.")
    found = await press.ctx.work_out(review, await press.record(), scene.seat)
    await press.ctx.panel(_screen(scene, found, number))


def _screen(scene: Scene[View], found: Review, number: int) -> Screen:
    if not found.turns:
        return Screen(["The game ended before your first turn, so there is nothing to review."], GOLD)
    summary = (
        f"You found the top score on **{found.top_turns} of {count(found.turns, 'turn')}**, "
        f"and took **{found.scored}** of the {found.possible} points on offer."
    )
    if not found.misses:
        return Screen([f"{summary} You missed nothing."], GOLD)
    miss = found.misses[number]
    turns = [
        Choice(f"Turn {each.turn}: {each.missed} missed", str(index), chosen=index == number)
        for index, each in enumerate(found.misses)
    ]
    picture = partial(draw_rack, miss.view, miss.best.tiles, play=miss.best, label="Best play")
    text = told(miss.move, "You", counting=False)
    if len(turns) == 1:
        return Screen([f"-# {summary}", picture, f"**{turns[0].label}.** {text}"], GOLD)
    menu = Menu(game_control(scene, "review", number), "Your biggest misses", turns)
    return Screen([f"-# {summary}", picture, text, menu], GOLD)
