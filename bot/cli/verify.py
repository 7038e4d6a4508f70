"""`parlour verify`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import fail
from games.registry import rules_for
from games.verify import LARGEST_FILE, NotVerified, export, verify_file
from games.words import count


def verify(
    file: Annotated[Path, typer.Argument(help="A record from /game verify, as .json or .json.gz.")],
) -> None:
    """Replay a finished game's record, and print the hash and digest to compare with its board."""
    try:
        with file.open("rb") as stream:
            record = verify_file(stream.read(LARGEST_FILE + 1))
    except OSError as error:
        fail(f"cannot read {file}: {error.strerror}.")
    except NotVerified as error:
        fail(f"{file} does not verify: {error}.")
    figures = export(record)
    typer.echo(
        f"{rules_for(record.game).title}: "
        f"{count(len(record.entries), 'action')} replay to the recorded result."
    )
    typer.echo(f"seed hash  {figures['seed_hash']}\nseed       {record.seed}\ndigest     {figures['digest']}")
    typer.echo(
        "Compare the hash with the one shown before the game, and the digest with the finished board's."
    )
