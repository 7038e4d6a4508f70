"""Reaching into a database from outside the bot, on either engine."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from bot.features import FEATURES
from bot.host.admin import auditing
from bot.host.hooks import END_HOOKS
from bot.host.unit_of_work import UnitOfWork
from bot.store.databases import copying
from bot.store.databases.opening import snapshot
from bot.store.postgres.link import Link


def connect(database):
    """A connection that commits each statement by itself."""
    if isinstance(database, Path):
        return sqlite3.connect(database, isolation_level=None)
    return Link(database)


@contextmanager
def committing(connection):
    connection.execute("BEGIN")
    try:
        yield connection
    except BaseException:
        connection.execute("ROLLBACK")
        raise
    connection.execute("COMMIT")


@contextmanager
def writing(database):
    with closing(connect(database)) as connection:
        if isinstance(database, Path):
            connection.execute("PRAGMA foreign_keys = ON")
        with committing(connection):
            yield connection


@contextmanager
def locked(database):
    """Another program keeps the bot from writing."""
    with writing(database) as tx:
        tx.execute("DELETE FROM meta WHERE FALSE" if isinstance(database, Path) else "LOCK leases")
        yield


def everything(database):
    """The rows of each table that has any."""
    with snapshot(database) as tx:
        found = {table: sorted(tx.execute(f"SELECT * FROM {table}"), key=str) for table in copying.tables()}
    return {table: rows for table, rows in found.items() if rows}


def unit_of_work(tx, now=0, **details):
    """What the host gives its functions, for a test that has no bot."""
    return UnitOfWork(tx, now, END_HOOKS, FEATURES, **details)


def audit(tx):
    return auditing.audit(tx, FEATURES)


def audit_chips(tx):
    return auditing.audit_chips(tx, FEATURES)


def counters(database):
    """Where each of PostgreSQL's sequences stands."""
    with closing(connect(database)) as link:
        names = link.execute("SELECT sequencename FROM pg_sequences ORDER BY 1").fetchall()
        return {
            name: link.execute(f"SELECT last_value, is_called FROM {name}").fetchone() for (name,) in names
        }


async def set_pragma(bot, setting):
    """On the connection that the bot writes with."""
    await bot.host.database.maintain(lambda connection: connection.execute(f"PRAGMA {setting}").close())
