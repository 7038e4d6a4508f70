"""A game that was added to the source tree, as the manual of release 989c0e5 described, still plays."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
PIG = CHECKOUT / "examples" / "pig" / "parlour_pig"
OLD_IMPORTS = """
from types import SimpleNamespace
from bot.host.scene import Scene
from bot.store.models import Clock, Proposal, Terms
from bot.ui import starting
from bot.ui.context import context
from bot.ui.game import Body, GameUI, game_control
from bot.ui.press import Press
from bot.ui.screen import Button
from bot.ui.slash import group
from bot.ui.text import names
plugin = SimpleNamespace(**vars(starting) | {"context": context, "group": group, "names": names})
"""
PROGRAM = """
import asyncio, bot
from tests.plugins.playing import begin, finish
from tests.support.cli import parlour
from tests.support.club import open_club, private

async def main():
    async with open_club(Path("parlour.db")) as club:
        await begin(club, stake="100")
        await finish(club)
        print(club.text(), private(await club.slash(club.ann, "rules", game="pig")))
        print(private(await club.slash(club.ann, "game verify")), parlour("simulate", "pig").stdout)

from pathlib import Path
assert Path(bot.__file__).is_relative_to(Path.cwd())
asyncio.run(main())
"""


@pytest.mark.slow
def test_it_needs_no_entry_point(tmp_path):
    for folder in ("bot", "games", "images", "tests"):
        shutil.copytree(CHECKOUT / folder, tmp_path / folder)
    part = {each.name: each.read_text().replace("parlour_pig.rules", "games.pig") for each in PIG.glob("*.*")}
    # That release had no lessons.
    part["ui.py"] = re.sub(r"from parlour_pig.lesson .*|, lesson|, LESSON", "", part["ui.py"])
    written = {
        "games/pig/__init__.py": part["rules.py"] + "RULES = Pig()",
        "games/pig/simulate.py": "def simulate(chances):\n    return {'dealt': len(list(chances))}",
        "images/pig.py": part["picture.py"],
        "bot/ui/pig.py": re.sub(r"from bot import plugin\n.*", OLD_IMPORTS, part["ui.py"]),
        "bot/ui/rules/pig.md": part["rules.md"],
        "games/registry.py": (CHECKOUT / "games/registry.py")
        .read_text()
        .replace('"roquet")', '"roquet", "pig")'),
    }
    for name, text in written.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert "bot.plugin" not in written["bot/ui/pig.py"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    ran = subprocess.run(
        [sys.executable, "-c", PROGRAM], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    for words in ("takes the pot", "race to **100**", "✅", "dealt: 100"):
        assert words in ran.stdout, ran.stderr
