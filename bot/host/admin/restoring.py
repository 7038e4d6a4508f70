"""Making a restored backup safe to play on, when members have already seen what happened after it."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.host.desk import Desk
from bot.host.tables import play, results
from bot.store import records
from bot.store.engine import files, jobs, numbering
from bot.store.engine.errors import StorageError
from bot.store.engine.files import Transaction
from bot.store.outbox import boards
from bot.store.outbox import tournaments as tournament_messages
from bot.store.tournaments import records as tournaments

log = logging.getLogger(__name__)


class Since(NamedTuple):
    """What happened after the backup, according to the database that it is replacing."""

    last_id: int
    still_open: frozenset[int]
    """A game with a number up to `last_id` has finished, unless it is listed here."""


def what_happened(replaced: Transaction) -> Since:
    """Ask a database that is known to be the one from which the backup was made."""
    return Since(records.last_id(replaced), frozenset(records.all_open(replaced)))


def gather(backup: Transaction, earlier_files: Iterable[Path]) -> Since:
    """Ask every file that has been the database. A game has finished only if one shows it, seed and all."""
    last_id, still_open = records.last_id(backup), set(records.all_open(backup))
    for path in earlier_files:
        finished: frozenset[tuple[int, str]] = frozenset()
        with suppress(StorageError), files.checked_snapshot(path) as earlier:
            finished = numbering.seeds_of_finished(earlier, still_open)
            last_id = max(last_id, records.last_id(earlier))
        still_open -= {game_id for game_id, seed in finished if numbering.has_seed(backup, game_id, seed)}
    return Since(last_id, frozenset(still_open))


def prepare(desk: Desk, since: Since | None) -> list[int]:
    """Skip the game ids used since the backup, and close and return the games that have since finished."""
    numbering.leap(desk.tx, since.last_id if since else 0)
    finished = [
        game_id
        for game_id in records.all_open(desk.tx)
        if since and game_id <= since.last_id and game_id not in since.still_open
    ]
    for game_id in finished:
        _close(desk, game_id)
    # Their boards in Discord may show moves that the backup does not hold.
    for game_id in records.all_open(desk.tx):
        boards.add(desk.tx, game_id)
    for tournament_id in tournaments.all_open(desk.tx):
        tournament_messages.add(desk.tx, tournament_id)
    return finished


def skip_lost_numbers(desk: Desk) -> None:
    """Keep a new database's games apart from those of an earlier one, of which nothing is known."""
    first = numbering.leap(desk.tx)
    log.warning("this bot has had another database before, so new games are numbered from %d", first)


def _close(desk: Desk, game_id: int) -> None:
    try:
        jobs.attempt(desk.tx, lambda tx: play.close(desk, game_id))
    except StorageError:
        raise
    # A damaged game can fail in any way, and one whose plug-in is missing has no rules to close it.
    except Exception:
        results.set_aside(desk, game_id)
