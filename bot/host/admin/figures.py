"""Counts of what this process is looking after, for whoever watches it."""

import math
from typing import NamedTuple

from bot.host.desk import Desk
from bot.store import meta, open_games, records, shards
from bot.store.outbox import boards, notices
from bot.store.outbox import tournaments as tournament_messages
from bot.store.tournaments import records as tournaments
from games.registry import game_names


class Figures(NamedTuple):
    games: dict[tuple[str, str], int]
    """By game, and by `waiting`, `live` or `paused`."""
    outbox: dict[str, int]


def figures(desk: Desk) -> Figures:
    owed = {
        "board": len(boards.waiting(desk.tx)),
        "ping": notices.count_unsent(desk.tx),
        "tournament": len(tournament_messages.waiting(desk.tx)),
    }
    return Figures(open_games.count_by_stage(desk.tx), owed)


def seconds_overdue(desk: Desk) -> float:
    """How long the earliest deadline has been waiting to be dealt with."""
    names = game_names()
    _, tournament_due = tournaments.soonest(desk.tx, names) or (None, math.inf)
    return max(0, desk.now - min(records.next_due(desk.tx, names) or math.inf, tournament_due))


def note_checked(desk: Desk) -> None:
    meta.put(desk.tx, f"health checked on shard {shards.of(desk.tx).ids[0]}", str(desk.now))
