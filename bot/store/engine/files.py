"""The database as a file: connecting to it, and copying it safely."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from bot.store.engine.errors import StorageError, explain


@runtime_checkable
class Transaction(Protocol):
    """All that the store's functions ask of an open transaction, whichever database driver supplies it."""

    def execute(self, sql: str, parameters: Any = (), /) -> Any:
        """Run one statement, and return a DB-API cursor over its rows."""

    def executemany(self, sql: str, rows: Iterable[Any], /) -> Any: ...


# The wait is short, so that a press on a locked database is refused within Discord's three seconds.
_BUSY_SECONDS = 0.5


def connect(path: Path, mode: str = "rwc") -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode={mode}"
    return sqlite3.connect(
        address, timeout=_BUSY_SECONDS, isolation_level=None, cached_statements=256, uri=True
    )


@contextmanager
def explained() -> Iterator[None]:
    """Turn trouble with the disk or the file into a `StorageError`."""
    try:
        yield
    except sqlite3.Error as error:
        raise explain(error) or error from None
    except OSError as error:
        raise StorageError((error.strerror or str(error)).lower()) from None


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a read-only transaction, whose rows do not change even if a bot is writing to the file."""
    if not path.is_file():
        raise StorageError("there is no such file")
    with explained(), closing(connect(path, "ro")) as connection:
        connection.execute("BEGIN")
        yield connection


def copy(source: sqlite3.Connection, target: Path) -> None:
    """Write a whole, checked copy. The target appears only once it is complete."""
    partial = target.with_name(target.name + ".partial")
    with explained():
        try:
            partial.unlink(missing_ok=True)
            partial.touch(0o600)
            with closing(connect(partial)) as destination:
                source.backup(destination)
                destination.execute("PRAGMA journal_mode = DELETE")
                if faults(destination):
                    raise StorageError("the database is damaged")
            partial.replace(target)
        finally:
            if partial.is_file():
                partial.unlink()


def faults(tx: Transaction) -> list[str]:
    """What SQLite's own checks find wrong."""
    found = [line for (line,) in tx.execute("PRAGMA integrity_check") if line != "ok"]
    return found + [
        f"a row of {row[0]} points at no {row[2]}" for row in tx.execute("PRAGMA foreign_key_check")
    ]
