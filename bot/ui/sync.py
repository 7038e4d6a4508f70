"""Sending Discord the slash commands only when they have changed, because it limits changes a day."""

import asyncio
import hashlib
import json

from bot.host.admin import restoring, upkeep
from bot.host.host import Host
from bot.ui.dispatch import Dispatcher

_SECONDS_TO_SYNC = 20


async def sync_commands(tree: Dispatcher, host: Host) -> None:
    commands = tree.get_commands()
    described = json.dumps(
        [tree.client.application_id, *(command.to_dict(tree) for command in commands)], sort_keys=True
    )
    fingerprint = hashlib.sha256(described.encode()).hexdigest()
    while True:
        last_sent = await host.read(upkeep.synced_commands)
        known = {command.name: command.id for command in await tree.fetch_commands()}
        tree.services.command_ids.update(known)
        # Something else may have cleared them since.
        if last_sent == fingerprint and set(known) == {command.name for command in commands}:
            return
        if await host.database.claim("commands", _SECONDS_TO_SYNC):
            break
        # Another process is sending them.
        await asyncio.sleep(_SECONDS_TO_SYNC / 10)
    if last_sent is None and "parlour" in known:
        # Another database sent them, and its buttons are still in the channels.
        await host.write(restoring.skip_lost_numbers)
    tree.services.command_ids.update({command.name: command.id for command in await tree.sync()})
    await host.write(upkeep.note_synced_commands, fingerprint)
