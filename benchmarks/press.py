"""The bot's CPU for a move of each game through the real transport, beside a bare discord.py bot."""

import asyncio
import json
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from statistics import mean
from typing import Annotated, Any

import typer

from benchmarks.bare import TUNED
from benchmarks.filling import Filling
from benchmarks.hall import Hall, open_hall, usual_plans
from benchmarks.probe import READINGS
from games.catalogues import ENGLISH, languages
from tests.loopback import stored
from tests.loopback.habits import was_refused
from tests.loopback.process import BotProcess
from tests.loopback.server import Loopback
from tests.loopback.table import Table
from tests.loopback.world import Channel, Interaction, Member, Message, until

_TABLES_A_GAME = 20
_PARTS = ("rules", "commit", "picture", "message")
_MOST_PRESSES_A_MOVE = 200
_IDLE_SECONDS = 0.00005


@dataclass
class Cost:
    interaction: Interaction
    cpu: dict[str, float]
    requests: int
    limited_requests: int
    disturbed: bool
    """A timer changed another game's board meanwhile, so the cost is not this press's alone."""


class Meter:
    """Charges the CPU of a bot and its painter to one press at a time, until both have gone idle again."""

    def __init__(self, bot: BotProcess) -> None:
        self._bot, self._painter = bot, bot.children().get("painter")
        self._channels: set[Channel] = set()
        bot.server.watchers.append(lambda message: self._channels.add(message.channel))

    async def cost(self, press: Callable[[], Interaction]) -> Cost:
        server = self._bot.server
        server.calls.clear()
        self._channels.clear()
        before = latest = await self._read()
        interaction = press()
        assert await interaction.answer(), f"{interaction.name} was not answered"
        for _ in range(1000):
            await asyncio.sleep(0.005)
            earlier, latest = latest, await self._read()
            if latest["all"] - earlier["all"] < _IDLE_SECONDS and not server.in_flight:
                break
        cpu = {part: latest[part] - before.get(part, 0) for part in latest}
        limited = sum(call.overall for call in server.calls)
        return Cost(
            interaction, cpu, len(server.calls), limited, bool(self._channels - {interaction.channel})
        )

    async def _read(self) -> dict[str, float]:
        with (self._bot.folder / READINGS).open() as readings:
            readings.seek(0, 2)
            self._bot.process.stdin.write(b"\n")
            line = ""
            while not line.endswith("\n"):
                line += await until(readings.readline, every=0.001)
        cpu = dict(json.loads(line))
        if self._painter is not None:
            cpu["picture"] = _cpu_seconds(self._painter.pid)
            cpu["all"] += cpu["picture"]
        return cpu


def _cpu_seconds(pid: int) -> float:
    """From Linux's clock for another process, since psutil counts in hundredths."""
    return time.clock_gettime(~pid << 3 | 2)


def run(
    moves: Annotated[int, typer.Option(min=1, help="Moves timed for each game.")] = 200,
    language: Annotated[str, typer.Option(help="Compare this language with English instead.")] = ENGLISH,
) -> dict[str, Any]:
    if language not in languages():
        raise typer.BadParameter(f"the languages are {', '.join(languages())}")
    return asyncio.run(_run(moves) if language == ENGLISH else _compare_languages(moves, language))


class BareBot:
    def __init__(self, bot: BotProcess) -> None:
        self._server, self._meter = bot.server, Meter(bot)
        self._member, self._message = Member("Ann"), Message(bot.server.guilds[0].channels[0])

    async def cost(self, picture_bytes: int) -> Cost:
        control = {"custom_id": str(picture_bytes), "type": 2}
        return await self._meter.cost(lambda: self._server.press(self._member, self._message, control))


@asynccontextmanager
async def _bare_bot(**environment: str) -> AsyncIterator[BareBot]:
    with tempfile.TemporaryDirectory(prefix="parlour-bench-") as folder:
        async with Loopback() as server, BotProcess(server, Path(folder), module="benchmarks.bare") as bot:
            server.add_guild().add_channel()
            await bot.start(**environment)
            bare = BareBot(bot)
            for _ in range(20):
                await bare.cost(1000)
            yield bare


async def _run(moves: int) -> dict[str, Any]:
    async with (
        _open_hall(ENGLISH) as hall,
        _bare_bot() as bare,
        _bare_bot(**{TUNED: "yes"}) as tuned,
    ):
        await hall.start()
        return await _compare(hall, {"bare": bare, "tuned": tuned}, moves)


