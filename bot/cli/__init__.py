"""The `parlour` command."""

from importlib import import_module
from importlib.util import find_spec

import typer

from bot.cli import operate, serve, simulate, verify

app = typer.Typer(
    help="Parlour hosts four old table games in Discord.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback with its local variables would show the token.
    pretty_exceptions_enable=False,
)
for command in (
    serve.run,
    serve.demo,
    operate.doctor,
    operate.audit,
    operate.backup,
    operate.restore,
    verify.verify,
):
    app.command()(command)
if find_spec("bot.cli.solve"):
    app.command()(import_module("bot.cli.solve").solve)
app.add_typer(simulate.app, name="simulate")


def main() -> None:
    app()
