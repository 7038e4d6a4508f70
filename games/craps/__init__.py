"""Card Craps."""

from games.craps.rules import Craps
from games.spec import GameSpec

RULES = Craps()
SPEC = GameSpec(
    RULES,
    picture="images.craps:draw",
    ui="bot.ui.games.craps:UI",
    rules_page="bot.ui.games.craps:rules.md",
    simulate="games.craps.simulate:simulate",
)
