"""audit, backup and doctor, on the database of a running bot."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests import CHECKOUT
from tests.games.cricket.playing import challenge
from tests.support.cli import failure, parlour
from tests.support.club import open_club


@pytest.mark.parametrize(
    ("tampering", "found"),
    [
        ("UPDATE accounts SET balance = balance + 1 WHERE kind = 'free'", "its transfers come to"),
        ("DELETE FROM transfers WHERE reason = 'hold'", "stake account"),
        ("UPDATE accounts SET won = 5 WHERE kind = 'free'", "shows winnings of 5"),
        ("UPDATE games SET status = 'over'", "which is over"),
        ("UPDATE accounts SET season = 0", "chips are to be handed in"),
        ("INSERT INTO rank_counts VALUES (1, 'kings', 0, 0, 0, 1)", "ranks at kings are miscounted"),
        ("UPDATE seats SET stage = 'finished'", "finished games, but is live"),
        ("UPDATE transfers SET loser = source", "the member who lost it"),
        ("""UPDATE games SET terms = '{"stake": 7}'""", "but its stake is 7"),
    ],
)
async def test_the_audit_fails_on_any_difference(club, tampering, found):
    await challenge(club, stake="100")
    assert "ledger is clean" in parlour("audit", "--database", club.database).stdout
    parlour("backup", "copy.db", "--database", club.database)
    with closing(sqlite3.connect("copy.db")) as copy, copy:
        copy.execute(tampering)
    result = parlour("audit", "--database", "copy.db")
    assert "the audit found" in failure(result)
    assert found in result.stdout


@pytest.mark.parametrize("command", ["audit", "backup"])
def test_a_missing_or_foreign_database_is_one_line(tmp_path, command):
    assert "no such file" in failure(parlour(command, "--database", "nowhere.db"))
    (tmp_path / "notes.db").write_text("These are my notes, and long enough to have a header.\n" * 9)
    assert "not a database" in failure(parlour(command, "--database", "notes.db"))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notes.db"]


async def test_the_doctor_names_what_is_wrong(club, monkeypatch):
    await challenge(club)
    monkeypatch.setenv("PARLOUR_DATABASE", str(club.database))
    monkeypatch.setenv("DISCORD_TOKEN", "aaa.bbb.ccc")
    assert parlour("doctor").exit_code == 0
    monkeypatch.setenv("DISCORD_TOKEN", "client-secret-by-mistake")
    club.sql("UPDATE games SET state = '{'")
    result = parlour("doctor")
    assert result.exit_code == 1
    assert "three parts" in result.stdout
    assert "game 1 cannot be read" in result.stdout
    assert "by-mistake" not in result.output


@pytest.fixture
async def database(tmp_path, monkeypatch):
    """The database of a bot that has stopped, with a token set."""
    monkeypatch.setenv("DISCORD_TOKEN", "aaa.bbb.ccc")
    monkeypatch.setenv("PARLOUR_DATABASE", "parlour.db")
    async with open_club(tmp_path / "parlour.db") as club:
        await challenge(club, stake="100")
    return club.database


def problems(*arguments):
    result = parlour("doctor", *arguments)
    assert result.exit_code == 1
    return "\n".join(line for line in result.stdout.splitlines() if line.startswith("PROBLEM"))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (Path.touch, "an empty file, of 0 bytes"),
        (Path.mkdir, "it is a folder"),
        (os.mkfifo, "not an ordinary file"),
        (lambda path: sqlite3.connect(path).execute("VACUUM").connection.close(), "it has no tables"),
    ],
    ids=["empty", "folder", "pipe", "no tables"],
)
def test_what_is_no_database_passes_no_command(make, cause):
    make(Path("odd.db"))
    assert cause in problems("--database", "odd.db")
    for command in ("audit", "backup"):
        assert cause in failure(parlour(command, "--database", "odd.db"))
    assert list(Path().iterdir()) == [Path("odd.db")]


def test_the_doctor_tells_a_lost_database_from_a_first_install(database):
    assert "no database yet" in parlour("doctor", "--database", "new/parlour.db").stdout
    database.unlink()
    assert "it has gone, though games were played on it" in problems()


def test_the_doctor_notices_a_misspelt_setting(database):
    Path(".env").write_text("PARLOR_DATABASE=other.db\n")
    assert "PARLOR_DATABASE is ignored; is it meant to be PARLOUR_DATABASE?" in problems()


def test_too_old_an_sqlite_is_named_before_anything_is_written(database, monkeypatch):
    parlour("backup", "nightly.bak")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    monkeypatch.setenv("PARLOUR_DATABASE", "new.db")
    for said in (problems(), failure(parlour("restore", "nightly.bak"))):
        assert "has SQLite 3.34.1, and Parlour needs 3.36 or later" in said
    assert not Path("new.db").exists()


def test_backups_into_a_folder_make_it_and_never_share_a_name(database):
    for target in ("backups/", "backups/", "backups"):
        assert parlour("backup", target).exit_code == 0
    made = list(Path("backups").iterdir())
    assert len(made) == 3
    for backup in made:
        assert backup.stat().st_mode & 0o077 == 0
        assert "ledger is clean" in parlour("audit", "--database", backup).stdout


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("parlour.db", "already exists"),
        ("parlour.db/", "it is a file, and not a folder"),
        ("parlour.db-journal", "needs that name"),
        ("nowhere/nightly.bak", "there is no folder nowhere"),
        ("$UNSET_FOLDER/nightly.bak", "$UNSET_FOLDER is not a variable"),
    ],
)
def test_a_bad_place_for_a_backup_is_refused(database, target, cause):
    before = database.read_bytes()
    assert cause in failure(parlour("backup", target))
    assert database.read_bytes() == before
    assert not list(Path().rglob("*.bak"))


def on_a_full_disk(script):
    """Run shell commands where `small/` is a disk with no room, which holds a copy of the database."""
    setup = "mkdir -p small && mount -t tmpfs -o size=2m tmpfs small"
    private_mounts = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    if not shutil.which("unshare") or subprocess.run([*private_mounts, setup], check=False).returncode:
        pytest.skip("this system does not let a test mount a disk of its own")
    fill = "cp parlour.db small/; cat /dev/zero >small/filler 2>/dev/null"
    return subprocess.run(
        [
            *private_mounts,
            f'parlour() {{ "$0" -m bot "$@"; }}; {setup} && {{ {fill}; {script}; }}',
            sys.executable,
        ],
        env=os.environ | {"PYTHONPATH": str(CHECKOUT)},
        capture_output=True,
        text=True,
        check=False,
    )


@pytest.mark.slow
def test_a_full_disk_can_be_backed_up_to_another(database):
    assert on_a_full_disk("parlour backup saved.bak --database small/parlour.db").stderr == ""
    assert "ledger is clean" in parlour("audit", "--database", "saved.bak").stdout


@pytest.mark.slow
def test_the_doctor_warns_of_a_full_disk(database):
    assert "only 0 MB of disk is free" in on_a_full_disk("parlour doctor --database small/parlour.db").stdout


@pytest.mark.slow
def test_a_backup_or_a_restore_that_does_not_fit_leaves_things_as_they_were(database):
    ran = on_a_full_disk(
        "parlour backup small/; parlour restore parlour.db --database small/parlour.db; "
        "cmp parlour.db small/parlour.db; ls small"
    )
    assert ["full" in line for line in ran.stderr.splitlines()] == [True, True]
    assert set(ran.stdout.split()) <= {
        "filler",
        *(f"parlour.db{end}" for end in ("", ".lock", "-wal", "-shm")),
    }


def test_the_version_is_shown_and_is_the_changelogs_latest(database):
    changelog = (CHECKOUT / "CHANGELOG.md").read_text()
    version = changelog.split("\n## ")[1].split()[0]
    assert parlour("--version").stdout == f"Parlour {version}\n"
    assert parlour("doctor", "--database", database).stdout.splitlines()[0] == f"Parlour {version}"


def test_a_copy_that_cannot_lock_its_target_is_one_line(database):
    Path("new.db.lock").mkdir()
    assert "new.db" in failure(parlour("copy", database, "new.db"))


@pytest.mark.slow
def test_a_backup_that_is_told_to_stop_leaves_nothing_behind(database):
    script = """import os, signal
from bot.cli import main
from bot.store.engine import files
files.faults = lambda tx: os.kill(os.getpid(), signal.SIGTERM) or signal.pause()
main()"""
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT)}
    ran = subprocess.run([sys.executable, "-c", script, "backup", "backups/"], env=environment, check=False)
    assert ran.returncode != 0 and list(Path("backups").iterdir()) == []
