"""How long it takes to read a Kings Cribbage position, count its legal plays and find the best."""

import json
import time
from pathlib import Path
from statistics import median

from games.kings.position import read_position, solve
from games.kings.slots import forget_lines

CASES = Path(__file__).parent.parent / "tests" / "games" / "kings" / "positions.json"
PASSES = 9


def run() -> dict[str, float]:
    """Milliseconds of CPU. The first pass also fills the table of hand scores, which later ones reuse."""
    cases = json.loads(CASES.read_text())
    first, *later = ([_milliseconds(case["position"]) for case in cases] for _ in range(1 + PASSES))
    typical = [median(times) for times in zip(*later, strict=True)]
    return {
        "positions": len(cases),
        "median_ms": round(median(typical), 2),
        "slowest_ms": round(max(typical), 2),
        "first_pass_median_ms": round(median(first), 2),
    }


def _milliseconds(text: str) -> float:
    forget_lines()
    started = time.process_time()
    solve(read_position(text))
    return (time.process_time() - started) * 1000
