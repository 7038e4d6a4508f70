"""Getting ready to draw. A game's first picture takes many times as long as the rest."""

import gc
from importlib import import_module

from games.chance import Chance
from games.registry import GAME_NAMES, rules_for


def warm_up() -> None:
    """For a process that only draws: fill its caches, and keep the collector off all that it has loaded."""
    for name in GAME_NAMES:
        rules = rules_for(name)
        options = rules.options_type()
        seats = rules.seat_counts(options)[0]
        state = rules.start(options, (False,) * seats, Chance(b"warming up"))
        names = [f"Player {seat + 1}" for seat in range(seats)]
        import_module(f"images.{name}").draw(rules.view(state, None), names)
    gc.freeze()
