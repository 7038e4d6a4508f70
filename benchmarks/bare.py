"""The least that a discord.py bot can do: answer a press with a fixed picture, of the size in its id."""

import io
import os

import discord

from benchmarks.probe import report_when_asked
from tests.loopback.launch import point_at_loopback

_PICTURE = os.urandom(500_000)


class Bare(discord.Client):
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        size = int(interaction.data["custom_id"])  # type: ignore[index, typeddict-item]
        await interaction.response.edit_message(
            attachments=[discord.File(io.BytesIO(_PICTURE[:size]), "a.png")]
        )


if __name__ == "__main__":
    point_at_loopback()
    report_when_asked()
    Bare(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"], log_handler=None)
