"""Handing over and erasing what is kept about a member or a server."""

from bot.store.privacy.export import export_member
from bot.store.privacy.members import erase_member, open_invitations
from bot.store.privacy.servers import erase_guild
from bot.store.rows import FORMER_MEMBER

__all__ = ["FORMER_MEMBER", "erase_guild", "erase_member", "export_member", "open_invitations"]
