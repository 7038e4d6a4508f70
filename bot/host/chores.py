"""Work that is too long for one transaction. It goes in short steps, and moves take their turn between them.

What is left to do is always in the store, so a chore carries on after a kill, and two may run at once.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec

from bot.host.admin import privacy, upkeep
from bot.host.club import digests
from bot.host.desk import Desk
from bot.host.economy import chips
from bot.host.fair_play import corrections
from bot.host.host import Host
from games.contract import Refusal

P = ParamSpec("P")

_WAITS_FOR_READERS = (0.01, 0.1, 1)


async def repeat(
    host: Host, step: Callable[Concatenate[Desk, P], bool], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Commit a step again and again, for as long as it says that there is more."""
    while await host.write(step, *args, **kwargs):
        # Otherwise the log would grow by megabytes, and one unlucky move would wait for all of them.
        await host.database.fold_log()


async def empty_log(host: Host) -> None:
    """Remove the old copies of deleted rows. If a backup is reading them, the next hourly tidy does."""
    for seconds in _WAITS_FOR_READERS:
        # Most of the work is done by this, which no reader can prevent.
        await host.database.fold_log()
        if await host.database.empty_log():
            return
        await asyncio.sleep(seconds)


async def correct(host: Host) -> None:
    """Carry every void and wipe through. A deletion that they were waiting for calls this again."""
    await repeat(host, corrections.correct_some)


async def leave(host: Host, guild_id: int) -> None:
    """Close the games of a server that has removed the bot."""
    # A refusal here means that a damaged game was set aside. The next tidy catches what is left.
    with suppress(Refusal):
        await repeat(host, upkeep.close_some, guild_id)


async def finish_all(host: Host) -> None:
    """Carry on with every chore that has been begun."""
    await host.database.fold_log()
    # People are waiting for the first two of these. The third makes room on a full disk.
    for step in (privacy.delete_some, corrections.correct_some, upkeep.erase_some, chips.hand_in_some):
        await repeat(host, step)
    for game_id in await host.read_long(digests.awaited):
        await host.add_digest(game_id)
    await empty_log(host)
