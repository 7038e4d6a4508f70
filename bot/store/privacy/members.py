"""Deleting a member's data.

`begin` removes all that is shown, at once. What grows with a career is left to `erase_some`, and is hidden
meanwhile by the member's row in `erasures`. Other members' results and the ledger depend on some rows, so
those stay, under an id that is nobody's.
"""

from typing import NamedTuple

from bot.store import careers, meta
from bot.store.batches import change_some, delete_some
from bot.store.engine.files import Transaction
from bot.store.rows import FORMER_MEMBER
from bot.store.shards import ours
from bot.store.tournaments import records as tournaments

DELETED_AT_ONCE = ("members", "bests", "notices", "lessons")
"""A member has only a few rows in each of these."""

COLUMNS = frozenset(
    {
        *(f"{table}.member_id" for table in DELETED_AT_ONCE),
        *("careers.member_id", "erasures.member_id", "proposals.member_id", "rating_changes.member_id"),
        *("accounts.owner_id", "exposures.member_id", "games.invited_id", "games.opener_id"),
        *("seats.member_id", "tallies.member_id", "tallies.opponent_id"),
        *("entrants.member_id", "tips.member_id", "tournaments.organiser_id"),
        *("puzzle_tries.member_id", "rated_seats.member_id", "corrections.member_id"),
        *("log.manager_id", "log.member_id"),
    }
)
"""Every column that a member's id is cleared from. A test fails if the schema has another."""


class Erasure(NamedTuple):
    guild_id: int
    member_id: int
    nobody_id: int


_TALLY = "guild_id, game, member_id, opponent_id, unit"
# Each of these is a table, its key, and which of a server's rows are the member's.
_DELETED = (
    ("proposals", "id", "member_id = ?"),
    ("proposals", "id", "CAST(json_extract(proposal, '$.invited.id') AS BIGINT) = ?"),
    ("proposals", "id", "CAST(json_extract(proposal, '$.member.id') AS BIGINT) = ?"),
    ("tallies", _TALLY, "member_id = ?"),
    ("rating_changes", "guild_id, member_id, game, at, game_id", "member_id = ?"),
    ("tips", "tournament_id, number, member_id", "member_id = ?"),
)
# These have the member's column first.
_UNNAMED = (
    ("opponent_id", "tallies", _TALLY, "opponent_id = ?"),
    ("invited_id", "games", "id", "invited_id = ? AND status != 'live'"),
    ("owner_id", "accounts", "id", "owner_id = ? AND kind = 'stake'"),
    ("member_id", "entrants", "tournament_id, number", "member_id = ?"),
    ("organiser_id", "tournaments", "id", "organiser_id = ?"),
    ("member_id", "puzzle_tries", "guild_id, day, member_id", "member_id = ?"),
    ("member_id", "rated_seats", "game_id, seat", "member_id = ?"),
    ("member_id", "corrections", "guild_id, kind, member_id, game", "member_id = ?"),
    ("manager_id", "log", "id", "manager_id = ?"),
    ("member_id", "log", "id", "member_id = ?"),
)


def open_invitations(tx: Transaction, guild_id: int, member_id: int, most: int = -1) -> list[int]:
    query = """SELECT id FROM games WHERE guild_id = ? AND invited_id = ?
               AND status = 'waiting' AND status != 'live' LIMIT ?"""
    return [game_id for (game_id,) in tx.execute(query, (guild_id, member_id, most))]


def begin(tx: Transaction, guild_id: int, member_id: int) -> Erasure:
    own = (guild_id, member_id)
    if row := tx.execute("SELECT * FROM erasures WHERE guild_id = ? AND member_id = ?", own).fetchone():
        return Erasure(*row)
    erasure = Erasure(*own, meta.count_down(tx, "last erased"))
    tx.execute("INSERT INTO erasures VALUES (?, ?, ?)", erasure)
    careers.forget(tx, *own)
    for table in DELETED_AT_ONCE:
        tx.execute(f"DELETE FROM {table} WHERE guild_id = ? AND member_id = ?", own)
    tx.execute("UPDATE exposures SET member_id = ?3 WHERE guild_id = ?1 AND member_id = ?2", erasure)
    tx.execute(
        "UPDATE accounts SET owner_id = ?3 WHERE guild_id = ?1 AND kind = 'free' AND owner_id = ?2", erasure
    )
    # An open game may be saved at any moment, and would write back the ids that it had loaded.
    _unname_seats(tx, erasure, "stage = 'open'", -1)
    _unname_in_open_tournaments(tx, erasure)
    return erasure


def unfinished(tx: Transaction) -> Erasure | None:
    row = tx.execute(f"SELECT * FROM erasures WHERE {ours(tx)} LIMIT 1").fetchone()
    return None if row is None else Erasure(*row)


def erase_some(tx: Transaction, erasure: Erasure, rows: int) -> bool:
    """Clear the member from up to so many rows, and return whether there may be more."""
    rows -= _unname_seats(tx, erasure, "TRUE", rows)
    for table, key, where in _DELETED:
        rows -= delete_some(tx, table, key, f"guild_id = ? AND {where}", erasure[:2], rows)
    for column, table, key, where in _UNNAMED:
        change = f"UPDATE {table} SET {column} = {erasure.nobody_id}"
        rows -= change_some(tx, change, table, key, f"guild_id = ? AND {where}", erasure[:2], rows)
    if rows:
        tx.execute("DELETE FROM erasures WHERE guild_id = ? AND member_id = ?", erasure[:2])
    return not rows


def erase_member(tx: Transaction, guild_id: int, member_id: int) -> None:
    """Delete a member's data in one go."""
    erasure = begin(tx, guild_id, member_id)
    while erase_some(tx, erasure, 10_000):
        pass


def _unname_seats(tx: Transaction, erasure: Erasure, where: str, most: int) -> int:
    query = f"SELECT game_id FROM seats WHERE guild_id = ? AND member_id = ? AND {where} LIMIT ?"
    games = tx.execute(query, (*erasure[:2], most)).fetchall()
    rows = [(erasure.nobody_id, game_id, erasure.member_id) for (game_id,) in games]
    change = f"UPDATE seats SET member_id = ?, name = '{FORMER_MEMBER}', username = ''"
    tx.executemany(f"{change} WHERE game_id = ? AND member_id = ?", rows)
    # Whoever opened a game has a seat in it, and so has whoever accepted a challenge.
    for column in ("opener_id", "invited_id"):
        tx.executemany(f"UPDATE games SET {column} = ? WHERE id = ? AND {column} = ?", rows)
    return len(games)


def _unname_in_open_tournaments(tx: Transaction, erasure: Erasure) -> None:
    """A pot may be paid at any moment, so an entrant and their entry change hands together."""
    rows = [(*erasure, each) for each in tournaments.open_in_guild(tx, erasure.guild_id).values()]
    for table, column, where in (
        ("entrants", "member_id", "tournament_id = ?4"),
        ("accounts", "owner_id", "kind = 'stake' AND series_id = ?4"),
        ("tournaments", "organiser_id", "id = ?4"),
    ):
        tx.executemany(
            f"UPDATE {table} SET {column} = ?3 WHERE guild_id = ?1 AND {column} = ?2 AND {where}", rows
        )
