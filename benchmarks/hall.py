"""A bot with a hall full of games, and presses sent to it on a schedule."""

import asyncio
import gc
import math
import os
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import psutil

from benchmarks.filling import Filling, fill, lay_tables
from games.catalogues import ENGLISH
from tests.loopback import stored
from tests.loopback.habits import Plan, was_refused
from tests.loopback.limits import ANSWER_SECONDS
from tests.loopback.process import BotProcess
from tests.loopback.rest import Call
from tests.loopback.server import Loopback
from tests.loopback.table import Table
from tests.loopback.world import Interaction, until
from tests.support.postgres import Postgres

SHARDS = 2
_HARD_GAMES = 5
_WARM_UP_PRESSES, _WARM_UP_PRESSES_A_TABLE = 1000, 5
_WAITING_AT_ONCE = 4
_MB = 1e6


def usual_plans(**terms: str) -> list[Plan]:
    """A game of each kind, between members."""
    return [
        Plan("cricket challenge", 2, {"stake": "10"} | terms),
        Plan("craps open", 4, {"maximum": "50"}),
        Plan("kings start", 3, {"stake": "10"} | terms),
        Plan("roquet start", 4, {"stake": "10"} | terms),
    ]


def mixed_plans(games: int, **terms: str) -> list[Plan]:
    """Equal numbers of each kind, but for five in a thousand against the hard computer."""
    plans = list(islice(cycle(usual_plans(**terms)), games))
    for number in range(0, games, 1000 // _HARD_GAMES):
        plans[number] = Plan("kings start", 1, terms, computer="hard")
    return plans


@dataclass
class Spell:
    """A stretch of presses, and what it cost."""

    presses: list[Interaction]
    calls: list[Call]
    seconds: float
    cpu: Counter[str]
    """Seconds, by process: the bot, its painter, its worker, any database server, and the generator.

    `stolen` is how long a virtual machine's cores had work but were kept waiting by their host.
    """
    rss_mb: float
    """The most that the bot and its children held together."""
    generator_lag: float
    """The longest that a press went out after it was due. It counts in the wait all the same."""

    @staticmethod
    def joined(spells: Sequence["Spell"]) -> "Spell":
        return Spell(
            [press for spell in spells for press in spell.presses],
            [call for spell in spells for call in spell.calls],
            sum(spell.seconds for spell in spells),
            sum((spell.cpu for spell in spells), Counter()),
            max(spell.rss_mb for spell in spells),
            max(spell.generator_lag for spell in spells),
        )

    @property
    def press_cpu(self) -> float:
        return self.cpu["bot"] + self.cpu["painter"] + self.cpu["server"]

    def cores_needed(self, rate: float) -> float:
        """For presses like these at that rate. The worker is left out, since it gives way to the others."""
        return self.press_cpu / len(self.presses) * rate

    def percentile_ms(self, share: float, moment: Callable[[Interaction], float | None]) -> float | None:
        """From when a press was due to be sent. None means that it never came to that."""
        waits = sorted((moment(each) or math.inf) - each.sent_at for each in self.presses)
        wait = waits[math.ceil(share * len(waits)) - 1]
        return None if wait == math.inf else round(wait * 1000, 1)

    def figures(self, database: Path) -> dict[str, Any]:
        total, recorded = len(self.presses), set(stored.recorded(database))
        return {
            "p99_ms": self.percentile_ms(0.99, lambda each: each.answered_at),
            "late": sum(each.answered_at is None for each in self.presses),
            "rss_mb": round(self.rss_mb, 1),
            "p50_ms": self.percentile_ms(0.5, lambda each: each.answered_at),
            "p99_shown_ms": self.percentile_ms(0.99, _shown_at),
            "slowest_ms": self.percentile_ms(1, lambda each: each.answered_at),
            "presses": total,
            "moves": sum(each.id in recorded for each in self.presses),
            "refused": sum(map(was_refused, self.presses)),
            "moving_pictures": sum(call.moving for call in self.calls),
            "acknowledged_first": sum(each.deferred for each in self.presses),
            "requests_per_press": round(len(self.calls) / total, 3),
            "limited_requests_per_press": round(sum(call.overall for call in self.calls) / total, 3),
            "failed_requests": dict(
                Counter(f"{call.status} {call.route}" for call in self.calls if call.status > 200)
            ),
            "cpu_ms_per_press": round(self.press_cpu / total * 1000, 2),
            "cores_used": {job: round(seconds / self.seconds, 2) for job, seconds in self.cpu.items()},
            "generator_lag_ms": round(self.generator_lag * 1000, 1),
        }


def _shown_at(press: Interaction) -> float | None:
    """When the member saw more than an acknowledgement. Presses can share an edit, and a panel can go."""
    if press.replies:
        return float(press.replies[0].at)
    if press.deferred and press.message is not None:
        return next((at for at in press.message.written_at if at > press.answered_at), None)
    return press.answered_at


@contextmanager
def _no_collections() -> Iterator[None]:
    """A pause of the generator's would be charged to the bot."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


class Hall:
    def __init__(
        self,
        server: Loopback,
        bots: Sequence[BotProcess],
        tables: Sequence[Table],
        postgres: Postgres | None = None,
    ) -> None:
        self.server, self.bots, self.tables, self._postgres = server, bots, tables, postgres
        self.bot = bots[0]
        self._turns = cycle(tables)

    async def start(self) -> float:
        """Start the bot, and warm it up. Gives the seconds until its first answer."""
        began = time.monotonic()
        for bot in self.bots:
            await bot.spawn()
        await self.bot.connected([0])
        first = next(table for table in self.tables if table.channel.guild.shard == 0).press()
        assert await first.answer(), "the first press was not answered"
        await self.bot.connected(range(self.server.shards))
        await self.press_through(min(_WARM_UP_PRESSES, _WARM_UP_PRESSES_A_TABLE * len(self.tables)))
        return float(first.answered_at - began)

    @contextmanager
    def held_to_cores(self, cores: int) -> Iterator[None]:
        """Keep the bot's processes on that many cores, and the generator on any that are left."""
        allowed = sorted(os.sched_getaffinity(0))
        for _, process in self._processes():
            for thread in process.threads():
                os.sched_setaffinity(thread.id, allowed[:cores])
        os.sched_setaffinity(0, allowed[cores:] or allowed)
        try:
            yield
        finally:
            os.sched_setaffinity(0, allowed)

    async def press_through(self, presses: int, at_once: int = _WAITING_AT_ONCE) -> tuple[float, int]:
        """Press as fast as the bot answers. Gives the most memory held meanwhile, and how many were late."""
        numbers, rss, late = iter(range(presses)), self.rss_mb(), 0

        async def member() -> None:
            nonlocal rss, late
            for number in numbers:
                is_answered = await self.press().answer(ANSWER_SECONDS)
                late += not is_answered
                if number % 200 == 0:
                    rss = max(rss, self.rss_mb())

        with _no_collections():
            await asyncio.gather(*(member() for _ in range(at_once)))
        await self.quiet(0.2, patience=1)
        return rss, late

    def press(self) -> Interaction:
        return next(self._turns).press()

    async def spell(self, rate: float, seconds: float, act: Callable[[], Interaction] | None = None) -> Spell:
        """Send presses on time, whether or not the earlier ones have been answered."""
        self.server.calls.clear()
        presses, rss, lag = [], 0.0, 0.0
        with _no_collections():
            cpu_before, began = self._cpu(), time.monotonic()
            for number in range(round(rate * seconds)):
                due = began + number / rate
                await asyncio.sleep(due - time.monotonic())
                lag = max(lag, time.monotonic() - due)
                presses.append((act or self.press)())
                presses[-1].sent_at = due
                if number % math.ceil(rate) == 0:
                    rss = max(rss, self.rss_mb())
            with suppress(TimeoutError):
                await until(
                    lambda: all(each.answered_at for each in reversed(presses)), ANSWER_SECONDS, every=0.05
                )
            await self.quiet(0.2)
            cpu = self._cpu() - cpu_before
        assert all(bot.running for bot in self.bots), f"the bot stopped:\n{self.bot.log[-2000:]}"
        elapsed, rss = time.monotonic() - began, max(rss, self.rss_mb())
        return Spell(presses, list(self.server.calls), elapsed, cpu, rss, lag)

    async def quiet(self, seconds: float, patience: float = 5) -> None:
        with suppress(TimeoutError):
            calls = self.server.calls
            await until(lambda: not calls or time.monotonic() - calls[-1].at > seconds, patience)

    def rss_mb(self) -> float:
        return sum(self.rss_mb_by_job().values())

    def rss_mb_by_job(self) -> dict[str, float]:
        held: dict[str, float] = defaultdict(float)
        for job, process in self._processes():
            held[job] += process.memory_info().rss / _MB
        return held

    def errors_logged(self) -> int:
        return int(self.bot.log.count(" ERROR "))

    def _processes(self) -> Iterator[tuple[str, Any]]:
        for bot in self.bots:
            yield from {"bot": psutil.Process(bot.process.pid), **bot.children()}.items()

    def _cpu(self) -> Counter[str]:
        cpu: Any = Counter(
            {"generator": time.process_time(), "stolen": getattr(psutil.cpu_times(), "steal", 0)}
        )
        for job, process in self._processes():
            cpu[job] += sum(process.cpu_times()[:2])
        if self._postgres:
            cpu["server"] = self._postgres.cpu_seconds()
        return Counter(cpu)


@asynccontextmanager
async def open_hall(
    plans: Iterable[Plan], filling: Filling, language: str = ENGLISH, **launch: Any
) -> AsyncIterator[Hall]:
    """The bot is not yet started. Its database is in the temporary folder, which should be on a real disk."""
    with tempfile.TemporaryDirectory(prefix="parlour-bench-") as folder:
        async with (
            Loopback(SHARDS) as server,
            BotProcess(server, Path(folder), **launch) as bot,
        ):
            tables = lay_tables(server, list(plans), language)
            print(f"Starting {len(tables):,} games…", file=sys.stderr)
            await fill(bot.database, tables, filling)
            yield Hall(server, [bot], tables)
