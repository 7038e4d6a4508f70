"""One aiosqlite connection. Every use of its private names is here, which is why its version is pinned."""

import sqlite3
from collections.abc import Callable
from typing import Generic, TypeVar, cast

import aiosqlite

from bot.store.engine.errors import StorageError

T = TypeVar("T")
C = TypeVar("C")

# aiosqlite needs a size for its cursors' chunks, though Parlour never uses those cursors.
_ROWS_A_CHUNK = 64


class Connection(Generic[C]):
    """Runs whole functions on aiosqlite's thread.

    Awaiting each statement instead would nearly double the cost of a move, and would let two transactions
    interleave. All that aiosqlite asks of the connection is `close`, so PostgreSQL's runs here too.
    """

    def __init__(self) -> None:
        self._open: aiosqlite.Connection | None = None
        self.thread_id = 0
        """The system's number for the thread on which it was last opened."""

    @property
    def is_open(self) -> bool:
        return self._open is not None

    async def open(self, connect: Callable[[], C]) -> None:
        connection = aiosqlite.Connection(cast(Callable[[], sqlite3.Connection], connect), _ROWS_A_CHUNK)
        # Otherwise a program that forgets `close()` never exits. SQLite undoes anything uncommitted.
        connection._thread.daemon = True
        try:
            self._open = await connection
        except Exception:
            # The thread reports to the event loop as it stops, so it must stop before the loop does.
            connection._thread.join()
            raise
        self.thread_id = connection._thread.native_id or 0

    async def call(self, function: Callable[[C], T]) -> T:
        if self._open is None:
            raise StorageError("the bot is shutting down", "stopping")
        result: T = await self._open._execute(function, self._open._conn)  # type: ignore[no-untyped-call]
        return result

    async def close(self) -> None:
        """Finish the calls that are queued, and refuse any more."""
        connection, self._open = self._open, None
        if connection is not None:
            await connection.close()
