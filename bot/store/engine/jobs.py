"""Running several jobs in one transaction, so that they share a commit but can each fail alone."""

import sqlite3
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from bot.store.engine.errors import StorageError
from bot.store.engine.files import Transaction, explained

T = TypeVar("T")


class Job(Generic[T]):
    """A function to run in a transaction, and afterwards what it returned or raised."""

    value: T

    def __init__(self, work: Callable[[Transaction], T]) -> None:
        self.work = work
        self.done = False
        self.error: BaseException | None = None

    def result(self) -> T:
        if self.error is not None:
            raise self.error
        return self.value


def run_together(connection: sqlite3.Connection | None, jobs: Sequence[Job[Any]], *, writes: bool) -> None:
    """Run and commit the jobs. One that raises is undone. If the transaction fails, they all fail."""
    try:
        if connection is None:
            raise StorageError("the bot is shutting down")
        with explained():
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            with connection:
                if len(jobs) == 1:
                    jobs[0].value = jobs[0].work(connection)
                else:
                    for job in jobs:
                        _run_undoably(connection, job)
    except BaseException as error:
        for job in jobs:
            job.error = error
    for job in jobs:
        job.done = True


def attempt(tx: Transaction, work: Callable[[Transaction], T]) -> T:
    """Run part of a transaction. If it raises, what it wrote is undone, and the rest can still commit."""
    assert isinstance(tx, sqlite3.Connection)
    job = Job(work)
    _run_undoably(tx, job)
    return job.result()


def _run_undoably(connection: sqlite3.Connection, job: Job[Any]) -> None:
    connection.execute("SAVEPOINT job")
    try:
        with explained():
            job.value = job.work(connection)
    except Exception as error:
        # After some failures of the disk, SQLite has already undone the whole transaction.
        if not connection.in_transaction:
            raise
        connection.execute("ROLLBACK TO job")
        job.error = error
    connection.execute("RELEASE job")
