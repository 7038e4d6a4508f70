"""`python -m tests.releases.names RELEASE` lists today's names and arguments, for later releases to keep.

Each line is `module:name`, followed for a function or a class by its arguments, with `=_` for a default.
"""

import ast
import inspect
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent


def signature(thing):
    """None for a constant, and for a class whose constructor is built into Python."""
    if not (inspect.isfunction(inspect.unwrap(thing)) or inspect.ismethod(thing) or inspect.isclass(thing)):
        return None
    try:
        return inspect.signature(thing)
    except ValueError:
        return None


def listed():
    for package in map(import_module, ("bot", "games", "images")):
        found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for module in (import_module(each.name) for each in found if not each.name.endswith("__main__")):
            yield f"{module.__name__}:"
            yield from _defined(module, f"{module.__name__}:", ast.parse(Path(module.__file__).read_text()))


def _defined(owner, prefix, tree):
    for node in tree.body:
        targets = getattr(node, "targets", None) or [getattr(node, "target", node)]
        for target in (each for whole in targets for each in getattr(whole, "elts", [whole])):
            name = getattr(target, "name", None) or getattr(target, "id", "_")
            if not name.startswith("_") and hasattr(owner, name):
                yield prefix + name + _arguments(getattr(owner, name), node)
                if isinstance(node, ast.ClassDef):
                    yield from _defined(getattr(owner, name), f"{prefix}{name}.", node)


def _arguments(thing, node):
    found = signature(thing) if hasattr(node, "name") else None
    if found is None:
        return ""
    bare = (
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in found.parameters.values()
    )
    return str(inspect.Signature(bare)).replace("Ellipsis", "_")


if __name__ == "__main__":
    with (HERE / f"names-{sys.argv[1]}.txt").open("x") as target:
        target.writelines(f"{line}\n" for line in listed())
