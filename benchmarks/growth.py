"""Ten times the games and a million ledger rows, beside a hall the size of `load`'s, in alternate spells."""

import asyncio
from collections import Counter, defaultdict
from itertools import cycle
from typing import Annotated, Any

import typer

from benchmarks.hall import Hall, Spell, mixed_plans, open_hall
from benchmarks.load import Games, Rate, Seconds
from tests.loopback import stored

_ROUNDS = 6
_MEMORY_SAMPLES = 10


def run(
    games: Games = 10_000,
    ledger_rows: Annotated[int, typer.Option(min=0, help="Transfers in the larger database.")] = 1_000_000,
    rate: Rate = 100,
    seconds: Seconds = 60,
    presses: Annotated[int, typer.Option(min=100, help="Presses over which memory is watched.")] = 100_000,
) -> dict[str, Any]:
    return asyncio.run(_run(games, ledger_rows, rate, seconds, presses))


async def _run(games: int, ledger_rows: int, rate: int, seconds: int, presses: int) -> dict[str, Any]:
    # At this rate each of 10,000 games waits 100 s for a press, which is more than the live clock allows.
    # So both halls play a day a move, with pings off. That includes Craps, though no command offers it.
    async with open_hall(mixed_plans(games, clock="day"), ledger_rows, "day") as large:
        start_up = {"large": round(await large.start(), 2)}
        # Timers that passed before the start ring now, and their boards queue for the overall limit.
        await large.quiet(2, patience=180)
        memory = await _memory(large, rate, presses)
        async with open_hall(mixed_plans(max(games // 10, 20), clock="day"), clock="day") as small:
            start_up["small"] = round(await small.start(), 2)
            # A game's first presses mostly open panels, so both halls' games get as many first.
            await small.spell(rate, presses * len(small.tables) / games / rate)
            halls = {"small": small, "large": large}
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
        return {
            "cost_ratio": max(ratios.values()),
            "cost_ratios": ratios,
            "cpu_ms": {f"{kind}_{size}": round(value, 2) for (kind, size), value in sorted(ms.items())},
            "first_answer_s": start_up,
            **figures,
            **memory,
            "open_games_at_end": live,
            "ledger_rows_at_end": rows,
            "audit_clean": audit_code == 0,
            "errors_logged": large.errors_logged(),
        }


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


async def _memory(hall: Hall, rate: int, presses: int) -> dict[str, Any]:
    samples, late = {"0": round(hall.rss_mb(), 1)}, 0
    for number in range(1, _MEMORY_SAMPLES + 1):
        spell = await hall.spell(rate, presses / _MEMORY_SAMPLES / rate)
        samples[str(presses * number // _MEMORY_SAMPLES)] = round(hall.rss_mb(), 1)
        late += sum(each.answered_at is None for each in spell.presses)
    return {"rss_mb_after_presses": samples, "late_meanwhile": late}
