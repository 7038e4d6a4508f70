"""The conformance suite, on each game in this source tree.

A game joins in with a module of its own name in this folder, which holds its `SETUPS` and its `redeal`.
"""

import pickle
from importlib import import_module

import pytest

from bot.testing.conformance import Conformance
from bot.testing.playout import Playout
from games.registry import GAME_NAMES, rules_for


def suite_for(name):
    kit = import_module(f"tests.conformance.{name}")
    return type(
        name, (Conformance,), {"game": name, "setups": kit.SETUPS, "redeal": staticmethod(kit.redeal)}
    )


globals().update({f"Test{name.title()}": suite_for(name) for name in GAME_NAMES})


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_view_reaches_the_painter_unchanged(name):
    rules = rules_for(name)
    for options, seats in import_module(f"tests.conformance.{name}").SETUPS:
        for state in Playout(rules, options, (False,) * seats, seed=4).run(150, mishaps=0.01).states:
            for view in (rules.view(state, 0), rules.view(state, None), rules.open_view(state)):
                assert pickle.loads(pickle.dumps(view)) == view
