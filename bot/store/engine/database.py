"""The running bot's database: one connection for moves, and a read-only one for long reads."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from bot.store.engine import files, schema, space
from bot.store.engine.connection import Connection
from bot.store.engine.files import Transaction, connect, explained
from bot.store.engine.jobs import Job, run_together
from bot.store.engine.numbering import Mark
from bot.store.engine.replacing import restore as restore
from bot.store.engine.version import require_usable_sqlite

T = TypeVar("T")

# A cap on the batch, since its first write waits for its last.
_MOST_IN_ONE_COMMIT = 32
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    # A savepoint's undo log can hold seeds, so it stays out of the temporary folder.
    "temp_store = MEMORY",
)


class Database:
    """Runs each transaction as one function, so that two cannot interleave and none is cancelled half done.

    Writes that have queued up share one commit, so that a slow disk does not limit how many there can be.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer, self._reader = Connection(), Connection()
        self._file_lock = ExitStack()
        self._mark = Mark(path)
        self._opening = asyncio.Lock()
        self._queued_writes: deque[Job[Any]] = deque()

    async def open(self) -> None:
        """Create or upgrade the file if need be. Opening it twice does nothing."""
        async with self._opening:
            if self._writer.is_open:
                return
            try:
                with explained():
                    await self._writer.open(self._connect_to_write)
                    await self._reader.open(self._connect_to_read)
            except BaseException:
                await self.close()
                raise

    async def run(self, work: Callable[[Transaction], T], *, writes: bool = True) -> T:
        """Commit what `work` does, durably, or nothing of it if it raises."""
        job = Job(work)
        if writes and self._writer.is_open:
            self._queued_writes.append(job)
        return await self._writer.call(partial(self._transact, job, writes))

    async def run_long_read(self, work: Callable[[Transaction], T]) -> T:
        """Read on the second connection, where no move has to wait for it."""
        return await self._reader.call(partial(self._transact, Job(work), False))

    async def maintain(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run what SQLite allows only outside a transaction, such as a checkpoint. Moves wait for it."""
        with explained():
            return await self._writer.call(work)

    async def close(self) -> None:
        # The last connection to close folds the write-ahead log into the file, which a reader cannot do.
        with self._file_lock:
            await self._reader.close()
            await self._writer.close()

    def _connect_to_write(self) -> sqlite3.Connection:
        require_usable_sqlite()
        files.require_fit_place(self.path)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._file_lock.enter_context(files.alone_with(self.path))
        files.require_own_log(self.path)
        if not self.path.exists():
            # Only its owner may read it, because it holds the seeds of live games.
            self.path.touch(0o600)
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(closing(connect(self.path)))
            # The bot turns the write-ahead log on, and a backup has it off.
            in_use = connection.execute("PRAGMA journal_mode").fetchone()[0] == "wal"
            is_copy = not in_use and schema.version(connection) > 0
            schema.migrate(connection, self.path)
            self._mark.check(connection, is_copy=is_copy)
            space.allow_shrinking(connection)
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
            # A read-only file opens happily, and would fail only at the first move.
            connection.executescript("BEGIN IMMEDIATE; DELETE FROM meta WHERE 0; COMMIT;")
            on_failure.pop_all()
        return connection

    def _connect_to_read(self) -> sqlite3.Connection:
        connection = connect(self.path, "ro")
        connection.execute("PRAGMA temp_store = MEMORY")
        return connection

    def _transact(self, job: Job[T], writes: bool, connection: sqlite3.Connection) -> T:
        while not job.done:
            run_together(connection, self._next_writes() if writes else [job], writes=writes)
            if writes:
                self._mark.keep_up(connection)
        return job.result()

    def _next_writes(self) -> list[Job[Any]]:
        queued = self._queued_writes
        return [queued.popleft() for _ in range(min(len(queued), _MOST_IN_ONE_COMMIT))]
