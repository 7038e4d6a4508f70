"""Each day's puzzle, the tries at it, and where its results message is. A day is counted from 1970."""

from typing import NamedTuple

import msgspec

from bot.store.engine.files import Transaction
from bot.store.rows import PuzzleRecord, Solver
from bot.store.shards import ours
from games.kings.plays import Scored
from games.kings.puzzle import Puzzle

_DAY = "guild_id = ? AND day = ?"


class Place(NamedTuple):
    channel_id: int | None
    message_id: int | None
    version: int
    shown: int


class Try(NamedTuple):
    play: Scored
    is_shared: bool


def load(tx: Transaction, guild_id: int, day: int) -> Puzzle | None:
    row = tx.execute(f"SELECT position FROM puzzles WHERE {_DAY}", (guild_id, day)).fetchone()
    return None if row is None else msgspec.json.decode(row[0], type=Puzzle)


def add(tx: Transaction, guild_id: int, day: int, puzzle: Puzzle) -> None:
    """A day keeps the first puzzle that it is given."""
    tx.execute(
        "INSERT INTO puzzles (guild_id, day, position, best) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
        (guild_id, day, msgspec.json.encode(puzzle).decode(), puzzle.best.points),
    )


def place(tx: Transaction, guild_id: int, day: int) -> Place:
    query = f"SELECT {', '.join(Place._fields)} FROM puzzles WHERE {_DAY}"
    return Place(*tx.execute(query, (guild_id, day)).fetchone())


def set_place(
    tx: Transaction, guild_id: int, day: int, channel_id: int | None, message_id: int | None
) -> None:
    query = f"UPDATE puzzles SET channel_id = ?, message_id = ? WHERE {_DAY}"
    tx.execute(query, (channel_id, message_id, guild_id, day))


def lose_channel(tx: Transaction, guild_id: int, channel_id: int, since_day: int) -> None:
    query = """UPDATE puzzles SET channel_id = NULL, message_id = NULL
               WHERE guild_id = ? AND channel_id = ? AND day >= ?"""
    tx.execute(query, (guild_id, channel_id, since_day))


def note_change(tx: Transaction, guild_id: int, day: int) -> None:
    tx.execute(f"UPDATE puzzles SET version = version + 1 WHERE {_DAY}", (guild_id, day))


def note_shown(tx: Transaction, guild_id: int, day: int, version: int) -> None:
    tx.execute(f"UPDATE puzzles SET shown = ? WHERE {_DAY}", (version, guild_id, day))


def behind(tx: Transaction) -> list[tuple[int, int]]:
    """The server and the day of each message that Discord is owed."""
    query = f"SELECT guild_id, day FROM puzzles WHERE shown < version AND {ours(tx)} ORDER BY day"
    return list(tx.execute(query))


def unposted(tx: Transaction, day: int) -> list[int]:
    """The servers that have named a channel for puzzles, and have no message for that day."""
    query = f"""SELECT guild_id FROM guilds WHERE left_at IS NULL AND NOT erasing AND {ours(tx)}
               AND CASE WHEN json_valid(settings) THEN json_extract(settings, '$.puzzle_channel') END
                   IS NOT NULL
               AND NOT EXISTS (SELECT 1 FROM puzzles
                               WHERE guild_id = guilds.guild_id AND day = ? AND channel_id IS NOT NULL)"""
    return [guild_id for (guild_id,) in tx.execute(query, (day,))]


def own_try(tx: Transaction, guild_id: int, day: int, member_id: int) -> Try | None:
    query = f"SELECT play, shared FROM puzzle_tries WHERE {_DAY} AND member_id = ?"
    row = tx.execute(query, (guild_id, day, member_id)).fetchone()
    return None if row is None else Try(msgspec.json.decode(row[0], type=Scored), bool(row[1]))


def add_try(tx: Transaction, guild_id: int, day: int, member_id: int, play: Scored, at: float) -> None:
    tx.execute(
        "INSERT INTO puzzle_tries (guild_id, day, member_id, play, points, at) VALUES (?, ?, ?, ?, ?, ?)",
        (guild_id, day, member_id, msgspec.json.encode(play).decode(), play.points, at),
    )


def share(tx: Transaction, guild_id: int, day: int, member_id: int) -> None:
    tx.execute(
        f"UPDATE puzzle_tries SET shared = TRUE WHERE {_DAY} AND member_id = ?", (guild_id, day, member_id)
    )


def solvers(tx: Transaction, guild_id: int, day: int, most: int) -> list[Solver]:
    """Those who have shared, with the best and then the earliest first."""
    query = f"""SELECT name, coalesce(username, ''), points FROM puzzle_tries
                LEFT JOIN members USING (guild_id, member_id)
                WHERE {_DAY} AND shared ORDER BY points DESC, at LIMIT ?"""
    return [Solver(*row) for row in tx.execute(query, (guild_id, day, most))]


def count_shared(tx: Transaction, guild_id: int, day: int) -> int:
    query = f"SELECT count(*) FROM puzzle_tries WHERE {_DAY} AND shared"
    return int(tx.execute(query, (guild_id, day)).fetchone()[0])


def last_shared(tx: Transaction, guild_id: int, member_id: int, most: int) -> list[int]:
    query = "SELECT day FROM puzzle_tries WHERE guild_id = ? AND member_id = ? AND shared ORDER BY day DESC"
    return [day for (day,) in tx.execute(f"{query} LIMIT ?", (guild_id, member_id, most))]


def record(tx: Transaction, guild_id: int, member_id: int) -> PuzzleRecord:
    query = """SELECT count(*), count(*) FILTER (WHERE points = best), coalesce(avg(1.0 * points / best), 0)
               FROM puzzle_tries INDEXED BY puzzle_tries_by_member CROSS JOIN puzzles USING (guild_id, day)
               WHERE guild_id = ? AND member_id = ?"""
    return PuzzleRecord(*tx.execute(query, (guild_id, member_id)).fetchone())
