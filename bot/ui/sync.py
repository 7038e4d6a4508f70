"""Telling Discord about the commands, but only when they have changed: it rations such changes."""

import hashlib
import json

from bot.host.host import Host
from bot.store import meta
from bot.ui.dispatch import Dispatcher


async def sync_commands(tree: Dispatcher, host: Host) -> None:
    commands = tree.get_commands()
    described = json.dumps(
        [tree.client.application_id, *(command.to_dict(tree) for command in commands)], sort_keys=True
    )
    fingerprint = hashlib.sha256(described.encode()).hexdigest()
    if await host.read(lambda desk: meta.get(desk.tx, "commands")) == fingerprint:
        # Something else may have cleared them since.
        known = {command.name for command in await tree.fetch_commands()}
        if known == {command.name for command in commands}:
            return
    await tree.sync()
    await host.write(lambda desk: meta.put(desk.tx, "commands", fingerprint))
