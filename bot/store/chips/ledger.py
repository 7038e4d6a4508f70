"""The double-entry chip ledger. Balances change only through `transfer`."""

from typing import Literal, NamedTuple

from bot.store.engine.files import Transaction
from bot.store.rows import HOUSE, Movement, Reason, Standing

SUPPLY_CAP = 10**15
"""The most chips that one server may issue. It keeps every sum far inside 64 bits."""


class Account(NamedTuple):
    guild_id: int
    kind: Literal["mint", "free", "stake"]
    owner_id: int = HOUSE
    series_id: int = 0


class Overdrawn(Exception):
    def __init__(self, available: int) -> None:
        self.available = available


_WHERE = "guild_id = ? AND kind = ? AND owner_id = ? AND series_id = ?"
_RANKED = "accounts.guild_id = ? AND won IS NOT NULL AND owner_id > 0"


def balance(tx: Transaction, account: Account) -> int:
    row = tx.execute(f"SELECT balance FROM accounts WHERE {_WHERE}", account).fetchone()
    return 0 if row is None else int(row[0])


def available(tx: Transaction, account: Account) -> int:
    return balance(tx, account) + (SUPPLY_CAP if account.kind == "mint" else 0)


def transfer(
    tx: Transaction, source: Account, target: Account, chips: int, reason: Reason, now: float
) -> None:
    if chips == 0:
        return
    if chips > (most := available(tx, source)):
        raise Overdrawn(most)
    ids = [_change(tx, source, -chips), _change(tx, target, chips)]
    tx.execute("INSERT INTO transfers VALUES (NULL, ?, ?, ?, ?, ?)", (*ids, chips, reason, now))
    if reason == "won":
        for owner_id, change in ((source.owner_id, -chips), (target.owner_id, chips)):
            free = Account(source.guild_id, "free", owner_id)
            tx.execute(f"UPDATE accounts SET won = coalesce(won, 0) + ? WHERE {_WHERE}", (change, *free))


def _change(tx: Transaction, account: Account, chips: int) -> int:
    row = tx.execute(f"SELECT id FROM accounts WHERE {_WHERE}", account).fetchone()
    insert = "INSERT INTO accounts (guild_id, kind, owner_id, series_id) VALUES (?, ?, ?, ?)"
    account_id = row[0] if row else tx.execute(insert, account).lastrowid or 0
    tx.execute("UPDATE accounts SET balance = balance + ? WHERE id = ?", (chips, account_id))
    return account_id


def at_stake(tx: Transaction, guild_id: int, member_id: int | None = None) -> int:
    """The chips that one member, or the whole server, has staked in games."""
    query = "SELECT coalesce(sum(balance), 0) FROM accounts WHERE guild_id = ? AND kind = 'stake'"
    rows = (
        tx.execute(query, (guild_id,))
        if member_id is None
        else tx.execute(f"{query} AND owner_id = ?", (guild_id, member_id))
    )
    return int(rows.fetchone()[0])


def stakes(tx: Transaction, series_id: int) -> dict[int, int]:
    """The chips that each owner has staked in one game or series."""
    query = "SELECT owner_id, balance FROM accounts WHERE kind = 'stake' AND series_id = ? AND balance > 0"
    return dict(tx.execute(query, (series_id,)))


def winnings(tx: Transaction, guild_id: int, member_id: int) -> int | None:
    row = tx.execute(
        f"SELECT won FROM accounts WHERE {_WHERE}", Account(guild_id, "free", member_id)
    ).fetchone()
    return None if row is None else row[0]


def top(tx: Transaction, guild_id: int, offset: int, most: int) -> list[Standing]:
    rows = tx.execute(
        f"""SELECT owner_id, name, won FROM (
                SELECT guild_id, owner_id, won FROM accounts WHERE {_RANKED}
                ORDER BY won DESC, owner_id LIMIT ? OFFSET ?
            ) AS page JOIN members ON members.guild_id = page.guild_id AND member_id = owner_id
            ORDER BY won DESC, owner_id""",
        (guild_id, most, offset),
    )
    return [Standing(*row) for row in rows]


def history(tx: Transaction, guild_id: int, member_id: int, offset: int, most: int) -> list[Movement]:
    """Every change to a member's free chips, and every stake that they lost, with the newest first."""
    rows = tx.execute(
        """WITH own AS (
               SELECT id, kind FROM accounts
               WHERE guild_id = ?1 AND kind IN ('free', 'stake') AND owner_id = ?2),
           moves AS (
               SELECT t.id, at, reason, -chips AS chips, target AS other, source AS mine
               FROM own JOIN transfers t ON source = own.id WHERE kind = 'free' OR reason = 'won'
               UNION ALL
               SELECT t.id, at, reason, chips, source, target
               FROM own JOIN transfers t ON target = own.id WHERE kind = 'free'
               ORDER BY 1 DESC LIMIT ?3 OFFSET ?4)
           SELECT at, reason, chips, other.owner_id, members.name, games.name FROM moves
           JOIN accounts other ON other.id = moves.other JOIN accounts mine ON mine.id = moves.mine
           LEFT JOIN members ON members.guild_id = ?1 AND member_id = other.owner_id
           LEFT JOIN games ON games.id = max(other.series_id, mine.series_id)
           ORDER BY moves.id DESC""",
        (guild_id, member_id, most, offset),
    )
    return [Movement(*row) for row in rows]


def season(tx: Transaction, guild_id: int) -> int:
    row = tx.execute("SELECT season FROM seasons WHERE guild_id = ?", (guild_id,)).fetchone()
    return 1 if row is None else int(row[0])


def new_season(tx: Transaction, guild_id: int, now: float) -> None:
    """Return every free chip to the mint, and clear the leaderboard."""
    query = "SELECT owner_id, balance FROM accounts WHERE guild_id = ? AND kind = 'free' AND balance > 0"
    for owner_id, chips in tx.execute(query, (guild_id,)).fetchall():
        transfer(tx, Account(guild_id, "free", owner_id), Account(guild_id, "mint"), chips, "reset", now)
    tx.execute("UPDATE accounts SET won = NULL WHERE guild_id = ?", (guild_id,))
    tx.execute(
        "REPLACE INTO seasons VALUES (?, ?, (SELECT coalesce(max(id), 0) FROM transfers WHERE target IN"
        " (SELECT id FROM accounts WHERE guild_id = ?1)))",
        (guild_id, season(tx, guild_id) + 1),
    )
