"""Ten times the games and a million ledger rows, beside a hall the size of `load`'s, in alternate spells."""

import asyncio
import time
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import cycle
from typing import Annotated, Any

import typer

from benchmarks.filling import Filling
from benchmarks.hall import Hall, Spell, mixed_plans, open_hall
from benchmarks.load import Games, Rate, Seconds
from tests.loopback import stored

_ROUNDS = 4
_MEMORY_SAMPLES = 10
# A rush of so many presses at once is quick, but only in a lull is there time for moving pictures.
_RUSH, _LULL_SHARE = 16, 0.1


def run(
    games: Games = 10_000,
    ledger_rows: Annotated[int, typer.Option(min=0, help="Transfers in the larger database.")] = 1_000_000,
    rate: Rate = 100,
    seconds: Seconds = 16,
    presses: Annotated[int, typer.Option(min=100, help="Presses over which memory is watched.")] = 100_000,
) -> dict[str, Any]:
    return asyncio.run(_run(games, ledger_rows, rate, seconds, presses))


async def _run(games: int, ledger_rows: int, rate: int, seconds: int, presses: int) -> dict[str, Any]:
    # Each of 10,000 games waits a minute for a press, which is too near the end of the live clock. So both
    # halls play a day a move, with pings off. That includes Craps, though no command offers it.
    filling = Filling("day", is_early=True, boards_owed=True)
    plans = mixed_plans(games, clock="day")
    async with (
        open_hall(plans, replace(filling, ledger_rows=ledger_rows), hurry=False) as large,
        open_hall(mixed_plans(max(games // 10, 20), clock="day"), filling, hurry=False) as small,
    ):
        halls = {"small": small, "large": large}
        start_up = {size: round(await hall.start(), 2) for size, hall in halls.items()}
        # A game's first presses mostly open panels, so both halls' games get as many.
        (samples, large_mb, late), (_, small_mb, _) = await asyncio.gather(
            _memory(large, presses), _memory(small, presses * len(small.tables) // games)
        )
        backlog_seconds = await _backlog_sent(large)
        ms, spells = await _costs(halls, rate, seconds)
        figures = {
            size: Spell.joined(spells[size]).figures(hall.bot.database) for size, hall in halls.items()
        }
        audit_code, _ = await large.bot.parlour("audit")
        ((rows, live),) = stored.rows(
            large.bot.database,
            "SELECT (SELECT count(*) FROM transfers), count(*) FROM games WHERE status != 'over'",
        )
        ratios = {kind: round(ms[kind, "large"] / ms[kind, "small"], 2) for kind in ("press", "chips_top")}
        most = {
            size: max(mb, figures[size]["rss_mb"]) for size, mb in (("small", small_mb), ("large", large_mb))
        }
        gained = {job: mb - samples[presses // 2].get(job, 0) for job, mb in samples[presses].items()}
        return {
            "memory_ratio": round(most["large"] / most["small"], 3),
            "most_mb": {size: round(mb, 1) for size, mb in most.items()},
            "mb_gained_in_second_half": round(sum(gained.values()), 1),
            "mb_gained_by_process": _rounded(gained),
            "rss_mb_after_presses": {number: _rounded(each) for number, each in samples.items()},
            "late_meanwhile": late,
            "backlog_left_s": round(backlog_seconds),
            "cost_ratio": max(ratios.values()),
            "cost_ratios": ratios,
            "cpu_ms": {f"{kind}_{size}": round(value, 2) for (kind, size), value in sorted(ms.items())},
            "first_answer_s": start_up,
            **figures,
            "open_games_at_end": live,
            "ledger_rows_at_end": rows,
            "audit_clean": audit_code == 0,
            "errors_logged": large.errors_logged(),
        }


async def _backlog_sent(hall: Hall) -> float:
    """Wait for what is still owed from the start, which would be charged to presses. Gives the seconds."""
    began = time.monotonic()
    await hall.quiet(2, patience=600)
    return time.monotonic() - began


async def _costs(
    halls: dict[str, Hall], rate: int, seconds: int
) -> tuple[dict[tuple[str, str], float], dict[str, list[Spell]]]:
    """The bot's CPU for a press and for `/chips top` in each hall, and each hall's spells of presses."""
    cpu: dict[tuple[str, str], float] = defaultdict(float)
    sent: Counter[tuple[str, str]] = Counter()
    askers = {size: _asking_for_top(hall) for size, hall in halls.items()}
    spells: dict[str, list[Spell]] = defaultdict(list)
    for _ in range(_ROUNDS):
        for size, hall in halls.items():
            pressed = await hall.spell(rate, seconds / _ROUNDS)
            asked = await hall.spell(rate, seconds / _ROUNDS / 4, askers[size])
            for kind, spell in (("press", pressed), ("chips_top", asked)):
                cpu[kind, size] += spell.press_cpu
                sent[kind, size] += len(spell.presses)
            spells[size].append(pressed)
    return {key: cpu[key] / sent[key] * 1000 for key in cpu}, spells


def _asking_for_top(hall: Hall) -> Any:
    tables = cycle(hall.tables)

    def ask() -> Any:
        table = next(tables)
        return hall.server.slash(table.members[0], table.channel, "chips top")

    return ask


async def _memory(hall: Hall, presses: int) -> tuple[dict[int, dict[str, float]], float, int]:
    """Each process's memory after each tenth of the presses, the most ever held, and how many were late."""
    samples, most, late = {0: hall.rss_mb_by_job()}, 0.0, 0
    for number in range(1, _MEMORY_SAMPLES + 1):
        in_lull = round((each := presses // _MEMORY_SAMPLES) * _LULL_SHARE)
        for mb, missed in (
            await hall.press_through(each - in_lull, _RUSH),
            await hall.press_through(in_lull),
        ):
            most, late = max(most, mb), late + missed
        samples[presses * number // _MEMORY_SAMPLES] = hall.rss_mb_by_job()
    return samples, most, late


def _rounded(mb_by_job: dict[str, float]) -> dict[str, float]:
    return {job: round(mb, 1) for job, mb in mb_by_job.items()}
