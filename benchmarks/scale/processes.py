"""Three halls with the same games, which take turns to be pressed."""

import asyncio
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

from benchmarks.filling import Filling, fill, lay_tables
from benchmarks.hall import Hall, Spell, mixed_plans
from tests.loopback.process import BotProcess
from tests.loopback.server import Loopback
from tests.support.postgres import Postgres, typed

_SHARDS = 4
_PROCESSES = {"sqlite": 1, "one": 1, "four": _SHARDS}


async def compare(games: int, rate: int, seconds: int, spells: int) -> dict[str, Any]:
    timed: dict[str, list[Spell]] = {name: [] for name in _PROCESSES}
    async with AsyncExitStack() as stack:
        halls = {name: await stack.enter_async_context(_open(name, games)) for name in _PROCESSES}
        await asyncio.gather(*(hall.start() for hall in halls.values()))
        for number in range(spells):
            for name in sorted(halls, reverse=number % 2 == 0):
                timed[name].append(await halls[name].spell(rate, seconds))
        audits = [(await hall.bot.parlour("audit"))[0] for hall in halls.values()]
        each = {name: _figures(hall, timed[name]) for name, hall in halls.items()}
    cost = {name: figures["cpu_ms_per_press"] for name, figures in each.items()}
    return {
        "cost_ratio": round(cost["four"] / cost["one"], 2),
        "late": sum(figures["late"] for figures in each.values()),
        "audit_clean": not any(audits),
        "postgres_over_sqlite": round(cost["one"] / cost["sqlite"], 2),
        **each,
    }


@asynccontextmanager
async def _open(name: str, games: int) -> AsyncIterator[Hall]:
    """Each has a PostgreSQL server to itself, so that all of that server's CPU is its own."""
    print(f"Starting {games:,} games for `{name}`…", file=sys.stderr)
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="parlour-bench-")))
        server = await stack.enter_async_context(Loopback(_SHARDS))
        tables = lay_tables(server, mixed_plans(games, clock="day"))
        # On the live clock, games would run out of time while the other halls had their turns.
        await fill(file := folder / "parlour.db", tables, Filling("day"))
        postgres = None if name == "sqlite" else stack.enter_context(Postgres())
        database = postgres.new_address() if postgres else file
        ranges = [None] if _PROCESSES[name] == 1 else [[shard] for shard in range(_SHARDS)]
        bots = [BotProcess(server, folder, database=database, shards=each) for each in ranges]
        for bot in bots:
            await stack.enter_async_context(bot)
        if postgres:
            code, said = await bots[0].parlour("copy", file, typed(database))
            assert code == 0, said
        yield Hall(server, bots, tables, postgres)


def _figures(hall: Hall, spells: list[Spell]) -> dict[str, Any]:
    whole = Spell.joined(spells)
    by_process = {
        job: round(whole.cpu[job] / len(whole.presses) * 1000, 2) for job in ("bot", "painter", "server")
    }
    return whole.figures(hall.bot.database) | {
        "cpu_ms_by_process": by_process,
        "errors_logged": hall.errors_logged(),
    }
