"""Looking a database over without changing it."""

from bot.host.desk import Desk
from bot.host.session import Session
from bot.store import guilds, records
from bot.store.errors import UnreadableGame
from bot.store.files import Transaction


def unreadable_games(tx: Transaction) -> list[int]:
    damaged = []
    for guild_id in guilds.departures(tx):
        for game_id in records.open_in_guild(tx, guild_id):
            try:
                Session.load(Desk(tx, now=0), game_id)
            except UnreadableGame:
                damaged.append(game_id)
    return damaged
