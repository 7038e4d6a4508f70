"""The lobby's advice, and the opener's choice of partners and laps."""

from bot.host.scene import Scene
from bot.host.tables.lobby import set_options
from bot.ui.game import game_control
from bot.ui.handling.press import Press
from bot.ui.messages.screen import Block, Button
from games.roquet import RULES
from games.roquet.state import MOST_LAPS, Options, View
from games.words import count

VERBS = ("partners", "laps")

_MOST_FOR_ONE_LAP = 4


def extras(scene: Scene[View]) -> list[Block]:
    options: Options = scene.options
    switch = Button(
        "Play singly" if options.partners else "Play as partners",
        game_control(scene, "partners", int(not options.partners)),
    )
    laps = [
        Button(count(laps, "lap"), game_control(scene, "laps", laps))
        for laps in range(1, MOST_LAPS + 1)
        if laps != options.laps
    ]
    return [_advice(scene), [switch, *laps]]


async def pressed(press: Press[View]) -> None:
    number = int(press.args[0])
    changes = {"partners": bool(number)} if press.verb == "partners" else {"laps": number}
    await press.ctx.change(set_options, press.game_id, changes)


def _advice(scene: Scene[View]) -> str:
    options, seated = scene.options, len(scene.players)
    if options.partners and seated not in RULES.seat_counts(options):
        fill = "" if scene.terms.stake else " **Add computer** fills a gap."
        return f"💡 Partners takes four, six or eight players.{fill}"
    if not options.partners and options.laps == 1 and seated > _MOST_FOR_ONE_LAP:
        return f"💡 With {seated} players, one lap is over in two or three rounds. Try partners or more laps."
    return "-# Whoever opened the lobby can change the game:"
