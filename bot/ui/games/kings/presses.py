"""What each press does."""

from bot.host.desk import Stale
from bot.host.scene import Scene
from bot.ui.games.kings import panel
from bot.ui.games.kings.draft import Draft
from bot.ui.games.kings.review import show_review
from bot.ui.handling.press import Press
from bot.ui.messages.text import names
from games.contract import Refusal
from games.kings.plays import check_swap
from games.kings.state import Action, Pass, Play, Swap, View


async def pressed(press: Press[View]) -> None:
    if press.verb == "review":
        return await show_review(press, int(press.args[0]))
    scene = await own_scene(press)
    draft = Draft.read(press.args[1:], scene.view.rack)
    if press.verb in ("rack", "draft"):
        pages = press.ctx.values
        return await show_rack(press, scene, draft.on_page(int(pages[0])) if pages else draft)
    if press.verb == "ask":
        return await _ask(press, scene, draft, press.args[0])
    if press.args[0] != str(scene.view.table.turn):
        raise Stale("That was for an earlier turn, so nothing has changed. Press **My rack** to carry on.")
    actions: dict[str, Action] = {
        "play": Play(tuple(zip(draft.place, draft.line, strict=False))),
        "swap": Swap(draft.line),
        "pass": Pass(),
    }
    return await move(press, scene, actions[press.verb])


async def own_scene(press: Press[View]) -> Scene[View]:
    """The live game, as one of its players sees it."""
    scene = await press.scene()
    if scene.seat is None:
        raise Refusal("You are not playing in this game, so you have no rack.")
    if scene.seat not in scene.view.table.playing:
        raise Refusal("You have left this game.")
    return scene


def check_turn(scene: Scene[View]) -> None:
    if scene.seat != scene.view.table.to_play:
        raise Refusal(f"It is {names(scene)[scene.view.table.to_play]}'s turn.")


async def show_rack(press: Press[View], scene: Scene[View], draft: Draft) -> None:
    await press.ctx.panel(panel.rack_screen(scene, draft))


async def move(press: Press[View], scene: Scene[View], action: Action) -> None:
    await press.ctx.panel(panel.receipt(await press.act(action, str(scene.view.table.turn))))


async def _ask(press: Press[View], scene: Scene[View], draft: Draft, verb: str) -> None:
    check_turn(scene)
    if verb == "swap":
        if not draft.picks:
            raise Refusal("Tap the tiles that you want to swap, then press **Swap**.")
        check_swap(draft.rack, draft.line, scene.view.bag)
    await press.ctx.panel(panel.confirmation(scene, draft, verb))
