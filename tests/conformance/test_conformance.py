"""The conformance suite, on each game in this source tree.

A game joins in with a module of its own name in this folder, which holds its `SETUPS` and its `redeal`.
"""

from importlib import import_module

from bot.testing.conformance import Conformance
from games.registry import GAME_NAMES


def suite_for(name):
    kit = import_module(f"tests.conformance.{name}")
    return type(
        name, (Conformance,), {"game": name, "setups": kit.SETUPS, "redeal": staticmethod(kit.redeal)}
    )


globals().update({f"Test{name.title()}": suite_for(name) for name in GAME_NAMES})
