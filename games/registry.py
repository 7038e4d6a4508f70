"""The games on offer. Each name is a package in `games`, and a module in `images` and in `bot.ui`."""

from functools import cache
from importlib import import_module

from games.contract import AnyRules

GAME_NAMES = ("cricket", "craps", "kings", "roquet")


@cache
def rules_for(name: str) -> AnyRules:
    if name not in GAME_NAMES:
        raise LookupError(f"There is no game called {name!r}.")
    rules: AnyRules = import_module(f"games.{name}").RULES
    return rules
