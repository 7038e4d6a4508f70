"""`parlour copy`."""

import asyncio
import json
import shutil
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.store.databases import copying
from bot.store.engine.database import Database
from tests.games.cricket.playing import challenge, move, past_the_toss
from tests.mishaps.tables import TABLES
from tests.releases.keep import ROOMS
from tests.releases.test_releases import KEPT, NEWEST
from tests.support.cli import failure, parlour
from tests.support.club import open_club, private
from tests.support.databases import connect, everything
from tests.support.postgres import PASSWORD, typed

pytestmark = pytest.mark.postgres


def copy(source, target):
    result = parlour("copy", typed(source), typed(target))
    assert PASSWORD not in result.output
    return result


@pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.stem)
async def test_every_released_format_moves_to_postgresql_and_its_old_buttons_play_on(kept, postgres):
    notes, source, target = (
        json.loads(kept.with_suffix(".json").read_text()),
        Path("old.db"),
        postgres.new_address(),
    )
    shutil.copyfile(kept, source)
    assert "The audit is clean" in copy(source, target).stdout
    assert source.read_bytes() == kept.read_bytes()
    async with open_club(target, ROOMS, datetime(2026, 3, 1, tzinfo=UTC)) as club:
        assert {name: list(club.chips(getattr(club, name))) for name in notes["chips"]} == notes["chips"]
        for name, press in notes["presses"].items():
            club.channel, table = club.rooms[name], TABLES[name](club)
            await club.slash(club.cat, "game show")
            entries = table.entries()
            await club.press_stale(getattr(club, press["member"]), press["custom_id"])
            assert table.entries() > entries, name
        await club.wait(3600)
        for game in range(1, 2 + len(ROOMS)):
            assert "✅" in private(await club.slash(club.cat, "game verify", game=game))


def test_there_and_back_changes_no_value(postgres):
    source, middle, end = Path(shutil.copy(NEWEST, "old.db")), postgres.new_address(), Path("new.db")
    assert copy(source, middle).exit_code == copy(middle, end).exit_code == 0
    before, after = everything(source), everything(end)
    assert len(before) > 15 and before.keys() <= copying.tables().keys()
    assert after | {"meta": None} == before | {"meta": None}


async def test_a_posted_board_plays_on_after_each_move_and_no_number_is_used_twice(postgres):
    async with open_club(Path("first.db")) as club:
        await past_the_toss(club, stake="100")
        for number, target in enumerate((postgres.new_address(), Path("second.db")), 2):
            await club.env.bot.close()
            assert copy(club.database, target).exit_code == 0
            club.database, entries = target, "SELECT count(*) FROM entries WHERE game_id = 1"
            before = club.sql(entries)
            await club.restart()
            await move(club)
            assert club.sql(entries) > before
            await club.slash(
                club.member(f"Guest{number}"), "cricket solo", club.guild.create_text_channel(f"c{number}")
            )
            assert club.sql("SELECT max(id) FROM games") == [(number,)]


async def test_a_source_or_a_target_that_is_in_use_is_refused(club, postgres):
    await challenge(club)
    assert "stop that first" in failure(copy(club.database, "new.db"))
    assert "stop that first" in failure(copy(shutil.copy(KEPT[0], "old.db"), club.database))
    await (busy := Database(Path("busy.db"))).open()
    # A file's lock keeps out only other processes.
    command = [sys.executable, "-m", "bot", "copy", "busy.db", postgres.new_url()]
    refused = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
    await busy.close()
    assert refused.returncode == 1 and "already running" in refused.stderr
    assert not Path("new.db").exists()


def test_a_target_that_holds_data_is_refused_untouched(postgres):
    source, target = Path(shutil.copy(KEPT[0], "old.db")), postgres.new_address()
    copy(source, target)
    before = everything(target)
    assert "already holds data" in failure(copy(source, target))
    assert "already exists" in failure(copy(target, source))
    assert "are the same" in failure(copy(target, target))
    assert (everything(target), source.read_bytes()) == (before, KEPT[0].read_bytes())


def test_a_missing_or_empty_source_is_refused_and_nothing_is_made(postgres):
    target = postgres.new_address()
    assert "no such file" in failure(copy("missing.db", target))
    assert str(target) in failure(copy(target, "new.db"))
    assert list(Path().glob("*.db")) == []


def test_damage_in_the_source_is_carried_over_and_reported(postgres):
    source, target = Path(shutil.copy(KEPT[0], "old.db")), postgres.new_address()
    with closing(connect(source)) as connection:
        connection.execute("UPDATE accounts SET balance = balance + 1 WHERE kind = 'free'")
        connection.execute("UPDATE games SET state = CAST(x'fffe00' AS TEXT) WHERE id = 2")
    assert "The audit finds the same" in copy(source, target).stdout
    assert "game 2 cannot be read" in parlour("doctor", "--database", typed(target)).stdout


def test_a_row_that_the_target_refuses_is_one_line_and_leaves_it_empty(postgres):
    source, target = Path(shutil.copy(KEPT[0], "old.db")), postgres.new_address()
    with closing(connect(source)) as connection:
        connection.execute("UPDATE entries SET game_id = 999 WHERE game_id = 2")
    assert "entries" in failure(copy(source, target))
    assert copy(shutil.copy(KEPT[0], "sound.db"), target).exit_code == 0


def test_a_terminal_is_shown_the_progress(postgres, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "100%" in copy(shutil.copy(NEWEST, "old.db"), postgres.new_address()).stderr
