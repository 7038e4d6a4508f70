"""`parlour audit`, `backup`, `restore` and `doctor`. All but `restore` are safe while the bot runs."""

import os
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import fail, settings_or_fail, using
from bot.host.admin import restoring
from bot.host.admin.checkup import unreadable_games, waiting_for_plug_ins
from bot.host.desk import Desk
from bot.store.chips.audit import audit as audit_ledger
from bot.store.engine import files, schema
from bot.store.engine.database import restore as restore_database
from bot.store.engine.errors import StorageError
from games.registry import game_names
from games.words import count

DatabaseOption = Annotated[Path | None, typer.Option(help="Default: PARLOUR_DATABASE.")]

_LOW_DISK_MB = 100


def audit(database: DatabaseOption = None) -> None:
    """Recompute every balance and stake from the ledger, and fail on any difference."""
    path = _database(database)
    with using(path), files.snapshot(path) as tx:
        schema.require_current(tx)
        found = audit_ledger(tx)
    for difference in found.differences:
        typer.echo(difference)
    if found.differences:
        fail(f"the audit found {count(len(found.differences), 'difference')}.")
    typer.echo(
        f"The ledger is clean: {count(found.accounts, 'account')}, {count(found.transfers, 'transfer')}."
    )


def backup(
    target: Annotated[
        Path | None, typer.Argument(help="A new file, or a folder. Default: beside the database.")
    ] = None,
    database: DatabaseOption = None,
) -> None:
    """Write a checked copy of the database. The bot can keep running."""
    path = _database(database)
    if target is None or target.is_dir():
        target = (target or path.parent) / f"{path.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}.bak"
    if target.exists():
        fail(f"{target} already exists. Choose a new name, so that no backup is lost.")
    with using(path), files.snapshot(path) as tx:
        schema.version(tx)
        try:
            files.copy(tx, target)
        except StorageError as error:
            fail(f"cannot write the backup {target}: {error}.")
    typer.echo(f"Backed up to {target}")


def restore(
    source: Annotated[Path, typer.Argument(help="A file written by `parlour backup`.")],
    database: DatabaseOption = None,
) -> None:
    """Put a backup in the database's place, keeping the one that it replaces. Stop the bot first."""
    path = _database(database)
    if source.resolve() == path.resolve():
        fail("the backup and the database are the same file.")
    with using(source), files.snapshot(source) as tx:
        if schema.version(tx) == 0 or files.faults(tx):
            raise StorageError("it is not a whole Parlour backup")
        since, now = None, datetime.now(UTC)
        with suppress(StorageError), files.snapshot(path) as replaced:
            since = restoring.what_happened(replaced) if schema.version(replaced) else None
        with using(path):
            kept = restore_database(
                tx,
                path,
                f"{now:%Y%m%d-%H%M%S}",
                lambda copy: restoring.prepare(Desk(copy, now.timestamp()), since),
            )
    typer.echo(f"Restored {path} from {source}." + (f" What it held is in {kept}." if kept else ""))


def doctor(database: DatabaseOption = None) -> None:
    """Check the settings, the games and the database, without contacting Discord."""
    settings = settings_or_fail()
    path = database or settings.database
    token = settings.token.get_secret_value() if settings.token else ""
    findings = {
        "token": _token_problems(token),
        f"folder of {path}": _folder_problems(path),
        "games": _game_problems(),
        "database": _database_problems(path),
    }
    for subject, problems in findings.items():
        for line in [f"PROBLEM  {subject}: {problem}" for problem in problems] or [f"ok       {subject}"]:
            typer.echo(line)
    typer.echo(f"note     the games that can be played: {', '.join(game_names())}")
    if not path.exists():
        typer.echo("note     there is no database yet; `parlour run` will create it")
    if any(findings.values()):
        raise typer.Exit(1)


def _database(chosen: Path | None) -> Path:
    return chosen or settings_or_fail().database


def _token_problems(token: str) -> list[str]:
    if not token:
        return ["DISCORD_TOKEN is not set"]
    if token.count(".") != 2:
        return [
            "DISCORD_TOKEN does not have a bot token's three parts; "
            "is it the client secret or the public key?"
        ]
    return []


def _game_problems() -> list[str]:
    # This imports discord.py, which the other commands have no need to wait for.
    from bot.ui.plugins import load_games

    return [f"{name} failed to load: {why}" for name, why in load_games().items()]


def _folder_problems(path: Path) -> list[str]:
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if (
        not folder.is_dir()
        or not os.access(folder, os.W_OK)
        or (path.exists() and not os.access(path, os.W_OK))
    ):
        return ["it cannot be written to"]
    free_mb = shutil.disk_usage(folder).free // 2**20
    return [f"only {free_mb} MB of disk is free"] if free_mb < _LOW_DISK_MB else []


def _database_problems(path: Path) -> list[str]:
    if not path.exists():
        return []
    try:
        with files.snapshot(path) as tx:
            outdated = schema.version(tx) < len(schema.migrations())
            if (faults := files.faults(tx)) or outdated:
                return faults
            damaged = [
                f"game {game_id} cannot be read, and will be set aside" for game_id in unreadable_games(tx)
            ]
            waiting = [
                f"{name} is not installed, and has {count(number, 'open game')} waiting for it"
                for name, number in waiting_for_plug_ins(tx).items()
            ]
            return damaged + waiting + audit_ledger(tx).differences
    except StorageError as error:
        return [str(error)]
