"""Storing games, their seats, and their entries, which are the actions in a game's record."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple, replace

from bot.store.batches import upsert
from bot.store.engine import numbering
from bot.store.engine.errors import UnreadableGame
from bot.store.engine.files import Transaction
from bot.store.models import Ending, Finished, Game, Place, Player, Proposal, Question
from bot.store.rows import DIGEST_TO_COME, FORMER_MEMBER, Bookmark
from bot.store.shards import ours
from games.record import Entry

T = TypeVar("T")

_JSON_COLUMNS = ("terms", "tally", "options", "opening", "salts", "deadlines", "removed")
_COLUMNS = tuple(name for name in Game.__struct_fields__ if name != "players")
_SEAT_COLUMNS = Player.__struct_fields__
# Indexed columns are left out of the update on each move, because naming one rewrites its index.
_FIXED = ("id", "guild_id", "channel_id", "message_id", "name", "status", "tournament_id")
_CHANGING = tuple(name for name in _COLUMNS if name not in _FIXED)

_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM games WHERE id = ? AND (guild_id = ?2 OR ?2 IS NULL)"
# A member whose deletion is under way is already nobody, even in the seats that it has yet to reach.
_SELECT_SEATS = f"""SELECT coalesce(nobody_id, member_id), iif(nobody_id < 0, '{FORMER_MEMBER}', name),
                           iif(nobody_id < 0, '', username), {", ".join(_SEAT_COLUMNS[3:])}
                    FROM seats LEFT JOIN erasures USING (guild_id, member_id)
                    WHERE game_id = ? ORDER BY seat"""
_INSERT = f"INSERT INTO games ({', '.join(_COLUMNS[1:])}) VALUES ({', '.join('?' * len(_COLUMNS[1:]))})"
_INSERT_SEAT = (
    f"INSERT INTO seats (game_id, seat, guild_id, stage, {', '.join(_SEAT_COLUMNS)})"
    f" VALUES (?, ?, ?, ?, {', '.join('?' * len(_SEAT_COLUMNS))})"
)
_IN_CHANNEL = "SELECT id FROM games WHERE channel_id = ? AND status != 'over' AND guild_id = ?"
_OF_MEMBER = "SELECT game_id FROM seats WHERE guild_id = ? AND member_id = ? AND stage = ?"
_UPDATE = f"UPDATE games SET {', '.join(f'{name} = ?' for name in _CHANGING)}, due_at = ? WHERE id = ?"


@contextmanager
def damage_to(game_id: int) -> Iterator[None]:
    """Put a damaged page down to the game that needed it, so that the others can go on."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT:
            raise UnreadableGame(game_id) from error
        raise


def load(tx: Transaction, game_id: int, guild_id: int | None = None) -> Game | None:
    """A game, if it exists and is in that server."""
    try:
        row = tx.execute(_SELECT, (game_id, guild_id)).fetchone()
        if row is None:
            return None
        fields = dict(zip(_COLUMNS, row, strict=True))
        for name in _JSON_COLUMNS:
            fields[name] = msgspec.json.decode(fields[name])
        fields["players"] = _players(tx, game_id)
        return msgspec.convert(fields, Game, strict=False)
    except (msgspec.DecodeError, TypeError) as error:
        raise UnreadableGame(game_id) from error
    except sqlite3.OperationalError as error:
        if "decode" in str(error):
            # The message quotes the damaged text, which may hold a hand.
            raise UnreadableGame(game_id) from None
        raise


def insert(tx: Transaction, game: Game) -> None:
    """Store a new game and give it its id."""
    ((game.id,),) = tx.execute(f"{_INSERT} RETURNING id", _values(game, _COLUMNS[1:])).fetchall()
    game.series_id = game.series_id or game.id


def update(tx: Transaction, game: Game) -> None:
    due_at = min((deadline.remind_at or deadline.due for deadline in game.deadlines), default=None)
    tx.execute(_UPDATE, [*_values(game, _CHANGING), due_at, game.id])


def update_status(tx: Transaction, game: Game) -> None:
    tx.execute("UPDATE games SET status = ? WHERE id = ?", (game.status, game.id))


