"""Noting what a manager or a moderator does, in the transaction that does it."""

from bot.host.desk import Caller, Desk
from bot.store import guilds
from bot.store.fair_play import log
from bot.store.rows import GuildSettings, LogLine


def note(desk: Desk, caller: Caller, deed: str, member_id: int | None = None) -> None:
    """`deed` follows the caller's name. It has `{member}` for the one member that it may name."""
    guilds.meet(desk.tx, caller.guild_id, caller.person)
    channel_id = guilds.settings(desk.tx, caller.guild_id).log_channel
    log.add(desk.tx, caller.guild_id, desk.now, caller.id, deed, member_id, caller.reason, channel_id)
    desk.owes_log |= channel_id is not None


def latest(desk: Desk, guild_id: int, offset: int, most: int) -> list[LogLine]:
    guilds.require_whole(desk.tx, guild_id)
    return log.latest(desk.tx, guild_id, offset, most)


def owed(desk: Desk, after_id: int, most: int) -> list[tuple[int, LogLine]]:
    return log.owed(desk.tx, after_id, most)


def strike_off(desk: Desk, id: int) -> None:
    log.strike_off(desk.tx, id)


def changes(before: GuildSettings, after: GuildSettings) -> list[str]:
    """Each setting that differs, in words."""
    told = []
    for name in (each for each in GuildSettings.__struct_fields__ if each != "dropped"):
        old, new = getattr(before, name), getattr(after, name)
        if isinstance(new, tuple):
            told += [f"`{name}` to include {_shown(name, each)}" for each in new if each not in old]
            told += [f"`{name}` to leave out {_shown(name, each)}" for each in old if each not in new]
        elif old != new:
            told.append(f"`{name}` from {_shown(name, old)} to {_shown(name, new)}")
    return told


def _shown(name: str, value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "none", True: "on", False: "off"}[value]
    if "channel" in name or "role" in name:
        return f"<#{value}>" if "channel" in name else f"<@&{value}>"
    return f"{value:,}" if isinstance(value, int) else str(value)
