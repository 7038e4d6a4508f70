"""The nightly backups."""

import os
import shutil
import signal
import subprocess
import sys
import time
from datetime import datetime
from pathlib import Path

import pytest

from bot.settings import load_settings
from bot.store.databases import nightly
from bot.store.engine import files
from bot.store.engine.errors import StorageError
from tests import CHECKOUT
from tests.care.conftest import sent
from tests.games.cricket.playing import challenge
from tests.loopback.world import until
from tests.support.cli import failure, parlour
from tests.support.club import open_club
from tests.support.databases import everything
from tests.support.postgres import typed

DAY = 86_400
NOON = datetime(2026, 6, 1, 12).astimezone().timestamp()
FOLDER = Path("backups")


@pytest.fixture
async def database(location):
    async with open_club(location) as club:
        await challenge(club, stake="100")
    return location


def back_up(database, *days, tag="ours"):
    return [FOLDER / nightly.make_if_due(database, FOLDER, tag, NOON + day * DAY)[0].name for day in days]


def held():
    return {each for each in FOLDER.iterdir() if each.suffix != ".lock"}


def test_seven_are_kept_and_only_their_owner_can_read_them(database):
    made = back_up(database, *range(9))
    assert held() == set(made[2:])
    assert {each.stat().st_mode & 0o777 for each in held()} == {0o600}
    assert FOLDER.stat().st_mode & 0o777 == 0o700


def test_one_is_made_each_night_however_often_the_bot_starts(database):
    noon, evening, before_four, after_four = back_up(database, 0, 0.4, 0.66, 0.67)
    assert noon == evening == before_four != after_four


def test_a_clock_that_is_put_back_or_forward_loses_only_the_oldest(database):
    made = back_up(database, 0, 1, 2, 3, 4000, -400, -399, 4, 5)
    assert held() == set(made[2:])


def test_nothing_else_in_the_folder_is_deleted(database):
    (first,), others = back_up(database, 0), back_up(database, 0, 1, tag="other")
    like = [FOLDER / f"nightly-2020010{day}-040000-ours.bak" for day in range(1, 6)]
    shutil.copy(first, like[0])
    like[1].write_text("My notes")
    like[2].symlink_to(first.name)
    like[3].mkdir()
    parlour("backup", like[4], "--database", typed(database))
    # The host has moved one elsewhere, and left a link.
    (moved,) = back_up(database, 1)
    moved.symlink_to(moved.rename("elsewhere.bak").absolute())
    made = back_up(database, *range(2, 10))
    assert held() == {*like, *others, moved, *made[1:]} and Path("elsewhere.bak").exists()


@pytest.mark.sqlite
def test_a_backup_that_the_bot_is_running_on_is_not_deleted(database):
    (first,) = back_up(database, 0)
    back_up(first, *range(1, 9))
    assert first.exists()


def test_one_that_fails_its_check_deletes_nothing(database, monkeypatch):
    made = back_up(database, *range(7))
    monkeypatch.setattr(files, "faults", lambda tx: ["a page is never used"])
    with pytest.raises(StorageError, match="damaged"):
        back_up(database, 7)
    assert held() == set(made)


def in_a_process(database, script, *before):
    start = f"""import os, shutil, signal
from pathlib import Path
from bot.settings import load_settings
from bot.store.databases import nightly
from bot.store.engine import files
def back_up(day):
    nightly.make_if_due(load_settings().database, Path("backups"), "ours", {NOON} + day * {DAY})
"""
    settings = {"PYTHONPATH": str(CHECKOUT), "PARLOUR_DATABASE": typed(database)}
    command = [*before, sys.executable, "-c", start + script]
    return subprocess.run(command, env=os.environ | settings, capture_output=True, text=True, check=False)


@pytest.mark.slow
def test_what_a_kill_leaves_is_cleared_away(database):
    script = "files.faults = lambda tx: os.kill(os.getpid(), signal.SIGKILL)\nback_up(0)"
    assert in_a_process(database, script).returncode == -signal.SIGKILL
    assert len(held()) == 1 and nightly.in_folder(FOLDER) == []
    made = back_up(database, 0)
    assert held() == set(made)