class Mover:
    """Plays a hall's games, and keeps what each move and each other press has cost."""

    def __init__(self, hall: Hall) -> None:
        self._hall, self._meter = hall, Meter(hall.bot)
        self.games = list(dict.fromkeys(table.plan.game for table in hall.tables))
        self._tables = {
            game: cycle([table for table in hall.tables if table.plan.game == game]) for game in self.games
        }
        self.moves: dict[str, list[Cost]] = defaultdict(list)
        self.others: dict[str, list[Cost]] = defaultdict(list)

    async def move(self, game: str) -> Table:
        for _ in range(_MOST_PRESSES_A_MOVE):
            table = next(self._tables[game])
            cost = await self._meter.cost(table.press)
            if cost.disturbed:
                continue
            if _was_a_move(self._hall, cost.interaction):
                self.moves[game].append(cost)
                return table
            if not was_refused(cost.interaction):
                self.others[game].append(cost)
        raise RuntimeError(f"no move of {game} could be made")


async def _compare(hall: Hall, rivals: dict[str, BareBot], moves: int) -> dict[str, Any]:
    ours, theirs = Mover(hall), defaultdict(list)
    for turn in range(moves):
        for game in ours.games:
            size = (await ours.move(game)).channel.board.content.file_bytes or 1
            # Whichever goes second finds the processor's caches warmer, so they take turns.
            for name in sorted(rivals, reverse=turn % 2 == 1):
                theirs[game, name].append(await rivals[name].cost(size))
    by_game = {
        game: _figures(ours.moves[game], theirs[game, "bare"], theirs[game, "tuned"], ours.others[game])
        for game in ours.games
    }
    return {name: {game: by_game[game][name] for game in ours.games} for name in by_game[ours.games[0]]}


async def _compare_languages(moves: int, language: str) -> dict[str, Any]:
    """Two bots take turns, one with all its servers in English and one with all of them in the language."""
    async with _open_hall(ENGLISH) as english, _open_hall(language) as other:
        await asyncio.gather(english.start(), other.start())
        movers, added_mb = [Mover(english), Mover(other)], []
        for turn in range(moves):
            for game in movers[0].games:
                for mover in movers[:: -1 if turn % 2 else 1]:
                    await mover.move(game)
            added_mb.append(other.rss_mb() - english.rss_mb())
    before, after = (
        {game: mean(cost.cpu["all"] for cost in costs) * 1000 for game, costs in mover.moves.items()}
        for mover in movers
    )
    return {
        "language_cost_ratio": round(sum(after.values()) / sum(before.values()), 3),
        # A painter's memory rises and falls by more than a language adds, so one reading would not do.
        "language_mb": round(mean(added_mb[moves // 2 :]), 1),
        "english_move_ms": {game: round(ms, 2) for game, ms in before.items()},
        "move_ms": {game: round(ms, 2) for game, ms in after.items()},
    }


def _open_hall(language: str) -> AbstractAsyncContextManager[Hall]:
    plans = usual_plans() * _TABLES_A_GAME
    return open_hall(plans, Filling(motion=False), language, module="benchmarks.probe")


def _was_a_move(hall: Hall, interaction: Interaction) -> bool:
    return bool(stored.rows(hall.bot.database, "SELECT 1 FROM entries WHERE request_id = ?", interaction.id))


def _figures(moves: list[Cost], bare: list[Cost], tuned: list[Cost], others: list[Cost]) -> dict[str, Any]:
    def ms(costs: list[Cost], part: str = "all") -> float:
        return round(mean(cost.cpu.get(part, 0) for cost in costs) * 1000, 2) if costs else 0

    parts = {part: ms(moves, part) for part in _PARTS}
    origins = {
        origin: [each for each in moves if each.interaction.message.private == private]
        for origin, private in (("board", False), ("panel", True))
    }
    return {
        "tuned_cost_ratio": round(ms(moves) / ms(tuned), 2),
        "cost_ratio": round(ms(moves) / ms(bare), 2),
        "move_ms": ms(moves),
        "tuned_bare_ms": ms(tuned),
        "bare_ms": ms(bare),
        # What is left is the event loop's: discord.py, aiohttp, routing the press, and waking threads.
        "breakdown_ms": parts | {"transport": round(ms(moves) - sum(parts.values()), 2)},
        "other_press_ms": ms(others),
        "moves_from": {origin: len(costs) for origin, costs in origins.items()},
        "requests_per_move": {
            origin: round(mean(each.requests for each in costs), 2)
            for origin, costs in origins.items()
            if costs
        },
        "limited_requests_per_move": round(mean(each.limited_requests for each in moves), 3),
        "picture_kb": round(mean(each.interaction.replies[0].content.file_bytes for each in bare) / 1000, 1),
    }
