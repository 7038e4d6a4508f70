"""The buttons of a match."""

from bot.host.scene import Scene
from bot.ui.game import game_control
from bot.ui.games.cricket.commentary import can_appeal, is_automatic
from bot.ui.messages.screen import Block, Button, Choice, Menu, Style
from games.cricket.actions import Action, Call, Concede, Deal, Declare, Elect, Howzat, PlayOut, SwitchAuto
from games.cricket.grid import Places
from games.cricket.rules import moment_of
from games.cricket.state import Match
from games.cricket.view import View

ACTIONS: dict[str, Action] = {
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
"""The verbs that stand for one action each."""

_PLACE_NAMES = (
    "Top left",
    "Top",
    "Top right",
    "Left",
    "Centre",
    "Right",
    "Bottom left",
    "Bottom",
    "Bottom right",
)
_MOST_COVER_BUTTONS = 2
_CHOICES_A_MENU = 25


def rows(scene: Scene[View]) -> list[Block]:
    match = scene.view.match

    def button(label: str, verb: str, style: Style = "secondary") -> Button:
        return Button(label, game_control(scene, verb, moment_of(match, ACTIONS[verb])), style)

    auto = button("Auto-play", "auto")
    if match.phase == "call":
        return [[button("Heads", "heads", "primary"), button("Tails", "tails", "primary")], [auto]]
    if match.phase == "elect":
        return [[button("Bat first", "bat", "primary"), button("Bowl first", "bowl", "primary")], [auto]]
    watching = [*howzat_button(scene), *look_back_button(scene)]
    if is_automatic(match, match.mover):
        return [[_onward(scene, "Next", "now"), *watching], [auto]]
    if match.phase == "last appeal":
        return [watching, [button("Concede", "concede"), auto]]
    batting = match.mover == match.batter
    main = button("Bat" if batting else "Bowl", "out", "success")
    if not match.in_turn:
        by_hand, declare = (
            button("By hand", "deal"),
            Button("Declare", game_control(scene, "ask", match.step)),
        )
        # A phone has room for three buttons in a row, and Rules joins the last.
        return (
            [[main, by_hand, *watching], [auto, declare]] if batting else [[main, *watching], [by_hand, auto]]
        )
    if match.layout.covering:
        return [_places(scene), [main, *watching]]
    deal_on = button("Decline", "deal") if match.layout.choices else button("Deal", "deal", "primary")
    return [*_covers(scene), [main, deal_on, *watching]]


def moving_rows(scene: Scene[View], before: Match) -> list[Block]:
    """The buttons that would follow an uneventful turn, since the true ones could tell of its end."""
    match, batted = scene.view.match, before.mover == before.batter
    role = "next" if is_automatic(match, 1 - before.mover) else "bowl" if batted else "bat"
    appeal = game_control(scene, "appeal", moment_of(match, Howzat()))
    howzat = [Button("Howzat!", appeal, "danger")] if batted and can_appeal(before) else []
    auto = Button("Auto-play", game_control(scene, "auto", moment_of(match, SwitchAuto())))
    return [[_onward(scene, role.capitalize(), role), *howzat], [auto]]


def howzat_button(scene: Scene[View]) -> list[Button]:
    match = scene.view.match
    if not (match.appeal_is_open and can_appeal(match)):
        return []
    return [Button("Howzat!", game_control(scene, "howzat", moment_of(match, Howzat())), "danger")]


def look_back_button(scene: Scene[View]) -> list[Button]:
    layout = scene.view.match.last_turn
    return [Button("Look back", game_control(scene, "back", 0))] if layout and layout.batting else []


def _onward(scene: Scene[View], label: str, role: str) -> Button:
    """It takes the presser's turn if that is the one named, and otherwise only moves the board on."""
    return Button(label, game_control(scene, "on", scene.view.match.step, role), "success")


def _is_watched(match: Match) -> bool:
    """Whether naming the mover's cards on a button could point a line out to the bowler."""
    return match.mover == match.batter and match.options.bowler_claims


def _places(scene: Scene[View]) -> list[Button]:
    match = scene.view.match
    return [
        Button(
            _PLACE_NAMES[place] if _is_watched(match) else f"On {match.layout.grid[place]}",
            game_control(scene, "place", match.step, place),
            "primary",
        )
        for place in match.layout.covering
    ]


def _covers(scene: Scene[View]) -> list[Block]:
    match = scene.view.match
    grid = match.layout.grid

    def choice(places: Places) -> Choice:
        cards = sorted(grid[place] for place in places)
        return Choice("Cover " + " ".join(map(str, cards)), "".join(map(str, places)))

    choices = [choice(places) for places in match.layout.choices]
    if len(choices) <= _MOST_COVER_BUTTONS and not _is_watched(match):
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
