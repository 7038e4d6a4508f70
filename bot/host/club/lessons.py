"""Offering a newcomer a game's lesson, and keeping their clock from running down while they take it."""

from bot.host.desk import Caller, Desk
from bot.store import careers, guilds
from bot.store.learning import lessons

STEP_SECONDS, LESSON_SECONDS = 5 * 60, 15 * 60
"""How long a clock waits for one step, and for a whole lesson. It waits only for a member's first."""

_RETURN_SECONDS = 60


def take_offer(desk: Desk, caller: Caller, game: str) -> bool:
    """Whether to offer the lesson now. It is true at most once, and never for one who has played before."""
    key = careers.Key(caller.guild_id, caller.id, game)
    return not careers.career(desk.tx, key).played and lessons.add(desk.tx, key)


def attend(desk: Desk, caller: Caller, game: str, *, is_last_step: bool) -> None:
    key = (caller.guild_id, caller.id, game)
    guilds.require_present(desk.tx, caller.guild_id, caller.id)
    guilds.add(desk.tx, caller.guild_id)
    lessons.add(desk.tx, key)
    ends_at = lessons.ends_at(desk.tx, key) or desk.now + LESSON_SECONDS
    if is_last_step:
        ends_at = min(ends_at, desk.now + _RETURN_SECONDS)
    if ends_at > desk.now:
        lessons.excuse(desk.tx, key, min(ends_at, desk.now + STEP_SECONDS), ends_at)
