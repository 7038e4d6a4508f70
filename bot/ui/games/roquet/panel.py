"""The private panel from which a player sees and plays their cards."""

from functools import partial

from bot.host.desk import Stale
from bot.host.scene import Scene
from bot.ui.game import game_control
from bot.ui.games.roquet import commentary, controls
from bot.ui.handling.press import Press
from bot.ui.messages.screen import GOLD, GREY, Block, Button, Screen
from bot.ui.messages.text import names
from games.contract import Refusal
from games.roquet import course
from games.roquet.choices import must_advance, roquet_targets
from games.roquet.commentary import result
from games.roquet.pack import Card
from games.roquet.state import View
from images.roquet import draw_hand

_MOVED_ON = "The game had moved on, so that press did nothing."


async def show_hand(press: Press[View], note: str = "") -> None:
    await _show(press, await press.scene(), note)


async def pressed(press: Press[View]) -> None:
    if press.verb == "hand":
        return await show_hand(press)
    moment, detail = press.args
    if press.verb == "aim":
        return await _ask_for_target(press, moment, detail)
    try:
        scene = await press.act(controls.action_of(press.verb, detail), moment)
    except Stale:
        return await show_hand(press, _MOVED_ON)
    return await _show(press, scene)


async def _ask_for_target(press: Press[View], moment: str, verb: str) -> None:
    scene = await press.scene()
    lawn = scene.view.lawn
    if moment != str(lawn.cards_played) or scene.seat != lawn.turn:
        return await _show(press, scene, _MOVED_ON)
    deed = "knock out of position" if verb == "roquet" else "put out"
    return await press.ctx.panel(
        Screen([f"**Which peg will you {deed}?**", *controls.target_rows(scene, verb)], GOLD)
    )


async def _show(press: Press[View], scene: Scene[View], note: str = "") -> None:
    if scene.seat is None:
        played = any(player.member_id == press.ctx.caller.id for player in scene.players)
        raise Refusal("You have left this game." if played else "You are not playing in this game.")
    await press.ctx.panel(_panel(scene, scene.seat, note), must_say=note)


def _panel(scene: Scene[View], seat: int, note: str) -> Screen:
    lawn, who = scene.view.lawn, names(scene)
    # On a phone the panel pushes the board off the screen, so it tells the news too.
    recent = "\n".join(commentary.concerning(lawn, seat, who))
    if lawn.ending:
        return Screen([note, recent, f"**{result(lawn, who)}**"], GREY)
    if out := lawn.pegs[seat].out:
        news_of_it = f"You have {'been ' * (out == 'put out')}{out}, so you take no more turns."
        return Screen([note, news_of_it], GREY)
    top: list[Block] = [note, recent, partial(draw_hand, scene.view)]
    if seat == lawn.turn:
        return Screen([*top, f"**Your turn.** {_advice(scene.view)}", *controls.card_rows(scene)])
    waiting = f"{commentary.peg(lawn, lawn.turn)} {who[lawn.turn]} is playing. Refresh when your turn comes."
    return Screen([*top, waiting, [Button("Refresh", game_control(scene, "hand"))]], GREY)


def _advice(view: View) -> str:
    lawn, hand = view.lawn, view.hand
    peg = lawn.pegs[lawn.turn]
    if lawn.is_rover(lawn.turn):
        if lawn.stake_would_win(lawn.turn):
            return "Your side has made every arch: a Stake card wins."
        return "You are a rover: stay on the lawn and roquet while your side catches up."
    if peg.in_position:
        return "You are in position, so any card makes this arch. Spend one that you can spare."
    if roquet_targets(lawn, hand):
        return "A rival is in position at your arch. Roquet them, and the position is yours."
    if must_advance(lawn, hand):
        return "You can advance, so play on."
    if course.at_stake(peg.progress):
        return "Only a Stake card will do here. End your turn, and hope to draw one."
    if Card.POSITION in hand:
        return "No card advances you. Take position, and next turn any card makes the arch."
    return "No card advances you. End your turn, and draw a new one."
