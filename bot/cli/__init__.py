"""The `parlour` command."""

import typer

from bot.cli import copy, operate, serve, simulate, solve, verify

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
    copy.copy,
    verify.verify,
    solve.solve,
):
    app.command()(command)
app.add_typer(simulate.app, name="simulate")


def main() -> None:
    app()
