"""Answering one interaction exactly once, and within Discord's three seconds."""

import asyncio
import logging
from contextlib import suppress
from functools import cached_property

import aiohttp
import discord

from bot.host.desk import Caller
from bot.runtime.tasks import Tasks
from bot.store.models import Person
from bot.ui.messages import shortcuts
from bot.ui.messages.screen import Form, Screen

log = logging.getLogger(__name__)

DISCORD_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way in which a request to Discord can fail."""

# Discord allows three seconds, some of which the network takes.
_PATIENCE_SECONDS = 1.8
_ALREADY_ANSWERED = 40060


def person_of(user: discord.User | discord.Member) -> Person:
    return Person(user.id, user.display_name, user.name)


def caller_of(interaction: discord.Interaction) -> Caller:
    assert interaction.guild_id is not None and interaction.channel_id is not None
    user, channel, allowed = interaction.user, interaction.channel, interaction.permissions
    return Caller(
        person_of(user),
        interaction.guild_id,
        interaction.channel_id,
        interaction.id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        role_ids=frozenset(role.id for role in getattr(user, "roles", ()) if role is not None),
        manages_messages=allowed.manage_messages or allowed.administrator,
        manages_server=allowed.manage_guild or allowed.administrator,
    )


class Request:
    def __init__(self, interaction: discord.Interaction, tasks: Tasks) -> None:
        self.interaction = interaction
        self._answered = False
        self._thinking = False
        """A private "thinking" message is waiting to be filled in."""
        self._lock = asyncio.Lock()
        self._watchdog = asyncio.get_running_loop().call_later(
            _PATIENCE_SECONDS, lambda: tasks.start(self.acknowledge(), "a late acknowledgement")
        )

    @cached_property
    def caller(self) -> Caller:
        return caller_of(self.interaction)

    @property
    def public_message_id(self) -> int | None:
        """The message that was pressed, if everybody can see it."""
        message = self.interaction.message
        return None if message is None or message.flags.ephemeral else message.id

    @property
    def from_panel(self) -> bool:
        return self.interaction.message is not None and self.interaction.message.flags.ephemeral

    async def acknowledge(self) -> None:
        """Tell Discord that the request arrived, unless it has been answered already."""
        async with self._lock:
            if not self._answered:
                typed = self.interaction.message is None
                try:
                    await self.interaction.response.defer(ephemeral=typed, thinking=typed)
                except DISCORD_ERRORS as error:
                    if getattr(error, "code", 0) != _ALREADY_ANSWERED:
                        log.warning("an interaction could not be acknowledged: %s", describe(error))
                self._mark_answered()
                self._thinking = typed

    async def tell(self, what: str | Screen) -> None:
        """Say something in a new private message."""
        async with self._lock:
            await self._tell(self._fitted(what))

    async def panel(self, what: str | Screen) -> None:
        """Show a private screen, in place of the one that was pressed if that was private too."""
        if not self.from_panel:
            return await self.tell(what)
        try:
            return await self.replace(self._fitted(what))
        except DISCORD_ERRORS:
            await self.acknowledge()
        return await self.tell(what)

    async def replace(self, screen: Screen) -> None:
        """Rewrite the message that was pressed."""
        async with self._lock:
            if self._answered:
                await shortcuts.edit_with_token(self.interaction.followup, None, screen)
            else:
                await shortcuts.answer_by_editing(self.interaction, screen)
                self._mark_answered()

    async def post(self, what: str | Screen) -> int:
        """Answer with a new public message, and return its id."""
        screen = self._fitted(what)
        async with self._lock:
            if not self._answered:
                posted = await self.interaction.response.send_message(**screen.for_sending())
                self._mark_answered()
                return posted.message_id or (await self.interaction.original_response()).id
            if self._thinking:
                # A private "thinking" message cannot be made public.
                await self._tell(Screen(["Here it comes."]))
            return int((await self.interaction.followup.send(**screen.for_sending(), wait=True)).id)

    async def ask(self, form: Form) -> None:
        async with self._lock:
            if self._answered:
                return await self._tell(Screen(["That took too long to open. Please press it again."]))
            await self.interaction.response.send_modal(form.as_modal())
            return self._mark_answered()

    async def finish(self) -> None:
        """Answer the request if its handler has not, so that the member is not left with a spinner."""
        if self._thinking or (not self._answered and self.interaction.message is None):
            with suppress(*DISCORD_ERRORS):
                await self.tell("Done.")
        await self.acknowledge()

    async def _tell(self, screen: Screen) -> None:
        if not self._answered:
            await self.interaction.response.send_message(**screen.for_sending(), ephemeral=True)
            self._mark_answered()
        elif self._thinking:
            await self.interaction.edit_original_response(**screen.for_editing())
            self._thinking = False
        else:
            await self.interaction.followup.send(**screen.for_sending(), ephemeral=True)

    def _mark_answered(self) -> None:
        self._answered = True
        self._watchdog.cancel()

    def _fitted(self, what: str | Screen) -> Screen:
        screen = Screen([what]) if isinstance(what, str) else what
        return screen if self.interaction.app_permissions.attach_files else screen.as_text()


def describe(error: BaseException) -> str:
    """A failure for the log, without its address, which can hold an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}: {error.text[:200]}"
    return type(error).__name__
