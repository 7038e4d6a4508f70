"""Looking a database over without changing it."""

from bot.host.desk import Desk
from bot.host.tables.session import Session
from bot.store import records
from bot.store.engine.errors import UnreadableGame
from bot.store.engine.files import Transaction


def unreadable_games(tx: Transaction) -> list[int]:
    damaged = []
    for game_id in records.all_open(tx):
        try:
            Session.load(Desk(tx, now=0), game_id)
        except UnreadableGame:
            damaged.append(game_id)
    return damaged
