"""Each member's record, rating and history at each game."""

from typing import NamedTuple

from bot.store.engine.files import Transaction
from bot.store.rows import Ranked


class Key(NamedTuple):
    guild_id: int
    member_id: int
    game: str


class Career(NamedTuple):
    played: int = 0
    won: int = 0
    lost: int = 0
    mu: float | None = None
    sigma: float | None = None
    """`mu` and `sigma` are openskill's estimate of skill and its doubt. Both are None until a rated game."""
    standing: int | None = None
    """The leaderboard's sort key: the rating, or net chips in a game of bets."""


_WHERE = "guild_id = ? AND member_id = ? AND game = ?"


def career(tx: Transaction, key: Key) -> Career:
    row = tx.execute(f"SELECT {', '.join(Career._fields)} FROM careers WHERE {_WHERE}", key).fetchone()
    return Career(*row or ())


def save(tx: Transaction, key: Key, now: Career) -> None:
    tx.execute("REPLACE INTO careers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*key, *now))


def add_winnings(tx: Transaction, key: Key, chips: int) -> None:
    so_far = career(tx, key)
    save(tx, key, so_far._replace(standing=(so_far.standing or 0) + chips))


def clear_winnings(tx: Transaction, guild_id: int) -> None:
    """Reset the net chips on every chip leaderboard. Ratings, which have a `mu`, are left alone."""
    unrated = "SELECT game FROM careers WHERE guild_id = ?1 AND mu IS NULL AND standing IS NOT NULL"
    tx.execute(f"DELETE FROM rating_changes WHERE guild_id = ?1 AND game IN ({unrated})", (guild_id,))
    tx.execute("UPDATE careers SET standing = NULL WHERE guild_id = ? AND mu IS NULL", (guild_id,))


def note_change(tx: Transaction, key: Key, at: float, game_id: int, standing: int) -> None:
    tx.execute("INSERT INTO rating_changes VALUES (?, ?, ?, ?, ?, ?)", (*key, at, game_id, standing))


def trend(tx: Transaction, key: Key, most: int) -> list[int]:
    """A member's latest ratings, or totals of net chips, with the oldest first."""
    query = f"SELECT standing FROM rating_changes WHERE {_WHERE} ORDER BY at DESC, game_id DESC LIMIT ?"
    return [standing for (standing,) in tx.execute(query, (*key, most))][::-1]


def rank(tx: Transaction, key: Key) -> int | None:
    """A member's place on the leaderboard, counting from 1, or None if they are not on it."""
    standing = career(tx, key).standing
    if standing is None:
        return None
    query = """SELECT count(*) FROM careers INDEXED BY careers_by_standing
               WHERE guild_id = ?1 AND game = ?3 AND standing >= ?4 AND (standing > ?4 OR member_id <= ?2)"""
    return int(tx.execute(query, (*key, standing)).fetchone()[0])


def top(tx: Transaction, guild_id: int, game: str, offset: int, most: int) -> list[Ranked]:
    rows = tx.execute(
        """SELECT member_id, name, careers.standing, won, lost FROM (
               SELECT guild_id, member_id, game FROM careers INDEXED BY careers_by_standing
               WHERE guild_id = ? AND game = ? AND standing IS NOT NULL
               ORDER BY standing DESC, member_id LIMIT ? OFFSET ?)
           JOIN careers USING (guild_id, member_id, game) LEFT JOIN members USING (guild_id, member_id)
           ORDER BY careers.standing DESC, member_id""",
        (guild_id, game, most, offset),
    )
    return [Ranked(*row) for row in rows]
