from typer.testing import CliRunner

from bot.cli import app


def parlour(*args):
    """Run the command in this process."""
    return CliRunner().invoke(app, [str(arg) for arg in args], catch_exceptions=False)


def failure(result):
    """The one line with which a command failed."""
    assert result.exit_code != 0
    (line,) = result.stderr.splitlines()
    return line
