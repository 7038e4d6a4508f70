"""The buttons of a match, and the action behind each."""

from bot.host.desk import Stale
from bot.host.scene import Scene
from bot.ui.game import game_control
from bot.ui.handling.press import Press
from bot.ui.messages.screen import GOLD, Block, Button, Choice, Menu, Screen, Style
from games.contract import Refusal
from games.cricket.actions import (
    Action,
    Call,
    Concede,
    Cover,
    Deal,
    Declare,
    Elect,
    Howzat,
    Place,
    PlayOut,
    SwitchAuto,
)
from games.cricket.grid import GRID_SIZE, Places
from games.cricket.rules import moment_of
from games.cricket.view import View

_ACTIONS: dict[str, Action] = {
    "heads": Call("heads"),
    "tails": Call("tails"),
    "bat": Elect(bat=True),
    "bowl": Elect(bat=False),
    "deal": Deal(),
    "out": PlayOut(),
    "howzat": Howzat(),
    "concede": Concede(),
    "declare": Declare(),
    "auto": SwitchAuto(),
}
_MOST_COVER_BUTTONS = 5
_CHOICES_A_MENU = 25


def rows(scene: Scene[View]) -> list[Block]:
    match = scene.view.match

    def button(label: str, verb: str, style: Style = "secondary") -> Button:
        return Button(label, game_control(scene, verb, moment_of(match, _ACTIONS[verb])), style)

    auto = button("Auto-play", "auto")
    if match.phase == "call":
        return [[button("Heads", "heads", "primary"), button("Tails", "tails", "primary")], [auto]]
    if match.phase == "elect":
        return [[button("Bat", "bat", "primary"), button("Bowl", "bowl", "primary")], [auto]]
    may_appeal = match.appeal_is_open and match.claims_left and not match.computers[match.bowler]
    howzat = [button("Howzat!", "howzat", "danger")] if may_appeal else []
    if match.phase == "last appeal":
        return [[*howzat, button("Concede", "concede")], [auto]]
    play_out = button("Play out turn", "out", "success")
    if not match.in_turn:
        declare = (
            [Button("Declare", game_control(scene, "ask", match.step))] if match.mover == match.batter else []
        )
        return [[play_out, button("Deal", "deal", "primary"), *howzat], [auto, *declare]]
    if match.layout.covering:
        return [*_grid(scene), [play_out, *howzat], [auto]]
    deal_on = button("Decline", "deal") if match.layout.choices else button("Deal", "deal", "primary")
    return [*_covers(scene), [play_out, deal_on, *howzat], [auto]]


async def pressed(press: Press[View]) -> None:
    moment = press.args[0]
    if press.verb == "ask":
        await _ask_to_declare(press, moment)
    elif press.verb == "place":
        await press.act(Place(int(press.args[1])), moment)
    elif press.verb == "cover":
        (places,) = press.ctx.values or press.args[1:]
        await press.act(Cover(tuple(map(int, places))), moment)
    else:
        await press.act(_ACTIONS[press.verb], moment)
        if press.verb == "declare":
            await press.ctx.panel("You have declared.")


async def _ask_to_declare(press: Press[View], moment: str) -> None:
    """Ask before declaring, which cannot be undone and is easy to press by mistake on a phone."""
    scene = await press.scene()
    match = scene.view.match
    if moment != str(match.step):
        raise Stale("The match has moved on. You can declare at the start of any turn in which you bat.")
    if scene.seat != match.batter:
        raise Refusal("Only the batter can declare.")
    warning = f"Declaring ends your innings now, on {match.innings[-1].runs}. Dismiss this message to bat on."
    confirm = Button("Declare now", game_control(scene, "declare", moment), "danger")
    await press.ctx.tell(Screen([warning, [confirm]], GOLD))


def _grid(scene: Scene[View]) -> list[Block]:
    match = scene.view.match
    grid, open_places = match.layout.grid, match.layout.covering
    buttons = [
        Button(
            str(grid[place]) if place < len(grid) else "—",
            game_control(scene, "place", match.step, place),
            "primary" if place in open_places else "secondary",
            disabled=place not in open_places,
        )
        for place in range(GRID_SIZE)
    ]
    return [buttons[0:3], buttons[3:6], buttons[6:9]]


def _covers(scene: Scene[View]) -> list[Block]:
    match = scene.view.match
    grid = match.layout.grid

    def choice(places: Places) -> Choice:
        cards = sorted(grid[place] for place in places)
        return Choice("Cover " + " ".join(map(str, cards)), "".join(map(str, places)))

    choices = [choice(places) for places in match.layout.choices]
    if len(choices) <= _MOST_COVER_BUTTONS:
        return [
            [
                Button(each.label, game_control(scene, "cover", match.step, each.value), "primary")
                for each in choices
            ]
        ]
    return [
        Menu(
            game_control(scene, "cover", match.step, f"m{start}"),
            "Pick a combination",
            choices[start : start + _CHOICES_A_MENU],
        )
        for start in range(0, len(choices), _CHOICES_A_MENU)
    ]
