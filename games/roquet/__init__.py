"""Parlor Roquet."""

from games.roquet.rules import ParlorRoquet
from games.spec import GameSpec

RULES = ParlorRoquet()
SPEC = GameSpec(
    RULES,
    picture="images.roquet:draw",
    ui="bot.ui.games.roquet:UI",
    rules_page="bot.ui.games.roquet:rules.md",
    simulate="games.roquet.simulate:simulate",
)
