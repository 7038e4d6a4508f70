"""A disk that takes no writes."""

from contextlib import asynccontextmanager


@asynccontextmanager
async def full_disk(club):
    """SQLite fails every write and answers every read, as it does when the log cannot grow."""
    database = club.env.bot.host.database
    await database.maintain(lambda connection: connection.execute("PRAGMA query_only = ON").close())
    try:
        yield
    finally:
        await database.maintain(lambda connection: connection.execute("PRAGMA query_only = OFF").close())
