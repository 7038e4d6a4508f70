"""The computer's choices, and `parlour simulate roquet`."""

import json

import pytest
from typer.testing import CliRunner

from bot.cli import app
from games.chance import Chance
from games.contract import Briefing
from games.roquet import RULES
from games.roquet.actions import Advance, Discard, Roquet, Run, StakeRoquet, TakePosition
from tests.games.roquet.stacked import DOUBLE, ONE, POSITION, ROQUET, STAKE, position


@pytest.mark.parametrize(
    ("lawn", "hand", "partners", "choice"),
    [
        pytest.param("4* 0", "S1111", False, Advance(ONE), id="keeps a stake card when one is coming"),
        pytest.param("12 0", "S2222", False, Discard(DOUBLE), id="keeps it when discarding"),
        pytest.param("9* 0", "SS112", False, Advance(STAKE), id="spends a stake card too many"),
        pytest.param("3* 0", "112RS", False, Advance(ROQUET), id="spends a spare card from position"),
        pytest.param("5* 0", "2RRRR", False, Advance(DOUBLE), id="makes a whole double from position"),
        pytest.param("3 3*", "1RPPP", False, Roquet(1), id="roquets before advancing"),
        pytest.param("3 0", "PRRSS", False, TakePosition(), id="takes position when stuck"),
        pytest.param("15 12* 4 2*", "SRPPP", True, Roquet(3), id="roves against the hindmost peg"),
        pytest.param("15 0 4 0", "SRRRP", True, Discard(POSITION), id="stays on the lawn for its partner"),
        pytest.param("15 15 4 0", "SXPPP", True, StakeRoquet(1), id="puts a rover out"),
        pytest.param("15 3* 15 0", "SRPPP", True, Run(), id="wins when it can"),
    ],
)
def test_the_computer(lawn, hand, partners, choice):
    view = RULES.view(position(lawn, hand, partners=partners), 0)
    assert RULES.computer(view, Briefing("normal"), Chance(b"")) == choice


@pytest.mark.parametrize(
    ("flags", "rounds"), [("--seats 2", 4), ("--seats 4", 3), ("--seats 8", 2), ("--seats 4 --partners", 7)]
)
def test_simulated_games_all_end_in_about_the_expected_rounds(flags, rounds):
    figures = json.loads(CliRunner().invoke(app, f"simulate roquet --games 100 {flags} --json").stdout)
    assert figures["finished"] == 100
    assert figures["rounds_per_game"] == pytest.approx(rounds, rel=0.2)


@pytest.mark.parametrize(
    ("flags", "reason"),
    [("--seats 9", "from 2 to 8"), ("--seats 5 --partners", "4, 6 or 8"), ("--laps 0", "from 1 to 3")],
)
def test_bad_flags_are_refused(flags, reason):
    run = CliRunner().invoke(app, f"simulate roquet {flags}")
    assert run.exit_code == 2
    assert reason in run.output
