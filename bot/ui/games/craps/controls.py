"""The controls on the public board."""

from bot.host.scene import Scene
from bot.ui.game import game_control
from bot.ui.games.craps.sides import Side
from bot.ui.messages.screen import Block, Button, Choice, Menu, Style
from games.craps.actions import Ready, Throw, moment_of
from games.craps.stakes import Stake, waiting_stakes
from games.craps.table import View
from games.craps.wagers import CENTRE
from games.craps.words import stake_name

MOST_CHOICES = 25
_MOST_TAKE_BUTTONS = 2


def rows(scene: Scene[View]) -> list[Block]:
    table = scene.view.table
    last_row = [
        Button("More bets", game_control(scene, "more")),
        Button("My seat", game_control(scene, "seat")),
    ]
    if table.computer is None:
        style: Style = "secondary" if table.can_throw else "success"
        last_row.append(Button("Add computer", game_control(scene, "computer"), style))
    turn_row = [*throw_button(scene), *repeat_button(scene), *ready_button(scene)]
    return [bet_buttons(scene), _offers(scene), turn_row, last_row]


def bet_buttons(scene: Scene[View]) -> list[Button]:
    return [
        Button("Bet with shooter", game_control(scene, "with"), "primary"),
        Button("Bet against", game_control(scene, "against"), "danger"),
    ]


def throw_button(scene: Scene[View]) -> list[Button]:
    table = scene.view.table
    shooter = table.player(table.shooter)
    if shooter is None or shooter.computer or table.walked_off:
        return []
    control = game_control(scene, "throw", moment_of(table, table.shooter, Throw()))
    return [Button("Throw", control, "success" if table.can_throw else "secondary", disabled=table.called)]


def repeat_button(scene: Scene[View]) -> list[Button]:
    table = scene.view.table
    shooter = table.player(table.shooter)
    if shooter is None or not shooter.last_centre or table.point or table.has_centre:
        return []
    chips = shooter.last_centre
    moment = moment_of(table, table.shooter, Side(CENTRE, True).bet(chips))
    return [Button(f"Repeat {chips:,}", game_control(scene, "repeat", moment, table.shooter, chips))]


def ready_button(scene: Scene[View]) -> list[Button]:
    table = scene.view.table
    if not table.takes_time_for_bets or table.waited or not table.unready:
        return []
    control = game_control(scene, "ready", moment_of(table, None, Ready()))
    return [Button("Ready", control, "success" if table.throw_is_coming else "secondary")]


def _offers(scene: Scene[View]) -> Block:
    """Controls that take the open offers. Any that do not fit the menu can be met through More bets."""
    stakes = sorted(waiting_stakes(scene.view.table), key=lambda stake: stake.wager != CENTRE)
    choices = [_choice(scene, stake) for stake in stakes[:MOST_CHOICES]]
    if len(choices) > _MOST_TAKE_BUTTONS:
        return Menu(game_control(scene, "offer"), f"Take on one of {len(stakes)} open offers", choices)
    return [Button(f"Take on {each.label}", game_control(scene, "offer", each.value)) for each in choices]


def _choice(scene: Scene[View], stake: Stake) -> Choice:
    offers = scene.view.table.offers
    makers = {offer.seat for offer in offers if (offer.wager, offer.right) == (stake.wager, stake.right)}
    owner = f"{scene.players[makers.pop()].name[:20]}'s" if len(makers) == 1 else f"{len(makers)} players'"
    return Choice(
        f"{owner} {stake_name(stake)}",
        Side(stake.wager, not stake.right, take=True).code,
        f"Take the other side: risk {stake.to_win:,} to win {stake.risked:,}",
    )
