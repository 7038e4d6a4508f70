"""Keeping the store in step with what happens to servers and channels."""

from collections.abc import Collection
from dataclasses import replace

from bot.host.desk import DAY, Desk
from bot.host.tables import pauses, play
from bot.store import guilds, meta, privacy, records
from bot.store.chips import quotas
from bot.store.outbox import boards

RETENTION_DAYS = 30


def channel_deleted(desk: Desk, guild_id: int, channel_ids: Collection[int]) -> None:
    for channel_id in channel_ids:
        pauses.pause_in(desk, guild_id, channel_id, "deleted")


def removed_from(desk: Desk, guild_id: int) -> None:
    for game_id in records.open_in_guild(desk.tx, guild_id):
        _close_if_installed(desk, game_id)
    guilds.set_left(desk.tx, guild_id, desk.now)
    _show_nowhere(desk)


def added_to(desk: Desk, guild_id: int) -> None:
    guilds.set_left(desk.tx, guild_id, None)


def tidy(desk: Desk, present: Collection[int]) -> list[int]:
    """Delete what has expired, and return the servers that removed the bot while it was offline."""
    records.drop_proposals(desk.tx, desk.now - DAY)
    boards.drop_old_endings(desk.tx, desk.now - DAY)
    quotas.drop_daily(desk.tx, desk.day)
    unnoticed = []
    for guild_id, left_at in guilds.departures(desk.tx).items():
        if guild_id in present:
            if left_at is not None:
                added_to(desk, guild_id)
        elif left_at is None:
            unnoticed.append(guild_id)
        elif desk.now - left_at >= RETENTION_DAYS * DAY:
            privacy.erase_guild(desk.tx, guild_id)
    return unnoticed


def synced_commands(desk: Desk) -> str | None:
    """The fingerprint of the slash commands that Discord was last sent."""
    return meta.get(desk.tx, "commands")


def note_synced_commands(desk: Desk, fingerprint: str) -> None:
    meta.put(desk.tx, "commands", fingerprint)


def _close_if_installed(desk: Desk, game_id: int) -> None:
    # Only its rules can settle a game. A missing one is closed once it is back and its board cannot be shown.
    if play.is_installed(desk, game_id):
        play.close(desk, game_id)


def _show_nowhere(desk: Desk) -> None:
    """Drop the boards of the games just closed, since their channel can no longer be reached."""
    desk.updates[:] = [replace(update, redraw=False) for update in desk.updates]
    for update in desk.updates:
        boards.drop(desk.tx, update.scene.id)
