"""`python -m tests.soak --kills 200 --seed 1`. It exits with 1 if anything was lost."""

import asyncio
import json
import shutil
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from tests.soak.checks import examine
from tests.soak.storm import Storm


def main(
    kills: Annotated[int, typer.Option(min=0, help="How many times to kill the bot.")] = 200,
    seed: Annotated[int, typer.Option(help="Seeds the members and the failures, but not the timing.")] = 1,
    as_json: Annotated[bool, typer.Option("--json")] = False,
):
    folder = Path(tempfile.mkdtemp(prefix="parlour-soak-"))
    report = asyncio.run(_soak(folder, kills, seed))
    lines = (f"{name.replace('_', ' ')}: {value}" for name, value in report.items())
    typer.echo(json.dumps(report) if as_json else "\n".join(lines))
    if report["problems"]:
        typer.echo(f"The database and the log are kept in {folder}", err=True)
        raise typer.Exit(1)
    shutil.rmtree(folder)


async def _soak(folder, kills, seed):
    storm = await Storm(folder, seed).run(kills)
    return storm.figures() | await examine(storm.server, storm.bot)


typer.run(main)
