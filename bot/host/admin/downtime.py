"""Finding the clocks that a long outage, or a wrong time of day, has made unfair."""

from collections.abc import Collection

from bot.host.desk import Desk
from bot.store import meta, open_games

_AWAKE_AT = "awake at"
# Small corrections of the time are not worth starting a clock again for.
_SLACK_SECONDS = 10


def note_awake(desk: Desk) -> None:
    meta.put(desk.tx, _AWAKE_AT, str(desk.now))


def seconds_asleep(desk: Desk) -> float:
    """How long ago the bot was last known to be running."""
    return desk.now - float(meta.get(desk.tx, _AWAKE_AT) or desk.now)


def day_clocks(desk: Desk, guild_ids: Collection[int] | None) -> list[int]:
    games = open_games.on_the_day_clock(desk.tx)
    return [game_id for game_id, guild_id in games if guild_ids is None or guild_id in guild_ids]


def set_in_the_future(desk: Desk) -> list[int]:
    return open_games.changed_after(desk.tx, desk.now + _SLACK_SECONDS)
