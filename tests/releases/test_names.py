"""Every name that a release had still imports from its old path, and takes its old arguments."""

import inspect
import re
import subprocess
import sys
from functools import reduce
from importlib import import_module

import pytest

from games.contract import Rules
from games.registry import GAME_NAMES, rules_for
from tests.releases.names import HERE, signature


def why_broken(line):
    module, name, arguments = re.fullmatch(r"(.+?):([\w.]*)(?:\((.*)\))?", line).groups()
    try:
        thing = reduce(getattr, filter(None, name.split(".")), import_module(module))
    except (ImportError, AttributeError):
        return "it has gone"
    if arguments is None:
        return None
    # The list holds our own signatures, and a lambda is the shortest way to read one back.
    old, new = inspect.signature(eval(f"lambda {arguments}: None", {"_": None})), signature(thing)
    return why_calls_fail(list(old.parameters.values()), new) if new else "it is no longer a function"


def why_calls_fail(old, new):
    # pydantic-settings adds arguments of its own, with underscores, which differ between its versions.
    old = [each for each in old if not each.name.startswith("_")]
    by_position = [each.name for each in old if each.kind <= each.POSITIONAL_OR_KEYWORD]
    if list(new.parameters)[: len(by_position)] != by_position:
        return "its arguments have been renamed or reordered"
    for each in old:
        now = new.parameters.get(each.name)
        if now is None or now.kind not in (each.kind, each.POSITIONAL_OR_KEYWORD):
            return f"it no longer takes {each.name} in the same way"
    needed = {each.name for each in old if each.default is each.empty}
    for each in new.parameters.values():
        if each.default is each.empty and each.name not in needed and "*" not in str(each).split(":")[0]:
            return f"it now needs {each.name}"
    return None


@pytest.mark.parametrize("listing", sorted(HERE.glob("names-*.txt")), ids=lambda path: path.stem)
def test_every_released_name_still_imports_and_takes_its_old_arguments(listing):
    lines = listing.read_text().splitlines()
    assert len(lines) > 1000
    assert {line: why for line in lines if (why := why_broken(line))} == {}


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("bot.host.nowhere:", "gone"),
        ("games.words:counted(number)", "gone"),
        ("games.words:count(noun, number, plural=_)", "reordered"),
        ("games.words:count(number, noun, plural=_, *, short=_)", "no longer takes short"),
        ("games.words:count(number, noun=_, plural=_)", "now needs noun"),
    ],
)
def test_a_broken_promise_is_noticed(line, why):
    assert why in why_broken(line)


def test_an_old_path_gives_the_same_module_however_it_is_imported():
    program = """
import bot.app, bot.host.tables.lobby as new
assert bot.host.lobby is new
from bot.host import lobby
from bot.ui.craps import board, commands
import bot.ui.craps.commands
from bot.ui.games import craps
from bot.ui.games.craps import controls
assert (lobby, board) == (new, controls) and new.__name__ == "bot.host.tables.lobby"
assert craps.commands is commands is craps.UI.commands
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_bets_still_stands_for_its_three_traits():
    old_style = type("Old", (Rules,), {"bets": True})
    assert (old_style.rated, old_style.drop_in, old_style.moves_chips) == (False, True, True)
    assert [name for name in GAME_NAMES if rules_for(name).bets] == ["craps"]
