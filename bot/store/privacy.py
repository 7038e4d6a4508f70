"""Handing over and erasing what is kept about a member or a server."""

from typing import Any

from bot.store import meta
from bot.store.chips.quotas import mark
from bot.store.engine.files import Transaction

FORMER_MEMBER = "Former member"

# Other members' results and the ledger depend on these rows, so they stay, under an id that is nobody's.
_KEPT_WITHOUT_A_NAME = (
    ("seats", "member_id"),
    ("exposures", "member_id"),
    ("accounts", "owner_id"),
    ("tallies", "opponent_id"),
    ("games", "opener_id"),
    ("games", "invited_id"),
)
_EXPORTED_WHOLE = ("members", "tallies", "bests", "careers", "rating_changes")


def export_member(tx: Transaction, guild_id: int, member_id: int) -> dict[str, Any]:
    """All that is kept about a member. A game's columns are listed singly, so no seed or hand slips in."""
    own = (guild_id, member_id)
    tables = {
        table: _rows(tx, f"SELECT * FROM {table} WHERE guild_id = ? AND member_id = ?", own)
        for table in _EXPORTED_WHOLE
    }
    games = """SELECT games.id, games.name AS game, channel_id, status, ending, updated_at,
                      seat, seats.name, username, place, score
               FROM seats JOIN games ON games.id = game_id WHERE seats.guild_id = ? AND member_id = ?"""
    accounts = (
        "SELECT id, kind, series_id AS game, balance, won FROM accounts WHERE guild_id = ? AND owner_id = ?"
    )
    transfers = f"""WITH own AS ({accounts}) SELECT at, reason, chips, source, target FROM transfers
                    WHERE source IN (SELECT id FROM own) OR target IN (SELECT id FROM own) ORDER BY id"""
    quotas = "SELECT kind, period, used FROM quotas WHERE guild_id = ? AND mark = ?"
    return {
        "server": guild_id,
        "member": member_id,
        **tables,
        "games": _rows(tx, games, own),
        "accounts": _rows(tx, accounts, own),
        "transfers": _rows(tx, transfers, own),
        "quotas": _rows(tx, quotas, (guild_id, mark(*own))),
    }


def open_invitations(tx: Transaction, guild_id: int, member_id: int) -> list[int]:
    query = "SELECT id FROM games WHERE guild_id = ? AND status = 'waiting' AND invited_id = ?"
    return [game_id for (game_id,) in tx.execute(query, (guild_id, member_id))]


def erase_member(tx: Transaction, guild_id: int, member_id: int) -> None:
    nobody = int(meta.get(tx, "last erased") or 0) - 1
    meta.put(tx, "last erased", str(nobody))
    own = (guild_id, member_id)
    tx.execute(
        "UPDATE seats SET name = ?, username = '' WHERE guild_id = ? AND member_id = ?", (FORMER_MEMBER, *own)
    )
    for table, column in _KEPT_WITHOUT_A_NAME:
        tx.execute(f"UPDATE {table} SET {column} = ? WHERE guild_id = ? AND {column} = ?", (nobody, *own))
    for table in _tables_with(tx, "member_id"):
        tx.execute(f"DELETE FROM {table} WHERE guild_id = ? AND member_id = ?", own)
    tx.execute("DELETE FROM proposals WHERE guild_id = ? AND json_extract(proposal, '$.invited.id') = ?", own)


def erase_guild(tx: Transaction, guild_id: int) -> None:
    """Delete a server's data. Rows in tables with no `guild_id` are deleted by their foreign keys."""
    for table in _tables_with(tx, "guild_id"):
        tx.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))


def _tables_with(tx: Transaction, column: str) -> list[str]:
    """The tables that have a column. They are read from the schema, so a new table cannot be forgotten."""
    query = """SELECT m.name FROM sqlite_master m JOIN pragma_table_info(m.name) c
               WHERE m.type = 'table' AND c.name = ? ORDER BY m.name"""
    return [table for (table,) in tx.execute(query, (column,))]


def _rows(tx: Transaction, query: str, values: tuple[object, ...]) -> list[dict[str, Any]]:
    cursor = tx.execute(query, values)
    columns = [column[0] for column in cursor.description]
    return [dict(zip(columns, row, strict=True)) for row in cursor]
