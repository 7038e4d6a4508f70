"""`python -m tests.soak --kills 200 --seed 1`. It exits with 1 if anything was lost."""

import asyncio
import json
import shutil
import tempfile
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from bot.store.databases import copying
from bot.store.databases.opening import snapshot
from tests.soak.checks import examine
from tests.soak.shared_storm import SharedStorm
from tests.soak.storm import Storm
from tests.support.postgres import Postgres


def main(
    kills: Annotated[int, typer.Option(min=0, help="How many times to kill the bot.")] = 200,
    seed: Annotated[int, typer.Option(help="Seeds the members and the failures, but not the timing.")] = 1,
    postgres: Annotated[
        bool, typer.Option("--postgres", help="Two processes and a standby, on its own server.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json")] = False,
):
    folder = Path(tempfile.mkdtemp(prefix="parlour-soak-"))
    with Postgres() if postgres else nullcontext() as server:
        storm = SharedStorm(folder, seed, server) if server else Storm(folder, seed)
        report = asyncio.run(_soak(storm, kills))
        if server and report["problems"]:
            with snapshot(storm.bot.database) as tx:
                copying.back_up(tx, folder / "parlour.db")
    lines = (f"{name.replace('_', ' ')}: {value}" for name, value in report.items())
    typer.echo(json.dumps(report) if as_json else "\n".join(lines))
    if report["problems"]:
        typer.echo(f"The database and the log are kept in {folder}", err=True)
        raise typer.Exit(1)
    shutil.rmtree(folder)


async def _soak(storm, kills):
    await storm.run(kills)
    return storm.figures() | await examine(storm.server, storm.bot)


typer.run(main)
