"""The package, built as a wheel and used away from the checkout."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests import CHECKOUT

PROGRAM = """
import asyncio, sys
sys.path.insert(0, "site")
import discord, simcord, bot.app, bot.settings

async def main():
    assert "site" in bot.app.__file__
    client = bot.app.create_bot(bot.settings.Settings(database="games.db"))
    async with simcord.run(client, settle_timeout=30) as env:
        guild = env.create_guild()
        channel, ann = guild.create_text_channel("games"), guild.add_member(env.create_user("ann"))
        for game in ("cricket", "craps", "kings", "roquet"):
            print((await ann.slash(channel, "rules", game=game)).response.components)
        role = guild.create_role("Boss", permissions=discord.Permissions(manage_guild=True))
        boss = guild.add_member(env.create_user("boss"), roles=[role])
        await boss.slash(channel, "parlour settings", language="de")
        print((await ann.slash(channel, "rules", game="kings")).response.components)
        print(len((await ann.slash(channel, "cricket solo")).response.attachments), "picture")
    await client.close()

asyncio.run(main())
"""


@pytest.mark.slow
def test_the_wheel_holds_all_that_a_program_needs():
    subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", CHECKOUT], check=True)
    with zipfile.ZipFile(next(Path().glob("parlour-*.whl"))) as wheel:
        wheel.extractall("site")
    assert {path.name for path in Path("site").iterdir() if "-" not in path.name} == {
        "bot",
        "games",
        "images",
    }
    ran = subprocess.run(
        [sys.executable, "-c", PROGRAM], capture_output=True, text=True, timeout=120, check=False
    )
    assert ran.returncode == 0, ran.stderr
    assert "Howzat!" in ran.stdout and "Weiter" in ran.stdout
    assert ran.stdout.endswith("1 picture\n")
