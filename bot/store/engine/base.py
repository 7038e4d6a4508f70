"""What the running bot asks of a database, on either engine."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from bot.store.engine.connection import Connection
from bot.store.engine.files import Transaction
from bot.store.engine.jobs import Job

T = TypeVar("T")
C = TypeVar("C")

# A cap on the batch, since its first write waits for its last.
_MOST_IN_ONE_COMMIT = 32


class BaseDatabase(ABC, Generic[C]):
    """Runs each transaction as one function, so that two cannot interleave and none is cancelled half done.

    Writes that have queued up share one commit, so that a slow disk does not limit how many there can be.
    One connection is for moves, and a read-only one is for long reads.
    """

    is_shared = False
    """Whether other processes may be using it too."""

    def __init__(self) -> None:
        self._writer, self._reader = Connection[C](), Connection[C]()
        self._opening = asyncio.Lock()
        self._queued_writes: deque[Job[Any]] = deque()

    @property
    def moves_thread_id(self) -> int:
        return self._writer.thread_id

    async def open(self) -> None:
        """Create or upgrade it if need be. Opening it twice does nothing."""
        async with self._opening:
            if self._writer.is_open:
                return
            try:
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

    async def checkpoint_wal(self) -> None:
        """Keep the write-ahead log short, where the engine does not do so itself."""

    async def truncate_wal(self) -> bool:
        """Remove the log's copies of deleted rows, as far as the engine lets us. A reader can prevent it."""
        return True

    async def claim(self, name: str, seconds: float) -> bool:
        """Whether no other process has claimed that name in the last so many seconds."""
        return True

    async def close(self) -> None:
        # The last connection to close folds SQLite's log into the file, which a reader cannot do.
        await self._reader.close()
        await self._writer.close()

    @abstractmethod
    def _connect_to_write(self) -> C: ...

    @abstractmethod
    def _connect_to_read(self) -> C: ...

    @abstractmethod
    def _run_together(self, connection: C, jobs: list[Job[Any]], writes: bool) -> None: ...

    def _transact(self, job: Job[T], writes: bool, connection: C) -> T:
        while not job.done:
            self._run_together(connection, self._next_writes() if writes else [job], writes)
        return job.result()

    def _next_writes(self) -> list[Job[Any]]:
        queued = self._queued_writes
        return [queued.popleft() for _ in range(min(len(queued), _MOST_IN_ONE_COMMIT))]
