import gc
import logging
import os
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot import cleanup
from bot.demo import internals
from bot.host.unit_of_work import DAY
from bot.store.databases import nightly
from bot.store.postgres import offline
from tests.support import deals, quick
from tests.support.club import open_club
from tests.support.databases import connect
from tests.support.postgres import Postgres
from tests.support.pseudo import Pseudo

_LONGEST_TEST_SECONDS = 300


def pytest_addoption(parser):
    parser.addoption(
        "--engine", choices=("sqlite", "postgres"), default="sqlite", help="For the bot's database."
    )
    parser.addoption("--pseudo", action="store_true", help="Run the bot in a pseudo-language.")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    return min(os.cpu_count() or 1, 12)


def _keep_to_one_core(worker):
    """A bot's threads take turns, which costs less on one core, and if none interrupts another."""
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, [cores[int(worker.removeprefix("gw")) % len(cores)]])


def pytest_sessionstart():
    # Each of SimCord's callbacks leaves a cycle, which is cheapest to collect while the processor has it
    # cached. Nothing is frozen, which would hide it from `gc.get_objects`.
    gc.set_threshold(2000, 30, 20)
    if (worker := os.environ.get("PYTEST_XDIST_WORKER")) and hasattr(os, "sched_setaffinity"):
        _keep_to_one_core(worker)


def pytest_runtest_setup(item):
    """No test on the real clock may meet a new day's puzzle and chips, or a new night's backup."""
    if item.get_closest_marker("slow") or item.get_closest_marker("browser"):
        while _day_at(time.time()) != _day_at(time.time() + _LONGEST_TEST_SECONDS):
            time.sleep(1)


def _day_at(moment):
    return datetime.fromtimestamp(moment, UTC).date(), nightly.night_of(moment)


def pytest_collection_modifyitems(config, items):
    """Leave out the tests that are about the other engine and, with --pseudo, those that it cannot run."""
    other = "postgres" if config.getoption("engine") == "sqlite" else "sqlite"

    def is_left_out(item):
        is_for_english = "club" not in item.fixturenames or item.get_closest_marker("english")
        return item.get_closest_marker(other) or (config.getoption("pseudo") and is_for_english)

    config.hook.pytest_deselected(items=[each for each in items if is_left_out(each)])
    items[:] = [each for each in items if not is_left_out(each)]


@pytest.fixture(autouse=True)
def quick_bots(request):
    # A test may undo all of its own patches, so these are kept apart.
    with pytest.MonkeyPatch.context() as patch:
        if not any(map(request.node.get_closest_marker, ("in_full", "slow", "browser"))):
            quick.skip_waiting_for_the_disk(patch)
            quick.skip_translating_commands(patch)
        yield


@pytest.fixture
def daily_cleanups(monkeypatch):
    """For tests that let weeks go by, which would spend most of their time on hourly ones."""
    monkeypatch.setattr(cleanup, "_CLEANUP_SECONDS", DAY)


@pytest.fixture(autouse=True)
def still_clock(monkeypatch):
    """SimCord would fire a timer by the real clock in a test that lasts long, as on a slow machine."""
    monkeypatch.setattr(internals, "_FALLBACK_DELAY_SECONDS", 120)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    return quick.make_empty_database(tmp_path_factory.mktemp("empty") / "parlour.db")


@pytest.fixture(scope="session")
def postgres():
    with Postgres(durable=False) as server:
        yield server


@pytest.fixture(scope="session")
def new_database(request, tmp_path_factory):
    """Gives the path or the address of a database that has no rows, for the length of a `with`."""
    if request.config.getoption("engine") == "sqlite":
        return lambda: nullcontext(tmp_path_factory.mktemp("club") / "parlour.db")
    server = request.getfixturevalue("postgres")
    with offline.rewriting(template := server.new_address()):
        pass

    @contextmanager
    def from_template():
        yield (address := server.new_address(like=template))
        server.drop(address)

    return from_template


@pytest.fixture
def new_store(request, new_database, empty_database):
    """Gives a connection to an empty store that has no bot, for the length of a `with`."""

    @contextmanager
    def in_memory():
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
            with closing(connect(empty_database)) as empty:
                empty.backup(connection)
            yield connection

    @contextmanager
    def on_the_server():
        with new_database() as address, closing(connect(address)) as connection:
            yield connection

    return in_memory if request.config.getoption("engine") == "sqlite" else on_the_server


@pytest.fixture
def location(request, tmp_path, new_database):
    if request.config.getoption("engine") == "sqlite":
        yield tmp_path / "parlour.db"
    else:
        with new_database() as address:
            yield address


@pytest.fixture
def seeds(monkeypatch, request):
    """Deal the same cards every time that a test is run."""
    for setting in deals.fixed_seeds(request.node.name):
        monkeypatch.setattr(*setting)


@pytest.fixture
def same_deals(monkeypatch, request):
    """The same for a bot on the loopback server, in this process or in its own."""
    monkeypatch.setenv("LOOPBACK_DEALS", request.node.name)
    for setting in deals.fixed_deals(request.node.name):
        monkeypatch.setattr(*setting)


@pytest.fixture
async def club(location, empty_database, seeds, caplog, request, monkeypatch):
    """A server with the bot in it. Any error in the log fails the test, unless it is marked `logs_errors`."""
    pseudo = Pseudo()
    if request.config.getoption("pseudo"):
        pseudo.install(monkeypatch)
    if isinstance(location, Path) and not location.exists():
        shutil.copy(empty_database, location)
    async with open_club(location) as opened:
        yield opened
    if faults := pseudo.all_faults():
        pytest.fail("\n".join(faults), pytrace=False)
    if not request.node.get_closest_marker("logs_errors"):
        assert [
            each.getMessage() for each in caplog.get_records("call") if each.levelno >= logging.ERROR
        ] == []
