"""What the host is told: by the log, by `doctor`, and by direct message."""

import logging
import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from bot.care import alerts, caretaker
from bot.care.alerts import Alerts, Cause
from bot.cli import dependencies
from bot.store.engine import schema, space
from tests import CHECKOUT
from tests.care.conftest import looked_again, sent
from tests.loopback import payloads, stored
from tests.loopback.limits import Fault
from tests.loopback.server import TOKEN
from tests.loopback.world import until
from tests.support import disk
from tests.support.cli import parlour
from tests.support.club import open_club
from tests.support.databases import connect, set_pragma
from tests.support.postgres import typed

DAY = 86_400


def tries(club):
    """SimCord's application is owned by its bot, which takes no direct messages."""
    posts = (each for each in club.env.http_requests if each.method == "POST" and "/messages" in each.path)
    return [each.json["content"] for each in posts]


async def tell(club, cause):
    """As a process that has only just started would."""
    with club.env._bot_scope():
        await Alerts(club.env.bot, club.env.bot.host).tell(cause, "Do this.")


@pytest.mark.english
async def test_each_cause_is_tried_once_a_day_and_logged_if_the_owner_takes_no_messages(club, caplog):
    for cause in (Cause.DISK, Cause.DISK, Cause.BACKUP):
        await tell(club, cause)
    await club.restart(outage=DAY - 60)
    await tell(club, Cause.DISK)
    assert tries(club) == [f"{each.value}\nDo this." for each in (Cause.DISK, Cause.BACKUP)]
    await club.wait(120)
    await tell(club, Cause.DISK)
    assert len(tries(club)) == caplog.text.count("takes no direct messages") == 3


@pytest.mark.sqlite
async def test_an_upgrade_logs_the_formats_and_its_copy(caplog):
    shutil.copy(CHECKOUT / "tests/releases/format-4.sqlite", "old.db")
    for _ in range(2):
        async with open_club(Path("old.db")):
            pass
    (line,) = (each.message for each in caplog.records if "upgraded" in each.message)
    assert f"from format 4 to {len(schema.migrations())}" in line and "old.db.format-4.bak" in line
    assert "format-4.bak keeps members' data" in parlour("doctor", "--database", "old.db").stdout


async def test_the_doctor_says_whether_a_bot_is_running(club):
    assert "a bot is running" in parlour("doctor", "--database", typed(club.database)).stdout
    await club.slash(club.ann, "chips daily")
    await club.env.bot.close()
    assert "no bot is running" in parlour("doctor", "--database", typed(club.database)).stdout


def test_every_dependency_is_looked_for():
    wanted = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]
    only_faster = {"isal", "orjson"}
    assert {re.match(r"[\w.-]+", each)[0] for each in wanted} - only_faster == set(dependencies.NEEDED)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "module"),
    [
        *(("doctor", each) for each in (*dependencies.NEEDED.values(), "pydantic_core", "multidict")),
        *(("run", each) for each in ("uvloop", "PIL", "typer")),
        ("backup", "filelock"),
        ("--version", "msgspec"),
    ],
)
def test_a_missing_dependency_is_one_line(command, module):
    script = f"import sys; sys.modules[{module!r}] = None; from bot.cli import main; main()"
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT)}
    ran = subprocess.run(
        [sys.executable, "-c", script, command], env=environment, capture_output=True, text=True, check=False
    )
    (line,) = ran.stderr.splitlines()
    assert ran.returncode == 1 and "Reinstall Parlour" in line


@pytest.mark.slow
async def test_a_crash_loop_sends_one_message_and_a_clean_stop_none(server, bot, remote, location):
    bot.database = remote.database = location
    for number, how in enumerate((signal.SIGTERM, signal.SIGKILL, signal.SIGKILL, signal.SIGTERM)):
        await bot.start()
        await remote.table()
        await until(lambda: bot.log.count("unclean stop") == max(0, number - 1), what="the log")  # noqa: B023
        await until(lambda: len(sent(server)) == (number > 1), what="the message")  # noqa: B023
        await bot.stop(how)
    (message,) = sent(server)
    assert "unclean stop" in message and "parlour doctor" in message and TOKEN not in message
    assert [to for to, _ in server.rest.direct_messages] == [1]


