"""Keeping the store in step with what happens to servers and channels."""

from collections.abc import Collection
from dataclasses import replace

from bot.host.desk import DAY, Desk
from bot.host.tables import pauses, play
from bot.host.tournaments import progress
from bot.store import guilds, meta, records
from bot.store.chips import quotas
from bot.store.engine import space
from bot.store.fair_play import bars
from bot.store.learning import puzzles
from bot.store.outbox import boards, notices
from bot.store.privacy import servers
from bot.store.tournaments import records as tournaments
from games.registry import game_names

RETENTION_DAYS = 30

# Each of these keeps a step about as short as a few moves.
_SERVERS_A_STEP, _EXPIRED_A_STEP, _ERASED_A_STEP, _PAGES_A_STEP = 200, 100, 400, 32


def channel_deleted(desk: Desk, guild_id: int, channel_ids: Collection[int]) -> None:
    for channel_id in channel_ids:
        thread_deleted(desk, guild_id, channel_id, None)


def thread_deleted(desk: Desk, guild_id: int, channel_id: int, tell_in: int | None) -> None:
    pauses.pause_in(desk, guild_id, channel_id, "deleted", tell_in)
    progress.lose_channel(desk, guild_id, channel_id)
    puzzles.lose_channel(desk.tx, guild_id, channel_id, desk.day - 1)


def removed_from(desk: Desk, guild_id: int) -> None:
    """Close all of a server's games in one go."""
    while _close_next(desk, guild_id):
        pass


def close_some(desk: Desk, guild_id: int) -> bool:
    """Close a game of a server that removed the bot, unless it is back. Return whether there may be more."""
    return not desk.can_reach(guild_id) and _close_next(desk, guild_id)


def added_to(desk: Desk, guild_id: int) -> None:
    guilds.set_left(desk.tx, guild_id, None)


def note_greeting(desk: Desk, guild_id: int) -> bool:
    """Return whether the server has yet to be greeted."""
    return guilds.note_greeting(desk.tx, guild_id)


def tidy(desk: Desk, present: Collection[int]) -> list[int]:
    """The whole hourly tidy in one go. Return the servers that removed the bot while it was offline."""
    unnoticed = _check(desk, present, guilds.departures(desk.tx))
    while drop_expired(desk) or erase_some(desk):
        pass
    return unnoticed


def drop_expired(desk: Desk) -> bool:
    """Delete some of what has expired, and return whether there may be more."""
    if records.drop_proposals(desk.tx, desk.now - DAY, _EXPIRED_A_STEP):
        return True
    if quotas.drop_daily(desk.tx, desk.day, _EXPIRED_A_STEP):
        return True
    if bars.drop_ended(desk.tx, desk.now, _EXPIRED_A_STEP):
        return True
    boards.drop_old_endings(desk.tx, desk.now - DAY)
    return False


def check_servers(desk: Desk, present: Collection[int], after_id: int) -> tuple[list[int], int | None]:
    """Look at the next few servers. Return those that removed the bot unnoticed, and where to carry on."""
    departures = guilds.some_departures(desk.tx, after_id, _SERVERS_A_STEP)
    return _check(desk, present, departures), max(departures, default=None)


def erase_some(desk: Desk) -> bool:
    """Erase a little of a departed server, or give its room back. Return whether there may be more."""
    guild_id = servers.unfinished(desk.tx)
    # Room is given back as it is made, because finding a page costs more the more there are to spare.
    if space.spare_pages(desk.tx) >= _PAGES_A_STEP:
        space.shrink(desk.tx, _PAGES_A_STEP)
        return True
    if guild_id is not None:
        servers.erase_some(desk.tx, guild_id, _ERASED_A_STEP)
    return guild_id is not None


def synced_commands(desk: Desk) -> str | None:
    """The fingerprint of the slash commands that Discord was last sent."""
    return meta.get(desk.tx, "commands")


def note_synced_commands(desk: Desk, fingerprint: str) -> None:
    meta.put(desk.tx, "commands", fingerprint)


def _check(desk: Desk, present: Collection[int], departures: dict[int, float | None]) -> list[int]:
    unnoticed = []
    for guild_id, left_at in departures.items():
        if guild_id in present:
            if left_at is not None:
                added_to(desk, guild_id)
        elif left_at is None:
            unnoticed.append(guild_id)
        elif desk.now - left_at >= RETENTION_DAYS * DAY:
            servers.begin(desk.tx, guild_id)
    return unnoticed


def _close_next(desk: Desk, guild_id: int) -> bool:
    # Only its rules can settle a game. A missing one is closed once it is back and its board cannot be shown.
    game_id = records.any_open_in_guild(desk.tx, guild_id, game_names())
    if game_id is None and (channels := tournaments.open_in_guild(desk.tx, guild_id)):
        progress.lose_channel(desk, guild_id, next(iter(channels)))
        return True
    if game_id is None:
        # This comes last, so that after a kill the hourly tidy finds the server and closes the rest.
        guilds.set_left(desk.tx, guild_id, desk.now)
        return False
    play.close(desk, game_id)
    _show_nowhere(desk, game_id)
    return True


def _show_nowhere(desk: Desk, game_id: int) -> None:
    """Drop the board and the pings of the game just closed, since its channel can no longer be reached."""
    desk.updates[-1] = replace(desk.updates[-1], redraw=False, pings=())
    boards.drop(desk.tx, game_id)
    for notice in notices.of_game(desk.tx, game_id):
        notices.drop(desk.tx, notice)
