"""Computers playing each other through the real rules, for simulations."""

from collections.abc import Iterator, Sequence
from typing import Any

from games.chance import Chance
from games.contract import AnyRules, Briefing


def self_play(rules: AnyRules, options: Any, levels: Sequence[str], chance: Chance) -> Iterator[Any]:
    """Every state of one game, with a computer of the given level in each seat."""
    whims = chance.aside("computers")
    state = rules.start(options, (True,) * len(levels), chance)
    yield state
    while rules.outcome(state) is None:
        seat = rules.turns(state)[0].seat
        action = rules.computer(rules.view(state, seat), Briefing(levels[seat]), whims)
        state = rules.act(state, seat, action, chance).state
        yield state
