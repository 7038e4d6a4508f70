"""Making a restored backup safe to play on, when members have already seen what happened after it."""

from typing import NamedTuple

from bot.host.desk import Desk
from bot.host.tables import play, results
from bot.store import records
from bot.store.engine.files import Transaction

# If the old database is lost, this many ids are skipped: more than can have been used since any backup.
_SAFE_LEAP = 100_000


class Since(NamedTuple):
    """What happened after the backup, according to the database that it is replacing."""

    last_id: int
    still_open: frozenset[int]


def what_happened(replaced: Transaction) -> Since:
    return Since(records.last_id(replaced), frozenset(records.all_open(replaced)))


def prepare(desk: Desk, since: Since | None) -> None:
    """Skip the game ids used since the backup, and close the games that have since shown their seeds."""
    last_id = records.last_id(desk.tx)
    records.skip_ids(desk.tx, last_id + _SAFE_LEAP if since is None else max(last_id, since.last_id))
    if since is not None:
        for game_id in records.all_open(desk.tx):
            if game_id <= since.last_id and game_id not in since.still_open:
                (play.close if play.is_installed(desk, game_id) else results.set_aside)(desk, game_id)
