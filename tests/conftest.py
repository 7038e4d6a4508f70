import hashlib
import itertools
import logging

import pytest

from bot.host.tables import opening
from tests.support.club import open_club


@pytest.fixture
def seeds(monkeypatch, request):
    """Deal the same cards every time that a test is run."""
    numbers = itertools.count()
    name = request.node.name
    monkeypatch.setattr(
        opening, "new_seed", lambda: hashlib.sha256(f"{name} {next(numbers)}".encode()).hexdigest()
    )


@pytest.fixture
async def club(tmp_path, seeds, caplog, request):
    """A server with the bot in it. Any error in the log fails the test, unless it is marked `logs_errors`."""
    async with open_club(tmp_path / "parlour.db") as opened:
        yield opened
    if not request.node.get_closest_marker("logs_errors"):
        assert [
            each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR
        ] == []
