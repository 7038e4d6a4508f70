"""Erasing a server, a few rows at a time. Each step finds what is left, so it needs no note of its place."""

from bot.store.batches import delete_some
from bot.store.engine.files import Transaction
from bot.store.shards import ours

OF_A_GAME = {
    "entries": "game_id, number",
    "bookmarks": "game_id, entries",
    "seats": "game_id, seat",
    "exposures": "game_id, member_id",
    "damaged_games": "game_id",
    "rated_seats": "game_id, seat",
    "voids": "game_id, part",
    "outbox": "game_id",
    "notices": "game_id, version, kind, member_id",
}
"""The tables whose rows go before their game does, each with its key."""

OF_A_SERVER = {
    "members": "guild_id, member_id",
    "proposals": "id",
    "careers": "guild_id, member_id, game",
    "rank_counts": "guild_id, game, season, shift, band",
    "rating_changes": "guild_id, member_id, game, at, game_id",
    "tallies": "guild_id, game, member_id, opponent_id, unit",
    "bests": "guild_id, member_id, game, title",
    "quotas": "guild_id, mark, kind",
    "erasures": "guild_id, member_id",
    "seasons": "guild_id",
    "tips": "tournament_id, number, member_id",
    "entrants": "tournament_id, number",
    "tournaments": "id",
    "lessons": "guild_id, member_id, game",
    "puzzle_tries": "guild_id, day, member_id",
    "puzzles": "guild_id, day",
    "undone_winnings": "guild_id, account, season, series_id",
    "corrections": "guild_id, kind, member_id, game",
    "bars": "guild_id, mark",
    "log": "id",
}
"""The other tables, each with its key. One that is pointed at comes after those that point at it."""

TABLES = frozenset({*OF_A_GAME, "games", "transfers", "accounts", *OF_A_SERVER, "guilds"})
"""Every table that is erased. A test fails if the schema has another."""

# Deleting one of these rows rewrites several indexes, so it counts as that many.
_GAME_ROWS, _ACCOUNT_ROWS, _TRANSFER_ROWS, _OTHER_ROWS = 8, 4, 4, 3


def begin(tx: Transaction, guild_id: int) -> None:
    """From here on the server is refused, until its last row has gone."""
    tx.execute("UPDATE guilds SET erasing = TRUE WHERE guild_id = ?", (guild_id,))
    tx.execute("UPDATE seasons SET handed_in_to = NULL WHERE guild_id = ?", (guild_id,))


def unfinished(tx: Transaction) -> int | None:
    row = tx.execute(f"SELECT guild_id FROM guilds WHERE erasing AND {ours(tx)} LIMIT 1").fetchone()
    return None if row is None else int(row[0])


def erase_some(tx: Transaction, guild_id: int, rows: int) -> bool:
    """Delete about so many rows, and return whether there may be more."""
    if _erase_games(tx, guild_id, rows) or _erase_ledger(tx, guild_id, rows):
        return True
    for table, key in OF_A_SERVER.items():
        if _delete(tx, table, key, "guild_id", guild_id, rows // _OTHER_ROWS):
            return True
    tx.execute("DELETE FROM guilds WHERE guild_id = ?", (guild_id,))
    return False


def erase_guild(tx: Transaction, guild_id: int) -> None:
    """Delete a server's data in one go."""
    while erase_some(tx, guild_id, 10_000):
        pass


def _erase_games(tx: Transaction, guild_id: int, rows: int) -> bool:
    left = rows
    while row := tx.execute("SELECT id FROM games WHERE guild_id = ? LIMIT 1", (guild_id,)).fetchone():
        for table, key in OF_A_GAME.items():
            left -= _delete(tx, table, key, "game_id", row[0], left)
            if left <= 0:
                return True
        tx.execute("DELETE FROM games WHERE id = ?", row)
        if (left := left - _GAME_ROWS) <= 0:
            break
    return left < rows


def _erase_ledger(tx: Transaction, guild_id: int, rows: int) -> bool:
    left = rows
    while row := tx.execute("SELECT id FROM accounts WHERE guild_id = ? LIMIT 1", (guild_id,)).fetchone():
        for end in ("source", "target"):
            left -= _TRANSFER_ROWS * _delete(tx, "transfers", "id", end, row[0], -(-left // _TRANSFER_ROWS))
            if left <= 0:
                return True
        tx.execute("DELETE FROM accounts WHERE id = ?", row)
        if (left := left - _ACCOUNT_ROWS) <= 0:
            break
    return left < rows


def _delete(tx: Transaction, table: str, key: str, column: str, value: int, most: int) -> int:
    return delete_some(tx, table, key, f"{column} = ?", [value], most)
