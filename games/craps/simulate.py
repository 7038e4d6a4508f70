"""`parlour simulate craps`."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from games.chance import Chance
from games.craps import RULES
from games.craps.actions import Throw
from games.craps.rules import BETTING_TIMER
from games.craps.table import Options, State
from games.craps.wagers import HARDWAYS, POINTS


def simulate(chances: Iterable[Chance]) -> dict[str, Any]:
    """Throw to a decision once a game: how often the shooter wins, and how often each point is made."""
    state: State | None = None
    decisions = wins = 0
    points: Counter[int] = Counter()
    made: Counter[int] = Counter()
    doubles: Counter[int] = Counter()
    for chance in chances:
        state = _throw(state or RULES.start(Options(), (False, False), chance), chance)
        point = state.table.point
        while state.table.point:
            state = _throw(state, chance)
        last = state.table.recent[-1]
        decisions += 1
        wins += bool(last.shooter_wins)
        points[point] += 1
        made[point] += bool(last.shooter_wins)
        doubles[point] += last.verdict == "double hardway"
    return {
        "shooter_wins": _rate(wins, decisions),
        "point_made": {str(point): _rate(made[point], points[point]) for point in POINTS},
        "double_hardway": {str(point): _rate(doubles[point], points[point]) for point in HARDWAYS},
        "throws_per_decision": _rate(state.table.throws if state else 0, decisions),
    }


def _throw(state: State, chance: Chance) -> State:
    state = RULES.act(state, state.table.shooter, Throw(), chance).state
    return RULES.ring(state, BETTING_TIMER, chance).state if state.table.called else state


def _rate(count: int, out_of: int) -> float | None:
    return round(count / out_of, 5) if out_of else None
