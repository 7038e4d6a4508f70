"""What each control does."""

from bot.host.desk import Stale
from bot.host.scene import Scene
from bot.host.tables.lobby import set_options
from bot.ui.games.cricket import panel
from bot.ui.games.cricket.commentary import is_automatic
from bot.ui.games.cricket.controls import ACTIONS
from bot.ui.handling.press import Press
from bot.ui.messages.screen import UnknownControl
from games.contract import Refusal
from games.cricket.actions import Cover, Howzat, Place, PlayOut
from games.cricket.rules import moment_of
from games.cricket.view import View, run_outs_to_spot, showed_a_line_that_does_not_count
from games.cricket.words import FORMAT_NAMES

_IN_MID_COVER = (
    "That line showed in the middle of a cover, and the grid is read only once a cover is finished. "
    "**This call has cost you nothing.**"
)


async def pressed(press: Press[View]) -> None:
    verb, first = press.verb, press.args[0]
    if verb == "on":
        await _move_on(press, *press.args)
    elif verb == "appeal":
        await _appeal_in_motion(press, first)
    elif verb == "back":
        await press.ctx.panel(panel.look_back(await press.any_scene(), int(first)))
    elif verb == "format" and first in FORMAT_NAMES:
        await press.ctx.change(set_options, press.game_id, {"format": first})
    elif verb == "ask":
        await _ask_to_declare(press, first)
    elif verb == "place":
        await press.act(Place(int(press.args[1])), first)
    elif verb == "cover":
        (places,) = press.ctx.values or press.args[1:]
        await press.act(Cover(tuple(map(int, places))), first)
    elif verb in ACTIONS:
        if verb == "howzat":
            _check_line_counts(await press.scene(), first)
        scene = await press.act(ACTIONS[verb], first)
        if verb == "declare":
            await press.ctx.panel("You have declared.")
        elif press.ctx.from_panel:
            await press.ctx.panel(panel.verdict(scene))
    else:
        raise UnknownControl


async def _move_on(press: Press[View], step: str, role: str) -> None:
    """The button could not know how the turn ended, so it may now have no move to make."""
    scene = await press.any_scene()
    match = scene.view.match
    own_turn = match.phase == "play" and scene.seat == match.mover and not is_automatic(match, match.mover)
    if own_turn and step == str(match.step) and role == ("bat" if match.mover == match.batter else "bowl"):
        await press.act(PlayOut(), step)
    else:
        # While a turn is still playing, the end of an innings must be shown before a computer plays on.
        skips_the_end = role != "now" and not match.innings[-1].turns
        await press.move_on(None if skips_the_end else step)


async def _appeal_in_motion(press: Press[View], moment: str) -> None:
    """An appeal against a turn that turns out to have won the match only brings on the result."""
    scene = await press.any_scene()
    if scene.status == "over":
        await press.move_on()
    else:
        _check_line_counts(scene, moment)
        await press.act(Howzat(), moment)


def _check_line_counts(scene: Scene[View], moment: str) -> None:
    """Spare the bowler a wrong call on a line that they plainly saw, but that the rules did not read."""
    match = scene.view.match
    if not (match.appeal_is_open and match.claims_left and scene.seat == match.bowler):
        return
    layout = match.layouts[match.batter]
    if layout is None or moment != moment_of(match, Howzat()) or run_outs_to_spot(layout) > 0:
        return
    if showed_a_line_that_does_not_count(layout):
        raise Refusal(f"{_IN_MID_COVER} {_after_a_free_call(scene)}".strip())


def _after_a_free_call(scene: Scene[View]) -> str:
    match = scene.view.match
    if match.phase == "last appeal":
        return "There is no other line to claim, so press **Concede** to end the match."
    in_cover = match.in_turn and match.layout.covering
    return "Call again if the line is still there then." if in_cover else ""


async def _ask_to_declare(press: Press[View], moment: str) -> None:
    """Ask before declaring, which cannot be undone and is easy to press by mistake on a phone."""
    scene = await press.scene()
    match = scene.view.match
    if moment != str(match.step):
        raise Stale("The match has moved on. You can declare at the start of any turn in which you bat.")
    if scene.seat != match.batter:
        raise Refusal("Only the batter can declare.")
    await press.ctx.tell(panel.declaration(scene))
