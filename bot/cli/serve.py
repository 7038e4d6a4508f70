"""`parlour run` and `parlour demo`. Each imports Discord's library only when it is run."""

import asyncio
import logging
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot import __version__
from bot.cli import dependencies, tuning
from bot.cli.console import (
    BAD_SETTING,
    fail,
    location_or_fail,
    plain_settings_or_fail,
    start_logging,
    until_signalled_or,
    using,
)
from bot.runtime import heap
from bot.runtime.paths import data_folder
from bot.store import meta
from bot.store.engine import files
from bot.store.engine.errors import StorageError
from games.catalogues import ENGLISH, languages, nearest_language

log = logging.getLogger(__name__)


def run() -> None:
    """Connect to Discord with DISCORD_TOKEN, from the environment or .env."""
    dependencies.require_all()
    settings = plain_settings_or_fail()
    if settings.token is None:
        fail(
            "DISCORD_TOKEN is not set. Put the bot's token in the environment, or in a file named .env here.",
            BAD_SETTING,
        )
    if settings.metrics_port and not find_spec("prometheus_client"):
        fail(
            "PARLOUR_METRICS_PORT needs the extra 'metrics'. In the checkout, run: pip install '.[metrics]'",
            BAD_SETTING,
        )
    from bot.cli import running

    heap.share_between_threads()
    start_logging(settings.log_level, settings.token)
    # A bug report needs this line, so it is logged whatever the level.
    log.setLevel(logging.INFO)
    log.info("Parlour %s is starting", __version__)
    with (
        using(settings.database),
        suppress(KeyboardInterrupt),
        asyncio.Runner(loop_factory=tuning.new_loop) as runner,
    ):
        runner.run(running.run(settings, settings.token))


def demo(
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="Default: any free port.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    database: Annotated[str | None, typer.Option(help="Default: demo.db in your data folder.")] = None,
    language: Annotated[str, typer.Option(help=f"One of {', '.join(languages())}.")] = ENGLISH,
) -> None:
    """Try the bot in your browser, on a simulated Discord. It needs no token."""
    dependencies.require_all()
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it", "regex"))):
        fail("the demo needs the extra 'demo'. In the checkout, run: pip install '.[demo]'")
    if (chosen := nearest_language(language)) is None:
        fail(f"Parlour does not have the language {language!r}. It has {', '.join(languages())}.")
    path = location_or_fail(database) if database else data_folder() / "demo.db"
    if not isinstance(path, Path):
        fail("the demo keeps its games in a file, and not in PostgreSQL. Give --database a path.")
    if _is_a_real_bots(path):
        fail(f"{path} is a real bot's database, whose games the demo would close. Choose another file.")
    with using(path), suppress(KeyboardInterrupt):
        asyncio.run(_demo(path, port or None, chosen, not no_browser))


def _is_a_real_bots(database: Path) -> bool:
    from bot.cli.running import LOGGED_IN

    # Whatever is wrong with the file is reported when the demo opens it.
    with suppress(StorageError), files.checked_snapshot(database) as tx:
        return meta.get(tx, LOGGED_IN) is not None
    return False


async def _demo(database: Path, port: int | None, language: str, open_browser: bool) -> None:
    from bot.demo.server import running_demo

    start_logging("WARNING")
    try:
        async with running_demo(database, port, language) as preview:
            typer.echo(f"The demo is at {preview.url}\nIt keeps its games in {database}. Ctrl+C stops it.")
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await until_signalled_or(preview.wait_closed(), before_cancelling=preview.close)
    except OSError as error:
        fail(f"the demo cannot start: {error}")