def update_seats(tx: Transaction, game: Game) -> None:
    tx.execute("DELETE FROM seats WHERE game_id = ?", (game.id,))
    stage = "open" if game.status != "over" else "unplayed" if game.digest is None else "finished"
    rows = [(game.id, seat, game.guild_id, stage, *astuple(each)) for seat, each in enumerate(game.players)]
    tx.executemany(_INSERT_SEAT, rows)


def set_message(tx: Transaction, game_id: int, message_id: int) -> None:
    tx.execute("UPDATE games SET message_id = ? WHERE id = ?", (message_id, game_id))


def postpone(tx: Transaction, game_id: int, until: float) -> None:
    tx.execute("UPDATE games SET due_at = ? WHERE id = ? AND due_at IS NOT NULL", (until, game_id))


def set_aside(tx: Transaction, game_id: int, now: float) -> tuple[int, int] | None:
    """Close an open game unread, and copy its state to `damaged_games`. Return its server and series ids."""
    still_open = "FROM games WHERE id = ? AND status != 'over'"
    found: tuple[int, int] | None = tx.execute(
        f"SELECT guild_id, series_id {still_open}", (game_id,)
    ).fetchone()
    if found is not None:
        tx.execute(
            f"INSERT INTO damaged_games SELECT id, options, opening, salts, state {still_open}", (game_id,)
        )
        tx.execute(
            """UPDATE games SET status = 'over', ending = 'set aside', version = version + 1, updated_at = ?,
               due_at = NULL, deadlines = '[]', terms = '{}', tally = '{"over": true}', options = '{}',
               opening = 'null', salts = '[]', removed = '[]', state = '' WHERE id = ?""",
            (now, game_id),
        )
    return found


def append_entry(tx: Transaction, game: Game, entry: Entry, request_id: int | None) -> None:
    with damage_to(game.id):
        tx.execute(
            "INSERT INTO entries VALUES (?, ?, ?, ?)", (game.id, game.entries, _json(entry), request_id)
        )
    game.entries += 1


def entries(tx: Transaction, game_id: int, first: int = 0, most: int = -1) -> tuple[Entry, ...]:
    """A game's entries from that number on. By default there is no limit."""
    query = "SELECT entry FROM entries WHERE game_id = ? AND number >= ? ORDER BY number LIMIT ?"
    rows = tx.execute(query, (game_id, first, most))
    try:
        return msgspec.json.decode(f"[{','.join(entry for (entry,) in rows)}]", type=tuple[Entry, ...])
    except msgspec.DecodeError as error:
        raise UnreadableGame(game_id) from error


def bookmark(tx: Transaction, game_id: int, up_to: int) -> Bookmark | None:
    """The latest bookmark that is no more than so many entries in."""
    query = """SELECT entries, state, salts, draws FROM bookmarks
               WHERE game_id = ? AND entries <= ? ORDER BY entries DESC LIMIT 1"""
    row = tx.execute(query, (game_id, up_to)).fetchone()
    return None if row is None else Bookmark(row[0], row[1], tuple(msgspec.json.decode(row[2])), row[3])


def add_bookmark(tx: Transaction, game_id: int, mark: Bookmark) -> None:
    """A trigger leaves these as a game is played. This is for the games that earlier releases stored."""
    tx.execute(
        "INSERT INTO bookmarks SELECT id, ?, ?, ?, ? FROM games WHERE id = ? ON CONFLICT DO NOTHING",
        (mark.entries, mark.state, _json(mark.salts), mark.draws, game_id),
    )


def open_in_channel(tx: Transaction, guild_id: int, channel_id: int) -> int | None:
    """The game that occupies a channel, which a tournament's match does not."""
    query = f"{_IN_CHANNEL} AND tournament_id = 0"
    return next(iter(_ids(tx.execute(query, (channel_id, guild_id)))), None)


def all_in_channel(tx: Transaction, guild_id: int, channel_id: int) -> list[int]:
    """That game, and then any tournament's match beside it."""
    return _ids(tx.execute(f"{_IN_CHANNEL} ORDER BY tournament_id", (channel_id, guild_id)))


