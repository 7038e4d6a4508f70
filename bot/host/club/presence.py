"""Who has left a server. They are kept off its lists, and their figures wait for them."""

from collections.abc import Collection, Mapping

from bot.host.desk import Desk
from bot.store import careers, guilds


def absentees(desk: Desk, guild_id: int, most: int) -> list[int]:
    return guilds.absentees(desk.tx, guild_id, most)


def absent_among(desk: Desk, guild_id: int, member_ids: Collection[int]) -> dict[int, bool]:
    """Whether each is thought to have left. Those who are not stored are left out."""
    known = {member_id: guilds.is_absent(desk.tx, guild_id, member_id) for member_id in member_ids}
    return {member_id: is_absent for member_id, is_absent in known.items() if is_absent is not None}


def note(desk: Desk, guild_id: int, absent: Mapping[int, bool]) -> None:
    for member_id, was_absent in absent_among(desk, guild_id, absent).items():
        guilds.set_absent(desk.tx, guild_id, member_id, desk.now if absent[member_id] else None)
        if was_absent != absent[member_id]:
            careers.set_absent(desk.tx, guild_id, member_id, absent[member_id])
