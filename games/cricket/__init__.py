"""Card Cricket."""

from games.cricket.rules import Cricket
from games.spec import GameSpec

RULES = Cricket()
SPEC = GameSpec(
    RULES,
    picture="images.cricket:draw",
    ui="bot.ui.games.cricket:UI",
    rules_page="bot.ui.games.cricket:rules.md",
    simulate="games.cricket.simulate:simulate",
)