def all_open(tx: Transaction) -> list[int]:
    return _ids(tx.execute(f"SELECT id FROM games WHERE status != 'over' AND {ours(tx)}"))


def last_id(tx: Transaction) -> int:
    return numbering.last_used(tx)


def skip_ids(tx: Transaction, up_to: int) -> None:
    numbering.skip_to(tx, up_to)


def open_in_guild(tx: Transaction, guild_id: int) -> list[int]:
    return _ids(
        tx.execute("SELECT id FROM games WHERE guild_id = ? AND status IN ('waiting', 'live')", (guild_id,))
    )


def any_open_in_guild(tx: Transaction, guild_id: int, names: Sequence[str]) -> int | None:
    query = f"SELECT id FROM games WHERE guild_id = ? AND status IN ('waiting', 'live') {_of_kinds(names)}"
    return next(iter(_ids(tx.execute(f"{query} LIMIT 1", (guild_id, *names)))), None)


def open_for_member(tx: Transaction, guild_id: int, member_id: int) -> list[int]:
    return _ids(tx.execute(f"{_OF_MEMBER} AND NOT gone ORDER BY game_id", (guild_id, member_id, "open")))


def open_with_member(tx: Transaction, guild_id: int, member_id: int) -> list[int]:
    """The open games in which a member has a seat, including those that they have left."""
    return _ids(tx.execute(f"{_OF_MEMBER} ORDER BY game_id", (guild_id, member_id, "open")))


def finished_by(tx: Transaction, guild_id: int, member_id: int, offset: int, most: int) -> list[int]:
    query = f"{_OF_MEMBER} ORDER BY game_id DESC LIMIT ? OFFSET ?"
    return _ids(tx.execute(query, (guild_id, member_id, "finished", most, offset)))


def last_closed(tx: Transaction, guild_id: int, member_id: int, most: int) -> list[int]:
    """A member's latest games that are over, including those that never began."""
    query = f"{_OF_MEMBER} ORDER BY game_id DESC LIMIT ?"
    found = [
        _ids(tx.execute(query, (guild_id, member_id, stage, most))) for stage in ("finished", "unplayed")
    ]
    return sorted(found[0] + found[1], reverse=True)[:most]


def awaiting_digest(tx: Transaction) -> list[int]:
    return _ids(tx.execute(f"SELECT id FROM games WHERE digest = '{DIGEST_TO_COME}' AND {ours(tx)}"))


def set_digest(tx: Transaction, game_id: int, digest: str) -> bool:
    """Return whether the game was still waiting for it."""
    query = "UPDATE games SET digest = ?, version = version + 1 WHERE id = ? AND digest = ?"
    return bool(tx.execute(query, (digest, game_id, DIGEST_TO_COME)).rowcount)


def finished_in(tx: Transaction, guild_id: int, channel_id: int) -> list[int]:
    query = """SELECT id FROM games INDEXED BY finished_games_by_channel
               WHERE guild_id = ? AND channel_id = ? AND digest IS NOT NULL ORDER BY id DESC LIMIT 1"""
    return _ids(tx.execute(query, (guild_id, channel_id)))


def finished(tx: Transaction, game_id: int) -> Finished:
    """A finished game, with its players under the names that they go by now."""
    query = "SELECT name, updated_at, guild_id FROM games WHERE id = ?"
    name, updated_at, guild_id = tx.execute(query, (game_id,)).fetchone()

    def renamed(player: Player) -> Player:
        query = "SELECT name, username FROM members WHERE guild_id = ? AND member_id = ?"
        now = tx.execute(query, (guild_id, player.member_id)).fetchone()
        return player if now is None else replace(player, name=now[0], username=now[1])

    return Finished(game_id, name, updated_at, tuple(map(renamed, _players(tx, game_id))))


def ending(tx: Transaction, game_id: int) -> Ending | None:
    found: Ending | None = tx.execute("SELECT ending FROM games WHERE id = ?", (game_id,)).fetchone()[0]
    return found


