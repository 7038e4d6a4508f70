"""The SQLite library that Python was built with, which pip can neither choose nor check."""

import sqlite3
from contextlib import closing

from bot.store.engine.errors import StorageError

# The store uses SQL that came with 3.35, whose first patches could damage a table in dropping a column.
_OLDEST = (3, 36)


def require_usable_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST:
        raise StorageError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and Parlour needs "
            f"{'.'.join(map(str, _OLDEST))} or later; use a newer system or the Docker image"
        )
    # Until 3.38, SQLite had the JSON functions only if whoever built it asked for them.
    try:
        with closing(sqlite3.connect(":memory:")) as connection:
            connection.execute("SELECT json_valid('1')")
    except sqlite3.OperationalError:
        raise StorageError("this Python's SQLite lacks the JSON functions, which Parlour needs") from None
