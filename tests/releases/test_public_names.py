"""The manual's list of public names, and the shape of the source tree."""

import re
from importlib import import_module

from tests import CHECKOUT


def test_the_page_lists_every_public_name_and_no_other():
    page = (CHECKOUT / "docs" / "public-names.md").read_text()
    rows = (re.findall(r"`([\w.]+)`", line) for line in page.splitlines() if line.startswith("| `"))
    declaring = (
        ".".join(path.relative_to(CHECKOUT).with_suffix("").parts)
        for folder in ("bot", "games", "images")
        for path in (CHECKOUT / folder).rglob("*.py")
        if "\n__all__ = " in path.read_text() and path.stem != "__init__"
    )
    declared = {name: sorted(import_module(name).__all__) for name in declaring}
    assert {module: names for module, *names in rows} == declared
    assert all(hasattr(import_module(module), name) for module, names in declared.items() for name in names)


def test_no_folder_of_the_bot_holds_more_than_twelve_modules():
    folders = (path.parent for path in (CHECKOUT / "bot").rglob("__init__.py"))
    sizes = {folder.name: len(list(folder.glob("[!_]*.py"))) for folder in folders}
    assert len(sizes) > 10 and max(sizes.values()) <= 12, sizes
