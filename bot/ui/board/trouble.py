"""What is done about a channel that will not take a game's messages: retries, and a pause."""

from contextlib import suppress
from typing import Any

import discord

from bot.host.host import Host
from bot.host.scene import Scene, Update
from bot.host.tables import pauses
from bot.store.engine.errors import StorageError
from bot.store.models import Pause
from bot.ui.messages.sending import CHANNEL_GONE, THREAD_LOCKED, error_code
from games.contract import Refusal

_RETRY_SECONDS = (2, 10, 30, 120, 600, 3600)
TRIES_FOR_A_DAY = len(_RETRY_SECONDS) + 23


def retry_seconds(failures: int) -> float:
    return _RETRY_SECONDS[min(failures, len(_RETRY_SECONDS)) - 1]


def cause(error: BaseException) -> Pause:
    """What a failed request says of its channel. `unshown` may be no more than a bad moment."""
    if error_code(error) == CHANNEL_GONE:
        return "deleted"
    if error_code(error) == THREAD_LOCKED:
        return "locked"
    return "no access" if isinstance(error, discord.Forbidden) else "unshown"


def parent_to_tell(channel: object) -> int | None:
    """Where to tell the players of a public thread that they can no longer use."""
    return channel.parent_id if isinstance(channel, discord.Thread) and not channel.is_private() else None


async def pause(host: Host, client: discord.Client, scene: Scene[Any], why: Pause) -> list[Update]:
    """Pause a game, and return the changes for the caller to show. A failure leaves it to the next try."""
    tell_in = parent_to_tell(client.get_channel(scene.channel_id)) if why in ("locked", "deleted") else None
    with suppress(Refusal, StorageError):
        return await host.change(pauses.pause_in, scene.guild_id, scene.channel_id, why, tell_in)
    return []