def open_in_series(tx: Transaction, guild_id: int, series_id: int, member_id: int) -> int | None:
    """The open game of a series that a member has a seat in. A single game is its own series."""
    query = "SELECT id FROM games WHERE id = ? AND series_id = ? AND status != 'over'"
    for game_id in (series_id, *open_with_member(tx, guild_id, member_id)):
        if tx.execute(query, (game_id, series_id)).fetchone():
            return game_id
    return None


def due(tx: Transaction, now: float, most: int, names: Sequence[str] | None = None) -> list[int]:
    """The games with a deadline that has passed, earliest first. `names` limits it to those kinds."""
    query = (
        f"SELECT id FROM games WHERE due_at <= ? AND {ours(tx)} {_of_kinds(names)} ORDER BY due_at LIMIT ?"
    )
    return _ids(tx.execute(query, (now, *(names or ()), most)))


def next_due(tx: Transaction, names: Sequence[str] | None = None) -> float | None:
    query = f"""SELECT due_at FROM games WHERE due_at IS NOT NULL AND {ours(tx)} {_of_kinds(names)}
                ORDER BY due_at LIMIT 1"""
    row = tx.execute(query, tuple(names or ())).fetchone()
    return None if row is None else float(row[0])


def place_of(tx: Transaction, game_id: int) -> Place:
    """What a game is and where, without reading its state."""
    query = "SELECT name, guild_id, channel_id, message_id FROM games WHERE id = ?"
    return Place(*tx.execute(query, (game_id,)).fetchone())


def any_of_kind(tx: Transaction, guild_id: int, name: str) -> bool:
    query = "SELECT 1 FROM games WHERE guild_id = ? AND status IN ('waiting', 'live', 'over') AND name = ?"
    return tx.execute(query, (guild_id, name)).fetchone() is not None


def keep_proposal(
    tx: Transaction, id: int, guild_id: int, member_id: int, now: float, proposal: Proposal | Question
) -> None:
    tx.execute(
        upsert("proposals", "id", "guild_id, member_id, made_at, proposal"),
        (id, guild_id, member_id, now, _json(proposal)),
    )


def take_proposal(tx: Transaction, id: int, guild_id: int, member_id: int) -> Proposal | None:
    return _take(tx, id, guild_id, member_id, Proposal)


def take_question(tx: Transaction, id: int, guild_id: int, member_id: int) -> Question | None:
    return _take(tx, id, guild_id, member_id, Question)


def _take(tx: Transaction, id: int, guild_id: int, member_id: int, kind: type[T]) -> T | None:
    where = "FROM proposals WHERE id = ? AND guild_id = ? AND member_id = ?"
    row = tx.execute(f"SELECT proposal {where}", (id, guild_id, member_id)).fetchone()
    tx.execute(f"DELETE {where}", (id, guild_id, member_id))
    return None if row is None else msgspec.json.decode(row[0], type=kind)


def drop_proposals(tx: Transaction, before: float, most: int = -1) -> int:
    """Return how many were dropped. By default there is no limit."""
    old = f"SELECT id FROM proposals WHERE made_at < ? AND {ours(tx)} LIMIT ?"
    return int(tx.execute(f"DELETE FROM proposals WHERE id IN ({old})", (before, most)).rowcount)


def _of_kinds(names: Sequence[str] | None) -> str:
    return "" if names is None else f"AND name IN ({', '.join('?' * len(names))})"


def _players(tx: Transaction, game_id: int) -> tuple[Player, ...]:
    seats = [dict(zip(_SEAT_COLUMNS, seat, strict=True)) for seat in tx.execute(_SELECT_SEATS, (game_id,))]
    return msgspec.convert(seats, tuple[Player, ...], strict=False)


def _values(game: Game, columns: Iterable[str]) -> list[Any]:
    return [_json(getattr(game, name)) if name in _JSON_COLUMNS else getattr(game, name) for name in columns]


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _ids(rows: Iterable[tuple[int]]) -> list[int]:
    return [game_id for (game_id,) in rows]
