"""A disk that takes no writes."""

from contextlib import asynccontextmanager
from pathlib import Path

from tests.support.databases import set_pragma

FULL = """CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
           CREATE TRIGGER no_room BEFORE UPDATE ON leases EXECUTE FUNCTION no_room()"""
NOT_FULL = "DROP FUNCTION no_room CASCADE"


@asynccontextmanager
async def full_disk(club):
    """Every write fails and every read is answered, as when the log cannot grow."""
    await _set(club, is_full=True)
    try:
        yield
    finally:
        await _set(club, is_full=False)


async def _set(club, *, is_full):
    if isinstance(club.database, Path):
        await set_pragma(club.env.bot, f"query_only = {is_full}")
    else:
        club.sql(FULL if is_full else NOT_FULL)
