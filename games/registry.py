"""The games on offer. Each name is a package in `games`, and a module in `images` and in `bot.ui`."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from games.contract import AnyRules

GAME_NAMES = tuple(name for name in ("cricket", "craps", "kings", "roquet") if find_spec(f"games.{name}"))


@cache
def rules_for(name: str) -> AnyRules:
    if name not in GAME_NAMES:
        raise LookupError(f"There is no game called {name!r}.")
    rules: AnyRules = import_module(f"games.{name}").RULES
    return rules
