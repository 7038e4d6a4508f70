"""What each control does."""

from bot.host.desk import Stale
from bot.host.scene import Scene
from bot.host.tables import play
from bot.ui.game import game_control
from bot.ui.games.craps import betting, commentary
from bot.ui.games.craps.panel import seat_panel
from bot.ui.games.craps.sides import Side
from bot.ui.handling.press import Press
from bot.ui.messages.screen import Field, Form, UnknownControl
from bot.ui.messages.text import names
from games.contract import Refusal
from games.craps.actions import Action, ChangePack, Cut, Dismiss, Pass, Ready, Throw, Withdraw, moment_of
from games.craps.stakes import matched_stakes, simple_wager
from games.craps.table import View
from games.craps.wagers import CENTRE
from games.craps.words import signed

_ACTIONS: dict[str, tuple[Action, str]] = {
    "throw": (Throw(), ""),
    "ready": (Ready(), "You are ready."),
    "pass": (Pass(), "You have passed the cards."),
    "cut": (Cut(), "You have cut the pack."),
    "pack": (ChangePack(), "The other pack will be used for the next come-out."),
    "dismiss": (Dismiss(), "The computer has left the table."),
}
"""Each plain verb's action, and what a private panel says after it."""


async def pressed(press: Press[View]) -> None:
    ctx, verb = press.ctx, press.verb
    if verb in _ACTIONS:
        await _act(press, *_ACTIONS[verb])
    elif verb in ("with", "against", "offer", "pick"):
        scene, right = await press.scene(), verb == "with"
        side = _picked(press) if verb in ("offer", "pick") else simple_side(scene, right)
        await ctx.panel(betting.amounts(scene, side, await press.free_chips()))
    elif verb in ("bet", "other", "typed"):
        await _bet(press)
    elif verb == "repeat":
        moment, shooter, chips = press.args
        if (await press.scene()).seat != int(shooter):
            raise Refusal("That repeats the shooter's own bet. To back them, press **Bet with shooter**.")
        if ctx.from_panel:
            await betting.place(press, Side(CENTRE, True), int(chips), moment)
        else:
            await press.act(Side(CENTRE, True).bet(int(chips)), moment)
    elif verb == "withdraw":
        wager, right, _ = _picked(press)
        await _act(press, Withdraw(wager.kind, wager.number, right), "Your offer is withdrawn.")
    elif verb == "more":
        await ctx.panel(betting.more_bets(await press.scene()))
    elif verb == "seat":
        await ctx.panel(seat_panel(await press.scene(), await press.free_chips()))
    elif verb == "computer":
        await ctx.change(play.add_computer, press.game_id)
    elif verb == "leave":
        await leave(press)
    else:
        raise UnknownControl


def simple_side(scene: Scene[View], right: bool) -> Side:
    return Side(simple_wager(scene.view.table, scene.seat, right), right)


async def leave(press: Press[View]) -> None:
    scene = (await press.ctx.change(play.resign, press.game_id)).own
    assert scene is not None and scene.seat is not None
    table = scene.view.table
    net = table.net[scene.seat]
    text = f"You have left the table, {f'**{signed(net)}** in all' if net else 'all square'}."
    if matched_stakes(table, scene.seat):
        text += " Your matched bets stay on until they are decided, and you will be paid for any that win."
    await press.ctx.panel(text)


def _picked(press: Press[View]) -> Side:
    return Side.read((press.ctx.values or press.args)[-1])


async def _act(press: Press[View], action: Action, done: str) -> None:
    moment = press.args[0]
    scene = await press.act(action, moment)
    if not press.ctx.from_panel:
        return
    if isinstance(action, Throw | Ready):
        thrown, who = moment_of(scene.view.table, scene.seat, action) != moment, names(scene)
        done = (
            commentary.story(scene.view.table, who) if thrown else commentary.coming_throw(scene, who) or done
        )
    await press.ctx.panel(seat_panel(scene, await press.free_chips(), done))


async def _bet(press: Press[View]) -> None:
    moment, side = press.args[0], Side.read(press.args[1])
    if press.verb == "other":
        field = Field("Chips to risk", "50, 1k, half or all")
        return await press.ctx.ask(
            Form(game_control(await press.scene(), "typed", *press.args), "Your bet", [field])
        )
    try:
        if press.verb == "bet":
            chips = int(press.args[2])
        else:
            scene = await press.scene()
            if moment != moment_of(scene.view.table, scene.seat, side.bet(0)):
                raise Stale
            chips = betting.read_amount(scene, side, press.ctx.values[0], await press.free_chips())
        return await betting.place(press, side, chips, moment)
    except Stale:
        scene = await press.scene()
    table = scene.view.table
    if moment.startswith(f"{table.throws}."):
        why = "You have placed a bet since those amounts were shown, so **no second bet was made**."
    else:
        why = "The cards were thrown first, so **that press made no bet**.\n"
        why += commentary.last_throw(table, names(scene))
    return await press.ctx.tell(seat_panel(scene, await press.free_chips(), why))
