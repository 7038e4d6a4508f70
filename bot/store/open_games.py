"""Finding and moving open games without loading them."""

from bot.store.engine.files import Transaction
from bot.store.shards import ours


def move(tx: Transaction, game_id: int, channel_id: int) -> None:
    tx.execute("UPDATE games SET channel_id = ?, message_id = NULL WHERE id = ?", (channel_id, game_id))


def note_board(tx: Transaction, game_id: int, channel_id: int, message_id: int) -> None:
    """Store where a board is, unless its game has since moved or been given a newer one."""
    tx.execute(
        "UPDATE games SET message_id = ?3 WHERE id = ?1 AND channel_id = ?2 AND coalesce(message_id, 0) < ?3",
        (game_id, channel_id, message_id),
    )


def on_the_day_clock(tx: Transaction) -> list[tuple[int, int]]:
    """Each such game's id, and its server's."""
    query = f"""SELECT id, guild_id FROM games WHERE due_at IS NOT NULL AND {ours(tx)}
               AND CASE WHEN json_valid(terms) THEN json_extract(terms, '$.clock') = 'day' END"""
    return list(tx.execute(query))


def changed_after(tx: Transaction, moment: float) -> list[int]:
    query = f"SELECT id FROM games WHERE due_at IS NOT NULL AND updated_at > ? AND {ours(tx)}"
    return [game_id for (game_id,) in tx.execute(query, (moment,))]


def challenging(tx: Transaction, guild_id: int, member_id: int, most: int) -> list[int]:
    # SQLite uses the index of invitations only if its condition is repeated.
    query = """SELECT id FROM games WHERE guild_id = ? AND status = 'waiting' AND invited_id = ?
               AND status != 'live' ORDER BY id LIMIT ?"""
    return [game_id for (game_id,) in tx.execute(query, (guild_id, member_id, most))]


def anybody_has_moved(tx: Transaction, game_id: int) -> bool:
    query = "SELECT 1 FROM entries WHERE game_id = ? AND request_id IS NOT NULL LIMIT 1"
    return tx.execute(query, (game_id,)).fetchone() is not None


def last_changed(tx: Transaction, seconds: float, most: int) -> list[int]:
    """The open games whose board was never posted, then those changed within `seconds` of the last change."""
    query = f"""WITH open AS MATERIALIZED (
                   SELECT id, updated_at, message_id IS NULL AS unposted
                   FROM games INDEXED BY one_open_game_a_channel WHERE status != 'over' AND {ours(tx)})
               SELECT id FROM open WHERE unposted OR updated_at >= (SELECT max(updated_at) FROM open) - ?
               ORDER BY unposted DESC, updated_at DESC LIMIT ?"""
    return [game_id for (game_id,) in tx.execute(query, (seconds, most))]


def count_by_stage(tx: Transaction) -> dict[tuple[str, str], int]:
    """How many games of each kind are waiting, live and paused."""
    query = f"""SELECT name, iif(deadlines LIKE '%"paused"%', 'paused', status), count(*)
                FROM games INDEXED BY one_open_game_a_channel WHERE status != 'over' AND {ours(tx)}
                GROUP BY 1, 2"""
    return {(name, stage): games for name, stage, games in tx.execute(query)}
