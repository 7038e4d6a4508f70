"""Working out a very long game's digest after its end, a stretch at a time, so that no move waits for it."""

import hashlib
import json

import msgspec

from bot.host.club import replays
from bot.host.desk import Desk
from bot.host.scene import Update
from bot.host.tables.session import Session
from bot.store import records
from bot.store.outbox import boards

_NO_ENTRIES = '"entries":[]'


class RunningDigest:
    """It comes to the same as `Record.digest`."""

    def __init__(self, desk: Desk, game_id: int) -> None:
        outline = Session.load(desk, game_id).record(with_entries=False)
        before, _, after = _compact(outline).partition(_NO_ENTRIES)
        self._hash, self._end = hashlib.sha256(f'{before}"entries":['.encode()), f"]{after}"
        self._game_id, self._entries = game_id, 0

    def read_on(self, desk: Desk) -> str | None:
        """Take in the next stretch. Once there are no more, return the digest."""
        if not (entries := replays.entries_from(desk, self._game_id, self._entries)):
            self._hash.update(self._end.encode())
            return self._hash.hexdigest()
        self._hash.update(f"{',' * bool(self._entries)}{_compact(entries)[1:-1]}".encode())
        self._entries += len(entries)
        return None


def awaited(desk: Desk) -> list[int]:
    return records.awaiting_digest(desk.tx)


def keep(desk: Desk, game_id: int, digest: str) -> None:
    """Store a digest, and show it on the game's board."""
    if records.set_digest(desk.tx, game_id, digest):
        scene = Session.load(desk, game_id).scene()
        if desk.can_reach(scene.guild_id):
            boards.add(desk.tx, game_id)
            desk.updates.append(Update(scene))


def _compact(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value), sort_keys=True, separators=(",", ":"))
