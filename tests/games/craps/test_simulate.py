"""The figures on the rules page, by simulation."""

import json
import math

import pytest
from typer.testing import CliRunner

from bot.cli import app

DECISIONS = 3000
POINTS = {4: (92, 0.33017), 5: (128, 0.40421), 6: (156, 0.45024)}


def near(chance, trials):
    return pytest.approx(chance, abs=3.5 * math.sqrt(chance * (1 - chance) / trials))


def test_simulated_decisions_match_the_exact_chances():
    result = CliRunner().invoke(
        app, ["simulate", "craps", "--games", str(DECISIONS), "--seed", "1", "--json"]
    )
    figures = json.loads(result.stdout)
    assert figures["shooter_wins"] == near(0.49708, DECISIONS)
    for point, (ways, chance) in POINTS.items():
        for number in (point, 14 - point):
            assert figures["point_made"][str(number)] == near(chance, DECISIONS * ways / 1128)
