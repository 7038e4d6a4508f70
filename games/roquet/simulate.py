"""Figures from games between computers."""

from collections import deque
from collections.abc import Iterable
from statistics import fmean
from typing import Annotated, Any

from games.chance import Chance
from games.contract import Refusal
from games.roquet import RULES
from games.roquet.state import MOST_LAPS, Lawn, Options
from games.selfplay import self_play


def simulate(
    chances: Iterable[Chance],
    *,
    seats: Annotated[int | None, "How many players: 2 by default, or 4 with partners."] = None,
    partners: Annotated[bool, "Play in two sides."] = False,
    laps: Annotated[int, "How many times round the course."] = 1,
) -> dict[str, Any]:
    """Parlor Roquet between computers: how long a game lasts, and how it ends."""
    if not 1 <= laps <= MOST_LAPS:
        raise Refusal(f"--laps must be from 1 to {MOST_LAPS}.")
    options = Options(partners, laps)
    counts = RULES.seat_counts(options)
    seats = counts[0] if seats is None else seats
    if seats not in counts:
        raise Refusal(f"--seats must be {'4, 6 or 8 with --partners' if partners else 'from 2 to 8'}.")
    games = (self_play(RULES, options, RULES.levels[:1] * seats, chance) for chance in chances)
    lawns: list[Lawn] = [deque(states, maxlen=1)[0].lawn for states in games]
    return {
        "seats": seats,
        "partners": partners,
        "laps": laps,
        "rounds_per_game": round(fmean(lawn.round for lawn in lawns), 3),
        "cards_per_game": round(fmean(lawn.cards_played for lawn in lawns), 3),
        "finished": sum(bool(lawn.winners) for lawn in lawns),
        "stalled": sum(lawn.ending == "stalled" for lawn in lawns),
        "won_by_starter": sum((lawn.dealer + 1) % seats in lawn.winners for lawn in lawns),
    }
