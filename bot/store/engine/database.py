"""The one connection, on a thread of its own."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from bot.store.engine import schema
from bot.store.engine.errors import StorageError
from bot.store.engine.files import Transaction, connect, copy, explained
from bot.store.engine.jobs import Job, run_together

T = TypeVar("T")

# The first of them is not answered until the last has run.
_MOST_IN_ONE_COMMIT = 32


class Database:
    """Runs whole pieces of work one after another, so they cannot interleave or be cancelled half done.

    Writes that have queued up share one commit, so that a slow disk does not limit how many there can be.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._thread = ThreadPoolExecutor(1, "parlour-database")
        self._connection: Transaction | None = None
        self._resources = ExitStack()
        self._unwritten: deque[Job[Any]] = deque()

    async def open(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, self._open)

    async def run(self, work: Callable[[Transaction], T], *, writes: bool = True) -> T:
        """Commit what `work` does, durably, or nothing of it if it raises."""
        job = Job(work)
        if writes:
            self._unwritten.append(job)
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._transact, job, writes)

    async def close(self) -> None:
        if self._connection is not None:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._close)

    def _open(self) -> None:
        if self._connection is not None:
            return
        with explained(), ExitStack() as resources:
            if not self.path.parent.exists():
                self.path.parent.mkdir(parents=True)
            resources.enter_context(_alone_with(self.path))
            if not self.path.exists():
                # It holds the seeds of live games.
                self.path.touch(0o600)
            connection = resources.enter_context(closing(connect(self.path)))
            schema.migrate(connection, self.path)
            for pragma in (
                "journal_mode = WAL",
                "synchronous = FULL",
                "foreign_keys = ON",
                "secure_delete = ON",
                # What a savepoint would undo holds seeds too, so it stays out of the temporary folder.
                "temp_store = MEMORY",
            ):
                connection.execute(f"PRAGMA {pragma}")
            # A read-only file opens happily, and would fail only at the first move.
            connection.executescript("BEGIN IMMEDIATE; DELETE FROM meta WHERE 0; COMMIT;")
            self._connection, self._resources = connection, resources.pop_all()

    def _close(self) -> None:
        self._connection = None
        self._resources.close()

    def _transact(self, job: Job[T], writes: bool) -> T:
        while not job.done:
            jobs = self._next_writes() if writes else [job]
            run_together(self._connection, jobs, writes=writes)
        return job.result()

    def _next_writes(self) -> list[Job[Any]]:
        return [self._unwritten.popleft() for _ in range(min(len(self._unwritten), _MOST_IN_ONE_COMMIT))]


def restore(
    backup: Transaction, path: Path, stamp: str, prepare: Callable[[Transaction], None]
) -> Path | None:
    """Put a prepared copy of a backup in a database's place. Gives where the old one went, if anywhere."""
    with explained():
        path.parent.mkdir(parents=True, exist_ok=True)
        with _alone_with(path):
            fresh, kept = (
                path.with_name(f"{path.name}.{word}-{stamp}") for word in ("restoring", "replaced")
            )
            copy(backup, fresh)
            with closing(connect(fresh)) as connection, connection:
                schema.migrate(connection, fresh, keep_copy=False)
                connection.execute("BEGIN")
                prepare(connection)
            # A write-ahead log left behind would be played over the backup.
            for suffix in ("", "-wal", "-shm"):
                if (old := Path(f"{path}{suffix}")).exists():
                    old.replace(f"{kept}{suffix}")
            fresh.replace(path)
    return kept if kept.exists() else None


@contextmanager
def _alone_with(path: Path) -> Iterator[None]:
    """Keep other processes off a database. The system lets go of the lock even if we are killed."""
    lock = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False, is_singleton=True)
    try:
        lock.acquire()
    except Timeout:
        raise StorageError("another Parlour is already running on it") from None
    try:
        yield
    finally:
        lock.release()