@pytest.mark.slow
def test_it_stops_short_of_filling_the_disk(database):
    FOLDER.mkdir()
    mount = 'mount -t tmpfs -o size=103m tmpfs backups && exec "$@"'
    small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, "sh"]
    if not shutil.which("unshare") or subprocess.run([*small_disk, "true"], check=False).returncode:
        pytest.skip("this system does not let a test mount a disk of its own")
    script = """try:
    for day in range(7):
        back_up(day)
        Path(f"backups/filler-{day}").write_bytes(bytes(500_000))
finally:
    print(day, len(nightly.in_folder(Path("backups"))), shutil.disk_usage("backups").free + 500_000)"""
    ran = in_a_process(database, script, *small_disk)
    failed_on, kept, free = map(int, ran.stdout.split())
    assert "must leave 100 MB" in ran.stderr and kept == failed_on > 0 and free >= 100 * 2**20


@pytest.mark.parametrize(
    "typed_as",
    ["0", "false", "No", "yes", "s3://bucket/backups", "me@nas:/backups", r"C:\backups", "$UNSET/backups"],
)
def test_a_setting_that_is_no_folder_is_one_line(monkeypatch, typed_as):
    monkeypatch.setenv("PARLOUR_BACKUPS", typed_as)
    assert "PARLOUR_BACKUPS is not valid" in failure(parlour("run"))


@pytest.mark.parametrize(
    ("typed_as", "folder"),
    [("", Path("games/backups")), (" 'OFF' ", None), ("~/saved/", Path.home() / "saved")],
)
def test_the_setting_is_read_as_meant(monkeypatch, typed_as, folder):
    monkeypatch.setenv("PARLOUR_DATABASE", "games/parlour.db")
    monkeypatch.setenv("PARLOUR_BACKUPS", typed_as)
    assert load_settings().backup_folder == folder


@pytest.mark.slow
async def test_the_running_bot_makes_one_that_restores(running, location, server, monkeypatch):
    monkeypatch.setenv("PARLOUR_BACKUPS", str(FOLDER))
    async with running(backups=FOLDER) as wire:
        await until(lambda: nightly.in_folder(FOLDER), what="the first backup")
        assert "made less than an hour ago" in parlour("doctor", "--database", typed(location)).stdout
        await wire.table()
        # Otherwise the turn might run out between the backup and the stop, and change the seats.
        wire.client.host._timer.stop()
        now = wire.client.host.now
        wire.client.host.now = lambda: now() + DAY
        await until(lambda: len(nightly.in_folder(FOLDER)) == 2, what="the next night's")
        await wire.at_rest()
    seats = everything(location)["seats"]
    newest = FOLDER / nightly.in_folder(FOLDER)[-1].name
    assert parlour("restore", newest, "--database", typed(location)).exit_code == 0
    assert everything(location)["seats"] == seats
    async with running() as wire:
        await wire.table()
    assert sent(server) == []


@pytest.mark.slow
async def test_a_folder_that_cannot_be_used_is_one_line_and_the_games_go_on(running, server, caplog):
    FOLDER.write_text("A file")
    async with running(backups=FOLDER) as wire:
        await until(lambda: sent(server), what="the message")
        await wire.table()
    (message,), (line,) = sent(server), [each for each in caplog.messages if "back up" in each]
    assert all("it is not a folder" in each and "PARLOUR_BACKUPS" in each for each in (message, line))


def test_with_the_database_lost_the_doctor_and_restore_point_to_the_newest_backup(database):
    for day in (0, 1):
        back_up(database, day)
    newest = nightly.in_folder(FOLDER)[-1].name
    assert f"{newest} is a backup of another database" in parlour("doctor", "--database", "new.db").stdout
    assert f"such as {FOLDER / newest}" in failure(parlour("restore", FOLDER))
    assert "there is no such file as" in failure(parlour("restore", newest))


def test_the_doctor_gives_the_age_and_knows_a_bad_folder(database, monkeypatch):
    def doctor():
        return parlour("doctor", "--database", typed(database)).stdout

    monkeypatch.setenv("PARLOUR_BACKUPS", str(FOLDER))
    assert "no nightly backup yet" in doctor() and not FOLDER.exists()
    nightly.make_if_due(database, FOLDER, "", time.time() - 3.5 * DAY)
    assert "made 3 days ago" in doctor() and "PROBLEM  backups" not in doctor()
    monkeypatch.setenv("PARLOUR_BACKUPS", str(next(iter(held())) / "inside"))
    assert "not a folder that can be written to" in doctor()
    monkeypatch.setenv("PARLOUR_BACKUPS", "off")
    assert "nightly backups are off" in doctor()
