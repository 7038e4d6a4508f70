"""Getting ready to draw. A game's first picture takes many times as long as the rest."""

import gc
from contextlib import suppress

from games.chance import Chance
from games.registry import game_names, spec_for
from games.spec import GameSpec


def warm_up() -> None:
    """For a process that only draws: fill its caches, and keep the collector off all that it has loaded."""
    for name in game_names():
        # A faulty plug-in is reported by the bot, and must not leave the other games cold.
        with suppress(Exception):
            _draw_first_board(spec_for(name))
    gc.freeze()


def _draw_first_board(spec: GameSpec) -> None:
    rules = spec.rules
    options = rules.options_type()
    seats = rules.seat_counts(options)[0]
    state = rules.start(options, (False,) * seats, Chance(b"warming up"))
    spec.load_picture()(rules.view(state, None), [f"Player {seat + 1}" for seat in range(seats)])
