"""Keeps the import paths of earlier releases working after their modules have moved.

An old path gives the very same module as the new one, so a class is never loaded twice. To move a module or
rename something in it, add a line to one of the two tables.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

MODULES = {
    "bot.host.amounts": "bot.host.economy.amounts",
    "bot.host.bank": "bot.host.economy.bank",
    "bot.host.checkup": "bot.host.admin.checkup",
    "bot.host.child": "bot.runtime.child",
    "bot.host.chips": "bot.host.economy.chips",
    "bot.host.clocks": "bot.host.tables.deadlines",
    "bot.host.ending": "bot.host.tables.results",
    "bot.host.flow": "bot.host.tables.turns",
    "bot.host.lobby": "bot.host.tables.lobby",
    "bot.host.opening": "bot.host.tables.opening",
    "bot.host.play": "bot.host.tables.play",
    "bot.host.privacy": "bot.host.admin.privacy",
    "bot.host.ratings": "bot.host.club.ratings",
    "bot.host.restoring": "bot.host.admin.restoring",
    "bot.host.session": "bot.host.tables.session",
    "bot.host.standings": "bot.host.club.standings",
    "bot.host.tasks": "bot.runtime.tasks",
    "bot.host.upkeep": "bot.host.admin.upkeep",
    "bot.store.audit": "bot.store.chips.audit",
    "bot.store.database": "bot.store.engine.database",
    "bot.store.errors": "bot.store.engine.errors",
    "bot.store.files": "bot.store.engine.files",
    "bot.store.jobs": "bot.store.engine.jobs",
    "bot.store.ledger": "bot.store.chips.ledger",
    "bot.store.quotas": "bot.store.chips.quotas",
    "bot.store.schema": "bot.store.engine.schema",
    "bot.store.tallies": "bot.store.head_to_head",
    "bot.store.unshown": "bot.store.outbox.boards",
    "bot.ui.board_message": "bot.ui.board.board_message",
    "bot.ui.boards": "bot.ui.board.boards",
    "bot.ui.context": "bot.ui.handling.context",
    "bot.ui.craps": "bot.ui.games.craps",
    "bot.ui.craps.board": "bot.ui.games.craps.controls",
    "bot.ui.craps.seat": "bot.ui.games.craps.panel",
    "bot.ui.cricket": "bot.ui.games.cricket",
    "bot.ui.easels": "bot.ui.board.easels",
    "bot.ui.failures": "bot.ui.handling.failures",
    "bot.ui.kings": "bot.ui.games.kings",
    "bot.ui.kings.controls": "bot.ui.games.kings.presses",
    "bot.ui.layout": "bot.ui.board.layout",
    "bot.ui.pace": "bot.ui.board.pace",
    "bot.ui.paging": "bot.ui.messages.paging",
    "bot.ui.painter": "bot.ui.board.painter",
    "bot.ui.permissions": "bot.ui.messages.permissions",
    "bot.ui.press": "bot.ui.handling.press",
    "bot.ui.request": "bot.ui.messages.request",
    "bot.ui.roquet": "bot.ui.games.roquet",
    "bot.ui.roquet.buttons": "bot.ui.games.roquet.controls",
    "bot.ui.roquet.hand": "bot.ui.games.roquet.panel",
    "bot.ui.roquet.news": "bot.ui.games.roquet.commentary",
    "bot.ui.screen": "bot.ui.messages.screen",
    "bot.ui.shortcuts": "bot.ui.messages.shortcuts",
    "bot.ui.slash": "bot.ui.handling.slash",
    "bot.ui.starting": "bot.ui.handling.starting",
    "bot.ui.text": "bot.ui.messages.text",
}
"""Each old path and its new one. A package's modules move with it, unless they are listed."""

NAMES = {
    "bot.ui.cricket.controls.pressed": "bot.ui.games.cricket.presses.pressed",
    "bot.ui.easels.log": "bot.runtime.process.log",
    "bot.ui.boards.log": "bot.ui.board.delivery.log",
    "bot.host.child.errand": "bot.runtime.child.job",
    "bot.store.unshown.drop_ending": "bot.store.outbox.boards.drop",
    "bot.store.unshown.last_changed": "bot.store.open_games.last_changed",
    "bot.ui.layout.ping_text": "bot.ui.board.notifier.ping_text",
    "bot.store.tallies.COMPUTER": "bot.store.rows.COMPUTER",
}
"""Each function, class or constant that has been renamed or has left its module, and where it is now."""


def install() -> None:
    # It must come first, or Python would find a moved package's files and load them again.
    sys.meta_path.insert(0, _OldPaths())
    for package in ("bot.host", "bot.store", "bot.ui"):
        _answer_to_old_names(import_module(package), package)


class _OldPaths(MetaPathFinder, Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        new_path = _new_path(fullname)
        return ModuleSpec(fullname, self) if new_path and find_spec(new_path) else None

    def exec_module(self, module: ModuleType) -> None:
        old_path, new_path = module.__name__, _new_path(module.__name__)
        sys.modules[old_path] = real = import_module(new_path)
        _answer_to_old_names(real, old_path)
        # Importing one of these later would overwrite anything of the same name that the package exports.
        for path, loaded in list(sys.modules.items()):
            if path.startswith(f"{new_path}."):
                old_submodule = old_path + path.removeprefix(new_path)
                if _new_path(old_submodule) == path and old_submodule not in sys.modules:
                    sys.modules[old_submodule] = loaded
                    _answer_to_old_names(loaded, old_submodule)


def _new_path(old_path: str) -> str:
    """Where a module has moved to, or an empty string if it has not."""
    package, _, name = old_path.rpartition(".")
    return MODULES.get(old_path) or (f"{MODULES[package]}.{name}" if package in MODULES else "")


def _answer_to_old_names(module: ModuleType, old_path: str) -> None:
    vars(module)["__getattr__"] = partial(_moved_attribute, old_path)


def _moved_attribute(old_path: str, name: str) -> object:
    old_name = f"{old_path}.{name}"
    if old_name in MODULES:
        return import_module(old_name)
    if old_name in NAMES:
        module, _, new_name = NAMES[old_name].rpartition(".")
        return getattr(import_module(module), new_name)
    raise AttributeError(f"module {old_path!r} has no attribute {name!r}")
