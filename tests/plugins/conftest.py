import importlib
import os
import shutil
import subprocess
import sys

import pytest

from games import registry, spec
from tests import CHECKOUT

PIG = CHECKOUT / "examples" / "pig"


class Site:
    """A folder on the import path, in which packages can be put and taken away as pip would."""

    def __init__(self, folder):
        self.folder = folder

    def offer(self, name, target, source=None, package=None):
        info = self.folder / f"{package or name}-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package or name}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[parlour.games]\n{name} = {target}\n")
        if source is not None:
            (self.folder / f"{target.partition(':')[0]}.py").write_text(source)
        self._changed()

    def remove(self, name):
        shutil.rmtree(self.folder / f"{name}-1.dist-info")
        self._changed()

    def _changed(self):
        importlib.invalidate_caches()
        # Python notices a new package by its folder's time, which may not have moved yet.
        os.utime(self.folder, ns=(0, self.folder.stat().st_mtime_ns + 10**9))
        registry.forget()


@pytest.fixture
def site(tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.syspath_prepend(PIG)
    yield Site(tmp_path / "site")
    registry.forget()
    sys.modules.pop("faulty", None)
    spec._imported.cache_clear()


@pytest.fixture
def pig(site):
    site.offer("pig", "parlour_pig:SPEC")
    return site


@pytest.fixture
def installed_pig(tmp_path, monkeypatch):
    """Pig built as a wheel and installed by pip, for the processes that a test starts."""
    target = tmp_path / "installed"
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", target, PIG], check=True)
    monkeypatch.setenv("PYTHONPATH", str(target))
    return target
