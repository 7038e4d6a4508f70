"""A member's private panel: their bets and chips, and what they can do from their seat."""

from bot.host.scene import Scene
from bot.ui.game import game_control
from bot.ui.games.craps import controls
from bot.ui.games.craps.commentary import fitted
from bot.ui.games.craps.sides import Side
from bot.ui.messages.screen import Block, Button, Choice, Menu, Screen
from games.craps.actions import Action, ChangePack, Cut, Dismiss, Pass, Withdraw, moment_of
from games.craps.shooting import why_no_cut, why_no_pass
from games.craps.stakes import Stake, matched_stakes, waiting_stakes
from games.craps.table import View
from games.craps.words import signed, stake_name

_LIST_CHARACTERS = 1000


def seat_panel(scene: Scene[View], free: int, news: str = "") -> Screen:
    """The member's bets and chips. With `news` it says what they just did, and has fewer buttons."""
    table, seat = scene.view.table, scene.seat
    matched, waiting = (
        ([], []) if seat is None else (matched_stakes(table, seat), waiting_stakes(table, seat))
    )
    lines = [news or "### Your seat"]
    if not news or len(matched) + len(waiting) > 1:
        for title, stakes in (("Matched", matched), ("Waiting", waiting)):
            names = fitted([stake_name(stake) for stake in stakes], _LIST_CHARACTERS)
            lines.append(f"**{title}:** {names or 'nothing'}")
    player = table.player(seat)
    if player is None:
        lines.append("You are not at the table. Place a bet to take a seat.")
    held = sum(stake.held for stake in (*matched, *waiting))
    so_far = f" · {signed(table.net[seat])} at this table" if seat is not None and table.net[seat] else ""
    lines.append(f"-# {free:,} chips free · {held:,} held here{so_far}")
    turn_row: list[Button] = []
    if seat == table.shooter and not table.called:
        turn_row = [*controls.throw_button(scene), *controls.repeat_button(scene)]
    elif seat in table.unready:
        turn_row = controls.ready_button(scene)
    more = [] if news or player is None else _seat_buttons(scene)
    return Screen(
        ["\n".join(lines), controls.bet_buttons(scene), turn_row, _withdrawals(scene, waiting), more]
    )


def _withdrawals(scene: Scene[View], waiting: list[Stake]) -> Block:
    choices = [Choice(f"Withdraw {stake_name(s)}", Side(s.wager, s.right).code) for s in waiting]
    moment = moment_of(scene.view.table, scene.seat, Withdraw("flat", 0, True))
    if len(choices) > 1:
        return Menu(game_control(scene, "withdraw", moment), "Withdraw an offer", choices)
    return [Button(each.label, game_control(scene, "withdraw", moment, each.value)) for each in choices]


def _seat_buttons(scene: Scene[View]) -> list[Button]:
    table, seat = scene.view.table, scene.seat

    def button(label: str, verb: str, action: Action, allowed: bool) -> Button:
        return Button(label, game_control(scene, verb, moment_of(table, seat, action)), disabled=not allowed)

    buttons = [
        button("Cut", "cut", Cut(), not why_no_cut(table, seat)),
        button("Other pack", "pack", ChangePack(), not table.pack_change),
    ]
    if seat == table.shooter:
        buttons.append(button("Pass the cards", "pass", Pass(), not why_no_pass(table, seat)))
    if table.computer is not None:
        buttons.append(button("Remove computer", "dismiss", Dismiss(), True))
    return [*buttons, Button("Leave", game_control(scene, "leave"), "danger")]
