"""Finding the boards that a crash may have left out of date."""

from bot.store.engine.files import Transaction


def endings(tx: Transaction) -> list[int]:
    return [game_id for (game_id,) in tx.execute("SELECT game_id FROM unshown_endings ORDER BY game_id")]


def drop_ending(tx: Transaction, game_id: int) -> None:
    tx.execute("DELETE FROM unshown_endings WHERE game_id = ?", (game_id,))


def drop_old_endings(tx: Transaction, before: float) -> None:
    tx.execute(
        "DELETE FROM unshown_endings WHERE (SELECT updated_at FROM games WHERE id = game_id) < ?", (before,)
    )


def last_changed(tx: Transaction, seconds: float, most: int) -> list[int]:
    """The open games whose board was never posted, then those changed within `seconds` of the last change."""
    query = """WITH open AS MATERIALIZED (
                   SELECT id, updated_at, message_id IS NULL AS unposted
                   FROM games INDEXED BY one_open_game_a_channel WHERE status != 'over')
               SELECT id FROM open WHERE unposted OR updated_at >= (SELECT max(updated_at) FROM open) - ?
               ORDER BY unposted DESC, updated_at DESC LIMIT ?"""
    return [game_id for (game_id,) in tx.execute(query, (seconds, most))]


def left_moving(tx: Transaction, seconds: float) -> list[int]:
    """The open games whose clocks waited for a moving picture, within `seconds` of the last change."""
    query = """WITH open AS MATERIALIZED (
                   SELECT id, updated_at, deadlines
                   FROM games INDEXED BY one_open_game_a_channel WHERE status != 'over')
               SELECT id FROM open WHERE updated_at >= (SELECT max(updated_at) FROM open) - ?
               AND CASE WHEN json_valid(deadlines) THEN EXISTS (
                   SELECT 1 FROM json_each(deadlines) WHERE json_extract(value, '$[3]') > updated_at) END"""
    return [game_id for (game_id,) in tx.execute(query, (seconds,))]
