"""Creating the stored game for a new challenge, a new lobby, or the next match of a series."""

import secrets
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.host.desk import DAY, Desk
from bot.host.tables.session import Session
from bot.store import records
from bot.store.models import Deadline, Game, Tally
from games.registry import rules_for

GATHERING_SECONDS = 600
INTERVAL_SECONDS = 120
ARRIVAL_SECONDS = 300
"""How long a tournament waits for somebody whom it has called."""


def new_seed() -> str:
    return secrets.token_hex(32)


def gathering(desk: Desk, game: Game, seconds: float) -> Deadline:
    return Deadline("gathering", "", "", desk.now, desk.now + (DAY if game.terms.clock == "day" else seconds))


def create(desk: Desk, name: str, seconds: float = GATHERING_SECONDS, **fields: Any) -> Session:
    game = Game(name=name, rules_version=rules_for(name).version, seed=new_seed(), **fields)
    game.deadlines = (gathering(desk, game, seconds),)
    records.insert(desk.tx, game)
    return Session(desk, game)


def next_match(last: Session) -> None:
    """Open a series' next match in the same channel. It waits, so that its seed's hash is shown first."""
    game = last.game
    create(
        last.desk,
        game.name,
        INTERVAL_SECONDS,
        guild_id=game.guild_id,
        channel_id=game.channel_id,
        series_id=game.series_id,
        opener_id=game.opener_id,
        terms=game.terms,
        tally=Tally(game.tally.match + 1, game.tally.wins),
        options=msgspec.to_builtins(last.rules.next_options(last.options, last.state)),
        players=tuple(
            replace(player, gone=False, misses=0, place=None, score=None) for player in game.players
        ),
    ).save()
