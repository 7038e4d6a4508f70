"""Servers, their settings, and the members whom the bot has met."""

import msgspec

from bot.store.engine.files import Transaction
from bot.store.models import Person
from bot.store.rows import GuildSettings, Notify


def settings(tx: Transaction, guild_id: int) -> GuildSettings:
    row = tx.execute("SELECT settings FROM guilds WHERE guild_id = ?", (guild_id,)).fetchone()
    return GuildSettings() if row is None else msgspec.json.decode(row[0], type=GuildSettings)


def save_settings(tx: Transaction, guild_id: int, chosen: GuildSettings) -> None:
    tx.execute(
        "INSERT INTO guilds (guild_id, settings) VALUES (?, ?2) ON CONFLICT DO UPDATE SET settings = ?2",
        (guild_id, msgspec.json.encode(chosen).decode()),
    )


def meet(tx: Transaction, guild_id: int, person: Person) -> None:
    """Store a member's current names, adding the member and the server if they are new."""
    tx.execute("INSERT OR IGNORE INTO guilds (guild_id) VALUES (?)", (guild_id,))
    tx.execute(
        """INSERT INTO members (guild_id, member_id, name, username) VALUES (?, ?, ?3, ?4)
           ON CONFLICT DO UPDATE SET name = ?3, username = ?4""",
        (guild_id, person.id, person.name, person.username),
    )


def person(tx: Transaction, guild_id: int, member_id: int) -> Person | None:
    query = "SELECT member_id, name, username FROM members WHERE guild_id = ? AND member_id = ?"
    row = tx.execute(query, (guild_id, member_id)).fetchone()
    return None if row is None else Person(*row)


def notify(tx: Transaction, guild_id: int, member_id: int) -> Notify:
    query = "SELECT notify FROM members WHERE guild_id = ? AND member_id = ?"
    row = tx.execute(query, (guild_id, member_id)).fetchone()
    return "reminders" if row is None else row[0]


def set_notify(tx: Transaction, guild_id: int, member_id: int, choice: Notify) -> None:
    tx.execute(
        "UPDATE members SET notify = ? WHERE guild_id = ? AND member_id = ?", (choice, guild_id, member_id)
    )


def departures(tx: Transaction) -> dict[int, float | None]:
    """Every server with stored data, and when the bot was removed from it."""
    return dict(tx.execute("SELECT guild_id, left_at FROM guilds"))


def set_left(tx: Transaction, guild_id: int, at: float | None) -> None:
    tx.execute("UPDATE guilds SET left_at = ? WHERE guild_id = ?", (at, guild_id))
