"""The `parlour` command."""

import typer

from bot.cli import simulate

app = typer.Typer(
    help="Parlour hosts four old table games in Discord.", no_args_is_help=True, add_completion=False
)
app.add_typer(simulate.app, name="simulate")


def main() -> None:
    app()
