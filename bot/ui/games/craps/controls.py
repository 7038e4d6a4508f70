"""The controls on the public board."""

from contextlib import suppress

from bot.host.scene import Scene
from bot.ui.game import game_control
from bot.ui.messages.screen import Block, Button
from games.contract import Refusal
from games.craps.actions import Ready, Throw, moment_of
from games.craps.stakes import same_again
from games.craps.table import Table, View

MOST_CHOICES = 25


def rows(scene: Scene[View]) -> list[Block]:
    turn_row = [*throw_button(scene), *repeat_button(scene), *ready_button(scene)]
    return [bet_buttons(scene), turn_row, _cures(scene), _last_row(scene)]


def rows_in_the_air(scene: Scene[View], before: Table) -> list[Block]:
    """The buttons while a throw moves. They work, and they are the same however the cards fall."""
    table = scene.view.table
    shooter = table.player(table.recent[-1].shooter)
    turn_row = [_throw(scene)] if shooter and not (shooter.computer or before.deserted) else []
    return [bet_buttons(scene), turn_row, _last_row(scene)]


def bet_buttons(scene: Scene[View]) -> list[Button]:
    return [
        Button("Bet with shooter", game_control(scene, "with"), "primary"),
        Button("Bet against", game_control(scene, "against"), "danger"),
    ]


def throw_button(scene: Scene[View]) -> list[Button]:
    table = scene.view.table
    shooter = table.player(table.shooter)
    if shooter is None or shooter.computer or table.walked_off or table.called or not table.can_throw:
        return []
    return [_throw(scene)]


def repeat_button(scene: Scene[View]) -> list[Button]:
    """Same again, if anybody has a bet that it could repeat."""
    table = scene.view.table
    for seat in table.people:
        with suppress(Refusal):
            if same_again(table, seat):
                return [Button("Same again", game_control(scene, "again", table.throws), "primary")]
    return []


def ready_button(scene: Scene[View]) -> list[Button]:
    table = scene.view.table
    if not table.takes_time_for_bets or table.waited or table.last_call or not table.unready:
        return []
    control = game_control(scene, "ready", moment_of(table, None, Ready()))
    return [Button("Ready", control, "success" if table.throw_is_coming else "secondary")]


def computer_button(scene: Scene[View]) -> Button:
    return Button("Add computer", game_control(scene, "computer"), "success")


def _throw(scene: Scene[View]) -> Button:
    return Button(
        "Throw", game_control(scene, "throw", moment_of(scene.view.table, None, Throw())), "success"
    )


def _cures(scene: Scene[View]) -> list[Button]:
    """The ways to give chips a taker. Bet against already meets plain bets that the computer will take."""
    table, buttons = scene.view.table, []
    if table.untaken or any(not offer.wager.is_on_shooter for offer in table.offers):
        buttons.append(Button("Take a bet", game_control(scene, "offers")))
    if table.has_room_for_computer and (table.offers or table.returned or not table.can_throw):
        buttons.append(computer_button(scene))
    return buttons


def _last_row(scene: Scene[View]) -> list[Button]:
    return [Button("More bets", game_control(scene, "more")), Button("My seat", game_control(scene, "seat"))]
