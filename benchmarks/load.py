"""Live games of all kinds over two shards, pressed on a schedule, with Discord's rate limits enforced."""

import asyncio
from typing import Annotated, Any

import typer

from benchmarks.hall import mixed_plans, open_hall

Games = Annotated[int, typer.Option(min=20, help="Live games.")]
Rate = Annotated[int, typer.Option(min=1, help="Presses a second.")]
Seconds = Annotated[int, typer.Option(min=1, help="How long the presses last.")]


def run(games: Games = 1000, rate: Rate = 100, seconds: Seconds = 60) -> dict[str, Any]:
    return asyncio.run(_run(games, rate, seconds))


async def _run(games: int, rate: int, seconds: int) -> dict[str, Any]:
    async with open_hall(mixed_plans(games)) as hall:
        await hall.start()
        spell = await hall.spell(rate, seconds)
        return spell.figures(hall.bot.database) | {"games": games, "errors_logged": hall.errors_logged()}