async def damage_and_press(wire, table):
    """One game at a time, since the bot may come upon a damaged game before anybody presses."""
    stored.tamper(wire.database, "UPDATE games SET state = '{' WHERE channel_id = ?", table.channel.id)
    await table.press().reply()
    assert wire.game(table, "ending") == "set aside"


@pytest.mark.slow
async def test_a_teams_owner_hears_of_a_game_set_aside_once_discord_takes_it(running, server, monkeypatch):
    member = {"user": payloads.user(7, "Lead"), "membership_state": 2, "role": "admin"}
    server.rest.team = {"id": "5", "name": "Club", "icon": None, "owner_user_id": "7", "members": [member]}
    server.faults.append(Fault(503, lambda call: call.route == "post_dm"))
    monkeypatch.setattr(alerts, "_SECONDS_TO_TRY_AGAIN", 0)
    async with running() as wire:
        tables = [await wire.table(), await wire.table()]
        await damage_and_press(wire, tables[0])
        await until(lambda: sent(server), what="the message")
        await damage_and_press(wire, tables[1])
        await looked_again(wire, monkeypatch)
        assert len(sent(server)) == 1
        now = wire.client.host.now
        wire.client.host.now = lambda: now() + DAY + 1
        await until(lambda: len(sent(server)) == 2, what="the next day's")
    assert [re.findall(r"game \d+", each) for each in sent(server)] == [["game 1"], ["game 2"]]
    assert {to for to, _ in server.rest.direct_messages} == {7}
    assert not any(each.name in str(sent(server)) for each in tables[0].members)


@pytest.mark.slow
@pytest.mark.sqlite
async def test_a_disk_too_full_to_note_the_message_still_sends_only_one(running, server, monkeypatch, caplog):
    for starts in (1, 2):
        async with running() as wire:
            await wire.at_rest()
            await set_pragma(wire.client, "query_only = ON")
            with monkeypatch.context() as patch:
                patch.setattr(space, "_LEAST_FREE", 2**60)
                await until(lambda: sum(call.route == "read_dms" for call in server.calls) >= starts)  # noqa: B023
                await until(lambda: caplog.text.count("running out of disk") == starts)  # noqa: B023
                await wire.at_rest()
    assert sum("MB of disk is free" in each for each in sent(server)) == 1


@pytest.mark.slow
@pytest.mark.postgres
async def test_a_full_database_server_is_told_of(running, server):
    async with running() as wire:
        with closing(connect(wire.database)) as link:
            link.run_script(disk.FULL)
            await until(lambda: sent(server), what="the message")
            link.run_script(disk.NOT_FULL)
    assert "server's disk is full" in sent(server)[0]


@pytest.mark.slow
@pytest.mark.postgres
async def test_two_processes_make_one_backup_and_tell_once_of_a_third_shard(
    running, server, monkeypatch, caplog
):
    caplog.set_level(logging.INFO, "bot")
    server.shards = 3
    async with (
        running(shards=3, shard_ids="0", backups=Path("first")),
        running(shards=3, shard_ids="1", backups=Path("second")),
    ):
        await until(lambda: "backed up to" in caplog.text, what="the backup")
        assert sent(server) == []
        monkeypatch.setattr(caretaker, "IDLE_SECONDS", 0)
        await until(lambda: caplog.text.count("servers cannot play") == 2 and sent(server))
    (message,) = sent(server)
    assert "shard 2 of 3" in message and "PARLOUR_SHARD_IDS=2" in message
    assert len(list(Path("first").glob("*.bak"))) == 1 and not Path("second").exists()
