"""A plug-in that cannot be loaded is named, and costs nobody any other game."""

import pytest

from games import registry
from tests.games.cricket.playing import challenge
from tests.support.cli import parlour
from tests.support.club import open_club, private
from tests.support.postgres import typed

PIG = "from dataclasses import replace\nfrom parlour_pig import SPEC\n"
RENAMED = PIG + "SPEC = replace(SPEC, rules=type('Other', (type(SPEC.rules),), {{'name': {!r}}})())"
BROKEN_LESSON = """
from parlour_pig import lesson, ui
class Broken(ui.PigUI):
    lesson = replace(lesson.LESSON, opening=[(0, lesson.HOLD)])
UI, SPEC = Broken(), replace(SPEC, ui="faulty:UI")
"""
FAULTS = {
    "a missing import": ("pig", "import no_such_library", "No module named 'no_such_library'"),
    "bad syntax": ("pig", "def (", "SyntaxError"),
    "an exit": ("pig", "raise SystemExit('no key')", "no key"),
    "no spec": ("pig", "SPEC = 7", "must be a GameSpec"),
    "another name": ("hog", PIG, "the same name"),
    "no UI": ("pig", PIG + "SPEC = replace(SPEC, ui='parlour_pig.ui:commands')", "instance of GameUI"),
    "no picture": ("pig", PIG + "SPEC = replace(SPEC, picture='parlour_pig:paint')", "paint"),
    "no rules page": ("pig", PIG + "SPEC = replace(SPEC, rules_page='parlour_pig:no.md')", "no.md"),
    "a broken lesson": ("pig", PIG + BROKEN_LESSON, "Roll first"),
    "a command's name": ("chips", RENAMED.format("chips"), "uses the name chips itself"),
    "a game's name": ("cricket", RENAMED.format("cricket"), "comes with Parlour"),
}


@pytest.mark.parametrize(("name", "source", "cause"), FAULTS.values(), ids=FAULTS)
async def test_it_is_named_and_the_other_games_run(site, tmp_path, caplog, name, source, cause):
    site.offer(name, "faulty:SPEC", source, package="faulty")
    async with open_club(tmp_path / "parlour.db") as club:
        await challenge(club)
        assert "Heads" in club.buttons()
        assert "Pig" not in private(await club.slash(club.ann, "play"))
    (logged,) = (each.getMessage() for each in caplog.records if each.levelname == "ERROR")
    assert name in logged and cause in logged
    registry.forget()
    doctor = parlour("doctor", "--database", typed(club.database))
    assert doctor.exit_code == 1
    assert any(line.startswith("PROBLEM  games") and cause in line for line in doctor.stdout.splitlines())


def test_two_packages_with_one_name_are_both_left_out(pig):
    pig.offer("pig", "faulty:SPEC", PIG, package="faulty")
    assert "pig" not in registry.game_names()
    assert "offered twice" in registry.failures()["pig"]
