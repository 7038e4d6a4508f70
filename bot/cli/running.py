"""The life of `parlour run`: standing by if need be, connecting, and standing by again if it is replaced."""

from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from typing import TYPE_CHECKING

import aiohttp
import discord
import typer

from bot import leases
from bot.app import Parlour, create_bot
from bot.cli import gateway, tuning
from bot.cli.console import BAD_SETTING, fail, until_signalled_or
from bot.runtime import cores, heap
from bot.runtime.plain_settings import PlainSettings
from bot.runtime.timer import every
from bot.store import meta
from bot.store.engine.errors import Disconnected, LeaseLost
from bot.ui.messages.permissions import invite_link

if TYPE_CHECKING:
    from bot.metrics.pages import Pages

LOGGED_IN = "logged in to Discord"
# Uploads leave gaps between what lasts. Giving them back takes about a millisecond.
_SECONDS_BETWEEN_TIDYING = 10
_BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN. Reset it on the Bot page of the Developer Portal, and copy it again."
)
# Discord closes the gateway with these codes when trying again cannot help.
_CLOSE_CAUSES = {
    4004: _BAD_TOKEN,
    4011: "The bot is in too many servers for PARLOUR_SHARDS. Set it to at least one for every 2,500.",
}


async def run(settings: PlainSettings, token: str) -> None:
    async with AsyncExitStack() as stack:
        pages, has_run = None, False
        if settings.metrics_port:
            from bot.metrics.pages import Pages

            pages = Pages()
            try:
                await stack.enter_async_context(pages.served(settings.metrics_host, settings.metrics_port))
            except OSError as error:
                fail(f"metrics cannot be served at port {settings.metrics_port}: {_briefly(error)}")
        while await _run_one_bot(settings, token, pages, has_run):
            has_run = True


async def _run_one_bot(settings: PlainSettings, token: str, pages: "Pages | None", has_run: bool) -> bool:
    """Return whether the process should stand by and make another."""
    bot = create_bot(settings, drawing_process=True, trace=pages.metrics.trace if pages else None)
    async with bot:
        try:
            with _failing_in_one_line():
                connecting = _connect(bot, token, pages, has_run)
                await until_signalled_or(connecting, bot.lease.until_lost(), before_cancelling=bot.close)
        except (Disconnected, LeaseLost):
            # The database went away while the bot was logging in, so its address is right.
            if not bot.lease.was_taken:
                raise
            return True
    return bot.lease.is_lost


async def _connect(bot: Parlour, token: str, pages: "Pages | None", has_run: bool) -> None:
    # This comes first, so that a bad database is reported without using up a log-in.
    await leases.stand_by(bot.host.database, pages.note_standby if pages else lambda _: None, has_run=has_run)
    bot.lease.start()
    if pages:
        pages.watch(bot)
    await bot.login(token)
    assert bot.application_id is not None
    typer.echo(f"Logged in as {bot.user}, with the database {bot.settings.database}")
    typer.echo(f"Invite it to a server: {invite_link(bot.application_id)}")
    if not await bot.host.read(lambda work: meta.get(work.tx, LOGGED_IN)):
        await bot.host.write(lambda work: meta.put(work.tx, LOGGED_IN, "yes"))
    tuning.tune_interpreter()
    every(_SECONDS_BETWEEN_TIDYING, bot.host.tasks, _tidy_heap, "giving back memory")
    with gateway.patient(bot), cores.shared_with(bot.host.database.moves_thread_id):
        await bot.connect()


async def _tidy_heap() -> None:
    heap.return_gaps()


@contextmanager
def _failing_in_one_line() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        fail(_BAD_TOKEN, BAD_SETTING)
    except aiohttp.ClientConnectorCertificateError as error:
        why = getattr(error.certificate_error, "verify_message", error.certificate_error)
        fail(
            f"Discord's certificate cannot be verified: {why}. Check this machine's date and its root "
            "certificates (ca-certificates, or Install Certificates.command on a Mac), and any proxy."
        )
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        fail(f"Discord cannot be reached. Check this machine's connection. ({_briefly(error)})")
    except discord.ConnectionClosed as error:
        if error.code in _CLOSE_CAUSES:
            fail(_CLOSE_CAUSES[error.code], BAD_SETTING)
        fail(f"Discord would not let the bot start: {_briefly(error)}")
    except discord.HTTPException as error:
        fail(f"Discord would not let the bot start: {_briefly(error)}")


def _briefly(error: Exception) -> str:
    return " ".join(str(error).split())[:300] or type(error).__name__
