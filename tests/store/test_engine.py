"""A bad day for the database."""

import asyncio
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import meta
from bot.store.databases.opening import for_bot
from bot.store.engine import schema
from bot.store.engine.database import Database
from bot.store.engine.errors import StorageError
from bot.store.shards import Shards
from tests.games.cricket.playing import challenge, move, mover, past_the_toss
from tests.support.club import private
from tests.support.databases import locked, set_pragma


async def opened(path):
    database = Database(path)
    await database.open()
    await database.close()


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


@pytest.mark.logs_errors
async def test_a_locked_database_refuses_the_action_and_changes_nothing(club, caplog):
    await past_the_toss(club)
    before = club.state()
    with locked(club.database):
        assert "database is locked" in private(await move(club))
    assert club.state() == before
    assert "game 1, cricket:out: refused because" in caplog.text
    await move(club)
    assert club.state() != before


@pytest.mark.logs_errors
@pytest.mark.sqlite
async def test_a_full_disk_refuses_the_action_and_changes_nothing(club):
    await past_the_toss(club)
    database = club.env.bot.host.database
    await database.run(lambda tx: tx.execute("PRAGMA max_page_count = 1").fetchall())
    for _ in range(60):
        before = club.state(), club.sql("SELECT * FROM entries"), club.text()
        if (result := await move(club)).response.ephemeral:
            break
    assert "could not be saved. The disk is full." in private(result)
    assert (club.state(), club.sql("SELECT * FROM entries"), club.text()) == before
    await database.run(lambda tx: tx.execute("PRAGMA max_page_count = 100000").fetchall())
    await move(club)
    assert club.state() != before[0]


@pytest.mark.logs_errors
async def test_nobody_runs_out_of_time_while_the_database_is_unusable(club):
    await past_the_toss(club)
    step = club.state().step
    if isinstance(club.database, Path):
        # Each of its many tries would wait for the lock by the real clock.
        await set_pragma(club.env.bot, "busy_timeout = 0")
    with locked(club.database):
        await club.wait(100)
    await club.wait(60)
    assert club.state().step == step
    await club.wait(60)
    assert club.state().step == step + 1


@pytest.mark.logs_errors
@pytest.mark.parametrize("noticed_by", ["a press", "the clock", "a restart"])
@pytest.mark.parametrize(
    "damage",
    [
        "state = '{\"phase\": 7'",
        pytest.param("state = CAST(x'fffe' AS TEXT)", marks=pytest.mark.sqlite),
        "deadlines = ''",
    ],
)
async def test_an_unreadable_game_is_set_aside_and_the_others_go_on(club, caplog, damage, noticed_by):
    other = club.guild.create_text_channel("other")
    await past_the_toss(club, stake="300")
    await club.slash(club.cat, "cricket solo", other)
    player, ((seed,),) = mover(club), club.sql("SELECT seed FROM games WHERE id = 1")
    club.sql(f"UPDATE games SET {damage} WHERE id = 1")
    if noticed_by == "a press":
        assert "set aside" in private(await club.press(player, "Bowl"))
    else:
        await (club.wait(61) if noticed_by == "the clock" else club.restart())
    assert "set aside" in club.text()
    assert club.chips(club.ann) == club.chips(club.bob) == (1000, 0)
    assert "game 1: its stored state cannot be read" in caplog.text
    assert seed not in caplog.text
    await club.press(club.cat, "Heads", club.board(other))
    await challenge(club)
    assert "Heads" in club.buttons()


@pytest.mark.sqlite
@pytest.mark.in_full
async def test_commits_are_durable(club):
    def pragmas(tx):
        return [tx.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")]

    assert await club.env.bot.host.database.run(pragmas) == ["wal", 2]


@pytest.mark.sqlite
async def test_an_upgrade_takes_a_backup_first(tmp_path, monkeypatch):
    path, scripts = tmp_path / "old.db", schema.migrations()
    with monkeypatch.context() as older_release:
        older_release.setattr(schema, "migrations", lambda: scripts[:1])
        await opened(path)
    query(path, "INSERT INTO guilds (guild_id) VALUES (7)")
    await opened(path)
    backup = tmp_path / "old.db.format-1.bak"
    assert [query(each, "PRAGMA user_version") for each in (backup, path)] == [[(1,)], [(len(scripts),)]]
    assert (
        query(backup, "SELECT guild_id FROM guilds") == query(path, "SELECT guild_id FROM guilds") == [(7,)]
    )


@pytest.mark.sqlite
async def test_a_failed_upgrade_changes_nothing(tmp_path, monkeypatch):
    path, scripts = tmp_path / "old.db", schema.migrations()
    await opened(path)
    before = query(path, "SELECT sql FROM sqlite_master"), query(path, "PRAGMA user_version")
    monkeypatch.setattr(schema, "migrations", lambda: [*scripts, "DROP TABLE bests;", "DROP TABLE missing;"])
    with pytest.raises(StorageError, match="upgrading it failed"):
        await opened(path)
    assert (query(path, "SELECT sql FROM sqlite_master"), query(path, "PRAGMA user_version")) == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [("PRAGMA user_version = 999", "a newer Parlour"), ("PRAGMA application_id = 1", "not a Parlour")],
)
@pytest.mark.sqlite
async def test_a_newer_or_foreign_database_is_refused_untouched(tmp_path, change, cause):
    path = tmp_path / "other.db"
    await opened(path)
    query(path, change)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        await opened(path)
    assert path.read_bytes() == before


@pytest.mark.sqlite
async def test_a_path_that_cannot_hold_a_database_is_refused(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path / "file" / "parlour.db", tmp_path):
        with pytest.raises(StorageError):
            await opened(path)


async def test_moves_go_on_during_a_long_read_which_cannot_write(location):
    database, moved = for_bot(location, Shards()), threading.Event()
    await database.open()
    reading = asyncio.create_task(database.run_long_read(lambda tx: moved.wait(30)))
    await asyncio.sleep(0)
    await database.run(lambda tx: meta.put(tx, "moved", "yes"))
    moved.set()
    assert await reading
    assert await database.run_long_read(lambda tx: meta.get(tx, "moved")) == "yes"
    with pytest.raises(StorageError, match="read-only"):
        await database.run_long_read(lambda tx: meta.put(tx, "moved", "no"))
    await database.close()
    with pytest.raises(StorageError, match="shutting down"):
        await database.run(lambda tx: meta.put(tx, "moved", "late"))
    await database.open()
    await database.run(lambda tx: meta.put(tx, "opened", "again"))
    assert await database.run(lambda tx: meta.get(tx, "moved")) == "yes"
    await database.close()


async def test_an_export_is_answered_while_a_move_holds_the_database(club):
    await challenge(club)
    exported = threading.Event()
    move_in_hand = asyncio.create_task(club.env.bot.host.database.run(lambda tx: exported.wait(20)))
    await asyncio.sleep(0)
    assert "everything that Parlour keeps" in private(await club.slash(club.ann, "privacy export"))
    exported.set()
    assert await move_in_hand
