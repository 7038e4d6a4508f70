"""The least that a discord.py bot can do: answer a press with a fixed picture, of the size in its id."""

import asyncio
import io
import os

import discord

from benchmarks.probe import report_when_asked
from bot.cli import tuning
from tests.loopback.launch import point_at_loopback

TUNED = "BARE_IS_TUNED"
"""With this variable set, it has the event loop and the collector settings of `parlour run`."""
_PICTURE = os.urandom(500_000)


class Bare(discord.Client):
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        size = int(interaction.data["custom_id"])  # type: ignore[index, typeddict-item]
        await interaction.response.edit_message(
            attachments=[discord.File(io.BytesIO(_PICTURE[:size]), "a.png")]
        )


async def _serve(is_tuned: bool) -> None:
    async with Bare(intents=discord.Intents(guilds=True)) as bot:
        await bot.login(os.environ["DISCORD_TOKEN"])
        if is_tuned:
            tuning.tune_interpreter()
        await bot.connect()


if __name__ == "__main__":
    point_at_loopback()
    report_when_asked()
    is_tuned = TUNED in os.environ
    with asyncio.Runner(loop_factory=tuning.new_loop if is_tuned else None) as runner:
        runner.run(_serve(is_tuned))
