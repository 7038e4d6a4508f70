"""`python -m benchmarks [NAME] [--json]`. With no name it runs them all."""

import inspect
import json
import subprocess
import sys
from importlib import import_module
from typing import Annotated, Any

import typer

NAMES = ("frames", "solve", "press", "load", "growth", "capacity", "large", "scale")

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def everything(context: typer.Context, as_json: AsJson = False) -> None:
    """Parlour's benchmarks. With no name, all of them in turn."""
    if context.invoked_subcommand is None:
        _report({name: _in_fresh_process(name) for name in NAMES}, as_json)


def _in_fresh_process(name: str) -> Any:
    """So that no benchmark finds caches that another has filled."""
    typer.echo(f"Running {name}…", err=True)
    return json.loads(subprocess.check_output([sys.executable, "-m", "benchmarks", name, "--json"]))


def _offer(name: str) -> None:
    """A benchmark is a module with a `run`, whose parameters become its flags."""
    run = import_module(f"benchmarks.{name}").run

    def command(as_json: bool, **flags: Any) -> None:
        _report(run(**flags), as_json)

    extra = inspect.Parameter("as_json", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=AsJson)
    flags = [*inspect.signature(run).parameters.values(), extra]
    command.__signature__ = inspect.Signature(flags)  # type: ignore[attr-defined]
    command.__annotations__ = {flag.name: flag.annotation for flag in flags}
    app.command(name, help=sys.modules[run.__module__].__doc__)(command)


def _report(figures: dict[str, Any], as_json: bool) -> None:
    typer.echo(json.dumps(figures) if as_json else "\n".join(_lines(figures)))


def _lines(figures: dict[str, Any], indent: str = "") -> list[str]:
    lines = []
    for name, value in figures.items():
        nested = isinstance(value, dict)
        lines += (
            [f"{indent}{name}:", *_lines(value, indent + "  ")] if nested else [f"{indent}{name}: {value}"]
        )
    return lines


for each in NAMES:
    _offer(each)
app()
