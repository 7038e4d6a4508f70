"""`parlour run` and `parlour demo`. Each imports Discord's library only when it is run."""

import asyncio
import webbrowser
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli import tuning
from bot.cli.console import fail, path_or_fail, settings_or_fail, start_logging, until_signalled, using
from bot.settings import Settings, data_folder
from bot.store import meta
from bot.store.engine import files
from bot.store.engine.errors import StorageError

_LOGGED_IN = "logged in to Discord"
_BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN. Reset it on the Bot page of the Developer Portal, and copy it again."
)
# Discord closes the gateway with these codes when trying again cannot help.
_CLOSE_CAUSES = {
    4004: _BAD_TOKEN,
    4011: "The bot is in too many servers for PARLOUR_SHARDS. Set it to at least one for every 2,500.",
}


def run() -> None:
    """Connect to Discord with DISCORD_TOKEN, from the environment or .env."""
    settings = settings_or_fail()
    if settings.token is None:
        fail(
            "DISCORD_TOKEN is not set. Put the bot's token in the environment, or in a file named .env here."
        )
    token = settings.token.get_secret_value()
    start_logging(settings.log_level, token)
    with (
        using(settings.database),
        suppress(KeyboardInterrupt),
        asyncio.Runner(loop_factory=tuning.new_loop) as runner,
    ):
        runner.run(_run(settings, token))


def demo(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="Default: any free port.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    database: Annotated[Path | None, typer.Option(help="Default: demo.db in your data folder.")] = None,
) -> None:
    """Try the bot in your browser, on a simulated Discord. It needs no token."""
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it", "regex"))):
        fail("the demo needs the extra 'demo'. In the checkout, run: pip install '.[demo]'")
    path = path_or_fail(database) if database else data_folder() / "demo.db"
    if _is_a_real_bots(path):
        fail(f"{path} is a real bot's database, whose games the demo would close. Choose another file.")
    with using(path), suppress(KeyboardInterrupt):
        asyncio.run(_demo(path, port or None, not no_browser))


async def _run(settings: Settings, token: str) -> None:
    import aiohttp
    import discord

    from bot.app import create_bot
    from bot.cli import gateway
    from bot.ui.messages.permissions import invite_link

    async def connect() -> None:
        await bot.login(token)
        assert bot.application_id is not None
        typer.echo(f"Logged in as {bot.user}, with the database {settings.database}")
        typer.echo(f"Invite it to a server: {invite_link(bot.application_id)}")
        if not await bot.host.read(lambda desk: meta.get(desk.tx, _LOGGED_IN)):
            await bot.host.write(lambda desk: meta.put(desk.tx, _LOGGED_IN, "yes"))
        tuning.tune_interpreter()
        with gateway.patient(bot):
            await bot.connect()

    async with create_bot(settings, drawing_process=True) as bot:
        # This comes first, so that a bad database is reported without using up a log-in.
        await bot.host.database.open()
        try:
            await _until_signalled_or(connect(), before_cancelling=bot.close)
        except discord.LoginFailure:
            fail(_BAD_TOKEN)
        except aiohttp.ClientConnectorCertificateError as error:
            why = getattr(error.certificate_error, "verify_message", error.certificate_error)
            fail(
                f"Discord's certificate cannot be verified: {why}. Check this machine's date and its root "
                "certificates (ca-certificates, or Install Certificates.command on a Mac), and any proxy."
            )
        except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
            fail(f"Discord cannot be reached. Check this machine's connection. ({_briefly(error)})")
        except discord.ConnectionClosed as error:
            fail(_CLOSE_CAUSES.get(error.code, f"Discord would not let the bot start: {_briefly(error)}"))
        except discord.HTTPException as error:
            fail(f"Discord would not let the bot start: {_briefly(error)}")


def _briefly(error: Exception) -> str:
    return " ".join(str(error).split())[:300] or type(error).__name__


def _is_a_real_bots(database: Path) -> bool:
    # Whatever is wrong with the file is reported when the demo opens it.
    with suppress(StorageError), files.checked_snapshot(database) as tx:
        return meta.get(tx, _LOGGED_IN) is not None
    return False


async def _demo(database: Path, port: int | None, open_browser: bool) -> None:
    from bot.demo.stage import staged

    start_logging("WARNING")
    try:
        async with staged(database, port) as preview:
            typer.echo(f"The demo is at {preview.url}\nIt keeps its games in {database}. Ctrl+C stops it.")
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await _until_signalled_or(preview.wait_closed(), before_cancelling=preview.close)
    except OSError as error:
        fail(f"the demo cannot start: {error}")


async def _until_signalled_or(
    work: Coroutine[Any, Any, None], before_cancelling: Callable[[], Awaitable[None]]
) -> None:
    working, signalled = asyncio.create_task(work), asyncio.create_task(until_signalled())
    try:
        await asyncio.wait((working, signalled), return_when=asyncio.FIRST_COMPLETED)
        if working.done():
            return working.result()
        return await before_cancelling()
    finally:
        working.cancel()
        signalled.cancel()
