"""Keys and values that the bot keeps about itself, such as which commands it last sent to Discord."""

from bot.store.engine.files import Transaction


def get(tx: Transaction, key: str) -> str | None:
    row = tx.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return None if row is None else str(row[0])


def put(tx: Transaction, key: str, value: str) -> None:
    tx.execute("REPLACE INTO meta VALUES (?, ?)", (key, value))
