"""Kings Cribbage: cribbage hands laid like a crossword."""

from games.kings.rules import Kings
from games.spec import GameSpec

RULES = Kings()
SPEC = GameSpec(
    RULES,
    picture="images.kings:draw",
    ui="bot.ui.games.kings:UI",
    rules_page="bot.ui.games.kings:rules.md",
    simulate="games.kings.simulate:simulate",
)
