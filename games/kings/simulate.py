"""Computer players against each other."""

from collections import deque
from collections.abc import Iterable
from copy import copy
from math import sqrt
from statistics import fmean
from typing import Annotated, Any

from games.chance import Chance
from games.contract import Refusal
from games.kings import RULES
from games.kings.state import Options
from games.selfplay import self_play

_Z_95 = 1.96


def simulate(
    chances: Iterable[Chance],
    *,
    players: Annotated[str, "Two to four of easy, greedy and hard, with commas."] = "greedy,greedy",
    opening_bonus: Annotated[bool, "The opening play scores 10 more."] = False,
) -> dict[str, Any]:
    """Play Kings Cribbage, and print how often the first player named wins.

    Each bag is played once with the first player in each seat. A shared win counts as a share.
    """
    levels = [level.strip() for level in players.lower().split(",")]
    seats = len(levels)
    if seats not in RULES.seat_counts(Options()) or not set(levels) <= set(RULES.levels):
        raise Refusal(f"--players takes two to four of {', '.join(RULES.levels)}, such as hard,greedy.")
    wins, scores, turns = [], [], []
    for number, chance in enumerate(chances):
        shift = number % seats
        if shift == 0:
            deal = chance
        seated = levels[-shift:] + levels[:-shift]
        table = deque(self_play(RULES, Options(opening_bonus), seated, copy(deal)), maxlen=1)[0].table
        wins.append((table.places[shift] == 1) / table.places.count(1))
        scores.append([player.score for player in table.players[shift:] + table.players[:shift]])
        turns.append(table.turn + 1)
    return {
        "players": levels,
        "win_rate": round(fmean(wins), 4),
        "confidence_interval_95": wilson_interval(fmean(wins), len(wins)),
        "mean_scores": [round(fmean(column), 1) for column in zip(*scores, strict=True)],
        "mean_turns": round(fmean(turns), 1),
    }


def wilson_interval(rate: float, games: int) -> list[float]:
    spread = _Z_95**2 / games
    reach = sqrt(spread * rate * (1 - rate) + spread**2 / 4)
    return [round(abs(rate + spread / 2 + side * reach) / (1 + spread), 4) for side in (-1, 1)]
