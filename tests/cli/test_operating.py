"""audit, backup, restore and doctor, on the database of a running bot."""

import sqlite3
from contextlib import closing

import pytest

from tests.games.cricket.playing import challenge, finish_match, move
from tests.support.cli import failure, parlour
from tests.support.club import private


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


async def test_a_backup_taken_in_mid_game_is_restored_and_played_on(club, tmp_path):
    await challenge(club, format="quick", stake="100")
    for _ in range(3):
        await move(club)
    saved = club.state()
    assert parlour("backup", "nightly.bak", "--database", club.database).exit_code == 0
    assert "already exists" in failure(parlour("backup", "nightly.bak", "--database", club.database))
    await move(club)
    await club.env.bot.close()
    assert parlour("restore", "nightly.bak", "--database", club.database).exit_code == 0
    await club.restart()
    assert (club.state(), club.chips(club.ann)) == (saved, (900, 100))
    await finish_match(club)
    assert "takes the pot" in club.text()
    assert len(list(tmp_path.glob("parlour.db.replaced-*[0-9]"))) == 1


@pytest.mark.parametrize("old_file", ["kept", "lost"])
async def test_after_a_restore_no_old_button_reaches_a_new_game(club, old_file):
    await challenge(club, stake="100")
    parlour("backup", "nightly.bak", "--database", club.database)
    await club.slash(club.bob, "game resign")
    await club.slash(club.cat, "cricket challenge")
    friendly = club.board()
    await club.env.bot.close()
    if old_file == "lost":
        club.database.unlink()
    parlour("restore", "nightly.bak", "--database", club.database)
    await club.restart()
    await club.slash(club.cat, "cricket challenge", club.guild.create_text_channel("other"), stake="900")
    assert "no such game" in private(await club.press(club.dev, "Accept", friendly))
    assert club.chips(club.ann) == ((1000, 0) if old_file == "kept" else (900, 100))


@pytest.mark.parametrize("command", ["audit", "backup"])
def test_a_missing_or_foreign_database_is_one_line(tmp_path, command):
    assert "no such file" in failure(parlour(command, "--database", "nowhere.db"))
    (tmp_path / "notes.db").write_text("These are my notes, and long enough to have a header.\n" * 9)
    assert "not a database" in failure(parlour(command, "--database", "notes.db"))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notes.db"]


async def test_a_file_that_is_no_backup_is_not_restored(club, tmp_path):
    (tmp_path / "empty.bak").touch()
    assert "not a whole Parlour backup" in failure(
        parlour("restore", "empty.bak", "--database", club.database)
    )
    assert not list(tmp_path.glob("*.replaced-*"))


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
