"""The permissions that the bot needs, and no more."""

import discord

NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "attach_files": "Attach Files",
    "embed_links": "Embed Links",
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(NEEDED, True))
    return discord.utils.oauth_url(
        application_id, permissions=permissions, scopes=("bot", "applications.commands")
    )


def missing(granted: discord.Permissions) -> list[str]:
    return [name for flag, name in NEEDED.items() if not getattr(granted, flag)]


def missing_for_play(granted: discord.Permissions, in_thread: bool) -> list[str]:
    """Those that a game in progress feels the lack of."""
    felt = ("view_channel", "send_messages_in_threads" if in_thread else "send_messages", "attach_files")
    return [NEEDED[flag] for flag in felt if not getattr(granted, flag)]
