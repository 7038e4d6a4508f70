"""`python -m tests.loopback.launch PORT [--hurry]` is `parlour run`, with Discord at 127.0.0.1:PORT."""

import os
import sys
from datetime import timedelta
from pathlib import Path

import discord
import yarl

CLOCK_FILE = "hours-fast"


def addresses(port):
    """What to set in discord.py, as owner, name and value."""
    scheme = os.environ.get("LOOPBACK_SCHEME", "http")
    return [
        (discord.http.Route, "BASE", f"{scheme}://127.0.0.1:{int(port)}/api/v10"),
        (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://127.0.0.1:{int(port)}/")),
    ]


def allowances():
    """What to set in the bot, so that it never takes a slow machine for a reason to cut corners."""
    from bot.ui.board import animator, painter, renderers
    from bot.ui.messages import request, sending

    return [
        (animator, "_A_CROWD", 1000),
        (animator, "_LONGEST_DELAY_SECONDS", 60),
        (animator, "_LONGEST_DRAWING_SECONDS", 60),
        (painter, "_SLOW_SECONDS", 60),
        (renderers, "_SECONDS_A_DRAWING", 60),
        (request, "_LATEST_UPLOAD_SECONDS", 60),
        (request, "_PATIENCE_SECONDS", 60),
        (sending, "_SLOW_SECONDS", 60),
    ]


def point_at_loopback():
    for setting in addresses(sys.argv[1]):
        setattr(*setting)
    if "--hurry" in sys.argv:
        discord.Client.before_identify_hook = without_waiting


async def without_waiting(client, shard_id, *, initial=False):
    """discord.py waits 5 s between shards, and 2 s for more servers to arrive."""
    client._connection.guild_ready_timeout = 0.1


def wrong_time(true_time=discord.utils.utcnow):
    """The machine's clock, put out by the hours in a file in the working folder."""
    file = Path(CLOCK_FILE)
    return true_time() + timedelta(hours=int(file.read_text() or 0) if file.exists() else 0)


def main():
    point_at_loopback()
    if Path(CLOCK_FILE).exists():
        discord.utils.utcnow = wrong_time
    from bot import app, leases
    from bot.cli import run_bot

    if "--hurry" in sys.argv:
        leases.LOG_IN_SECONDS = 0

    if "LOOPBACK_UNHURRIED" in os.environ:
        for setting in [*allowances(), (app, "_SHUTDOWN_SECONDS", 60)]:
            setattr(*setting)
    if name := os.environ.get("LOOPBACK_DEALS"):
        from tests.support.deals import fixed_deals

        for setting in fixed_deals(name):
            setattr(*setting)
    run_bot()


if __name__ == "__main__":
    main()
