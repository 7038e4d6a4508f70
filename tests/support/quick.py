"""Sparing each test the work that every bot does, and that few tests are about."""

import sqlite3
from contextlib import closing
from pathlib import Path

from discord import app_commands

from bot.store.engine import database, schema, space


def make_empty_database(path):
    """The file as a bot's first start makes it, before it notes anything there."""
    path.touch(0o600)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        schema.migrate(connection, Path("unused"), keep_copy=False)
        space.allow_shrinking(connection)
        connection.execute("PRAGMA journal_mode = WAL")
    return path


def skip_waiting_for_the_disk(monkeypatch):
    """Only a power cut could tell the difference, and no test makes one."""
    monkeypatch.setattr(database, "_PRAGMAS", (*database._PRAGMAS, "synchronous = OFF"))


def skip_translating_commands(monkeypatch):
    """discord.py asks for every string in each of its 32 locales, twice at each start."""

    async def in_english(command, tree, translator):
        return command.to_dict(tree)

    for kind in (app_commands.Command, app_commands.Group):
        monkeypatch.setattr(kind, "get_translated_payload", in_english)
