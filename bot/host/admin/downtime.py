"""Finding the clocks that a long outage, or a wrong time of day, has made unfair."""

from collections.abc import Collection

from bot.host.desk import Desk
from bot.store import meta, open_games, shards

_AWAKE_AT = "awake at"
# Small corrections of the time are not worth starting a clock again for.
_SLACK_SECONDS = 10


def note_awake(desk: Desk) -> None:
    for key in _keys(desk):
        meta.put(desk.tx, key, str(desk.now))


def seconds_asleep(desk: Desk) -> float:
    """How long ago this process's shards were all last known to be running."""
    anywhere, *own = (meta.get(desk.tx, key) for key in _keys(desk))
    return desk.now - min(float(each or anywhere or desk.now) for each in own or [anywhere])


def day_clocks(desk: Desk, guild_ids: Collection[int] | None) -> list[int]:
    games = open_games.on_the_day_clock(desk.tx)
    return [game_id for game_id, guild_id in games if guild_ids is None or guild_id in guild_ids]


def set_in_the_future(desk: Desk) -> list[int]:
    return open_games.changed_after(desk.tx, desk.now + _SLACK_SECONDS)


def _keys(desk: Desk) -> list[str]:
    """The first is for any shard, and stands in for the others after their number has changed."""
    ids, total = shards.of(desk.tx)
    return [_AWAKE_AT, *(f"{_AWAKE_AT} on shard {each} of {total}" for each in ids if total > 1)]
