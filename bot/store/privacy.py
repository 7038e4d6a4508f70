"""Handing over and erasing what is kept about a member or a server."""

from bot.store.files import Transaction


def erase_guild(tx: Transaction, guild_id: int) -> None:
    """Tables without a `guild_id` hang from one that has it, and go with it."""
    for table in _tables_with(tx, "guild_id"):
        tx.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))


def _tables_with(tx: Transaction, column: str) -> list[str]:
    """Asking the schema means that a table added later cannot be forgotten."""
    query = """SELECT m.name FROM sqlite_master m JOIN pragma_table_info(m.name) c
               WHERE m.type = 'table' AND c.name = ? ORDER BY m.name"""
    return [table for (table,) in tx.execute(query, (column,))]
